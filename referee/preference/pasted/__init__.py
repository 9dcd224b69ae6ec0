"""Reading a whole deal as it was pasted from a book, a forum or another program.

The text is cut into `marks`; `names` tells seats and remarks from cards; `holdings` gives each rank its suit; `layout`
finds where each hand ends; `tens` says what a T may be; and `seats` places the hands. Of the readings that this
leaves, with those of `shorthand`, only those count that could lie on a table. If several could, the reader asks.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self, cast

from referee.cards import Card
from referee.preference.bids import TRICKS
from referee.preference.pasted.layout import Pile, ways_to_cut
from referee.preference.pasted.marks import Line, Sort, key, read_lines
from referee.preference.pasted.names import BESIDE_THE_HANDS, find_names
from referee.preference.pasted.reasons import Unreadable
from referee.preference.pasted.seats import SEATS, is_west_north_east, seats_of
from referee.preference.pasted.shorthand import other_meanings, without_counts
from referee.preference.pasted.tens import Dealt, ways_to_read
from referee.preference.pasted.vocabulary import BRIDGE_ORDER, PLAYED_WORDS, PREFERENCE_ORDER, ROLE_NAMES, Role
from referee.reasons import Format, Impossible, Invalid, Refusal
from referee.tricks import Misdealt

__all__ = ["LONGEST_TEXT", "Reading", "TwoReadings", "Unreadable", "read_deal", "split_off_discard"]

LONGEST_TEXT = 2000
_TALON = 2


class Reading(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    trick: tuple[Card, ...]
    west_north_east: bool = False  # what the text calls the seats, in place of West, East and South
    discard: tuple[Card, ...] = ()  # if the text names it

    @property
    def size(self) -> int:
        return sum(map(len, self.hands))

    @property
    def is_level(self) -> bool:
        return _is_level(map(len, self.hands), len(self.trick))

    def own_cards(self, readings: Sequence["Reading"]) -> list[list[Card]]:
        """For each hand and then the trick, the cards that are not there in every one of `readings`."""
        piles = zip(*((*reading.hands, reading.trick) for reading in (self, *readings)), strict=True)
        return [[card for card in own if not all(card in other for other in others)] for own, *others in piles]


class TwoReadings(Invalid):
    """The text can mean several deals. Only whoever pasted it knows which."""

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> Self:
        one, other = ([card for pile in reading.own_cards(readings[:2]) for card in pile] for reading in readings[:2])
        if not (one and other):
            return cls(Unreadable.WITH_OR_WITHOUT(cards=one or other, readings=tuple(readings)))
        return cls(Unreadable.TWO_READINGS(one=one, other=other, readings=tuple(readings)))

    @property
    def readings(self) -> tuple[Reading, ...]:
        return cast(tuple[Reading, ...], self.reason.facts["readings"])


def read_deal(
    text: str, players: Sequence[str] = (), declarer: int | None = None, trick: Sequence[Card] = ()
) -> Reading:
    """The three hands by seat, and the current trick, which is `trick` unless the text has one.

    The seats are West, East and South, or West, North and East, and in a game also `players`. Whether the position is
    a possible one is for `Position` to say: a text with no such reading gets its likeliest, so that the fault can be
    named.
    """
    if len(text) > LONGEST_TEXT:
        raise Invalid(Format.TEXT_TOO_LONG(value=text, most=LONGEST_TEXT))
    bare, counts = without_counts(text)
    if counts:
        with suppress(Refusal):
            reading = read_deal(bare, players, declarer, trick)
            if sorted(map(len, reading.hands)) == counts:
                return reading
    read = partial(_read, players=players, declarer=declarer, trick=trick)
    readings = list(dict.fromkeys(_plain_or_in_shorthand(read_lines(text, players), read)))
    if len(readings) > 1:
        raise TwoReadings.of(readings)
    return readings[0]


def _plain_or_in_shorthand(lines: list[Line], read: Callable[[list[Line]], Reading]) -> list[Reading]:
    """The readings that count, the plain one first. Shorthand counts only where it makes the hands level."""
    in_shorthand = []
    for meaning in other_meanings(lines):
        with suppress(Refusal):
            if (reading := read(meaning)).is_level:
                in_shorthand.append(reading)
    if not in_shorthand:
        return [read(lines)]
    try:
        plain = read(lines)
    except TwoReadings:
        raise
    except Refusal:
        return in_shorthand
    may_be_a_slip = any(abs(plain.size - other.size) == 1 for other in in_shorthand)
    return [plain, *in_shorthand] if plain.is_level or may_be_a_slip else in_shorthand


def _read(lines: list[Line], players: Sequence[str], declarer: int | None, trick: Sequence[Card]) -> Reading:
    lines = find_names(lines, players)
    readings: dict[Reading, bool] = {}
    for order in (PREFERENCE_ORDER, BRIDGE_ORDER):
        piles, roles = _likeliest_cut(list(ways_to_cut(lines, order)), len(trick))
        hands = [pile for pile, role in zip(piles, roles, strict=True) if role is None]
        names = [pile.name for pile in hands]
        seats = seats_of(names, players, declarer)
        faults = []
        for dealt, steady in ways_to_read(piles, lines):
            reading, twice = _reading(dealt, roles, seats, trick)
            faults.append(twice)
            if not twice:
                readings[reading._replace(west_north_east=is_west_north_east(names, players))] = steady
        if all(faults):
            raise Impossible(Misdealt.CARD_TWICE(card=min(faults, key=len)[0]))
    likely = [reading for reading, steady in readings.items() if steady] or list(readings)
    if len({(reading.hands, reading.trick) for reading in likely}) > 1:
        raise TwoReadings.of(likely)
    _refuse_small_cards(lines, likely[0])
    return likely[0]


def split_off_discard(text: str) -> tuple[str, str]:
    """One hand and what follows "Discard:", if anything does."""
    for word in re.finditer(r"(\w+) *:", text):
        if ROLE_NAMES.get(word[1].lower()) is Role.DISCARD:
            return text[: word.start()], text[word.end() :]
    return text, ""


def _likeliest_cut(ways: list[list[Pile]], on_the_table: int) -> tuple[list[Pile], list[Role | None]]:
    """The piles, each with its role; a hand has none."""
    cuts = [(piles, _roles(piles)) for piles in ways]
    with_three_hands = [(piles, roles) for piles, roles in cuts if roles.count(None) == len(SEATS)]
    if not with_three_hands:
        counts = [roles.count(None) for _piles, roles in cuts]
        raise Invalid(Unreadable.HAND_COUNT(count=min(counts, key=lambda count: abs(count - len(SEATS)))))
    return next((cut for cut in with_three_hands if _is_even(*cut, on_the_table)), with_three_hands[0])


def _roles(piles: list[Pile]) -> list[Role | None]:
    named = [pile.name.seat if pile.name else None for pile in piles]
    roles = [role if isinstance(role, Role) and role in BESIDE_THE_HANDS else None for role in named]
    hands = [place for place, role in enumerate(roles) if role is None]
    if len(hands) != len(SEATS) + 1:
        return roles
    # A fourth pile is the dealer's, with the talon or nothing; or else, if it comes last, the current trick.
    seatless = [place for place in hands if named[place] in (None, Role.NORTH)]
    full_deal = sorted(piles[place].size for place in hands)[1] >= TRICKS
    for place in seatless:
        if (piles[place].size == _TALON and full_deal) or (piles[place].size == 0 and piles[place].name):
            roles[place] = Role.TALON
            return roles
    if hands[-1] in seatless and piles[hands[-1]].size < len(SEATS):
        if (name := piles[hands[-1]].name) and name.seat is None and key(name.text) not in PLAYED_WORDS:
            raise Invalid(Unreadable.MAY_BE_A_REMARK(value=name.text))
        roles[hands[-1]] = Role.TRICK
    return roles


def _is_even(piles: list[Pile], roles: list[Role | None], on_the_table: int) -> bool:
    sizes = (pile.size for pile, role in zip(piles, roles, strict=True) if role is None)
    played = sum(pile.size for pile, role in zip(piles, roles, strict=True) if role is Role.TRICK) or on_the_table
    return _is_level(sizes, played)


def _is_level(sizes: Iterable[int], played: int) -> bool:
    """Whether the hands were equally long before this trick."""
    return len({size + (place < played) for place, size in enumerate(sorted(sizes))}) == 1


def _reading(
    dealt: Dealt, roles: list[Role | None], seats: list[int], given: Sequence[Card]
) -> tuple[Reading, list[Card]]:
    """With the cards that it has twice."""

    def cards_of(wanted: Role) -> list[Card]:
        return [card for pile, role in zip(dealt, roles, strict=True) if role is wanted for card in pile]

    written = [pile for pile, role in zip(dealt, roles, strict=True) if role is None]
    hands = [list(written[seats.index(seat)]) for seat in SEATS]
    discard, talon, trick = map(cards_of, BESIDE_THE_HANDS)
    if trick and given and trick != list(given):
        raise Invalid(Unreadable.TRICK_TWICE())
    hands = _after_the_discard(hands, talon, discard)
    if len(trick) == 1 and len(set(map(len, hands))) == 1:  # a diagram shows the lead still in its hand
        hands = [[card for card in hand if card not in trick] for hand in hands]
    held = [card for hand in hands for card in hand]
    # A talon of which no hand holds a card is the two cards that are out of play.
    aside = discard or ([] if {*talon} & {*held} else talon)
    cards = [*held, *(trick or given), *aside]
    twice = [card for place, card in enumerate(cards) if card in cards[:place]]
    return Reading(tuple(map(tuple, hands)), tuple(trick or given), discard=tuple(discard)), twice


def _after_the_discard(hands: Dealt, talon: list[Card], discard: list[Card]) -> Dealt:
    """A diagram may show the declarer's cards before he took the talon, or before he discarded."""
    untaken = [] if any(card in hand for hand in hands for card in talon) else talon

    def played_with(hand: list[Card]) -> list[Card]:
        twelve = hand + untaken if len(hand) == TRICKS and {*discard} & {*hand} else hand
        if len(twelve) == TRICKS + _TALON and len(discard) == _TALON and {*discard} <= {*twelve}:
            return [card for card in twelve if card not in discard]
        return hand

    return list(map(played_with, hands))


def _refuse_small_cards(lines: list[Line], reading: Reading) -> None:
    """Books write x for any small card. In a full deal there is room for it only as the ten."""
    ranks = [mark.text for line in lines for mark in line if mark.sort is Sort.RANK and len(mark.text) == 1]
    if {"x", "х"} & {*ranks} and any(rank.isupper() for rank in ranks) and max(map(len, reading.hands)) < TRICKS:
        raise Invalid(Unreadable.SMALL_CARD())
