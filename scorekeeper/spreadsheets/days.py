"""A cell as a calendar day."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from referee.dates import MONTHS
from referee.reasons import Invalid
from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.spreadsheets.grids import Cell

# A date whose cell has lost its format is a count of days from here. These are the years 1954 to 2118.
_DAY_ZERO, _SERIALS = date(1899, 12, 30), range(20_000, 80_000)
_SERIAL = re.compile(r"\d{5}(?=([.,]\d+)?$)")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
# The library would take whatever part is missing from today.
_WHOLE_DATE = re.compile(
    r"""(?<!\d)\d{1,4}[/.-]\d\d?[/.-]\d | ^\d{8}$
    | \d \D{0,6} [^\W\d]{3,} \W{1,2} \d\d(?!\d?:)  # 3 Apr 2019
    | [^\W\d]{3,} \W+ \d\d? [^\d:]{1,4} \d\d(?!:)  # April 3rd, 2019""",
    re.VERBOSE,
)
_WEEKDAYS = ["понедельник пн", "вторник вт", "среда ср", "четверг чт", "пятница пт", "суббота сб", "воскресенье вс"]


@cache
def _with_russian() -> Any:
    from dateutil.parser import parserinfo

    def beginnings(names: str) -> tuple[str, ...]:
        return tuple(name[:length] for name in names.split() for length in range(3, len(name) + 1))

    words = {
        "MONTHS": [beginnings(names) for names in MONTHS],
        "WEEKDAYS": [(*own, *more.split()) for own, more in zip(parserinfo.WEEKDAYS, _WEEKDAYS, strict=True)],
        "JUMP": [*parserinfo.JUMP, "г", "года", "(", ")"],
    }
    return type("WithRussian", (parserinfo,), words)()


def looks_like_a_date(cell: Cell) -> bool:
    return isinstance(cell, date) or (isinstance(cell, str) and len(cell) < 60 and bool(_WHOLE_DATE.search(cell)))


class Days:
    """Reads one column. `in_doubt` is a date such as 03/04/2019, if nothing says which of its numbers is the day."""

    def __init__(self, cells: Iterable[Cell], day_first: bool | None) -> None:
        found = [one for cell in cells if isinstance(cell, str) and (one := _YEAR_LAST.search(cell))]
        # With dots the day always comes first.
        found = [one for one in found if one[2] != "."]
        votes = Counter(int(one[1]) > 12 for one in found if (int(one[1]) > 12) != (int(one[3]) > 12))
        doubtful = (one[0] for one in found if int(one[1]) != int(one[3]))
        self.in_doubt = "" if votes else next(doubtful, "")
        self.day_first = votes.most_common(1)[0][0] if votes else day_first
        self._known: dict[Cell, date] = {}

    def read(self, cell: Cell) -> date:
        """Raises a `Refusal`."""
        if cell not in self._known:
            day = self._read(cell)
            if day is None or not 1900 < day.year < 2200:
                raise Invalid(Unusable.NOT_A_DATE(value=cell))
            self._known[cell] = day
        return self._known[cell]

    def _read(self, cell: Cell) -> date | None:
        from dateutil.parser import parse

        if isinstance(cell, date):
            return cell.date() if isinstance(cell, datetime) else cell
        text = unicodedata.normalize("NFKC", str(cell))
        if serial := _SERIAL.match(text):
            return _DAY_ZERO + timedelta(int(serial[0])) if int(serial[0]) in _SERIALS else None
        if not looks_like_a_date(text):
            return None
        numbers = _YEAR_LAST.search(text)
        day_first = numbers is not None and (numbers[2] == "." or self.day_first is not False)
        try:
            day: date = parse(text, _with_russian(), dayfirst=day_first, ignoretz=True).date()
        except (ValueError, OverflowError):
            return None
        # The library swaps the two without a word if it must.
        if numbers and day.day != int(numbers[1 if day_first else 3]):
            raise Invalid(Unusable.OTHER_WAY_ROUND(value=cell))
        return day
