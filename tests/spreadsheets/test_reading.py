"""Sheets as people keep them."""

import json
from datetime import date
from decimal import Decimal

import pytest

from scorekeeper.spreadsheets.columns import Role
from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.spreadsheets.reading import Shape
from tests.cases import FOLDER
from tests.commands import call
from tests.spreadsheets.reading import faults, read, results


def days(*cells, **choices):
    reading = read("Date;A;B\n" + "".join(f"{cell};1;-1\n" for cell in cells), **choices)
    reading.check()
    return [one.record.day for one in reading.games]


@pytest.mark.parametrize("name", ["club-russian-excel.csv", "club.xlsx", "club-long.csv", "hearts-pad.csv"])
def test_outside_cases(name):
    if not (folder := FOLDER / "sheets").exists():
        pytest.skip(f"no outside cases at {folder}")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[name]
    [found] = json.loads(call("score", folder / name, "--game", expected["game"], "--json").stdout)[
        "standings"
    ].values()
    assert {one["name"]: {"games": one["games"], "total": one["total"]} for one in found} == {
        player: {"games": own["games"], "total": pytest.approx(own["total"], abs=0.51)}
        for player, own in expected["standings"].items()
    }


def test_three_decimals_go_by_the_rest_of_the_sheet():
    assert results("A\tB\n1,125\t-1,125\n2,5\t-2,5\n")[0]["A"] == 1.125
    assert "could mean 1125 or 1.125" in faults("A\tB\n1,125\t-1,125\n")[0]


def test_a_closing_row_of_totals_needs_no_label():
    assert len(results("Date,A,B\n2019-01-01,5,-5\n2019-01-02,7,-7\n,12,-12\n")) == 2
    assert len(results("Date,A,B\n2019-01-01,5,-5\n2019-01-02,7,-7\n,3,-3\n")) == 3


TWO_GAMES = [{"A": 40, "B": -15, "C": -25}, {"A": -10, "B": 30, "C": -20}]
FIRST, SECOND, SUMS = "40;-15;-25", "-10;30;-20", "30;15;-45"


@pytest.mark.parametrize(
    "rows",
    [
        f"Дата;Партия;A;B;C|1.3.2019;1;{FIRST}|1.3.2019;2;{SECOND}|1.3.2019;Итого;{SUMS}",
        f"Дата;;A;B;C|1.3.2019;1;{FIRST}|1.3.2019;Итого;{FIRST}|2.3.2019;1;{SECOND}",
        f"Дата;Примечание;A;B;C|1.3.2019;;{FIRST}|;;{SECOND}|1.3.2019;Итого за вечер;{SUMS}",
        f"№;A;B;C|1;{FIRST}|2;{SECOND}|За год;{SUMS}|Место;1;2;3",
        f"№;A;B;C|1;{FIRST}|2;{SECOND}|В среднем;15;7,5;-22,5",
        f"№;A;B;C|1;{FIRST}|Финал;{SECOND}",
        f"Дата;A;B;C|;{SUMS}|1.3.2019;{FIRST}|2.3.2019;{SECOND}",
        f"Дата;A;B;C|1.3.2019;{FIRST}|2.3.2019;{SECOND}|;{SUMS}|;15;7,5;-22,5",
        f"Дата;A;B;C|1.3.2019;{FIRST}|2.3.2019;{SECOND}|Итого;{SUMS}|;300;150;-450",
        f"Дата;A;B;C|1.3.2019;{FIRST}|Итого;{FIRST}|;{SECOND}",
        f"Дата;A;B;C|1.3.2019;{FIRST}|2.3.2019;{SECOND}|;0;0;0|;0;0;0",
        f"Date;Where;A;B;C|1.3.2019;Games Cafe;{FIRST}|;Games Cafe;{SECOND}",
        f"Дата;A;B;C;Где|1.3.2019;{FIRST};дача|;{SECOND};всего две пули",
        f"Date;A;B;C;;Player;Total|1.3.2019;{FIRST};;A;30|2.3.2019;{SECOND};;B;15|;;;;;C;-45",
        f"Дата;Стол;A;B;C;Невязка|1.3.2019;1;{FIRST};0|1.3.2019;2;{SECOND};0",
        f"Date;A;B;C;Notes;Host|1.3.2019;{FIRST}|Cancelled;;;;A;B|2.3.2019;{SECOND}",
        "Date;A;;B;C;Who dealt|1.3.2019;40;;-15;-25;A|2.3.2019;-10;;30;-20;B",
        f"Date;Game;A;B;C|1.3.2019;1;{FIRST}|;Total;{FIRST}|2.3.2019;Final;{SECOND}",
        f"Date;A;B;C;|1.3.2019;{FIRST};wins|2.3.2019;{SECOND}",
        f"1.3.2019;Friday club;Moscow|Players:;A;B;C|Total;{SUMS}||Date;A;B;C|1.3.2019;{FIRST}|2.3.2019;{SECOND}",
        f"Дата;A;B;C|1.3.2019;{FIRST}||2020|Дата;C;B;A|2.3.2020;-20;30;-10",
        f"2019 год;A;B;C|1.3.2019;{FIRST}|2020;B;A;C|2.3.2020;30;-10;-20",
    ],
)
def test_only_the_games_of_a_wide_sheet_count_and_all_of_them(rows):
    assert results(rows.replace("|", "\n")) == TWO_GAMES


def test_each_year_may_have_its_own_unlabelled_totals():
    year = f"1.3.2019;{FIRST}\n2.3.2019;{SECOND}\n;{SUMS}\n"
    assert results(f"Дата;A;B;C\n{year}{year};60;30;-90\n") == TWO_GAMES * 2


def test_one_game_that_happens_to_be_the_sum_of_two_others_counts():
    assert len(results(f"Дата;A;B;C\n1.3.2019;{FIRST}\n;{SECOND}\n;{SUMS}\n2.3.2019;1;2;-3\n")) == 4


def test_a_row_of_winners_does_not_reorder_the_columns():
    reading = read(f"Date;A;B;C\n1.3.2019;{FIRST}\nWinners:;C;A;B\n2.3.2019;{SECOND}\n")
    assert [game.record.entries[0].totals for game in reading.games] == TWO_GAMES


def test_a_long_sheet_is_cut_where_a_game_adds_up_exactly_rather_than_nearly():
    rows = zip("DABCDBA", (2, -2, 0, -1, -1, 0, 2), strict=True)
    text = "Date,Player,Result\n" + "".join(f"1.2.2019,{name},{figure}\n" for name, figure in rows)
    assert list(map(len, results(text))) == [3, 4]


def test_final_totals_of_one_evening_are_no_running_totals():
    rows = ("46,109,84,73", "85,102,55,96", "73,113,85,93")
    assert len(results("Date,A,B,C,D\n" + "".join(f"1.3.2019,{row}\n" for row in rows), "hearts")) == 3


@pytest.mark.parametrize(
    "rows",
    [
        "Round,A,B,C|1,13,13,0|2,0,6,20|,13,19,20|1,5,5,16|2,1,2,23|,6,7,39",
        "Date,A,B,C|1.3.2019,13,13,0|,0,6,20|Total,13,19,20||1.3.2019,5,5,16|,1,2,23",
        "A,B,C|13,13,0|13,19,20|13,32,33||5,5,15|6,7,38|6,20,51",
    ],
)
def test_two_pads_of_one_evening_are_two_games(rows):
    assert [game["A"] for game in results(rows.replace("|", "\n"), "hearts")] == [13, 6]


def test_headings_that_come_again_with_a_newcomer_lose_no_game_above_them():
    text = f"Дата;A;B;C\n1.3.2019;{FIRST}\nДата;B;Гена;A;Дима\n2.3.2019;100;-60;-40;0\n"
    assert results(text) == [TWO_GAMES[0], {"B": 100, "Гена": -60, "A": -40, "Дима": 0}]
    assert "no headings above it" in faults(f"1.3.2019;{FIRST}\nДата;A;B;C\n2.3.2019;{SECOND}\n")[0]


def test_a_column_that_counts_the_rows_or_is_always_zero_is_no_player():
    rows = "".join(f"{number};{FIRST};0\n" for number in range(1, 6))
    assert results(f"N;A;B;C;Сверка\n{rows}") == TWO_GAMES[:1] * 5


def test_no_players_column_is_dropped_for_his_name_or_his_absences():
    assert results("Date,Ann Day,Bob Price,Cy\n2019-01-01,40,101,55", "hearts") == [
        {"Ann Day": 40, "Bob Price": 101, "Cy": 55}
    ]
    assert len(faults("A,B,C,D\n40,101,25,x\n44,105,25,x\n44,105,25,12", "hearts")) == 2


def test_a_long_sheet_may_count_its_rows_and_have_last_names_and_totals():
    text = "№,Date,First name,Last name,+/-\n1,1.3.2019,Ann,Lee,5\n2,1.3.2019,Ann,Kim,-5\n3,1.3.2019,Total,,0\n"
    assert results(text) == [{"Ann Lee": 5, "Ann Kim": -5}]


@pytest.mark.parametrize(
    "cell",
    [
        "2019-04-03",
        "03.04.2019 (ср)",
        "3.4.2019",
        "03.04.19",
        "3 Apr 2019",
        "3-Apr-19",
        "April 3rd, 2019",
        "Wed, 3 April 2019",
        "3 апреля 2019",
        "43558",
        "2019/04/03",
        "2019-04-03T23:30:00Z",
        "ср, 03.04.2019 19:30",
    ],
)
def test_dates(cell):
    assert days(cell) == [date(2019, 4, 3)]


@pytest.mark.parametrize("cell", ["12", "Apr 2019", "3 Apr", "3 Apr 19:30", "31.02.2019", "14.03", "Friday"])
def test_no_part_of_a_date_is_made_up(cell):
    assert "Row 3" in faults(f"Date;A;B\n1.1.2019;1;-1\n{cell};1;-1\n")[0]


def test_the_whole_column_says_whether_the_day_comes_first():
    assert days("03/04/2019", "14/04/2019")[0] == date(2019, 4, 3)
    assert days("03/04/2019", "4/14/2019 7:30 PM")[0] == date(2019, 3, 4)
    assert read("Date,A,B\n03/04/2019,1,-1").problem.code is Unusable.DAY_OR_MONTH_FIRST
    assert days("03/04/2019", day_first=False) == [date(2019, 3, 4)]
    assert "other way around" in faults("Date,A,B\n14/04/2019,1,-1\n15/04/2019,1,-1\n04/16/2019,1,-1")[0]


def test_a_long_sheet_with_only_dates_is_cut_where_a_game_adds_up():
    rows = [("A", 50), ("B", -20), ("C", -30), ("D", 70), ("A", -30), ("B", -40)]
    text = "Дата,Имя игрока,Место,Висты\n" + "".join(f"1.2.2019,{name},1,{figure}\n" for name, figure in rows)
    assert results(text) == [dict(rows[:3]), dict(rows[3:])]


def test_a_long_sheet_may_be_sorted_by_player_or_have_merged_cells():
    games = [{"A": 5, "B": -5}, {"A": -7, "B": 7}]
    assert results("game_id,player_id,player,score\n1,8,A,5\n2,8,A,-7\n1,9,B,-5\n2,9,B,7\n") == games
    assert results("Game,Name,Total\n1,A,5\n,B,-5\n2,A,-7\n,B,7\n,Total,0\n") == games


def test_names_may_stand_in_the_headings_of_scores_or_in_pairs_with_them():
    assert results("Anna's score,Boris's score\n5,-5\n") == [{"Anna": 5, "Boris": -5}]
    assert results("Player 1,Score 1,Player 2,Score 2\nAnna,5,Boris,-5\n") == [{"Anna": 5, "Boris": -5}]


def test_each_unusable_row_is_named_by_its_number_in_the_sheet():
    text = "Title\n\nDate,A,B,C\n2019-01-01,5,-5,x\n2019-01-01,50,-5,-5\n2019-01-01,5,,\n2019-01-01,1,-1,0\n"
    assert [words.replace("\u2068", "").replace("\u2069", "") for words in faults(text)] == [
        "Row 4: “x” is not a number. It is in the column “C”.",
        "Row 5: The figures add up to +40, not to zero. Rounding explains a gap of 3 at most.",
        "Row 6: This game is for 2 to 5 players, not 1.",
    ]
    assert len(read(text).games) == 1


def test_one_bad_row_keeps_its_whole_game_out():
    reading = read("Game,Name,Score\n1,A,50\n1,B,?\n1,C,70\n2,A,1\n2,B,2\n", "hearts")
    assert ([fault.row for fault in reading.faults], len(reading.games)) == ([3], 1)


def test_the_user_can_say_what_a_column_is():
    text = "Date,Pool,A,Guests\n2019-01-01,5,-5,30\n"
    assert results(text, roles={1: Role.PLAYER, 3: Role.UNUSED}) == [{"Pool": 5, "A": -5}]


def test_a_stake_is_set_only_if_asked_for_and_a_rows_own_comes_first():
    text = "Stake,A,B\n2 руб,5,-5\n,5,-5\n"
    assert [one.result.coins for one in read(text).games] == [{}, {}]
    assert [one.result.coins["A"] for one in read(text, terms={"stake": Decimal("0.5")}).games] == [1000, 250]


def test_a_rows_stake_is_in_the_currency_beside_it():
    text = "Stake,A,B\n2 руб,5,-5\n$1,5,-5\n1 EUR,5,-5\n3,5,-5\n"
    games = read(text, terms={"stake": Decimal(1), "currency": "€"}).games
    assert [one.record.rules.currency for one in games] == ["руб", "$", "€", "€"]


POINTS = [(13, 5, 3, 5), (26, 26, 0, 26), (13, 5, 3, 4), (26, 0, 0, 0)]
TOTALS = [(13, 5, 3, 5), (39, 31, 3, 31), (52, 36, 6, 35), (78, 36, 6, 35)]


@pytest.mark.parametrize("rows", [POINTS, TOTALS])
@pytest.mark.parametrize("first", ["Hand,", "№,", ""])
def test_a_pad_is_read_as_more_rounds_add_up(rows, first):
    lines = [(f"{number}," if first else "") + ",".join(map(str, row)) for number, row in enumerate(rows, 1)]
    [game] = read("\n".join([f"{first}A,B,C,D", *lines]), "hearts").games
    assert {share.player: share.result for share in game.result.shares} == {"A": 78, "B": 36, "C": 6, "D": 35}
    moon, miscount, all_to_one = game.record.entries[1:4]
    assert (moon.points["C"], moon.as_written, miscount.as_written, all_to_one.as_written) == (26, False, True, True)
    assert (game.miscounted, game.result.shares[0].won) == (1, True)


def test_a_long_pad_has_several_games_and_each_ends_with_its_rows():
    lines = [
        f"{game},{number},{name},{figure}"
        for game, rows in ((1, TOTALS), (2, [(0, 0, 0, 0), *TOTALS[:2]]))
        for number, row in enumerate(rows, 1)
        for name, figure in zip("ABCD", row, strict=True)
    ]
    reading = read("\n".join(["game_id,hand_id,player,total_score", *lines]), "hearts")
    assert [(len(one.record.entries), one.result.shares[-1].result) for one in reading.games] == [(5, 78), (3, 39)]


def test_a_wide_pad_starts_a_new_game_where_the_rounds_are_counted_anew():
    text = "Round,A,B,C\n1,26,26,0\n2,20,6,\nTotal,46,32,0\n1,1,2,23\n"
    assert results(text, "hearts") == [{"A": 46, "B": 32, "C": 0}, {"A": 1, "B": 2, "C": 23}]


@pytest.mark.parametrize("ending", ["Final,30,14,8", "Total,30,14,8\nPlace,3,2,1"])
def test_what_closes_a_pad_is_no_round(ending):
    assert results(f"Hand,A,B,C\n1,17,1,8\n2,13,13,\n{ending}", "hearts") == [{"A": 30, "B": 14, "C": 8}]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("17,1,8|30,14,8|35,19,24||5,5,16|5,18,29", [35, 5]),
        ("17,1,8|30,14,8||35,19,24|35,32,37", [35]),
        ("25,1,0|25,1,0|25,1,0|25,1,0||5,5,16", [100, 5]),
        ("25,1,0|25,1,0|25,1,0||5,5,16", [80]),
    ],
)
def test_an_empty_row_ends_a_game_only_if_the_figures_begin_anew(rows, totals):
    assert [game["A"] for game in results(f"A,B,C|{rows}".replace("|", "\n"), "hearts")] == totals


def test_a_pad_is_seated_as_its_columns_stand():
    [game] = read("Hand,A,B,C\n1,,13,13\n2,13,13,\n", "hearts").games
    assert game.record.players == ("A", "B", "C")


def test_a_pad_that_goes_past_a_hundred_has_no_round_after_the_end():
    [game] = read("Round,A,B,C\n" + "".join(f"{number},25,1,0\n" for number in range(1, 8)), "hearts").games
    assert game.miscounted == 0


def test_final_totals_of_hearts_are_no_pad():
    reading = read("Date,Rounds,A,B,C\n2019-01-01,9,104,60,70\n2019-01-02,8,30,101,77\n", "hearts")
    assert (reading.shape, len(reading.games)) == (Shape.GAMES, 2)


def test_two_games_that_went_alike_are_two_and_keep_their_ids_as_the_sheet_grows():
    short, long = ([one.record.id for one in read("A,B\n" + rows).games] for rows in ("1,-1\n", "2,-2\n1,-1\n1,-1\n"))
    assert (len(set(long)), long[1]) == (3, short[0])


@pytest.mark.parametrize("heading", ["Сумма вистов", "Баланс", "Вист", "Итоговый результат", "Выигрыш"])
def test_the_result_beside_a_name_goes_by_many_words(heading):
    assert results(f"Партия;Место;Игрок;{heading}\n1;1;A;5\n1;2;B;-5\n") == [{"A": 5, "B": -5}]


def test_a_second_column_of_names_and_of_totals_makes_no_second_player():
    rows = "1,Hand 1,A,20,20,B\n1,Hand 1,B,6,6,C\n1,Hand 1,C,0,0,A\n"
    text = "game,hand,player,score,total score,passed to player\n" + rows + rows.replace("Hand 1", "Hand 2")
    assert results(text, "hearts") == [{"A": 40, "B": 12, "C": 0}]


def test_a_cell_full_of_sum_signs_is_judged_without_backtracking():
    assert results(f"Date,Notes,A,B\n2019-01-01,{'∑' * 58}x,5,-5\n") == [{"A": 5, "B": -5}]
