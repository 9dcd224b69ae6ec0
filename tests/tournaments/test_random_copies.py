"""Two organizers change their copies of one night at random, and now and then exchange files."""

import os
import random

import pytest

from tests.app.pages import words
from tests.copies.bringing import answer, questions
from tests.tournaments.pages import Night, misere
from tests.tournaments.test_copies import copied, send


def change(night, dice, step):
    overview = night.overview
    record, tables = overview.record, overview.current.tables if overview.current else []
    player, other = dice.sample(record.players, 2)
    changes = [
        night.seat,
        lambda: night.give(player, step),
        lambda: night.come_and_go(more=f"Guest {step}"),
        lambda: night.come_and_go(without=[player]),
        lambda: night.post(f"players/one/?name={player}", new=f"Renamed {step}"),
    ]
    if tables:
        table = dice.choice(tables)
        changes += [
            night.take_back,
            lambda: (night.close(), night.seat()),
            lambda: night.swap(player, other),
            lambda: night.type_in(table.round, table.number, step, *[0] * (len(table.seats) - 2)),
            lambda: misere(night.client, night.game(table.round, table.number)),
        ]
    dice.choice(changes)()


def exchange(source, target, dice):
    """Whether it was taken."""
    page = send(source, target)
    for _asked in range(5):
        if asked := questions(page):
            page = answer(target.client, page, *(dice.choice(one.choices)[0] for one in asked))
    assert not questions(page)
    for round in target.seating:
        seated = [player for table in round for player in table]
        assert len(seated) == len(set(seated))
    return not any(refusal in words(page) for refusal in ("would also sit at table", "One copy has swapped"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCOREKEEPER_MERGES", 2))))
def test_copies_of_a_night_seat_nobody_twice_and_end_up_alike(client, other_phone, seed, monkeypatch):
    monkeypatch.setattr("scorekeeper.tournaments.seating.crc32", lambda _id: seed)
    dice, first = random.Random(seed), Night.start(client, 7, rounds=6)
    copies = [first, copied(first, other_phone)]
    for step in range(1, 13):
        dice.shuffle(copies)
        change(copies[0], dice, step)
        if dice.random() < 0.2:
            exchange(*copies, dice)
    one, other = copies
    if exchange(one, other, dice):
        assert not questions(send(other, one))
        assert (one.seating, one.points) == (other.seating, other.points)
        assert set(one.overview.record.present) == set(other.overview.record.present)
