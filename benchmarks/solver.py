"""Time the open-hand solver against an exhaustive search, then look for its worst case among random deals.

Run as `python -m benchmarks.solver`. The exit status is 1 if the two disagree or the solver is not fast enough.
"""

import argparse
import json
import os
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.exhaustive import solve_exhaustively
from referee.preference.position import DECK, Position
from referee.preference.search import bounds, ordering, proofs
from referee.preference.solver import TABLE_LIMIT, TIME_LIMIT, Solver, Verdict, solve

# The folder that `tests.cases` reads; importing that module would need pytest.
FOLDER = Path(os.environ.get("SCOREKEEPER_CASES", Path(__file__).resolve().parents[2] / "shared" / "cases"))
REQUIRED_RATIO = 100
CONTRACTS = ("6S", "6C", "6D", "6H", "6NT", "misere", "misere")


def random_deals(count: int) -> list[Position]:
    """Half go to any hand, half to the hand best suited: a close misère is harder to decide than a hopeless one."""
    dice = random.Random(0)
    deals = []
    for index in range(count):
        contract = CONTRACTS[index % len(CONTRACTS)]
        cards = dice.sample(DECK, 30)
        hands = [cards[:10], cards[10:20], cards[20:]]
        if dice.random() < 0.5:
            hands.sort(key=lambda hand: sum(card.rank for card in hand), reverse=contract != "misere")
        deals.append(Position.read({"contract": contract, "declarer": 0, "leader": dice.randrange(3), "hands": hands}))
    return deals


def known_positions() -> list[Position]:
    path = FOLDER / "open-hands.jsonl"
    if not path.exists():
        print(f"No cases at {path}: using seeded random deals instead.")
        return random_deals(18)
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Position.read({key: case[key] for key in Position.model_fields if key in case}) for case in cases]


def empty_caches() -> None:
    for module in (bounds, ordering, proofs):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()


def solve_cold(position: Position) -> tuple[Verdict, float]:
    empty_caches()
    return timed(solve, position)


def timed(method: Callable[[Position], Verdict], position: Position) -> tuple[Verdict, float]:
    start = time.process_time()
    verdict = method(position)
    return verdict, time.process_time() - start


def report(label: str, seconds: list[float]) -> None:
    print(f"  {label:<26} median {median(seconds) * 1000:8.1f} ms   worst {max(seconds) * 1000:8.1f} ms", flush=True)


def compare(positions: list[Position]) -> bool:
    print(f"{len(positions)} positions, CPU time", flush=True)
    runs = {
        "solver, caches empty": [solve_cold(position) for position in positions],
        "solver, caches kept": [timed(solve, position) for position in positions],
        "exhaustive search": [timed(solve_exhaustively, position) for position in positions],
    }
    for label, run in runs.items():
        report(label, [seconds for _, seconds in run])
    cold, kept, baseline = (median(seconds for _, seconds in run) for run in runs.values())
    print(f"  ratio of medians: {baseline / cold:.0f} with caches empty, {baseline / kept:.0f} with caches kept")
    agree = len({tuple(verdict for verdict, _ in run) for run in runs.values()}) == 1
    if not agree:
        print("FAILED: the verdicts differ")
    if baseline < REQUIRED_RATIO * cold:
        print(f"FAILED: the ratio with caches empty is below {REQUIRED_RATIO}")
    return agree and baseline >= REQUIRED_RATIO * cold


def survey(deals: list[Position]) -> None:
    print(f"{len(deals)} random full deals, CPU time", flush=True)
    verdicts, every_card, sizes = [], [], []
    steps = []
    for deal in deals:
        began, solver = time.process_time(), Solver(deal)
        solver.verdict()
        verdicts.append(time.process_time() - began)
        solver.outcomes()
        every_card.append(time.process_time() - began)
        sizes.append(solver.table_size)
        solver, found = Solver(deal), None
        while found is None:
            began, found = time.process_time(), solver.step()
            steps.append(time.process_time() - began)
    report("verdict", verdicts)
    report("and every card's outcome", every_card)
    report("one step of a job", steps)
    print(f"  largest table: {max(sizes):,} positions; limits: {TABLE_LIMIT:,} positions, {TIME_LIMIT} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=600, help="random deals to survey; 0 for none")
    count = parser.parse_args().deals
    passed = compare(known_positions())
    if count > 0:
        survey(random_deals(count))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
