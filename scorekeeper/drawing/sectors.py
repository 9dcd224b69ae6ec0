"""Where everything is on a bullet for two to five players.

Each player has a sector on one side of the sheet. A point in it is a depth, measured in from that edge, and a share of
the way from the player's left hand to his right.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.drawing.svg import Point

Side = Literal["bottom", "left", "top", "right"]
# A sector's border runs to the centre from a corner, runs along the sheet's edge, or halves a side.
Border = Literal["corner", "edge", "middle"]

NAME_STRIP = 22

# Clockwise from the bottom: the side, then the border on the player's left and the one on his right.
_SEATS: dict[int, tuple[tuple[Side, Border, Border], ...]] = {
    2: (("bottom", "edge", "edge"), ("top", "edge", "edge")),
    3: (("bottom", "corner", "corner"), ("left", "edge", "corner"), ("right", "corner", "edge")),
    4: tuple((side, "corner", "corner") for side in ("bottom", "left", "top", "right")),
    5: (
        ("bottom", "corner", "corner"),
        ("left", "middle", "corner"),
        ("left", "edge", "middle"),
        ("right", "middle", "edge"),
        ("right", "corner", "middle"),
    ),
}
# How far down the sheet the centre lies.
_CENTRE = {2: 0.5, 3: 0.44, 4: 0.5, 5: 0.5}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Sector:
    side: Side
    left: Border
    right: Border
    size: Point
    centre: Point
    radius: float

    @property
    def upright(self) -> bool:
        return self.side in ("left", "right")

    @property
    def reach(self) -> float:
        """From the edge to the centre."""
        return {"bottom": self.size.y - self.centre.y, "top": self.centre.y}.get(self.side, self.centre.x)

    @property
    def bands(self) -> tuple[float, float, float, float]:
        """The depths at which the whists, the pool and the mountain begin, and at which the mountain ends."""
        room = self.reach - self.radius - NAME_STRIP
        return NAME_STRIP, NAME_STRIP + room * 0.37, NAME_STRIP + room * 0.66, NAME_STRIP + room

    def span(self, depth: float) -> tuple[float, float]:
        """Where the left and right borders are at this depth, along the side."""
        length, middle = (self.size.y, self.centre.y) if self.upright else (self.size.x, self.centre.x)
        ends = (0.0, length) if self.side in ("bottom", "left") else (length, 0.0)
        shares = {"edge": 0.0, "corner": depth / self.reach, "middle": 1.0}
        return ends[0] + (middle - ends[0]) * shares[self.left], ends[1] + (middle - ends[1]) * shares[self.right]

    def point(self, depth: float, along: float) -> Point:
        across = {"bottom": self.size.y - depth, "right": self.size.x - depth}.get(self.side, depth)
        return Point(across, along) if self.upright else Point(along, across)

    def across(self, depth: float) -> list[Point]:
        return [self.point(depth, along) for along in self.span(depth)]

    def border(self) -> list[list[Point]]:
        return [list(run) for run in zip(self.across(0), self.across(self.reach), strict=True)] + [
            self.across(self.reach)
        ]

    def cells(self, outer: float, inner: float, count: int = 1) -> list[Box]:
        """A band's room for writing, cut into `count` cells from the player's left to his right."""
        left, right = self.span(outer + (inner - outer) * 0.7)
        step = (right - left) / count
        corners = [
            (self.point(outer, left + step * cell), self.point(inner, left + step * (cell + 1)))
            for cell in range(count)
        ]
        return [Box(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x), abs(a.y - b.y)) for a, b in corners]

    def dividers(self, outer: float, inner: float, count: int) -> list[list[Point]]:
        left, right = self.span(outer + (inner - outer) * 0.7)
        places = [left + (right - left) * cell / count for cell in range(1, count)]
        return [[self.point(outer, along), self.point(inner, along)] for along in places]


def sectors(players: int, size: Point, radius: float) -> list[Sector]:
    centre = Point(size.x / 2, size.y * _CENTRE[players])
    return [Sector(side, left, right, size, centre, radius) for side, left, right in _SEATS[players]]
