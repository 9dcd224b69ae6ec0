"""What a player counts without playing the hand out: the fewest and the most tricks that the declarer can take.

The search trusts these counts, so each must hold against every line of play.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from referee.preference.search.layouts import (
    DECLARER,
    DEFENDERS,
    SEATS,
    Layout,
    Seat,
    longest_other,
    shortened,
    top_run,
    unbeaten,
)


class TrumpCount(NamedTuple):
    won: int  # the declarer's certain tricks in trumps
    lost: int  # the defence's
    ruffers: str  # the seats whose trumps the leader cannot draw
    spare: int  # how often the declarer can give up the lead and ruff his way back; negative while he can be ruffed


class SuitCount(NamedTuple):
    length: int  # the declarer's cards
    tops: int  # those above all the defenders' cards
    losers: int  # the most that he loses by playing the suit from the top
    stoppers: int  # the fewest that he loses


def contract_bounds(suits: Sequence[Layout], leader: Seat, left: int) -> tuple[int, int]:
    trumps, *plain = suits
    won, lost, ruffers, spare = _count_trumps(trumps, leader)
    cash = stopped = 0
    for layout in plain:
        length, tops, losers, stoppers = _count_suit(layout)
        stopped += stoppers
        if leader != DECLARER or spare < 0:
            cash += _cashable(layout, leader, ruffers)
        if losers <= spare:
            spare -= losers
            won += length - losers
        elif spare >= 0:
            won += tops
    if leader == DECLARER:
        won += cash
    else:
        lost += cash
    # The declarer may throw a stopped card on one of the defence's winners, so the two counts do not add up.
    return won, left - max(lost, stopped)


def misere_bounds(suits: Sequence[Layout], leader: Seat, left: int) -> tuple[int, int]:
    """A declarer who is not on lead and can duck in every suit is never caught."""
    return (0, left) if leader == DECLARER or any(map(holes, suits)) else (0, 0)


@cache
def holes(layout: Layout) -> int:
    """The rounds of a suit in which the declarer may be unable to duck. With 7, 9, J there are none."""
    mine = [height for height, owner in enumerate(reversed(layout)) if owner == DECLARER]
    theirs = [height for height, owner in enumerate(reversed(layout)) if owner != DECLARER]
    rounds = longest_other(layout, DECLARER)
    return sum(card > lead for card, lead in zip(mine[:rounds], theirs, strict=False))


@cache
def _count_trumps(trumps: Layout, leader: Seat) -> TrumpCount:
    length, rounds = trumps.count(leader), longest_other(trumps, leader)
    if top_run(trumps, leader) >= rounds:
        return TrumpCount(length, 0, "", length - rounds) if leader == DECLARER else TrumpCount(0, length, "", -1)
    return TrumpCount(
        won=unbeaten(trumps, DECLARER, DEFENDERS),
        # Both defenders' trumps may fall on the same tricks, so only the better hand counts.
        lost=max(unbeaten(trumps, seat, DECLARER) for seat in DEFENDERS),
        ruffers="".join(seat for seat in SEATS if seat != leader and seat in trumps),
        # With the only trumps but not the lead, he needs one of them to get in.
        spare=-1 if trumps.strip(DECLARER) else len(trumps) - 1,
    )


@cache
def _count_suit(layout: Layout) -> SuitCount:
    length = layout.count(DECLARER)
    contested = shortened(layout, DECLARER, longest_other(layout, DECLARER))
    return SuitCount(
        length=length,
        tops=top_run(layout, DECLARER),
        losers=contested.count(DECLARER) - unbeaten(contested, DECLARER, DEFENDERS),
        # The declarer has no dummy, so a defender who keeps no more of a suit than he does cannot be squeezed.
        stoppers=max(unbeaten(shortened(layout, seat, length), seat, DECLARER) for seat in DEFENDERS),
    )


@cache
def _cashable(layout: Layout, leader: Seat, ruffers: str) -> int:
    """The tricks that the leader takes off the top of a suit before one of `ruffers` runs out of it."""
    run = top_run(layout, leader)
    if run >= longest_other(layout, leader):
        run = layout.count(leader)
    return min([run, *map(layout.count, ruffers)])
