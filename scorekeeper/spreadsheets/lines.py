"""The rows below the headings as values, whichever way the players are laid out."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache

from referee.entries import LOWEST_PLACE
from referee.reasons import Invalid, Reason, Refusal
from referee.schema import LONGEST_NOTE, check_visible, name_key, read_name, read_text, read_whole
from scorekeeper.spreadsheets.columns import (
    Column,
    Role,
    role_by_words,
    says_only_total,
    says_total,
    without_apostrophe,
)
from scorekeeper.spreadsheets.days import Days
from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.spreadsheets.figures import Figures, is_blank
from scorekeeper.spreadsheets.grids import ROWS_IN_A_STEP, Cell, Row
from scorekeeper.spreadsheets.headings import Body

_NUMBERED = re.compile(r"(?:[^\W\d]+\W*)?(\d+)(?:\W*[^\W\d]\D*)?")


@dataclass(slots=True)
class Line:
    """A row that has figures. One with a `fault` still has its place, so that its game is left out whole."""

    row: int
    day: date | None = None
    game: str = ""
    round: str = ""
    table: str = ""
    figures: list[tuple[str, Decimal]] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)  # by `name_key`
    stake: Cell = ""
    note: str = ""
    fault: Reason | None = None
    is_bare: bool = False  # it has no date and no number of its own, as a closing row of totals would not
    has_a_word: bool = False  # where the others have a number, or a word for totals beside it
    follows_headings: bool = False  # they were written again above it, or “Game 2” was
    follows_totals: bool = False  # a row that says so
    follows_a_gap: bool = False


@contextmanager
def _in_column(column: Column) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Invalid(Unusable.IN_COLUMN(column=column.heading or column.letters, cause=refusal.reason)) from None


def _label(cell: Cell) -> str:
    """The number of a game or a round: 1, 1.0 and "1" are one."""
    text = str(cell).casefold()
    try:
        return f"{float(text.replace(',', '.')):.12g}"
    except ValueError:
        return text


def _round_label(cell: Cell) -> str:
    """Without the words in “Round 2”, “2nd” and “2 (right)”."""
    return found[1] if (found := _NUMBERED.fullmatch(label := _label(cell))) else label


def _heads_a_game(row: Row) -> bool:
    """As “Game 2” does, alone in its row."""
    filled = [cell for cell in row.cells if cell != ""]
    label = re.fullmatch(r"(\w+\W*)\d+\W*", str(filled[0])) if len(filled) == 1 else None
    return label is not None and role_by_words(label[1]) is Role.GAME


def _is_a_word(cell: Cell) -> bool:
    return isinstance(cell, str) and not is_blank(cell) and not re.search(r"\d", cell)


class LineReader:
    def __init__(self, body: Body, columns: Sequence[Column], separator: str, day_first: bool | None) -> None:
        self.body, rows = body, body.rows
        by_role = {role: [column for column in columns if column.role is role] for role in Role}
        self.first = {role: own[0].index if own else None for role, own in by_role.items()}
        self.pairs = list(zip(by_role[Role.NAME], by_role[Role.RESULT], strict=False))
        self.is_long = bool(by_role[Role.NAME])
        self.scores = [result for _name, result in self.pairs] if self.is_long else by_role[Role.PLAYER]
        self.places, self.asides = by_role[Role.PLACE], by_role[Role.NOTE] + by_role[Role.UNUSED] + by_role[Role.TABLE]
        self.totals: list[int] = []  # the rows that say so
        if not self.scores:
            raise Invalid(Unusable.NO_RESULTS() if self.is_long else Unusable.NO_PLAYERS())
        self.margin = [one for one in self.asides if not one.heading and one.index < self.scores[0].index]
        self.figures = Figures((row.at(column.index) for row in rows for column in self.scores), separator)
        self.days = Days((row.at(self.first[Role.DATE]) for row in rows), day_first)
        self._name = cache(self._read_name)

    @staticmethod
    def _read_name(text: str) -> str:
        name = read_name(text)
        check_visible(name)
        return name

    def lines(self) -> Generator[None, None, list[Line]]:
        """A date, or the number of a game or a table, that is left empty is the one above, as in merged cells."""
        found, day, game, again, after_totals = list[Line](), None, "", False, False
        table = ""
        numbered = [role for role in (Role.GAME, Role.ROUND) if self._has_numbers(role)]
        for count, row in enumerate(self.body.rows):
            if count % ROWS_IN_A_STEP == 0:
                yield
            again |= row.number in self.body.after_headings or _heads_a_game(row)
            date_cell, game_cell, round_cell = (row.at(self.first[role]) for role in (Role.DATE, Role.GAME, Role.ROUND))
            if self._is_total(row, date_cell, game_cell, round_cell):
                self.totals.append(row.number)
                after_totals = True
                continue
            game = _label(game_cell) or game
            table = _label(row.at(self.first[Role.TABLE])) or table
            line = Line(row.number, day, game, _round_label(round_cell), table, follows_headings=again)
            line.follows_totals = after_totals
            line.follows_a_gap = bool(found) and row.number > self.body.rows[count - 1].number + 1
            line.has_a_word = date_cell == "" and any(_is_a_word(row.at(self.first[role])) for role in numbered)
            line.has_a_word |= any(says_only_total(row.at(column.index)) for column in self.asides)
            line.is_bare = line.has_a_word or date_cell == game_cell == round_cell == ""
            has_figures = self._has_figures(row)
            try:
                if date_cell != "":
                    line.day = day = None if is_blank(date_cell) else self.days.read(date_cell)
                self._fill(line, row)
            except Refusal as refusal:
                line.fault = refusal.reason
            if has_figures:
                found.append(line)
                again = after_totals = False
        return found

    def _has_numbers(self, role: Role) -> bool:
        cells = (row.at(self.first[role]) for row in self.body.rows)
        return not _is_a_word(next((cell for cell in cells if cell != "" and not says_total(cell)), ""))

    def _has_figures(self, row: Row) -> bool:
        """Or a name that lacks one."""
        if any(not is_blank(row.at(column.index)) for column in self.scores):
            return True
        return any(row.at(name.index) != "" and row.at(result.index) == "" for name, result in self.pairs)

    def _is_total(self, row: Row, *own: Cell) -> bool:
        names = [name for column, _result in self.pairs if (name := row.at(column.index)) != ""]
        labels = [*own, *(row.at(column.index) for column in self.margin)]
        if any(map(says_only_total, labels)) or (names and all(map(says_only_total, names))):
            return True
        if any(cell != "" and not says_total(cell) for cell in own):
            return False
        if any(map(says_total, own)):
            return True
        if names:
            # A line of one player's total has its label elsewhere.
            return all(map(says_total, names))
        return any(
            says_only_total(cell) if self.body.headings.at(index) else says_total(cell)
            for index, cell in enumerate(row.cells)
        )

    def _fill(self, line: Line, row: Row) -> None:
        for number, column in enumerate(self.scores):
            cell = row.at(column.index)
            name = without_apostrophe(str(row.at(self.pairs[number][0].index))) if self.is_long else column.player
            if self.is_long and name and cell == "":
                raise Invalid(Unusable.NO_FIGURE(player=name))
            if is_blank(cell):
                continue
            if not name and not self.is_long:
                raise Invalid(Unusable.NO_HEADING(column=column.letters))
            surname = row.at(self.first[Role.SURNAME]) if self.is_long else ""
            name = self._name(name if is_blank(surname) else f"{name} {surname}".strip())
            with _in_column(column):
                line.figures.append((name, self.figures.read(cell)))
        for column in self.places:
            if not is_blank(cell := row.at(column.index)):
                with _in_column(column):
                    line.places[name_key(column.player)] = read_whole(self.figures.read(cell), 1, LOWEST_PLACE)
        line.stake = row.at(self.first[Role.STAKE])
        note = " ".join(str(row.at(self.first[Role.NOTE])).split())
        line.note = read_text("".join(filter(str.isprintable, note))[:LONGEST_NOTE], LONGEST_NOTE) if note else ""
