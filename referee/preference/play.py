"""Legal play in Preference: follow suit; if you cannot, trump; nobody has to overtake."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from referee.cards import SUIT_MARKS, Card, Suit
from referee.play import BaseDeal, BaseSituation, Taker
from referee.preference.bids import STRAINS, TRICKS, AnyBid
from referee.preference.position import DECK, Seat, Unplayable
from referee.preference.rules import Rules
from referee.reasons import Code, Format, Impossible, Invalid
from referee.schema import Word

HANDS = 3


class Talon(Code):
    LEADS_ONLY_WITHOUT_TRUMPS = auto()


def _read_trumps(value: object) -> Suit | None:
    if value is None or isinstance(value, Suit):
        return value
    mark = str(value).replace("\ufe0f", "").strip().upper()
    if mark not in (*SUIT_MARKS, "NT", "БК", ""):
        raise Invalid(Format.UNKNOWN_VALUE(value=value, allowed=", ".join(STRAINS)))
    return SUIT_MARKS.get(mark)


Trumps = Annotated[
    Suit | None, PlainValidator(_read_trumps), PlainSerializer(lambda suit: "NT" if suit is None else suit.letter)
]


class Situation(BaseSituation):
    trumps: Trumps = None
    # The first two tricks of an all-pass start with a talon card. It is the card of a dealer who sits out; with three
    # players it only names the suit.
    talon: Annotated[Literal["dealer", "names-suit"], Word] | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.talon and self.trumps is not None:
            raise Impossible(Talon.LEADS_ONLY_WITHOUT_TRUMPS())
        return self

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK

    @property
    def trick_size(self) -> int:
        return HANDS + bool(self.talon)

    @property
    def trump_suit(self) -> Suit | None:
        return self.trumps

    def taker(self, trick: Sequence[Card]) -> Taker | None:
        if self.talon != "names-suit":
            return super().taker(trick)
        best = super().taker([card for card in trick[1:] if card.suit is trick[0].suit])
        return best._replace(place=trick.index(best.card)) if best else None


class Deal(BaseDeal):
    game: Annotated[Literal["preference"], Word] = "preference"
    rules: Rules = Field(default_factory=Rules)
    contract: AnyBid
    leader: Seat

    @model_validator(mode="after")
    def _names_trumps(self) -> Self:
        if not self.contract.is_misere and not self.contract.strain:
            raise Impossible(Unplayable.NO_SUIT(bid=self.contract), key="contract")
        return self

    @property
    def seat_counts(self) -> range:
        return range(HANDS, HANDS + 1)

    @property
    def hand_sizes(self) -> range:
        return range(1, TRICKS + 1)

    @property
    def opening(self) -> Situation:
        return Situation(trumps=self.contract.trumps)

    @property
    def first_leader(self) -> int:
        return self.leader
