"""While the server runs: keeping the backups fresh, and noticing that the database has gone."""

import os
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import translation
from django.utils.translation import gettext as _

from scorekeeper.cli.database import gone
from scorekeeper.hosting import backups, sqlite_file
from scorekeeper.hosting.environment import DATABASE_PATIENCE
from scorekeeper.wording import fill

BACK_UP_EVERY = 3600  # seconds
LOOK_EVERY = 1


@contextmanager
def backed_up(stop: Callable[[], None]) -> Iterator[None]:
    """A backup at the start, every hour, and at the end. If the file goes, it calls `stop` and ends with an error."""
    file, language, stopped = backups.database_file(), translation.get_language() or "en", threading.Event()
    if file is None:
        yield
        return
    served, address = file.stat(), sqlite_file.address(file, "rw")

    def is_in_place() -> bool:
        try:
            return os.path.samestat(served, file.stat())
        except FileNotFoundError:
            return False

    def watch() -> None:
        translation.activate(language)
        due = time.monotonic()
        while is_in_place():
            if time.monotonic() >= due:
                with _failure_told():
                    backups.refresh(file)
                due = time.monotonic() + BACK_UP_EVERY
            if stopped.wait(LOOK_EVERY):
                return
        stop()

    # A connection that is open still reads a file that was moved or deleted, and its log.
    with closing(sqlite3.connect(address, uri=True, timeout=DATABASE_PATIENCE)) as held, _connecting_to(address):
        held.execute("SELECT count(*) FROM sqlite_master").fetchall()
        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            if not is_in_place():
                _rescue(held, file)
                raise DatabaseError(gone(file))
            with _failure_told():
                backups.refresh(file)


@contextmanager
def _connecting_to(address: str) -> Iterator[None]:
    """Otherwise a thread's first request would make an empty file where the database was, and delete its log."""
    options = connection.settings_dict["OPTIONS"]
    options["database"] = address
    try:
        yield
    finally:
        del options["database"]


def _rescue(held: sqlite3.Connection, file: Path) -> None:
    with _failure_told():
        backups.copy_from(held, file)
        # The log stays under the old name. Emptying it makes the moved file whole, and keeps it out of another.
        held.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _failure_told() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        print(fill(_("No backup could be made: {cause}"), cause=error), file=sys.stderr, flush=True)
