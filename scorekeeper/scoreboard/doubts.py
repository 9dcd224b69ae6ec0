"""What a reader of the result should know before trusting it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.sheet import Sheet
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.scoreboard.items import item_of
from scorekeeper.wording import fill, say
from scorekeeper.wording.lines import item_name


class Doubt(NamedTuple):
    words: str
    line: int  # the index of the line that it is about


def not_played_out(sheet: Sheet) -> Iterator[Doubt]:
    kind, lines = BaseKind.of(sheet.table), sheet.lines
    last = next((index for index in reversed(range(len(lines))) if lines[index].entry.ends_deal), None)
    if last is not None and lines[last].entry.in_progress:
        words = _("{deal} {number} is not played out, and does not count.")
        yield Doubt(fill(words, deal=kind.deal_label, number=item_of(sheet, last).number), last)


def doubts(sheet: Sheet) -> Iterator[Doubt]:
    """Those that bear on the winner come first, then each irregular entry."""
    kind, lines = BaseKind.of(sheet.table), sheet.lines
    end = next((index for index, line in enumerate(lines) if line.table.finished), None)
    if (
        end is not None
        and sheet.table.finished
        and (first := lines[end].table.winners)
        and first != sheet.table.winners
    ):
        words = _("What was written after the end has changed the winner. At the end it was: {players}.")
        yield Doubt(fill(words, players=first), min(end + 1, len(lines) - 1))
    yield from not_played_out(sheet)
    for index, deal in sheet.scored_with.items():
        # When the table has stopped, that entry's own warning says so.
        if deal is None and not sheet.table.stopped:
            words = _("{ruling} — this ruling counts only once its deal is entered.")
            yield Doubt(fill(words, ruling=item_name(kind, lines[index].entry, None)), index)
    for index, line in enumerate(lines):
        if line.warnings:
            name = item_name(kind, line.entry, item_of(sheet, index).number)
            yield Doubt(f"{name} — {' '.join(map(say, line.warnings))}", index)
