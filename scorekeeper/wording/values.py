"""Numbers, cards, bids and counted nouns in the reader's language."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import singledispatch
from typing import Any

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from referee.cards import JACK, Card, Suit
from referee.numbers import Number
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording.direction import isolated

MINUS = "−"


def number(value: Number | Decimal) -> str:
    """To two decimals at most; a `Decimal` keeps its own."""
    if isinstance(value, int):
        return str(value).replace("-", MINUS)
    if isinstance(value, Fraction):
        value = Decimal(f"{round(value * 100)}e-2").normalize()
    return f"{value:f}".replace("-", MINUS).replace(".", get_format("DECIMAL_SEPARATOR"))


def signed(value: Number | Decimal) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def money(amount: Number | Decimal, currency: str = "") -> str:
    """Whole sums are written without their coins."""
    written = number(int(amount) if amount == int(amount) else amount)
    return f"{written}\u00a0{isolated(currency)}" if currency else written


def rank(value: int) -> str:
    if value < JACK:
        return str(value)
    return (pgettext("jack", "J"), pgettext("queen", "Q"), pgettext("king", "K"), pgettext("ace", "A"))[value - JACK]


def card(value: Card) -> str:
    return rank(value.rank) + value.suit.sign


def suit_name(suit: Suit) -> str:
    return (_("spades"), _("clubs"), _("diamonds"), pgettext("suit", "hearts"))[suit]


def quoted(value: object) -> str:
    """Something from the user's input, cut short and safe to print whatever it holds."""
    if isinstance(value, dict | list | tuple):
        text = "{…}" if isinstance(value, dict) else "[…]"
    elif isinstance(value, int) and abs(value) > 10**30:
        text = "…"
    else:
        text = "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(letter if letter.isprintable() or letter == "\u00a0" else "�" for letter in text[:61])
    return _("“{text}”").format(text=isolated(text if len(text) <= 60 else text[:40] + "…"))


@singledispatch
def written(value: object) -> str:
    """A game registers the types of its own."""
    match value:
        case Card():
            return card(value)
        case Suit():
            return value.sign
        case int() | Fraction() | Decimal():
            return number(value)
        case list() | tuple():
            return ", ".join(map(written, value))
    return isolated(str(value))


def pays(payer: str, payee: str) -> str:
    return f"{isolated(payer)} → {isolated(payee)}"


def counts(by_player: Mapping[str, object]) -> str:
    return ", ".join(f"{isolated(player)}\u00a0{count}" for player, count in by_player.items())


def counted(noun: Callable[[int], str]) -> Callable[[Number], str]:
    # A fraction takes the form for two, in English and in Russian: "1.5 tricks", "1,5 взятки".
    return lambda count: noun(abs(int(count)) if count == int(count) else 2).format(count=number(count))


# What may follow the colon in a sentence's `{fact:style}`.
STYLES: dict[str, Callable[[Any], str]] = {
    "tricks": counted(lambda count: ngettext("{count} trick", "{count} tricks", count)),
    "whists": counted(lambda count: ngettext("{count} whist", "{count} whists", count)),
    "points": counted(lambda count: ngettext("{count} point", "{count} points", count)),
    "cards": counted(lambda count: ngettext("{count} card", "{count} cards", count)),
    "deals": counted(lambda count: ngettext("{count} deal", "{count} deals", count)),
    "rounds": counted(lambda count: ngettext("{count} round", "{count} rounds", count)),
    "players": counted(lambda count: ngettext("{count} player", "{count} players", count)),
    # For translations: Russian leaves a price of one unsaid, and its "written off" agrees with the number.
    "each": lambda price: "" if price == 1 else " " + _("at {price}").format(price=number(price)),
    "written_off": counted(lambda count: ngettext("{count} written off", "{count} written off", count)),
    "quoted": quoted,
    "signed": signed,
    "suit": suit_name,
    "sum": lambda terms: " + ".join(map(number, terms)),
}


def styled(value: object, style: str) -> str:
    if style in STYLES:
        return STYLES[style](value)
    return next(kind.nouns[style] for kind in BaseKind.all().values() if style in kind.nouns)(value)
