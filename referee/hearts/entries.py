"""The entries of a Hearts game."""

from typing import Annotated, Literal

from pydantic import PlainValidator, ValidationInfo

from referee.cards import Cards
from referee.entries import COMMON_ENTRY_TYPES, Dealt, Entry, Join, Leave, PointsAdjustment
from referee.schema import Amounts, ByPlayer, Flag, Player, Word, length, read_whole

Infraction = Literal[
    "revoke",
    "lead-out-of-turn",
    "misdeal",
    "faced-card",
    "card-short",
    "early-heart",
    "wrong-first-lead",
    "looked-at-pass",
    "other",
]


def _read_points(value: object, info: ValidationInfo) -> int:
    """Points as written have their bonuses in them, and so may be below zero."""
    return read_whole(value, -1000 if info.data.get("as_written") else 0, 1000)


class Round(Dealt):
    is_deal = True

    type: Annotated[Literal["round"], Word] = "round"
    as_written: Flag = False  # the points are scored as they are, whatever they add up to
    points: Annotated[dict[Player, Annotated[int, PlainValidator(_read_points, int)]], ByPlayer]
    queen: Player | None = None
    cards: Annotated[dict[Player, Cards], ByPlayer] = {}  # who took the variant's other dear cards, if it is known
    jack: Player | None = None
    no_tricks: Annotated[tuple[Player, ...], length(0, 6)] = ()
    sun: Flag = False
    moon: Annotated[Literal["add", "subtract"], Word] | None = None


class Ruling(Dealt):
    type: Annotated[Literal["ruling"], Word] = "ruling"
    infraction: Annotated[Infraction, Word]
    offender: Player
    corrected: Flag = False  # a revoke that was found before the trick was turned
    in_play: Flag = False  # changes nothing: a penalty in points is the same before the round or with it
    points: Amounts = {}

    @property
    def ends_deal(self) -> bool:
        return self.infraction == "revoke" and not self.corrected


ENTRY_TYPES: dict[str, type[Entry]] = {
    "round": Round,
    "ruling": Ruling,
    "join": Join,
    "leave": Leave,
    "adjustment": PointsAdjustment,
    **COMMON_ENTRY_TYPES,
}
