"""Two or three copies of a game, changed and exchanged at random."""

import json
import random
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

import pytest
from django.test import Client

from referee import Refusal
from referee.record import read_entry
from scorekeeper.copies import moving
from scorekeeper.copies.merge import About
from scorekeeper.exports.records import Backup, as_lines
from scorekeeper.models import Game
from scorekeeper.storage import copies, entries, revisions, set_up
from scorekeeper.tickets import Ticket
from tests import random_games
from tests.app.pages import stored, words
from tests.copies.bringing import by_file, by_link, upload
from tests.copies.model import SEEDS, Copy, answer_at_random, change_and_exchange, latest
from tests.records import record

GAMES = {
    "preference": record(players=4, pool=1000),
    "hearts": record(game="hearts", players=4, target=2000),
    "bleaktrick": record(game="bleaktrick", rounds=100),
}
SET_UP = "set-up"
numbers = count()


def random_entry(dice, table, thing):
    """Its note names the thing, and then this state of it."""
    if table.game == "bleaktrick":
        data = random_games.bleaktrick_round(dice, table)
    elif table.game == "hearts":
        data = random_games.hearts_entry(dice, table)
    else:
        data = random_games.preference_entry(dice, table, comings_and_goings=True)
    if data["type"] not in ("join", "leave", "ruling"):
        data["dealer"] = table.dealer
    elif data["type"] == "join":
        data["after"] = data["after"] or table.usual_neighbour
    return read_entry(table.game, data | {"note": f"{thing} {next(numbers)}"})


def thing_of(entry):
    return entry.note.split()[0]


class Phone(Copy):
    def __init__(self, dice, client):
        super().__init__()
        self.dice, self.client, self.game = dice, client, Game.objects.latest("pk")
        self.last = self.state()

    def state(self):
        written = stored(self.game).record
        notes = {thing_of(entry): entry.note for entry in written.entries}
        assert len(notes) == len(written.entries), "an entry is doubled"
        return notes | {SET_UP: (written.title, written.day, written.players)}

    def change(self):
        changes = [self.add, self.add, self.add, self.add_twice, self.insert, self.correct, self.correct, self.delete]
        with suppress(Refusal):
            self.dice.choice([*changes, self.rename, self.undo, self.redo])(stored(self.game))
        self.note()

    def add(self, scored):
        entries.save(self.game, Ticket(after=scored.last_uid), random_entry(self.dice, scored.table, next(numbers)))

    def add_twice(self, scored):
        """A second keeper had entered the same deal with no signal, and it has waited on his phone."""
        entry = random_entry(self.dice, scored.table, next(numbers))
        for _keeper in range(2 if entry.is_deal else 1):
            entries.save(self.game, Ticket(after=scored.last_uid), entry)

    def insert(self, scored):
        if scored.rows:
            index = self.dice.randrange(len(scored.rows))
            ticket = Ticket(before=scored.rows[index].uid, after=scored.rows[index - 1].uid if index else "")
            entries.save(self.game, ticket, random_entry(self.dice, scored.sheet.before(index), next(numbers)))

    def correct(self, scored):
        if scored.rows:
            index = self.dice.randrange(len(scored.rows))
            row, old = scored.rows[index], scored.sheet.lines[index].entry
            new = random_entry(self.dice, scored.sheet.before(index), thing_of(old))
            if new.is_deal and old.is_deal:
                entries.save(self.game, Ticket(uid=row.uid, base=row.stamp), new)

    def delete(self, scored):
        if scored.rows:
            row = self.dice.choice(scored.rows)
            entries.delete(self.game, row.uid, row.stamp)

    def rename(self, scored):
        names = self.game.playing
        names[self.dice.randrange(len(names))] = f"Name{next(numbers)}"
        base = revisions.current_revision(self.game, None).stamp
        day = date(2019, 1, 1) + timedelta(next(numbers) % 3000) if len(names[0]) % 2 else None
        set_up.change(self.game, base, f"Title{next(numbers)}", names, scored.table.rules, day=day)

    def undo(self, _scored):
        if self.game.undo:
            revisions.take_back(self.game, self.game.undo)

    def redo(self, _scored):
        if self.game.redo:
            revisions.take_back(self.game, self.game.redo, redo=True)

    def bring(self, other):
        route = self.dice.choice(["file", "link", "backup", "export", "move"])
        other.game.refresh_from_db()
        if route == "move":
            links = {"keep": self.game.keep_token, "watch": self.game.watch_token}
            self.client.post("/app/games/", json.dumps(moving.parcel(other.game) | links), "application/json")
        if route == "backup":
            return upload(self.client, other.client.get("/data/backup.json").content)
        if route == "export":
            [line] = as_lines(Backup([copies.copy_of(other.game)]))
            return upload(self.client, line.encode())
        return by_link(self.client, other.game) if route == "link" else by_file(self.client, other.game)

    def meet(self, other, asked):
        asked.clear()
        both_have_changed = self.seen - other.seen and other.seen - self.seen
        page = answer_at_random(self.dice, self.client, self.bring(other))
        assert page.redirect_chain == [(self.game.keep_url, 302)], words(page)
        assert both_have_changed or not asked
        chosen = set()
        for question in asked:
            if question.about is About.WHOLE_GAME:
                chosen |= {event.thing for event in self.seen | other.seen} | {SET_UP}
                continue
            shown = filter(None, [*question.mine, *question.theirs])
            things = {SET_UP} if question.about is About.SET_UP else set(map(thing_of, shown))
            if question.about is About.ENTRY and len(things) == 1:
                assert len(latest(self.seen | other.seen, *things)) > 1
            chosen |= things
        self.learn(other, chosen)

        asked.clear()
        version = stored(self.game).game.version
        self.bring(other)
        assert (asked, stored(self.game).game.version) == ([], version)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GAMES)
def test_copies_of_a_game_lose_nothing_double_nothing_and_end_up_alike(kind, seed, asked):
    dice, client = random.Random(f"{kind} {seed}"), Client()
    upload(client, GAMES[kind])
    phones = [Phone(dice, client)]
    phones[0].note(also=[SET_UP])
    for _change in range(3):
        phones[0].change()
    for _copy in range(1 + seed % 2):
        dice.choice([by_file, by_link])(client := Client(), phones[0].game)
        phones.append(Phone(dice, client))
        phones[-1].learn(phones[0])

    change_and_exchange(dice, phones, asked, steps=30, share_of_changes=0.7)

    first, *others = (stored(phone.game) for phone in phones)
    assert Game.objects.count() == len(phones)
    for other in others:
        assert other.record.data() == first.record.data()
        assert other.sheet.summary() == first.sheet.summary()
