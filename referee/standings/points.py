"""What one table gives each of its players in a tournament."""

from collections.abc import Iterator
from decimal import Decimal
from enum import auto
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from referee.games import GAMES
from referee.numbers import Number, add_up, exact, read_decimal
from referee.reasons import Code, Format, Invalid, Reason
from referee.record import MOST_PLAYERS
from referee.results import Result, Share
from referee.schema import Amount, Model, Word, length, whole, word

FIRST_PLACE = 6  # by default; the points fall evenly to none for the last, so every size of table has one average
MOST_BANDS = 10
_CARRY = {"none": 0, "half": 0.5, "all": 1}


class Working(Code):
    """How a figure came about."""

    BALANCE = auto()
    BELOW_THE_MEAN = auto()
    ABOVE_THE_MEAN = auto()
    IN_A_BAND = auto()
    BEYOND_THE_BANDS = auto()
    PLACE = auto()
    SHARED_PLACES = auto()


class BadScoring(Code):
    BANDS_MUST_RISE = auto()
    RATE_BELOW_ZERO = auto()
    PLACES_FOR_A_TABLE = auto()


Band = tuple[Amount | None, Amount]  # where it ends, if it does, and what a unit of the result counts within it


def _check_bands(bands: tuple[Band, ...]) -> tuple[Band, ...]:
    start: Decimal | None = Decimal(0)
    for limit, rate in bands:
        if start is None or (limit is not None and limit <= start):
            raise Invalid(BadScoring.BANDS_MUST_RISE())
        if rate < 0:
            raise Invalid(BadScoring.RATE_BELOW_ZERO(value=rate))
        start = limit
    return bands


def _check_places(places: dict[int, tuple[Decimal, ...]]) -> dict[int, tuple[Decimal, ...]]:
    for players, points in places.items():
        if len(points) != players:
            raise Invalid(BadScoring.PLACES_FOR_A_TABLE(players=players, count=len(points)))
    return places


def _read_carry(value: object) -> Decimal:
    name = word(value)
    carry = read_decimal(_CARRY.get(name, value) if isinstance(name, str) else value)
    if carry not in _CARRY.values():
        raise Invalid(Format.UNKNOWN_VALUE(value=value, allowed="0, 0.5, 1"))
    return carry


class Scored(NamedTuple):
    """One player at one table. `result` is the higher the better, whatever the game."""

    player: str
    rank: int
    score: Number  # as his game has it
    result: Number
    points: Number
    of_the_result: Reason
    of_the_points: tuple[Reason, ...]


class Scoring(Model):
    by: Annotated[Literal["sum", "bands", "places"], Word] = "sum"
    bands: Annotated[
        tuple[Annotated[Band, length(2, 2)], ...], length(0, MOST_BANDS), AfterValidator(_check_bands)
    ] = ()
    places: Annotated[
        dict[Annotated[int, whole(2, MOST_PLAYERS)], Annotated[tuple[Amount, ...], length(2, MOST_PLAYERS)]],
        AfterValidator(_check_places),
    ] = {}
    # The part of his points that a finalist takes into the final.
    carry: Annotated[Amount, BeforeValidator(_read_carry)] = Decimal(0)

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        data = {key: value for key, value in data.items() if value is not None}
        given = [name for name in ("bands", "places") if data.get(name)]
        if "by" not in data and len(given) == 1:
            return data | {"by": given[0]}
        if word(data.get("by")) == "bands" and "bands" not in given:
            raise Invalid(Format.MISSING(name="bands"))
        return data

    def data(self) -> dict[str, Any]:
        return {"by": self.by} | self.model_dump(mode="json", exclude_defaults=True)

    def for_places(self, players: int) -> list[Number]:
        if players in self.places:
            return [exact(points) for points in self.places[players]]
        return [exact(FIRST_PLACE * behind, max(1, players - 1)) for behind in reversed(range(players))]

    def score(self, table: Result) -> list[Scored]:
        """The best first."""
        scored = []
        for share in table.shares:
            result, of_the_result = _result(table, share)
            if self.by == "places":
                parts = [self._for_the_place(table, share.rank)]
            else:
                parts = list(self._in_bands(result)) if self.by == "bands" else []
            points = result if self.by == "sum" else add_up(amount for amount, _why in parts)
            counts_in_full = self.by == "bands" and points == result
            working = () if counts_in_full else tuple(why for _amount, why in parts)
            scored.append(Scored(share.player, share.rank, share.result, result, points, of_the_result, working))
        return scored

    def _for_the_place(self, table: Result, rank: int) -> tuple[Number, Reason]:
        players, level = len(table.shares), sum(share.rank == rank for share in table.shares)
        shared = self.for_places(players)[rank - 1 : rank - 1 + level]
        points = exact(add_up(shared), level)
        if level == 1:
            return points, Working.PLACE(place=rank, players=players, points=points)
        return points, Working.SHARED_PLACES(
            first=rank, last=rank + level - 1, shared=shared, count=level, points=points
        )

    def _in_bands(self, result: Number) -> Iterator[tuple[Number, Reason]]:
        """A loss is counted as a gain of its size would be."""
        sign = -1 if result < 0 else 1
        size = sign * result
        start: Number = 0
        for limit, rate in self.bands:
            end = size if limit is None else min(size, exact(limit))
            if end > start:
                part = sign * (end - start)
                points = exact(part * exact(rate))
                yield points, Working.IN_A_BAND(part=part, rate=rate, points=points)
            start = end
        if size > start:
            yield 0, Working.BEYOND_THE_BANDS(part=sign * (size - start))


def _result(table: Result, share: Share) -> tuple[Number, Reason]:
    game = GAMES[table.game]
    if game.results_are_balances:
        return share.result, Working.BALANCE(result=share.result)
    mean = exact(add_up(other.result for other in table.shares), len(table.shares))
    result = mean - share.result if game.lowest_wins else share.result - mean
    why = Working.BELOW_THE_MEAN if game.lowest_wins else Working.ABOVE_THE_MEAN
    return result, why(mean=mean, own=share.result, result=result)
