"""Who sits where: the sizes of the tables, mixed rounds, and a round by standing."""

from collections import Counter
from collections.abc import Generator, Hashable, Iterable, Sequence
from itertools import combinations, takewhile
from random import Random
from typing import TypeVar

from referee.seating.dealers import clockwise_from, with_dealers
from referee.seating.effort import QUICK, long_effort
from referee.seating.mixing import Mixing
from referee.seating.room import Tables

T = TypeVar("T", bound=Hashable)
# The tables, each clockwise from its first dealer. Whoever is at no table rests.
Round = tuple[tuple[T, ...], ...]

LARGEST_TABLE = 5
QUICK_PLAYERS, QUICK_ROUNDS = 60, 5


def table_sizes(players: int, table: int, seat_counts: range) -> list[int]:
    """Tables of `table`, which is 3 or 4, and as few as possible of the other size. Larger tables come first."""
    if players < 3 or table not in (3, 4):
        raise ValueError(f"cannot seat {players} players at tables of {table}")
    if players == LARGEST_TABLE:
        return [players if players in seat_counts else players - 1]
    fours = players % 3 if table == 3 else (players - 3 * (-players % 4)) // 4
    return [4] * fours + [3] * ((players - 4 * fours) // 3)


def repeats(rounds: Iterable[Round[T]]) -> int:
    """Each meeting of a pair after its first."""
    meetings = [frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)]
    return len(meetings) - len(set(meetings))


def is_quick(players: int, rounds: int, table: int) -> bool:
    """Whether `plan` is sure to be short enough for a request."""
    return players <= LARGEST_TABLE or rounds <= 1 or (players <= QUICK_PLAYERS and rounds <= QUICK_ROUNDS)


def plan(
    players: Sequence[T],
    rounds: int,
    table: int,
    seat_counts: range,
    past: Sequence[Round[T]] = (),
    seed: int = 0,
    ahead: Sequence[Round[T]] = (),
) -> Generator[float, None, list[Round[T]]]:
    """The next `rounds` mixed rounds. After each short step it yields the share of its effort that is spent.

    `past` may hold people who have left, and lack newcomers. So may `ahead`, the rounds of an earlier plan that have
    not begun: the new plan is built on them where that gives fewer repeats.
    """
    sizes = table_sizes(len(players), table, seat_counts)
    if rounds < 1:
        return []
    if len(sizes) == 1:
        return _at_one_table(players, rounds, sizes[0], past)
    effort = QUICK if is_quick(len(players), rounds, table) else long_effort(len(players) * rounds)
    numbers = {player: number for number, player in enumerate(players)}

    def numbered(some: Sequence[Round[T]]) -> list[Tables]:
        return [[[numbers[player] for player in seats if player in numbers] for seats in tables] for tables in some]

    odd_seats = Counter(player for tables in past for seats in tables if len(seats) != table for player in seats)
    first_deals = _first_deals(past)
    mixing = Mixing(
        sizes,
        table,
        rounds,
        past=numbered(past),
        ahead=numbered(ahead),
        odd_seats=[odd_seats[player] for player in players],
        first_deals=[first_deals[player] for player in players],
        random=Random(seed),
    )
    planned = yield from mixing.best(effort)
    return [tuple(tuple(players[number] for number in seats) for seats in tables) for tables in planned]


def by_standing(best_first: Sequence[T], table: int, seat_counts: range, past: Sequence[Round[T]] = ()) -> Round[T]:
    """One round with the best together at table 1."""
    sizes = table_sizes(len(best_first), table, seat_counts)
    waiting = list(best_first)
    if sum(sizes) < len(waiting):
        waiting.remove(_next_to_rest(waiting[::-1], past))
    return tuple(with_dealers([[waiting.pop(0) for _seat in range(size)] for size in sizes], _first_deals(past)))


def _first_deals(rounds: Sequence[Round[T]]) -> Counter[T]:
    return Counter(seats[0] for tables in rounds for seats in tables)


def _next_to_rest(players: Sequence[T], past: Sequence[Round[T]]) -> T:
    """The first of those who have played longest without a break. A newcomer has just had one."""

    def rounds_running(player: T) -> int:
        return len(list(takewhile(lambda tables: any(player in seats for seats in tables), reversed(past))))

    return max(players, key=rounds_running)


def _at_one_table(players: Sequence[T], rounds: int, size: int, past: Sequence[Round[T]]) -> list[Round[T]]:
    """Everybody keeps his chair, and the first deal moves on to the left."""
    played, circle = list(past), list(players)
    if past and len(past[-1]) == 1:
        last = past[-1][0]
        # From the last dealer's left. Whoever was not at the table sits down at that dealer's right.
        circle = [*last[1:], *(player for player in players if player not in last), last[0]]
        circle = [player for player in circle if player in players]
    for _round in range(rounds):
        seats = list(circle)
        if size < len(seats):
            seats.remove(_next_to_rest(circle[::-1], played))
        dealer = min(seats, key=_first_deals(played).__getitem__)
        played.append((clockwise_from(dealer, seats),))
        first, *others = clockwise_from(dealer, circle)
        circle = [*others, first]
    return played[len(past) :]
