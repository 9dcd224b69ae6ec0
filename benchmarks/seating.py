"""The repeats in seating plans against the fewest possible, and how long they take to find.

Run as `python -m benchmarks.seating`. The exit status is 1 if a target is missed with any seed.
"""

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from referee.seating.plans import Round, plan, repeats

SEAT_COUNTS = range(3, 5)


class Case(NamedTuple):
    players: int
    table: int
    rounds: int
    fewest: int = 0


TARGETS = [
    *(Case(players, 3, rounds) for players, rounds in ((9, 4), (12, 4), (15, 7))),
    *(Case(players, 4, rounds) for players, rounds in ((14, 4), (16, 5), (20, 5), (24, 6), (32, 8), (120, 8))),
    *(Case(players, 4, rounds, fewest) for players, rounds, fewest in ((8, 2, 4), (8, 3, 8), (12, 2, 3), (12, 3, 6))),
]
# The most rounds without a repeat, from OEIS A107431.
RECORDS = [
    *(Case(players, 3, rounds) for players, rounds in ((18, 8), (21, 10), (24, 11))),
    *(Case(players, 4, rounds) for players, rounds in ((13, 4), (24, 7), (28, 9), (32, 10))),
]


class Timed(NamedTuple):
    rounds: list[Round[int]]
    seconds: float
    longest_step: float


def timed(players: int, table: int, rounds: int, seed: int = 0, earlier: Sequence[Round[int]] = ()) -> Timed:
    """Of an `earlier` plan, the first round has been played."""
    search = plan(range(players), rounds, table, SEAT_COUNTS, earlier[:1], seed, earlier[1:])
    steps = []
    while True:
        start = time.process_time()
        try:
            next(search)
        except StopIteration as done:
            steps.append(time.process_time() - start)
            return Timed(done.value, sum(steps), max(steps))
        steps.append(time.process_time() - start)


def reached(case: Case, seeds: int) -> bool:
    runs = [timed(case.players, case.table, case.rounds, seed) for seed in range(seeds)]
    found, seconds = [repeats(run.rounds) for run in runs], [run.seconds for run in runs]
    print(
        f"{case.players:3} at tables of {case.table}, {case.rounds:2} rounds: "
        f"{found.count(case.fewest)} of {seeds} seeds reach {case.fewest} repeats, the worst has {max(found)}; "
        f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s, "
        f"longest step {1000 * max(run.longest_step for run in runs):.0f} ms"
    )
    return max(found) == case.fewest


def ordinary_nights() -> Iterator[float]:
    """Each is planned, and planned again for a late-comer after the first round."""
    for players, table, rounds in product(range(6, 31), (3, 4), (3, 4, 5)):
        first = timed(players, table, rounds)
        yield first.seconds
        yield timed(players + 1, table, rounds - 1, earlier=first.rounds).seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = parser.parse_args().seeds
    print("Targets")
    met = [reached(case, seeds) for case in TARGETS]
    print("Records, which are no targets")
    for case in RECORDS:
        reached(case, seeds)
    seconds = list(ordinary_nights())
    print(f"{len(seconds)} ordinary plans: median {1000 * median(seconds):.0f} ms, worst {1000 * max(seconds):.0f} ms")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
