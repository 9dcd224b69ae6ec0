"""A round's points and the cards that make them up, each worked out from the other."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from referee.cards import Card
from referee.hearts.entries import Round
from referee.hearts.rules import LAYOUTS, QUEEN_OF_SPADES, Layout


def named_cards(layout: Layout) -> list[Card]:
    """The cards whose takers must be named, because counting does not tell their worth."""
    return list(layout.worths if layout.variant == "spot" else layout.spades)


def queen_holder(entry: Round, layout: Layout = LAYOUTS[4]) -> str | None:
    """Who took the queen; unknown when the record does not say and the points of several could hold her."""
    named = entry.queen or next((player for player, cards in entry.cards.items() if QUEEN_OF_SPADES in cards), None)
    if entry.as_written:
        return named
    holders = [player for player, points in entry.points.items() if points >= layout.queen]
    return named or (holders[0] if len(holders) == 1 and layout.queen else None)


def known_takers(entry: Round, layout: Layout) -> dict[Card, str]:
    """Who took each card that costs points, as far as the round tells."""
    takers = {card: player for player, cards in entry.cards.items() for card in cards}
    if queen := queen_holder(entry, layout):
        takers[QUEEN_OF_SPADES] = queen
    return {card: takers[card] for card in layout.worths if card in takers}


def unnamed_points(points: Mapping[str, int], takers: Mapping[Card, str], layout: Layout) -> dict[str, int]:
    """Each player's points less the cards that he is known to have taken."""
    left = dict(points)
    for card, player in takers.items():
        left[player] = left.get(player, 0) - layout.worths[card]
    return left


def points_taken(
    seats: Sequence[str], hearts: Mapping[str, int], takers: Mapping[Card, str], layout: Layout
) -> dict[str, int]:
    """A round's points from the named cards and the counts of hearts. If one count is left out, he has the rest."""
    points = {player: hearts.get(player, 0) for player in seats}
    missing = [player for player in seats if player not in hearts]
    if len(missing) == 1 and layout.variant != "spot":
        points[missing[0]] = max(0, layout.hearts - sum(hearts.values()))
    for card, player in takers.items():
        points[player] += layout.worths[card]
    return points


def can_be_dealt(entry: Round, layout: Layout) -> bool:
    """Whether the cards can be shared out so that everyone has his points."""
    takers = known_takers(entry, layout)
    # Cards worth one point fill whatever room the others leave.
    worths = sorted(worth for card, worth in layout.worths.items() if worth > 1 and card not in takers)
    return _fits(tuple(worths), tuple(sorted(unnamed_points(entry.points, takers, layout).values())))


@lru_cache(maxsize=20_000)
def _fits(worths: tuple[int, ...], room: tuple[int, ...]) -> bool:
    if not worths:
        return True
    if sum(space for space in room if space >= worths[0]) < sum(worths):
        return False
    dearest = worths[-1]
    return any(
        _fits(worths[:-1], tuple(sorted((*room[:place], space - dearest, *room[place + 1 :]))))
        for place, space in enumerate(room)
        if space >= dearest
    )
