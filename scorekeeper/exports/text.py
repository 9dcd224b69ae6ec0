"""The result as a few lines of plain text, for the group chat and the command line."""

from collections.abc import Iterator
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from referee.table import Table
from scorekeeper.games.kind import kind_of
from scorekeeper.scoreboard.standings import ranking
from scorekeeper.wording import values
from scorekeeper.wording.direction import isolated, left_to_right


def result_lines(title: str, table: Table, day: date | None = None) -> Iterator[str]:
    return map(left_to_right, _lines(title, table, day))


def _lines(title: str, table: Table, day: date | None) -> Iterator[str]:
    if heading := [part for part in (isolated(title), day and date_format(day)) if part]:
        yield " · ".join(heading)
    kind = kind_of(table)
    yield f"{kind.label} · {kind.terms(table)}"
    yield _("Final result:") if table.finished else _("If the game stopped now:")
    for standing in ranking(table):
        yield f"{standing.rank}. {isolated(standing.player)}: {standing.result}" + (
            f" ({standing.aside})" if standing.aside else ""
        )
    if payments := [f"{values.pays(payer, payee)}: {money}" for payer, payee, money in kind.payments(table) if money]:
        yield _("Who pays whom:")
        yield from payments
