"""What a spreadsheet would do, for the page that shows it before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from referee.debts import Debt, Debts
from referee.standings.company import Standings
from scorekeeper.company.models import Company
from scorekeeper.copies.from_sheet import Arrival
from scorekeeper.copies.marks import mark_of
from scorekeeper.spreadsheets.faults import Fault
from scorekeeper.spreadsheets.reading import Choices, Reading
from scorekeeper.wording import values

MOST_LISTED = 50


class Standing(NamedTuple):
    place: int
    name: str
    is_guest: bool
    games: int
    wins: int
    total: str


@dataclass(frozen=True)
class Preview:
    """Small, since it comes back from a job. `key` changes with anything that would be stored."""

    reading: Reading  # without its games
    company: Company | None
    key: str
    new: int
    continued: int
    known: int
    miscounted: int
    undated: int
    days: Sequence[date]  # the first and the last, if any game has one
    fault_count: int
    faults: Sequence[Fault]
    rival_rows: Sequence[int]
    standings: Sequence[Standing]
    debts: Sequence[Debt]  # those that the new games make


def preview_of(reading: Reading, arrival: Arrival, choices: Choices, corrected: bool) -> Preview:
    arriving, roster = [*arrival.new, *arrival.continued], arrival.roster
    standings = Standings(choices.game, arrival.results(choices.game, corrected))
    written = values.signed if standings.by_total else values.number
    faults = sorted([*reading.faults, *arrival.faults], key=lambda fault: fault.row)
    days = sorted(game.record.day for game in arriving if game.record.day)
    replaced = [old.record_id for _new, old in arrival.rivals if corrected]
    stored = [(game.record.id, game.result.shares, game.result.currency) for game in arriving]
    return Preview(
        reading=replace(reading, games=[], faults=[], totals=reading.totals[:MOST_LISTED]),
        company=arrival.company,
        key=mark_of(repr((arrival.company and arrival.company.pk, stored, replaced)), size=22),
        new=len(arrival.new),
        continued=len(arrival.continued),
        known=arrival.known,
        miscounted=sum(game.miscounted for game in arriving),
        undated=len(arriving) - len(days),
        days=days[:1] + days[-1:],
        fault_count=len(faults),
        faults=faults[:MOST_LISTED],
        rival_rows=[game.row for game, _old in arrival.rivals[:MOST_LISTED]],
        standings=[
            Standing(
                place,
                player.name,
                bool(roster.aliases) and not roster.is_member(player.name),
                player.games,
                player.wins,
                written(standings.shown(player.total)),
            )
            for player, place in standings.places.items()
        ],
        debts=Debts(roster, [game.result for game in arrival.new], []).transfers[:MOST_LISTED],
    )
