"""A company's standings in one kind of game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from referee.currencies import currency_key
from referee.games import GAMES
from referee.numbers import Number, add_up, nearest_whole
from referee.results import Result
from referee.standings import order
from referee.standings.order import Measure
from referee.standings.players import HIGHEST_AVERAGE, LOWEST_AVERAGE, TOTAL, WINS, Player


@dataclass
class Rivalry:
    """In how many of their games together each of two players finished ahead of the other."""

    one: Player
    other: Player
    ahead: int
    behind: int
    level: int

    @classmethod
    def between(cls, one: Player, other: Player) -> "Rivalry":
        ahead = behind = 0
        together = one.shares.keys() & other.shares.keys()
        for index in together:
            own, rivals = one.shares[index].rank, other.shares[index].rank
            ahead += own < rivals
            behind += own > rivals
        return cls(one, other, ahead, behind, len(together) - ahead - behind)

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level

    @property
    def total(self) -> Number:
        """What the first made in those games."""
        together = self.one.shares.keys() & self.other.shares.keys()
        return add_up(self.one.shares[index].result for index in together)

    def leader_first(self) -> "Rivalry":
        if self.ahead >= self.behind:
            return self
        return Rivalry(self.other, self.one, self.behind, self.ahead, self.level)


class Standings:
    """`results` are of games that were played, the oldest first, and the roster has been applied to them."""

    def __init__(self, game: str, results: Iterable[Result]) -> None:
        self.by_total = GAMES[game].results_are_balances
        self.sign = -1 if GAMES[game].lowest_wins else 1  # a result times this is the better the higher it is
        self.results = list(results)
        self.by_name: dict[str, Player] = {}
        spellings: dict[str, str] = {}
        for index, result in enumerate(self.results):
            currency = spellings.setdefault(currency_key(result.currency), result.currency)
            for share in result.shares:
                player = self.by_name.get(share.player) or self.by_name.setdefault(share.player, Player(share.player))
                player.shares[index] = share
                if share.coins:
                    player.coins[currency] = player.coins.get(currency, 0) + share.coins

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def measures(self) -> list[Measure[Player]]:
        if self.by_total:
            return [TOTAL]
        return [WINS, HIGHEST_AVERAGE if self.sign > 0 else LOWEST_AVERAGE]

    @cached_property
    def places(self) -> dict[Player, int]:
        """The best first. Of those who share a place, whoever has more wins is listed first."""
        return order.places(sorted(self.by_name.values(), key=WINS.key), self.measures)

    @property
    def players(self) -> list[Player]:
        return list(self.places)

    def shown(self, total: Number) -> Number:
        """A sum of results as it is written. A balance is in whole numbers, and is rounded only here."""
        return nearest_whole(total) if self.by_total else total

    @property
    def rivalries(self) -> list[Rivalry]:
        """Those who met most often first, then in the order of `players`."""
        positions = {player: position for position, player in enumerate(self.players)}
        pairs = (Rivalry.between(*pair).leader_first() for pair in combinations(positions, 2))
        met = (pair for pair in pairs if pair.games)
        return sorted(met, key=lambda pair: (-pair.games, positions[pair.one], positions[pair.other]))

    def rivals_of(self, player: Player) -> list[Rivalry]:
        """His results against each of the others, those whom he met most often first."""
        pairs = (Rivalry.between(player, other) for other in self.players if other is not player)
        return sorted((pair for pair in pairs if pair.games), key=lambda pair: -pair.games)

    def best_game(self, player: Player) -> int:
        """Its index, by the figures on the result pages; of equal games the first."""
        sign, shares = self.sign, player.shares
        return max(shares, key=lambda index: sign * shares[index].shown)

    def worst_game(self, player: Player) -> int:
        sign, shares = self.sign, player.shares
        return min(shares, key=lambda index: sign * shares[index].shown)

    def running(self, player: Player, after: Sequence[int]) -> list[Number]:
        """His balance as shown, or in a game of points his wins, after each of these rising numbers of games."""
        total: Number = 0
        found = []
        for start, end in pairwise([0, *after]):
            shares = [player.shares[index] for index in range(start, end) if index in player.shares]
            total += add_up(share.result if self.by_total else share.won for share in shares)
            found.append(self.shown(total))
        return found
