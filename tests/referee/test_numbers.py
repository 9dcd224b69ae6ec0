from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.numbers import exact, for_json, read_decimal, round_together
from referee.reasons import Format, Invalid


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("0,5", "0.5"),
        (" .5 ", "0.5"),
        ("− 12", "-12"),
        ("–3,25", "-3.25"),
        ("1\u00a0250,5", "1250.5"),
        ("0,125", "0.125"),
        ("1,659.84", "1659.84"),
        ("1.659,84", "1659.84"),
        ("1.000.000", "1000000"),
        ("1’659.5", "1659.5"),
        (0.1, "0.1"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert read_decimal(typed) == Decimal(number)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,250", Format.AMBIGUOUS_NUMBER),
        ("12 5", Format.NOT_A_NUMBER),
        ("1,659,84", Format.NOT_A_NUMBER),
        ("1,659.000,5", Format.NOT_A_NUMBER),
        ("", Format.NOT_A_NUMBER),
        (True, Format.NOT_A_NUMBER),
        (float("nan"), Format.NOT_A_NUMBER),
        (-(10**400), Format.OUT_OF_RANGE),
        (Decimal("1e999999999"), Format.OUT_OF_RANGE),
        (Decimal("1e-999999999"), Format.TOO_MANY_DECIMALS),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubtful_number_is_refused_rather_than_guessed(typed, cause):
    with pytest.raises(Invalid) as refusal:
        read_decimal(typed)
    assert refusal.value.reason.code is cause


def test_a_zero_with_a_huge_exponent_is_a_plain_zero():
    assert str(read_decimal(Decimal("0e999999999"))) == "0"


def test_thirds_stay_exact_until_they_are_printed():
    assert exact(10, 3) * 3 == 10
    assert type(exact(Decimal("4.0"), 2)) is int
    assert for_json(Fraction(-2, 3)) == -0.6667


@settings(derandomize=True, deadline=None)
@given(st.lists(st.fractions(-500, 500, max_denominator=12), min_size=1, max_size=4))
def test_rounded_results_still_add_up_to_zero(parts):
    results = dict(zip("ABCDE", [*parts, -sum(parts)], strict=False))
    rounded = round_together(results)
    assert sum(rounded.values()) == 0
    assert all(abs(rounded[player] - result) < 1 for player, result in results.items())
