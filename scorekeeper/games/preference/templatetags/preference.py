"""`{% load preference %}`"""

from collections.abc import Mapping
from typing import cast

from django import template

from referee.numbers import Number
from referee.preference.entries import Deal
from referee.preference.settlement import Settlement
from referee.preference.table import PreferenceTable
from referee.sheet import Sheet
from scorekeeper.browsers import Display
from scorekeeper.games.preference.analysis.report import Report
from scorekeeper.games.preference.analysis.work import Findings
from scorekeeper.games.preference.bullet.screen import draw_screen_bullet
from scorekeeper.games.preference.claims import diagrams
from scorekeeper.games.preference.claims.wording import fate
from scorekeeper.games.preference.in_play import waiting
from scorekeeper.games.preference.races import leads, prize_words
from scorekeeper.scoreboard.items import Item

register = template.Library()
register.filter(fate)
register.filter(leads)
register.filter(prize_words)
register.filter(waiting)


@register.filter
def as_report(findings: Findings) -> Report:
    return Report(findings)


@register.filter
def draw_bullet(sheet: Sheet) -> str:
    """Outside a game, where a tap leads nowhere."""
    return draw_screen_bullet(sheet, dict.fromkeys(sheet.table.results, ""))


@register.filter
def rounded_apart(settlement: Settlement) -> list[tuple[list[str], Number]]:
    """Each result that players share, though their rounded whists differ."""
    level: dict[Number, list[str]] = {}
    for player, net in settlement.net.items():
        level.setdefault(net, []).append(player)
    return [(players, net) for net, players in level.items() if len({settlement.rounded[one] for one in players}) > 1]


@register.simple_tag
def bullet(sheet: Sheet, ids: Mapping[str, str], display: Display) -> str:
    return draw_screen_bullet(sheet, ids, display.seat, zoom=int(display.text_size) / 100)


@register.filter
def kept_hands(item: Item) -> list[diagrams.Holding]:
    """The hands of the position kept with a deal; none if there is no position."""
    entry = item.line.entry
    if not isinstance(entry, Deal) or entry.position is None:
        return []
    table = cast(PreferenceTable, item.before).dealt_by(item.line.dealer)
    return diagrams.holdings(entry.position, diagrams.hand_names(table))
