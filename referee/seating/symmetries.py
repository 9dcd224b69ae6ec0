"""Symmetries that a plan might have. Assuming one leaves a search only a few tables to choose."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

Permutation = Sequence[int]

MOST_STILL = 4
TURN_ORDERS = (2, 3, 5)


class Symmetry(NamedTuple):
    """Each of the `shifts` takes a round to another round. The `turn` takes each round that is sought to itself."""

    shifts: Sequence[Permutation]
    turn: Permutation


def none(players: int) -> Symmetry:
    return Symmetry([range(players)], range(players))


def likely(players: int, size: int, rounds: int) -> Iterator[Symmetry]:
    """The players stand in rings, which the shifts of a commutative group move in step; a few others stand still."""
    for count in range(3, rounds + 2):
        still = players % count
        sought, others = sought_and_other_rounds(rounds, count)
        # Those who stand still would meet in every shifted round, so each needs a table of his own.
        if still > min(MOST_STILL, players // size) or sought > 2 or others > size:
            continue
        if sought * count * (size - 1) > players - max(still, 1):
            continue
        for moduli in _groups(count):
            yield from _with_turns(moduli, players // count, still)


def sought_and_other_rounds(rounds: int, shifts: int) -> tuple[int, int]:
    """How many rounds are sought to be shifted, and how many are then still missing."""
    return max(1, rounds // shifts), rounds % shifts if rounds > shifts else 0


def _groups(count: int) -> Iterator[tuple[int, ...]]:
    """The cyclic group of this order, and for a power of a prime the additive group of its field."""
    yield (count,)
    yield from ((prime,) * power for prime in (2, 3) for power in (2, 3, 4) if prime**power == count)


def _with_turns(moduli: tuple[int, ...], rings: int, still: int) -> Iterator[Symmetry]:
    """A turn multiplies the places in each ring, and moves some rings and some of the still players round."""
    places = list(product(*map(range, moduli)))
    in_rings = rings * prod(moduli)

    def moved(factor: int, step: tuple[int, ...], ring_to: Permutation, still_to: Permutation) -> list[int]:
        place_to = [
            places.index(
                tuple((factor * at + by) % modulus for at, by, modulus in zip(place, step, moduli, strict=True))
            )
            for place in places
        ]
        moving = [ring * len(places) + place for ring in ring_to for place in place_to]
        return moving + [in_rings + player for player in still_to]

    shifts = [moved(1, step, range(rings), range(still)) for step in places]
    yield Symmetry(shifts, shifts[0])
    for order in TURN_ORDERS:
        factors = [factor for factor in range(1, moduli[0]) if pow(factor, order, moduli[0]) == 1]
        for factor, ring_to, still_to in product(factors, _cyclings(rings, order), _cyclings(still, order)):
            # With a factor of 1, a ring that stays where it is would only crowd the tables that the turn keeps.
            if factor > 1 or ring_to == _cyclings(rings, order)[-1] != list(range(rings)):
                yield Symmetry(shifts, moved(factor, places[0], ring_to, still_to))


def _cyclings(count: int, order: int) -> list[list[int]]:
    """The permutations that move none, one or more sets of `order` things round, and leave the rest."""
    return [
        [thing - thing % order + (thing + 1) % order if thing < moving else thing for thing in range(count)]
        for moving in range(0, count + 1, order)
    ]
