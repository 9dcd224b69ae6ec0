"""Starting a game in a company."""

from dataclasses import replace

from django.db import transaction
from django.http import HttpRequest

from referee.record import Record
from referee.schema import check_distinct
from scorekeeper.company.models import Company
from scorekeeper.company.storage import company_games, members
from scorekeeper.models import Game
from scorekeeper.responses.starting import start_game


def start_in_company(request: HttpRequest, company: Company, record: Record) -> Game:
    """As `start_game`, with each member under his own name. May raise a `Refusal` too."""
    roster = members.roster(company)
    names = {name: roster.find(name) or name for name in record.players}
    check_distinct(list(names.values()))
    record = replace(
        record,
        players=tuple(names.values()),
        first_dealer=record.first_dealer and names[record.first_dealer],
        entries=tuple(entry.renamed(names) for entry in record.entries),
    )
    with transaction.atomic():
        game = start_game(request, record)
        company_games.add(company, [game.pk])
    return game
