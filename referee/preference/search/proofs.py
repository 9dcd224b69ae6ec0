"""An answer, together with the cards on which it rests.

Most answers depend only on the length of each holding and on who has the top few cards of each suit. They are then true
of every position that differs in the smaller cards, even one from another deal. This is Ginsberg's partition search.

Proofs are joined and compared millions of times, so a proof is one integer: three flags, then two bits for each place
of each suit, set if that card matters. A position's *code* has each card's owner in the same two bits, the leader in
place of the flags, and the lengths above them all.
"""

from collections.abc import Sequence
from functools import cache

from referee.preference.search.layouts import BELOW_ALL, SEATS, Layout, Seat, top_run

Proof = int

NO, YES = 0, 1  # whether the declarer takes the tricks that were asked of him
KEPT = 2  # in some line, the card that is now taking the trick keeps it
OUTRANKS = 4  # and does so by being higher than another
IN_A_TRICK = KEPT | OUTRANKS

_SUITS = range(5)
_FLAG_BITS, _SUIT_BITS = 3, 2 * BELOW_ALL
# By suit, and then by a place or by a number of cards.
CARD = [[3 << (_FLAG_BITS + _SUIT_BITS * suit + 2 * place) for place in range(BELOW_ALL)] for suit in _SUITS]
TOP = [[sum(CARD[suit][:depth]) for depth in range(BELOW_ALL + 1)] for suit in _SUITS]
WHOLE = [TOP[suit][BELOW_ALL] for suit in _SUITS]
ALL_CARDS = sum(WHOLE)
SHAPE = ~ALL_CARDS  # of a code: the leader and the lengths

_NUMBER = {seat: number for number, seat in enumerate(SEATS, 1)}


def is_yes(proof: Proof) -> bool:
    return bool(proof & YES)


def position_code(suits: Sequence[Layout], leader: Seat) -> int:
    trumps, first, second, third, fourth = map(_code, suits)
    return _NUMBER[leader] | trumps | first << 16 | second << 32 | third << 48 | fourth << 64


@cache
def _code(layout: Layout) -> int:
    owners = sum(_NUMBER[owner] << 2 * place for place, owner in enumerate(layout))
    lengths = sum(layout.count(seat) << 4 * at for at, seat in enumerate(SEATS))
    return (owners | lengths << _SUIT_BITS * len(_SUITS)) << _FLAG_BITS


@cache
def to_the_end_of_the_run(layout: Layout, seat: Seat, suit: int, cards: int) -> int:
    """Only the top card of a run is tried. If that one matters, the rest are its equals only while they stay put."""
    depth = TOP[suit].index(cards)
    if depth and layout[depth - 1] == seat:
        depth += top_run(layout[depth:], seat)
    return TOP[suit][depth]
