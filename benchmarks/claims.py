"""How much hard solves delay another table's sheet, on a real server on loopback.

Run as `python -m benchmarks.claims`. The exit status is 1 if a poll is slowed too much.
"""

import argparse
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.server.club import evening, open_club, served
from benchmarks.server.phone import Phone
from benchmarks.solver import random_deals
from referee.cards import Card, Suit
from referee.preference.position import Position
from referee.preference.solver import Solver

GREATEST_RATIO = 5
ROUND = 2.0  # seconds


def hardest(count: int, among: int) -> list[Position]:
    def effort(position: Position) -> int:
        solver = Solver(position)
        solver.outcomes()
        return solver.table_size

    return sorted(random_deals(among), key=effort)[-count:]


def addresses(positions: list[Position]) -> Iterator[str]:
    """The same deals with their suits and seats renamed, so that the server has no answer remembered."""
    for turn in range(3):
        for suits in permutations(Suit):
            for position in positions:
                trumps = position.contract.trumps
                query = {
                    "bid": position.contract if trumps is None else f"6{suits[trumps].letter}",
                    "declarer": (position.declarer + turn) % 3,
                    "leader": (position.leader + turn) % 3,
                }
                for seat, hand in enumerate(position.hands):
                    cards = (Card(suits[card.suit], card.rank) for card in hand)
                    query[f"hand{(seat + turn) % 3}"] = " ".join(map(str, cards))
                yield f"/claim/verdict/?{urlencode(query)}"


def poll(phone: Phone) -> list[float]:
    """The milliseconds that each poll of an unchanged sheet takes, for one round."""
    end, times = time.monotonic() + ROUND, []
    while time.monotonic() < end:
        times.append(1000 * served(phone.poll(), 204).seconds)
        time.sleep(0.01)
    return times


def claim(phone: Phone, hard: list[str], stop: threading.Event, times: dict[int, list[float]]) -> None:
    """A table that asks for one hard verdict after another, and after a refusal tries again in a second."""
    while not stop.is_set():
        answer = phone.ask(hard.pop())
        times[answer.status].append(1000 * answer.seconds)
        if answer.status != 200:
            served(answer, 503)
            stop.wait(1)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="turns of idle and loaded polling", choices=range(1, 9))
    parser.add_argument("--tables", type=int, default=8, help="tables that ask for verdicts at once")
    arguments = parser.parse_args()
    hard = list(addresses(hardest(6, among=200)))
    idle: list[float] = []
    loaded: list[float] = []
    claims: dict[int, list[float]] = defaultdict(list)
    with open_club() as club:
        watcher = club.phone(club.start(evening(30))[1])
        phones = [club.phone() for _table in range(arguments.tables)]
        for phone in phones:
            phone.connection.timeout = 60
        served(phones[0].ask(hard.pop()))
        # In turns, so that a change in the machine's load falls on both alike.
        for _round in range(arguments.rounds):
            idle += poll(watcher)
            stop = threading.Event()
            with ThreadPoolExecutor(arguments.tables) as pool:
                tables = [pool.submit(claim, phone, hard, stop, claims) for phone in phones]
                try:
                    loaded += poll(watcher)
                finally:
                    stop.set()
            for table in tables:
                table.result()

    ratio = median(loaded) / median(idle)
    for name, times in (("idle", idle), ("during hard solves", loaded)):
        print(f"poll, {name}: median {median(times):.1f} ms, p95 {p95(times):.1f} ms, worst {max(times):.0f} ms")
    print(f"ratio: median {ratio:.1f}, p95 {p95(loaded) / p95(idle):.1f}")
    for status, times in sorted(claims.items()):
        print(f"claims answered {status}: {len(times)}, median {median(times):.0f} ms, worst {max(times):.0f} ms")
    return int(ratio > GREATEST_RATIO or not claims[200])


if __name__ == "__main__":
    sys.exit(main())
