"""Tabu search: swap two players of one round, the best swap that was not made lately, even if it is for the worse."""

from collections.abc import Generator
from random import Random

from referee.seating.room import Room, Tables

SWAPS_WEIGHED = 300  # at most about so many for one move
TABU_MOVES = (3, 12)
REPEAT_WEIGHT = 4  # against one odd seat handed to somebody who has had two fewer


def improve(
    room: Room, goal: tuple[int, int | None], effort: int, random: Random
) -> Generator[int, None, list[Tables]]:
    """The best plan seen on the way to `goal`: the repeats, and the unevenness unless that is None.

    Yields the work of each move, which is the number of swaps weighed.
    """
    fair = goal[1] is not None
    enough = goal[0], goal[1] or 0
    best, best_rounds = (room.repeats, room.unevenness if fair else 0), _copy(room)
    tabu: dict[tuple[int, int], int] = {}
    move = 0
    while best > enough and effort > 0:
        move += 1
        seats = _troubled_seats(room, fair, random)
        if swap := _best_swap(room, seats, fair, tabu, move, best[0], random):
            room.swap(*swap)
            round_, one, other = swap
            tabu[round_, one] = tabu[round_, other] = move + random.randint(*TABU_MOVES)
            if room.repeats <= best[0] and (now := (room.repeats, room.unevenness if fair else 0)) < best:
                best, best_rounds = now, _copy(room)
        work = (len(seats) + 2) * room.players + 50
        effort -= work
        yield work
    return best_rounds


def _copy(room: Room) -> list[Tables]:
    return [[table[:] for table in tables] for tables in room.rounds]


def _troubled_seats(room: Room, fair: bool, random: Random) -> list[tuple[int, int]]:
    """Some rounds and players who repeat a meeting there, or have more than their share of odd seats."""
    most = 2 + SWAPS_WEIGHED // room.players
    too_often = min(room.odd_seats) + 2 if fair else None
    seats = []
    start = random.randrange(room.players)
    for player in (*range(start, room.players), *range(start)):
        again = room.met_again[player]
        overdue = too_often is not None and room.odd_seats[player] >= too_often
        if again or overdue:
            for round_, table_of in enumerate(room.table_of):
                table = table_of[player]
                if again & room.masks[round_][table] or (overdue and len(room.rounds[round_][table]) != room.usual):
                    seats.append((round_, player))
            if len(seats) >= most:
                break
    return seats


def _best_swap(
    room: Room,
    seats: list[tuple[int, int]],
    fair: bool,
    tabu: dict[tuple[int, int], int],
    move: int,
    record: int,
    random: Random,
) -> tuple[int, int, int] | None:
    met, met_again, odd_seats, usual = room.met, room.met_again, room.odd_seats, room.usual
    least = 1 << 30
    swaps: list[tuple[int, int, int]] = []
    for round_, one in seats:
        masks, tables, home = room.masks[round_], room.rounds[round_], room.table_of[round_][one]
        stayers = masks[home] ^ 1 << one
        known, saved = met[one], (met_again[one] & stayers).bit_count()
        held, odd_home = tabu.get((round_, one), 0) > move, len(tables[home]) != usual
        for mask, table in zip(masks, tables, strict=True):
            if mask & stayers:
                continue
            moved = (known & mask).bit_count() - saved
            odd_change = (len(table) != usual) - odd_home if fair else 0
            for other in table:
                change = (
                    moved
                    - (known >> other & 1)
                    + (met[other] & stayers).bit_count()
                    - (met_again[other] & mask).bit_count()
                )
                cost = change * REPEAT_WEIGHT
                if odd_change:
                    cost += odd_change * (odd_seats[one] - odd_seats[other]) + 1
                if cost > least:
                    continue
                if (held or tabu.get((round_, other), 0) > move) and room.repeats + change >= record:
                    continue
                if cost < least:
                    least, swaps = cost, []
                swaps.append((round_, one, other))
    return random.choice(swaps) if swaps else None
