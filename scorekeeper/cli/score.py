"""`scorekeeper score`"""

from argparse import Namespace
from collections.abc import Iterator

from django.utils.translation import gettext as _

from referee import read_record, replay
from referee.preference.table import PreferenceTable
from referee.table import Table
from scorekeeper.cli.batch import Answer, add_arguments, answer_each
from scorekeeper.exports.text import result_lines
from scorekeeper.wording import fill, say
from scorekeeper.wording.preference import bullet_words

__all__ = ["add_arguments", "run"]


def run(arguments: Namespace) -> int:
    return answer_each(arguments, _score)


def _score(data: object) -> Answer:
    record = read_record(data)
    sheet = replay(record)
    warnings = [
        fill(_("Entry {number}: {warning}"), number=number, warning=say(warning)) for number, warning in sheet.warnings
    ]
    text = [*result_lines(record.title, sheet.table), *_details(sheet.table), *warnings]
    return Answer(sheet.summary() | {"warnings": warnings}, "\n".join(text))


def _details(table: Table) -> Iterator[str]:
    if isinstance(table, PreferenceTable):
        yield from bullet_words(table.bullet)
    if not table.finished:
        yield fill(_("{player} deals next."), player=table.dealer)
