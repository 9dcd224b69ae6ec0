"""Plans with no repeat and hardly a pair to spare, such as Kirkman's fifteen schoolgirls, found under a symmetry.

Pairs that the shifts take to one another are of one class, which is one bit. If no class is twice among the rounds
that were sought, no pair is twice among their shifted copies.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from referee.seating import symmetries
from referee.seating.room import Tables
from referee.seating.symmetries import Permutation, Symmetry

BARRED = 1  # the class of a pair that would meet twice by the symmetry alone; it counts as used from the start
ATTEMPT = 30_000  # the work after which a search starts afresh


def tries(players: int, size: int, rounds: int, random: Random) -> Iterator[tuple[int, list[Tables] | None]]:
    """The work of each short try, and any plan that it found. Every table is of `size`. It may never end."""
    likely = list(symmetries.likely(players, size, rounds))
    random.shuffle(likely)
    plain = _Search(symmetries.none(players), size)
    hopeful: deque[_Search] = deque()
    while likely or hopeful:
        search = _Search(likely.pop(), size) if likely else hopeful.popleft()
        shifts = search.symmetry.shifts
        sought, others = symmetries.sought_and_other_rounds(rounds, len(shifts))
        found = search.attempt(sought, [], random)
        yield search.work, None
        if found or search.work > ATTEMPT:
            hopeful.append(search)
        if found:
            shifted = [[[shift[one] for one in table] for table in tables] for tables in found for shift in shifts]
            rest = plain.attempt(others, shifted, random)
            yield plain.work, None if rest is None else [*shifted, *rest][:rounds]


class _Search:
    """Backtracking. Choosing a table chooses all those that the turn takes it to."""

    def __init__(self, symmetry: Symmetry, size: int) -> None:
        self.symmetry, self.size, self.work = symmetry, size, 0
        self.players = range(len(symmetry.turn))
        self.classes = _classes(symmetry.shifts)
        self.cycles = [_cycle(symmetry.turn, player) for player in self.players]
        self.order = max(map(len, self.cycles))
        self.turned_classes = [[self._turned_classes(one, other) for other in self.players] for one in self.players]
        self.kept_tables = list(self._kept_tables())

    def _turned_classes(self, one: int, other: int) -> int:
        """Those of a pair and of its turned copies, for a table that the turn moves."""
        ones, others = self.cycles[one], self.cycles[other]
        if other in ones or min(len(ones), len(others)) < self.order:
            return BARRED
        return _all_different([self.classes[a][b] for a, b in zip(ones, others, strict=True)])

    def _kept_tables(self) -> Iterator[tuple[list[int], int]]:
        """The tables that the turn takes to themselves, with their classes."""
        if self.order == 1:
            return
        cycles = [cycle for player, cycle in enumerate(self.cycles) if player == min(cycle)]
        moving, still = [cycle for cycle in cycles if cycle[1:]], [cycle for cycle in cycles if not cycle[1:]]
        for count in range(self.size // self.order + 1):
            for some in combinations(moving, count):
                for others in combinations(still, self.size - count * self.order):
                    table = [player for cycle in (*some, *others) for player in cycle]
                    classes = _all_different([self.classes[one][other] for one, other in combinations(table, 2)])
                    if not classes & BARRED:
                        yield table, classes

    def attempt(self, rounds: int, beside: Sequence[Tables], random: Random) -> list[Tables] | None:
        """None if there are no such rounds, or if `work` has passed `ATTEMPT`."""
        used = BARRED
        for table in (table for tables in beside for table in tables):
            for one, other in combinations(table, 2):
                used |= self.classes[one][other]
        self.work = 4 * len(self.players) ** 2
        random.shuffle(self.kept_tables)
        # Those whom the symmetry moves least have the fewest choices, and so choose first.
        lines = [sorted(random.sample(self.players, len(self.players)), key=self._moves) for _round in range(rounds)]
        tables = self._fill([], lines, used)
        each = len(self.players) // self.size
        return None if tables is None else [tables[start : start + each] for start in range(0, len(tables), each)]

    def _moves(self, player: int) -> tuple[int, bool]:
        return len(self.cycles[player]), self.symmetry.shifts[-1][player] != player

    def _fill(self, waiting: list[int], lines: list[list[int]], used: int) -> Tables | None:
        """Tables for those `waiting` in this round, and then for each of the `lines` of the rounds after it."""
        if not waiting:
            return self._fill(lines[0], lines[1:], used) if lines else []
        for tables, now_used in self._choices(waiting, used):
            if self.work > ATTEMPT:
                break
            seated = {player for table in tables for player in table}
            rest = self._fill([player for player in waiting if player not in seated], lines, now_used)
            if rest is not None:
                return tables + rest
        return None

    def _choices(self, waiting: list[int], used: int) -> Iterator[tuple[Tables, int]]:
        first, free = waiting[0], set(waiting)
        self.work += len(waiting) + len(self.kept_tables) // 4 + 10
        for table, classes in self.kept_tables:
            if first in table and not classes & used and free.issuperset(table):
                yield [table], used | classes
        for table, now_used in self._completed([first], [(player, 0) for player in waiting[1:]], used):
            yield [[self.cycles[player][turns] for player in table] for turns in range(self.order)], now_used

    def _completed(self, table: list[int], others: list[tuple[int, int]], used: int) -> Iterator[tuple[list[int], int]]:
        """Each way to fill `table`. Each of the `others` comes with his classes with all at it but the last."""
        if len(table) == self.size:
            yield table, used
            return
        self.work += len(others) // 2 + 4
        with_last = self.turned_classes[table[-1]]
        fitting = [
            (player, classes | new)
            for player, classes in others
            if not ((new := with_last[player]) & (used | classes) or classes & used)
        ]
        for place in range(len(fitting) - (self.size - len(table) - 1)):
            player, classes = fitting[place]
            yield from self._completed([*table, player], fitting[place + 1 :], used | classes)


def _classes(shifts: Sequence[Permutation]) -> list[list[int]]:
    players = len(shifts[0])
    classes, bit = [[0] * players for _player in range(players)], BARRED
    for one, other in combinations(range(players), 2):
        if not classes[one][other]:
            pairs = {frozenset((shift[one], shift[other])) for shift in shifts}
            bit <<= 1
            for a, b in pairs:
                classes[a][b] = classes[b][a] = bit if len(pairs) == len(shifts) else BARRED
    return classes


def _cycle(turn: Permutation, player: int) -> list[int]:
    cycle = [player]
    while turn[cycle[-1]] != player:
        cycle.append(turn[cycle[-1]])
    return cycle


def _all_different(classes: list[int]) -> int:
    return sum(classes) if len(set(classes)) == len(classes) else BARRED
