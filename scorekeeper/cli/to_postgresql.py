"""Moving every row of a SQLite file into PostgreSQL, under the same keys.

Django's `dumpdata` would cut times to milliseconds, and `loaddata` would send a signal for each row.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler

from scorekeeper.hosting import sqlite_file
from scorekeeper.models import Usage

ROWS_AT_ONCE = 2000
_SOURCE = "source"


def _models() -> list[type[Model]]:
    """Rates last an hour, and a server that has only been asked for its health has a row there."""
    return [model for model in apps.get_models(include_auto_created=True) if model is not Usage]


def is_empty() -> bool:
    return not any(model._base_manager.exists() for model in _models())


def load(file: Path) -> None:
    """Foreign keys are checked when the transaction ends, so the tables may come in any order."""
    with _as_source(file), transaction.atomic():
        for model in _models():
            rows = model._base_manager.using(_SOURCE).iterator()
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                model._base_manager.bulk_create(batch)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                cursor.execute(statement)


@contextmanager
def _as_source(file: Path) -> Iterator[None]:
    """A copy of the file, migrated to this release, as a second database."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "games.sqlite3"
        with sqlite_file.reading(file) as original:
            sqlite_file.write_copy(original, copy)
        options = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}
        source, target = ConnectionHandler({DEFAULT_DB_ALIAS: options})[DEFAULT_DB_ALIAS], connections[DEFAULT_DB_ALIAS]
        connections[_SOURCE] = source
        try:
            connections[DEFAULT_DB_ALIAS] = source  # migrations that change rows know only the default database
            try:
                call_command("migrate", interactive=False, verbosity=0)
            finally:
                connections[DEFAULT_DB_ALIAS] = target
            yield
        finally:
            source.close()
            del connections[_SOURCE]
