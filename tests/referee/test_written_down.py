"""Results written down afterwards, and Hearts rounds kept as written."""

import pytest

from referee.hearts.scoring import Odd
from referee.hearts.statistics import tally
from referee.reasons import Format, Refusal
from referee.table import Afterwards
from tests.records import adjustment, all_pass, hearts_round, result, score, sheet


def refusal(*entries, **set_up):
    with pytest.raises(Refusal) as raised:
        sheet(*entries, **set_up)
    return raised.value.reason


def test_a_result_is_a_finished_game_with_payments():
    found = score(result(40, -15, -25), stake="0.50")
    assert (found["finished"], found["winners"]) == (True, ["Anna"])
    assert found["net"] == {"Anna": 40, "Boris": -15, "Vera": -25}
    assert [(one["from"], one["amount"]) for one in found["payments"]] == [("Vera", "12.50"), ("Boris", "7.50")]


def test_a_gap_of_a_whist_for_each_is_spread_evenly():
    assert score(result(41, -14, -24))["net"] == {"Anna": 40, "Boris": -15, "Vera": -25}
    assert score(result(40, -15, -26))["net"] == {"Anna": 40.3333, "Boris": -14.6667, "Vera": -25.6667}


def test_a_larger_gap_is_refused_by_its_size():
    assert refusal(result(40, -15, -29)) == Afterwards.NOT_ZERO(gap=-4, most=3)


@pytest.mark.parametrize(("game", "winner"), [("hearts", "Boris"), ("bleaktrick", "Vera")])
def test_final_totals_need_not_add_up_or_reach_the_target(game, winner):
    found = score(result(50, -3, 70), game=game)
    assert (found["totals"], found["winners"]) == ({"Anna": 50, "Boris": -3, "Vera": 70}, [winner])


def test_places_give_the_order_where_the_totals_do_not():
    table = sheet(result(0, 5, 13) | {"places": {"anna": 3, "Boris": 1, "Vera": 1}}, game="hearts").table
    assert (table.ranks, table.winners) == ({"Anna": 3, "Boris": 1, "Vera": 1}, ["Boris", "Vera"])
    assert refusal(result(0, 5, 13) | {"places": {"Anna": 1}}, game="hearts") == Afterwards.NO_PLACE(player="Boris")


def test_everybody_needs_a_figure():
    assert refusal(result(5, -5)) == Afterwards.NO_FIGURE(player="Vera")


def test_a_result_stands_alone():
    assert refusal(all_pass(2, 3, 5), result(0, 0, 0)).code is Afterwards.AFTER_PLAY
    assert refusal(result(0, 0, 0), all_pass(2, 3, 5)).code is Afterwards.IS_THE_WHOLE_GAME
    assert refusal(result(0, 0, 0), adjustment(pool={"Anna": 1})).code is Afterwards.IS_THE_WHOLE_GAME
    assert score(result(0, 0, 0), {"type": "end"})["winners"] == ["Anna", "Boris", "Vera"]


def written(*points, **rules):
    return sheet(hearts_round(*points, as_written=True), game="hearts", players=4, **rules)


def test_a_miscounted_round_is_scored_as_written_and_the_deal_and_pass_move_on():
    found = written(13, 5, 3, 4)
    assert list(found.table.totals.values()) == [13, 5, 3, 4]
    assert (found.table.dealer, found.table.passing) == ("Boris", "right")
    assert found.warnings == [(1, Odd.MISCOUNTED(total=25, due=26))]


@pytest.mark.parametrize("points", [(26, 0, 0, 0), (26, 26, 0, 26), (0, -26, 0, 0), (7, 7, 6, 6)])
def test_a_rounds_total_or_a_moons_has_no_warning_and_no_moon_is_added(points):
    found = written(*points)
    assert (tuple(found.table.totals.values()), found.warnings) == (points, [])


def test_the_jack_is_in_the_figures_already():
    found = written(13, -8, 6, 5, jack_of_diamonds=-10)
    assert (found.table.totals["Boris"], found.warnings) == (-8, [])


def test_no_queen_is_guessed_from_a_miscount():
    assert not any(own.queens or own.moons for own in tally(written(25, 0, 0, 0)).values())


def test_only_a_round_as_written_may_go_below_zero():
    assert refusal(hearts_round(27, -1, 0, 0), game="hearts", players=4).code is Format.OUT_OF_RANGE
