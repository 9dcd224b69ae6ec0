"""The table of running totals, for games of plain points."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.numbers import Number
from referee.points_table import PointsTable
from referee.sheet import Sheet
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import Mark
from scorekeeper.scoreboard.items import Item, items_of


class Cell(NamedTuple):
    change: Number
    total: Number
    marks: list[Mark]


class PointsRow(NamedTuple):
    item: Item
    cells: list[Cell | None]  # one for everyone who has played; None while he is not at the table


def points_rows(sheet: Sheet, start: int = 0) -> Sequence[PointsRow]:
    """The rows of the table, from line `start` on; a negative one counts from the end."""
    rows = []
    for item in items_of(sheet, start):
        before, after = item.before, item.line.table
        assert isinstance(before, PointsTable)
        assert isinstance(after, PointsTable)
        if item.line.postings or after.deals > before.deals:
            rows.append(PointsRow(item, [_cell(item, before, after, player) for player in sheet.table.results]))
    return tuple(rows)


def _cell(item: Item, before: PointsTable, after: PointsTable, player: str) -> Cell | None:
    if player not in after.seats:
        return None
    total = after.totals[player]
    return Cell(total - before.totals.get(player, 0), total, BaseKind.of(after).marks(item.line, player))


def marks_used(rows: Sequence[PointsRow]) -> list[Mark]:
    marks = (mark for row in rows for cell in row.cells if cell for mark in cell.marks)
    return [mark for mark in dict.fromkeys(marks) if mark.meaning]
