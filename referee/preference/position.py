"""An open-hand position: the input of the solver, and what a deal may keep with it."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from referee.cards import Cards, Hand, deck
from referee.preference.bids import TRICKS, AnyBid
from referee.reasons import Code, Impossible
from referee.schema import Model, length, whole
from referee.tricks import check_cards, follow

DECK = deck(lowest=7)
Seat = Annotated[int, whole(0, 2)]


class Unplayable(Code):
    NO_SUIT = auto()
    UNEQUAL_HANDS = auto()
    HAND_SIZE = auto()
    ILLEGAL_CARD = auto()


class Position(Model):
    contract: AnyBid
    declarer: Seat
    leader: Seat
    hands: Annotated[tuple[Hand, ...], length(3, 3)]
    trick: Annotated[Cards, length(0, 2)] = ()

    @property
    def to_play(self) -> int:
        return (self.leader + len(self.trick)) % 3

    @property
    def tricks_left(self) -> int:
        return len(self.hands[self.to_play])

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not self.contract.is_misere and not self.contract.strain:
            raise Impossible(Unplayable.NO_SUIT(bid=self.contract))
        check_cards([card for cards in (*self.hands, self.trick) for card in cards], DECK)
        played = {(self.leader + place) % 3: card for place, card in enumerate(self.trick)}
        sizes = [len(hand) + (seat in played) for seat, hand in enumerate(self.hands)]
        if len(set(sizes)) > 1 or len(self.trick) > 2:
            raise Impossible(Unplayable.UNEQUAL_HANDS(sizes=sizes))
        if not 1 <= sizes[0] <= TRICKS:
            raise Impossible(Unplayable.HAND_SIZE(count=sizes[0]))
        for place, (seat, card) in enumerate(played.items()):
            choice = follow((*self.hands[seat], card), self.trick[:place], self.contract.trumps)
            if card not in choice.cards:
                raise Impossible(Unplayable.ILLEGAL_CARD(card=card, duty=choice.duty))
        return self
