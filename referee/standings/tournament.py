"""A tournament's standings, from what was played at its tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from referee.numbers import Number, add_up, exact, for_json
from referee.results import Result, result_of
from referee.standings import order
from referee.standings.order import Measure
from referee.standings.points import Scored, Scoring
from referee.table import Table

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Round(Generic[T_co]):
    tables: Sequence[T_co]
    final: bool = False


@dataclass(frozen=True)
class Sitting:
    """One table of one round. It has a `result` once something is written there."""

    players: tuple[str, ...]
    result: Result | None
    finished: bool


def result_so_far(table: Table) -> Result | None:
    return result_of(table) if table.deals or table.carried_over else None


class Adjustment(NamedTuple):
    """Points that the judge gives or takes."""

    player: str
    points: Number
    reason: str


class Played(NamedTuple):
    """Rounds and tables count from 1."""

    round: int
    table: int
    scored: Scored
    finished: bool
    before_the_final: bool


@dataclass(eq=False)
class Entrant:
    """Every figure is exact, and is worked out once: fill the lists before reading any."""

    name: str
    carry: Number | None = None  # for a finalist
    played: list[Played] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def is_finalist(self) -> bool:
        return self.carry is not None

    @cached_property
    def before_the_final(self) -> Number:
        return add_up(one.scored.points for one in self.played if one.before_the_final)

    @property
    def carried(self) -> Number:
        return self.before_the_final if self.carry is None else exact(self.before_the_final * self.carry)

    @cached_property
    def from_the_judge(self) -> Number:
        return add_up(adjustment.points for adjustment in self.adjustments)

    @cached_property
    def points(self) -> Number:
        since = (one.scored.points for one in self.played if not one.before_the_final)
        return add_up([self.carried, self.from_the_judge, *since])

    @cached_property
    def total(self) -> Number:
        return add_up(one.scored.result for one in self.played)

    @cached_property
    def wins(self) -> int:
        return sum(one.finished and one.scored.rank == 1 for one in self.played)

    @property
    def is_provisional(self) -> bool:
        return not all(one.finished for one in self.played)


MEASURES = (
    Measure[Entrant]("final", lambda entrant: entrant.is_finalist),
    Measure[Entrant]("points", lambda entrant: entrant.points),
    Measure[Entrant]("total", lambda entrant: entrant.total),
    Measure[Entrant]("wins", lambda entrant: entrant.wins),
)


class Standings:
    """Only finished tables count, unless the standings are `provisional`.

    Whoever has a seat or points from the judge has a row, and so has each of `players`.
    """

    def __init__(
        self,
        players: Iterable[str],
        scoring: Scoring,
        rounds: Sequence[Round[Sitting]],
        adjustments: Iterable[Adjustment] = (),
        provisional: bool = False,
    ) -> None:
        self.by_name = {name: Entrant(name) for name in players}
        self.at_table: dict[tuple[int, int], list[Scored]] = {}  # by round and table
        before_the_final = True
        for number, round in enumerate(rounds, 1):
            before_the_final &= not round.final
            for table, sitting in enumerate(round.tables, 1):
                for entrant in map(self._entrant, sitting.players):
                    entrant.carry = exact(scoring.carry) if round.final else entrant.carry
                if sitting.result and (sitting.finished or provisional):
                    self.at_table[number, table] = scoring.score(sitting.result)
                for scored in self.at_table.get((number, table), ()):
                    played = Played(number, table, scored, sitting.finished, before_the_final)
                    self._entrant(scored.player).played.append(played)
        for adjustment in adjustments:
            self._entrant(adjustment.player).adjustments.append(adjustment)

    def _entrant(self, name: str) -> Entrant:
        return self.by_name.get(name) or self.by_name.setdefault(name, Entrant(name))

    @cached_property
    def places(self) -> dict[Entrant, int]:
        """The best first."""
        return order.places(self.by_name.values(), MEASURES)

    def level_on_points(self, entrant: Entrant) -> list[tuple[Entrant, str | None]]:
        """Each such rival, with the name of the measure that tells the two apart, if any does."""
        found = []
        for other in self.places:
            if other is not entrant and (other.is_finalist, other.points) == (entrant.is_finalist, entrant.points):
                deciding = (measure.name for measure in MEASURES if measure.key(other) != measure.key(entrant))
                found.append((other, next(deciding, None)))
        return found

    def summary(self) -> dict[str, Any]:
        """What `scorekeeper score` prints."""
        rows = [
            {
                "name": entrant.name,
                "place": place,
                "points": for_json(entrant.points),
                "total": for_json(entrant.total),
                "wins": entrant.wins,
                "rounds": len(entrant.played),
            }
            for entrant, place in self.places.items()
        ]
        return {"standings": rows}
