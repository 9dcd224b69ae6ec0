"""Every row of the infraction tables, as the referee scores it."""

from fractions import Fraction

import pytest

from referee.preference import rulings
from referee.preference.bids import Bid
from referee.preference.reasons import Cannot, Odd
from referee.reasons import Impossible
from tests.records import NAMES, all_pass, contract, ruling, score, sheet

UNPRICED = {
    "preference": [
        "changed-discard",
        "misnamed-suit",
        "bid-off-ladder",
        "bid-out-of-turn",
        "advice",
        "showed-cards",
        "looked-at-cards",
        "revoke",
        "lead-out-of-turn",
        "other",
    ],
    "hearts": ["lead-out-of-turn", "card-short", "early-heart", "wrong-first-lead", "looked-at-pass", "other"],
    "bleaktrick": ["revoke", "lead-out-of-turn", "misdeal", "other"],
}


def written(*entries, **set_up):
    postings = sheet(*entries, **set_up).lines[-1].postings
    return [(player, on or account.value, amount) for player, account, amount, _reason, on in postings]


def warned(*entries, **set_up):
    return [warning.code for _number, warning in sheet(*entries, **set_up).warnings]


@pytest.mark.parametrize(
    ("game", "infraction"), [("preference", "misdeal"), ("hearts", "misdeal"), ("hearts", "faced-card")]
)
def test_a_misdeal_keeps_the_dealer_and_the_pass_and_writes_nothing(game, infraction):
    assert score(ruling(infraction, "Anna"), game=game, players=4) == score(game=game, players=4)


def test_a_dealer_who_hands_over_a_missing_card_makes_good_the_harm_and_the_deal_goes_on():
    handed = ruling("misdeal", "Anna", injured={"Vera": "7"})
    assert written(handed, players=4) == [("Vera", "Anna", 18)]
    assert score(handed, players=4)["dealer"] == "Anna"


def test_a_look_at_the_talon_costs_five_even_for_the_dealer():
    assert written(ruling("looked-at-talon", "Anna"), players=4) == [("Anna", "mountain", 5)]


@pytest.mark.parametrize(("convention", "price"), [("sochi", 6), ("leningrad", 12)])
def test_the_second_price_for_a_look_is_one_undertrick(convention, price):
    look = ruling("looked-at-talon", "Boris", bid="8H")
    assert written(look, convention=convention) == [("Boris", "mountain", price)]


def test_whoever_looked_may_neither_bid_nor_whist_and_owes_the_first_two_tricks():
    look = ruling("looked-at-talon", "Boris")
    assert warned(look, contract("Boris", "6S", Anna="pass", Vera="pass")) == [Odd.BARRED_FROM_BIDDING]
    assert warned(look, contract("Anna", "6S", 6, Boris="whist", Vera="pass")) == [Odd.BARRED_FROM_WHISTING]
    assert warned(look, all_pass(4, 1, 5)) == [Odd.OWES_FIRST_TRICKS]
    assert warned(look, all_pass(4, 2, 4), contract("Boris", "6S", Anna="pass", Vera="pass")) == []


def test_a_look_that_harms_somebody_is_compensated_too_and_ends_the_deal():
    look = ruling("looked-at-talon", "Boris", injured={"Vera": "9"})
    assert written(look, players=4) == [("Boris", "mountain", 5), ("Vera", "Boris", 52)]
    assert score(look, players=4)["dealer"] == "Boris"


def test_whoever_took_the_talon_by_mistake_may_whist_but_not_bid():
    took = ruling("took-talon", "Boris")
    assert written(took) == []
    assert warned(took, contract("Boris", "6S", Anna="pass", Vera="pass")) == [Odd.BARRED_FROM_BIDDING]
    assert warned(took, contract("Anna", "6S", 6, Boris="whist", Vera="pass")) == []


def test_an_exposed_talon_with_one_yet_to_bid_changes_nothing():
    assert score(ruling("exposed-talon", "Boris")) == score()


def test_an_exposed_talon_costs_52_whists_for_a_nine_and_7_for_a_six():
    exposed = ruling("exposed-talon", "Boris", injured={"Vera": "9", "Gleb": "6"})
    assert written(exposed, players=4) == [("Vera", "Boris", 52), ("Gleb", "Boris", 7)]
    assert score(exposed, players=4)["dealer"] == "Boris"


@pytest.mark.parametrize("convention", ["sochi", "leningrad", "rostov"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("level", [6, 7, 8, 9, 10])
def test_compensation_is_what_the_game_would_have_netted(convention, players, level):
    whister = "Anna" if players == 2 else "Vera"
    # Whisting a ten would add the whister's own penalty, which is no part of the game's worth.
    defence = {whister: "whist" if level < 10 else "pass"}
    made = sheet(contract("Boris", level, level, **defence), players=players, convention=convention).table
    assert rulings.compensation("Boris", "Anna", Bid(level), made.rules, players).amount == made.results["Boris"]


@pytest.mark.parametrize("infraction", ["wrong-card-count", "refused-to-play"])
def test_a_declarer_forfeits_two_undertricks_without_whists(infraction):
    forfeit = ruling(infraction, "Boris", bid="7D")
    assert written(forfeit) == [("Boris", "mountain", 8)]
    assert score(forfeit)["dealer"] == "Boris"


def test_another_player_with_the_wrong_count_compensates_the_others():
    miscount = ruling("wrong-card-count", "Vera", injured={"Anna": "misere"})
    assert written(miscount) == [("Anna", "Vera", Fraction(200, 3))]


def test_a_look_at_the_discard_sets_a_contract_that_was_just_made():
    looked = contract("Anna", "6S", 6, Boris="whist", Vera="pass", looked_at_discard=True)
    assert written(looked) == [("Anna", "mountain", 2), ("Boris", "Anna", 8), ("Boris", "Anna", 2), ("Vera", "Anna", 2)]


def test_a_misnamed_contract_is_withdrawn_only_with_two_cards_or_fewer_and_never_in_a_tournament():
    assert [rulings.may_withdraw(cards) for cards in range(5)] == [True, True, True, False, False]
    assert not rulings.may_withdraw(0, tournament=True)


def test_a_misnamed_eight_of_clubs_costs_564_whists():
    assert rulings.cost_if_it_stands(Bid(8, "C"), 0, sheet(players=4).table.rules, 4) == (564, 48, 204)


@pytest.mark.parametrize("convention", ["sochi", "leningrad", "rostov"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_cost_of_a_contract_that_stands_is_what_the_sheet_would_show(convention, players):
    defence = {"Anna": "whist"} if players == 2 else {"Vera": "whist"}
    table = sheet(contract("Boris", "8C", 3, **defence), players=players, convention=convention).table
    assert rulings.cost_if_it_stands(Bid(8, "C"), 3, table.rules, players).total == -table.results["Boris"]


@pytest.mark.parametrize(("game", "infraction"), [(game, name) for game in UNPRICED for name in UNPRICED[game]])
def test_an_infraction_without_a_price_costs_only_what_the_table_agrees(game, infraction):
    account = "mountain" if game == "preference" else "points"
    assert score(ruling(infraction, "Vera"), game=game) == score(game=game)
    assert written(ruling(infraction, "Vera", **{account: {"Vera": 3}}), game=game) == [("Vera", account, 3)]


@pytest.mark.parametrize(("players", "points"), [(2, 22), (4, 26)])
def test_a_late_revoke_in_hearts_takes_all_the_points_and_is_no_moon(players, points):
    after = score(ruling("revoke", "Boris"), game="hearts", players=players)
    assert after["totals"] == dict.fromkeys(NAMES[:players], 0) | {"Boris": points}
    assert after["dealer"] == "Boris"


def test_an_early_revoke_in_hearts_is_free():
    assert score(ruling("revoke", "Boris", corrected=True), game="hearts") == score(game="hearts")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (ruling("refused-to-play", "Boris"), Cannot.BID_MISSING),
        (ruling("refused-to-play", "Anna", bid="7"), Cannot.SITS_OUT),
        (ruling("exposed-talon", "Boris", injured={"Boris": "7"}), Cannot.INJURED_HIMSELF),
        (ruling("advice", "Boris", injured={"Vera": "7"}), Cannot.NOT_FOR_THIS_RULING),
    ],
)
def test_a_ruling_that_cannot_be_is_refused_with_its_cause(entry, cause):
    with pytest.raises(Impossible) as refused:
        sheet(entry, players=4)
    assert refused.value.reason.code is cause
