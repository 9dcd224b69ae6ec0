"""Reading a sum of money as people write it: 1 659,84, $20 or 500 руб."""

import re
import unicodedata
from enum import auto
from fractions import Fraction

from referee.currencies import currency_key, is_known_currency
from referee.numbers import read_typed, tidy_number
from referee.reasons import Code, Format, Invalid

LARGEST_SUM = 10**12

_SUM = re.compile(r"(?P<before>[^\d.,+-]*[^\d\s.,+-]|[^\d\s]+\.(?= )|) ?(?P<number>[+-]? ?[\d .,]*\d) ?(?P<after>\D*)")


class BadSum(Code):
    NOT_ABOVE_ZERO = auto()
    SMALLER_THAN_A_COIN = auto()
    TWO_CURRENCIES = auto()


def read_sum(value: object, currency: str = "") -> tuple[int, str]:
    """Coins above zero, and their currency: the one that is written beside the figure, or else `currency`."""
    number, written = split_sum(value, currency) if isinstance(value, str) else (value, "")
    if written and currency and currency_key(written) != currency_key(currency):
        raise Invalid(BadSum.TWO_CURRENCIES(value=value, currency=currency))
    coins = Fraction(read_typed(number, LARGEST_SUM)) * 100
    if coins <= 0:
        raise Invalid(BadSum.NOT_ABOVE_ZERO(value=value))
    if coins.denominator != 1:
        raise Invalid(BadSum.SMALLER_THAN_A_COIN(value=value))
    return int(coins), currency or written


def split_sum(text: str, currency: str = "") -> tuple[str, str]:
    """The figure and the currency beside it. An unknown word is refused, since "5k" and "5 тыс" are not 5."""
    parts = _SUM.fullmatch(tidy_number(text))
    if parts is None or (parts["before"] and parts["after"]):
        return text, ""
    written = parts["before"] or parts["after"]
    if written in ("", ".", ","):
        return text, ""
    is_sign = len(written) == 1 and unicodedata.category(written) == "Sc"
    if not (is_sign or is_known_currency(written) or currency_key(written) == currency_key(currency)):
        raise Invalid(Format.NOT_A_NUMBER(value=text))
    return parts["number"], written
