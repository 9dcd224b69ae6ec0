"""What a player counts without playing the hand out: the fewest and the most tricks that the declarer can take.

The search trusts these counts, so each must hold against every line of play.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from referee.preference.search.layouts import (
    DECLARER,
    DEFENDERS,
    LEFT,
    RIGHT,
    SEATS,
    TRUMPS,
    Layout,
    Seat,
    longest_other,
    shortened,
    top_run,
    unbeaten,
)
from referee.preference.search.proofs import TOP, YES, Proof

_PLAIN = (1, 2, 3, 4)
# Orders of the seats from the highest card down, each the worst for one side.
_HIS_LAST = DEFENDERS + DECLARER
_LEADERS_LAST = {DECLARER: SEATS, LEFT: DECLARER + RIGHT + LEFT, RIGHT: SEATS}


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


def count_contract(suits: Sequence[Layout], leader: Seat, left: int, need: int) -> Proof | None:
    """None if counting does not show whether the declarer takes `need` tricks."""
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
    if won >= need:
        return _proof_of_winners(suits, leader, need)
    # The declarer may throw a stopped card on one of the defence's winners, so the two counts do not add up.
    if stopped > left - need:
        return _proof_of_stoppers(suits, left - need)
    if lost > left - need:
        return _proof_of_losers(suits, leader, left - need)
    return None


def count_misere(suits: Sequence[Layout], leader: Seat, left: int, need: int) -> Proof | None:
    """A declarer who is not on lead and can duck in every suit is never caught."""
    if leader == DECLARER or any(map(holes, suits)):
        return None
    return sum(TOP[suit][_depth(holes, layout, SEATS)] for suit, layout in enumerate(suits))


def _proof_of_winners(suits: Sequence[Layout], leader: Seat, need: int) -> Proof:
    won, _lost, ruffers, spare = _count_trumps(suits[TRUMPS], leader)
    proof = YES | TOP[TRUMPS][_depth(_trump_winners, suits[TRUMPS], _HIS_LAST, leader)]
    for suit in _PLAIN:
        if won >= need:
            break
        layout = suits[suit]
        length, tops, losers, _stoppers = _count_suit(layout)
        if spare < 0:
            won += _cashable(layout, leader, ruffers)
            proof |= TOP[suit][_depth(_cashable, layout, _HIS_LAST, leader, ruffers)]
        elif losers <= spare:
            spare -= losers
            won += length - losers
            proof |= TOP[suit][_depth(_losers, layout, _HIS_LAST)]
        else:
            won += tops
            proof |= TOP[suit][tops]
    return proof


def _proof_of_stoppers(suits: Sequence[Layout], affordable: int) -> Proof:
    proof = 0
    for suit in _PLAIN:
        if affordable >= 0 and (stoppers := _count_suit(suits[suit]).stoppers):
            affordable -= stoppers
            proof |= TOP[suit][_depth(_stoppers, suits[suit], SEATS)]
    return proof


def _proof_of_losers(suits: Sequence[Layout], leader: Seat, affordable: int) -> Proof:
    _won, lost, ruffers, _spare = _count_trumps(suits[TRUMPS], leader)
    order = _LEADERS_LAST[leader]
    proof = TOP[TRUMPS][_depth(_trump_losers, suits[TRUMPS], order, leader)]
    affordable -= lost
    for suit in _PLAIN:
        if affordable >= 0 and (cash := _cashable(suits[suit], leader, ruffers)):
            affordable -= cash
            proof |= TOP[suit][_depth(_cashable, suits[suit], order, leader, ruffers)]
    return proof


@cache
def _depth(count: Callable[..., object], layout: Layout, order: str, *more: str) -> int:
    """How many top cards a count rests on: it stays the same when all the others lie as badly as `order` has them."""
    counted, depth = count(layout, *more), 0
    while count(layout[:depth] + "".join(sorted(layout[depth:], key=order.index)), *more) != counted:
        depth += 1
    return depth


def _trump_winners(trumps: Layout, leader: Seat) -> object:
    won, _lost, ruffers, spare = _count_trumps(trumps, leader)
    return won, spare, leader == DECLARER and ruffers


def _trump_losers(trumps: Layout, leader: Seat) -> object:
    _won, lost, ruffers, _spare = _count_trumps(trumps, leader)
    return lost, leader != DECLARER and ruffers


def _losers(layout: Layout) -> int:
    return _count_suit(layout).losers


def _stoppers(layout: Layout) -> int:
    return _count_suit(layout).stoppers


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
