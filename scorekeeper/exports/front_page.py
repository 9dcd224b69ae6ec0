"""Page one of a record: the drawings take whatever room the words leave. Heights are print.css's, in CSS pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.record import Record
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.drawing import svg
from scorekeeper.drawing.chart import draw_chart
from scorekeeper.drawing.svg import Point
from scorekeeper.games.kind import kind_of
from scorekeeper.games.types import Highlight
from scorekeeper.scoreboard.highlights import highlights
from scorekeeper.scoreboard.points import PointsRow, points_rows
from scorekeeper.scoreboard.standings import ranking
from scorekeeper.wording import options

CHART, SUBHEADING, CAPTION, TOTALS_ROW = 150, 36, 15, 22
ABREAST = 3  # highlights
WIDEST_FIGURES = 250
GOOD_SHEET, SMALLEST_SHEET = 450, 380


class Type(NamedTuple):
    size: float
    line: float

    def height(self, text: str, width: float) -> float:
        """Taken as bold, with a tenth for ragged lines, so as not to fall short."""
        return self.line * sum(math.ceil(1.1 * svg.width(line, self.size, True) / width) for line in text.splitlines())


class Setting(NamedTuple):
    title: Type
    facts: Type
    result: Type


SMALL_PRINT = Type(9, 12)
USUAL = Setting(Type(24, 30), Type(11, 15), Type(13, 17))
CROWDED = Setting(Type(15, 19), Type(9, 12), Type(9, 12))


class FrontPage(NamedTuple):
    crowded: bool
    chart: str
    drawn_sheet: str
    totals: Sequence[PointsRow]
    highlights: list[list[Highlight]]  # in rows
    highlights_overleaf: bool = False
    stacked: bool = False


def front_page(record: Record, sheet: Sheet, notes: list[str], room: Point, with_totals: bool) -> FrontPage:
    """`with_totals` is for a printout in which no table of deals has the running totals."""
    table, found = sheet.table, highlights(sheet)[: 2 * ABREAST]
    rows = [found[start : start + ABREAST] for start in range(0, len(found), ABREAST)]
    rows_height = 10 + sum(max(_highlight(one, room.x / ABREAST - 20) for one in row) for row in rows)

    def spare(setting: Setting) -> float:
        words = _heading(record, table, notes, room.x, setting) + _result(table, room.x, setting)
        return room.y - words - (CHART + SUBHEADING if table.deals else 0)

    crowded = spare(USUAL) < GOOD_SHEET
    if table.written_down:
        return FrontPage(False, "", "", [], [], stacked=_stacked(table))
    height = spare(CROWDED if crowded else USUAL)
    if draw_sheet := kind_of(table).draw_sheet:
        overleaf = bool(rows) and height - rows_height < SMALLEST_SHEET
        height = max(SMALLEST_SHEET, min(room.x, height - (10 if overleaf else rows_height)))
        drawn = draw_sheet(sheet, Point(room.x, height), crowded or height < GOOD_SHEET)
        return FrontPage(crowded, draw_chart(sheet, Point(room.x, CHART)), drawn, [], rows, overleaf, _stacked(table))
    totals = points_rows(sheet) if with_totals else []
    height -= rows_height + SUBHEADING + TOTALS_ROW * (len(totals) + 2)
    chart = draw_chart(sheet, Point(room.x, CHART + max(0, min(CHART, height))))
    return FrontPage(crowded, chart, "", totals, rows)


def _highlight(one: Highlight, width: float) -> float:
    return 12 + SMALL_PRINT.height(f"{one.title}\n{one.words}", width) + Type(12, 16).height(one.figure, width)


def _heading(record: Record, table: Table, notes: list[str], width: float, setting: Setting) -> float:
    house_rules = "; ".join(options.house_rules(kind_of(table), record.rules, len(record.players)))
    facts = [kind_of(table).terms(table), house_rules and f"{_('House rules')} — {house_rules}"]
    beside_the_date = setting.title.height(record.title or "-", width - 160)
    return beside_the_date + sum(setting.facts.height(fact, width) for fact in [*facts, *notes]) + 16


def _figures_width(table: Table) -> float:
    return 50 + max(svg.width(one.result, 13, True) + max(70, svg.width(one.aside, 10)) for one in ranking(table))


def _stacked(table: Table) -> bool:
    """Whether the payments go under the places: beside them, such sums would leave no room for a name."""
    return _figures_width(table) > WIDEST_FIGURES


def _result(table: Table, width: float, setting: Setting) -> float:
    transfers, face = kind_of(table).payments(table), setting.result
    abreast = transfers and not _stacked(table)
    names = (width / 2 - 14 if abreast else width) - _figures_width(table)
    places = CAPTION + sum(7 + face.height(player, names) for player in table.results)
    payments = CAPTION + sum(7 + face.height(f"{payer} → {payee}", names + 45) for payer, payee, _amount in transfers)
    winners = 14 + setting.title.height(f"{'W' * 10}{', '.join(table.winners)}", width)
    return winners + (max(places, payments) if abreast or not transfers else places + payments)
