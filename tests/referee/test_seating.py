"""Plans of who sits where."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from referee.seating.dealers import first_dealers
from referee.seating.plans import by_standing, is_quick, plan, repeats, table_sizes

UP_TO_FOUR, UP_TO_FIVE = range(3, 5), range(2, 6)


def seated(players, rounds, table=4, seat_counts=UP_TO_FOUR, **more):
    search = plan(range(players) if isinstance(players, int) else players, rounds, table, seat_counts, **more)
    while True:
        try:
            assert 0 <= next(search) <= 1
        except StopIteration as done:
            return done.value


def everybody(tables):
    return sorted(player for seats in tables for player in seats)


def spread(players, chosen):
    counts = Counter(chosen)
    return max(counts[player] for player in players) - min(counts[player] for player in players)


def dealers(rounds):
    return [seats[0] for tables in rounds for seats in tables]


@pytest.mark.parametrize("table", [3, 4])
def test_those_left_over_make_as_few_tables_of_the_other_size_as_possible(table):
    other = 7 - table
    for players in (3, 4, *range(6, 201)):
        sizes = table_sizes(players, table, UP_TO_FIVE)
        fewest = next(count for count in range(4) if (players - count * other) % table == 0)
        assert (sum(sizes), sizes.count(other), sizes) == (players, fewest, sorted(sizes, reverse=True))


@pytest.mark.parametrize("table", [3, 4])
def test_five_sit_together_where_the_game_allows_and_otherwise_one_rests(table):
    assert (table_sizes(5, table, UP_TO_FIVE), table_sizes(5, table, UP_TO_FOUR)) == ([5], [4])


def test_a_repeat_is_each_meeting_of_a_pair_after_its_first():
    assert repeats([("abc", "def"), ("bad", "cef"), ("abf",)]) == 3


@pytest.mark.parametrize(
    ("players", "table", "rounds", "fewest"),
    [
        (9, 3, 4, 0),
        (12, 3, 4, 0),
        (14, 4, 4, 0),
        (16, 4, 5, 0),
        (20, 4, 5, 0),
        (15, 3, 7, 0),
        (21, 3, 10, 0),
        (22, 4, 6, 0),
        (24, 4, 6, 0),
        (28, 4, 9, 0),
        (32, 4, 8, 0),
        (120, 4, 8, 0),
        (8, 4, 2, 4),
        (8, 4, 3, 8),
        (12, 4, 2, 3),
        (12, 4, 3, 6),
    ],
)
def test_a_plan_has_the_fewest_repeats_possible(players, table, rounds, fewest):
    planned = seated(players, rounds, table)
    assert [everybody(tables) for tables in planned] == [list(range(players))] * rounds
    assert repeats(planned) == fewest
    assert spread(range(players), dealers(planned)) <= 1


@pytest.mark.parametrize(("players", "table"), [(19, 4), (22, 4), (25, 4), (19, 3), (17, 3)])
def test_the_tables_of_the_other_size_are_shared_evenly(players, table):
    planned = seated(players, 4, table)
    assert [list(map(len, tables)) for tables in planned] == [table_sizes(players, table, UP_TO_FOUR)] * 4
    odd = [player for tables in planned for seats in tables if len(seats) != table for player in seats]
    assert (repeats(planned), spread(range(players), odd)) == (0, 1)


def test_the_same_seed_gives_the_same_plan_and_another_seed_another():
    assert seated(18, 3, seed=1) == seated(18, 3, seed=1) != seated(18, 3, seed=2)


def test_after_a_late_comer_and_a_leaver_the_rounds_played_still_count():
    names = [f"player {number}" for number in range(21)]
    played = seated(names[:20], 4)[:2]
    ahead = seated(names[1:], 2, past=played)
    assert [everybody(tables) for tables in ahead] == [sorted(names[1:])] * 2
    assert (repeats(played + ahead), spread(names[1:], dealers(played + ahead))) == (0, 0)


@pytest.mark.parametrize(("before", "after"), [(32, 31), (31, 32)])
def test_a_tight_plan_survives_a_leaver_or_a_late_comer(before, after):
    planned = seated(before, 8)
    ahead = seated(after, 5, past=planned[:3], ahead=planned[3:])
    assert [everybody(tables) for tables in ahead] == [list(range(after))] * 5
    assert repeats(planned[:3] + ahead) == 0


def test_a_round_more_than_a_design_has_is_added_to_it():
    assert repeats(seated(28, 10)) == 7 * 6


def test_a_hard_plan_is_fitted_to_a_first_round_that_was_played():
    played = seated(range(1, 24), 1)
    assert repeats(played + seated(24, 6, past=played)) == 0


def test_whoever_comes_and_goes_everybody_present_has_one_seat_in_each_round():
    random = Random(1)
    for table in (3, 4):
        played, ahead = [], []
        for _round in range(8):
            present = random.sample(range(30), random.choice((3, 4, 5, 7, 16, 21, 26)))
            ahead = seated(present, 2, table, UP_TO_FIVE, past=played[-3:], ahead=ahead)
            assert [everybody(tables) for tables in ahead] == [sorted(present)] * 2
            assert [list(map(len, tables)) for tables in ahead] == [table_sizes(len(present), table, UP_TO_FIVE)] * 2
            played.append(ahead.pop(0))


def test_one_table_keeps_its_circle_and_the_first_deal_moves_on():
    legs = [(tuple(circle),) for circle in ("abcd", "bcda", "cdab", "dabc", "abcd")]
    assert seated("abcd", 5) == legs
    assert seated("dbca", 3, past=legs[:2]) == legs[2:]


def test_of_five_each_rests_once_and_deals_first_once_however_often_it_is_planned():
    planned = seated("abcde", 10)
    assert [set("abcde").difference(tables[0]).pop() for tables in planned] == list("eabcdeabcd")
    assert dealers(planned) == list("abcdeabcde")
    for played in range(1, 10):
        assert seated("abcde", 10 - played, past=planned[:played]) == planned[played:]


def test_a_newcomer_who_makes_five_does_not_begin_with_a_rest():
    ahead = seated("abcde", 5, past=seated("abcd", 2))
    assert ["e" in tables[0] for tables in ahead] == [True, True, True, True, False]


def test_by_standing_the_best_sit_together_and_who_has_not_dealt_first_does():
    past = [(tuple("aceg"), tuple("bdf"))]
    assert by_standing("abcdefg", 4, UP_TO_FOUR, past) == (tuple("cdab"), tuple("efg"))


def test_by_standing_five_rest_in_turn_beginning_with_the_last():
    past = []
    for _round in range(5):
        past.append(by_standing("abcde", 4, UP_TO_FOUR, past))
    assert [set("abcde").difference(tables[0]).pop() for tables in past] == list("edcba")


def test_no_choice_of_dealers_is_more_even():
    random = Random(1)
    for _trial in range(60):
        tables = [random.sample(range(7), random.choice((1, 2, 3))) for _table in range(6)]
        before = Counter(random.choices(range(7), k=3))

        def unevenness(chosen, before=before):
            return sum(count**2 for count in (before + Counter(chosen)).values())

        found = first_dealers(tables, before)
        assert all(dealer in seats for dealer, seats in zip(found, tables, strict=True))
        assert unevenness(found) == min(map(unevenness, product(*tables)))


def test_an_ordinary_night_is_quick_and_a_hard_plan_is_not():
    assert is_quick(30, 5, 4)
    assert not is_quick(32, 8, 4)


def test_a_long_season_of_few_players_spreads_the_repeats_over_all_pairs():
    meetings = Counter(pair for tables in seated(8, 7) for seats in tables for pair in combinations(sorted(seats), 2))
    assert len(meetings) == 28
    assert max(meetings.values()) <= 4
