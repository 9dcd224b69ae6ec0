"""The results deal by deal, as SVG. Each line has its own dashes and ends at its name, so colour is never needed."""

import math
from collections.abc import Iterator, Mapping

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.sheet import Sheet
from referee.table import PointsTable, Table
from scorekeeper.drawing import svg
from scorekeeper.drawing.svg import Point
from scorekeeper.wording import values

MOST_POINTS = 60
TYPE = 10
_DASHES = ("", "7 3", "2 3", "9 3 2 3", "4 4", "13 4")
_PHONE = Point(360, 190)


def draw_chart(sheet: Sheet, size: Point = _PHONE) -> SafeString:
    """Empty before the first deal."""
    if not sheet.table.deals:
        return SafeString()
    by_deal = {table.deals: table for table in (sheet.opening, *(line.table for line in sheet.lines))}
    deals = sorted({*range(0, sheet.table.deals, math.ceil(sheet.table.deals / MOST_POINTS)), sheet.table.deals})
    figures = {deal: _figures(by_deal[deal]) for deal in deals}
    return svg.drawing(size, "chart", _("A chart of the results, deal by deal"), _parts(figures, size))


def _figures(table: Table) -> Mapping[str, Number]:
    return table.totals if isinstance(table, PointsTable) else table.results


def _round_step(extent: float, marks: int) -> int:
    rough = max(1, extent / marks)
    power = 10 ** int(math.log10(rough))
    return int(next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough))


def _parts(figures: Mapping[int, Mapping[str, Number]], size: Point) -> Iterator[str]:
    last = max(figures)
    amounts = [0.0, *(float(amount) for results in figures.values() for amount in results.values())]
    step = _round_step(max(amounts) - min(amounts), max(5, int(size.y // 32)))
    low = math.floor(min(amounts) / step) * step
    high = max(low + step, math.ceil(max(amounts) / step) * step)
    left = 6 + max(svg.width(values.number(mark), TYPE) for mark in (low, high))
    names = min(size.x * 0.25, 12 + max(svg.width(player, TYPE) for player in figures[last]))
    right, top, bottom = size.x - names, 10, size.y - 20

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
        seat = players.index(player) % len(_DASHES)
        line = [place(deal, float(results[player])) for deal, results in figures.items() if player in results]
        # Names keep their order and their distance, however close the lines end.
        floor = min(max(line[-1].y, floor + TYPE + 2), bottom - (len(players) - order) * (TYPE + 2))
        yield svg.lines([[*line, Point(right + 8, floor)]], 1.8, dashes=_DASHES[seat], name=f"seat-{seat}")
        yield svg.text(
            Point(right + 10, floor + 3), svg.clipped(player, size.x - right - 10, TYPE), TYPE, anchor="start"
        )
