"""Anna deals first. With three players Boris and Vera defend against her; with four she sits out."""

import pytest

from referee import Impossible
from referee.preference.reasons import Cannot, Odd
from referee.table import Late
from tests.records import adjustment, all_pass, contract, misere, score, sheet


def written(*entries, **set_up):
    """The non-zero figures, such as {"Anna pool": 2, "Boris on Anna": 8}."""
    found = score(*entries, **set_up)
    figures = {f"{name} {account}": n for account in ("pool", "mountain") for name, n in found[account].items()}
    figures |= {f"{name} on {on}": n for name, whists in found["whists"].items() for on, n in whists.items()}
    return {cell: amount for cell, amount in figures.items() if amount}


def test_a_lone_whister_writes_all_the_defences_tricks():
    assert written(contract("Anna", "6S", 6, Boris="whist", Vera="pass")) == {"Anna pool": 2, "Boris on Anna": 8}


@pytest.mark.parametrize(("bid", "value"), [("6NT", 2), ("7", 4), ("8H", 6), ("9C", 8), ("10D", 10)])
def test_a_game_that_nobody_whists_is_made(bid, value):
    assert written(contract("Anna", bid, Boris="pass", Vera="pass")) == {"Anna pool": value}


def test_lone_whister_pays_for_the_whole_shortfall():
    figures = written(contract("Anna", "6S", 9, Boris="whist", Vera="pass"))
    assert figures == {"Anna pool": 2, "Boris on Anna": 2, "Boris mountain": 6}


def test_of_two_whisters_only_the_one_below_his_half_pays():
    figures = written(contract("Anna", "6S", {"Anna": 7, "Boris": 3, "Vera": 0}, Boris="whist", Vera="whist"))
    assert figures == {"Anna pool": 2, "Boris on Anna": 6, "Vera mountain": 2}


def test_nobody_pays_when_the_defence_has_its_tricks_in_total():
    figures = written(contract("Anna", "6S", {"Anna": 6, "Boris": 4}, Boris="whist", Vera="whist"))
    assert figures == {"Anna pool": 2, "Boris on Anna": 8}


@pytest.mark.parametrize(
    ("liability", "mountains"),
    [
        ("last", {"Vera mountain": 6}),
        ("both", {"Boris mountain": 6, "Vera mountain": 6}),
        ("shared", {"Boris mountain": 3, "Vera mountain": 3}),
    ],
)
def test_two_whisters_who_miss_their_one_trick(liability, mountains):
    deal = contract("Anna", "8S", 10, Boris="whist", Vera="whist")
    assert written(deal, high_whist_liability=liability) == {"Anna pool": 6} | mountains


@pytest.mark.parametrize(
    ("convention", "expected"),
    [
        ("sochi", {"Anna mountain": 8, "Boris on Anna": 28, "Vera on Anna": 8}),
        ("leningrad", {"Anna mountain": 16, "Boris on Anna": 36, "Vera on Anna": 36}),
        ("rostov", {"Anna mountain": 8, "Boris on Anna": 30, "Vera on Anna": 30}),
    ],
)
def test_a_seven_two_down_pays_consolation_to_the_passer_too(convention, expected):
    assert written(contract("Anna", "7H", 5, Boris="whist", Vera="pass"), convention=convention) == expected


def test_a_whister_who_plays_alone_answers_for_one_share():
    figures = written(contract("Anna", "6S", {"Anna": 9, "Boris": 0}, Boris="alone", Vera="pass"))
    assert figures == {"Anna pool": 2, "Boris mountain": 4}


@pytest.mark.parametrize(("bid", "pool"), [("6S", 2), ("7S", 4)])
def test_a_half_whist_writes_half_the_owed_tricks_without_play(bid, pool):
    assert written(contract("Anna", bid, Boris="pass", Vera="half")) == {"Anna pool": pool, "Vera on Anna": 4}


def test_the_dealers_whist_voids_a_half_whist_and_shares_nothing():
    deal = contract("Boris", "6S", 5, Vera="pass", Gleb="half", Anna="whist")
    figures = written(deal, players=4, whist="gentleman", dealer_consolation=False)
    assert figures == {"Boris mountain": 2, "Anna on Boris": 12, "Vera on Boris": 2, "Gleb on Boris": 2}


def test_a_checked_ten_writes_whists_only_when_it_fails():
    assert written(contract("Anna", "10S", 10), ten="checked") == {"Anna pool": 10}
    failed = written(contract("Anna", "10S", {"Anna": 9, "Vera": 1}), ten="checked")
    assert failed == {"Anna mountain": 10, "Boris on Anna": 10, "Vera on Anna": 20}


def test_without_three_pays_no_whists():
    assert written({"type": "without-three", "declarer": "Anna", "bid": "7S"}) == {"Anna mountain": 12}


def test_the_talon_bonus_goes_to_an_idle_dealer_or_half_to_each_opponent():
    idle = written(contract("Boris", "7S", Vera="pass", Gleb="pass", talon="two-aces"), players=4, talon_bonus=True)
    assert idle == {"Boris pool": 4, "Anna on Boris": 12}
    playing = written(contract("Anna", "7S", Boris="pass", Vera="pass", talon="ace"), talon_bonus=True)
    assert playing == {"Anna pool": 4, "Boris on Anna": 2, "Vera on Anna": 2}


def test_a_look_at_the_discard_costs_the_declarer_a_trick_but_gives_the_defence_none():
    figures = written(contract("Anna", "6S", 6, Boris="whist", Vera="pass", looked_at_discard=True))
    assert figures == {"Anna mountain": 2, "Boris on Anna": 10, "Vera on Anna": 2}


def test_misere_made_caught_and_shared():
    assert written(misere("Anna", 0)) == {"Anna pool": 10}
    assert written(misere("Anna", 2), convention="leningrad") == {"Anna mountain": 40}
    assert written(misere("Boris", 1, shared=True), players=4) == {"Anna mountain": 5, "Boris mountain": 5}


def test_all_pass_prices_rise_through_a_run_and_the_last_repeats():
    assert written(*[all_pass(3, 3, 4)] * 4, amnesty=False)["Vera mountain"] == 4 * (1 + 2 + 3 + 3)


def test_a_clean_all_pass_earns_a_tricks_price():
    figures = written(all_pass(0, 0, 4, 6), players=4)
    assert figures == {"Anna pool": 1, "Boris pool": 1, "Vera mountain": 4, "Gleb mountain": 6}


def test_five_players_have_no_amnesty():
    assert written(all_pass(1, 2, 3, 4), players=5)["Anna mountain"] == 1


def test_a_rostov_all_pass_is_written_in_whists():
    assert written(all_pass(3, 3, 4), convention="rostov") == {"Anna on Vera": 10, "Boris on Vera": 10}
    assert written(all_pass(1, 4, 5), convention="rostov") == {"Anna on Boris": 20, "Anna on Vera": 25}


def test_a_second_blind_all_pass_counts_four_times():
    assert written(*[all_pass(3, 3, 4, blind=True)] * 2, convention="classic") == {"Vera mountain": 2 + 4}


def test_a_blind_eight_on_a_bomb_of_four_writes_48():
    eight = contract("Anna", "8S", Boris="pass", Vera="pass", blind=True)
    assert written(all_pass(3, 3, 4), all_pass(3, 3, 4), eight, convention="classic", pool=100)["Anna pool"] == 48


def test_a_bomb_lasts_until_its_owner_makes_a_game():
    table = sheet(all_pass(3, 3, 4), misere("Anna", 1), misere("Boris", 0), all_pass(3, 3, 4), bombs=True).table
    assert [table.bombs(player) for player in table.seats] == [(2, 2), (2,), (2, 2)]


def test_aid_goes_to_the_highest_open_pool_and_the_rest_comes_off_the_mountain():
    pools = adjustment(pool={"Anna": 9, "Boris": 7, "Vera": 8})
    assert written(pools, misere("Anna", 0), pool=10) == {
        "Anna pool": 10,
        "Boris pool": 10,
        "Vera pool": 10,
        "Anna on Vera": 20,
        "Anna on Boris": 30,
        "Anna mountain": -4,
    }


@pytest.mark.parametrize(
    ("entry", "players", "cause"),
    [
        (all_pass(3, 4, 4), 3, Cannot.WRONG_TOTAL),
        (all_pass(3, 3, 2, 2), 4, Cannot.DEALER_TAKES_TOO_MANY),
        (all_pass(1, 3, 3, 2, 1), 5, Cannot.SITS_OUT),
        (misere("Anna", 11), 3, Cannot.WRONG_TOTAL),
        (misere("Anna", 0), 4, Cannot.SITS_OUT),
        (misere("Anna", 0, shared=True), 3, Cannot.NOBODY_TO_SHARE_WITH),
        (contract("Anna", "6S", 11, Boris="whist"), 3, Cannot.WRONG_TOTAL),
        (contract("Anna", "6S", 6), 3, Cannot.DEFENCE_MISSING),
        (contract("Anna", "6S", Boris="whist"), 3, Cannot.TRICKS_MISSING),
        (contract("Anna", "6S", 6, Boris="whist", Vera="whist"), 3, Cannot.TRICKS_MISSING),
        (contract("Anna", "6S", 6, Anna="whist"), 3, Cannot.DEFENDS_HIMSELF),
        (contract("Boris", "6S", 6, Anna="whist", Vera="whist"), 4, Cannot.DEALER_WHISTS_TOO),
        (contract("Boris", "6S", Anna="half"), 4, Cannot.DEALER_ONLY_WHISTS),
        (adjustment(whists={"Anna": {"Anna": 3}}), 3, Cannot.WHISTS_ON_HIMSELF),
    ],
)
def test_an_impossible_entry_is_refused_with_its_number(entry, players, cause):
    with pytest.raises(Impossible) as refused:
        sheet(adjustment(), entry, players=players)
    assert (refused.value.entry, refused.value.reason.code) == (2, cause)


@pytest.mark.parametrize(
    ("entries", "rules", "warning"),
    [
        ([contract("Anna", "6S", 6, Boris="whist", Vera="pass")], {"stalingrad": True}, Odd.MUST_WHIST),
        ([contract("Anna", "6H", 6, Boris="whist", blind=True)], {"blind": True}, Odd.MUST_WHIST),
        ([all_pass(3, 3, 4), contract("Anna", "6S", Boris="pass")], {"all_pass_exit": [6, 7]}, Odd.BELOW_THE_EXIT),
        ([contract("Anna", "7S", Vera="half")], {"half_whist": False}, Odd.NO_HALF_WHIST),
        ([contract("Anna", "8S", Vera="half")], {}, Odd.HALF_WHIST_TOO_HIGH),
        ([contract("Anna", "7S", Boris="half")], {}, Odd.HALF_WHIST_OUT_OF_TURN),
        ([contract("Anna", "7S", Boris="pass", blind=True)], {}, Odd.NO_BLIND_PLAY),
        ([contract("Anna", "7S", Boris="pass", blind=True, talon="ace")], {"blind": True}, Odd.BLIND_TALON_SHOWN),
        ([contract("Anna", "10S", 10)], {}, Odd.TEN_IS_WHISTED),
        ([contract("Anna", "10S", 10, Boris="whist")], {"ten": "checked"}, Odd.TEN_IS_CHECKED),
        ([{"type": "without-three", "declarer": "Anna", "bid": "6S"}], {"without_three": False}, Odd.NO_WITHOUT_THREE),
        ([{"type": "end"}, misere("Anna", 0)], {}, Late.AFTER_THE_END),
    ],
)
def test_an_irregular_deal_is_scored_with_a_warning(entries, rules, warning):
    scored = sheet(*entries, **rules)
    assert [(number, reason.code) for number, reason in scored.warnings] == [(len(entries), warning)]
    assert scored.lines[-1].postings


@pytest.mark.parametrize("defence", [{"Vera": "whist", "Gleb": "whist"}, {"Anna": "whist"}])
def test_the_dealer_may_be_listed_with_no_tricks(defence):
    tricks = {"Boris": 6, "Vera": 2, "Gleb": 2}
    listed, unlisted = (contract("Boris", "6S", counts, **defence) for counts in (tricks | {"Anna": 0}, tricks))
    assert written(listed, players=4) == written(unlisted, players=4)
