"""Reviews and odds against separate solves, and what they do to another table's save.

Run as `python -m benchmarks.analysis`. The exit status is 1 if a target fails. `benchmarks.phone` has a phone's times.
"""

import argparse
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, count
from statistics import fmean, median
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from benchmarks.server.club import evening, open_club, served
from benchmarks.server.phone import Phone
from benchmarks.solver import empty_caches
from referee.cards import ACE, Suit
from referee.preference.analysis.choices import weigh
from referee.preference.analysis.inputs import TALON, Cards, Choice, OneHand, WholeDeal, in_order, without
from referee.preference.analysis.odds import Odds, Sample, layouts, plan_of
from referee.preference.analysis.review import GAMES, review
from referee.preference.bids import Bid
from referee.preference.position import DECK, Position
from referee.preference.solver import solve
from scorekeeper.jobs.job import run_to_end

T = TypeVar("T")
TRUMPS = [game for game in GAMES.values() if not game.is_misere]


class Figure(NamedTuple):
    what: str
    ours: float
    baseline: float
    ratio: float
    target: float


def seeded_deal(seed: int) -> WholeDeal:
    """The talon goes to the hand that would have won the bidding: the one with most high cards and long suits."""
    cards = random.Random(seed).sample(DECK, len(DECK))

    def strength(hand: Cards) -> int:
        lengths = [sum(card.suit is suit for card in hand) for suit in Suit]
        return sum(max(0, card.rank - ACE + 3) for card in hand) + 2 * max(lengths)

    hands = tuple(in_order(cards[start : start + 10]) for start in (0, 10, 20))
    return WholeDeal(declarer=hands.index(max(hands, key=strength)), hands=hands, talon=tuple(cards[30:]))


def seeded_hand(seed: int, size: int) -> OneHand:
    deal = seeded_deal(seed)
    return OneHand(declarer=deal.declarer, hand=deal.twelve, layouts=size)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Each side starts with empty caches, and keeps them from solve to solve."""
    empty_caches()
    began = time.process_time()
    return work(), time.process_time() - began


def position(ten: Cards, defenders: tuple[Cards, Cards], declarer: int, contract: Bid) -> Position:
    hands = tuple((ten, *defenders)[(seat - declarer) % 3] for seat in range(3))
    return Position(contract=contract, declarer=declarer, leader=0, hands=hands)


def separately(positions: list[Position], arguments: argparse.Namespace) -> float:
    """The time of solving them all, estimated from `--sample` of them."""
    some = random.Random(0).sample(positions, min(arguments.sample, len(positions)))
    return timed(lambda: list(map(solve, some)))[1] * len(positions) / len(some)


def medians(what: str, times: list[tuple[float, float]], target: float) -> Figure:
    ours, baseline = map(median, zip(*times, strict=True))
    ratios = [one / other for one, other in times]
    print(f"  each: {' '.join(f'{ratio:.3f}' for ratio in ratios)}")
    return Figure(what, ours, baseline, median(ratios), target)


def reviews(arguments: argparse.Namespace) -> Iterator[Figure]:
    times = []
    for deal in map(seeded_deal, range(arguments.hands)):
        tens = [without(deal.twelve, pair) for pair in combinations(deal.twelve, TALON)]
        every = [position(ten, deal.defenders, deal.declarer, game) for ten in tens for game in GAMES.values()]
        times.append((timed(partial(run_to_end, review(deal)))[1], separately(every, arguments)))
    yield medians("a review ÷ 396 separate solves", times, 0.1)


def one_contract(arguments: argparse.Namespace) -> Iterator[Figure]:
    times = []
    for seed in range(arguments.hands):
        twelve = seeded_hand(seed, 3)
        discard, contract = run_to_end(weigh(twelve)).best[0].choice
        ten, seat = without(twelve.hand, discard), twelve.declarer
        hand = OneHand(declarer=seat, hand=ten, discard=discard, contract=contract, layouts=arguments.layouts)
        every = [position(ten, layout, seat, contract) for layout in layouts(hand)]
        times.append((timed(partial(run_to_end, weigh(hand)))[1], separately(every, arguments)))
    yield medians("the odds of one contract ÷ separate solves of its layouts", times, 0.5)


def choices(arguments: argparse.Namespace) -> Iterator[Figure]:
    times = []
    for seed in range(arguments.hands):
        hand, dice = seeded_hand(seed, arguments.layouts), random.Random(seed)
        tens, lies = [without(hand.hand, pair) for pair in combinations(hand.hand, TALON)], layouts(hand)
        some = [
            position(dice.choice(tens), dice.choice(lies), hand.declarer, TRUMPS[at % len(TRUMPS)])
            for at in range(arguments.sample)
        ]
        everything = separately(some, arguments) / len(some) * len(tens) * len(TRUMPS) * len(lies)
        times.append((timed(partial(run_to_end, weigh(hand)))[1], everything))
    yield medians("the choices for twelve cards ÷ every discard and trump on every layout", times, 0.02)


def best_of_all(hand: OneHand, known: Odds) -> float:
    """The whists of the best of every discard and contract, exactly.

    A choice is given up only when it could not pass the best so far even with its best result in every layout left.
    """
    sample, prices, size, best = Sample(hand), hand.prices(), hand.layouts, known.whists
    every = [Choice(pair, contract) for pair in combinations(hand.twelve, TALON) for contract in hand.contracts]
    most = {contract: float(max(prices.of(contract))) for contract in hand.contracts}

    def ceiling(choice: Choice, tried: int) -> float:
        return (sample.at_best(choice, tried)[0] * tried + most[choice.contract] * (size - tried)) / size

    for tried in (*range(10, size, 10), size):
        run_to_end(sample.solve(map(plan_of, every), tried))
        every = [choice for choice in every if ceiling(choice, tried) > best]
    for choice in sorted(every, key=lambda choice: ceiling(choice, size), reverse=True):
        if ceiling(choice, size) > best:
            best = max(best, run_to_end(sample.whists(choice, size)))
    return best


def first_choice(arguments: argparse.Namespace) -> Iterator[Figure]:
    gaps = []
    for seed in range(arguments.hands):
        hand = seeded_hand(seed, arguments.layouts)
        first = run_to_end(weigh(hand)).best[0]
        best = best_of_all(hand, first)
        print(f"  hand {seed}: {first.whists:.2f} ± {first.whists_margin:.2f}; of all, {best:.2f}", flush=True)
        gaps.append((best - first.whists, first.whists_margin))
    print(f"  mean gap: {fmean(gap for gap, _margin in gaps):.3f} whists")
    outside = sum(gap > margin + 1e-9 for gap, margin in gaps)
    yield Figure("hands whose first choice is behind by more than its margin", outside, len(gaps), outside, 0)


def address(seed: int) -> str:
    deal = seeded_deal(seed)
    hands = {f"hand{seat}": " ".join(map(str, hand)) for seat, hand in enumerate(deal.hands)}
    return f"/look-back/review/?{urlencode({'declarer': deal.declarer, **hands})}"


def saves(arguments: argparse.Namespace) -> Iterator[Figure]:
    seeds, waits = count(), []

    def look_back(phone: Phone, stop: threading.Event) -> None:
        while not stop.is_set():
            waits.append(served(phone.ask(f"{address(next(seeds))}&layouts={arguments.layouts}")).seconds)

    def save_for(seconds: float, phone: Phone) -> list[float]:
        end, times = time.monotonic() + seconds, []
        while time.monotonic() < end:
            times.append(served(phone.save(phone.next_deal())).seconds)
            time.sleep(0.2)
        return times

    alone, meanwhile = [], []
    with open_club() as club:
        asker = club.phone()
        asker.connection.timeout = 300
        # In turns, so that a change in the machine's load falls on both alike.
        for _round in range(3):
            alone += save_for(3, club.phone(club.start(evening(30))[0]))
            stop, keeper = threading.Event(), club.phone(club.start(evening(30))[0])
            with ThreadPoolExecutor(1) as pool:
                asking = pool.submit(look_back, asker, stop)
                time.sleep(2)  # until its processes have started
                meanwhile += save_for(3, keeper)
                stop.set()
            asking.result()
    print(f"  a whole page by the clock: {' '.join(f'{wait:.1f}' for wait in waits)} s")
    ours, baseline = median(meanwhile), median(alone)
    yield Figure("another table's save, meanwhile ÷ alone", ours, baseline, ours / baseline, 2)


PARTS = {"review": reviews, "odds": one_contract, "choices": choices, "first-choice": first_choice, "save": saves}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART")
    parser.add_argument("--hands", type=int, default=20, help="seeded hands in each part")
    parser.add_argument("--layouts", type=int, default=400)
    parser.add_argument("--sample", type=int, default=400, help="separate solves from which a baseline is estimated")
    arguments, failed = parser.parse_args(), False
    for part in arguments.only:
        for what, ours, baseline, ratio, target in PARTS[part](arguments):
            verdict = "FAILED" if ratio > target else "met"
            print(f"{what}: {ours:.3g} ÷ {baseline:.4g}; {ratio:.3g}, target {target}: {verdict}", flush=True)
            failed |= ratio > target
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
