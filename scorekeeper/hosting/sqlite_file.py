"""Telling whether a SQLite file is whole, without writing to it."""

import sqlite3
import struct
from contextlib import closing
from pathlib import Path

from django.utils.translation import gettext as _

from scorekeeper.hosting.environment import DATABASE_PATIENCE

_LOG_HEADER, _FRAME_HEADER = 32, 24  # bytes


def log_of(file: Path) -> Path:
    """The write-ahead log, which holds the latest changes."""
    return file.with_name(f"{file.name}-wal")


def address(file: Path, mode: str) -> str:
    """In the modes "ro" and "rw" a missing file is an error, where SQLite would otherwise make an empty one."""
    return f"{file.resolve().as_uri()}?mode={mode}"


def reading(file: Path) -> closing[sqlite3.Connection]:
    """Any other connection would write the log into the file as it closes."""
    return closing(sqlite3.connect(address(file, "ro"), uri=True, timeout=DATABASE_PATIENCE))


def is_damage(error: BaseException) -> bool:
    """As opposed to a lock, a full disk or a fault of ours."""
    return any(sign in str(error) for sign in ("malformed", "not a database", "Could not decode to UTF-8"))


def damage(file: Path) -> str:
    """What is wrong with the file; empty if nothing is."""
    size = file.stat().st_size
    if not size:  # SQLite would take it for a new database, and delete the log
        return _("it is empty")
    try:
        with reading(file) as database:
            [page] = database.execute("PRAGMA page_size").fetchone()
            # SQLite reads the missing end of a page as zeros, and says nothing.
            if size % page and not _is_in_log(file, size // page + 1, page):
                return _("its end is cut off")
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",) or _has_garbled_entry(database):
                return _("parts of it are garbled")
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return _("parts of it are garbled")
    return ""


def has_table(database: sqlite3.Connection, name: str, schema: str = "main") -> bool:
    return bool(database.execute(f"SELECT 1 FROM {schema}.sqlite_master WHERE name = ?", [name]).fetchone())


def is_ours(file: Path) -> bool:
    with reading(file) as database:
        return has_table(database, "scorekeeper_game")


def write_copy(source: sqlite3.Connection, copy: Path) -> None:
    """As one file, with all that the source's log holds."""
    copy.unlink(missing_ok=True)
    with closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


def _has_garbled_entry(database: sqlite3.Connection) -> bool:
    """SQLite checks its own structure, but not the text inside it."""
    query = "SELECT 1 FROM scorekeeper_revision WHERE data != '' AND NOT json_valid(data)"
    return has_table(database, "scorekeeper_revision") and bool(database.execute(query).fetchone())


def _is_in_log(file: Path, number: int, page: int) -> bool:
    """A full disk may leave half a page in the file, and lose nothing, since the log still has all of it."""
    log = log_of(file).read_bytes() if log_of(file).exists() else b""
    frames = range(_LOG_HEADER, len(log) - _FRAME_HEADER - page + 1, _FRAME_HEADER + page)
    # A frame starts with its page's number, and counts only if it has the same salt as the log's header.
    return any(struct.unpack_from(">I4x8s", log, frame) == (number, log[16:24]) for frame in frames)
