"""`scorekeeper import`"""

from argparse import Namespace

from django.utils.translation import gettext as _

from referee.reasons import Refusal
from scorekeeper.cli import last_address, sheets
from scorekeeper.cli.batch import Answer
from scorekeeper.cli.database import prepare_database
from scorekeeper.cli.links import Stored, links_of
from scorekeeper.cli.sheets import add_arguments
from scorekeeper.copies import from_sheet
from scorekeeper.copies.company_copy import CompanyCopy
from scorekeeper.copies.company_import import CompanyOutcome
from scorekeeper.copies.game_import import Plan
from scorekeeper.copies.importer import Importer, Outcome, RulesOutcome
from scorekeeper.copies.reader import Copy, Reader
from scorekeeper.copies.report import Report, doubts_of
from scorekeeper.copies.tournament_import import TournamentOutcome
from scorekeeper.jobs.job import run_to_end
from scorekeeper.spreadsheets.faults import Fault, Unusable
from scorekeeper.spreadsheets.reading import Reading
from scorekeeper.tickets import Stopped

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    prepare_database()
    reader, importer, base = Reader(always_new=True), Importer(), last_address.present()

    def bring(copy: Copy) -> Answer:
        return _answer(run_to_end(importer.bring(copy)), base)

    return sheets.run(
        arguments, lambda reading: bring(_of_sheet(arguments, reading)), lambda data: bring(reader.read(data))
    )


def _of_sheet(arguments: Namespace, reading: Reading) -> CompanyCopy:
    """For the company that has some of its games already, or else for a new one."""
    arrival = from_sheet.meet(reading.games, from_sheet.home_of(reading.games, browser=""))
    if faults := arrival.faults or [Fault(game.row, Unusable.MAY_BE_CORRECTED()) for game, _old in arrival.rivals]:
        raise Refusal(faults[0].reason)
    return run_to_end(from_sheet.as_copy(arrival, sheets.company_name(arguments)))


def _answer(outcome: Outcome, base: str) -> Answer:
    if doubts := list(doubts_of(outcome)):
        differences = (f"{doubt.name}: {question.in_a_line()}" for doubt in doubts for question in doubt.questions)
        raise Refusal(Stopped.COPIES_DIFFER(differences=" ".join(differences)))
    if isinstance(outcome, RulesOutcome) or (stored := _stored(outcome)) is None:
        return Answer({"skipped": "saved_rules"}, _("Saved rules belong to a browser. Import the file on its page."))
    report = Report()
    report.add(outcome)
    data, links = links_of(stored, base)
    return Answer(data, links if outcome.is_new else f"{links}\n{' '.join(report.sentences())}")


def _stored(outcome: Plan | CompanyOutcome | TournamentOutcome) -> Stored | None:
    if isinstance(outcome, Plan):
        return outcome.game
    return outcome.company if isinstance(outcome, CompanyOutcome) else outcome.tournament
