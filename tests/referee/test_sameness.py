from contextlib import suppress
from random import Random

import pytest

from referee import read_record, replay
from referee.reasons import Refusal
from referee.sameness import holds, outcome
from tests.random_games import random_game, random_hearts
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, record, ruling

HEARTS = {"game": "hearts", "players": 4}
BLEAKTRICK = {"game": "bleaktrick", "players": 4}
TRICKS = bleak_round("A10 B7 V9 G8 B2 V5 A6 G10 V9")
SEVEN = contract("Boris", "7H", 7, Anna="whist", Vera="pass")


def piles(anna=(10, 6), boris=(7, 2), **more):
    cards = {"Vera": [9, 9, 5], "Anna": list(anna), "Boris": list(boris), "Gleb": [10, 8]}
    return {"type": "round", "piles": cards, "bleak": "Vera", "last_trick": "Vera", **more}


def begun(tricks, **more):
    return bleak_round(tricks, unfinished=True, **more)


def at_one_place(one, other, **set_up):
    table = replay(read_record(record(**set_up))).table
    return table, *read_record(record(one, other, **set_up)).entries


@pytest.mark.parametrize(
    ("one", "other", "set_up"),
    [
        (hearts_round(26, 0, 0, 0, queen="Anna"), hearts_round(26), HEARTS),
        (hearts_round(13, 13, 0, 0, queen="Boris"), hearts_round(13, 13, dealer="Anna"), HEARTS),
        (piles(), piles(anna=(6, 10), boris=(2, 7)), BLEAKTRICK),
        (piles(), TRICKS, BLEAKTRICK),
        (begun("A10 B7"), begun("A10 B7", dealer="Anna"), BLEAKTRICK),
        (SEVEN, contract("Boris", "7H", {"Boris": 7, "Anna": 3}, Anna="whist", Vera="pass"), {}),
        (ruling("revoke", "Anna", in_play=True), ruling("revoke", "Anna", in_play=True, dealer="Anna"), {}),
        ({"type": "join", "player": "Gleb"}, {"type": "join", "player": "Gleb", "after": "Vera"}, {}),
        (all_pass(9, 9, 9), all_pass(9, 9, 9, dealer="Anna"), {}),
    ],
)
def test_two_ways_of_tapping_one_thing_are_the_same(one, other, set_up):
    table, one, other = at_one_place(one, other, **set_up)
    assert len({outcome(table, one), outcome(table, other)}) == 1
    assert holds(table, one, other)
    assert holds(table, other, one)


@pytest.mark.parametrize(
    ("one", "other", "set_up"),
    [
        (hearts_round(26), hearts_round(0, 26), HEARTS),
        (hearts_round(26), hearts_round(26, dealer="Boris"), HEARTS),
        (piles(), piles(last_trick="Gleb"), BLEAKTRICK),
        (piles(), piles(bleak="Boris"), BLEAKTRICK),
        (begun("A10 B7"), begun("B7 A10"), BLEAKTRICK),
        (begun("A10 B7"), begun("A10 B7 V9", dealer="Vera"), BLEAKTRICK),
        (begun("A10 A7"), piles(), BLEAKTRICK),
        (SEVEN, contract("Boris", "7H", 8, Anna="whist", Vera="pass"), {}),
        (ruling("revoke", "Anna", in_play=True), ruling("revoke", "Vera", in_play=True), {}),
        (ruling("advice", "Anna"), ruling("showed-cards", "Anna"), {}),
        (ruling("other", "Anna", mountain={"Anna": 5}), adjustment(mountain={"Anna": 5}), {}),
        (all_pass(9, 9, 9), all_pass(9, 9, 8), {}),
    ],
)
def test_entries_that_leave_another_table_differ(one, other, set_up):
    table, one, other = at_one_place(one, other, **set_up)
    assert outcome(table, one) != outcome(table, other)
    assert not holds(table, one, other)
    assert not holds(table, other, one)


@pytest.mark.parametrize("later", [begun("A10 B7 V9"), TRICKS, piles()])
def test_a_round_holds_its_own_beginning(later):
    table, later, earlier = at_one_place(later, begun("A10 B7"), **BLEAKTRICK)
    assert holds(table, later, earlier)
    assert not holds(table, earlier, later)


def test_a_note_changes_no_score_but_is_not_to_be_lost():
    table, noted, plain = at_one_place(SEVEN | {"note": "bad break"}, SEVEN)
    assert outcome(table, noted) == outcome(table, plain)
    assert holds(table, noted, plain)
    assert not holds(table, plain, noted)


@pytest.mark.parametrize("seed", range(5))
def test_either_of_two_entries_with_one_outcome_gives_the_same_figures(seed):
    for game in random_game(Random(seed), "sochi", 4), random_hearts(Random(seed)):
        played = replay(read_record(game))
        table, figures = played.opening, {}
        for line in played.lines:
            key = outcome(table, line.entry)
            assert key == outcome(table, line.entry.model_copy(update={"note": "again"}))
            with suppress(Refusal):
                summary = table.write(line.entry).table.summary()
                assert figures.setdefault(key, summary) == summary
