"""The lines of a bullet and the names along its edges."""

from collections.abc import Iterator, Sequence

from scorekeeper.drawing import svg
from scorekeeper.drawing.players import short_names
from scorekeeper.drawing.svg import Point
from scorekeeper.games.preference.bullet.sectors import NAME_STRIP, Sector
from scorekeeper.wording.direction import isolated

NAME, SMALLEST_NAME = 14, 11


def frame(layout: Sequence[Sector], opponents: int) -> Iterator[str]:
    rules = []
    for sector in layout:
        whists, pool, mountain, _end = sector.bands
        rules += [*map(sector.across, (whists, pool, mountain)), *sector.dividers(whists, pool, opponents)]
    size, (x, y) = layout[0].size, layout[0].centre
    yield svg.lines(rules, 0.7, "rule")
    yield svg.lines([run for sector in layout for run in sector.border()], 1.2)
    yield svg.lines([[Point(0, 0), Point(size.x, 0), size, Point(0, size.y), Point(0, 0)]], 2.4)
    ring = f'fill="#fff" stroke="{svg.INK}" stroke-width="1.2"'
    yield f'<circle cx="{x:g}" cy="{y:g}" r="{layout[0].radius}" class="centre" {ring}/>'


def name_along(sector: Sector, player: str, everyone: tuple[str, ...], remarks: Sequence[str], colour: str) -> str:
    """The name gives way to the remarks, down to its short form."""
    left, right = sector.span(NAME_STRIP)
    room, after = abs(right - left) - 8, "".join(f" · {remark}" for remark in remarks)
    ems = max(4, int(room / SMALLEST_NAME - svg.width(after, 1, bold=True)))
    name = short_names(everyone, ems, bold=True)[player]
    words, size = svg.fitted(isolated(name) + after, room, NAME, SMALLEST_NAME, bold=True)
    at = sector.point(NAME_STRIP / 2 + size * (-0.33 if sector.side == "bottom" else 0.38), (left + right) / 2)
    return svg.text(at, words, size, colour, bold=True, turn={"left": -90, "right": 90}.get(sector.side, 0))
