"""One suit as the search sees it: who holds each card that is left, from the top down.

Only the order of the cards matters, never their names. In the layout `"DLLR"` the declarer holds the highest card, the
defender on his left the next two, and the one on his right the lowest. A card's *place* is its index in that string.

Eight cards have only 9,841 layouts, so what is worked out for a layout is cached for every later solve.
"""

Layout = str
Seat = str

DECLARER, LEFT, RIGHT = "D", "L", "R"
SEATS = DECLARER + LEFT + RIGHT
DEFENDERS = LEFT + RIGHT
NEXT = {DECLARER: LEFT, LEFT: RIGHT, RIGHT: DECLARER}

# A position is five layouts: the trumps, empty where there are none, then a layout for each plain suit.
TRUMPS = 0
BELOW_ALL = 8


def places(layout: Layout, seat: Seat, bar: int = 0) -> list[int]:
    """The seat's cards from the top down, one from each run of equals.

    The card to beat lies just above place `bar`, so it splits a run.
    """
    return [
        place
        for place, owner in enumerate(layout)
        if owner == seat and (place in (0, bar) or layout[place - 1] != seat)
    ]


def without(layout: Layout, place: int) -> Layout:
    return layout[:place] + layout[place + 1 :]


def top_run(layout: Layout, seat: Seat) -> int:
    return len(layout) - len(layout.lstrip(seat))


def longest_other(layout: Layout, seat: Seat) -> int:
    return max(layout.count(other) for other in SEATS if other != seat)


def shortened(layout: Layout, seat: Seat, length: int) -> Layout:
    """The layout when the seat keeps only his `length` highest cards."""
    *kept, tail = layout.split(seat, length)
    return seat.join([*kept, tail.replace(seat, "")])


def unbeaten(layout: Layout, seat: Seat, rivals: str) -> int:
    """How many of the seat's cards are left over when each card of `rivals` beats a lower one."""
    higher = left_over = 0
    for owner in layout:
        if owner in rivals:
            higher += 1
        elif owner == seat and higher:
            higher -= 1
        elif owner == seat:
            left_over += 1
    return left_over
