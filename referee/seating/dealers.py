"""Who deals first at each table."""

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def clockwise_from(first: T, circle: Sequence[T]) -> tuple[T, ...]:
    place = circle.index(first)
    return (*circle[place:], *circle[:place])


def with_dealers(tables: Sequence[Sequence[T]], dealt_before: Counter[T]) -> list[tuple[T, ...]]:
    """The same circles, each beginning with its first dealer."""
    return list(map(clockwise_from, first_dealers(tables, dealt_before), tables))


def first_dealers(tables: Sequence[Sequence[T]], dealt_before: Counter[T]) -> list[T]:
    """One player of each table, so that the first deals are shared as evenly as these tables allow.

    Each table in turn gives its deal to whoever has fewest, if need be along a chain: Anna takes it, and hands a deal
    of hers at another table to Boris. This is the least-cost semi-matching of Harvey, Ladner, Lovász and Tamir.
    """
    dealt = Counter(dealt_before)
    dealers: dict[int, T] = {}
    deals_at: dict[T, list[int]] = {player: [] for table in tables for player in table}
    for new in range(len(tables)):
        fewest = min(map(dealt.__getitem__, deals_at))
        reached_by: dict[T, int] = {}
        waiting = deque([new])
        while waiting:
            table = waiting.popleft()
            fresh = [player for player in tables[table] if player not in reached_by]
            reached_by |= dict.fromkeys(fresh, table)
            if any(dealt[player] == fewest for player in fresh):
                break
            waiting.extend(other for player in fresh for other in deals_at[player])
        taker = min(reached_by, key=dealt.__getitem__)
        dealt[taker] += 1
        while (table := reached_by[taker]) != new:
            giver, dealers[table] = dealers[table], taker
            deals_at[giver].remove(table)
            deals_at[taker].append(table)
            taker = giver
        dealers[new] = taker
        deals_at[taker].append(new)
    return [dealers[table] for table in range(len(tables))]
