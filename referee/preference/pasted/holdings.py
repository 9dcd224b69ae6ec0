"""Giving each rank its suit, in a run of marks with no name and no cut in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, product

from referee.cards import ACE, Suit
from referee.preference.pasted.marks import Gap, Mark, Sort, key, not_a_card, words_of, written
from referee.preference.pasted.reasons import Unreadable
from referee.preference.pasted.vocabulary import CYRILLIC_T, GENITIVES, LATIN_SUITS, LATIN_T, RUSSIAN_SUITS
from referee.reasons import Invalid

_MOST_IN_DOUBT = 8  # four aces, and трефы in three hands and the discard


@dataclass(frozen=True, slots=True)
class Holding:
    """Some cards of one suit, or a void."""

    suit: Suit
    ranks: tuple[Mark, ...]
    column: int = 0
    suit_first: bool = True
    dashed: bool = False  # a dash stands between the suit and its ranks, or for them
    in_english: bool = False  # the suit is S, C, D or H


def with_clubs_in_doubt(marks: Sequence[Mark], russian_initials: bool) -> list[Mark]:
    """Flag each Т that may be трефы. A Latin T may be too, if the text has other Russian initials."""
    has_its_own = any(mark.letter == CYRILLIC_T for mark in marks)
    by_colon = any(mark.letter == LATIN_T and later.sort is Sort.COLON for mark, later in pairwise(marks))
    letters = (CYRILLIC_T, LATIN_T) if russian_initials and (by_colon or not has_its_own) else (CYRILLIC_T,)
    other_suits = [mark for mark in marks if mark.sort is Sort.SUIT]
    if any(mark.letter not in RUSSIAN_SUITS for mark in other_suits):
        return list(marks)
    return [replace(mark, suit=Suit.CLUBS) if mark.letter in letters else mark for mark in marks]


def is_bare(marks: Sequence[Mark]) -> bool:
    return all(mark.sort in (Sort.RANK, Sort.DASH) for mark in marks)


def bare_holding(suit: Suit, marks: Sequence[Mark]) -> Holding:
    return Holding(suit, tuple(mark for mark in marks if mark.sort is Sort.RANK), marks[0].column if marks else 0)


def read_holdings(marks: Sequence[Mark], every_suit: bool = True) -> list[Holding]:
    """`♠AK ♥7`, `AK♠ 7♥`, `AS KS 7H` and `spades AK, 7 of hearts` alike.

    `every_suit` says that the hand names all four suits, so that one of them may well be left blank.
    """
    words = words_of(marks)
    if strange := next((word for word in words if any(mark.sort is Sort.WORD for mark in word)), None):
        raise not_a_card(strange)
    if all(any(mark.sort is Sort.RANK for mark in word) for word in words):
        with suppress(Invalid):
            each = [_likeliest(word, False) for word in words]
            if all(any(holding.ranks for holding in holdings) for holdings in each):
                return [holding for holdings in each for holding in holdings]
    by_phrase = _by_phrase(marks)
    try:
        as_a_whole = _likeliest(marks, every_suit)
    except Invalid:
        if by_phrase:
            return by_phrase
        raise
    has_a_blank = any(not holding.ranks and not holding.dashed for holding in as_a_whole)
    if has_a_blank and by_phrase and _cards(by_phrase) != _cards(as_a_whole):
        raise Invalid(Unreadable.WHOSE_RANKS(text=written(marks)))
    return as_a_whole


def is_readable(marks: Sequence[Mark]) -> bool:
    try:
        return bool(read_holdings(marks))
    except Invalid:
        return False


def _cards(holdings: Sequence[Holding]) -> tuple[tuple[Suit, str], ...]:
    return tuple((holding.suit, rank.letter) for holding in holdings for rank in holding.ranks)


def _by_phrase(marks: Sequence[Mark]) -> list[Holding]:
    """Between commas, each suit may stand on either side of its ranks. Nothing if the commas leave a doubt."""
    pieces: list[list[Mark]] = []
    for mark in marks:
        if not pieces or mark.gap is Gap.COMMA:
            pieces.append([])
        pieces[-1].append(mark)
    phrases: list[list[Mark]] = []
    loose: list[Mark] = []  # ranks between two commas, such as the 8 of "7, 8, 9 of clubs"
    for piece in pieces:
        if is_bare(piece):
            loose += piece
            continue
        goes_on = bool(phrases) and phrases[-1][-1].sort is Sort.RANK
        leads_up = piece[0].sort is Sort.RANK
        if loose and goes_on == leads_up:
            return []
        # In "♥ — 8, 7 ♣" the dash may be a void.
        if goes_on and leads_up and any(mark.sort is Sort.DASH for mark in phrases[-1]):
            return []
        if goes_on:
            phrases[-1] += loose
        phrases.append(piece if goes_on else loose + piece)
        loose = []
    if len(phrases) < 2:
        return []
    phrases[-1] += loose
    try:
        return [holding for phrase in phrases for holding in _likeliest(phrase, False)]
    except Invalid:
        return []


def _likeliest(marks: Sequence[Mark], every_suit: bool) -> list[Holding]:
    """With the suits all before their ranks, or all after them."""
    found: dict[object, tuple[int, list[Holding]]] = {}
    in_doubt = False
    for settled in _with_each_t_settled(marks):
        for suit_first in (True, False):
            if not (groups := _groups(settled, suit_first)):
                continue
            if not _is_as_written(groups, suit_first) or _robs_a_suit(groups, suit_first, every_suit):
                in_doubt = True
                continue
            holdings = [_holding(group, suit_first) for group in groups]
            cards, cost = _cards(holdings), _oddness(holdings, settled)
            if cards not in found or cost < found[cards][0]:
                found[cards] = cost, holdings
    if in_doubt and not found:
        raise Invalid(Unreadable.WHOSE_RANKS(text=written(marks)))
    if not found:
        raise Invalid(Unreadable.NO_SUIT(text=written(marks)))
    (cost, best), *others = sorted(found.values(), key=lambda reading: reading[0])
    if others and others[0][0] == cost:
        raise Invalid(Unreadable.UNCLEAR_SUITS(text=written(marks)))
    return best


def _with_each_t_settled(marks: Sequence[Mark]) -> Iterator[list[Mark]]:
    """Every way to take each doubtful Т as a rank or as трефы."""
    followed_by = [mark.sort for mark in marks[1:]] + [Sort.CUT]
    suits_have_colons = Sort.COLON in followed_by
    cases = {mark.text.islower() for mark in marks if mark.sort is Sort.SUIT}
    rank_cases = {mark.text.islower() for mark in marks if mark.rank and mark.text.isalpha()}
    choices = []
    for mark, following in zip(marks, followed_by, strict=True):
        as_suit = replace(mark, sort=Sort.SUIT)
        if mark.sort is not Sort.RANK or mark.suit is None:
            choices.append([mark])
        elif suits_have_colons:
            choices.append([as_suit if following is Sort.COLON else mark])
        elif cases == {not mark.text.islower()}:
            choices.append([mark])
        else:
            choices.append([as_suit] if rank_cases == {not mark.text.islower()} else [mark, as_suit])
    if sum(len(choice) > 1 for choice in choices) > _MOST_IN_DOUBT:
        raise Invalid(Unreadable.UNCLEAR_SUITS(text=written(marks)))
    return map(list, product(*choices))


def _groups(marks: Sequence[Mark], suit_first: bool) -> list[list[Mark]]:
    """Each suit with the marks on one side of it. Nothing if a rank or a void would be left without a suit."""
    if not suit_first and any(mark.sort is Sort.COLON for mark in marks):
        return []
    groups: list[list[Mark]] = []
    for mark in marks if suit_first else reversed(marks):
        if mark.sort is Sort.SUIT:
            groups.append([mark])
        elif groups:
            groups[-1].append(mark)
        elif mark.sort is not Sort.DASH or mark.void:
            return []
    return groups if suit_first else [group[::-1] for group in reversed(groups)]


def _is_as_written(groups: list[list[Mark]], suit_first: bool) -> bool:
    """Whether this grouping goes against no word and no comma."""
    for group in groups:
        if any(mark.void for mark in group) and any(mark.sort is Sort.RANK for mark in group):
            return False
        if any(mark.sort is Sort.DASH and mark.gap is Gap.COMMA for mark in group[1:]):
            return False
        if len(group) > 1 and _gap_to_the_suit(group, suit_first) is Gap.COMMA:
            return False
        if suit_first and group[0].after_of:
            return False
    return True


def _gap_to_the_suit(group: list[Mark], suit_first: bool) -> Gap:
    return group[1 if suit_first else -1].gap


def _robs_a_suit(groups: list[list[Mark]], suit_first: bool, every_suit: bool) -> bool:
    """Whether a suit is left blank, though the ranks beside it may be its own: the hearts of "♠ A Q 7 ♥"."""
    voids_are_written = any(mark.sort is Sort.DASH and not mark.joined for group in groups for mark in group)
    for left, right in pairwise(groups):
        blank, neighbour = (right, left) if suit_first else (left, right)
        between = right[0].gap
        if len(blank) > 1 or between is Gap.COMMA:
            continue
        if voids_are_written:
            return True
        if len(neighbour) == 1:
            continue
        if suit_first and key(blank[0].text) in GENITIVES:
            return True
        stands_apart = all(mark.gap < between for mark in neighbour[1:])
        if not stands_apart and not (every_suit and _is_a_filled_form(groups, suit_first)):
            return True
    return False


def _is_a_filled_form(groups: list[list[Mark]], suit_first: bool) -> bool:
    """Whether the suits are all written alike and evenly spaced, as a program prints them."""
    suits = [group[0 if suit_first else -1] for group in groups]
    spellings = {(mark.text.isalpha(), len(mark.text) > 1) for mark in suits}
    between = {group[0].gap for group in groups[1:]}
    within = {_gap_to_the_suit(group, suit_first) for group in groups if len(group) > 1}
    in_turn = all(one.suit is not other.suit for one, other in pairwise(suits))
    return in_turn and len(spellings) == len(between) == len(within) == 1 and min(between) >= min(within)


def _holding(group: list[Mark], suit_first: bool) -> Holding:
    suit, *rest = group if suit_first else reversed(group)
    assert suit.suit is not None
    ranks = tuple(mark for mark in group if mark.sort is Sort.RANK)
    dashed = next((mark.sort for mark in rest if mark.sort is not Sort.COLON), None) is Sort.DASH
    return Holding(suit.suit, ranks, suit.column, suit_first, dashed, suit.letter in LATIN_SUITS)


def _oddness(holdings: Sequence[Holding], marks: Sequence[Mark]) -> int:
    """How unlike the way that people write. A T counts as an ace here, as it does where Т can be a suit."""
    cost = 0
    for holding in holdings:
        ranks = [mark.rank or ACE for mark in holding.ranks]
        falls = {higher > lower for higher, lower in pairwise(ranks)}
        cost += 20 * (len(ranks) - len(set(ranks))) + 2 * len(falls) * (False in falls)
        cost += 3 * (not ranks and not holding.dashed)
    cost += 2 * (len({holding.dashed for holding in holdings if holding.ranks}) > 1)
    suits = [mark for mark in marks if mark.sort is Sort.SUIT]
    if not holdings[0].suit_first:
        return cost + 1 + 3 * (marks[-1].sort is Sort.DASH)
    clubs_in_passing = sum(mark.letter in (CYRILLIC_T, LATIN_T) for mark in suits[1:])
    return cost + clubs_in_passing + 2 * (marks[0].sort is Sort.DASH)
