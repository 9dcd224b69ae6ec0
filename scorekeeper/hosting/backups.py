"""Automatic copies of a SQLite database, in a folder beside it.

No copy is ever written over, and one is pruned only while another holds all that it holds.
"""

import filecmp
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from django.db import connection

from scorekeeper.hosting import holdings, sqlite_file
from scorekeeper.hosting.paths import alone_in

DAYS_KEPT = 5
UPGRADES_KEPT = 2
_BEFORE_UPGRADE = "-before-upgrade"


def database_file() -> Path | None:
    """None on PostgreSQL, which has tools of its own."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def folder_of(file: Path) -> Path:
    return file.with_name("backups")


def newest_first(file: Path) -> list[Path]:
    """By their names: copying a folder changes the files' own dates."""
    return sorted(folder_of(file).glob(f"{file.stem}-[0-9]*.sqlite3"), key=lambda copy: copy.stem, reverse=True)


def replaced_files(file: Path) -> list[Path]:
    """The databases that `restore` has put aside."""
    found = file.parent.glob(f"{file.stem}-replaced-*{file.suffix}")
    return sorted((aside for aside in found if not aside.name.endswith(("-wal", "-shm"))), reverse=True)


def before_upgrade(file: Path) -> None:
    _copy_if_sound(file, _BEFORE_UPGRADE)


def refresh(file: Path) -> None:
    """Make a copy, unless there is one just like it."""
    _copy_if_sound(file, "")


def _copy_if_sound(file: Path, ending: str) -> None:
    if fault := sqlite_file.damage(file):
        raise sqlite3.DatabaseError(f"{file}: {fault}")
    with sqlite_file.reading(file) as source:
        copy_from(source, file, ending)


def copy_from(source: sqlite3.Connection, file: Path, ending: str = "") -> None:
    """Raises `sqlite3.Error` or `OSError`. An empty database is not worth a copy."""
    tables = [table for table in holdings.KEPT if sqlite_file.has_table(source, table)]
    if not any(source.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables):
        return
    with alone_in(folder_of(file)):
        draft = folder_of(file) / "draft"
        alike = [copy for copy in newest_first(file) if (_BEFORE_UPGRADE in copy.name) == bool(ending)]
        try:
            sqlite_file.write_copy(source, draft)
            if any(filecmp.cmp(draft, copy, shallow=False) for copy in alike):
                return
            if fault := sqlite_file.damage(draft):
                raise sqlite3.DatabaseError(f"{file}: {fault}")
            made = draft.rename(_unused_name(file, ending))
        finally:
            draft.unlink(missing_ok=True)
        recent = alike[: UPGRADES_KEPT - 1] if ending else _last_of_recent_days(file, made, alike)
        _prune([copy for copy in alike if copy not in recent], kept=[made, *recent])


def _unused_name(file: Path, ending: str) -> Path:
    time = datetime.now()
    while (name := folder_of(file) / f"{file.stem}-{time:%Y-%m-%d-%H%M%S}{ending}.sqlite3").exists():
        time += timedelta(seconds=1)
    return name


def _last_of_recent_days(file: Path, made: Path, others: list[Path]) -> list[Path]:
    """`made` stands for today. Days to come take no place of a past day: one of the two clocks was wrong."""

    def day_of(copy: Path) -> str:
        return copy.name.removeprefix(f"{file.stem}-")[: len("2026-12-31")]

    last_of = {day_of(copy): copy for copy in reversed(others)}
    past = sorted((day for day in last_of if day < day_of(made)), reverse=True)
    ahead = [day for day in last_of if day > day_of(made)]
    return [last_of[day] for day in past[: DAYS_KEPT - 1] + ahead]


def _prune(old: list[Path], kept: list[Path]) -> None:
    """A damaged copy stays, since nobody can tell what only it holds."""
    sound = [kept[0], *(copy for copy in kept[1:] if old and not sqlite_file.damage(copy))]
    for copy in old:
        if sqlite_file.damage(copy):
            continue
        if any(holdings.has_all_of(fuller, copy) for fuller in sound):
            copy.unlink()
        else:
            sound.append(copy)


def restore(file: Path, copy: Path) -> Path | None:
    """Put the copy in the database's place. Returns the name under which the old file is kept, if there was one."""
    draft = file.with_name(f"{file.name}.draft")
    aside = file.with_name(f"{file.stem}-replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}{file.suffix}")
    with sqlite_file.reading(copy) as source:
        sqlite_file.write_copy(source, draft)
    for ending in ("", "-wal", "-shm"):
        if (part := file.with_name(file.name + ending)).exists():
            shutil.move(part, aside.with_name(aside.name + ending))
    draft.replace(file)
    return aside if aside.exists() else None


def erase(file: Path, table: str, pk: int, record_id: str) -> list[Path]:
    """Take a row out of every copy and replaced file, with all that hangs on it. Returns those that refused.

    After a restore its `pk` may be another's too.
    """
    refused = []
    with alone_in(folder_of(file)):
        for copy in newest_first(file) + replaced_files(file):
            if not copy.stat().st_size:  # opening it would delete its log
                continue
            try:
                with closing(sqlite3.connect(copy)) as database, database:
                    database.execute("PRAGMA secure_delete=ON")
                    if sqlite_file.has_table(database, table):
                        _delete(database, table, "id = ? AND record_id = ?", [pk, record_id])
            except sqlite3.DatabaseError:
                refused.append(copy)
    return refused


def _delete(database: sqlite3.Connection, table: str, which: str, values: list[object]) -> None:
    """It goes by the copy's own tables, which may be those of an older release."""
    references = """SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k
        WHERE t.type = 'table' AND k."table" = ?"""
    for other, column in database.execute(references, [table]).fetchall():
        referring = f'"{column}" IN (SELECT id FROM "{table}" WHERE {which})'
        if other == table:  # the game before a rematch
            database.execute(f'UPDATE "{table}" SET "{column}" = NULL WHERE {referring}', values)
        else:
            _delete(database, other, referring, values)
    database.execute(f'DELETE FROM "{table}" WHERE {which}', values)
