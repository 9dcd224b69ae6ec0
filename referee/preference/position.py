"""An open-hand position: the input of the solver, and what a deal may keep with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import auto
from typing import Annotated, Any, Self

from pydantic import model_validator

from referee.cards import Card, Cards, Hand, deck, read_cards
from referee.preference.bids import TRICKS, AnyBid
from referee.preference.pasted import read_deal
from referee.reasons import Code, Format, Impossible, Invalid, located
from referee.schema import Model, length, read_whole, whole
from referee.tricks import Choice, check_cards, follow, taker

DECK = deck(lowest=7)
Seat = Annotated[int, whole(0, 2)]
_LATIN_T, _CYRILLIC = re.compile("[Tt]"), re.compile("[А-я]")
_RANK_ONE = re.compile(r"\w*(?<!\d)1(?!0)\w*")  # Bleaktrick's ace; here it may as well be half of a ten


def _as_text(cards: object) -> str:
    if isinstance(cards, list | tuple) and not isinstance(cards, Card):
        return " ".join(map(_as_text, cards))
    return str(cards)


class Unplayable(Code):
    NO_SUIT = auto()
    UNEQUAL_HANDS = auto()
    HAND_SIZE = auto()
    ILLEGAL_CARD = auto()
    NOT_IN_HAND = auto()
    HANDS_EMPTY = auto()
    TOO_MANY_TAKEN = auto()


class Position(Model):
    contract: AnyBid
    declarer: Seat
    leader: Seat
    hands: Annotated[tuple[Hand, ...], length(3, 3)]
    trick: Annotated[Cards, length(0, 2)] = ()
    taken: Annotated[int, whole(0, TRICKS)] = 0  # by the declarer, before the current trick

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """`hands` may be one text: the whole deal as it was pasted."""
        hands, trick = data.get("hands"), data.get("trick", ())
        for name, cards in (("hands", hands if isinstance(hands, list) else ()), ("trick", trick)):
            if one := _RANK_ONE.search(_as_text(cards)):
                raise Invalid(Format.NOT_A_CARD(value=one[0]), key=name)
        # What a Latin T means among Russian cards shows only in the deal as a whole.
        in_doubt = bool(_LATIN_T.search(f"{hands}{trick}") and _CYRILLIC.search(f"{hands}{trick}"))
        if in_doubt and isinstance(hands, list):
            hands = "\n".join(f"{seat}: {_as_text(hand) or '—'}" for seat, hand in enumerate(hands))
        if not isinstance(hands, str):
            return data
        if in_doubt and _LATIN_T.search(str(trick)):
            hands, trick = f"{hands}\ntrick: {_as_text(trick)}", ()
        with located(key="trick"):
            played = read_cards(trick)
        with located(key="declarer"):
            declarer = read_whole(data["declarer"], 0, 2) if "declarer" in data else None
        with located(key="hands"):
            deal = read_deal(hands, declarer=declarer, trick=played)
        return data | {"hands": deal.hands} | ({"trick": deal.trick} if deal.trick else {})

    @property
    def to_play(self) -> int:
        return (self.leader + len(self.trick)) % 3

    @property
    def tricks_left(self) -> int:
        return len(self.hands[self.to_play])

    @property
    def wants_more(self) -> bool:
        """Whether the side to play gains by each trick that the declarer takes."""
        return (self.to_play == self.declarer) != self.contract.is_misere

    @property
    def played(self) -> dict[int, Card]:
        """The current trick by seat."""
        return {(self.leader + place) % 3: card for place, card in enumerate(self.trick)}

    @property
    def choice(self) -> Choice:
        """The legal cards of the hand to play, in the order of the hand."""
        return follow(self.hands[self.to_play], self.trick, self.contract.trumps)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not self.contract.is_misere and not self.contract.strain:
            raise Impossible(Unplayable.NO_SUIT(bid=self.contract))
        # `length` sees only lists, and a trick may also be written as text.
        if len(self.trick) > 2:
            raise Invalid(Format.LIST_LENGTH(count=len(self.trick), low=0, high=2), key="trick")
        check_cards([card for cards in (*self.hands, self.trick) for card in cards], DECK)
        played = self.played
        sizes = [len(hand) + (seat in played) for seat, hand in enumerate(self.hands)]
        if len(set(sizes)) > 1:
            raise Impossible(Unplayable.UNEQUAL_HANDS(sizes=sizes))
        if not 1 <= sizes[0] <= TRICKS:
            raise Impossible(Unplayable.HAND_SIZE(count=sizes[0]))
        if self.taken > TRICKS - sizes[0]:
            raise Impossible(Unplayable.TOO_MANY_TAKEN(taken=self.taken, played=TRICKS - sizes[0]))
        for place, (seat, card) in enumerate(played.items()):
            choice = follow((*self.hands[seat], card), self.trick[:place], self.contract.trumps)
            if card not in choice.cards:
                raise Impossible(Unplayable.ILLEGAL_CARD(card=card, duty=choice.duty))
        return self


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]  # from the leader on
    taker: int


@dataclass(frozen=True, slots=True)
class Playout:
    position: Position | None  # None once the hands are empty
    tricks: tuple[Trick, ...]  # those finished on the way
    won: int  # how many of them the declarer took


def play(start: Position, cards: Iterable[Card]) -> Playout:
    """Play cards in turn from a position, or raise `Impossible` at the first that cannot be played."""
    position = start
    tricks: list[Trick] = []
    for card in cards:
        _check_play(position, card)
        hands = tuple(tuple(held for held in hand if held != card) for hand in position.hands)
        leader, trick = position.leader, (*position.trick, card)
        if len(trick) == 3:
            tricks.append(Trick(leader, trick, (leader + taker(trick, start.contract.trumps)) % 3))
            leader, trick = tricks[-1].taker, ()
        position = position.model_copy(update={"hands": hands, "leader": leader, "trick": trick})
    won = sum(trick.taker == start.declarer for trick in tricks)
    position = position.model_copy(update={"taken": start.taken + won})
    return Playout(position if position.tricks_left else None, tuple(tricks), won)


def _check_play(position: Position, card: Card) -> None:
    if not position.tricks_left:
        raise Impossible(Unplayable.HANDS_EMPTY(card=card))
    if card not in position.hands[position.to_play]:
        raise Impossible(Unplayable.NOT_IN_HAND(card=card))
    if card not in position.choice.cards:
        raise Impossible(Unplayable.ILLEGAL_CARD(card=card, duty=position.choice.duty))
