"""How hard a plan is sought. Work is counted and not timed, so that a plan is the same on every machine.

The unit is about one swap of two players weighed.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

R = TypeVar("R")

STEP = 20_000
LONGEST_SEARCH = 8_000_000
LONGEST_DESIGN = 10_000_000


class Effort(NamedTuple):
    """The most work for each stage."""

    first_search: int
    design: int
    second_search: int
    evening_out: int


QUICK = Effort(first_search=100_000, design=100_000, second_search=100_000, evening_out=200_000)


def long_effort(seats: int) -> Effort:
    """For so many seats in all rounds together. A small plan has shown all that it can long before a large one has."""
    search = min(LONGEST_SEARCH, 100 * seats**2)
    return QUICK._replace(design=LONGEST_DESIGN, second_search=search, evening_out=max(QUICK.evening_out, search // 4))


class Meter:
    def __init__(self, effort: Effort) -> None:
        self.total, self.spent = sum(effort), 0

    def follow(self, search: Generator[int, None, R]) -> Generator[float, None, R]:
        """Runs a search that yields its work, and yields the share of the effort that is spent, once in each `STEP`."""
        while True:
            try:
                work = next(search)
            except StopIteration as done:
                result: R = done.value
                return result
            self.spent += work
            if self.spent % STEP < work:
                yield min(self.spent / self.total, 1)
