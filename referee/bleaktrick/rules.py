"""The options of Bleaktrick."""

from typing import Annotated, Any, Self

from referee.rules import BaseRules
from referee.schema import length, whole

VALUES = range(1, 11)
COPIES = 4
# With three players each discards one of his twelve cards.
TRICKS_IN_A_ROUND = {3: 11, 4: 9}


class Rules(BaseRules):
    rounds: Annotated[int, whole(1, 1000)] | None = None
    target: Annotated[int, whole(1, 10_000)] | None = None
    threshold: Annotated[int, whole(1, 10)] = 7
    # The published description gives no table; this one is our own.
    card_points: Annotated[tuple[Annotated[int, whole(0, 1000)], ...], length(10, 10)] = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)

    def for_players(self, count: int) -> Self:
        return self if self.rounds or self.target else self.model_copy(update={"rounds": count})

    @classmethod
    def lasting(cls, deals: int, players: int) -> dict[str, Any]:
        return {"rounds": deals, "target": None}

    def points(self, value: int) -> int:
        return self.card_points[value - 1]
