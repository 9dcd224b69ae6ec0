"""A tournament of 120 players at 30 tables: its board, and every phone in the room at once."""

import html
import json
import random
import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any

from benchmarks.server import load
from benchmarks.server.club import COMMAND, PLAYERS, ROOT, Club, evening, served
from benchmarks.server.phone import Answer, Phone
from benchmarks.server.targets import Figure, bare_time, ratio

ROUNDS_BEFORE = 3
SECONDS_A_POLL = 3  # as the pages do


def _game(players: list[str], deals: int, title: str) -> dict[str, Any]:
    text = json.dumps(evening(deals, title))
    for old, new in zip(PLAYERS, players, strict=True):
        text = text.replace(f'"{old}"', f'"{new}"')
    return dict(json.loads(text))


def tournament(count: int) -> dict[str, Any]:
    """Three rounds of 16 deals are over, and the fourth is on."""
    dice, players, rounds = random.Random(count), [f"Player {number}" for number in range(count)], []
    for number in range(ROUNDS_BEFORE + 1):
        order, is_on, tables = dice.sample(players, count), number == ROUNDS_BEFORE, []
        for table, first in enumerate(range(0, count, 4)):
            game = _game(order[first : first + 4], load.DEALS_BEFORE if is_on else 16, f"Table {table}" * is_on)
            tables.append(game if is_on else game | {"entries": [*game["entries"], {"type": "end"}]})
        rounds.append({"tables": tables})
    settings = {"rounds": 8, "minutes": 60}
    return {"tournament": "Cup", "game": "preference", "players": players, "settings": settings, "rounds": rounds}


def _imported(club: Club, players: int) -> tuple[str, str]:
    words, given = [*COMMAND, "import", "-", "--json"], json.dumps(tournament(players)).encode()
    links = json.loads(subprocess.check_output(words, input=given, env=club.environment, cwd=ROOT))
    return links["keep"], links["watch"]


def _keepers(club: Club, keep: str) -> list[Phone]:
    """A phone at each table, which has scanned its card."""
    cards = dict.fromkeys(re.findall(r"/k/[\w-]+/", served(club.phone().ask(f"{keep}share/")).text))
    phones = [club.phone() for _card in cards]
    for phone, card in zip(phones, cards, strict=True):
        served(phone.open(served(phone.ask(card), 302).headers["Location"]))
    return phones


def _poll_in(page: Answer) -> str:
    found = re.search(r'hx-get="([^"]+/live/[^"]+)"', page.text)
    return html.unescape(found[1]) if found else ""


def board(club: Club) -> Iterator[Figure]:
    small, large = _imported(club, 12), _imported(club, 120)
    phone = club.phone("/")
    poll = _poll_in(served(phone.ask(f"{large[1]}board/")))
    turns = [(served(phone.ask(poll, script=True), 204), served(phone.ask("/bare/"))) for _turn in range(2000)]
    polls, bare = ([answer.seconds * 1000 for answer in own] for own in zip(*turns, strict=True))
    yield ratio("board, unchanged poll ÷ bare view", polls, bare, 1.5)

    def drawn_after_a_deal(keeper: Phone, room: str) -> float:
        served(keeper.save(keeper.next_deal()))
        return served(phone.ask(f"{room}board/", script=True)).seconds * 1000

    rooms = [(_keepers(club, keep)[0], room) for keep, room in (small, large)]
    times = [[drawn_after_a_deal(*room) for room in rooms] for _turn in range(21)]
    yield ratio("board, 120 players ÷ 12", [many for _few, many in times], [few for few, _many in times], 12)


@dataclass
class Follower(load.Player):
    """A phone on one of the tournament's pages, whose address is its `title`."""

    poll: str = ""
    page: str = ""

    def play(self, begin: float, seconds: int) -> None:
        phase = self.dice.random() * SECONDS_A_POLL
        for second in range(0, seconds - SECONDS_A_POLL + 1, SECONDS_A_POLL):
            time.sleep(max(0, begin + phase + second - time.monotonic()))
            self.timed("room", self.follow)

    def follow(self) -> Answer:
        if self.poll and (answer := self.phone.ask(self.poll, script=True)).status != 200:
            return answer
        answer = self.phone.ask(self.title, script=True)
        self.poll, self.page = _poll_in(answer), answer.text
        return answer


def room(club: Club, players: int = 120, seconds: int = 60) -> Iterator[Figure]:
    """Every player follows his seat, each table has a phone of its own besides, and there are two boards."""
    keep, watch = _imported(club, players)
    keepers = [load.Player(f"Table {n}", phone, random.Random(n)) for n, phone in enumerate(_keepers(club, keep))]
    pages = [f"{watch}board/"] * 2 + [keep] + [watch] * players
    followers = [Follower(page, club.phone(), random.Random(-number)) for number, page in enumerate(pages)]
    for number, follower in enumerate(followers):
        follower.phone.cookies["seat"] = f"Player%20{number % players}"
        served(follower.follow())
    bare = median(bare_time(keepers[0].phone) for _turn in range(100))
    yield from load.play_together(f"{players} players", [*keepers, *followers], seconds, bare)
    [exported] = club.records()
    yield from load.check_entries(exported["rounds"][-1]["tables"], keepers)
    standings = set()
    for follower in followers[:2]:
        follower.follow()
        standings.add(follower.page.partition('class="ranks"')[2])
    yield Figure("  boards that differ between processes", len(standings) - 1 if all(standings) else 1, 0)
