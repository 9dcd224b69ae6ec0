"""The figures on the sheet: each player's pool, mountain and whists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from referee.numbers import Number, exact
from referee.preference.entries import Figures
from referee.preference.reasons import Cannot, Why
from referee.preference.rules import Rules
from referee.reasons import Impossible, Reason
from referee.table import Account, Posting

WHISTS_PER_POINT = 10


@dataclass(frozen=True)
class Bullet:
    """`pool` and `mountain` list everyone who has played, clockwise; `whists` is keyed by (writer, opponent)."""

    pool: Mapping[str, Number]
    mountain: Mapping[str, Number]
    whists: Mapping[tuple[str, str], Number] = field(default_factory=dict)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.pool)

    def whists_on(self, writer: str, opponent: str) -> Number:
        return self.whists.get((writer, opponent), 0)

    def with_player(self, player: str, left_of: str) -> "Bullet":
        """With a sector for the player beside his new neighbour's. One who comes back keeps his figures."""
        order = [other for other in self.pool if other != player]
        order.insert(order.index(left_of) + 1, player)
        pool, mountain = ({name: figures.get(name, 0) for name in order} for figures in (self.pool, self.mountain))
        return Bullet(pool, mountain, self.whists)

    def added(self, postings: Iterable[Posting]) -> "Bullet":
        pool, mountain, whists = dict(self.pool), dict(self.mountain), dict(self.whists)
        for player, account, amount, _reason, on in postings:
            if on is not None:
                whists[player, on] = exact(whists.get((player, on), 0) + amount)
            else:
                figures = pool if account is Account.POOL else mountain
                figures[player] = exact(figures[player] + amount)
        return Bullet(pool, mountain, whists)


def as_given(figures: Figures, reason: Reason) -> Iterator[Posting]:
    for account, amounts in ((Account.POOL, figures.pool), (Account.MOUNTAIN, figures.mountain)):
        yield from (Posting(player, account, exact(amount), reason) for player, amount in amounts.items())
    for player, amounts in figures.whists.items():
        if amounts.get(player):
            raise Impossible(Cannot.WHISTS_ON_HIMSELF(player=player))
        yield from (Posting(player, Account.WHISTS, exact(amount), reason, on) for on, amount in amounts.items())


def with_aid(
    postings: Iterable[Posting], bullet: Bullet, target: int, from_first_hand: Sequence[str], rules: Rules
) -> list[Posting]:
    """The same postings, with pool points past the target passed on. Nobody's result changes."""
    pools = {player: bullet.pool[player] for player in from_first_hand}
    spare: dict[str, Number] = dict.fromkeys(from_first_hand, 0)
    written = []
    # All fill their own pools first.
    for posting in postings:
        if posting.account is Account.POOL:
            fits = min(posting.amount, max(0, target - pools[posting.player]))
            pools[posting.player] += fits
            spare[posting.player] += posting.amount - fits
            if fits < posting.amount:
                why = Why.OWN_POOL_CLOSED(reason=posting.reason, gained=posting.amount)
                posting = posting._replace(amount=fits, reason=why)
        written.append(posting)

    price = exact(WHISTS_PER_POINT * rules.pool_worth * len(pools), rules.mountain_shares(len(pools)))
    for seat, (helper, points) in enumerate(spare.items()):
        clockwise = [*from_first_hand[seat + 1 :], *from_first_hand[:seat]]
        while points and (open_pools := [player for player in clockwise if pools[player] < target]):
            helped = max(open_pools, key=pools.__getitem__)
            given = min(points, target - pools[helped])
            pools[helped] += given
            points -= given
            written += [
                Posting(helped, Account.POOL, given, Why.AID_RECEIVED(player=helper)),
                Posting(helper, Account.WHISTS, given * price, Why.AID_GIVEN(points=given, price=price), helped),
            ]
        if points:
            why = Why.ALL_POOLS_CLOSED(points=points)
            written.append(Posting(helper, Account.MOUNTAIN, -points * rules.pool_worth, why))
    return written
