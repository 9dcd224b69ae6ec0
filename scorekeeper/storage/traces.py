"""What is erased for good must not stay on the disk."""

import logging
import sqlite3

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from scorekeeper.hosting import backups

logger = logging.getLogger(__name__)


def wipe(table: str, pk: int, record_id: str) -> None:
    """Call it for a deleted row. SQLite overwrites that in the file, but neither in its log nor in the backups."""
    file = backups.database_file()
    if file is None or settings.ON_PHONE:
        return

    def once_it_is_gone() -> None:
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            for copy in backups.erase(file, table, pk, record_id):
                logger.error("What was erased may still be in %s, which is damaged or cannot be written.", copy)
        except (DatabaseError, sqlite3.Error, OSError) as error:
            logger.error("What was erased may still be in the log or the backups: %s", error)

    transaction.on_commit(once_it_is_gone)
