"""A plan while it is being made. Players are numbers from 0, and a set of them is a bit mask."""

from collections.abc import Iterable, Sequence
from itertools import chain, combinations, repeat
from random import Random

Tables = list[list[int]]


class Room:
    def __init__(self, sizes: Sequence[int], usual: int, past: Iterable[Tables], odd_seats: Sequence[int]) -> None:
        players = sum(sizes)
        self.players, self.sizes, self.usual = players, sizes, usual
        self.meetings = [[0] * players for _ in range(players)]
        self.met = [0] * players
        self.met_again = [0] * players
        self.repeats = 0
        self.odd_seats = list(odd_seats)  # how often each sits at a table that is not of the usual size
        self.rounds: list[Tables] = []
        self.masks: list[list[int]] = []
        self.table_of: list[list[int]] = []
        for tables in past:
            for table in tables:
                for one, other in combinations(table, 2):
                    self._meet(one, other)

    @property
    def unevenness(self) -> int:
        return sum(count * count for count in self.odd_seats)

    def add(self, tables: Tables) -> None:
        table_of = [0] * self.players
        for number, table in enumerate(tables):
            for one, other in combinations(table, 2):
                self._meet(one, other)
            for player in table:
                table_of[player] = number
                self.odd_seats[player] += len(table) != self.usual
        self.rounds.append([list(table) for table in tables])
        self.masks.append([sum(1 << player for player in table) for table in tables])
        self.table_of.append(table_of)

    def add_greedily(self, random: Random, begun: Sequence[list[int]] = ()) -> None:
        """One more round, keeping what fits of the tables `begun`. A free seat goes to who has met its table least."""
        fullest = chain(sorted(begun, key=len, reverse=True), repeat([]))
        tables = [(size, table[:size]) for size, table in zip(self.sizes, fullest, strict=False)]
        seated = {player for _size, table in tables for player in table}
        waiting = [player for player in random.sample(range(self.players), self.players) if player not in seated]
        waiting.sort(key=self.odd_seats.__getitem__)
        for size, table in sorted(tables, key=lambda one: one[0] == self.usual):
            known = [0] * self.players
            for seat in range(size):
                if seat == len(table):
                    table.append(min(waiting, key=known.__getitem__))
                    waiting.remove(table[seat])
                known = [sum_ + count * count for sum_, count in zip(known, self.meetings[table[seat]], strict=True)]
        self.add([table for _size, table in tables])

    def swap(self, round_: int, one: int, other: int) -> None:
        table_of = self.table_of[round_]
        for leaver, comer in ((one, other), (other, one)):
            number = table_of[leaver]
            table = self.rounds[round_][number]
            table.remove(leaver)
            for stayer in table:
                self._part(leaver, stayer)
                self._meet(comer, stayer)
            table.append(comer)
            self.masks[round_][number] ^= 1 << leaver | 1 << comer
            if len(table) != self.usual:
                self.odd_seats[leaver] -= 1
                self.odd_seats[comer] += 1
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def _meet(self, one: int, other: int) -> None:
        count = self.meetings[one][other] = self.meetings[other][one] = self.meetings[one][other] + 1
        self.repeats += count > 1
        masks = self.met if count == 1 else self.met_again
        masks[one] |= 1 << other
        masks[other] |= 1 << one

    def _part(self, one: int, other: int) -> None:
        count = self.meetings[one][other] = self.meetings[other][one] = self.meetings[one][other] - 1
        self.repeats -= count > 0
        if count < 2:
            masks = self.met_again if count else self.met
            masks[one] ^= 1 << other
            masks[other] ^= 1 << one
