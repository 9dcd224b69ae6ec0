"""An order is a list of named measures: each decides only between those who are level in all before it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from referee.numbers import Number

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


@dataclass(frozen=True)
class Measure(Generic[T_contra]):
    name: str
    of: Callable[[T_contra], Number]
    lowest_first: bool = False

    def key(self, entrant: T_contra) -> Number:
        """The smaller, the better."""
        return self.of(entrant) if self.lowest_first else -self.of(entrant)


def places(entrants: Iterable[T], measures: Sequence[Measure[T]]) -> dict[T, int]:
    """The best first. Those who are level in every measure share a place, as in 7, 7, 9, and keep their order."""
    keys = {entrant: tuple(measure.key(entrant) for measure in measures) for entrant in entrants}
    first_with: dict[tuple[Number, ...], int] = {}
    found = {}
    for position, entrant in enumerate(sorted(keys, key=keys.__getitem__), 1):
        found[entrant] = first_with.setdefault(keys[entrant], position)
    return found
