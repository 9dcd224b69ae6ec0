"""The results deal by deal, as SVG. Each line has its player's colour and dashes, and ends at his name."""

import math
from collections.abc import Iterator, Mapping

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.sheet import Sheet
from scorekeeper.drawing import svg
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.drawing.svg import Point
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import values

MOST_POINTS = 60
TYPE = 11
_DASHES = dict(
    zip((f"seat-{order}" for order in range(6)), ("", "9 3", "2 2.5", "12 3 2 3", "5 4", "18 4"), strict=True)
)
_PHONE = Point(336, 210)


def draw_chart(sheet: Sheet, size: Point = _PHONE) -> SafeString:
    """Empty before the first deal."""
    if not sheet.table.deals:
        return SafeString()
    return svg.drawing(size, "chart", _("A chart of the results, deal by deal"), chart_parts(sheet, size))


def draw_lines(figures: Mapping[int, Mapping[str, Number]], description: str, size: Point) -> SafeString:
    """A chart of anything else: `figures` has up to six players' figures at some steps, from step 0 on."""
    colour = dict(zip(figures[max(figures)], _DASHES, strict=False))
    return svg.drawing(size, "chart", description, _parts(figures, colour, size))


def chart_parts(sheet: Sheet, size: Point) -> Iterator[str]:
    by_deal = {table.deals: table for table in (sheet.opening, *(line.table for line in sheet.lines))}
    deals = sorted({*range(0, sheet.table.deals, math.ceil(sheet.table.deals / MOST_POINTS)), sheet.table.deals})
    scores = BaseKind.of(sheet.table).scores
    return _parts({deal: scores(by_deal[deal]) for deal in deals}, colours(sheet), size)


def _round_step(extent: float, marks: int) -> int:
    rough = max(1, extent / marks)
    power = 10 ** int(math.log10(rough))
    return int(next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough))


def _parts(figures: Mapping[int, Mapping[str, Number]], colour: Mapping[str, str], size: Point) -> Iterator[str]:
    last = max(figures)
    amounts = [0.0, *(float(amount) for results in figures.values() for amount in results.values())]
    step = _round_step(max(amounts) - min(amounts), max(5, int(size.y // 32)))
    low = math.floor(min(amounts) / step) * step
    high = max(low + step, math.ceil(max(amounts) / step) * step)
    left = 6 + max(svg.width(values.number(mark), TYPE) for mark in (low, high))
    names = short_names(tuple(figures[last]), size.x * 0.19 / TYPE, bold=True)
    right, top, bottom = size.x - 12 - max(svg.width(name, TYPE, bold=True) for name in names.values()), 10, size.y - 20

    def place(deal: int, amount: float) -> Point:
        return Point(left + (right - left) * deal / last, bottom - (bottom - top) * (amount - low) / (high - low))

    for mark in range(low, high + 1, step):
        yield svg.lines([[place(0, mark), place(last, mark)]], 0.4 if mark else 1, "rule")
        yield svg.text(Point(left - 4, place(0, mark).y + 3), values.number(mark), TYPE, "faint", anchor="end")
    for deal in range(0, last + 1, _round_step(last, 8)):
        yield svg.text(Point(place(deal, low).x, size.y - 5), str(deal), TYPE, "faint")

    players = list(figures[last])
    floor = 0.0
    for order, player in enumerate(sorted(players, key=lambda player: -figures[last][player]), 1):
        own = colour[player]
        line = [place(deal, float(results[player])) for deal, results in figures.items() if player in results]
        # Names keep their order and their distance, however close the lines end.
        floor = min(max(line[-1].y, floor + TYPE + 2), bottom - (len(players) - order) * (TYPE + 2))
        yield svg.lines([line], 2, own, _DASHES[own])
        yield svg.lines([[line[-1], Point(right + 8, floor)]], 0.8, own)
        yield svg.text(Point(right + 10, floor + 4), names[player], TYPE, own, bold=True, anchor="start")
