"""The entries of a Bleaktrick game."""

from collections import Counter
from typing import Annotated, Literal

from referee.entries import COMMON_ENTRY_TYPES, Dealt, Entry, PointsAdjustment
from referee.schema import Amounts, ByPlayer, Flag, Player, Word, length, whole

Value = Annotated[int, whole(1, 10)]
Trick = Annotated[tuple[Player, Value], length(2, 2)]
# The published description prices no infraction, so the table sets every price.
Infraction = Literal["revoke", "lead-out-of-turn", "misdeal", "other"]


class Round(Dealt):
    """Either the tricks in order, or the piles at the end with the bleak card's owner and the last trick's winner."""

    is_deal = True

    type: Annotated[Literal["round"], Word] = "round"
    tricks: Annotated[tuple[Trick, ...], length(0, 40)] | None = None
    piles: Annotated[dict[Player, Annotated[tuple[Value, ...], length(0, 40)]], ByPlayer] | None = None
    bleak: Player | None = None
    last_trick: Player | None = None
    unfinished: Flag = False

    @property
    def in_progress(self) -> bool:
        return self.unfinished

    def begins(self, other: Entry) -> bool:
        if not self.unfinished or self.tricks is None or not isinstance(other, Round):
            return False
        if other.tricks is not None:
            return other.tricks[: len(self.tricks)] == self.tricks
        taken = Counter((player, value) for player, pile in (other.piles or {}).items() for value in pile)
        return Counter(self.tricks) <= taken

    def ends_like(self, other: Entry) -> bool:
        if not self.tricks or not isinstance(other, Round):
            return False
        if other.tricks is not None:
            return other.tricks[-1:] == self.tricks[-1:]
        winner, value = self.tricks[-1]
        return value in (other.piles or {}).get(winner, ())


class Ruling(Dealt):
    type: Annotated[Literal["ruling"], Word] = "ruling"
    infraction: Annotated[Infraction, Word]
    offender: Player
    in_play: Flag = False  # changes nothing: a penalty in points is the same before the round or with it
    points: Amounts = {}


ENTRY_TYPES: dict[str, type[Entry]] = {
    "round": Round,
    "ruling": Ruling,
    "adjustment": PointsAdjustment,
    **COMMON_ENTRY_TYPES,
}
