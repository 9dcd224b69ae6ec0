from decimal import Decimal

import pytest

from referee.reasons import Format, Invalid
from referee.sums import BadSum, read_sum


@pytest.mark.parametrize(
    ("typed", "coins", "currency"),
    [
        ("1,659.84", 165_984, ""),
        ("1.659,84", 165_984, ""),
        ("15,38€", 1538, "€"),
        ("$20", 2000, "$"),
        ("$.50", 50, "$"),
        ("EUR 1 500", 150_000, "EUR"),
        ("500 руб", 50_000, "руб"),
        ("500\u00a0р.", 50_000, "р."),
        ("¥300", 30_000, "¥"),
        ("5.", 500, ""),
        (Decimal("1.500"), 150, ""),
    ],
)
def test_a_sum_with_one_reading_is_read(typed, coins, currency):
    assert read_sum(typed) == (coins, currency)


def test_a_sum_may_repeat_its_lines_currency_in_any_spelling():
    assert read_sum("5 euros", "€") == (500, "€")
    assert read_sum("5 beers", "beers") == (500, "beers")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", Format.AMBIGUOUS_NUMBER),
        ("1,500", Format.AMBIGUOUS_NUMBER),
        ("1.500 €", Format.AMBIGUOUS_NUMBER),
        ("5k", Format.NOT_A_NUMBER),
        ("5 тыс руб", Format.NOT_A_NUMBER),
        ("5 руб 50", Format.NOT_A_NUMBER),
        ("€5€", Format.NOT_A_NUMBER),
        ("€-5", BadSum.NOT_ABOVE_ZERO),
        ("$5", BadSum.TWO_CURRENCIES),
    ],
)
def test_any_other_sum_is_refused(typed, cause):
    with pytest.raises(Invalid) as refusal:
        read_sum(typed, "€")
    assert refusal.value.reason.code is cause
