"""A column for each player, and what an entry changed in each: the same on every screen and on paper."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.sheet import Sheet
from referee.table import Line, Table
from scorekeeper.drawing import svg
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import Mark
from scorekeeper.scoreboard.items import Item, item_of
from scorekeeper.scoreboard.standings import Standing, standings
from scorekeeper.wording import fill, values

# The room for names on a small phone, in ems: the whole row, a column of the table of deals, a phrase.
ROW, NARROW_COLUMN, IN_A_PHRASE = 25, 3.6, 6.5
BARE_NUMBER = re.compile(r"[+−]?[\d.,]+")
WIDEST_FIT = 16
EARLIER_ROUNDS = 8


class Column(NamedTuple):
    player: str
    name: str  # as much of it as a share of the screen's width holds
    narrow_name: str
    colour: str


class Change(NamedTuple):
    player: str
    words: str  # empty for a player who is not at the table
    tone: str  # "gain", "loss" or "level"
    marks: list[Mark]


class Board(NamedTuple):
    """The standings, with the `fit` of each of their three lines."""

    places: list[tuple[Column, Standing]]
    names: str
    results: str
    asides: str


def columns(sheet: Sheet) -> list[Column]:
    """Everyone who has played, clockwise."""
    players, colour = tuple(sheet.table.results), colours(sheet)
    names, narrow = fitting_names(sheet.table), short_names(players, NARROW_COLUMN)
    return [Column(player, names[player], narrow[player], colour[player]) for player in players]


def fitting_names(table: Table) -> dict[str, str]:
    return short_names(tuple(table.results), ROW / len(table.results), bold=True)


def spoken_names(table: Table) -> dict[str, str]:
    """For a phrase, where a first name is enough."""
    return short_names(tuple(table.results), IN_A_PHRASE, bold=True)


def board(sheet: Sheet) -> Board:
    places = list(zip(columns(sheet), map(_labelled, standings(sheet.table)), strict=True))
    return Board(
        places,
        fit(column.name for column, _standing in places),
        fit(standing.result for _column, standing in places),
        fit(word for _column, standing in places for word in standing.aside.split(" ")),
    )


def _labelled(standing: Standing) -> Standing:
    """A sum with no currency would be a second bare number under the result."""
    if not BARE_NUMBER.fullmatch(standing.aside):
        return standing
    return standing._replace(aside=fill(_("{sum} cash"), sum=standing.aside))


def fit(texts: Iterable[str]) -> str:
    """The class that names the widest text in half ems, by which the style sheet shrinks it into its column."""
    widest = max((svg.width(text, 1, bold=True) for text in texts), default=0)
    return f"fit-{min(WIDEST_FIT, max(3, math.ceil(2 * widest)))}"


def gains(line: Line, before: Table) -> dict[str, Number]:
    """Taken from the figures as shown, so that a player's changes always add up to his result."""
    scores = BaseKind.of(before).scores
    old = scores(before)
    return {player: score - old.get(player, 0) for player, score in scores(line.table).items()}


def tone(amount: Number, table: Table) -> str:
    if not amount:
        return "level"
    return "gain" if (amount < 0) == table.lowest_wins else "loss"


def changes(line: Line, before: Table, players: Sequence[str] = ()) -> list[Change]:
    """For `players`, or for all who have played by then. Empty if the entry is no deal and moved no result."""
    gained, marks = gains(line, before), BaseKind.of(before).marks
    if not any(gained.values()) and line.table.deals == before.deals:
        return []
    found = []
    for player in players or gained:
        amount = gained.get(player, 0)
        words = values.signed(amount) if amount or player in line.table.seats else ""
        found.append(Change(player, words, tone(amount, before), marks(line, player)))
    return found


def earlier_rounds(sheet: Sheet) -> list[tuple[Item, list[Change]]]:
    """Those before the last entry, the latest first."""
    items = (item_of(sheet, index) for index in reversed(range(len(sheet.lines))[-EARLIER_ROUNDS - 1 : -1]))
    return [(item, found) for item in items if (found := changes(item.line, item.before, list(sheet.table.results)))]
