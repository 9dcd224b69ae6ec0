"""The table of a game in which each player has one running total."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from referee.numbers import Number, exact, for_json
from referee.reasons import Reason
from referee.schema import Amounts
from referee.table import Account, Posting, Table


@dataclass(frozen=True, kw_only=True)
class PointsTable(Table):
    """A game in which each player has one running total."""

    totals: Mapping[str, Number]
    mid_round: bool = False

    @classmethod
    def start(cls, rules: Any, players: tuple[str, ...], dealer: str) -> Self:
        return cls(rules=rules, seats=players, dealer=dealer, totals=dict.fromkeys(players, 0))

    @property
    def results(self) -> Mapping[str, Number]:
        return self.totals

    @property
    def own_results(self) -> Mapping[str, Number]:
        return self.totals

    @property
    def finished(self) -> bool:
        return self.stopped or (self.played_out and not self.mid_round)

    def bare(self) -> Self:
        return replace(self, mid_round=self.mid_round and self.played_out)

    def with_results(self, figures: Mapping[str, Number]) -> Self:
        return replace(super().with_results(figures), totals=figures)

    def in_mid_round(self) -> Self:
        """A game ends only after a round, even if a penalty reaches the target in the middle of one."""
        return replace(self, mid_round=not self.finished)

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"totals": {player: for_json(total) for player, total in self.totals.items()}}

    def added(self, postings: Iterable[Posting]) -> Self:
        totals = dict(self.totals)
        for posting in postings:
            totals[posting.player] += posting.amount
        return replace(self, totals=totals)

    def after_round(self, postings: Iterable[Posting], dealer: str) -> Self:
        # A round played after the end is scored, but it cannot bring the game back to life.
        return replace(
            self.added(postings),
            dealer=dealer,
            last_dealer=self.dealer,
            deals=self.deals + 1,
            stopped=self.finished,
            mid_round=False,
        )

    def agreed(self, points: Amounts, reason: Reason) -> list[Posting]:
        self.check_seated(points)
        return [Posting(player, Account.POINTS, exact(amount), reason) for player, amount in points.items() if amount]
