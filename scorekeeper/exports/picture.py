"""The result as a picture for the group's chat. It is laid out here as SVG, and the browser paints it into a PNG."""

from collections.abc import Iterator
from datetime import date

from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from referee.sheet import Sheet
from scorekeeper.drawing import svg
from scorekeeper.drawing.chart import chart_parts
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.drawing.svg import Point
from scorekeeper.games.kind import kind_of
from scorekeeper.scoreboard.highlights import highlights
from scorekeeper.scoreboard.standings import ranking
from scorekeeper.wording import values
from scorekeeper.wording.direction import isolated

WIDTH, MARGIN = 400, 22
LEFT, RIGHT, ROOM = MARGIN, WIDTH - MARGIN, WIDTH - 2 * MARGIN
CHART = 160
MOST_HIGHLIGHTS = 4


class _Picture:
    """Each part is written below the last."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.table, self.colours = sheet, sheet.table, colours(sheet)
        self.y = 8.0

    def centred(self, drop: float, words: str, size: float, colour: str = "ink", bold: bool = False) -> str:
        self.y += drop
        return svg.text(Point(WIDTH / 2, self.y), *svg.fitted(words, ROOM, size, 11, bold), colour, bold=bold)

    def rule(self, drop: float) -> str:
        self.y += drop
        return svg.lines([[Point(LEFT, self.y), Point(RIGHT, self.y)]], 0.5, "rule")

    def pair(self, drop: float, label: str, value: str, size: float = 14) -> Iterator[str]:
        self.y += drop
        value, value_size = svg.fitted(value, ROOM * 0.55, size, 11, bold=True)
        yield svg.text(Point(RIGHT, self.y), value, value_size, bold=True, anchor="end")
        room = ROOM - svg.width(value, value_size, bold=True) - 10
        yield svg.text(Point(LEFT, self.y), *svg.fitted(label, room, size, 11), "faint", anchor="start")

    def heading(self, title: str, day: date) -> Iterator[str]:
        kind, winners = kind_of(self.table), self.table.winners
        yield self.centred(24, f"{isolated(title) or kind.label} · {date_format(day)}", 14, bold=True)
        played = f" · {values.styled(self.table.deals, kind.deals_noun)}" if self.table.deals else ""
        yield self.centred(18, kind.terms(self.table) + played, 12, "faint")
        if winners:
            colour = self.colours[winners[0]] if len(winners) == 1 else "ink"
            yield self.centred(48, f"★ {values.written(winners)} ★", 34, colour, bold=True)
        elif not self.table.finished:
            yield self.centred(32, _("If the game stopped now"), 18, bold=True)

    def places(self) -> Iterator[str]:
        standings = ranking(self.table)
        asides = min(ROOM / 3, max(svg.width(one.aside, 14) for one in standings))
        figures = RIGHT - (asides + 14 if asides else 0)
        room = figures - max(svg.width(one.result, 22, bold=True) for one in standings) - LEFT - 34
        names = short_names(tuple(self.table.results), room / 14, bold=True)
        yield self.rule(18)
        for one in standings:
            self.y += 26
            name, size = svg.fitted(names[one.player], room, 19, 14, bold=True)
            yield svg.text(Point(LEFT, self.y), str(one.rank), 14, "faint", anchor="start")
            yield svg.text(Point(LEFT + 22, self.y), name, size, self.colours[one.player], bold=True, anchor="start")
            yield svg.text(Point(figures, self.y), one.result, 22, bold=True, anchor="end")
            if one.aside:
                yield svg.text(Point(RIGHT, self.y), *svg.fitted(one.aside, asides + 1, 14, 9), "faint", anchor="end")
            yield self.rule(11)

    def payments(self) -> Iterator[str]:
        names = short_names(tuple(self.table.results), 9)
        owed = [(payer, payee, money) for payer, payee, money in kind_of(self.table).payments(self.table) if money]
        for payer, payee, money in owed:
            yield from self.pair(22, values.pays(names[payer], names[payee]), money)
        if owed:
            yield self.rule(12)

    def story(self) -> Iterator[str]:
        if self.table.deals > 1:
            chart = "".join(chart_parts(self.sheet, Point(ROOM, CHART)))
            yield f'<g transform="translate({LEFT} {self.y + 10:g})">{chart}</g>'
            self.y += CHART + 14
        for highlight in highlights(self.sheet)[:MOST_HIGHLIGHTS]:
            yield from self.pair(21, highlight.title, highlight.figure)


def draw_picture(sheet: Sheet, title: str, day: date) -> SafeString:
    picture = _Picture(sheet)
    parts = [*picture.heading(title, day), *picture.places(), *picture.payments(), *picture.story()]
    parts.append(picture.centred(30, "♠ Scorekeeper", 11, "faint"))
    return svg.drawing(Point(WIDTH, round(picture.y + 16)), "picture", _("Result"), parts)
