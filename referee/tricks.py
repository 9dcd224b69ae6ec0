"""What the three games share in play: following suit, and who takes a trick."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import auto
from operator import attrgetter

from referee.cards import Card, Suit
from referee.reasons import Code, Impossible, Reason


class Duty(Code):
    """What narrows a player's choice of card."""

    FOLLOW_SUIT = auto()
    TRUMP = auto()


class Misdealt(Code):
    CARD_TWICE = auto()
    NOT_IN_DECK = auto()


@dataclass(frozen=True)
class Choice:
    """The cards that may be played, and the duty that bars the rest of the hand, if one does."""

    cards: tuple[Card, ...]
    duty: Reason | None = None


def follow(hand: Sequence[Card], trick: Sequence[Card], trumps: Suit | None = None) -> Choice:
    """Follow suit; if you cannot, trump; if you cannot, play anything."""
    if trick:
        led = trick[0].suit
        if cards := tuple(card for card in hand if card.suit is led):
            return Choice(cards, Duty.FOLLOW_SUIT(suit=led))
        if cards := tuple(card for card in hand if card.suit is trumps):
            return Choice(cards, Duty.TRUMP(suit=led, trumps=trumps))
    return Choice(tuple(hand))


def taker(trick: Sequence[Card], trumps: Suit | None = None, height: Callable[[Card], int] = attrgetter("rank")) -> int:
    """The place in the trick of the card that takes it."""
    best = max(trick, key=lambda card: (card.suit is trumps, card.suit is trick[0].suit, height(card)))
    return trick.index(best)


def check_cards(cards: Sequence[Card], deck: Collection[Card]) -> None:
    seen: set[Card] = set()
    for card in cards:
        if card not in deck:
            raise Impossible(Misdealt.NOT_IN_DECK(card=card))
        if card in seen:
            raise Impossible(Misdealt.CARD_TWICE(card=card))
        seen.add(card)
