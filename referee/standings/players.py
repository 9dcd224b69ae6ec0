"""What one player has made of many games, and the measures by which players are ordered."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from referee.numbers import Number, add_up, exact
from referee.results import Share
from referee.standings.order import Measure


class Streaks(NamedTuple):
    """In games that he played one after another. `current` is negative while he is not winning."""

    wins: int
    without_a_win: int
    current: int


@dataclass(eq=False)
class Player:
    """Every figure is exact, and is worked out once: fill `shares` before reading any."""

    name: str
    shares: dict[int, Share] = field(default_factory=dict)  # by the game's index among all that are counted
    coins: dict[str, int] = field(default_factory=dict)  # by currency

    @property
    def games(self) -> int:
        return len(self.shares)

    @cached_property
    def wins(self) -> int:
        return sum(share.won for share in self.shares.values())

    @cached_property
    def total(self) -> Number:
        return add_up(share.result for share in self.shares.values())

    @property
    def average(self) -> Number:
        return exact(self.total, self.games) if self.games else 0

    @cached_property
    def streaks(self) -> Streaks:
        run = longest = driest = 0
        for share in self.shares.values():
            run = max(run, 0) + 1 if share.won else min(run, 0) - 1
            longest, driest = max(longest, run), max(driest, -run)
        return Streaks(longest, driest, run)


TOTAL = Measure[Player]("total", lambda player: player.total)
WINS = Measure[Player]("wins", lambda player: player.wins)
HIGHEST_AVERAGE = Measure[Player]("average", lambda player: player.average)
LOWEST_AVERAGE = Measure[Player]("average", lambda player: player.average, lowest_first=True)
