"""A game as CSV: one row for each posting."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from referee.numbers import Number, for_json
from referee.sheet import Sheet
from referee.table import Account
from scorekeeper.games.kind import kind_of
from scorekeeper.scoreboard.items import items_of
from scorekeeper.wording import say
from scorekeeper.wording.direction import without_marks
from scorekeeper.wording.lines import tell_entry

Cell = str | Number | None


class Verbatim(str):
    """A text of our own that a spreadsheet is meant to read as a date."""


# Excel splits by the computer's region, where a decimal comma goes with semicolons. It would obey a "sep=" line,
# but then ignores the byte order mark and garbles Cyrillic.
SEPARATORS = {"comma": ",", "semicolon": ";"}

_ACCOUNTS = {
    Account.POOL: pgettext_lazy("account", "pool"),
    Account.MOUNTAIN: pgettext_lazy("account", "mountain"),
    Account.WHISTS: pgettext_lazy("account", "whists"),
    Account.POINTS: pgettext_lazy("account", "points"),
    Account.RESULT: pgettext_lazy("account", "result"),
}
# A cell also begins after a comma or semicolon inside the text, if the spreadsheet splits at the other one.
_FORMULA = re.compile(r'(?:^|(?<=[,;]))(?="*[=+\-@＝＋－＠])')
_NUMBER_OR_DATE = re.compile(r"\W*\d[\d\WeE]*|true|false|истина|ложь", re.IGNORECASE)


def usual_separator() -> str:
    """The key of `SEPARATORS` that spreadsheets expect where the current language is spoken."""
    return "semicolon" if get_format("DECIMAL_SEPARATOR") == "," else "comma"


def separator_for(asked: str | None) -> str:
    return asked if asked in SEPARATORS else usual_separator()


def csv_file(sheet: Sheet, separator: str) -> bytes:
    return csv_of(_rows(sheet), separator)


def csv_of(rows: Iterable[list[Cell]], separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[separator], quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, separator == "semicolon") for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell, decimal_comma: bool) -> str | int | float:
    if cell is None:
        return ""
    if isinstance(cell, Verbatim):
        return cell
    if isinstance(cell, str):
        cell = without_marks(cell)
        return f"'{cell}" if _NUMBER_OR_DATE.fullmatch(cell) and cell[0] not in "=+-@'" else _FORMULA.sub("'", cell)
    number = for_json(cell)
    return str(number).replace(".", ",") if decimal_comma and isinstance(number, float) else number


def _rows(sheet: Sheet) -> Iterator[list[Cell]]:
    kind = kind_of(sheet.table)
    yield [
        pgettext("column", "Entry"),
        str(kind.deal_label),
        pgettext("column", "Dealer"),
        _("What happened"),
        _("Player"),
        pgettext("column", "Account"),
        pgettext("column", "Whists on"),
        pgettext("column", "Amount"),
        pgettext("column", "Running total"),
        pgettext("column", "Explanation"),
        pgettext("column", "Warning"),
        pgettext("column", "Note"),
    ]
    totals: defaultdict[tuple[str, Account, str | None], Number] = defaultdict(int)
    for number, item in enumerate(items_of(sheet), 1):
        line, told = item.line, tell_entry(kind, item.line.entry, item.line.table)
        happened = " · ".join(filter(None, [told.heading, told.details, *map(say, line.remarks)]))
        start: list[Cell] = [number, item.number, line.dealer if item.number else None, happened]
        end = [" ".join(map(say, line.warnings)), told.note]
        for player, account, amount, reason, on in line.postings:
            totals[player, account, on] += amount
            yield [*start, player, str(_ACCOUNTS[account]), on, amount, totals[player, account, on], say(reason), *end]
        if not line.postings:
            yield [*start, *[None] * 6, *end]
