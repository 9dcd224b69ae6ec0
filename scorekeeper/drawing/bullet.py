"""The bullet as SVG, for the page and the PDF alike. All figures stand upright, so a phone need not be turned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.numbers import Number
from referee.preference.table import PreferenceTable
from referee.sheet import Sheet
from referee.table import Account
from scorekeeper.drawing import svg
from scorekeeper.drawing.sectors import NAME_STRIP, Box, Sector, sectors
from scorekeeper.drawing.svg import Point
from scorekeeper.wording import fill, values
from scorekeeper.wording.preference import bullet_words

PHONE = {2: Point(360, 300), 3: Point(360, 320), 4: Point(360, 350), 5: Point(360, 470)}
RADIUS = 28
LABEL, EARLIER, LAST = 9, 10.5, 17
_VULGAR = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}

# A cell is a player's account; for whists, also the opponent.
Cell = tuple[str, Account, str | None]
Runs = Mapping[Cell, Sequence[Number]]


def draw_bullet(sheet: Sheet, size: Point | None = None) -> SafeString:
    """A larger `size` keeps the type as it is, and so holds more of the running totals."""
    table = sheet.table
    assert isinstance(table, PreferenceTable)
    everyone = list(dict.fromkeys([*table.seats, *table.bullet.players]))
    players = everyone if len(everyone) in PHONE else list(table.seats)
    runs = running_totals(sheet)
    if table.rules.count_down:
        for player in players:
            pool = (player, Account.POOL, None)
            runs[pool] = [table.target - total for total in (0, *runs[pool])]
    names = [fill(_("{player} (left)"), player=player) if player not in table.seats else player for player in players]
    stake = values.money(table.rules.stake, table.rules.currency) if table.rules.stake else ""
    size = size or PHONE[len(players)]
    return svg.drawing(
        size,
        "bullet",
        " ".join(bullet_words(table.bullet)),
        _parts(players, names, runs, str(table.target), stake, size),
    )


def draw_blank_bullet(players: int, size: Point) -> SafeString:
    """An empty sheet to fill in by hand."""
    return svg.drawing(size, "bullet", _("An empty bullet"), _parts([""] * players, [""] * players, {}, "", "", size))


def running_totals(sheet: Sheet) -> dict[Cell, list[Number]]:
    """Each cell's totals in the order in which they were written, one for each line that changed it."""
    runs: dict[Cell, list[Number]] = defaultdict(list)
    for line in sheet.lines:
        touched = set()
        for player, account, amount, _reason, on in line.postings:
            run = runs[player, account, on]
            if (player, account, on) in touched:
                run[-1] += amount
            elif amount:
                run.append(run[-1] + amount if run else amount)
                touched.add((player, account, on))
    return runs


def figure(total: Number) -> str:
    """Dots separate the totals, so a fraction is never written with one."""
    if total.denominator == 1:
        return values.number(int(total))
    if part := _VULGAR.get(Fraction(abs(total.numerator) % total.denominator, total.denominator)):
        return f"{values.MINUS if total < 0 else ''}{abs(int(total)) or ''}{part}"
    return values.number(total).replace(".", ",")


def _parts(players: list[str], names: list[str], runs: Runs, target: str, stake: str, size: Point) -> Iterator[str]:
    layout = sectors(len(players), size, RADIUS)
    for seat, sector in enumerate(layout):
        player, opponents = players[seat], players[seat + 1 :] + players[:seat]
        whists, pool, mountain, end = sector.bands
        dividers = sector.dividers(whists, pool, len(opponents))
        yield svg.lines([*map(sector.across, (whists, pool, mountain)), *dividers], 0.8, "rule")
        yield svg.lines(sector.border(), 1.4)
        yield _name(sector, names[seat])
        for opponent, box in zip(opponents, sector.cells(whists, pool, len(opponents)), strict=True):
            label = f"→{opponent}" if opponent else _("whists")
            yield from _cell(box, label, runs.get((player, Account.WHISTS, opponent), ()))
        yield from _cell(sector.cells(pool, mountain)[0], _("pool"), runs.get((player, Account.POOL, None), ()))
        yield from _cell(sector.cells(mountain, end)[0], _("mountain"), runs.get((player, Account.MOUNTAIN, None), ()))
    yield svg.lines([[Point(0, 0), Point(size.x, 0), size, Point(0, size.y), Point(0, 0)]], 2.8)
    x, y = layout[0].centre
    yield f'<circle cx="{x:g}" cy="{y:g}" r="{RADIUS}" class="centre" fill="#fff" stroke="{svg.INK}" stroke-width="1.4"/>'
    yield svg.text(Point(x, y + (1 if stake else 6)), target, 17, bold=True)
    yield svg.text(Point(x, y + 14), svg.clipped(stake, 44, LABEL), LABEL, "faint")


def _name(sector: Sector, name: str) -> str:
    left, right = sector.span(NAME_STRIP)
    at = sector.point(7 if sector.side == "bottom" else 16, (left + right) / 2)
    turn = {"left": -90, "right": 90}.get(sector.side, 0)
    return svg.text(at, svg.clipped(name, abs(right - left) - 8, 13, bold=True), 13, bold=True, turn=turn)


def _cell(box: Box, label: str, run: Sequence[Number]) -> Iterator[str]:
    """The label, as many earlier totals as fit, and the last one, which alone counts, in large type."""
    room, middle = box.width - 4, box.x + box.width / 2
    last = figure(run[-1]) if run else ""
    size = min(LAST, LAST * room / svg.width(last or "0", LAST, bold=True))
    last_width = svg.width(last, size, bold=True)
    spare_rows = max(0, int((box.height - LABEL - LAST - 4) // (EARLIER + 2)))
    *rows, beside = _wrapped(run[:-1], [room - last_width - 2] + [room] * spare_rows)
    y = box.y + (box.height - LABEL - LAST - len(rows) * (EARLIER + 2)) / 2 + LABEL - 1
    label_size = max(LABEL - 1.5, min(LABEL, LABEL * room / svg.width(label, LABEL)))
    yield svg.text(Point(middle, y), svg.clipped(label, box.width, label_size), label_size, "faint")
    for row in rows:
        y += EARLIER + 2
        yield svg.text(Point(middle, y), row, EARLIER, "faint")
    if last:
        joint = Point(middle + (svg.width(beside, EARLIER) - last_width) / 2, y + LAST - 1)
        if beside:
            yield svg.text(joint, beside, EARLIER, "faint", anchor="end")
        yield svg.text(joint, last, size, bold=True, anchor="start")


def _wrapped(totals: Sequence[Number], rooms: list[float]) -> list[str]:
    """The latest totals that fit, as rows from the top. `rooms` are the rows' widths from the bottom one up."""
    rows: list[str] = []
    left, dots = len(totals), svg.width("…", EARLIER)
    for number, room in enumerate(rooms, 1):
        row = ""
        while left:
            word = figure(totals[left - 1]) + "."
            room -= svg.width(word, EARLIER)
            if room < (dots if number == len(rooms) and left > 1 else 0):
                break
            row, left = word + row, left - 1
        rows.append(row)
        if not left:
            break
    while len(rows) > 1 and not rows[-1]:
        rows.pop()
    if left and rows[-1]:
        rows[-1] = "…" + rows[-1]
    return rows[::-1]
