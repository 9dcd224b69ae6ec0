"""Columns of a long sheet that are headed like its results, but are worked out from them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from referee.currencies import is_known_currency
from referee.reasons import Refusal
from scorekeeper.spreadsheets.figures import Figures
from scorekeeper.spreadsheets.grids import Cell, Row

_PLACES = set(range(7))  # or wins, or a league's points, at the largest table


def figures_in(rows: Sequence[Row], column: int) -> list[Decimal]:
    """With a nought for each cell that is none."""
    reader, found = Figures((row.at(column) for row in rows), ""), [Decimal()] * len(rows)
    for place, row in enumerate(rows):
        with suppress(Refusal):
            found[place] = reader.read(row.at(column))
    return found


def are_money(figures: Sequence[Decimal], of: Sequence[Decimal], heading: str) -> bool:
    """By the heading, and by winning and losing as the other column does."""
    words = re.findall(r"\w+|\W", heading.lower())
    goes_alike = all(own * other > 0 or own == 0 for own, other in zip(figures, of, strict=True))
    return goes_alike and any(is_known_currency(word) or word in ("money", "деньги") for word in words)


def are_places(figures: Sequence[Decimal]) -> bool:
    return set(figures) <= _PLACES


def are_running_totals(figures: Sequence[Decimal], of: Sequence[Decimal], players: Sequence[Cell]) -> bool:
    sums, due = defaultdict[Cell, Decimal](Decimal), []
    for player, figure in zip(players, of, strict=True):
        sums[player] += figure
        due.append(sums[player])
    # A sum of rounded figures may be a little off.
    are_close = all(abs(own - total) <= 1 for own, total in zip(figures, due, strict=True))
    return figures != of and len(sums) < len(players) and are_close
