"""What no plan can beat, so that a search which gets there may stop."""

from collections.abc import Sequence
from math import comb

from referee.seating.room import Room, Tables


def fewest_repeats(room: Room, rounds: int, past: Sequence[Tables]) -> int:
    """Of `room`, which holds only its past, after `rounds` more."""
    strangers = comb(room.players, 2) - sum(met.bit_count() for met in room.met) // 2
    too_many_meetings = rounds * sum(comb(size, 2) for size in room.sizes) - strangers
    too_few_tables = (rounds - 1) * _overlap(room.sizes, room.sizes)
    for tables in past:
        groups = [len(table) for table in tables]
        groups += [1] * (room.players - sum(groups))
        too_few_tables = max(too_few_tables, rounds * _overlap(groups, room.sizes))
    return room.repeats + max(too_many_meetings, too_few_tables)


def _overlap(groups: Sequence[int], sizes: Sequence[int]) -> int:
    """The pairs of `groups` that must share one of the tables: four players at three tables make one."""

    def crowded(these: Sequence[int], among: int) -> int:
        return sum(comb((size + place) // among, 2) for size in these if size > among for place in range(among))

    return max(crowded(groups, len(sizes)), crowded(sizes, len(groups)))


def least_squares(counts: Sequence[int], turns: int, rounds: int) -> int:
    """The sum of the squared `counts` if the `turns` of each round went to those who have had fewest."""
    for _round in range(rounds):
        counts = [count + (place < turns) for place, count in enumerate(sorted(counts))]
    return sum(count * count for count in counts)
