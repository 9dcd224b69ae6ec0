"""Where everything is on a bullet for two to five players.

Each player has a sector on one side of the sheet. A point in it is a depth, measured in from that edge, and a share of
the way from the player's left hand to his right.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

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
# How far down the sheet the centre lies: higher where the corners take room from the players beside the bottom one.
_CENTRE = {2: 0.5, 3: 0.44, 4: 0.5, 5: 0.41}


class Cell:
    """The room for one account: a convex shape, less the circle in the sheet's centre."""

    def __init__(self, corners: list[Point], centre: Point, radius: float) -> None:
        self.top, self.foot = min(corner.y for corner in corners), max(corner.y for corner in corners)
        self.corners = corners
        self.width = max(corner.x for corner in corners) - min(corner.x for corner in corners)
        self.middle = sum(corner.y for corner in corners) / len(corners)
        self._centre, self._radius = centre, radius
        self._sides = [
            (min(a.y, b.y), max(a.y, b.y), a, (b.x - a.x) / (b.y - a.y))
            for a, b in pairwise([*corners, corners[0]])
            if abs(a.y - b.y) > 1e-6
        ]

    def room(self, top: float, foot: float) -> tuple[float, float]:
        """The middle and the width of the widest row between these two heights."""
        upper, lower = self._crossings(top), self._crossings(foot)
        if not (upper and lower):
            return 0, 0
        left, right = max(min(upper), min(lower)), min(max(upper), max(lower))
        distance = max(0, top - self._centre.y, self._centre.y - foot)
        if distance < self._radius:
            half = math.sqrt(self._radius**2 - distance**2)
            if left + right < 2 * self._centre.x:
                right = min(right, self._centre.x - half)
            else:
                left = max(left, self._centre.x + half)
        return (left + right) / 2, right - left

    def _crossings(self, y: float) -> list[float]:
        return [start.x + (y - start.y) * slope for top, foot, start, slope in self._sides if top <= y <= foot]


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
        # The mountain has the most totals and the narrowest place, so on a large sheet it gets the larger share.
        pool = NAME_STRIP + max(room * 0.3, min(room * 0.37, 50))
        mountain = pool + max(room * 0.2, min(room * 0.29, 40))
        return NAME_STRIP, pool, mountain, self.reach if self.upright else NAME_STRIP + room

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

    def accounts(self, opponents: int) -> list[Cell]:
        """The whists on each opponent, then the pool, then the mountain."""
        whists, pool, mountain, end = self.bands
        return [*self.cells(whists, pool, opponents), *self.cells(pool, mountain), *self.cells(mountain, end)]

    def cells(self, outer: float, inner: float, count: int = 1) -> list[Cell]:
        """A band cut into `count` cells, from the player's left to his right."""
        first, last = zip(self.across(outer), self.across(inner), strict=True)
        cuts = [list(first), *self.dividers(outer, inner, count), list(last)]
        return [Cell([*one, *reversed(other)], self.centre, self.radius) for one, other in pairwise(cuts)]

    def dividers(self, outer: float, inner: float, count: int) -> list[list[Point]]:
        left, right = self.span(outer + (inner - outer) * 0.7)
        places = [left + (right - left) * cell / count for cell in range(1, count)]
        return [[self.point(outer, along), self.point(inner, along)] for along in places]


def sectors(players: int, size: Point, radius: float) -> list[Sector]:
    centre = Point(size.x / 2, size.y * _CENTRE[players])
    return [Sector(side, left, right, size, centre, radius) for side, left, right in _SEATS[players]]
