"""Which row has the headings. Where they are written again, with other players perhaps, the blocks become one table."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee.reasons import Invalid
from referee.schema import name_key
from scorekeeper.spreadsheets.columns import Role, is_text, role_by_words
from scorekeeper.spreadsheets.days import looks_like_a_date
from scorekeeper.spreadsheets.faults import LIMITS, Fault, Unusable
from scorekeeper.spreadsheets.figures import is_blank, looks_like_a_figure
from scorekeeper.spreadsheets.grids import MOST_CELLS, Cell, Grid, Row

ROWS_ABOVE_THE_HEADINGS = 50


class Body(NamedTuple):
    headings: Row
    rows: list[Row]  # with each cell under its own heading
    after_headings: set[int]  # the numbers of the rows above which they were written again
    faults: list[Fault]


def find_headings(grid: Grid) -> int | None:
    """The index of the row with the most words above any figures. A title has fewer, and a row of data has figures."""

    def merit(row: Row) -> int:
        texts = _texts(row.cells)
        return len(texts) + sum(role_by_words(text) is not None for text in texts) if len(texts) > 1 else 0

    merits = [merit(row) for row in grid.rows[:ROWS_ABOVE_THE_HEADINGS]]
    return merits.index(max(merits)) if max(merits) else None


def _texts(cells: Sequence[Cell]) -> set[str]:
    """None if any cell is a figure or a date."""
    filled = [cell for cell in cells if not is_blank(cell)]
    return set(map(str, filled)) if all(map(is_text, filled)) else set()


def find_body(grid: Grid) -> Body:
    """Raises a `Refusal`."""
    if (wordiest := find_headings(grid)) is None:
        raise Invalid(Unusable.NO_HEADINGS())
    model = grid.rows[wordiest]
    known = _texts(model.cells)
    # Headings that stand straight above others are those of a group of columns.
    above = [top for top in range(wordiest - 1) if _are_headings(grid.rows[top], model, known)]
    top = next((top for top in above if any(map(_may_be_a_game, grid.rows[top + 1 : wordiest]))), wordiest)
    unread = (row for row in grid.rows[:top] if _may_be_a_game(row) and looks_like_a_date(row.cells[0]))
    faults = [Fault(row.number, Unusable.ABOVE_THE_HEADINGS()) for row in unread]
    headings, rows, after_headings, again = list(grid.rows[top].cells), list[Row](), set[int](), False
    places: list[int] = []
    for row in grid.rows[top + 1 :]:
        if _are_headings(row, model, known):
            known |= set(filter(None, map(str, row.cells[1:])))
            places, again = _places(row.cells, headings), True
            if len(headings) > LIMITS["columns"] or len(headings) * len(grid.rows) > MOST_CELLS:
                raise Invalid(Unusable.TOO_LARGE(**LIMITS))
            continue
        if again:
            after_headings.add(row.number)
        rows.append(_rearranged(row, places, len(headings)) if places else row)
        again = False
    return Body(Row(grid.rows[top].number, headings), rows, after_headings, faults)


def _may_be_a_game(row: Row) -> bool:
    return sum(map(looks_like_a_figure, row.cells[1:])) > 1


def _are_headings(row: Row, model: Row, known: set[str]) -> bool:
    """They begin as the `model` does, or with the year, and have the `known` words. A row of winners does not."""
    if known.isdisjoint(row.cells) or not (texts := _texts(row.cells[1:])) or (model.at(1) != "" and row.at(1) == ""):
        return False
    first, its_first = row.cells[0], model.cells[0]
    if _is_a_name(first) != _is_a_name(its_first) or looks_like_a_date(first):
        return False
    if first != its_first and role_by_words(str(first)) not in (None, Role.DATE, Role.GAME, Role.ROUND):
        return False
    shared = known.intersection(row.cells)
    return (len(shared) > 1 and 2 * len(shared) >= len(texts)) or (len(texts) > 1 and first in known)


def _is_a_name(cell: Cell) -> bool:
    return is_text(cell) and role_by_words(str(cell)) is None and not re.search(r"\d", str(cell))


def _places(block: Sequence[Cell], headings: list[Cell]) -> list[int]:
    """Where each of the block's columns stands among `headings`, which gain the new ones. Empty if none moves."""

    def numbered(cells: Sequence[Cell]) -> list[tuple[str, int]]:
        seen, keys = Counter[str](), []
        for index, cell in enumerate(cells):
            seen[key := name_key(str(cell))] += 1
            keys.append((key, seen[key] if key else index))
        return keys

    standing = {key: index for index, key in enumerate(numbered(headings))}
    found = [standing.get(key) for key in numbered(block)]
    places = []
    for index, (cell, place) in enumerate(zip(block, found, strict=True)):
        is_free = index < len(headings) and index not in found and not _is_a_name(headings[index])
        is_free = is_free and role_by_words(str(headings[index])) is not Role.NAME
        if place is None and is_free and (index == 0 or not is_text(cell)):
            place = index
        elif place is None:
            place = len(headings)
            headings.append(cell)
        places.append(place)
    return [] if places == list(range(len(headings))) else places


def _rearranged(row: Row, places: Sequence[int], width: int) -> Row:
    cells: list[Cell] = [""] * width
    for place, cell in zip(places, row.cells, strict=False):
        cells[place] = cell
    return Row(row.number, cells)
