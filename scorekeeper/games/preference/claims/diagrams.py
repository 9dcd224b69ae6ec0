"""An open-hand position laid out for reading: in a page, the PDF or a terminal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.cards import Card, Suit
from referee.preference.position import Playout, Position
from referee.preference.table import PreferenceTable
from scorekeeper.wording import values


class Holding(NamedTuple):
    """One hand of a diagram."""

    name: str
    declares: bool
    leads: bool
    suits: list[tuple[Suit, str]]  # the ranks from the top down; a dash for a void
    played: Card | None


def holders(table: PreferenceTable) -> list[str | None]:
    """Who holds each hand, from first hand on. None is Hussar's dummy: on the dealer's left, then on his right."""
    players: list[str | None] = list(table.hands.players)
    if table.hands.hussar:
        players.insert(1 if table.second_deal else 0, None)
    return players


def hand_names(table: PreferenceTable | None, west_north_east: bool = False) -> list[str]:
    """Without a game the hands go by the compass, clockwise, as in printed problems."""
    if table is None:
        return [_("West"), _("North"), _("East")] if west_north_east else [_("West"), _("East"), _("South")]
    return [player or pgettext("the third hand in Hussar", "Dummy") for player in holders(table)]


def by_suit(cards: Iterable[Card]) -> list[tuple[Suit, list[Card]]]:
    falling = sorted(cards, reverse=True)
    return [(suit, [card for card in falling if card.suit is suit]) for suit in Suit]


def ranks(hand: Iterable[Card]) -> list[tuple[Suit, str]]:
    return [(suit, " ".join(values.rank(card.rank) for card in cards) or "—") for suit, cards in by_suit(hand)]


def holdings(position: Position, names: Sequence[str]) -> list[Holding]:
    return [
        Holding(
            name,
            seat == position.declarer,
            seat == position.leader,
            ranks(hand),
            position.played.get(seat),
        )
        for seat, (name, hand) in enumerate(zip(names, position.hands, strict=True))
    ]


class Played(NamedTuple):
    """One hand's card in a trick."""

    card: Card | None
    leads: bool
    takes: bool


def trick_rows(playout: Playout) -> list[list[Played]]:
    """The finished tricks, then the current one if it has begun, each in the order of the seats."""
    tricks: list[tuple[int, tuple[Card, ...], int | None]] = [
        (trick.leader, trick.cards, trick.taker) for trick in playout.tricks
    ]
    if playout.position and playout.position.trick:
        tricks.append((playout.position.leader, playout.position.trick, None))
    rows = []
    for leader, cards, taker in tricks:
        by_seat = {(leader + place) % 3: card for place, card in enumerate(cards)}
        rows.append([Played(by_seat.get(seat), seat == leader, seat == taker) for seat in range(3)])
    return rows
