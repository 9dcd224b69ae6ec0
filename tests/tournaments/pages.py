"""Running a club night without a browser."""

import json
import re

from django.urls import resolve

from scorekeeper.tickets import new_token
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import overviews, rounds, tables, tournaments
from tests.app.pages import words, write

PEOPLE = [
    "Anna",
    "Boris",
    "Vera",
    "Gleb",
    "Dina",
    "Egor",
    "Zhanna",
    "Zakhar",
    "Inna",
    "Kirill",
    "Lena",
    "Mark",
    "Nina",
    "Oleg",
]
DEFAULTS = {"table": 4, "rounds": 3, "carry": "0", "by": "sum"}


def settings_fields(**settings):
    return {f"night-{name}": value for name, value in (DEFAULTS | settings).items()}


def new_night(client, players=8, game="preference", at="/", fields=None, **settings):
    names = PEOPLE[:players] if isinstance(players, int) else players
    given = {"key": new_token(), "more": "\n".join(names)} | settings_fields(**settings) | (fields or {})
    return client.post(f"{at}night/{game}/", given)


class Night:
    """A tournament in the hands of its organizer."""

    def __init__(self, client, address):
        self.client, self.url = client, address
        self.pk = Tournament.by_link(resolve(address).kwargs["token"]).pk

    @classmethod
    def start(cls, client, *arguments, **settings):
        response = new_night(client, *arguments, **settings)
        assert response.status_code == 302, words(response)
        return cls(client, response["Location"])

    @property
    def stored(self):
        return tournaments.as_it_stands(self.pk)

    @property
    def overview(self):
        return overviews.read(self.stored)

    @property
    def seating(self):
        return self.overview.past

    @property
    def points(self):
        return {row.entrant.name: row.entrant.points for row in self.overview.official.rows}

    def read(self, page=""):
        return words(self.client.get(self.url + page, follow=True))

    def post(self, page, **fields):
        """The words of the page that it leads to."""
        return words(self.client.post(self.url + page, fields, follow=True))

    def game(self, round, table):
        return tables.at(self.stored, round, table).game

    def card(self, table):
        return tournaments.cards(self.stored, table)[-1].url

    def seat(self):
        return self.post(f"rounds/{len(self.seating) + 1}/seat/")

    def close(self):
        return self.post(f"rounds/{len(self.seating)}/close/")

    def take_back(self):
        return self.post("rounds/take-back/", seen=rounds.as_seen(self.overview))

    def swap(self, one, other):
        return self.post("swap/", seen=rounds.as_seen(self.overview), one=one, other=other)

    def result_form(self, round, table, *totals):
        seen = re.search(r'name="seen" value="([^"]*)"', self.client.get(f"{self.url}rounds/{round}/{table}/").text)[1]
        return {"seen": seen} | {f"total_p{seat}": total for seat, total in enumerate(totals, 1)}

    def type_in(self, round, table, *totals):
        return self.post(f"rounds/{round}/{table}/", **self.result_form(round, table, *totals))

    def finish_round(self):
        """The first dealer of table n wins 10 n from the last seat."""
        for table in self.overview.current.tables:
            if not table.sitting.finished:
                self.type_in(table.round, table.number, 10 * table.number, *[0] * (len(table.seats) - 2))

    def come_and_go(self, more="", without=()):
        present = self.overview.record.present
        here = [name for name in present if name not in without]
        return self.post("players/", here=here, was_here=json.dumps(present), more=more)

    def give(self, player, points, reason="late"):
        known = len(self.overview.record.adjustments)
        return self.post("points/", player=player, points=points, reason=reason, known=known)

    def file(self):
        return self.client.get(f"{self.url}tournament.json").content


def misere(client, game, tricks=0):
    """By the second seat, who does not deal first."""
    return write(client, game, who="p2", bid="misere", taken=tricks)
