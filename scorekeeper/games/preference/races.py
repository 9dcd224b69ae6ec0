"""Skachki's two races in words: who leads them, and what their prizes wrote."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.preference.race import Prize
from referee.preference.table import PreferenceTable
from referee.table import Account
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.wording import fill, values


class Lead(NamedTuple):
    race: str
    players: str


def leads(table: PreferenceTable) -> list[Lead]:
    names, found = spoken_names(table), []
    for prize in table.races:
        if prize.race is Account.MOUNTAIN:
            race = _("Lowest mountain")
        else:
            race = _("First to the pool") if table.first_to_the_pool else _("Highest pool")
        players = values.written([names[player] for player in prize.winners])
        found.append(Lead(race, players if prize.payers else pgettext("race", "all level")))
    return found


def prize_words(prize: Prize) -> str:
    if prize.race is Account.POOL:
        words = _("For reaching the pool first — {players}: {share:whists} on each opponent.")
    else:
        words = _("For the lowest mountain — {players}: {share:whists} on each opponent.")
    sentences = [fill(words, players=prize.winners, share=prize.share)]
    if len(prize.winners) > 1:
        words = _("They share a prize of {whists}, and write nothing on each other.")
        sentences.append(fill(words, whists=prize.whists))
    return " ".join(sentences)
