"""Every option of every game has a situation in which it changes what the referee says."""

import pytest

from referee import Impossible
from referee.games import GAMES
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, ruling, sheet

SIX = contract("Boris", "6S", 8, Vera="whist")
DOWN = contract("Boris", "7S", 6, Vera="whist")
PASSED = all_pass(2, 3, 5)
BLIND_PASSED = all_pass(2, 3, 5, blind=True)
RETURNED = contract("Boris", "7S", 6, Vera="whist", Anna="half")
REVOKE = ruling("revoke", "Anna")
PLAIN = hearts_round(13, 13, 0, 0)
BLEAK = bleak_round("A10 B7 V9 G8 B2 V5 A6 G10 V9")

# option: (its other value, the number of players, the entries, and any other rules that it needs)
SITUATIONS = {
    "preference": {
        "convention": ("leningrad", 3, [DOWN]),
        "pool": (2, 3, [misere("Anna", 0)]),
        "stake": ("1.5", 3, [SIX]),
        "ends": ("total", 3, [adjustment(pool={"Anna": 60})]),
        "aid": (False, 3, [misere("Anna", 0)] * 3),
        "deals": (1, 3, [PASSED], {"ends": "deals", "deals": 2}),
        "penalties": ("code", 3, [ruling("looked-at-talon", "Anna"), PASSED], {"convention": "rostov"}),
        "five_seats": ("code", 5, [DOWN]),
        "half_whister_shares": (False, 3, [RETURNED], {"whist": "gentleman"}),
        "flat_consolation": (15, 3, [DOWN]),
        "blind_limit": (8, 3, [BLIND_PASSED] * 3),
        "bomb_order": ("code", 3, [PASSED, SIX], {"bombs": True}),
        "exit_by_misere": (False, 3, [PASSED, misere("Anna", 0), PASSED]),
        "exit_by_unwhisted": (False, 3, [PASSED, contract("Anna", "6S", Vera="half"), PASSED]),
        "responsibility": ("half", 3, [SIX]),
        "whist": ("gentleman", 3, [DOWN]),
        "whist_quotas": ([4, 3, 2, 1, 0], 3, [contract("Boris", "7S", 8, Vera="whist")]),
        "high_whist_liability": ("both", 3, [contract("Anna", "9S", 10, Boris="whist", Vera="whist")]),
        "half_whist": (False, 3, [contract("Anna", "6S", Vera="half")]),
        "stalingrad": (True, 3, [SIX]),
        "ten": ("checked", 3, [contract("Anna", "10S", 10)]),
        "without_three": (False, 3, [{"type": "without-three", "declarer": "Anna", "bid": "6S"}]),
        "blind": (True, 3, [DOWN | {"blind": True}]),
        "bombs": (True, 3, [PASSED, SIX]),
        "all_pass": ("whists", 3, [PASSED]),
        "all_pass_prices": ([2], 3, [PASSED]),
        "all_pass_exit": ([6, 7], 3, [PASSED, SIX]),
        "exit_by_failed": (False, 3, [PASSED, DOWN, PASSED]),
        "deal_moves_in_all_pass": (False, 3, [PASSED]),
        "amnesty": (False, 3, [PASSED]),
        "clean_bonus": ("mountain", 3, [all_pass(0, 5, 5)]),
        "dealer_clean_bonus": (False, 4, [all_pass(0, 3, 3, 4)]),
        "dealer_consolation": (False, 4, [DOWN]),
        "dealer_whist_liable": (False, 4, [contract("Boris", "6S", 8, Anna="whist")]),
        "pool_prize": (300, 3, [misere("Anna", 0)], {"ends": "first", "pool": 10}),
        "mountain_prize": (200, 3, [PASSED], {"ends": "deals", "deals": 1}),
        "talon_bonus": (True, 3, [SIX | {"talon": "marriage"}]),
        "refused_talon": (2, 4, [SIX | {"talon": "refused"}]),
        "hussar_divided": (False, 2, [misere("Anna", 1)]),
        "dummy_consolation": (True, 2, [contract("Anna", "7S", 6, Boris="whist")]),
    },
    "hearts": {
        "target": (13, 4, [PLAIN]),
        "rounds": (1, 4, [PLAIN]),
        "tie": ("play-on", 4, [PLAIN] * 8),
        "exact_target_halves": (True, 4, [adjustment(points={"Anna": 87}), PLAIN]),
        "partners": (True, 4, [hearts_round(0, 3, 20, 3)] * 5),
        "moon": ("subtract", 4, [hearts_round(26, 0, 0, 0)]),
        "variant": ("black-maria", 4, [REVOKE]),
        "queen_points": (26, 4, [REVOKE]),
        "removed": ("2S 2C 2D 2H", 4, [REVOKE]),
        "passes": (["scatter"], 4, [PLAIN]),
        "sun": (39, 4, [hearts_round(26, 0, 0, 0, sun=True)]),
        "jack_of_diamonds": (-10, 4, [PLAIN | {"jack": "Vera"}]),
        "no_trick_bonus": (-5, 4, [PLAIN | {"no_tricks": ["Vera"]}]),
    },
    "bleaktrick": {
        "rounds": (1, 4, [BLEAK]),
        "target": (10, 4, [BLEAK]),
        "threshold": (4, 4, [BLEAK]),
        "card_points": ([1] * 10, 4, [BLEAK]),
    },
}
# These change no score. The bidding and play tests cover the rules among them, and the app's tests the displays.
ELSEWHERE = {"jump_bids", "first_trick_ban", "queen_breaks_hearts", "currency", "whole_units", "minutes", "count_down"}


@pytest.mark.parametrize("game", GAMES)
def test_no_option_lacks_a_situation(game):
    assert set(GAMES[game].rules_type.model_fields) - ELSEWHERE == set(SITUATIONS[game])


@pytest.mark.parametrize(("game", "option"), [(game, option) for game in SITUATIONS for option in SITUATIONS[game]])
def test_the_option_changes_the_result(game, option):
    value, players, entries, *others = SITUATIONS[game][option]
    base = dict(*others)
    plain, changed = (sheet(*entries, game=game, players=players, **rules) for rules in (base, base | {option: value}))
    assert (plain.summary(), plain.warnings) != (changed.summary(), changed.warnings)


def test_a_fixed_number_of_deals_counts_all_passes_and_must_be_given():
    assert [line.table.deals_left for line in sheet(PASSED, SIX, ends="deals", deals=2).lines] == [1, 0]
    assert sheet(PASSED, SIX, ends="deals", deals=2).table.finished
    with pytest.raises(Impossible, match="DEALS_NOT_GIVEN"):
        sheet(ends="deals")


def test_by_the_code_the_player_on_the_dealers_right_plays_at_a_table_of_five():
    assert sheet(players=5, five_seats="code").table.hands.players == ("Boris", "Vera", "Dina")


def test_each_blind_all_pass_earns_its_own_bomb_for_all_but_those_who_looked():
    deals = [
        PASSED,
        BLIND_PASSED,
        BLIND_PASSED | {"open_pass": ["Vera"]},
        BLIND_PASSED,
        BLIND_PASSED,
        misere("Anna", 0),
    ]
    table = sheet(*deals, convention="classic", bomb_order="code", blind_limit=8).table
    assert [table.bombs(player) for player in table.seats] == [(4, 8, 8), (2, 4, 8, 8), (2, 8, 8)]


def test_a_failed_misere_does_not_end_a_run_that_no_misere_ends_and_a_checked_ten_is_played():
    assert sheet(PASSED, misere("Anna", 2), exit_by_misere=False).table.stage == 1
    assert sheet(PASSED, contract("Anna", "10S", 10), exit_by_unwhisted=False).table.stage == 0


def test_sport_is_leningrad_with_the_federations_changes():
    sport, leningrad = (dict(sheet(convention=name).table.rules) for name in ("sport", "leningrad"))
    assert {option: value for option, value in sport.items() if value != leningrad[option]} == {
        "convention": "sport",
        "high_whist_liability": "both",
        "without_three": False,
        "amnesty": False,
        "exit_by_misere": False,
        "exit_by_unwhisted": False,
        "talon_bonus": True,
        "dealer_whist_liable": False,
        "five_seats": "code",
        "penalties": "code",
    }
    assert sheet(DOWN, convention="sport").summary() == sheet(DOWN, convention="leningrad").summary()
