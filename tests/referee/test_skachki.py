"""Skachki: the end at the first closed pool, and the two prizes."""

from fractions import Fraction

import pytest

from referee.preference.reasons import Why
from referee.preference.rules import CONVENTIONS, Rules
from referee.table import Account, Late
from tests.records import adjustment, all_pass, contract, misere, result, sheet

END = {"type": "end"}
MOUNTAINS = {"Anna": 30, "Boris": 40, "Vera": 10, "Gleb": 50}


def leg(pools, *entries, mountains=MOUNTAINS, **rules):
    """A leg that stands at these figures, with Anna to deal."""
    standing = adjustment(pool=pools, mountain=mountains)
    return sheet(standing, *entries, **{"convention": "skachki", "players": 4} | rules)


def seven(declarer, whister):
    """Made against a whister, with Anna dealing; it ends a run of all-passes."""
    return contract(declarer, "7S", 7, dealer="Anna", **{whister: "whist"})


def prizes(game):
    return {prize.race: prize.winners for prize in game.table.prizes}


def written(line, code):
    return {(one.player, one.on): one.amount for one in line.postings if one.reason.code is code}


def test_skachki_is_leningrad_with_its_own_end_and_prizes():
    own = {"pool": 22, "ends": "first", "exit_by_misere": False, "exit_by_unwhisted": False}
    own |= {"pool_prize": 300, "mountain_prize": 200}
    skachki, leningrad = Rules.read({"convention": "skachki"}), Rules.read({"convention": "leningrad"} | own)
    assert (skachki.model_copy(update={"convention": "leningrad"}), skachki.pool_worth) == (leningrad, 2)


@pytest.mark.parametrize("convention", sorted(CONVENTIONS.keys() - {"skachki"}))
def test_no_other_convention_has_prizes_or_is_known_to_a_merge_by_them(convention):
    rules = Rules.read({"convention": convention})
    assert (rules.pool_prize, rules.mountain_prize) == (0, 0)
    assert not rules.fingerprint().keys() & {"pool_prize", "mountain_prize"}


def test_the_deal_that_closes_the_first_pool_ends_the_leg_and_writes_both_prizes():
    game = leg({"Boris": 18}, seven("Boris", "Vera"))
    assert [line.table.finished for line in game.lines] == [False, True]
    assert written(game.lines[-1], Why.POOL_PRIZE) == {("Boris", on): 300 for on in ("Anna", "Vera", "Gleb")}
    assert written(game.lines[-1], Why.MOUNTAIN_PRIZE) == {("Vera", on): 200 for on in ("Anna", "Boris", "Gleb")}
    plain = leg({"Boris": 18}, seven("Boris", "Vera"), pool_prize=0, mountain_prize=0).table
    gained = {player: net - plain.results[player] for player, net in game.table.results.items()}
    assert (plain.finished, gained) == (True, {"Anna": -500, "Boris": 700, "Vera": 300, "Gleb": -500})


@pytest.mark.parametrize(
    "no_exit", [misere("Boris", 0), contract("Boris", "7S", Vera="pass", Gleb="pass")], ids=["misere", "unwhisted"]
)
def test_a_run_of_all_passes_puts_the_end_off_and_the_first_keeps_his_prize_though_overtaken(no_exit):
    overtaking = contract("Vera", "10S", 10, dealer="Anna", Gleb="whist")
    game = leg({"Boris": 18, "Vera": 21}, all_pass(1, 3, 3, 3), no_exit | {"dealer": "Anna"}, overtaking)
    assert [line.table.finished for line in game.lines] == [False, False, False, True]
    assert game.table.bullet.pool["Vera"] > game.table.bullet.pool["Boris"] >= 22
    assert prizes(game)[Account.POOL] == ("Boris",)


@pytest.mark.parametrize(("vera", "first"), [(21, ("Vera",)), (20, ("Boris", "Vera"))])
def test_of_two_who_close_in_one_deal_the_higher_pool_was_first(vera, first):
    game = leg({"Boris": 20, "Vera": vera}, all_pass(1, 0, 0, 9), seven("Boris", "Vera"))
    assert prizes(game)[Account.POOL] == first


def test_those_who_are_level_share_a_prize_and_write_nothing_on_each_other():
    game = leg({"Boris": 18}, seven("Boris", "Vera"), mountains={"Gleb": 6})
    shares = {(player, "Gleb"): Fraction(200, 3) for player in ("Anna", "Boris", "Vera")}
    assert written(game.lines[-1], Why.SHARED_PRIZE) == shares


def test_with_all_mountains_level_nobody_pays():
    assert prizes(leg({"Boris": 18}, seven("Boris", "Vera"), mountains={})) == {Account.POOL: ("Boris",)}


def test_a_leg_that_the_table_stops_sooner_has_no_prizes():
    assert prizes(leg({"Boris": 18}, END)) == {}
    assert prizes(leg({"Boris": 20}, all_pass(1, 0, 3, 6), END)) == {}
    assert prizes(leg({"Boris": 18}, END, seven("Boris", "Vera"))) == {}


def test_a_stop_after_the_end_leaves_the_prizes():
    assert prizes(leg({"Boris": 22}, END)) == {Account.POOL: ("Boris",), Account.MOUNTAIN: ("Vera",)}


def test_a_result_that_is_written_down_is_the_whole_result():
    assert sheet(result(5, -5, 0), convention="skachki").table.results == {"Anna": 5, "Boris": -5, "Vera": 0}


def test_raising_the_pool_takes_the_prizes_back_and_opens_the_race_again():
    entries = seven("Boris", "Vera"), {"type": "new-pool", "pool": 25}, misere("Gleb", 0, dealer="Anna")
    game = leg({"Boris": 18, "Gleb": 18}, *entries)
    assert [line.table.finished for line in game.lines] == [False, True, False, True]
    assert game.table.results == leg({"Boris": 18, "Gleb": 18}, *entries[::2], pool=25).table.results
    assert prizes(game)[Account.POOL] == ("Gleb",)


def test_an_all_pass_after_the_end_neither_reopens_the_leg_nor_pays_twice():
    game = leg({"Boris": 22}, all_pass(1, 3, 3, 3))
    assert (game.table.finished, game.table.bullet.whists_on("Boris", "Anna")) == (True, 300)
    assert [warning.code for _number, warning in game.warnings] == [Late.AFTER_THE_END]


def test_a_mountain_corrected_after_the_end_moves_its_prize():
    table = leg({"Boris": 22}, adjustment(mountain={"Vera": 25})).table
    assert (table.bullet.whists_on("Vera", "Gleb"), table.bullet.whists_on("Anna", "Gleb")) == (0, 200)


def test_one_who_has_left_neither_wins_nor_pays_and_a_newcomer_does():
    comings = {"type": "join", "player": "Dina"}, {"type": "leave", "player": "Vera"}
    game = leg({"Boris": 18}, *comings, adjustment(pool={"Boris": 4}))
    assert written(game.lines[-1], Why.MOUNTAIN_PRIZE) == {("Anna", on): 200 for on in ("Boris", "Gleb", "Dina")}
    assert game.table.results["Vera"] == game.before(2).results["Vera"]


def test_if_the_first_leaves_before_the_end_the_race_goes_on():
    table = leg({"Boris": 20}, all_pass(1, 0, 3, 6), {"type": "leave", "player": "Boris"}).table
    assert (table.first_to_the_pool, table.limits["pool"].reached) == ((), 0)


@pytest.mark.parametrize("entry", [{"type": "leave", "player": "Boris"}, {"type": "join", "player": "Dina"}])
def test_who_comes_or_goes_after_the_end_changes_no_prize(entry):
    game = leg({"Boris": 22}, entry)
    assert (game.table.finished, game.table.prizes) == (True, game.before(1).prizes)


def test_a_pool_closed_by_aid_does_not_share_the_helpers_prize():
    game = leg({"Boris": 21, "Vera": 21}, seven("Boris", "Vera"), aid=True)
    assert (game.table.bullet.pool["Vera"], prizes(game)[Account.POOL]) == (22, ("Boris",))


def test_under_another_ending_only_the_mountain_has_its_prize():
    assert prizes(leg({"Boris": 22}, seven("Boris", "Vera"), ends="deals", deals=1)) == {Account.MOUNTAIN: ("Vera",)}
    assert leg({"Boris": 22}, ends="time", minutes=60).table.races == []
