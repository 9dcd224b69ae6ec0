"""Columns of a long sheet that are headed like its results, but are worked out from them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from referee.currencies import is_known_currency
from referee.reasons import Refusal
from scorekeeper.spreadsheets.figures import Figures
from scorekeeper.spreadsheets.grids import Row

_PLACES = set(range(7))  # or wins, or a league's points, at the largest table


def are_money(rows: Sequence[Row], column: int, of: int, heading: str) -> bool:
    """By the heading, and by winning and losing as the other column does."""
    words = re.findall(r"\w+|\W", heading.lower())
    pairs = zip(_figures(rows, column), _figures(rows, of), strict=True)
    goes_alike = all(own * other > 0 or own == 0 for own, other in pairs)
    return goes_alike and any(is_known_currency(word) or word in ("money", "деньги") for word in words)


def are_places(rows: Sequence[Row], column: int) -> bool:
    return set(_figures(rows, column)) <= _PLACES


def are_running_totals(rows: Sequence[Row], column: int, of: int, names: int) -> bool:
    own, others = _figures(rows, column), _figures(rows, of)
    sums, due = defaultdict[object, Decimal](Decimal), []
    for row, figure in zip(rows, others, strict=True):
        sums[row.at(names)] += figure
        due.append(sums[row.at(names)])
    # A sum of rounded figures may be a little off.
    return own != others and len(sums) < len(rows) and all(abs(a - b) <= 1 for a, b in zip(own, due, strict=True))


def _figures(rows: Sequence[Row], column: int) -> list[Decimal]:
    """With a nought for each cell that is none."""
    reader, found = Figures((row.at(column) for row in rows), ""), [Decimal()] * len(rows)
    for place, row in enumerate(rows):
        with suppress(Refusal):
            found[place] = reader.read(row.at(column))
    return found
