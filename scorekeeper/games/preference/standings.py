"""Preference's figures for the scoreboard."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.preference.entries import AllPass
from referee.preference.table import PreferenceTable
from referee.table import Line
from scorekeeper.games.types import Mark
from scorekeeper.scoreboard.progress import Progress
from scorekeeper.wording import fill, values


def progress(table: PreferenceTable) -> Progress | None:
    if table.minutes:
        return None
    if table.deals_left is not None:
        return Progress(table.deals, table.deals + table.deals_left, fill("{count:deals}", count=table.deals_left))
    if table.rules.ends == "first":
        return _of_the_leader(table)
    done, due = table.pools_total, table.pools_due
    if table.rules.ends == "pools":
        # Points past a closed pool bring the end no nearer.
        done = sum(min(table.bullet.pool[player], table.target) for player in table.seats)
    # As a product, the total shows what it has to do with the number in the bullet's circle.
    left = fill(_("{left} of {due}"), left=due - done, due=f"{len(table.seats)}×{table.target}")
    return Progress(done, due, left, label=pgettext("pool points", "To go, in all"))


def _of_the_leader(table: PreferenceTable) -> Progress:
    done, due = table.limits["pool"].reached, table.target
    if done >= due:
        return Progress(done, due, pgettext("from a run of all-passes", "the exit"), label=_("Game ends at"))
    left = fill(_("{left} of {due}"), left=due - done, due=due)
    return Progress(done, due, left, label=pgettext("pool points", "Leader needs"))


def shows_money(table: PreferenceTable) -> bool:
    """Not while it is all zeros, nor where it would only repeat the whists."""
    return any(table.settlement.money.values()) and bool(table.rules.currency or table.rules.stake != 1)


def figures(table: PreferenceTable, player: str) -> tuple[str, str]:
    result = values.signed(table.settlement.rounded[player])
    if not shows_money(table):
        return result, ""
    money = table.settlement.money[player]
    return result, ("+" if money > 0 else "") + values.money(money, table.rules.currency)


def marks(line: Line, player: str) -> list[Mark]:
    if not isinstance(line.entry, AllPass) or player not in line.entry.tricks:
        return []
    tricks = line.entry.tricks[player]
    return [Mark(fill(_("{tricks} tr."), tricks=tricks), values.styled(tricks, "tricks"))]


def payments(table: PreferenceTable) -> list[tuple[str, str, str]]:
    staked, currency = bool(table.settlement.money), table.rules.currency
    return [
        (payer, payee, values.money(amount, currency) if staked else "")
        for payer, payee, amount in table.settlement.payments
    ]
