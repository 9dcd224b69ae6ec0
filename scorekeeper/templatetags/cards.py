"""`{% load cards %}`: playing cards to look at and to tap. The page also needs css/cards.css."""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from django import template

from referee.cards import Card
from scorekeeper.wording import values

register = template.Library()


@register.inclusion_tag("cards/grid.html")
def card_grid(
    deck: Iterable[Card], name: str, chosen: Collection[Card] = (), taken: Collection[Card] = ()
) -> dict[str, Any]:
    """A submit button for each card of `deck`, suit by suit, that sends `name=QS`. `taken` cards are disabled."""
    suits = [list(cards) for _suit, cards in groupby(deck, attrgetter("suit"))]
    return {"suits": suits, "longest": max(map(len, suits)), "name": name, "chosen": chosen, "taken": taken}


@register.inclusion_tag("cards/face.html")
def card_face(card: Card) -> dict[str, Any]:
    """The inside of an element of class `playing-card`."""
    return {"rank": values.rank(card.rank), "sign": card.suit.sign}


@register.filter
def dotted(cards: Iterable[Card]) -> str:
    """For an address: `QS.10H`."""
    return ".".join(map(str, cards))
