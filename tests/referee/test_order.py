from fractions import Fraction

import pytest

from referee.numbers import add_up, nearest_whole
from referee.results import Share
from referee.standings.order import Measure, places
from referee.standings.players import TOTAL, WINS, Player


def player(name, *results):
    return Player(name, {index: Share(name, 1, result > 0, result, result, 0) for index, result in enumerate(results)})


def test_a_tournament_orders_by_its_own_measures_and_then_by_the_common_ones():
    points = {"Anna": 6, "Boris": 6, "Vera": 6, "Gleb": 6, "Dina": 0, "Egor": 9}
    order = [
        Measure("finalist", lambda one: one.name == "Dina"),
        Measure("points", lambda one: points[one.name]),
        TOTAL,
        WINS,
    ]
    players = [player("Anna", 10), player("Boris", 5, 5), player("Vera", 10), player("Gleb", 9)]
    found = places([*players, player("Dina", -50), player("Egor")], order)
    assert [(one.name, place) for one, place in found.items()] == [
        ("Dina", 1),
        ("Egor", 2),
        ("Boris", 3),
        ("Anna", 4),
        ("Vera", 4),
        ("Gleb", 6),
    ]


def test_mixed_fractions_add_up_exactly():
    values = [Fraction(1, 3), 2, Fraction(-5, 4), Fraction(2, 3), Fraction(1, 5)]
    assert (add_up(values), add_up([])) == (sum(values), 0)


@pytest.mark.parametrize(("value", "whole"), [("5/2", 3), ("-5/2", -3), ("-941/3", -314), ("1/3", 0), ("7", 7)])
def test_a_balance_is_rounded_alike_for_a_gain_and_a_loss(value, whole):
    assert nearest_whole(Fraction(value)) == whole
