"""The games. A new one is a package beside the others and a line here."""

from referee.bleaktrick.table import BleaktrickTable
from referee.hearts.table import HeartsTable
from referee.preference.table import PreferenceTable
from referee.table import Table

_TABLES: tuple[type[Table], ...] = (PreferenceTable, HeartsTable, BleaktrickTable)
GAMES = {table.game: table for table in _TABLES}
