"""The table of deals on paper.

Layout time goes by the number of boxes, and a cell for each player would double it. So a deal is one cell. In its first
line a tab leads to the changes, and spaces of a figure's width keep those in straight columns.
"""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from referee.sheet import Sheet
from scorekeeper.drawing import svg
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.games.kind import kind_of
from scorekeeper.scoreboard.columns import changes
from scorekeeper.scoreboard.items import Item, items_of
from scorekeeper.scoreboard.standings import standings
from scorekeeper.wording import fill, values
from scorekeeper.wording.lines import gist, tell

FIGURE_SPACE = "\u2007"
COLUMN, NARROW_COLUMN = 11, 8  # in figures
MOST_WIDE_COLUMNS = 4
# As in print.css, in CSS pixels: the first line's type, the narrowest page, and the step between its tab stops.
TYPE, PAGE, STEP = 11, 695, 50


class Piece(NamedTuple):
    words: str
    look: str


class Row(NamedTuple):
    item: Item
    heading: str
    changes: list[Piece]
    explanation: str


class DealTable(NamedTuple):
    tab_stop: int
    names: list[Piece]
    rows: list[Row]
    totals: list[Piece]


def deal_table(sheet: Sheet, times: Sequence[datetime | None], hidden: bool = False) -> DealTable:
    players, colour = tuple(sheet.table.results), colours(sheet)
    items = list(items_of(sheet))
    running = not hidden and not kind_of(sheet.table).has_drawn_sheet
    changed = [_changes(item, players, running) for item in items]
    totals = [] if hidden else [Piece(standing.result, "") for standing in standings(sheet.table)]
    longest = max((len(piece.words) for row in (totals, *changed) for piece in row), default=0)
    column = max(COLUMN if len(players) <= MOST_WIDE_COLUMNS else NARROW_COLUMN, longest + 1) * _ems(FIGURE_SPACE)
    tab_stop = STEP * max(2, math.floor((PAGE - 5 - column * len(players) * TYPE) / STEP))
    names = short_names(players, column - 0.5, bold=True)
    rows = [
        _row(item, times[index] if times else None, _merged(_in_columns(changed[index], column)), tab_stop - 10)
        for index, item in enumerate(items)
    ]
    heads = [Piece(names[player], colour[player]) for player in players]
    return DealTable(tab_stop, _in_columns(heads, column), rows, _in_columns(totals, column))


def _changes(item: Item, players: Sequence[str], running: bool) -> list[Piece]:
    """Each with the total after it, if `running`. Only losses are coloured: every colour is one more box."""
    scores, pieces = kind_of(item.before).scores(item.line.table), []
    for one in changes(item.line, item.before, players):
        words = f"{one.words} → {values.number(scores[one.player])}" if running and one.words else one.words
        pieces.append(Piece(words, "loss" if one.tone == "loss" else ""))
    return pieces


def _row(item: Item, time: datetime | None, changed: list[Piece], room: float) -> Row:
    told, (what, how) = tell(item.line), gist(item.line, item.before)
    whole = f"{item.number}. {what} {how}" if item.number else what
    heading = svg.clipped(whole.strip(), room, TYPE, bold=True)
    facts = [
        f"{timezone.localtime(time):%H:%M}" if time else "",
        told.heading if heading != whole.strip() else "",
        *(part for part in told.details.split(" · ") if part.lower() not in heading.lower()),
        fill(_("dealer: {player}"), player=item.line.dealer) if item.number else "",
    ]
    lines = [" | ".join(filter(None, [" · ".join(filter(None, facts)), *told.postings]))]
    lines += [f"⚠ {warning}" for warning in told.warnings]
    if told.note:
        lines.append(fill(_("Note: {note}"), note=told.note))
    return Row(item, heading, changed, "\n".join(filter(None, lines)))


def _ems(text: str) -> float:
    return svg.width(text, 1, bold=True)


def _in_columns(pieces: Sequence[Piece], column: float) -> list[Piece]:
    """Each padded on the left, to end at its column's edge."""
    padded, reached = [], 0.0
    for count, (words, look) in enumerate(pieces, 1):
        spaces = round((count * column - reached - _ems(words)) / _ems(FIGURE_SPACE))
        padded.append(Piece(FIGURE_SPACE * spaces + words, look))
        reached += _ems(padded[-1].words)
    return padded


def _merged(pieces: Sequence[Piece]) -> list[Piece]:
    runs = groupby(pieces, key=lambda piece: piece.look)
    return [Piece("".join(piece.words for piece in run), look) for look, run in runs]
