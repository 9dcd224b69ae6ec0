"""Numbers, cards, bids and counted nouns in the reader's language."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from referee.cards import JACK, Card, Suit
from referee.numbers import Number
from referee.preference.bids import Bid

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
    return f"{number(amount)}\u00a0{currency}" if currency else number(amount)


def rank(value: int) -> str:
    if value < JACK:
        return str(value)
    return (pgettext("jack", "J"), pgettext("queen", "Q"), pgettext("king", "K"), pgettext("ace", "A"))[value - JACK]


def card(value: Card) -> str:
    return rank(value.rank) + value.suit.sign


def suit_name(suit: Suit) -> str:
    return (_("spades"), _("clubs"), _("diamonds"), pgettext("suit", "hearts"))[suit]


def bid(value: Bid) -> str:
    if value.is_misere:
        return _("misère")
    if value.trumps is not None:
        return f"{value.level}{value.trumps.sign}"
    return f"{value.level}{pgettext('no trumps', 'NT') if value.strain else ''}"


def quoted(value: object) -> str:
    """Something from the user's input, cut short and safe to print whatever it holds."""
    if isinstance(value, dict | list | tuple):
        text = "{…}" if isinstance(value, dict) else "[…]"
    elif isinstance(value, int) and abs(value) > 10**30:
        text = "…"
    else:
        text = "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(letter if letter.isprintable() or letter == "\u00a0" else "�" for letter in text[:61])
    return _("“{text}”").format(text=text if len(text) <= 60 else text[:40] + "…")


def written(value: object) -> str:
    match value:
        case Card():
            return card(value)
        case Suit():
            return value.sign
        case Bid():
            return bid(value)
        case int() | Fraction() | Decimal():
            return number(value)
        case list() | tuple():
            return ", ".join(map(written, value))
    return str(value)


def counts(by_player: Mapping[str, object]) -> str:
    return ", ".join(f"{player}\u00a0{count}" for player, count in by_player.items())


def _counted(noun: Callable[[int], str]) -> Callable[[Number], str]:
    # A fraction takes the form for two, in English and in Russian: "1.5 tricks", "1,5 взятки".
    return lambda count: noun(abs(int(count)) if count == int(count) else 2).format(count=number(count))


def _undertricks(count: int) -> str:
    """Russian players say the first three in words: «без одной»."""
    if 1 <= count <= 3:
        return (_("1 undertrick"), _("2 undertricks"), _("3 undertricks"))[count - 1]
    return ngettext("{count} undertrick", "{count} undertricks", count).format(count=count)


# What may follow the colon in a sentence's `{fact:style}`.
STYLES: dict[str, Callable[[Any], str]] = {
    "tricks": _counted(lambda count: ngettext("{count} trick", "{count} tricks", count)),
    "undertricks": _undertricks,
    "whists": _counted(lambda count: ngettext("{count} whist", "{count} whists", count)),
    "points": _counted(lambda count: ngettext("{count} point", "{count} points", count)),
    "hearts": _counted(lambda count: ngettext("{count} heart", "{count} hearts", count)),
    "cards": _counted(lambda count: ngettext("{count} card", "{count} cards", count)),
    "deals": _counted(lambda count: ngettext("{count} deal", "{count} deals", count)),
    "rounds": _counted(lambda count: ngettext("{count} round", "{count} rounds", count)),
    "players": _counted(lambda count: ngettext("{count} player", "{count} players", count)),
    "quoted": quoted,
    "signed": signed,
    "suit": suit_name,
    "sum": lambda terms: " + ".join(map(number, terms)),
}
