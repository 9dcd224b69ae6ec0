"""What a SQLite file holds, and whether another holds all of it. A file's dates say nothing about that."""

from pathlib import Path
from typing import Any, NamedTuple

from scorekeeper.hosting import sqlite_file

# The columns that tell one row from another. Such rows are only ever added, or erased from every copy at once.
_IDENTITIES = {
    "scorekeeper_game": "id, record_id",
    "scorekeeper_revision": "game_id, stamp",
    "company_company": "id, record_id",
    "company_moneyline": "company_id, request_key",
    "tournaments_tournament": "id, record_id",
}
# The things that have links, and a version that rises with every change.
KEPT = ("scorekeeper_game", "company_company", "tournaments_tournament")


class Holdings(NamedTuple):
    games: int
    entries: int
    companies: int
    money_lines: int
    changes: int  # of any kind, also a deletion or a member's new name
    last_played: str  # in UTC; empty if there is no game


def of(file: Path) -> Holdings:
    """The file may be an older release's, with fewer tables."""
    with sqlite_file.reading(file) as database:

        def figure(table: str, sql: str) -> Any:
            if not sqlite_file.has_table(database, table):
                return None
            return database.execute(f"SELECT {sql} FROM {table}").fetchone()[0]

        return Holdings(
            games=figure("scorekeeper_game", "count(*)") or 0,
            entries=figure("scorekeeper_entry", "count(*)") or 0,
            companies=figure("company_company", "count(*)") or 0,
            money_lines=figure("company_moneyline", "count(*)") or 0,
            changes=sum(figure(table, "sum(version)") or 0 for table in KEPT),
            last_played=figure("scorekeeper_game", "strftime('%Y-%m-%d %H:%M', max(changed_at))") or "",
        )


def has_all_of(file: Path, other: Path) -> bool:
    """Whether `file` has every game, state of an entry, company, money line and tournament that `other` has."""
    with sqlite_file.reading(other) as database:
        database.execute("ATTACH ? AS fuller", [sqlite_file.address(file, "ro")])
        for table, columns in _IDENTITIES.items():
            if not sqlite_file.has_table(database, table):
                continue
            lacking = f"SELECT {columns} FROM main.{table}"
            if sqlite_file.has_table(database, table, schema="fuller"):
                lacking += f" EXCEPT SELECT {columns} FROM fuller.{table}"
            if database.execute(lacking).fetchone():
                return False
    return True
