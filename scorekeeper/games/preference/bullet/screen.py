"""The bullet on a phone: in each cell the figure that counts, and no text under 11 px on a screen 360 px wide."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.preference.table import PreferenceTable
from referee.sheet import Sheet
from referee.table import Account
from scorekeeper.drawing import svg
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.drawing.svg import Point
from scorekeeper.games.preference.bullet.accounts import Column, figure, seats
from scorekeeper.games.preference.bullet.frame import frame, name_along
from scorekeeper.games.preference.bullet.sectors import NAME_STRIP, Cell, Sector, sectors
from scorekeeper.games.preference.wording import bullet_words
from scorekeeper.wording.direction import isolated

WIDTH = 348
HEIGHTS = {2: 290, 3: 280, 4: 316, 5: 304}
ENLARGED_HEIGHT, WIDEST_ZOOM = 250, 1.75  # for two
RADIUS = 20
SMALL = 11
FIGURE, LARGE_FIGURE = 20, 28
OPPONENT = 3.8  # ems for his name in a cell of whists
CAPITAL = 0.74  # the height of a figure, as a share of the type's size
GAP = 3  # between writing and a line
LEADING = 5


class Piece(NamedTuple):
    words: str
    size: float = SMALL
    colour: str = "faint"
    bold: bool = False

    @property
    def width(self) -> float:
        return svg.width(self.words, self.size, self.bold)


class Writing(NamedTuple):
    """What a cell may show. It takes the first of `labels` that fits, and `before` or `after` only if there is room."""

    labels: tuple[str, ...]
    colour: str
    before: str
    total: str
    after: str


Rows = Sequence[Sequence[Piece]]


def draw_screen_bullet(sheet: Sheet, ids: Mapping[str, str], seat: str = "", zoom: float = 1) -> SafeString:
    """With the player called `seat`, if there is one, at the bottom. `zoom` is the reader's text size."""
    table = sheet.table
    assert isinstance(table, PreferenceTable)
    seated, colour, everyone = list(seats(sheet)), colours(sheet), table.bullet.players
    turn = next((place for place, one in enumerate(seated) if one.player == seat), 0)
    size, opponents, large = Point(WIDTH, HEIGHTS[len(seated)]), len(seated[0].columns) - 2, zoom > 1
    if large and len(seated) == 2:
        # Its bands run right across, so it can be drawn narrower, and the screen then enlarges all of it.
        size = Point(round(WIDTH / min(zoom, WIDEST_ZOOM)), ENLARGED_HEIGHT)
    layout, names = sectors(len(seated), size, RADIUS), short_names(everyone, OPPONENT)
    labels = {
        Account.POOL: (_("pool"),),
        Account.MOUNTAIN: (_("mountain"), pgettext("mountain, for a narrow cell", "mtn")),
        Account.WHISTS: (_("others"),),
    }
    ground, writing = [], []
    for sector, (player, remarks, columns) in zip(layout, seated[turn:] + seated[:turn], strict=True):
        deals = player == table.dealer and not table.finished
        strip, *outlines = _outlines(sector, opponents)
        ground.append(_place(strip, f"{colour[player]} dealer" if deals else "", "data-seat", ids[player]))
        said = [pgettext("beside the dealer’s name", "deals"), *remarks] if deals else remarks
        writing.append(_name(sector, player, everyone, tuple(said), "paper" if deals else colour[player]))
        for place, column in enumerate(columns):
            on = column.on
            label, ink = ((names[on],), colour[on]) if on else (labels[column.account], "faint")
            query = f"player={ids[player]}&account={column.account}" + (f"&on={ids[on]}" if on else "")
            ground.append(_place(outlines[place], "fresh" if column.fresh else "", "data-figure", query))
            writing.append(_written(sector, opponents, place, _writing(column, label, ink, large), large))
    target, target_size = svg.fitted(str(table.target), 2 * RADIUS - 8, 18, SMALL, bold=True)
    x, y = layout[0].centre
    writing.append(svg.text(Point(x, y + target_size * CAPITAL / 2), target, target_size, bold=True))
    parts = [*ground, _frame(tuple(layout), opponents), *writing]
    remarks = [f"{isolated(one.player)}: {remark}." for one in seated for remark in one.remarks]
    return svg.drawing(size, "bullet", " ".join([*bullet_words(table.bullet), *remarks]), parts)


def _place(outline: str, look: str, attribute: str, value: str) -> str:
    """A shape to tap, which the style sheet fills."""
    return f'<polygon points="{outline}" class="{look}" {attribute}="{escape(value)}"/>'


def _writing(column: Column, labels: tuple[str, ...], colour: str, large: bool) -> Writing:
    *earlier, total = column.totals or [0]
    if column.fresh:
        if not earlier:
            return Writing(labels, colour, "", figure(total), "")
        change = total - earlier[-1]
        return Writing(labels, colour, "", figure(total), f"{'+' if change > 0 else ''}{figure(change)}")
    before = f"{figure(earlier[-1])}.\u00a0" if earlier and not large else ""
    return Writing(labels, colour, before, figure(total) if column.totals else "", "")


# A deal changes little of the drawing, and every phone at the table asks for the same one.
_name = lru_cache(maxsize=1024)(name_along)


@lru_cache(maxsize=16)
def _frame(layout: tuple[Sector, ...], opponents: int) -> str:
    return "".join(frame(layout, opponents))


@lru_cache(maxsize=64)
def _outlines(sector: Sector, opponents: int) -> list[str]:
    """Of the name's strip, then of each account."""
    return [svg.points(cell.corners) for cell in (*sector.cells(0, NAME_STRIP), *sector.accounts(opponents))]


@lru_cache(maxsize=4096)
def _written(sector: Sector, opponents: int, place: int, writing: Writing, large: bool) -> str:
    cell = sector.accounts(opponents)[place]
    # In a band that runs across the sheet, the label can stand beside the figure.
    abreast = not sector.upright and (place >= opponents or opponents == 1)
    for rows in _arrangements(writing, LARGE_FIGURE if large else FIGURE, abreast, sector.upright):
        if placed := _placed(cell, rows):
            return placed
    # Only an absurd figure fits nowhere. The tap that explains it shows it whole.
    return _placed(cell, [[Piece("…", SMALL, "ink", True)]])


def _arrangements(writing: Writing, largest: int, abreast: bool, upright: bool) -> Iterator[Rows]:
    """From the best to the barest. The figure's size comes before anything that stands beside it."""
    labels = [Piece(label, colour=writing.colour) for label in writing.labels]
    before, change = Piece(writing.before), Piece(writing.after, colour="ink")
    for size in range(largest, SMALL - 1, -1):
        total = Piece(writing.total, size, "ink", bold=True)
        whole = [before, total, change._replace(words=f"\u00a0{change.words}")] if change.words else [before, total]
        for label in labels:
            beside = label._replace(words=f"{label.words}\u00a0\u00a0")
            if abreast:
                yield [[beside, *whole]]
            if not upright:
                yield [[label], whole]
            if change.words:
                yield [[label], [total], [change]]
                yield [[label], whole]
            if abreast:
                yield [[beside, total]]
            yield [[label], [total]]
    # The cell is too low for two rows.
    total = Piece(writing.total, SMALL, "ink", bold=True)
    for label in labels:
        yield [[label._replace(words=f"{label.words}\u00a0"), total]]
    if writing.colour != "faint":
        yield [[labels[0]._replace(words=f"{labels[0].words[0]}\u00a0"), total]]
    yield [[total._replace(colour="ink" if writing.colour == "faint" else writing.colour)]]


def _placed(cell: Cell, rows: Rows) -> str:
    """The rows as near the cell's middle as they fit; empty if they fit nowhere."""
    heights = [CAPITAL * max(piece.size for piece in row) for row in rows]
    widths = [sum(piece.width for piece in row) for row in rows]
    spare = cell.foot - cell.top - 2 * GAP - sum(heights) - LEADING * (len(rows) - 1)
    if spare < 0 or max(widths) > cell.width - 2 * GAP:
        return ""
    nearest = min(max(0.0, cell.middle - cell.top - GAP - (cell.foot - cell.top - 2 * GAP - spare) / 2), spare)
    for offset in sorted([nearest, *range(0, int(spare) + 1, 2)], key=lambda offset: abs(offset - nearest)):
        top, feet, left, right = cell.top + GAP + offset, [], [], []
        for height, width in zip(heights, widths, strict=True):
            middle, room = cell.room(top, top + height)
            left.append(middle - (room - width) / 2 + GAP)
            right.append(middle + (room - width) / 2 - GAP)
            feet.append(top + height)
            top += height + LEADING
        # All rows share one axis.
        if max(left) <= min(right):
            axis = (max(left) + min(right)) / 2
            return "".join(map(_row, rows, (Point(axis - w / 2, y) for w, y in zip(widths, feet, strict=True))))
    return ""


def _row(pieces: Sequence[Piece], start: Point) -> str:
    written, x = [], start.x
    for piece in pieces:
        if piece.words:
            written.append(
                svg.text(Point(x, start.y), piece.words, piece.size, piece.colour, bold=piece.bold, anchor="start")
            )
        x += piece.width
    return "".join(written)
