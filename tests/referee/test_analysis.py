"""Reviews and odds, against the plain solver and the outside cases."""

import random
from fractions import Fraction
from itertools import combinations
from statistics import fmean

import pytest

from referee.cards import read_cards
from referee.preference.analysis import counting
from referee.preference.analysis.choices import sensible_discards, weigh
from referee.preference.analysis.groups import Group, grouped
from referee.preference.analysis.inputs import OneHand, Unfit, WholeDeal, without
from referee.preference.analysis.odds import layouts
from referee.preference.analysis.prices import Prices
from referee.preference.analysis.review import review
from referee.preference.bids import MISERE, read_game
from referee.preference.position import DECK, Position, Unplayable
from referee.preference.rules import Rules
from referee.preference.solver import outcomes, solve
from referee.reasons import Format, Refusal
from referee.tricks import Misdealt
from scorekeeper.jobs.job import run_to_end
from tests.cases import cases

HANDS = ["AS KS QS JS 10S 9S AC KC 7D 7H", "8S 7S QC JC 10C AD KD QD 9H 8H", "9C 8C 7C JD 10D 9D KH QH JH 10H"]
DEAL = {"declarer": 0, "hands": HANDS, "talon": "8D AH"}
TEN = {"hand": "AS KS QS JS 8S 7S KC JC 10C AD", "discard": "7H 8H", "declarer": 0, "contract": "8S"}


def odds_of(**given):
    return run_to_end(weigh(OneHand.read(given)))


@pytest.mark.parametrize("case", cases("reviews")[2::9])
def test_outside_reviews(case):
    found = run_to_end(review(WholeDeal.read(case["input"])))
    for game, best in case["expect"]["best"].items():
        assert found.best[game] == (best["tricks"], tuple(map(read_cards, best["discards"])))


@pytest.mark.parametrize("case", cases("odds")[::3])
def test_outside_odds(case):
    odds = odds_of(**case["input"], layouts=30).own
    assert odds.made == pytest.approx(case["expect"]["made"], abs=odds.margin)
    if case["expect"]["made"] == 1:
        assert odds.whists == pytest.approx(case["expect"]["whists"], abs=0.4)


def test_the_costs_of_a_thrown_ace_a_timid_bid_and_a_lost_trick_add_up():
    costs = run_to_end(review(WholeDeal.read(DEAL | {"discard": "AH 7H", "contract": "7S", "taken": 7}))).costs
    assert [(str(line.choice.contract), line.tricks) for line in costs] == [("9S", 9), ("8S", 8), ("7S", 8), ("7S", 7)]
    # Nine brings 53⅓ less 8 whists, eight 40 less 12, and seven 26⅔ less 8 or 12.
    assert (costs.discard, costs.contract, costs.play) == (Fraction(52, 3), Fraction(28, 3), 4)


@pytest.mark.parametrize(
    ("rules", "players", "contract", "tricks", "whists"),
    [
        ({}, 3, "6S", 6, Fraction(16, 3)),
        ({}, 3, "6S", 9, Fraction(40, 3)),  # the defence passes
        ({"stalingrad": True}, 3, "6S", 7, 14),  # it may not
        ({}, 3, "7H", 6, Fraction(-80, 3) - 16 - 8),
        ({"pool": 1}, 4, "8NT", 8, 45 - 12),
        ({"convention": "leningrad"}, 3, "6C", 6, Fraction(32, 3)),
        ({}, 2, "misere", 1, -50),
    ],
)
def test_prices(rules, players, contract, tricks, whists):
    assert Prices(Rules.read(rules), players).of(read_game(contract))[tricks] == whists
    assert Prices(Rules.read(rules), players, factor=4).of(read_game(contract))[tricks] == 4 * whists


def test_one_lead_serves_all_layouts(monkeypatch):
    monkeypatch.setattr(counting, "TABLE_LIMIT", 300)  # so that the table is emptied on the way
    hand = OneHand.read(TEN | {"hand": "AS KS QS 8S AC QC 7C AD KH 9H", "contract": "6S", "layouts": 6, "seed": 1})
    seats = {"contract": "6S", "declarer": 0, "leader": 0}
    solved = [outcomes(Position.read(seats | {"hands": (hand.hand, *layout)})) for layout in layouts(hand)]
    prices = hand.prices().of(hand.contract)
    whists = {lead: fmean(prices[tricks[lead]] for tricks in solved) for lead in hand.hand}
    odds = run_to_end(weigh(hand)).own
    assert odds.whists == pytest.approx(max(whists.values())) == whists[odds.lead]
    assert odds.made == max(fmean(tricks[lead] >= 6 for tricks in solved) for lead in hand.hand)


def test_the_worst_layout_beats_the_contract():
    odds = odds_of(**TEN | {"declarer": 1, "layouts": 30}).own
    assert solve(Position.read({"contract": "8S", "declarer": 1, "leader": 0, "hands": odds.worst})).tricks < 8
    assert sum(odds.tricks.values()) == pytest.approx(1)


def test_a_timid_choice_is_shown_below_the_best():
    twelve = {"hand": f"{HANDS[0]} 8D AH", "declarer": 0, "layouts": 9}
    figures = odds_of(**twelve, discard="AH 7H", contract="7S", at_least="7S")
    assert (str(figures.best[0].choice.contract), figures.best[0].made) == ("9S", 1)
    assert figures.all[-1] is figures.own
    assert figures.own.is_behind(figures.best[0])
    assert figures.best[0].margin > 0


def test_a_misere_throws_from_the_top():
    twelve = read_cards("7S 8S 9S AS 7C 8C 9C 10C JC QC KC AC")
    assert {*sensible_discards(twelve, MISERE)} == {*map(read_cards, ["9S AS", "AS AC", "KC AC"])}


def test_groups_hold_every_discard_and_no_other():
    dice = random.Random(0)
    for count in (1, 2, 9, 30):
        pairs = dice.sample(list(combinations(DECK[:12], 2)), count)
        assert {pair for group in grouped(pairs) for pair in group.pairs} == {*pairs}
    assert grouped(combinations(DECK[:3], 2)) == [Group(DECK[:3])]


@pytest.mark.parametrize("talon", ["", "\nTalon: 8D AH"])
def test_a_pasted_deal_gives_the_declarer_his_twelve(talon):
    deal = WholeDeal.read({"declarer": 0, "hands": "\n".join(HANDS) + talon})
    assert deal.twelve == without(DECK, read_cards(" ".join(HANDS[1:])))


def test_a_pasted_discard_goes_with_the_contract():
    pasted = DEAL | {"hands": "\n".join([*HANDS, "Discard: 7D 7H", "Talon: 8D AH"])}
    assert WholeDeal.read(pasted | {"contract": "9S"}).own.discard == read_cards("7D 7H")
    assert WholeDeal.read(pasted).own is None


def test_a_table_shared_by_many_layouts_gives_each_its_own_answer():
    for contract, declarer in [("6S", 1), ("6NT", 2), ("misere", 1)]:
        hand = OneHand.read(TEN | {"contract": contract, "declarer": declarer, "layouts": 12})
        questions = [counting.Question((hand.hand, *layout), declarer, hand.contract, 6) for layout in layouts(hand)]
        shared = counting.Counter()
        assert list(map(shared.count, questions)) == [counting.Counter().count(one) for one in questions]


@pytest.mark.parametrize(
    ("model", "given", "code"),
    [
        (WholeDeal, DEAL | {"talon": "8D"}, Unfit.TALON_COUNT),
        (WholeDeal, DEAL | {"talon": "8D AS"}, Misdealt.CARD_TWICE),
        (WholeDeal, DEAL | {"hands": [HANDS[0], "8S", HANDS[2]]}, Unfit.DEFENDERS_COUNT),
        (WholeDeal, DEAL | {"hands": ["AS", *HANDS[1:]]}, Unfit.DECLARERS_COUNT),
        (WholeDeal, DEAL | {"hands": [f"{HANDS[0]} 8D AH", *HANDS[1:]], "talon": "8D 8S"}, Unfit.TALON_NOT_HELD),
        (WholeDeal, DEAL | {"discard": "8S 7H", "contract": "7S"}, Unfit.DISCARD_NOT_HELD),
        (WholeDeal, DEAL | {"discard": "7H", "contract": "7S"}, Unfit.DISCARD_COUNT),
        (WholeDeal, DEAL | {"taken": 7}, Format.MISSING),
        (OneHand, TEN | {"discard": "AS 7H"}, Misdealt.CARD_TWICE),
        (OneHand, TEN | {"contract": "8"}, Unplayable.NO_SUIT),
        (OneHand, TEN | {"at_least": "8H"}, Unfit.BELOW_THE_BID),
        (OneHand, TEN | {"discard": None, "contract": None}, Format.MISSING),
        (OneHand, TEN | {"layouts": 10_001}, Format.OUT_OF_RANGE),
    ],
)
def test_refusals(model, given, code):
    with pytest.raises(Refusal) as refused:
        model.read(given)
    assert refused.value.reason.code is code
