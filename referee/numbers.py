"""Exact numbers: reading them as people type them, dividing them, and rounding them so that they still add up."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from referee.reasons import Format, Invalid

# Whole numbers stay `int`, which is many times quicker than `Fraction`.
Number = int | Fraction

LARGEST = 1_000_000
MOST_DECIMALS = 20
LONGEST_FIGURES = 2000  # characters, for a whole line of them

_SIGNS = str.maketrans(dict.fromkeys("−–—‒‐‑﹣－", "-"))
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)", re.ASCII)
# The sign between the thousands is the same throughout, and is not the one before the decimals.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<gap>[ .,'’])\d{3}((?P=gap)\d{3})*((?!(?P=gap))[.,]\d+)?", re.ASCII)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)
_ROUND_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d\d0", re.ASCII)


def exact(value: Number | Decimal, divisor: Number = 1) -> Number:
    """`value / divisor` without loss."""
    if isinstance(value, int) and isinstance(divisor, int) and value % divisor == 0:
        return value // divisor
    quotient = Fraction(value) / divisor
    return quotient.numerator if quotient.denominator == 1 else quotient


def add_up(values: Iterable[Number]) -> Number:
    """As `sum`, which is many times slower on fractions since it reduces each step."""
    numerators: dict[int, int] = {}
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        numerators[denominator] = numerators.get(denominator, 0) + numerator
    common = math.lcm(*numerators)
    return exact(sum(numerator * (common // denominator) for denominator, numerator in numerators.items()), common)


def nearest_whole(value: Number) -> int:
    """A half goes away from zero, for a gain and a loss alike."""
    whole = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return whole if value.numerator >= 0 else -whole


def tidy_number(text: str) -> str:
    """Single plain spaces, and a plain minus that touches its digits. Refuses a text that is far too long."""
    if len(text) > LONGEST_FIGURES:
        raise Invalid(Format.TEXT_TOO_LONG(value=text, most=LONGEST_FIGURES))
    return re.sub(r"^([+-]) ", r"\1", " ".join(text.translate(_SIGNS).split()))


def read_decimal(value: object, largest: int = LARGEST) -> Decimal:
    """Read a number written with a point or a comma, any usual sign between thousands, and any minus sign."""
    if isinstance(value, str):
        number = _read_text(value)
    elif isinstance(value, int) and abs(value) > largest:  # converting a huge one is slow
        raise Invalid(Format.OUT_OF_RANGE(value=value, low=-largest, high=largest))
    elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        number = Decimal(repr(value) if isinstance(value, float) else value)
    else:
        raise Invalid(Format.NOT_A_NUMBER(value=value))
    if not number.is_finite():
        raise Invalid(Format.NOT_A_NUMBER(value=value))
    if number.copy_abs() > largest:
        raise Invalid(Format.OUT_OF_RANGE(value=value, low=-largest, high=largest))
    if -int(number.as_tuple().exponent) > MOST_DECIMALS:
        raise Invalid(Format.TOO_MANY_DECIMALS(value=value, most=MOST_DECIMALS))
    # 0e999999999 is in range, but making a fraction of it would take hours.
    return number if number or number.adjusted() <= 0 else Decimal(0)


def _read_text(value: str) -> Decimal:
    text = tidy_number(value)
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Invalid(Format.AMBIGUOUS_NUMBER(value=value, one=text.replace(",", ""), other=text.replace(",", ".")))
    if not _PLAIN.fullmatch(text):
        grouped = _GROUPED.fullmatch(text)
        if grouped is None:
            raise Invalid(Format.NOT_A_NUMBER(value=value))
        text = text.replace(grouped["gap"], "")
    return Decimal(text.replace(",", "."))


def read_typed(value: object, largest: int = LARGEST) -> Decimal:
    """As `read_decimal`, but 1.500 is refused as 1,500 is. Not for stored games, in which it has always been 1.5."""
    if isinstance(value, str) and _ROUND_THOUSANDS_OR_DECIMALS.fullmatch(tidy_number(value)):
        text = tidy_number(value).replace(",", ".")
        raise Invalid(Format.AMBIGUOUS_NUMBER(value=value, one=text.replace(".", ""), other=text[:-1]))
    return read_decimal(value, largest)


def round_together(values: Mapping[str, Number]) -> dict[str, int]:
    """Round by largest remainder, so that the results keep their sum. Equal remainders favour the earlier name."""
    rounded = {name: math.floor(value) for name, value in values.items()}
    spare = round(sum(values.values()) - sum(rounded.values()))
    for name in sorted(values, key=lambda name: rounded[name] - values[name])[:spare]:
        rounded[name] += 1
    return rounded


def for_json(value: Number) -> int | float:
    """A number to four decimals."""
    return int(value) if value.denominator == 1 else float(round(Fraction(value), 4))
