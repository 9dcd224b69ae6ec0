"""What goes on paper. The same HTML becomes the PDF and, on a server without Pango, the page to print."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from referee import replay
from referee.preference.table import PreferenceTable
from referee.record import Record
from referee.sheet import Sheet
from scorekeeper.drawing import svg
from scorekeeper.drawing.bullet import draw_bullet
from scorekeeper.drawing.chart import draw_chart
from scorekeeper.drawing.svg import Point
from scorekeeper.kinds import KINDS
from scorekeeper.sheets import Item, item_of
from scorekeeper.wording import fill, options
from scorekeeper.wording.lines import tell

# The room inside print.css's margins, in CSS pixels.
PAPERS = {"a4": Point(695, 1010), "letter": Point(717, 944)}
CHART_HEIGHT = 170


@dataclass(frozen=True)
class Printout:
    """`template` extends print/base.html."""

    template: str
    title: str
    paper: str
    context: Mapping[str, Any]

    def html(self, **more: object) -> str:
        return render_to_string(self.template, {"title": self.title, "paper": self.paper, **self.context, **more})


class Row(NamedTuple):
    """An entry in the list of deals. Lines of text, not elements: layout time goes by the number of boxes."""

    item: Item
    heading: str
    happened: str
    written: str


def record_printout(record: Record, paper: str = "a4", *, summary: bool = False) -> Printout:
    """Raises a `Refusal` for an impossible record."""
    sheet, room = replay(record), PAPERS[paper]
    kind, table = KINDS[record.game], sheet.table
    title = record.title or str(kind.label)
    copied = [entry.type for entry in record.entries if entry.type != "end"] == ["adjustment"]
    context = {
        "record": record,
        "kind": kind,
        "sheet": sheet,
        "table": table,
        "settled": table.finished or copied,
        "summary": summary,
        "noun": "deals" if isinstance(table, PreferenceTable) else "rounds",
        "notes": [entry.note for entry in record.entries if entry.note and copied],
        "rows": [] if summary or copied else [_row(item_of(sheet, index)) for index in range(len(sheet.lines))],
    }
    if isinstance(table, PreferenceTable):
        context["bullet"] = draw_bullet(sheet, Point(room.x, _room_for_bullet(record, sheet, room)))
    context["chart"] = draw_chart(sheet, Point(room.x, CHART_HEIGHT))
    return Printout(f"print/{kind.sheet_folder}.html", title, paper, context)


def _row(item: Item) -> Row:
    told = tell(item.line)
    dealer = fill(_("dealer: {player}"), player=item.line.dealer) if item.number else ""
    remarks = [f"⚠ {warning}" for warning in told.warnings]
    if told.note:
        remarks.append(fill(_("Note: {note}"), note=told.note))
    happened = " · ".join(filter(None, [told.details, dealer]))
    return Row(item, told.heading, happened, "\n".join([*told.postings, *remarks]))


def _room_for_bullet(record: Record, sheet: Sheet, room: Point) -> float:
    """What the rest of page one leaves, going by print.css's sizes of type."""
    table = sheet.table
    assert isinstance(table, PreferenceTable)

    def lines(text: str, size: float, width: float, bold: bool = False) -> int:
        return math.ceil(svg.width(text, size, bold) * 1.1 / width)

    house_rules = "; ".join(options.house_rules(record.game, record.rules, len(record.players)))
    facts = (", ".join(record.everyone), options.terms(table), house_rules)
    head = 30 * lines(record.title or "-", 24, room.x - 150, True) + 15 * sum(lines(x, 11, room.x - 90) for x in facts)
    places = sum(8 + 17 * lines(player, 13, 170) for player in record.everyone)
    payments = sum(8 + 15 * lines(f"{one} → {other}", 11, 220) for one, other, _sum in table.settlement.payments)
    chart = CHART_HEIGHT + 35 if table.deals else 0
    return max(380, min(room.x * 0.9, room.y - head - max(places, payments) - chart - 110))
