"""How far a game has to go."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.points_table import PointsTable
from scorekeeper.wording import fill, values


class Progress(NamedTuple):
    done: Number
    due: Number
    left: str  # such as "3 rounds", or the target under a label of its own
    betrays_result: bool = False
    label: str = ""  # where "To go" would not say what is shown

    @property
    def percent(self) -> int:
        return max(0, min(100, round(100 * self.done / self.due)))


def points_progress(table: PointsTable, rounds: int | None, target: int | None) -> Progress | None:
    """Towards whichever end is nearer."""
    ends = []
    if rounds:
        ends.append(Progress(table.deals, rounds, fill("{count:rounds}", count=rounds - table.deals)))
    if target:
        highest = max(table.totals[player] for player in table.seats)
        ends.append(Progress(highest, target, values.number(target), betrays_result=True, label=_("Game ends at")))
    nearest = max(ends, key=lambda end: end.done / end.due, default=None)
    if nearest and nearest.done >= nearest.due:
        # A tie is being played off, or a penalty reached the target in the middle of a round.
        return nearest._replace(left=_("this round"), label="")
    return nearest
