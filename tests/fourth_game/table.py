"""The rules. In a real game this is a package in `referee`."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated, Literal

from referee.entries import COMMON_ENTRY_TYPES, Dealt, PointsAdjustment
from referee.points_table import PointsTable
from referee.reasons import Code
from referee.rules import BaseRules
from referee.schema import Amounts, Player, Word, whole
from referee.table import Agreed, Limit, Outcome


class Why(Code):
    WON = auto()


class Rules(BaseRules):
    target: Annotated[int, whole(1, 100)] = 2


class Round(Dealt):
    is_deal = True
    type: Annotated[Literal["round"], Word] = "round"
    winner: Player


class Ruling(Dealt):
    type: Annotated[Literal["ruling"], Word] = "ruling"
    infraction: Annotated[Literal["other"], Word]
    offender: Player
    points: Amounts = {}


@dataclass(frozen=True, kw_only=True)
class SnapTable(PointsTable):
    game = "snap"
    seat_counts = range(2, 5)
    rules_type = Rules
    entry_types = {"round": Round, "ruling": Ruling, "adjustment": PointsAdjustment, **COMMON_ENTRY_TYPES}

    @property
    def limits(self):
        return {"target": Limit(self.rules.target, max(self.totals.values()))}

    def score(self, entry):
        if not isinstance(entry, Round):
            postings = self.agreed(entry.points, Agreed.PENALTY())
            return Outcome(self.added(postings), postings)
        postings = self.agreed({entry.winner: 1}, Why.WON())
        return Outcome(self.after_round(postings, self.left_of(self.dealer)[0]), postings)
