"""Getting the database ready for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

_MIGRATION_LOCK = 7_000_001


@contextmanager
def _alone() -> Iterator[None]:
    """Server processes that start together on one PostgreSQL database take turns."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def prepare_database() -> None:
    settings.DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _alone():
        call_command("migrate", interactive=False, verbosity=0)
