"""Whose hand is whose."""

from collections.abc import Sequence
from difflib import get_close_matches

from referee.preference.pasted.marks import Mark, key
from referee.preference.pasted.reasons import Unreadable
from referee.preference.pasted.vocabulary import COMPASS, FOREIGN_SEAT_NAMES, SEAT_NAMES, Role
from referee.reasons import Invalid

SEATS = (0, 1, 2)
_WEST, _EAST, _SOUTH = SEATS
_WEST_NORTH_EAST: dict[object, int] = {_WEST: 0, Role.NORTH: 1, _EAST: 2}
_SIDES: dict[object, int] = {Role.LEFT: 1, Role.RIGHT: 2}  # seats clockwise


def is_west_north_east(names: Sequence[Mark | None], players: Sequence[str]) -> bool:
    """Whether the hands are called so, as some books have it, and not by the players' own names."""
    own = set(map(key, players))
    compass = [name for name in names if name and key(name.text) not in own]
    seats = {name.seat if name.seat is Role.NORTH else SEAT_NAMES.get(key(name.text)) for name in compass}
    return seats == _WEST_NORTH_EAST.keys()


def seats_of(names: Sequence[Mark | None], players: Sequence[str], declarer: int | None) -> list[int]:
    """The seat of each of three hands. Those that no name places follow clockwise, in the order written."""
    if is_west_north_east(names, players):
        return [_WEST_NORTH_EAST[name.seat] for name in names if name]
    numbers = sorted(name.number for name in names if name and name.number is not None)
    first_number = 0 if numbers[:1] == [0] else 1
    placed: dict[int, int] = {}
    for place, name in enumerate(names):
        seat = _seat(name, players, declarer, first_number) if name else None
        if name and seat is not None:
            if seat in placed.values():
                raise Invalid(Unreadable.SEAT_TWICE(name=name.text))
            placed[place] = seat
    if sides := {place: _SIDES[name.seat] for place, name in enumerate(names) if name and name.seat in _SIDES}:
        if not placed or len(set(sides.values())) < len(sides):
            raise Invalid(Unreadable.UNCLEAR_SEATS())
        if len(placed) == 1:
            [middle] = placed.values()
            placed |= {place: (middle + steps) % len(SEATS) for place, steps in sides.items()}
    free = [seat for seat in SEATS if seat not in placed.values()]
    # Beside South, North stands in for West or East, whichever is missing.
    if any(name and name.seat is Role.NORTH for name in names) and (len(free) > 1 or free == [_SOUTH]):
        raise Invalid(Unreadable.UNCLEAR_SEATS())
    if len(free) <= 1:
        return [placed[place] if place in placed else free[0] for place in SEATS]
    if any(name and place not in placed and _is_nearly_a_seat(name) for place, name in enumerate(names)):
        raise Invalid(Unreadable.UNCLEAR_SEATS())
    turn = next((seat - place for place, seat in placed.items()), 0)
    return [(place + turn) % len(SEATS) for place in SEATS]


def _seat(name: Mark, players: Sequence[str], declarer: int | None, first_number: int) -> int | None:
    if isinstance(name.seat, int):
        return name.seat
    if name.seat is Role.DECLARER:
        return declarer
    if name.seat is None and name.number is not None and name.number - first_number in SEATS:
        return name.number - first_number
    # With no game open, names such as Anna say nothing of the seats. In one, a stranger's name is a mistake.
    if name.seat is None and players:
        raise Invalid(Unreadable.UNKNOWN_NAME(name=name.text, players=list(players)))
    return FOREIGN_SEAT_NAMES.get(key(name.text))


def _is_nearly_a_seat(name: Mark) -> bool:
    as_long = [seat for seat in COMPASS if abs(len(seat) - len(name.text)) <= 1]
    return bool(get_close_matches(key(name.text), as_long, cutoff=0.75))
