"""A finished game reduced to what counts across games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from referee.numbers import Number, exact
from referee.table import Table

T = TypeVar("T")
# A player's tally under flat keys, so that the tallies of many games simply add up.
Counts = Mapping[str, Number]


class Share(NamedTuple):
    """What a game brought one player. `result` is exact, `shown` is on its result page, `coins` are hundredths."""

    player: str
    rank: int
    won: bool
    result: Number
    shown: Number
    coins: int


class Result(NamedTuple):
    """The shares are in the order of the ranks."""

    game: str
    currency: str
    shares: tuple[Share, ...]

    @property
    def played(self) -> bool:
        """A game that stopped before anything was written has no winner, and no place in the standings."""
        return self.shares[0].won

    @property
    def coins(self) -> dict[str, int]:
        return {share.player: share.coins for share in self.shares if share.coins}


def result_of(table: Table) -> Result:
    winners, own, shown, coins = table.winners, table.own_results, table.shown_results, table.coins
    shares = [
        Share(name, rank, name in winners, own[name], shown[name], coins.get(name, 0))
        for name, rank in table.ranks.items()
    ]
    return Result(table.game, table.currency, tuple(sorted(shares, key=lambda share: share.rank)))


def write_number(value: Number) -> int | str:
    return int(value) if value.denominator == 1 else str(value)


def read_number(value: int | str) -> Number:
    return value if isinstance(value, int) else exact(Fraction(value))


def counts_of(tallies: Mapping[str, Any]) -> dict[str, Counts]:
    """From dataclasses of numbers and `Counter`s. Three sixes in a counter `bid` become {"bid.6": 3}."""

    def flat(tally: Any) -> Counts:
        counts: dict[str, Number] = {}
        for name, value in ((field.name, getattr(tally, field.name)) for field in fields(tally)):
            counts |= {f"{name}.{key}": value[key] for key in value} if isinstance(value, Counter) else {name: value}
        return {key: count for key, count in counts.items() if count}

    return {player: flat(tally) for player, tally in tallies.items()}


def tallies_of(tally_type: type[T], counts: Mapping[str, Counts]) -> dict[str, T]:
    """The reverse of `counts_of`."""
    tallies = {player: tally_type() for player in counts}
    for player, tally in tallies.items():
        for key, count in counts[player].items():
            name, _, level = key.partition(".")
            if level:
                getattr(tally, name)[int(level)] = count
            else:
                setattr(tally, name, count)
    return tallies
