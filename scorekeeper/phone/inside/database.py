"""The phone's SQLite file: making it, and bringing it up to date."""

import shutil

from django.db import DatabaseError, connection

from scorekeeper.links import prefixes
from scorekeeper.phone.inside.settings import DATABASE_FILE, EMPTY_DATABASE
from scorekeeper.storage import homes


class FromNewerVersion(DatabaseError):
    """The file has had a migration that this release does not know."""


def create_if_missing() -> bool:
    """The builder has run the migrations once, which would take a phone several seconds."""
    if DATABASE_FILE.exists():
        return False
    shutil.copyfile(EMPTY_DATABASE, DATABASE_FILE)
    return True


def migrate() -> None:
    from django.db.migrations.executor import MigrationExecutor  # a slow import, which most starts do without

    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            raise DatabaseError(f"The database is malformed: {verdict}")
    executor = MigrationExecutor(connection)
    if unknown := set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
        raise FromNewerVersion(f"The games were stored by a newer version, with {sorted(unknown)}.")
    latest = executor.loader.graph.leaf_nodes()
    if executor.migration_plan(latest):
        executor.migrate(latest)


def pages_to_try() -> list[str]:
    """What a new release must be able to show before it may keep the file."""
    last = homes.last_changed()
    return ["", f"{prefixes.GAME}/{last.keep_token}/"] if last else [""]
