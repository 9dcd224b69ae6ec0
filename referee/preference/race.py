"""The two races of Skachki: to the pool, and for the lowest mountain."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.numbers import Number, exact
from referee.preference.reasons import Why
from referee.reasons import Reason
from referee.table import Account, Posting


class Prize(NamedTuple):
    """Each of the `payers` pays `whists` once, in equal parts to the `winners`."""

    race: Account
    whists: int
    winners: tuple[str, ...]
    payers: tuple[str, ...]

    @property
    def share(self) -> Number:
        return exact(self.whists, len(self.winners))

    @property
    def reason(self) -> Reason:
        why = Why.POOL_PRIZE() if self.race is Account.POOL else Why.MOUNTAIN_PRIZE()
        return (
            why if len(self.winners) == 1 else Why.SHARED_PRIZE(reason=why, whists=self.whists, among=len(self.winners))
        )

    def postings(self) -> list[Posting]:
        return [
            Posting(winner, Account.WHISTS, self.share, self.reason, payer)
            for winner in self.winners
            for payer in self.payers
        ]


def highest(figures: Mapping[str, Number], players: Sequence[str]) -> tuple[str, ...]:
    best = max((figures[player] for player in players), default=0)
    return tuple(player for player in players if figures[player] == best)


def lowest(figures: Mapping[str, Number], players: Sequence[str]) -> tuple[str, ...]:
    return highest({player: -figures[player] for player in players}, players)


def without_aid(pools: Mapping[str, Number], postings: Iterable[Posting]) -> dict[str, Number]:
    """The pools as these postings would have left them with no aid, which must not decide a race."""
    own = dict(pools)
    for player, _account, amount, reason, _on in postings:
        if reason.code is Why.AID_RECEIVED:
            own[player] -= amount
        elif reason.code is Why.OWN_POOL_CLOSED and isinstance(gained := reason.facts["gained"], Number):
            own[player] += gained - amount
    return own


def changed_prizes(before: Sequence[Prize], after: Sequence[Prize]) -> Iterator[Posting]:
    """A prize that no longer stands, as when the pool is raised to play on, is taken back."""
    for prize in before:
        if prize not in after:
            why = Why.PRIZE_TAKEN_BACK(reason=prize.reason)
            yield from (posting._replace(amount=-posting.amount, reason=why) for posting in prize.postings())
    for prize in after:
        if prize not in before:
            yield from prize.postings()
