"""A sheet's figures, arranged for the templates."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.bleaktrick.table import BleaktrickTable
from referee.hearts import entries as hearts_entries
from referee.hearts.scoring import queen_holder, shooter
from referee.hearts.table import HeartsTable
from referee.numbers import Number
from referee.preference.table import PreferenceTable
from referee.sheet import Sheet
from referee.table import Line, PointsTable, Table
from scorekeeper.sheets import Item, item_of
from scorekeeper.wording import fill, values


class Standing(NamedTuple):
    player: str
    rank: int
    result: str
    aside: str  # money, a pair's total, or a word of warning
    leads: bool


def standings(table: Table) -> list[Standing]:
    """Everyone who has played, in the order of the seats."""
    ranks = table.ranks
    level = set(ranks.values()) == {1} and not table.finished
    return [
        Standing(player, ranks[player], *_figures(table, player), ranks[player] == 1 and not level) for player in ranks
    ]


def ranking(table: Table) -> list[Standing]:
    return sorted(standings(table), key=lambda standing: standing.rank)


def _figures(table: Table, player: str) -> tuple[str, str]:
    if isinstance(table, PreferenceTable):
        money = table.settlement.money
        aside = f"{values.signed(money[player])}\u00a0{table.rules.currency}".strip() if money else ""
        return values.signed(table.settlement.rounded[player]), aside
    assert isinstance(table, PointsTable)
    asides = []
    if isinstance(table, HeartsTable):
        if table.rules.partners:
            asides.append(fill(_("pair {total}"), total=table.results[player]))
        if player in table.near_the_end:
            asides.append(fill(_("{points} to go"), points=max(0, table.rules.target - table.totals[player])))
    return values.number(table.totals[player]), ", ".join(asides)


def bomb_holders(table: PreferenceTable) -> list[tuple[list[str], tuple[int, ...]]]:
    """Those who hold the same bombs, together."""
    holders: dict[tuple[int, ...], list[str]] = {}
    for player in table.seats:
        holders.setdefault(table.bombs(player), []).append(player)
    return [(players, bombs) for bombs, players in holders.items() if bombs]


class Mark(NamedTuple):
    sign: str
    meaning: str


class Cell(NamedTuple):
    change: Number
    total: Number
    marks: list[Mark]


class PointsRow(NamedTuple):
    item: Item
    cells: list[Cell]


def points_rows(sheet: Sheet, start: int = 0) -> list[PointsRow]:
    """The rows of a Hearts or Bleaktrick table, from line `start` on; a negative one counts from the end."""
    rows = []
    for index in range(len(sheet.lines))[start:]:
        item = item_of(sheet, index)
        before, after = item.before, item.line.table
        assert isinstance(before, PointsTable)
        assert isinstance(after, PointsTable)
        if item.line.postings or after.deals > before.deals:
            cells = [
                Cell(total - before.totals[player], total, _marks(item.line, player))
                for player, total in after.totals.items()
            ]
            rows.append(PointsRow(item, cells))
    return rows


def _marks(line: Line, player: str) -> list[Mark]:
    entry, table = line.entry, line.table
    if isinstance(table, BleaktrickTable):
        return [Mark("●", _("the bleak card"))] if entry.is_deal and table.may_look == player else []
    if not isinstance(entry, hearts_entries.Round):
        return []
    marks = [Mark(_("J♦"), _("the jack"))] if entry.jack == player else []
    if shooter(entry) == player:
        return [Mark("☼", _("the sun")) if entry.sun else Mark("☾", _("the moon")), *marks]
    return [Mark(_("Q♠"), _("the queen")), *marks] if queen_holder(entry) == player else marks


def marks_used(rows: list[PointsRow]) -> list[Mark]:
    return list(dict.fromkeys(mark for row in rows for cell in row.cells for mark in cell.marks))
