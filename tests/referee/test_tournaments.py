import json
from fractions import Fraction

import pytest

from referee.reasons import Refusal
from referee.seating.ahead import Plan, next_round
from referee.tournament_record import read_tournament
from scorekeeper.wording import refusal_message
from tests.cases import cases
from tests.records import all_pass, record
from tests.tournaments.files import table, tournament_file


def rows(*rounds, **more):
    """Each player's place and points."""
    read = read_tournament(tournament_file(*rounds, **more))
    return {one.name: (place, one.points) for one, place in read.standings(read.sittings()).places.items()}


def points(*rounds, **more):
    return {name: points for name, (_place, points) in rows(*rounds, **more).items()}


@pytest.mark.parametrize("case", cases("tournaments"))
def test_outside_tournament_stands_as_published(case):
    read = read_tournament(case["tournament"])
    found = {row.pop("name"): row for row in read.standings(read.sittings()).summary()["standings"]}
    assert found == {name: pytest.approx(row, abs=0.001) for name, row in case["expect"].items()}


@pytest.mark.parametrize(
    ("game", "expected"),
    [("hearts", {"Anna": Fraction(80, 3), "Boris": Fraction(-10, 3), "Vera": Fraction(-70, 3)}),
     ("bleaktrick", {"Anna": Fraction(-80, 3), "Boris": Fraction(10, 3), "Vera": Fraction(70, 3)})],
)  # fmt: skip
def test_a_result_in_a_game_of_points_is_measured_from_the_tables_mean(game, expected):
    assert points([table(game, Anna=50, Boris=80, Vera=100)], game=game) == expected


@pytest.mark.parametrize(
    ("bands", "result", "expected"),
    [
        ([[200, 1], [650, 0.1]], 430, 223),
        ([[200, 1], [650, 0.1]], 900, 245),
        ([[200, 1], [650, 0.1]], 200, 200),
        ([[50, 1], [100, 0.5], [None, 0.1]], -250, -90),
    ],
)
def test_bands_count_a_large_result_for_less_and_a_loss_like_a_gain(bands, result, expected):
    found = points([table(Anna=result, Boris=-result, Vera=0)], scoring={"by": "bands", "bands": bands})
    assert found == {"Anna": expected, "Boris": -expected, "Vera": 0}


@pytest.mark.parametrize("expected", [[6, 3, 0], [6, 4, 2, 0], [6, 4.5, 3, 1.5, 0]])
def test_places_are_worth_the_same_on_average_at_any_table(expected):
    totals = {name: len(expected) - 1 - 2 * seat for seat, name in enumerate("ABCDE"[: len(expected)])}
    assert list(points([table(**totals)], scoring={"by": "places"}).values()) == expected


def test_tied_players_share_the_points_of_their_places():
    scoring = {"by": "places", "places": {"4": [5, 3, 2, 0]}}
    assert points([table(A=9, B=9, C=-9, D=-9)], scoring=scoring) == {"A": 4, "B": 4, "C": 1, "D": 1}


def test_the_order_is_by_points_then_results_then_wins_and_then_shared():
    found = rows([table(A=30, B=0, C=-30), table(D=20, E=0, F=-20)], scoring={"by": "places"})
    assert {name: place for name, (place, _) in found.items()} == {"A": 1, "D": 2, "B": 3, "E": 3, "F": 5, "C": 6}
    by_wins = rows([table(A=10, B=-5, C=-5), table(D=10, E=20, F=-30)])
    assert (by_wins["A"], by_wins["D"]) == ((2, 10), (3, 10))


def test_only_finished_tables_count_unless_the_standings_are_provisional():
    read = read_tournament(tournament_file([record(all_pass(0, 4, 6))], players=["Anna", "Boris", "Vera", "Gleb"]))
    assert [row["rounds"] for row in read.standings(read.sittings()).summary()["standings"]] == [0, 0, 0, 0]
    leader = next(iter(read.standings(read.sittings(), provisional=True).places))
    assert (leader.name, leader.points > 0, leader.is_provisional) == ("Anna", True, True)


def test_a_table_that_was_closed_before_its_first_deal_gives_no_points():
    assert set(points([record({"type": "end"})], scoring={"by": "places"}).values()) == {0}


@pytest.mark.parametrize(("carry", "expected"), [(0, -12), ("half", 38), (0.5, 38), (1, 88)])
def test_finalists_stand_above_all_and_carry_a_part_but_the_judges_points_in_full(carry, expected):
    found = rows(
        [table(A=100, B=-50, C=-50), table(D=500, E=-250, F=-250)],
        {"final": True, "tables": [table(A=-10, B=5, C=5)]},
        scoring={"carry": carry},
        adjustments=[{"player": "A", "points": -2, "reason": "late"}],
    )
    assert (found["A"][1], found["D"]) == (expected, (4, 500))


def test_a_corrected_name_still_counts_for_its_player_and_whoever_never_came_has_no_row():
    more = {"players": ["Anna", "B", "C", "Zoya"], "aliases": {"Ana": "Anna"}, "absent": ["Zoya", "C"]}
    assert points([table(Ana=4, b=-1, C=-3)], **more) == {"Anna": 4, "B": -1, "C": -3}


def test_a_tournament_is_written_as_it_is_read():
    scoring = {"by": "bands", "bands": [[50, 1], [None, "0,1"]], "carry": 0.5}
    adjustments = [{"player": "A", "points": "−1,5", "reason": "late"}]
    read = read_tournament(tournament_file([table(A=1, B=0, C=-1)], scoring=scoring, adjustments=adjustments))
    assert read_tournament(json.loads(json.dumps(read.data()))) == read


THREE = table(A=1, B=0, C=-1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (tournament_file([THREE, table(D=1, B=0, E=-1)]), "Round 1, table 2: B would also sit at table"),
        (tournament_file([THREE], [table(A=9, B=0, C=0)]), "Round 2, table 1: Entry 1: The figures add up to +9"),
        (tournament_file([THREE], players=["A", "B", "D"]), "Round 1, table 1: The tournament’s list"),
        (tournament_file([THREE], players=["A", "B", "C", " a"]), "“players”: “A” and “a” are the same name"),
        (tournament_file([THREE], game="hearts"), "Round 1, table 1: This table plays “preference”"),
        (tournament_file([THREE], {"tabels": []}), "Round 2 is refused. The key “tabels” is not known"),
        (tournament_file([THREE], adjustments=[{"player": "Z", "points": 1}]), "Adjustment 1 is refused. The"),
        (tournament_file([THREE], scoring={"by": "bands"}), "“scoring”: “bands” is missing"),
        (tournament_file([THREE], scoring={"bands": [[None, 1], [5, 1]]}), "“scoring.bands”: Each band must end"),
        (tournament_file([THREE], scoring={"places": {"3": [2, 1]}}), "“scoring.places”: A table of 3 needs a number"),
        (tournament_file([THREE], scoring={"carry": 0.3}), "“scoring.carry”: “0.3” is not known"),
        (tournament_file(players=[str(number) for number in range(201)]), "“players”: The list’s length is 201"),
    ],
)  # fmt: skip
def test_a_bad_file_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(Refusal) as refusal:
        read_tournament(data).sittings()
    assert refusal_message(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("game", "players", "ending"),
    [("preference", 3, ("deals", 12)), ("preference", 4, ("deals", 16)), ("preference", 5, ("deals", 20)),
     ("hearts", 4, ("rounds", 12)), ("bleaktrick", 3, ("rounds", 12))],
)  # fmt: skip
def test_each_plays_the_same_number_of_deals_at_any_table(game, players, ending):
    read = read_tournament(tournament_file(players=list("ABC"), game=game, settings={"deals": 12}))
    assert getattr(read.rules_at(players), ending[0]) == ending[1]


def test_rounds_are_mixed_then_by_standing_and_then_comes_the_final():
    settings = {"rounds": 3, "by_standing_from": 3, "finalists": 4}
    read = read_tournament(tournament_file([THREE], [THREE], [THREE], {"final": True, "tables": []}, settings=settings))
    coming = [next_round(read, read.rounds[:seated]) for seated in range(5)]
    assert coming == [(1, False, 2), (2, False, 1), (3, False, 0), (4, True, 0), None]


def test_a_plan_holds_only_for_those_whom_it_was_made_for():
    read = read_tournament(tournament_file(players=list("ABCD"), absent=["D"], settings={"rounds": 1}))
    plan, coming = Plan.read({"first": 1, "players": list("ABC"), "rounds": [[list("BCA")]]}), next_round(read, [])
    assert plan.ahead(read, coming) == [(("B", "C", "A"),)]
    assert plan.ahead(read.renamed("B", "Bob"), coming) == [(("Bob", "C", "A"),)]
    assert plan.ahead(read.with_players(["D"]), coming) == []
    assert plan.model_copy(update={"rounds": ((("A", "A", "B"),),)}).ahead(read, coming) == []
