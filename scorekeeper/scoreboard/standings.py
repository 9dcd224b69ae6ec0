"""Who stands where."""

from typing import NamedTuple

from referee.points_table import PointsTable
from referee.table import Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import values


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
        Standing(player, ranks[player], *BaseKind.of(table).figures(table, player), ranks[player] == 1 and not level)
        for player in ranks
    ]


def ranking(table: Table) -> list[Standing]:
    return sorted(standings(table), key=lambda standing: standing.rank)


def plain_figures(table: PointsTable, player: str) -> tuple[str, str]:
    return values.number(table.totals[player]), ""
