"""`scorekeeper pdf`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from referee import read_record
from referee.company_record import is_company
from referee.reasons import Refusal
from referee.tournament_record import is_tournament, read_tournament
from scorekeeper.cli import batch
from scorekeeper.exports.pdf import NoFont, NoPango, make_pdf
from scorekeeper.exports.printouts import PAPERS, record_printout
from scorekeeper.tournaments.overview import Overview
from scorekeeper.tournaments.printouts import protocol
from scorekeeper.wording import fill, refusal_message


class Unwritten(Exception):
    """Its text is for the user."""


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)
    about = _("the file to write; many inputs become OUT-1.pdf, OUT-2.pdf and so on; - for standard output")
    parser.add_argument("-o", "--output", metavar="OUT.pdf", required=True, help=about)
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help=_("by default a4"))
    parser.add_argument("--summary", action="store_true", help=_("leave out the calculation and the deals"))


def run(arguments: Namespace) -> int:
    inputs = batch.read_file(arguments)
    if inputs is None:
        return 1
    many = len(inputs) > 1
    if arguments.output == "-" and (many or arguments.json):
        batch.report(arguments, _("Standard output holds one PDF and nothing else. Name a file with -o."))
        return 1
    status = 0
    for number, data in enumerate(inputs, 1):
        place = number if many else None
        try:
            _print(arguments, data, place)
        except (Refusal, Unwritten, NoPango, NoFont) as fault:
            batch.report(arguments, refusal_message(fault) if isinstance(fault, Refusal) else str(fault), place)
            status = 1
    return status


def _content(arguments: Namespace, data: object) -> bytes:
    if is_tournament(data):
        tournament = read_tournament(data)
        return make_pdf(protocol(Overview(tournament, tournament.sittings()), arguments.paper, tournament.played_on))
    record = read_record(data)
    # With no phone to ask, the date is the one in the record's own time zone.
    with timezone.override(record.started_at.tzinfo if record.started_at else None):
        return make_pdf(record_printout(record, arguments.paper, summary=arguments.summary))


def _print(arguments: Namespace, data: object, number: int | None) -> None:
    if isinstance(data, Refusal):
        raise data
    if is_company(data):
        raise Unwritten(_("This is a group, and this command prints games. Its Standings page prints a season."))
    content = _content(arguments, data)
    if arguments.output == "-":
        sys.stdout.buffer.write(content)
        return
    path = Path(arguments.output)
    try:
        if path.is_dir() or arguments.output.endswith(("/", os.sep)):
            raise Unwritten(fill(_("{file} is a folder. Name a file with -o."), file=arguments.output))
        path = path.with_name(f"{path.stem}-{number}{path.suffix}") if number else path
        if path.exists() and arguments.file != "-" and path.samefile(arguments.file):
            raise Unwritten(fill(_("{file} is the record itself. Name another file with -o."), file=path))
        batch.write_whole(path, content)
    except OSError as error:
        raise Unwritten(fill(_("Cannot write {file}: {cause}"), file=path, cause=error.strerror)) from None
    batch.show(arguments, batch.Answer({"file": str(path)}, fill(_("Written: {file}"), file=path)))
