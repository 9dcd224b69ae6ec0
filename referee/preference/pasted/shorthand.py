"""Signs that may be no cards: the dash of a range, a 0 for a void, and a hand's count in brackets."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.cards import ACE
from referee.preference.pasted.marks import Gap, Line, Mark, Sort
from referee.preference.pasted.seats import SEATS
from referee.preference.pasted.vocabulary import CYRILLIC_T, TEN

_COUNT = re.compile(r"[(\[] *(\d\d?) *[)\]]")


def without_counts(text: str) -> tuple[str, list[int]]:
    """The text without a number in brackets at each hand, and those numbers from the least up."""
    counts = sorted(map(int, _COUNT.findall(text)))
    if len(counts) != len(SEATS):
        return text, []
    return _COUNT.sub(lambda count: " " * len(count[0]), text), counts


def other_meanings(lines: list[Line]) -> Iterator[list[Line]]:
    """With "J-7" as five cards, and with "♣0" as no clubs, unless the text shows that it means neither."""
    dashes = [(line, place) for line in lines for place in range(len(line)) if _joins_ranks(line, place)]
    if dashes and not any(_joins_ranks(line, place + 2) for line, place in dashes):
        yield list(map(_with_ranges, lines))
    zeros = [(line, place) for line in lines for place, mark in enumerate(line) if mark.text == "0"]
    if zeros and all(_is_a_suits_only_rank(line, place) for line, place in zeros):
        yield [[_as_a_void(mark) if mark.text == "0" else mark for mark in line] for line in lines]


def _joins_ranks(line: Line, place: int) -> bool:
    sorts = [mark.sort for mark in line[max(place - 1, 0) : place + 2]]
    return sorts == [Sort.RANK, Sort.DASH, Sort.RANK] and line[place].gap is line[place + 1].gap is not Gap.COMMA


def _with_ranges(line: Line) -> Line:
    found: Line = []
    for place, mark in enumerate(line):
        if not _joins_ranks(line, place):
            found.append(mark)
            continue
        first, last = (
            end.rank or (ACE if end.letter == CYRILLIC_T else TEN) for end in line[place - 1 : place + 2 : 2]
        )
        between = range(first + 1, last) if first < last else range(first - 1, last, -1)
        found += [Mark(Sort.RANK, "", mark.column, mark.gap, rank=rank) for rank in between]
    return found


def _is_a_suits_only_rank(line: Line, place: int) -> bool:
    before = [mark.sort for mark in line[:place] if mark.sort is not Sort.COLON]
    after = [mark.sort for mark in line[place + 1 :]]
    return before[-1:] == [Sort.SUIT] and after[:1] != [Sort.RANK]


def _as_a_void(zero: Mark) -> Mark:
    return replace(zero, sort=Sort.DASH, rank=None, void=True)
