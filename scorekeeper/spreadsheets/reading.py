"""Reading a whole sheet."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import partial
from itertools import pairwise
from typing import Any

from referee.games import GAMES
from referee.reasons import Invalid, Reason, Refusal
from scorekeeper.spreadsheets import games
from scorekeeper.spreadsheets.columns import Column, Role, are_down_the_side, find_columns
from scorekeeper.spreadsheets.days import looks_like_a_date
from scorekeeper.spreadsheets.faults import LIMITS, Fault, Unusable
from scorekeeper.spreadsheets.figures import looks_like_a_figure
from scorekeeper.spreadsheets.games import GameMaker, Group, SheetGame, Unfit
from scorekeeper.spreadsheets.grids import Grid, read_grids
from scorekeeper.spreadsheets.headings import find_body, find_headings
from scorekeeper.spreadsheets.lines import Line, LineReader
from scorekeeper.spreadsheets.totals import without_totals

LINES_IN_A_STEP = 100
ROUNDS_TO_JUDGE_BY = 200


class Shape(StrEnum):
    """What a row, or in a long sheet a group of rows, stands for."""

    GAMES = auto()
    ROUNDS = auto()


@dataclass(frozen=True)
class Choices:
    """What the user has said. All else is worked out."""

    game: str
    sheet: str = ""
    roles: Mapping[int, Role] = field(default_factory=dict)
    shape: Shape | None = None
    day_first: bool | None = None
    terms: Mapping[str, Any] = field(default_factory=dict)  # the options of a stake, if the games are to make debts


@dataclass
class Reading:
    """With a `problem` there are no games, but the user may put it right by other `Choices`."""

    sheets: Sequence[str]
    sheet: str
    columns: Sequence[Column] = ()
    shape: Shape = Shape.GAMES
    doubtful_date: str = ""
    problem: Reason | None = None
    games: list[SheetGame] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)  # the rows that were passed over as such

    def check(self) -> None:
        """For a command, which takes all of a sheet or nothing."""
        if reason := self.problem or (self.faults and self.faults[0].reason):
            raise Invalid(reason)


def read_sheet(raw: bytes, choices: Choices) -> Generator[None, None, Reading]:
    """Yields between short steps. Raises a `Refusal` for a file that no choice would help."""
    grids = yield from read_grids(raw)
    named = [grid for grid in grids if choices.sheet in ("", grid.name)]
    if not named:
        raise Invalid(Unusable.NO_SUCH_SHEET(name=choices.sheet, sheets=[grid.name for grid in grids]))
    grid = max(named, key=_rows_with_figures) if len(named) > 1 else named[0]
    reading = Reading([one.name for one in grids], grid.name)
    try:
        yield from _read(grid, choices, reading)
    except Refusal as refusal:
        if refusal.reason.code is Unusable.TOO_LARGE:
            raise
        reading.problem = refusal.reason
    return reading


def _rows_with_figures(grid: Grid) -> int:
    """Games have dates and standings have none, so a row with a date counts for more."""
    if find_headings(grid) is None:
        return 0
    rows = [row for row in grid.rows if any(map(looks_like_a_figure, row.cells))]
    return len(rows) + 2 * sum(any(map(looks_like_a_date, row.cells[:3])) for row in rows)


def _read(grid: Grid, choices: Choices, reading: Reading) -> Generator[None, None, None]:
    body = find_body(grid)
    reading.faults += body.faults
    if not body.rows:
        raise Invalid(Unusable.NO_GAMES())
    columns = partial(find_columns, body.headings, body.rows, balances=GAMES[choices.game].results_are_balances)
    reading.columns = columns(choices.roles)
    # The page sends every role back, changed or not.
    if are_down_the_side(reading.columns) and reading.columns == columns({}):
        raise Invalid(Unusable.DOWN_THE_SIDE())
    yield
    reader = LineReader(body, reading.columns, grid.separator, choices.day_first)
    reading.doubtful_date = reader.days.in_doubt
    if reading.doubtful_date and choices.day_first is None:
        raise Invalid(Unusable.DAY_OR_MONTH_FIRST(value=reading.doubtful_date))
    lines = yield from reader.lines()
    if not lines:
        raise Invalid(Unusable.NO_GAMES())
    reading.shape = choices.shape or _shape(lines, reader, choices.game)
    groups = _groups(lines, reader, reading.shape, choices.game)
    if len(groups) > LIMITS["games"]:
        raise Invalid(Unusable.TOO_LARGE(**LIMITS))
    used = {line.row for group in groups for line in group}
    unlabelled = [] if len(reader.pairs) == 1 else [line.row for line in lines if line.row not in used]
    reading.totals = sorted(reader.totals + unlabelled)
    maker, done = GameMaker(choices.game, reader.figures, choices.terms, [column.player for column in reader.scores]), 0
    make = maker.from_pad if reading.shape is Shape.ROUNDS else maker.from_results
    for group in groups:
        try:
            reading.games.append(make(group))
        except Unfit as unfit:
            reading.faults += unfit.args
        done += len(group)
        if done >= LINES_IN_A_STEP:
            done = 0
            yield
    reading.faults.sort(key=lambda fault: fault.row)


def _shape(lines: list[Line], reader: LineReader, game: str) -> Shape:
    table = GAMES[game]
    if table.results_are_balances or reader.places:
        return Shape.GAMES
    if any(line.round for line in lines) and (reader.is_long or _are_counted(lines)):
        return Shape.GAMES if _each_is_a_game(lines, reader, game) else Shape.ROUNDS
    if not table.has_pad or reader.is_long:
        return Shape.GAMES
    # A pad with no column of rounds shows by its sums.
    sample = games.pads([line for line in lines[:ROUNDS_TO_JUDGE_BY] if not line.fault], game)
    rounds = list(map(games.as_rows, sample))
    return Shape.ROUNDS if 2 * sum(map(table.sound_rounds, rounds)) > sum(map(len, rounds)) else Shape.GAMES


def _are_counted(lines: list[Line]) -> bool:
    """A column that says how many rounds each game had does not begin at one."""
    first = next(line.round for line in lines if line.round)
    return first in ("0", "1") or not first.isdecimal()


def _each_is_a_game(lines: list[Line], reader: LineReader, game: str) -> bool:
    """A league has rounds too. Each would end a game; or each has its own day or game, and none adds up."""
    sample = [replace(line) for line in lines[:ROUNDS_TO_JUDGE_BY] if not line.fault]
    rounds = games.rounds_of_long(sample) if len(reader.pairs) == 1 else sample
    rounds = [line for line in rounds if not line.is_bare]
    table, rows = GAMES[game], games.as_rows(rounds)
    are_apart = all((one.day, one.game) != (other.day, other.game) for one, other in pairwise(rounds))
    return len(rounds) > 1 and (all(map(table.is_final, rows)) or (are_apart and not table.sound_rounds(rows)))


def _groups(lines: list[Line], reader: LineReader, shape: Shape, game: str) -> list[Group]:
    if shape is Shape.ROUNDS:
        if not GAMES[game].has_pad:
            raise Invalid(Unusable.NO_PAD())
        return games.pads(games.rounds_of_long(lines) if len(reader.pairs) == 1 else lines, game)
    if len(reader.pairs) == 1:
        numbered = [replace(line, game=line.game or line.round) if line.round else line for line in lines]
        return list(games.long_results(numbered, game))
    return [[line] for line in without_totals(lines)]
