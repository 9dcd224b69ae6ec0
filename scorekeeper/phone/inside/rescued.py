"""Importing the SQLite file that was rescued from a phone, as the backup that the phone would have given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from referee.reasons import Refusal
from scorekeeper.copies import backups
from scorekeeper.copies.uploads import Refused
from scorekeeper.jobs.job import Steps, with_progress
from scorekeeper.phone.inside import database
from scorekeeper.phone.inside.bridge import BROWSER
from scorekeeper.phone.inside.settings import DATABASE_FILE
from scorekeeper.tickets import new_token

SQLITE = b"SQLite format 3\0"


def as_backup(content: bytes) -> Steps[list[bytes]]:
    """Any other file stays as it is. Raises `Refused`."""
    if not content.startswith(SQLITE):
        return [content]
    file = DATABASE_FILE.with_name(f"rescued-{new_token()}.sqlite3")
    file.write_bytes(content)
    try:
        parts = yield from _backup_of(file)
    except database.FromNewerVersion:
        raise Refused(_("That file comes from a newer version of the app. Update this one first.")) from None
    except (DatabaseError, Refusal):
        parts = []
    finally:
        file.unlink()
    if not parts:
        raise Refused(_("That file is damaged, or holds no games. Nothing was imported."))
    return parts


def _backup_of(file: Path) -> Steps[list[bytes]]:
    with _reading(file):
        database.migrate()
    steps = backups.of_browser(BROWSER)
    return (yield from with_progress(steps, lambda progress: progress, around_each=lambda: _reading(file)))


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    """The models read this file for one step. Between two steps other pages are served, from the phone's own."""
    connection.close()
    connection.settings_dict["NAME"] = file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = DATABASE_FILE
