"""`{% load scoreboard %}`: the players' columns, and what goes in them."""

from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from referee.sheet import Sheet
from referee.table import Line, Table
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.games.kind import kind_of
from scorekeeper.scoreboard import columns
from scorekeeper.scoreboard.highlights import highlights
from scorekeeper.scoreboard.progress import Progress
from scorekeeper.scoreboard.standings import standings
from scorekeeper.wording import fill
from scorekeeper.wording.lines import gist, posting_words

register = template.Library()
register.filter(columns.board)
register.filter(columns.columns)
register.filter(columns.earlier_rounds)
register.filter(columns.fitting_names)
register.filter(columns.spoken_names)
register.filter(columns.tone)
register.filter(colours)
register.filter(gist)
register.filter(highlights)


@register.filter
def has_asides(table: Table) -> bool:
    return any(standing.aside for standing in standings(table))


@register.simple_tag
def changes(line: Line, before: Table, table: Table | None = None) -> list[columns.Change]:
    """In the columns of `table`, which may have gained players since."""
    return columns.changes(line, before, list(table.results) if table else ())


@register.filter
def fit(found: list[columns.Change]) -> str:
    return columns.fit(change.words for change in found)


@register.filter
def progress(table: Table, hidden: bool = False) -> Progress | None:
    found = None if table.finished else kind_of(table).progress(table)
    return None if found and hidden and found.betrays_result else found


@register.filter
def scored_when(line: Line, sheet: Sheet) -> str:
    """For a ruling that was made in play: whether its deal has come."""
    closed_by = next(closing for index, closing in sheet.scored_with.items() if sheet.lines[index] is line)
    if closed_by is None:
        return _("waits for the deal")
    closing = sheet.lines[closed_by]
    return fill(_("scored in deal {number}"), number=closing.table.deals) if closing.entry.ends_deal else ""


@register.filter
def result_working(sheet: Sheet) -> list[str]:
    """Of a game that is only its result."""
    return [posting_words(posting) for line in sheet.lines for posting in line.postings]


@register.filter
def shortened(names: Sequence[str], table: Table | None) -> list[str]:
    """For a narrow column, in which cutting them off could make one like another player of the `table`."""
    short = short_names(tuple(dict.fromkeys([*(table.results if table else ()), *names])), columns.NARROW_COLUMN)
    return [short[name] for name in names]
