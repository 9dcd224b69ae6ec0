"""The result as a few lines of plain text, for the group chat and the command line."""

from collections.abc import Iterator
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from referee.preference.table import PreferenceTable
from referee.table import Table
from scorekeeper.kinds import KINDS
from scorekeeper.standings import ranking
from scorekeeper.wording import fill, options, values


def result_lines(title: str, table: Table, day: date | None = None) -> Iterator[str]:
    if heading := [part for part in (title, day and date_format(day, "j E Y")) if part]:
        yield " · ".join(heading)
    yield f"{KINDS[table.game].label} · {options.terms(table)}"
    yield _("Final result:") if table.finished else _("If the game stopped now:")
    for standing in ranking(table):
        yield f"{standing.rank}. {standing.player}: {standing.result}" + (
            f" ({standing.aside})" if standing.aside else ""
        )
    if isinstance(table, PreferenceTable) and table.settlement.money and table.settlement.payments:
        yield _("Who pays whom:")
        for payer, payee, amount in table.settlement.payments:
            yield fill(
                "{payer} → {payee}: {amount}",
                payer=payer,
                payee=payee,
                amount=values.money(amount, table.rules.currency),
            )
