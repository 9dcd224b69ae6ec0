"""A company's results over many games of one kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from referee.numbers import Number, exact
from referee.preference.table import PreferenceTable
from referee.schema import name_key
from referee.table import PointsTable, Table


@dataclass
class Member:
    name: str  # as spelt in his latest game
    games: int = 0
    wins: int = 0
    total: Number = 0
    money: dict[str, Decimal] = field(default_factory=dict)  # by currency

    @property
    def average(self) -> Number:
        return exact(self.total, self.games)

    @property
    def balances(self) -> list[tuple[str, Decimal]]:
        """His money in each currency; different currencies are never added up."""
        return sorted(self.money.items())


@dataclass
class Rivalry:
    """In how many of their games together each of two players finished ahead of the other."""

    one: Member
    other: Member
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level

    def leader_first(self) -> "Rivalry":
        return self if self.ahead >= self.behind else Rivalry(self.other, self.one, self.behind, self.ahead, self.level)


class Step(NamedTuple):
    """What one game brought a player, and where that left him."""

    member: Member
    result: Number
    balance: Number


class Company:
    """Add the finished games in the order in which they were played. Players are matched by `name_key`."""

    def __init__(self) -> None:
        self.games = 0
        self._members: dict[str, Member] = {}
        self._rivalries: dict[tuple[str, str], Rivalry] = {}
        self._currencies: dict[str, str] = {}
        self._lowest_wins = False

    def add(self, table: Table) -> list[Step]:
        """Count a game. Returns its players' steps, the winner's first."""
        self.games += 1
        self._lowest_wins = table.lowest_wins
        ranks, results, steps = table.ranks, _written_results(table), []
        for player in sorted(ranks, key=ranks.__getitem__):
            member = self._members.setdefault(name_key(player), Member(player))
            member.name = player
            member.games += 1
            member.wins += ranks[player] == 1
            member.total += results[player]
            steps.append(Step(member, results[player], member.total))
        self._add_meetings({name_key(player): rank for player, rank in ranks.items()})
        if isinstance(table, PreferenceTable):
            for player, amount in table.settlement.money.items():
                currency = self._currencies.setdefault(name_key(table.rules.currency), table.rules.currency)
                money = self._members[name_key(player)].money
                money[currency] = money.get(currency, 0) + amount
        return steps

    def _add_meetings(self, ranks: Mapping[str, int]) -> None:
        for one, other in combinations(sorted(ranks), 2):
            rivalry = self._rivalries.setdefault((one, other), Rivalry(self._members[one], self._members[other]))
            rivalry.ahead += ranks[one] < ranks[other]
            rivalry.behind += ranks[one] > ranks[other]
            rivalry.level += ranks[one] == ranks[other]

    @property
    def members(self) -> list[Member]:
        """Most wins first, then the better average."""
        sign = 1 if self._lowest_wins else -1
        return sorted(self._members.values(), key=lambda member: (-member.wins, sign * member.average))

    @property
    def rivalries(self) -> list[Rivalry]:
        """Those who met most often first, then in the order of `members`."""
        places = {member.name: place for place, member in enumerate(self.members)}
        pairs = (rivalry.leader_first() for rivalry in self._rivalries.values())
        return sorted(pairs, key=lambda pair: (-pair.games, places[pair.one.name], places[pair.other.name]))


def _written_results(table: Table) -> Mapping[str, Number]:
    """The figures on the result page, so that anyone can check the balance by adding them up."""
    if isinstance(table, PreferenceTable):
        return table.settlement.rounded
    return table.totals if isinstance(table, PointsTable) else table.results
