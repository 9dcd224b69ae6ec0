"""Reading a date as people write it. One with two readings, such as 03/04/2026, is refused."""

import re
from datetime import UTC, date, datetime

from referee.reasons import Format, Invalid
from referee.schema import read_text

# In every form that a date has them. Any beginning of three letters or more stands for the month.
MONTHS = [
    "january январь января",
    "february февраль февраля",
    "march март марта",
    "april апрель апреля",
    "may май мая",
    "june июнь июня",
    "july июль июля",
    "august август августа",
    "september сентябрь сентября",
    "october октябрь октября",
    "november ноябрь ноября",
    "december декабрь декабря",
]
_DAY = r"(?P<day>\d\d?)(st|nd|rd|th)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})\.?"
_YEAR = r"(?P<year>\d{4})(?!\d)( ?(года|г\.?))?"
_DATES = [
    re.compile(rf"{_DAY}(\.? | of |-|/){_MONTH}(,? |-|/){_YEAR},?"),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR},?"),
    re.compile(rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR},?"),
    re.compile(r"(?P<year>\d{4})[/.](?P<month>\d\d?)[/.](?P<day>\d\d?)"),
]
_EITHER_WAY_ROUND = re.compile(rf"(?P<one>\d\d?)[/-](?P<other>\d\d?)[/-]{_YEAR},?")


def noon_of(day: date) -> datetime:
    """Where a time is needed for a day: this one falls on it in nearly every zone."""
    return datetime(day.year, day.month, day.day, 12, tzinfo=UTC)


def read_time(value: object) -> datetime:
    try:
        time = datetime.fromisoformat(_with_iso_date(read_text(value, 40).lower()).upper())
    except ValueError:
        raise Invalid(Format.NOT_A_TIME(value=value)) from None
    # Further out, a change of time zone can leave the calendar.
    if not 1800 <= time.year <= 9000:
        raise Invalid(Format.NOT_A_TIME(value=value))
    return time


def _with_iso_date(text: str) -> str:
    """Raises `ValueError`, or leaves alone what it does not know."""
    for pattern in _DATES:
        if found := pattern.match(text):
            return _rewritten(found, _month(found["month"]), int(found["day"]))
    if found := _EITHER_WAY_ROUND.match(text):
        month, day = sorted((int(found["one"]), int(found["other"])))
        if day > len(MONTHS) or day == month:
            return _rewritten(found, month, day)
    return text


def _rewritten(found: re.Match[str], month: int, day: int) -> str:
    return f"{found['year']}-{month:02}-{day:02}{found.string[found.end() :]}"


def _month(word: str) -> int:
    for number, names in enumerate(MONTHS, 1):
        if any(name.startswith(word) for name in names.split()):
            return number
    return int(word)
