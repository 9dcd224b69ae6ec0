"""`scorekeeper score`"""

from argparse import Namespace
from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee.company_record import is_company, read_company, summary
from referee.debts import Debts
from referee.record import Record, read_record, replay
from referee.roster import Roster
from referee.standings.company import Standings
from referee.table import Table
from referee.tournament_record import is_tournament, read_tournament
from scorekeeper.cli import sheets
from scorekeeper.cli.batch import Answer
from scorekeeper.cli.sheets import add_arguments
from scorekeeper.company.text import company_lines
from scorekeeper.copies.packed import packed
from scorekeeper.copies.saved_rules import are_saved_rules
from scorekeeper.exports.text import result_lines
from scorekeeper.games.kind import kind_of
from scorekeeper.spreadsheets.reading import Reading
from scorekeeper.tournaments.overview import Overview
from scorekeeper.tournaments.printouts import standings_lines
from scorekeeper.wording import fill, say

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    earlier: dict[str, Record] = {}
    return sheets.run(arguments, lambda reading: _of_sheet(arguments, reading), lambda data: _score(data, earlier))


def _of_sheet(arguments: Namespace, reading: Reading) -> Answer:
    roster = Roster()
    results = [roster.applied(game.result) for game in reading.games]
    standings, debts = {arguments.game: Standings(arguments.game, results)}, Debts(roster, results, [])
    return Answer(summary(standings, debts), "\n".join(company_lines(sheets.company_name(arguments), standings, debts)))


def _score(data: object, earlier: dict[str, Record]) -> Answer:
    """A company may name by its id a game that stands `earlier` in the file."""
    if are_saved_rules(data):
        return Answer({"skipped": "saved_rules"}, _("Saved rules have no score."))
    if is_tournament(data):
        tournament = read_tournament(data)
        overview = Overview(tournament, tournament.sittings())
        earlier |= {game.id: packed(game) for round in tournament.rounds for game in round.tables if game.id}
        return Answer(overview.standings.summary(), "\n".join(standings_lines(overview)))
    if is_company(data):
        company = read_company(data, earlier)
        standings, debts = company.settle()
        return Answer(summary(standings, debts), "\n".join(company_lines(company.name, standings, debts)))
    record = read_record(data)
    if record.id:
        earlier[record.id] = packed(record)
    sheet = replay(record)
    warnings = [
        fill(_("Entry {number}: {warning}"), number=number, warning=say(warning)) for number, warning in sheet.warnings
    ]
    text = [*result_lines(record.title, sheet.table), *_details(sheet.table), *warnings]
    return Answer(sheet.summary() | {"warnings": warnings}, "\n".join(text))


def _details(table: Table) -> Iterator[str]:
    yield from kind_of(table).sheet_words(table)
    if not table.finished:
        yield fill(_("{player} deals next."), player=table.dealer)
