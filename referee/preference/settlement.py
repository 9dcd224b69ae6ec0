"""Settling a bullet: the result, its working by both of the rulebook's methods, and who pays whom."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from referee.numbers import Number, exact, round_together
from referee.preference.bullet import WHISTS_PER_POINT, Bullet
from referee.preference.rules import Rules

COINS = 100


class Transfer(NamedTuple):
    payer: str
    payee: str
    amount: int | Decimal


class Levelled(NamedTuple):
    """Both methods start here: the gap to the highest pool goes to the mountain, and the smallest comes off all."""

    gap: Number
    raised: Number
    mountain: Number


class Claim(NamedTuple):
    """What one player has on another: his whists, and his share of the other's mountain."""

    whists: Number
    mountain: Number

    @property
    def total(self) -> Number:
        return exact(self.whists + self.mountain)


class Pair(NamedTuple):
    """The pairwise method for two players: each one's claim on the other, and what is left when they cancel."""

    one: str
    other: str
    claims: tuple[Claim, Claim]

    @property
    def balance(self) -> Number:
        return exact(self.claims[0].total - self.claims[1].total)

    @property
    def other_balance(self) -> Number:
        return -self.balance


@dataclass(frozen=True)
class Settlement:
    """Only those still `seated` share the mountains; a player who left was paid out in whists as he went."""

    bullet: Bullet
    seated: tuple[str, ...]
    rules: Rules
    written_down: Mapping[str, Number] = field(default_factory=dict)  # the results of a game that has no bullet

    @cached_property
    def levelled(self) -> dict[str, Levelled]:
        pool, mountain = self.bullet.pool, self.bullet.mountain
        highest = max(pool[player] for player in self.seated)
        gaps = {player: (highest - pool[player]) * self.rules.pool_worth for player in pool if player in self.seated}
        smallest = min(mountain[player] + gap for player, gap in gaps.items())
        return {
            player: Levelled(gap, mountain[player] + gap, mountain[player] + gap - smallest)
            for player, gap in gaps.items()
        }

    @property
    def shares(self) -> int:
        return self.rules.mountain_shares(len(self.seated))

    def _claim(self, writer: str, opponent: str) -> Claim:
        mountain = self.levelled[opponent].mountain if writer in self.seated and opponent in self.seated else 0
        return Claim(self.bullet.whists_on(writer, opponent), exact(mountain * WHISTS_PER_POINT, self.shares))

    @cached_property
    def pairs(self) -> list[Pair]:
        return [
            Pair(one, other, (self._claim(one, other), self._claim(other, one)))
            for one, other in combinations(self.bullet.players, 2)
        ]

    @property
    def net_pairwise(self) -> dict[str, Number]:
        net: dict[str, Number] = dict.fromkeys(self.bullet.players, 0)
        for pair in self.pairs:
            net[pair.one] += pair.balance
            net[pair.other] -= pair.balance
        return net

    @cached_property
    def average_mountain(self) -> Number:
        return exact(sum(row.mountain for row in self.levelled.values()), len(self.seated))

    @property
    def point_price(self) -> Number:
        """Whists for each point below the average mountain: 10, or 20 where two players do not divide it."""
        return exact(WHISTS_PER_POINT * len(self.seated), self.shares)

    def from_mountain(self, player: str) -> Number:
        if player not in self.seated:
            return 0
        return exact((self.average_mountain - self.levelled[player].mountain) * self.point_price)

    def whists_by(self, player: str) -> Number:
        return sum(amount for (writer, _), amount in self.bullet.whists.items() if writer == player)

    def whists_against(self, player: str) -> Number:
        return sum(amount for (_, opponent), amount in self.bullet.whists.items() if opponent == player)

    @cached_property
    def net(self) -> dict[str, Number]:
        """Each player's result in whists, by the average method."""
        if self.written_down:
            return dict(self.written_down)
        return {
            player: exact(self.from_mountain(player) + self.whists_by(player) - self.whists_against(player))
            for player in self.bullet.players
        }

    @cached_property
    def rounded(self) -> dict[str, int]:
        return round_together(self.net)

    @cached_property
    def coins(self) -> dict[str, int]:
        stake = exact(self.rules.stake or 0)
        unit = COINS if self.rules.whole_units else 1
        units = round_together({player: exact(net * stake * COINS, unit) for player, net in self.net.items()})
        return {player: count * unit for player, count in units.items()}

    @cached_property
    def money(self) -> dict[str, Decimal]:
        """Empty without a stake."""
        return {player: _money(coins) for player, coins in self.coins.items()} if self.rules.stake else {}

    @property
    def payments(self) -> list[Transfer]:
        """In money; without a stake, in whole whists."""
        if not self.rules.stake:
            return fewest_transfers(self.rounded)
        return [transfer._replace(amount=_money(int(transfer.amount))) for transfer in fewest_transfers(self.coins)]


def _money(coins: int) -> Decimal:
    return Decimal(f"{coins}e-2")


def fewest_transfers(balances: Mapping[str, int]) -> list[Transfer]:
    """A group that is square within itself needs one transfer fewer than its members, so make the most groups."""
    transfers = []
    for group in _square_groups(tuple(player for player in balances if balances[player]), balances):
        owed = {player: balances[player] for player in group}
        while any(owed.values()):
            payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
            amount = min(-owed[payer], owed[payee])
            transfers.append(Transfer(payer, payee, amount))
            owed[payer] += amount
            owed[payee] -= amount
    return transfers


def _square_groups(players: tuple[str, ...], balances: Mapping[str, int]) -> list[tuple[str, ...]]:
    if not players:
        return []
    first, *others = players
    splits = (
        [(first, *group), *_square_groups(tuple(player for player in others if player not in group), balances)]
        for size in range(1, len(players))
        for group in combinations(others, size)
        if balances[first] + sum(balances[player] for player in group) == 0
    )
    return max(splits, key=len)
