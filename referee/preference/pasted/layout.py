"""Finding where each hand ends: on lines, in columns, in a table, or all in one row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from referee.cards import Suit
from referee.preference.pasted.holdings import (
    Holding,
    bare_holding,
    is_bare,
    read_holdings,
    with_clubs_in_doubt,
)
from referee.preference.pasted.marks import WIDE, Line, Mark, Sort, not_a_card, words_of
from referee.preference.pasted.reasons import Unreadable
from referee.preference.pasted.vocabulary import BRIDGE_ORDER, RUSSIAN_SUITS
from referee.reasons import Invalid

# What may stand between two hands, the surest first. Nothing but END always does.
END, GAP, NEW_LINE, SAME_SUIT = "end", "gap", "line", "same suit"
_STROKES = '/|\\│"'
_CUTS: tuple[set[str], ...] = (
    set(),
    {GAP},
    {GAP, NEW_LINE},
    {GAP, *_STROKES},
    {GAP, NEW_LINE, *_STROKES},
    {GAP, NEW_LINE, ";"},
    {GAP, NEW_LINE, WIDE},
    {GAP, SAME_SUIT},
    {SAME_SUIT},
)
# A name, some cards, or a cut.
Item = Mark | Holding | str


@dataclass
class Pile:
    """The cards that stand together: a hand, the discard or the current trick."""

    name: Mark | None = None
    holdings: list[Holding] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(holding.ranks) for holding in self.holdings)


def ways_to_cut(lines: list[Line], order: Sequence[Suit]) -> Iterator[list[Pile]]:
    """The text as piles, from the likeliest way on. `order` is that of the suits in a hand that names none."""
    items = _one_after_another(_rows(lines, order))
    for cuts in _CUTS:
        piles = [Pile()]
        for item in items:
            held = piles[-1].holdings
            if isinstance(item, Mark):
                piles.append(Pile(item))
            elif isinstance(item, Holding):
                if SAME_SUIT in cuts and _starts_again(held, item):
                    piles.append(Pile())
                piles[-1].holdings.append(item)
            elif held and (item == END or item in cuts):
                piles.append(Pile())
        yield [pile for pile in piles if pile.holdings]


def _starts_again(held: list[Holding], new: Holding) -> bool:
    suits = [holding.suit for holding in held]
    card_by_card = all(len(holding.ranks) == 1 for holding in (*held, new))
    return new.suit in suits and not (card_by_card and new.suit is suits[-1])


def _rows(lines: list[Line], order: Sequence[Suit]) -> list[list[Item]]:
    russian = any(mark.sort is Sort.SUIT and mark.letter in RUSSIAN_SUITS for line in lines for mark in line)
    dotted_order: Sequence[Suit] = BRIDGE_ORDER
    rows: list[list[Item]] = []
    columns = 0
    for line in lines:
        shown = [mark for mark in line if mark.sort is not Sort.CUT]
        suits = [mark.suit for mark in with_clubs_in_doubt(shown, russian) if mark.suit is not None]
        if len(shown) == len(set(suits)) == len(Suit):
            order = dotted_order = suits
        elif any(mark.sort is Sort.DOT for mark in shown):
            rows.append(list(_dotted(line, dotted_order, russian)))
        else:
            rows.append(_table_row(line, columns, russian) or list(_row(line, order, russian)))
        if shown and all(mark.sort is Sort.NAME for mark in shown):
            columns = len(shown)
    return rows


def _runs(line: Line) -> Iterator[Line]:
    """Each name and each cut by itself, and what lies between them together."""
    for apart, marks in groupby(line, lambda mark: mark.sort in (Sort.NAME, Sort.CUT)):
        run = list(marks)
        yield from ([mark] for mark in run) if apart else [run]


def _row(line: Line, order: Sequence[Suit], russian: bool) -> Iterator[Item]:
    for is_name, group in groupby(line, lambda mark: mark.sort is Sort.NAME):
        marks = list(group)
        if is_name:
            yield from marks
        elif hand := _suitless_hand(marks, order, russian):
            yield from hand
            yield END
        else:
            every_suit = {mark.suit for mark in with_clubs_in_doubt(marks, russian)} >= set(Suit)
            for run in _runs(_without_loose_cuts(marks)):
                if run[0].sort is Sort.CUT:
                    yield run[0].text
                elif all(mark.sort is Sort.DASH for mark in run):
                    yield Holding(Suit.SPADES, (), run[0].column, suit_first=False)
                else:
                    yield from read_holdings(with_clubs_in_doubt(run, russian), every_suit)


def _without_loose_cuts(marks: Line) -> Line:
    """Spaces that only line the ranks up, as in "♠  A K", cut nothing."""
    runs = list(_runs(marks))
    kept: Line = []
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        sides = [side for side in (before, after) if side]
        if run[0].text != WIDE or not any(is_bare(side) for side in sides):
            kept += run
    return kept


def _suitless_hand(marks: Line, order: Sequence[Suit], russian: bool) -> list[Holding]:
    """Four groups of ranks, as in "AK Q98 - J7" or in the cells of a table."""
    cells = [run for run in _runs(marks) if run[0].sort is not Sort.CUT]
    shown = [mark for cell in cells for mark in cell]
    if not is_bare(shown) or (russian and any(mark.letter in "TТ" for mark in shown)):
        return []
    groups = cells if len(cells) == len(Suit) else words_of(shown)
    return list(map(bare_holding, order, groups)) if len(groups) == len(Suit) else []


def _dotted(line: Line, order: Sequence[Suit], russian: bool) -> Iterator[Item]:
    for run in _runs(line):
        if run[0].sort is Sort.NAME:
            yield run[0]
        elif not any(mark.sort is Sort.DOT for mark in run):
            yield from _row(run, order, russian)
        else:
            for word in words_of(run):
                suits: list[Line] = [[]]
                for mark in word:
                    if mark.sort is Sort.DOT:
                        suits.append([])
                    else:
                        suits[-1].append(mark)
                if len(suits) == len(Suit) and all(map(is_bare, suits)):
                    yield from map(bare_holding, order, suits)
                    yield END
                elif any(mark.sort is not Sort.DASH for mark in word):  # PBN has a dash for the absent fourth hand
                    raise not_a_card(word)


def _table_row(line: Line, columns: int, russian: bool) -> list[Item]:
    """One suit for several hands: "♠ | AK | Q98 | —"."""
    marks = [mark for mark in line if mark.sort is not Sort.COLON]
    while marks and marks[0].sort is Sort.CUT:
        marks.pop(0)
    if not marks or (suit := with_clubs_in_doubt(marks, russian)[0].suit) is None:
        return []
    cells = [run for run in _runs(marks[1:]) if run[0].sort is not Sort.CUT]
    if not all(map(is_bare, cells)):
        return []
    if len(cells) == 1 and columns > 1:
        cells = words_of(cells[0])
    return [bare_holding(suit, cell) for cell in cells] if len(cells) == max(columns, 3) else []


def _one_after_another(rows: list[list[Item]]) -> list[Item]:
    """Hands that stand side by side are put one under another."""
    items: list[Item] = []
    lone_hand_above = False
    while rows:
        if not (columns := _columns(rows)):
            row = rows.pop(0)
            items += [*row, NEW_LINE if row else GAP]
            lone_hand_above |= any(isinstance(item, Holding) for item in row)
            continue
        # Clockwise from a hand at the top, the right one comes before the left one.
        unnamed = not any(column.name for column in columns) and not any(isinstance(item, Mark) for item in items)
        if lone_hand_above and unnamed and len(columns) == 2:
            raise Invalid(Unreadable.UNCLEAR_SEATS())
        for column in columns:
            items += [END, *([column.name] if column.name else []), *column.holdings, END]
    return items


def _columns(rows: list[list[Item]]) -> list[Pile]:
    """The hands that stand side by side from the first row on, if any do. Their rows are taken out of `rows`."""
    names = [item for item in rows[0] if isinstance(item, Mark)]
    if names and (len(names) == 1 or _holdings(rows[0])):
        return []
    start = 1 if names else 0
    while names and start < len(rows) and not rows[start]:
        start += 1
    block = []
    for row in rows[start:]:
        if not _holdings(row) or any(isinstance(item, Mark) for item in row):
            break
        block.append(row)
    count = len(names) or (len(_holdings(block[0])) if block and _is_side_by_side(block) else 0)
    if not count or not block:
        return []
    columns = [Pile(name) for name in names] or [Pile() for _ in range(count)]
    edges = [name.column for name in names]
    used = 0
    for row in block:
        holdings = _holdings(row)
        if len(holdings) == count:
            edges = [holding.column for holding in holdings]
        places = [min(range(count), key=lambda place: abs(edges[place] - one.column)) for one in holdings]
        places = list(range(count)) if len(holdings) == count else places
        pairs = list(zip(places, holdings, strict=True))
        if any(one.suit is held.suit for place, one in pairs for held in columns[place].holdings):
            break
        for place, holding in pairs:
            columns[place].holdings.append(holding)
        used += 1
    del rows[: start + used]
    return columns


def _holdings(row: list[Item]) -> list[Holding]:
    return [item for item in row if isinstance(item, Holding)]


def _is_side_by_side(block: list[list[Item]]) -> bool:
    """Whether the first row has one suit for two or three hands, and not one hand's cards such as "♠A ♠K"."""
    first = _holdings(block[0])
    if len(first) not in (2, 3) or len({holding.suit for holding in first}) > 1:
        return False
    if len(block) == 1 or any(len(_holdings(row)) > len(first) for row in block):
        return False
    spaced = any(isinstance(item, str) for item in block[0][1:])
    by_suit = any(len(holding.ranks) != 1 for row in block for holding in _holdings(row))
    return all(holding.suit_first for holding in first) and (spaced or by_suit)
