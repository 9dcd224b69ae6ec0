"""Many tables at once: four phones at each poll every second, and one of them keeps score."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from statistics import median, quantiles
from typing import Any

from benchmarks.server.club import Club, evening
from benchmarks.server.phone import Answer, Phone
from benchmarks.server.targets import Figure, bare_time

DEALS_BEFORE = 20
SECONDS_A_DEAL = 15  # a real table takes minutes
SENT_TWICE = 0.2


@dataclass
class Player:
    title: str
    phone: Phone
    dice: random.Random
    confirmed: list[str] = field(default_factory=list)
    times: list[tuple[str, float]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def play(self, begin: float, seconds: int) -> None:
        phase, turn = self.dice.random(), self.dice.randrange(SECONDS_A_DEAL)
        for second in range(seconds):
            time.sleep(max(0, begin + phase + second - time.monotonic()))
            self.timed("poll", self.phone.poll)
            if "next" in self.phone.state and second % SECONDS_A_DEAL == turn:
                deal = self.phone.next_deal(note=f"{self.title} at {second}")
                if self.timed("save", partial(self.phone.save, deal)):
                    self.confirmed.append(deal["note"])
                if self.dice.random() < SENT_TWICE:
                    self.timed("save", partial(self.phone.save, deal))

    def timed(self, name: str, request: Callable[[], Answer]) -> bool:
        try:
            answer = request()
        except (OSError, HTTPException) as error:
            self.errors.append(repr(error))
            return False
        if answer.status not in (200, 204):
            self.errors.append(f"{answer.status} {answer.text[:80]}")
            return False
        kind = name if name == "save" else f"changed {name}" if answer.status == 200 else f"unchanged {name}"
        self.times.append((kind, answer.seconds * 1000))
        return True


def load(club: Club, tables: int = 100, seconds: int = 60) -> Iterator[Figure]:
    players: list[Player] = []
    first = club.phone(club.start(evening(0, "Idle"))[1])
    bare = median(bare_time(first) for _ in range(100))
    for number in range(tables):
        title = f"Table {number}"
        keep, watch = club.start(evening(DEALS_BEFORE, title))
        for link in (keep, watch, watch, watch):
            players.append(Player(title, club.phone(link), random.Random(len(players))))
    yield from play_together(f"{tables} tables", players, seconds, bare)
    yield from check_entries(club.records(), players)


def play_together(name: str, players: Sequence[Player], seconds: int, bare: float) -> Iterator[Figure]:
    begin = time.monotonic() + 1
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(lambda player: player.play(begin, seconds), players))
    late = max(0, time.monotonic() - begin - seconds)

    errors = [error for player in players for error in player.errors]
    yield Figure(f"{name} for {seconds} s: errors", len(errors), 0, ", ".join(sorted(set(errors))))
    yield Figure("  seconds behind at the end", late, 2)
    times = defaultdict(list)
    for kind, took in (timing for player in players for timing in player.times):
        times[kind].append(took)
    for kind, taken in sorted(times.items()):
        p50, p99 = median(taken), quantiles(taken, n=100, method="inclusive")[98]
        detail = f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, {len(taken)} requests; bare view {bare:.2f} ms"
        yield Figure(f"  {kind}, p50 ÷ bare view", p50 / bare, None, detail)


def check_entries(records: Sequence[dict[str, Any]], players: Sequence[Player]) -> Iterator[Figure]:
    """Each deal has a note of its own, so a table's stored notes must be just those confirmed, in order."""
    confirmed = {player.title: player.confirmed for player in players if "next" in player.phone.state}
    stored = {
        record.get("title"): [entry.get("note") for entry in record["entries"][DEALS_BEFORE:]] for record in records
    }
    wrong = sum(stored[title] != notes for title, notes in confirmed.items())
    yield Figure("  tables with a lost or doubled deal", wrong, 0, f"{sum(map(len, confirmed.values()))} deals")
    for player in players:
        player.phone.poll()
    behind = sum(player.phone.state["version"] != DEALS_BEFORE + len(confirmed[player.title]) for player in players)
    yield Figure("  phones without the last deal", behind, 0)
