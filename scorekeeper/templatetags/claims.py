"""Filters for open hands."""

from typing import cast

from django import template

from referee.preference.entries import Deal
from referee.preference.table import PreferenceTable
from scorekeeper import diagrams
from scorekeeper.sheets import Item
from scorekeeper.wording import claims

register = template.Library()
register.filter(claims.fate)


@register.filter
def kept_hands(item: Item) -> list[diagrams.Holding]:
    """The hands of the position kept with a deal; none if there is no position."""
    entry = item.line.entry
    if not isinstance(entry, Deal) or entry.position is None:
        return []
    table = cast(PreferenceTable, item.before).dealt_by(item.line.dealer)
    return diagrams.holdings(entry.position, diagrams.hand_names(table))
