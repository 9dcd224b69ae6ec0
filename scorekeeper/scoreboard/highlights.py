"""What a table will remember of its game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import Highlight
from scorekeeper.scoreboard.columns import gains, spoken_names, tone
from scorekeeper.scoreboard.items import Item, items_of
from scorekeeper.wording import fill, values
from scorekeeper.wording.lines import gist

SHORTEST_STORY = 3  # deals


def highlights(sheet: Sheet) -> list[Highlight]:
    if sheet.table.deals < SHORTEST_STORY:
        return []
    deals, table = played(sheet), sheet.table
    hands = [
        item._replace(
            line=replace(item.line, table=item.line.table.without_prizes()), before=item.before.without_prizes()
        )
        for item in deals
    ]
    return [
        *_extreme(_("The best hand"), "gain", hands, table),
        *_turning_point(deals, table),
        *BaseKind.of(table).highlights(sheet),
        *_extreme(_("The worst hand"), "loss", hands, table),
    ]


def played(sheet: Sheet) -> Sequence[Item]:
    return tuple(item for item in items_of(sheet) if item.number and item.line.table.deals > item.before.deals)


def told(item: Item) -> str:
    """Such as "Deal 12 · Anna: 8♥ made, both whisted"."""
    what = " ".join(filter(None, gist(item.line, item.before)))
    return f"{BaseKind.of(item.before).deal_label}\u00a0{item.number} · {what}"


def most(title: str, counts: Mapping[str, int], table: Table) -> Iterator[Highlight]:
    """Whoever has the highest count. A count of one, or one that everybody has, is no news."""
    top, names = max(counts.values()), spoken_names(table)
    holders = [names[player] for player, count in counts.items() if count == top]
    if top > 1 and len(holders) < len(counts):
        yield Highlight(title, values.written(holders), fill(_("In all: {count}"), count=top))


def _extreme(title: str, wanted: str, deals: Sequence[Item], table: Table) -> Iterator[Highlight]:
    swings = [(amount, player, item) for item in deals for player, amount in gains(item.line, item.before).items()]
    if found := [swing for swing in swings if tone(swing[0], table) == wanted]:
        amount, player, item = max(found, key=lambda swing: abs(float(swing[0])))
        # Rounding may have told apart players who won or lost exactly the same.
        exact = {name: result - item.before.results.get(name, 0) for name, result in item.line.table.results.items()}
        who = values.written([spoken_names(table)[name] for name in exact if exact[name] == exact[player]])
        yield Highlight(title, f"{who} {values.signed(amount)}", told(item), wanted)


def _turning_point(deals: Sequence[Item], table: Table) -> Iterator[Highlight]:
    """The deal since which the leaders have been alone in front."""
    leaders, turn = set(table.leaders), None
    if len(leaders) == len(table.results):
        return
    for item in reversed(deals):
        if set(item.line.table.leaders) != leaders:
            break
        turn = item
    who = values.written([spoken_names(table)[player] for player in table.leaders])
    if turn is deals[0]:
        yield Highlight(_("Led all the way"), who, _("From the first deal on"))
    elif turn:
        yield Highlight(_("The turning point"), fill(_("{player} takes the lead"), player=who), told(turn))
