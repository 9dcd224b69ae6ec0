"""Columns and rows that look like results or rounds, and are not."""

import pytest

from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.spreadsheets.reading import Shape
from tests.spreadsheets.reading import faults, read, results

FAMILY = ["Mom", "Dad", "Joe", "Emma"]
DAYS = ["2024-03-01", "2024-03-08", "2024-03-15"]
HEARTS = [(104, 55, 60, 41), (30, 102, 76, 52), (66, 32, 60, 102)]
WHISTS = [(40, -15, -25, 0), (-10, 30, -20, 0), (30, -30, 5, -5)]


def sheet(*rows):
    return "\n".join(row if isinstance(row, str) else ",".join(map(str, row)) for row in rows)


def by_name(games):
    return [dict(zip(FAMILY, game, strict=True)) for game in games]


def long(headings, games, further):
    rows = [(DAYS[at], name, games[at][seat], further(at, seat)) for at in range(3) for seat, name in enumerate(FAMILY)]
    return sheet(headings, *rows)


@pytest.mark.parametrize("rounds", [(9, 10, 11), (1, 2, 3)])
def test_a_column_of_rounds_beside_whole_games_makes_no_pad(rounds):
    assert results(long("Date,Player,Score,Rounds", HEARTS, lambda at, _seat: rounds[at]), "hearts") == by_name(HEARTS)
    wide = sheet(["Round", "Date", *FAMILY], *((rounds[at], DAYS[at], *HEARTS[at]) for at in range(3)))
    assert results(wide, "hearts") == by_name(HEARTS)


def test_nor_do_rounds_that_each_end_a_game():
    rows = [(at + 1, name, game[seat]) for at, game in enumerate(HEARTS) for seat, name in enumerate(FAMILY)]
    assert results(sheet("Round,Player,Score", *rows), "hearts") == by_name(HEARTS)


def test_a_pad_with_a_round_a_day_is_one_game():
    pad = sheet(["Round", "Date", *FAMILY], (1, DAYS[0], 13, 4, 9, 0), (2, DAYS[1], 0, 20, 3, 3))
    assert results(pad, "hearts") == by_name([(13, 24, 12, 3)])


@pytest.mark.parametrize(
    ("headings", "further"),
    [
        ("Дата,Игрок,Висты,Итого", lambda at, seat: sum(game[seat] for game in WHISTS[: at + 1])),
        ("Дата,Игрок,Висты,Итог (руб)", lambda at, seat: 10 * WHISTS[at][seat]),
        ("Date,Player,Score,Net $", lambda at, seat: WHISTS[at][seat] / 10),
        ("Date,Player,Score,Result", lambda at, seat: 1 + sum(other > WHISTS[at][seat] for other in WHISTS[at])),
        ("Date,Player,Score,Club name", lambda _at, _seat: "Oak"),
        ("Date,Player,Score,Table points", lambda _at, seat: seat),
    ],
)
def test_running_totals_money_and_places_are_not_the_results(headings, further):
    assert results(long(headings, WHISTS, further)) == by_name(WHISTS)


@pytest.mark.parametrize("label", ["", "So far"])
def test_a_pad_may_be_added_up_after_each_round(label):
    rows = ["1,13,4,9,0", "2,0,20,3,3", f"{label},13,24,12,3", "3,5,1,16,4", f"{label},18,25,28,7", "4,0,13,6,7"]
    assert results(sheet(["Round", *FAMILY], *rows, f"{label},18,38,34,14"), "hearts") == by_name([(18, 38, 34, 14)])


def test_so_may_a_pad_with_no_numbers():
    rows = ["13,4,9,0", "0,20,3,3", "13,24,12,3", "5,1,16,4", "18,25,28,7", "0,13,6,7", "18,38,34,14"]
    assert results(sheet(FAMILY, *rows), "hearts") == by_name([(18, 38, 34, 14)])
    running = ["13,4,9,0", "13,24,12,3", "26,28,21,3", "26,41,27,10"]  # the third is the sum of two by chance
    reading = read(sheet(FAMILY, *running), "hearts")
    assert (reading.shape, reading.totals) == (Shape.ROUNDS, [])


def test_an_evening_of_one_game_has_its_sum_too():
    rows = ["2024-03-01,40,-40", ",-10,10", ",30,-30", "2024-03-08,7,-7", ",7,-7", "2024-03-15,1,-1"]
    assert [game["A"] for game in results(sheet("Date,A,B", *rows))] == [40, -10, 7, 1]
    assert [game["A"] for game in results(sheet("Date,A,B", *rows[3:]))] == [7, 7, 1]


@pytest.mark.parametrize(("between", "games"), [("Game 2", 2), ("no passing", 1)])
def test_a_row_that_names_a_game_begins_it(between, games):
    rounds = [",13,4,9,0", ",0,20,3,3"]
    assert len(results(sheet(["", *FAMILY], *rounds, between, *reversed(rounds)), "hearts")) == games


def test_a_rounds_number_may_have_its_pass_beside_it():
    rounds = ["1 (left),13,4,9,0", "2 (right),0,20,3,3"]
    assert len(results(sheet(["Hand", *FAMILY], *rounds, *rounds), "hearts")) == 2


def test_two_tables_of_one_evening_are_two_games():
    rows = ["1,Ann,104", ",Bob,30", "2,Di,102", "2,Ed,60", "1,Cy,48", "2,Flo,46"]
    found = results(sheet("Table,Player,Score", *rows), "hearts")
    assert found == [{"Ann": 104, "Bob": 30, "Cy": 48}, {"Di": 102, "Ed": 60, "Flo": 46}]


@pytest.mark.parametrize("heading", ["Moon shots", "Minutes", "Pot", "Раздач", "Winning score", "Table"])
def test_other_figures_of_a_game_are_no_player(heading):
    wide = sheet(["Date", *FAMILY, heading], *((DAYS[at], *HEARTS[at], 5 + at) for at in range(3)))
    assert results(wide, "hearts") == by_name(HEARTS)


@pytest.mark.parametrize("cells", [("asleep", "asleep"), ("41*", "52*")])
def test_a_player_with_more_words_than_figures_is_not_left_out(cells):
    wide = sheet(["Date", *FAMILY], *((DAYS[at], *HEARTS[at][:3], (*cells, 102)[at]) for at in range(3)))
    assert f"“{cells[0]}” is not a number" in faults(wide, "hearts")[0]


def test_players_down_the_side_are_refused_with_the_way_out():
    text = "Name,R1,R2\nMom,13,0\nDad,4,20\nJoe,9,6"
    shown = dict(enumerate(column.role for column in read(text, "hearts").columns))
    for roles in ({}, shown):
        assert read(text, "hearts", roles=roles).problem.code is Unusable.DOWN_THE_SIDE


def test_results_in_money_are_the_results_where_the_other_figures_are_points():
    assert results(long("Date,Player,Result (RUB),Points", WHISTS, lambda _at, seat: 10 * seat)) == by_name(WHISTS)


@pytest.mark.parametrize("games", [[10, -20, 5, 1, -4, 6, 3, 7, 9], [10, -20, 5, 2, -4, 6, 3, 7, 9, 11, 12, 13, 14]])
def test_a_game_that_is_the_sum_of_those_above_by_chance_is_a_game(games):
    rows = [(figure, -figure) for figure in (*games, sum(games))]
    assert [game["A"] for game in results(sheet("A,B", *rows))] == games
