"""The mixed rounds of a room of several tables: the fewest repeats, then odd seats and first deals shared evenly."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest
from random import Random

from referee.seating import bounds, designs, tabu
from referee.seating.dealers import with_dealers
from referee.seating.effort import Effort, Meter
from referee.seating.room import Room, Tables

MOST_TRIES = 10
MOST_IN_A_DESIGN = 48  # players; a larger room has pairs to spare for any usual number of rounds


def _fits(tables: Tables, largest_first: Sequence[int]) -> bool:
    lengths = sorted(map(len, tables), reverse=True)
    return all(length <= size for length, size in zip_longest(lengths, largest_first, fillvalue=0))


@dataclass(frozen=True)
class Mixing:
    sizes: Sequence[int]
    usual: int
    rounds: int
    past: Sequence[Tables]
    ahead: Sequence[Tables]
    odd_seats: Sequence[int]
    first_deals: Sequence[int]
    random: Random

    def best(self, effort: Effort) -> Generator[float, None, list[Tables]]:
        """Tables that were easy to find are sought again while they do not let the first deals be shared evenly."""
        meter, count = Meter(effort), len(self.sizes)
        evenest = bounds.least_squares(self.first_deals, count, self.rounds)
        found = {}
        for _try in range(MOST_TRIES):
            room = yield from meter.follow(self._search(effort))
            circles = [
                self.random.sample(table, len(table))
                for tables in room.rounds
                for table in sorted(tables, key=len, reverse=True)
            ]
            deals = Counter(dict(enumerate(self.first_deals)))
            dealt = list(map(list, with_dealers(circles, deals)))
            deals.update(table[0] for table in dealt)
            squares = sum(times * times for times in deals.values())
            found[room.repeats, room.unevenness, squares] = dealt
            if squares == evenest or meter.spent > effort.first_search:
                break
        dealt = found[min(found)]
        return [dealt[start : start + count] for start in range(0, len(dealt), count)]

    def _room(self, planned: Sequence[Tables] = ()) -> Room:
        room = Room(self.sizes, self.usual, self.past, self.odd_seats)
        for tables in planned:
            room.add(tables)
        return room

    def _search(self, effort: Effort) -> Generator[int, None, Room]:
        fewest = bounds.fewest_repeats(self._room(), self.rounds, self.past)
        odd_seats = sum(size for size in self.sizes if size != self.usual)
        evenest = bounds.least_squares(self.odd_seats, odd_seats, self.rounds)
        room = yield from self._begun(())
        room = yield from self._improved(room, (fewest, None), effort.first_search)
        if self.ahead and room.repeats > fewest:
            # A tight plan, less a leaver or with a newcomer in a free seat, beats what a search finds afresh.
            room = min(room, (yield from self._begun(self.ahead)), key=lambda one: one.repeats)
        if room.repeats > fewest and (design := (yield from self._design(effort.design))):
            room = min(room, (yield from self._begun(design)), key=lambda one: one.repeats)
        room = yield from self._improved(room, (fewest, None), effort.second_search)
        return (yield from self._improved(room, (fewest, evenest), effort.evening_out))

    def _begun(self, rounds: Sequence[Tables]) -> Generator[int, None, Room]:
        room = self._room()
        for number in range(self.rounds):
            room.add_greedily(self.random, rounds[number] if number < len(rounds) else ())
            yield room.players**2 // 2 + 20 * room.players
        return room

    def _improved(self, room: Room, goal: tuple[int, int | None], effort: int) -> Generator[int, None, Room]:
        best = yield from tabu.improve(room, goal, effort, self.random)
        return room if best == room.rounds else self._room(best)

    def _design(self, effort: int) -> Generator[int, None, list[Tables] | None]:
        """As many of the rounds as can have no repeat, or else one fewer. One round of the past can be fitted in."""
        size = max(self.sizes)
        seats = size * len(self.sizes)
        if len(self.past) > 1 or not size * size <= seats <= MOST_IN_A_DESIGN:
            return None
        if self.past and not _fits(self.past[0], self.sizes):
            return None
        stand_ins = seats - sum(self.sizes)
        most = min(self.rounds + len(self.past), (seats - max(stand_ins, 1)) // (size - 1))
        whole = yield from self._design_of(seats, size, most, effort * 2 // 3)
        return whole or (yield from self._design_of(seats, size, most - 1, effort // 3))

    def _design_of(self, seats: int, size: int, rounds: int, effort: int) -> Generator[int, None, list[Tables] | None]:
        """Smaller tables are filled up with stand-ins, who must never meet."""
        for work, design in designs.tries(seats, size, rounds, self.random):
            yield work
            if design and (planned := self._without_stand_ins(design)):
                return planned
            effort -= work
            if effort <= 0:
                break
        return None

    def _without_stand_ins(self, design: list[Tables]) -> list[Tables] | None:
        ahead = design[len(self.past) :]
        everybody = sorted((seat for table in design[0] for seat in table), reverse=True)
        met = {frozenset(pair) for tables in ahead for table in tables for pair in combinations(table, 2)}
        for stand_ins in combinations(everybody, len(everybody) - sum(self.sizes)):
            if met.isdisjoint(map(frozenset, combinations(stand_ins, 2))):
                first = [[seat for seat in table if seat not in stand_ins] for table in design[0]]
                who = self._who_sits(first)
                if who is None:
                    return None
                return [[[who[seat] for seat in table if seat in who] for table in tables] for tables in ahead]
        return None

    def _who_sits(self, first: Tables) -> dict[int, int] | None:
        """A player for each seat of a design, so that its `first` round is the one that was played."""
        played = sorted(filter(None, self.past[0] if self.past else []), key=len, reverse=True)
        first = sorted(first, key=len, reverse=True)
        if not _fits(played, list(map(len, first))):
            return None
        who = {seat: one for old, new in zip(played, first, strict=False) for one, seat in zip(old, new, strict=False)}
        others = [player for player in range(sum(self.sizes)) if player not in who.values()]
        self.random.shuffle(others)
        return who | dict(zip((seat for table in first for seat in table if seat not in who), others, strict=True))
