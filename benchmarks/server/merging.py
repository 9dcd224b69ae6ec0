"""Merging a backup whose games are all here, against importing it."""

import json
from collections.abc import Iterator

from benchmarks.knocks.measures import patient, upload
from benchmarks.server.club import Club, evening, served
from benchmarks.server.phone import Phone
from benchmarks.server.targets import Figure, ratio

GAMES, DEALS, ROUNDS = 500, 30, 3


def _backup(club: Club, deals: int) -> bytes:
    """As the app writes it, of games that have come this far."""
    game, phone = evening(DEALS + 1), patient(club)
    played = game | {"entries": game["entries"][:deals], "started_at": "2026-03-13T19:00:00.123456+00:00"}
    _milliseconds(phone, json.dumps([played | {"id": str(number)} for number in range(GAMES)]).encode())
    return served(phone.ask("/data/backup.json")).text.encode()


def _milliseconds(phone: Phone, content: bytes) -> float:
    return served(upload(phone, content), 302).seconds * 1000


def backups(club: Club) -> Iterator[Figure]:
    earlier, later, turns = _backup(club, DEALS), _backup(club, DEALS + 1), []
    for _round in range(ROUNDS):
        phone = patient(club)
        turns.append([_milliseconds(phone, content) for content in (earlier, earlier, later)])
    new, unchanged, changed = map(list, zip(*turns, strict=True))
    yield ratio(f"merging {GAMES} games ÷ importing them", unchanged, new, 1)
    yield ratio("the same, each with one more deal", changed, new, None)
