import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from referee.cards import read_cards
from referee.preference.position import DECK, Position, play
from referee.preference.solver import Limit, Solver, TooHard, Verdict, outcomes, solve
from referee.tricks import follow, taker
from tests.cases import cases

CONTRACTS = ["6S", "6C", "6D", "6H", "6NT", "misere"]


def table(contract, *hands, leader=0, trick=""):
    return Position.read({"contract": contract, "declarer": 0, "leader": leader, "hands": hands, "trick": trick})


def deal(dice, contract, size):
    # Few suits make for long holdings, where the finesses and the throw-ins are.
    suits = dice.sample(range(4), dice.randint(-(-3 * size // 8), 4))
    cards = dice.sample([card for card in DECK if card.suit in suits], 3 * size)
    seats = {"declarer": dice.randrange(3), "leader": dice.randrange(3)}
    return Position.read({"contract": contract, "hands": [cards[0::3], cards[1::3], cards[2::3]], **seats})


def minimax(position):
    """The result of each legal card, from the rules alone."""
    trumps = position.contract.trumps

    def results(hands, leader, trick):
        seat = (leader + len(trick)) % 3
        return {
            card: value(tuple(tuple(held for held in hand if held != card) for hand in hands), leader, (*trick, card))
            for card in follow(hands[seat], trick, trumps).cards
        }

    @cache
    def value(hands, leader, trick):
        if len(trick) == 3:
            winner = (leader + taker(trick, trumps)) % 3
            return (winner == position.declarer) + value(hands, winner, ())
        return preference(position, (leader + len(trick)) % 3)(results(hands, leader, trick).values(), default=0)

    return results(position.hands, position.leader, position.trick)


def preference(position, seat):
    return max if (seat == position.declarer) != position.contract.is_misere else min


@pytest.fixture
def long_misere():
    return table("misere", "♠K97 ♣Q8 ♦J97 ♥107", "♠AJ8 ♣K107 ♦Q8 ♥K9", "♠Q10 ♣AJ9 ♦K10 ♥QJ8")


@pytest.mark.parametrize("case", cases("open-hands"))
def test_open_hand_with_a_known_answer(case):
    position = Position.read({key: value for key, value in case.items() if key in Position.model_fields})
    verdict = solve(position)
    assert verdict.tricks == case["tricks"]
    assert sorted(verdict.best) == sorted(read_cards(case["best"]))


@pytest.mark.parametrize("on_the_table", [0, 1, 2])
@pytest.mark.parametrize("contract", CONTRACTS)
def test_small_endings_come_out_as_when_every_line_is_played(contract, on_the_table):
    dice = random.Random(f"{contract} {on_the_table}")
    for size in [1, 2, 5] + [3, 3, 4] * 6:
        position = deal(dice, contract, size)
        for _ in range(on_the_table):
            position = play(position, [dice.choice(position.choice.cards)]).position
        expected = minimax(position)
        tricks = preference(position, position.to_play)(expected.values())
        assert list(outcomes(position).items()) == list(expected.items()), position
        assert solve(position) == Verdict(tricks, tuple(card for card in expected if expected[card] == tricks)), (
            position
        )


@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_deal_played_out_with_best_cards_ends_as_the_verdict_said(contract):
    dice = random.Random(contract)
    position = deal(dice, contract, 9)
    owed = solve(position).tricks
    while position:
        verdict = solve(position)
        assert verdict.tricks == owed
        playout = play(position, [dice.choice(verdict.best)])
        position, owed = playout.position, owed - playout.won
    assert owed == 0


def test_declarer_throws_a_defender_in_to_get_a_lead_into_his_tenace():
    position = table("6NT", "AS QS 7H", "KS JS AH", "7D 8D 9D")
    assert solve(position) == Verdict(2, read_cards("7H"))
    assert outcomes(position) == dict(zip(read_cards("AS QS 7H"), [1, 1, 2], strict=True))


def test_defender_without_the_suit_must_trump_his_partners_ace():
    position = table("6S", "7H 8S", "AH 7D", "9S 8D", leader=1)
    assert outcomes(position)[read_cards("AH")[0]] == 1


def test_card_on_the_table_parts_two_neighbours_in_a_hand():
    position = table("misere", "10S 8S", "7H", "7D", leader=1, trick="9S 7S")
    assert solve(position) == Verdict(0, read_cards("8S"))


def test_equal_cards_are_all_named_in_the_order_of_the_hand():
    assert solve(table("6NT", "QS AS KS", "7S 8S 9S", "7H 8H 9H")).best == read_cards("QS AS KS")


def test_referee_gives_up_when_time_runs_out(long_misere):
    with pytest.raises(TooHard) as refusal:
        solve(long_misere, seconds=0)
    assert refusal.value.reason == Limit.OUT_OF_TIME(seconds=0)


@pytest.mark.parametrize("ask", [solve, outcomes])
def test_referee_gives_up_when_there_is_too_much_to_remember(long_misere, ask):
    with pytest.raises(TooHard) as refusal:
        ask(long_misere, table_limit=100)
    assert refusal.value.reason == Limit.OUT_OF_MEMORY(positions=100)


def test_long_think_in_short_steps_comes_to_the_same_outcomes(long_misere):
    solver, sizes = Solver(long_misere), [0]
    while (found := solver.step(checks=2)) is None:
        sizes.append(solver.table_size)
        assert sizes[-1] - sizes[-2] < 200
    assert len(sizes) > 10
    assert found == Solver(long_misere).outcomes()


def test_tables_that_ask_at_once_get_the_same_verdicts_as_alone():
    dice = random.Random(1)
    positions = [deal(dice, contract, 8) for contract in CONTRACTS]
    with ThreadPoolExecutor(len(positions)) as threads:
        together = list(threads.map(solve, positions))
    assert together == list(map(solve, positions))
