"""The cards worth trying, and which to try first. Promise decides how long a search takes, never its answer."""

from functools import cache, lru_cache

from referee.preference.search.bounds import holes
from referee.preference.search.layouts import (
    DECLARER,
    DEFENDERS,
    LEFT,
    NEXT,
    RIGHT,
    SEATS,
    Layout,
    Seat,
    places,
    without,
)

# Added to a lead's promise if it worked when last tried in the same layout, and taken off if it failed.
EXPERIENCE = 20
# Leads and follows depend on more than a layout, so their caches need a limit.
CACHE_SIZE = 30_000


@cache
def ruffers_against(trumps: Layout, leader: Seat) -> str:
    return "".join(seat for seat in SEATS if seat != leader and seat in trumps)


@lru_cache(CACHE_SIZE)
def leads(
    layout: Layout, seat: Seat, ruffers: str, is_trump: bool, misere: bool
) -> tuple[tuple[int, int, Layout], ...]:
    """Each lead in a suit: its promise, its place, and the layout that it leaves."""
    return tuple(
        (
            _misere_lead(layout, seat, place) if misere else _contract_lead(layout, seat, place, ruffers, is_trump),
            place,
            without(layout, place),
        )
        for place in places(layout, seat)
    )


def _contract_lead(layout: Layout, seat: Seat, place: int, ruffers: str, is_trump: bool) -> int:
    ruffed_by = [other for other in ruffers if other not in layout]
    if seat == DECLARER:
        draws_trumps = is_trump and bool(ruffers)
        return 40 * (place == 0) + 10 * draws_trumps - 40 * bool(ruffed_by) + 2 * layout.count(seat)
    if DECLARER in ruffed_by:
        return place - 15
    if ruffed_by or place == 0:
        return place + 40
    return place + 25 * (layout[0] != DECLARER) - 10 * is_trump


def _misere_lead(layout: Layout, seat: Seat, place: int) -> int:
    if seat == DECLARER:
        must_be_taken = any(0 <= layout.rfind(other) < place for other in DEFENDERS)
        return 30 * must_be_taken + 30 * _holes_closed(layout, place)
    if DECLARER not in layout:
        return place - 30
    his_lowest, partners_lowest = layout.rfind(DECLARER), layout.rfind(LEFT if seat == RIGHT else RIGHT)
    partner_discards = partners_lowest < 0
    catches = his_lowest < place and (partner_discards or his_lowest < partners_lowest)
    return 8 * layout.count(DECLARER) + (70 - place if catches else 20 * partner_discards + place)


def _holes_closed(layout: Layout, place: int) -> int:
    return holes(layout) - holes(without(layout, place))


@lru_cache(CACHE_SIZE)
def follows(
    layout: Layout, seat: Seat, bar: int, taker: Seat, last: bool, misere: bool
) -> tuple[tuple[int, Layout], ...]:
    """Each card of a suit that must be played, most promising first: its place, and the layout that it leaves."""
    cards = places(layout, seat, bar)
    over = [place for place in cards if place < bar]
    under = [place for place in cards if place >= bar]
    if misere:
        ducks = DECLARER in (seat, taker) or (not last and NEXT[seat] == DECLARER and 0 <= layout.rfind(DECLARER) < bar)
        order = under + over if ducks else over + under
    else:
        order = _contract_follows(layout, seat, over[::-1], under[::-1], bar, taker, last)
    return tuple((place, without(layout, place)) for place in order)


def _contract_follows(
    layout: Layout, seat: Seat, over: list[int], under: list[int], bar: int, taker: Seat, last: bool
) -> list[int]:
    """Take the trick as cheaply as will hold it; leave a partner's trick alone."""
    third = NEXT[seat]
    threat = layout.find(third)
    if not last and DECLARER in (seat, third) and 0 <= threat < bar:
        return [place for place in over if place < threat] + under + [place for place in over if place > threat]
    return over + under if DECLARER in (seat, taker) else under + over


@cache
def discards(layout: Layout, seat: Seat, misere: bool) -> tuple[tuple[int, int, Layout], ...]:
    """Each discard from a suit: its promise, its place, and the layout that it leaves."""
    return tuple(
        (_discard(layout, seat, place, misere), place, without(layout, place)) for place in places(layout, seat)
    )


def _discard(layout: Layout, seat: Seat, place: int, misere: bool) -> int:
    if misere:
        closed = _holes_closed(layout, place)
        return 10 * (closed if seat == DECLARER else -closed) + 5 * holes(layout) - place
    if seat == DECLARER:
        return place
    return place - 10 * (_guards(layout, seat) - _guards(without(layout, place), seat))


def _guards(layout: Layout, seat: Seat) -> int:
    """The tricks that a defender takes if the declarer leads the suit from the top."""
    mine = [place for place, owner in enumerate(layout) if owner == seat]
    taken = 0
    for place, owner in enumerate(layout):
        if owner == DECLARER and mine:
            takes = mine[0] < place
            mine.pop(0 if takes else -1)
            taken += takes
    return taken
