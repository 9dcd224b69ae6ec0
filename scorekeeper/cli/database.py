"""Getting the database ready for a command."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from scorekeeper.hosting import backups, sqlite_file
from scorekeeper.hosting.paths import alone_in
from scorekeeper.wording import fill

_MIGRATION_LOCK = 7_000_001


def prepare_database() -> None:
    """Processes that start together take turns, whether they share a data folder or only a database."""
    with alone_in(settings.DATA_FOLDER):
        file = backups.database_file()
        if file:
            _check(file)
        _connect()
        if not _needs_migrating():
            return
        if file:
            _back_up_before_upgrade(file)
        with _alone_in_postgresql():
            call_command("migrate", interactive=False, verbosity=0)


def _check(file: Path) -> None:
    """Starting anew beside backups would look like a loss of every game, and invite games that no backup has."""
    has_backups = bool(backups.newest_first(file))
    try:
        fault = sqlite_file.damage(file) if file.exists() else ""
        if not fault and has_backups and not (file.exists() and sqlite_file.is_ours(file)):
            raise DatabaseError(gone(file))
    except sqlite3.Error as error:
        raise OperationalError(f"{fill(_('Cannot open the database {name}.'), name=file)}\n{error}") from None
    if not fault:
        return
    lines = [fill(_("{file} is damaged: {fault}. Nothing was written to it."), file=file, fault=fault)]
    if has_backups:
        lines.append(_("To go back to a backup, run: scorekeeper restore"))
        words = _("To start with no games instead, move the file and {folder} to another folder.")
        lines.append(fill(words, folder=backups.folder_of(file)))
    else:
        lines.append(_("If you have a copy of it, run: scorekeeper restore FILE"))
        lines.append(_("To start with no games instead, move the file to another folder."))
    raise DatabaseError("\n".join(lines))


def gone(file: Path) -> str:
    lines = [
        fill(_("The database {file} is gone. If you moved it, move it back."), file=file),
        _("To go back to a backup, run: scorekeeper restore"),
        fill(_("To start with no games instead, move {folder} to another folder."), folder=backups.folder_of(file)),
    ]
    return "\n".join(lines)


def _connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        if connection.vendor == "postgresql":
            message = _("Cannot connect to the database {name}. Is PostgreSQL running, and is DATABASE_URL right?")
        else:
            message = _("Cannot open the database {name}.")
        raise OperationalError(f"{fill(message, name=str(connection.settings_dict['NAME']))}\n{error}") from None


def _needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _back_up_before_upgrade(file: Path) -> None:
    try:
        backups.before_upgrade(file)
    except (sqlite3.Error, OSError) as error:
        words = _("The database was not upgraded, since no backup could be made in {folder}: {cause}")
        raise OperationalError(fill(words, folder=backups.folder_of(file), cause=error)) from None


@contextmanager
def _alone_in_postgresql() -> Iterator[None]:
    """The lock lasts for a transaction on a connection of its own, since a pooler keeps no session together."""
    if connection.vendor != "postgresql":
        yield
        return
    holder = connection.copy()
    try:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            # Another process's migration may take longer than a phone would wait.
            cursor.execute("SET LOCAL lock_timeout = '10min'; SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
    finally:
        holder.close()
