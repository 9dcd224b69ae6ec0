"""Why a sheet, or one of its rows, cannot be used."""

from enum import auto
from typing import NamedTuple

from referee.reasons import Code, Reason

MEGABYTE = 1024 * 1024
LIMITS = {"mb": 5, "games": 20_000, "rows": 100_000, "columns": 520}


class Unusable(Code):
    # The whole sheet
    TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    EMPTY = auto()
    OTHER_FILE = auto()
    NOT_A_WORKBOOK = auto()
    NOT_TEXT = auto()
    NEEDS_A_GAME = auto()
    NO_SUCH_SHEET = auto()
    NO_HEADINGS = auto()
    NO_PLAYERS = auto()
    NO_RESULTS = auto()
    DOWN_THE_SIDE = auto()
    NO_GAMES = auto()
    NO_PAD = auto()
    DAY_OR_MONTH_FIRST = auto()
    # One row
    IN_ROW = auto()
    IN_COLUMN = auto()
    BROKEN_QUOTES = auto()
    NOT_A_DATE = auto()
    OTHER_WAY_ROUND = auto()
    NO_FIGURE = auto()
    TWICE = auto()
    NO_HEADING = auto()
    ABOVE_THE_HEADINGS = auto()
    MAY_BE_CORRECTED = auto()


class Fault(NamedTuple):
    """`row` is the number that the spreadsheet shows. A game of several rows has that of its first."""

    row: int
    cause: Reason

    @property
    def reason(self) -> Reason:
        return Unusable.IN_ROW(row=self.row, cause=self.cause)
