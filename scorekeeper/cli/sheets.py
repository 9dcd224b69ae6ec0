"""What `score` and `import` have in common when their file is a spreadsheet."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from django.utils.translation import gettext as _

from referee.company_record import LONGEST_COMPANY_NAME
from referee.reasons import Refusal
from scorekeeper.cli import batch
from scorekeeper.cli.batch import Answer
from scorekeeper.games.kind import KINDS
from scorekeeper.jobs.job import run_to_end
from scorekeeper.spreadsheets.faults import LIMITS, MEGABYTE, Unusable
from scorekeeper.spreadsheets.reading import Choices, Reading, read_sheet
from scorekeeper.wording import fill, refusal_message

_DAY_FIRST = {"day-first": True, "month-first": False}


def add_arguments(parser: ArgumentParser) -> None:
    batch.add_arguments(parser)
    parser.add_argument("--game", type=str.lower, choices=KINDS, help=_("read FILE as a spreadsheet of this game"))
    parser.add_argument("--dates", choices=_DAY_FIRST, help=_("how to read 03/04/2019, if no other date tells"))
    parser.add_argument("--sheet", default="", metavar="NAME", help=_("which sheet of a workbook to read"))


def company_name(arguments: Namespace) -> str:
    stem = "".join(filter(str.isprintable, Path(arguments.file).stem))[:LONGEST_COMPANY_NAME].strip()
    return stem if stem.strip("-") else str(KINDS[arguments.game].label)


def answer_for(arguments: Namespace, raw: bytes, answer: Callable[[Reading], Answer]) -> int:
    """Print the answer, or why the sheet is refused. Returns the exit status."""
    choices = Choices(arguments.game, arguments.sheet, day_first=_DAY_FIRST.get(arguments.dates))
    try:
        reading = run_to_end(read_sheet(raw, choices))
        reading.check()
        batch.show(arguments, answer(reading))
    except Refusal as refusal:
        advice = _("Add --dates day-first or --dates month-first.")
        in_doubt = refusal.reason.code is Unusable.DAY_OR_MONTH_FIRST
        batch.report(arguments, f"{refusal_message(refusal)} {advice}" if in_doubt else refusal_message(refusal))
        return 1
    if others := [name for name in reading.sheets if name != reading.sheet and not arguments.sheet]:
        words = _("The sheet {name:quoted} was read. With --sheet you can read another: {others}.")
        print(fill(words, name=reading.sheet, others=others), file=sys.stderr)
    return 0


def run(arguments: Namespace, of_sheet: Callable[[Reading], Answer], of_input: Callable[[object], Answer]) -> int:
    if not arguments.game:
        return batch.answer_each(arguments, of_input)
    raw = batch.read_bytes(arguments, LIMITS["mb"] * MEGABYTE + 1)
    return 1 if raw is None else answer_for(arguments, raw, of_sheet)
