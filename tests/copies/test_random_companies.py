"""Two or three copies of a company, changed and exchanged at random."""

import random
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

import pytest
from django.test import Client

from referee import Refusal, read_record
from referee.company_record import read_company
from referee.debts import Money, MoneyType
from referee.record import read_entry
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies, company_games, members, merges, money
from scorekeeper.copies.merge import About
from scorekeeper.storage import entries, games
from scorekeeper.tickets import Ticket, new_token
from tests.app.pages import stored
from tests.companies import company_file, owes
from tests.copies.bringing import upload
from tests.copies.model import SEEDS, Copy, answer_at_random, change_and_exchange, latest
from tests.records import NAMES, adjustment

numbers = count(1)


class Phone(Copy):
    def __init__(self, dice, client):
        super().__init__()
        self.dice, self.client, self.company = dice, client, Company.objects.latest("pk")
        self.last = self.state()

    def state(self):
        self.company.refresh_from_db()
        roster, lines = members.roster(self.company), money.standing(self.company)
        counted = list(company_games.counted(self.company))
        assert len({line.note for line in lines}) == len(lines), "a payment is doubled"
        assert len({game.record_id for game in counted}) == len(counted), "a game is doubled"
        names = [name for member, aliases in roster.aliases.items() for name in (member, *aliases)]
        return {
            "company": self.company.name,
            **{f"name {name}": (roster.who(name), name in roster.retired) for name in names},
            **{f"money {line.note}": line.coins for line in lines},
            **{f"game {game.record_id}": True for game in counted},
        }

    def change(self):
        changes = [self.pay, self.pay, self.undo_a_payment, self.play, self.correct, self.take_out, self.delete]
        changes += [self.rename, self.merge, self.separate, self.retire, self.set_up, self.undo_a_merge]
        with suppress(Refusal, IndexError):  # there may be nothing to choose from
            self.dice.choice(changes)()
        self.note()

    def people(self, count):
        everyone = list(dict.fromkeys(map(members.roster(self.company).who, [*NAMES, *self.names()])))
        return self.dice.sample(everyone, count) if len(everyone) >= count else [][0]

    def names(self):
        return sorted(self.company.names.values_list("text", flat=True))

    def games(self):
        return list(company_games.counted(self.company).order_by("pk"))

    def pay(self):
        number, kind = next(numbers), self.dice.choice(list(MoneyType))
        line = Money(kind, *self.people(2), number, "₽", date(2026, 1, 1) + timedelta(number % 300), str(number))
        money.record(self.company, line, new_token(), money.last_pk(self.company))

    def undo_a_payment(self):
        line = self.dice.choice(money.lines(self.company))
        money.set_undone(self.company, line.pk, not line.undone)

    def play(self):
        players = self.people(3)
        company_games.add(
            self.company, [games.start(read_record(owes(*players[:2], next(numbers), players=players))).pk]
        )

    def correct(self):
        game = self.dice.choice(self.games())
        row, (one, other, _third) = stored(game).rows[0], game.names
        entry = read_entry(game.kind, adjustment(whists={other: {one: next(numbers)}}))
        entries.save(game, Ticket(uid=row.uid, base=row.stamp), entry)

    def take_out(self):
        place = self.dice.choice(self.company.games.filter(game__deleted_at=None).order_by("pk"))
        company_games.set_taken_out(
            self.company, place.game_id, self.client.cookies["browser"].value, not place.taken_out
        )

    def delete(self):
        games.set_deleted(self.dice.choice(self.games()), True)

    def rename(self):
        members.rename(self.company, self.dice.choice(self.names()), f"Name{next(numbers)}")

    def merge(self):
        members.merge(self.company, *self.people(2))

    def separate(self):
        members.separate(self.company, self.dice.choice(self.names()))

    def retire(self):
        members.remove(self.company, self.dice.choice(self.names()))

    def set_up(self):
        companies.set_up(self.company, f"Company {next(numbers)}", self.dice.randint(1, 12))

    def undo_a_merge(self):
        merge = self.dice.choice(merges.latest(self.company)[:1])
        merges.set_undone(self.company, merge.pk, not merge.undone)

    def file(self):
        return self.client.get(f"{self.company.watch_url}company.json").content

    def sums(self):
        return {game.record_id: stored(game).sheet.summary()["net"] for game in self.games()}

    def bring(self, other):
        return upload(
            self.client, other.file() if self.dice.random() < 0.5 else other.client.get("/data/backup.json").content
        )

    def meet(self, other, asked):
        asked.clear()
        answer_at_random(self.dice, self.client, self.bring(other))
        mine, theirs = (
            {event.thing.split()[0] for event in events} for events in (self.seen - other.seen, other.seen - self.seen)
        )
        chosen = set()
        for question in asked:
            if question.about is About.MONEY:
                assert "money" in mine & theirs
                chosen |= {f"money {line.money.note}" for line in (*question.mine, *question.theirs)}
            elif question.about is About.NAME:
                assert "name" in mine & theirs
            elif question.about in (About.COMPANY, About.COUNTED):
                chosen.add(thing := f"game {question.subject}" if question.subject else "company")
                assert len(latest(self.seen | other.seen, thing)) > 1
            elif question.about is About.RULES:
                pytest.fail("Nobody has changed the rules.")
        # Names hang together. With changes on both sides, or a game that sets two apart, more may follow.
        if "name" in mine | theirs and mine & {"name", "game"} and theirs & {"name", "game"}:
            chosen |= {event.thing for event in self.seen | other.seen if event.thing.startswith("name ")}
        self.learn(other, chosen)

        asked.clear()
        before = self.state(), self.sums()
        self.bring(other)
        assert (asked, (self.state(), self.sums())) == ([], before)


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_of_a_company_lose_nothing_double_nothing_and_end_up_alike(seed, asked):
    dice, client = random.Random(seed), Client()
    upload(client, company_file(owes("Anna", "Boris", 50), members=NAMES))
    phones = [Phone(dice, client)]
    phones[0].note(also=phones[0].last)
    for _copy in range(1 + seed % 2):
        upload(client := Client(), phones[0].file())
        phones.append(Phone(dice, client))
        phones[-1].learn(phones[0])

    change_and_exchange(dice, phones, asked, steps=40, share_of_changes=0.75)

    first, *others = phones
    assert Company.objects.count() == len(phones)
    balances = [
        read_company(phone.client.get(f"{phone.company.watch_url}company.json").json()).settle()[1].balances
        for phone in phones
    ]
    for other, own in zip(others, balances[1:], strict=True):
        assert (other.state(), other.sums(), own) == (first.state(), first.sums(), balances[0])
