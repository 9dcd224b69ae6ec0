"""Telling names and remarks from cards. The S of "S: ♠AK" is South, and that of "S: AK H: Q" is spades."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from referee.preference.pasted import vocabulary as known
from referee.preference.pasted.holdings import is_bare, is_readable, with_clubs_in_doubt
from referee.preference.pasted.marks import Gap, Line, Mark, Sort, holds_cards, key, names_a_seat, words_of, written
from referee.preference.pasted.reasons import Unreadable
from referee.preference.pasted.vocabulary import Role
from referee.reasons import Invalid

_LONGEST_STRANGER = 3  # words; any more are a sentence
_SHORTEST_STRANGER = 3  # letters, unless a colon follows; any fewer are a mistyped card
_MOST_OF_A_SORT = 60  # suits, or ranks: the pack, a talon shown twice, and letters that are not cards after all
BESIDE_THE_HANDS = (Role.DISCARD, Role.TALON, Role.TRICK)


def find_names(lines: list[Line], players: Sequence[str]) -> list[Line]:
    """The lines with every name as one mark, and without remarks."""
    meanings = known.SEAT_NAMES | known.ROLE_NAMES | {key(name): seat for seat, name in enumerate(players)}
    may_be_headed = any(map(_may_head_a_hand, lines))
    lines = [_with_strangers(_without_remark(_without_bullet(line)), meanings) for line in lines]
    if (
        max(sum(mark.sort is sort for line in lines for mark in line) for sort in (Sort.SUIT, Sort.RANK))
        > _MOST_OF_A_SORT
    ):
        raise Invalid(Unreadable.TOO_MANY_CARDS())
    for sure_only in (True, False):
        for number, line in enumerate(lines):
            named = {mark.seat for other in lines for mark in other if mark.sort is Sort.NAME}
            named -= {None, *BESIDE_THE_HANDS}
            under_a_name = number > 0 and [mark.sort for mark in _shown(lines[number - 1])][-1:] == [Sort.NAME]
            lines[number] = _with_initials(line, meanings, set() if sure_only else named, under_a_name)
    of_hands = [line for line in map(_shown, lines) if line and line[0].seat not in BESIDE_THE_HANDS]
    if of_hands and of_hands[0][0].sort is not Sort.NAME:
        if sum(len(line) == 1 and names_a_seat(line[0]) for line in of_hands) > 2:
            raise Invalid(Unreadable.UNCLEAR_SEATS())  # each name may stand under its hand
        lines = list(map(_names_first, lines))
    if may_be_headed and sum(names_a_seat(mark) for line in lines for mark in line) < 2:
        raise Invalid(Unreadable.UNCLEAR_SEATS())
    return [_tidy(line) for line in lines]


def _may_head_a_hand(line: Line) -> bool:
    """After "South plays misère:" may come his hand, or the whole deal from West on."""
    later_seats = [mark for mark in line if names_a_seat(mark) and mark.seat != 0]
    return bool(later_seats) and key(line[-1].text) in (":", "with") and not _without_remark(line)


def _names_first(line: Line) -> Line:
    """Each name of "♠AQ — West / ♠KJ (East)" goes in front of its cards."""
    shown = _shown(line)
    if not shown or not names_a_seat(shown[-1]) or Sort.NAME in (shown[0].sort, shown[-2:][0].sort):
        return line
    found: Line = []
    cards: Line = []
    for mark in line:
        if not names_a_seat(mark):
            cards.append(mark)
            continue
        while cards and cards[-1].sort in (Sort.CUT, Sort.DASH, Sort.COLON) and not _ends_in_a_void(cards):
            cards.pop()
        found += [mark, *dropwhile(lambda one: one.sort is Sort.CUT, cards)]
        cards = []
    return found


def _ends_in_a_void(cards: Line) -> bool:
    """As "♠A ♥ —" does, and "A♥ —" does not."""
    suit = _shown(cards[:-1])[-1:]
    return cards[-1].sort is Sort.DASH and any(mark.sort is Sort.SUIT and not mark.joined for mark in suit)


def _shown(line: Line) -> Line:
    return [mark for mark in line if mark.sort not in (Sort.CUT, Sort.COLON)]


def _without_bullet(line: Line) -> Line:
    """The dash that starts an item of a list, as in "- West: …"."""
    shown = _shown(line)
    if len(shown) > 1 and shown[0].sort is Sort.DASH and shown[1].sort in (Sort.NAME, Sort.WORD):
        return line[line.index(shown[1]) :]
    return line


def _without_remark(line: Line) -> Line:
    """A sentence, or a remark on the contract or the lead, is passed over unless it names cards."""
    words = [key(mark.text) for mark in line if mark.sort is Sort.WORD]
    on_the_lead = bool(known.LEAD_WORDS.intersection(words))
    is_a_remark = len(words) > _LONGEST_STRANGER or on_the_lead or bool(known.REMARK_WORDS.intersection(words))
    is_a_question = "?" in words
    if not (is_a_remark or (is_a_question and not any(mark.sort is Sort.SUIT for mark in line))):
        return line
    card = [mark for mark in line if mark.sort in (Sort.SUIT, Sort.RANK)]
    is_one_card = len(card) == 2 and is_readable(with_clubs_in_doubt(card, False))
    if on_the_lead and is_one_card and not known.CONTRACT_WORDS.intersection(words):
        if not _says_only_the_lead(line, card):
            raise Invalid(Unreadable.MAY_BE_A_REMARK(value=written(line)))
        return [Mark(Sort.NAME, words[0], seat=Role.TRICK), *card]
    if not holds_cards(line):
        return []
    if len(line) > 2 and names_a_seat(line[-1]) and key(line[-2].text) in known.LEAD_WORDS:
        line = line[:-1]  # he leads, and need not hold these cards
    return [mark for mark in line if mark.sort is not Sort.WORD or key(mark.text) not in known.LEAD_WORDS]


def _says_only_the_lead(line: Line, card: Line) -> bool:
    """As "West leads 7♥" does. "Best lead: 7♥" gives advice, and "7♥, West leads" may give the contract."""
    words = [mark for mark in line if mark.sort is Sort.WORD]
    lead = next(mark for mark in words if key(mark.text) in known.LEAD_WORDS)
    first, last = sorted(map(line.index, (lead, card[0])))
    is_apart = card[0].rank in range(6, 11) and any(mark.gap is Gap.COMMA for mark in line[first + 1 : last + 1])
    further = {key(mark.text) for mark in words if not _may_be_a_name(mark)}
    return not is_apart and further <= known.LEAD_WORDS | known.BESIDE_A_LEAD


def _may_be_a_name(word: Mark) -> bool:
    return word.text.istitle() and key(word.text) not in known.ADVICE_WORDS


def _with_strangers(line: Line, meanings: dict[str, int | Role]) -> Line:
    """Unknown words at the start of a line, or before a colon, are somebody's name."""
    found: Line = []
    for place, mark in enumerate(line):
        if mark.sort is not Sort.WORD or not mark.text.isalpha() or mark.joined:
            found.append(mark)
            continue
        rest = list(takewhile(lambda later: later.sort is Sort.WORD, line[place + 1 :]))
        following = line[place + 1 + len(rest) :][:1]
        opens = not found or found[-1].sort in (Sort.CUT, Sort.NAME)
        whole = len(mark.text) >= _SHORTEST_STRANGER and not any(later.joined for later in following)
        seat = known.SIDE_NAMES.get(key(mark.text)) or _short_for(mark.text, meanings)
        # An unknown word in front of bare ranks may be their suit, misspelt.
        next_word = next(iter(words_of(line[place + 1 + len(rest) :])), [])
        before_ranks = seat is None and is_bare(next_word) and any(later.sort is Sort.RANK for later in next_word)
        after_a_colon = bool(found) and found[-1].sort is Sort.COLON
        has_a_colon = any(later.sort is Sort.COLON for later in following)
        if (has_a_colon and not after_a_colon) or (opens and whole and not before_ranks):
            found.append(Mark(Sort.NAME, mark.text, mark.column, seat=seat))
        else:
            found.append(mark)
    return found


def _short_for(word: str, meanings: dict[str, int | Role]) -> int | Role | None:
    """The seat whose name starts with this word: Anna for Anna Petrovna, or Вост for Восток."""
    seats = {seat for name, seat in meanings.items() if len(word) >= _SHORTEST_STRANGER and name.startswith(key(word))}
    return seats.pop() if len(seats) == 1 else None


def _with_initials(
    line: Line, meanings: dict[str, int | Role], named: set[int | Role | None], under_a_name: bool
) -> Line:
    """Take a word that could be cards as a name where cards make no sense, or where the other hands are `named`."""
    words = words_of(line)
    shown = words_of(_shown(line))
    all_names = len(shown) > 1 and all(word[0].sort is Sort.NAME or key(written(word)) in meanings for word in shown)
    heading = all_names and any(word[0].sort is Sort.NAME for word in shown)
    found: Line = []
    for place, word in enumerate(words):
        seat = meanings.get(key(written(word))) if word[0].sort in (Sort.SUIT, Sort.RANK) else None
        after = [mark for later in words[place + 1 :] for mark in later]
        before = [mark.sort for mark in _shown(found)]
        follows_a_name = before[-1] is Sort.NAME if before else under_a_name
        colon = [mark.sort for mark in after[:1]] == [Sort.COLON]
        opens = not found or found[-1].sort is Sort.CUT or colon
        expected = bool(named) and seat not in named and seat is not Role.NORTH
        if seat is not None and (heading or (opens and not follows_a_name and _is_a_name(word, after, expected))):
            found.append(Mark(Sort.NAME, written(word), word[0].column, seat=seat))
        elif len(word) >= _SHORTEST_STRANGER and written(word).isalpha() and colon and not before:
            found.append(Mark(Sort.NAME, written(word), word[0].column))
        else:
            found += word
    return found


def _is_a_name(word: Line, after: Line, expected: bool) -> bool:
    colon = [mark.sort for mark in after[:1]] == [Sort.COLON]
    if colon and (len(word) > 1 or (word[0].sort is Sort.RANK and word[0].rank)):
        return True
    rest = after[colon:]
    while rest and rest[0].sort is Sort.CUT:
        rest = rest[1:]
    rest = list(takewhile(lambda mark: mark.sort not in (Sort.CUT, Sort.NAME), rest))
    if any(mark.sort is Sort.DOT for mark in rest):
        return True
    if not rest:
        return expected or (word[0].sort is Sort.RANK and not after)
    if rest[0].sort is Sort.DASH and not (expected and len(rest) > 2 and rest[1].text not in known.LATIN_SUITS):
        return False
    if (word[0].sort is Sort.SUIT and is_bare(rest)) or not is_readable(with_clubs_in_doubt(rest, False)):
        return False
    if colon and rest[0].sort is Sort.SUIT and not (rest[0].text.isalpha() and len(rest[0].text) == 1):
        return True
    # What follows may complete it as a card: the ranks of "S: 7, Q of clubs", or the suit of "В треф пик нет".
    if word[0].sort is Sort.SUIT and is_bare(words_of(rest)[0]):
        return expected
    if word[0].sort is Sort.RANK and [mark.sort for mark in rest[:2]] == [Sort.SUIT, Sort.SUIT]:
        return expected
    return expected or not is_readable(with_clubs_in_doubt([*word, *after[:colon], *rest], False))


def _tidy(line: Line) -> Line:
    """Drop the colon or dash after a name, and join names that touch, as in "1. West" or "Declarer, South"."""
    found: Line = []
    for place, mark in enumerate(line):
        last = found[-1] if found and found[-1].sort is Sort.NAME else None
        more_cards = any(later.sort in (Sort.SUIT, Sort.RANK, Sort.NAME) for later in line[place + 1 : place + 2])
        glued_on = any(later.joined for later in line[place + 1 : place + 2])
        if last and (mark.sort is Sort.COLON or (mark.sort is Sort.DASH and more_cards and not glued_on)):
            continue
        if last and mark.sort is Sort.NAME and min(_weight(last), _weight(mark)) < 3:
            best = max(last, mark, key=_weight)
            text = best.text if _weight(best) else f"{last.text} {mark.text}"
            found[-1] = Mark(Sort.NAME, text, last.column, seat=best.seat, number=best.number)
        else:
            found.append(mark)
    return found


def _weight(name: Mark) -> int:
    """How much a name says of the seat."""
    if name.seat in (Role.DECLARER, Role.DEFENDER):
        return 2
    return 3 if name.seat is not None else int(name.number is not None)
