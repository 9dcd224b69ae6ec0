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
from referee.table import Table
from scorekeeper.drawing import svg
from scorekeeper.drawing.bullet import draw_bullet
from scorekeeper.drawing.chart import draw_chart
from scorekeeper.drawing.svg import Point
from scorekeeper.kinds import KINDS
from scorekeeper.sheets import Item, item_of
from scorekeeper.standings import points_rows, ranking
from scorekeeper.wording import fill, options, values
from scorekeeper.wording.lines import tell

# The room inside print.css's margins, in CSS pixels.
PAPERS = {"a4": Point(695, 1010), "letter": Point(717, 944)}
CHART, SUBHEADING, SMALLEST_BULLET = 160, 36, 380  # heights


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
    # A sheet copied from paper has figures but no story to list.
    copied = [entry.type for entry in record.entries if entry.type != "end"] == ["adjustment"]
    notes = [entry.note for entry in record.entries if entry.note and copied]
    context = {
        "record": record,
        "kind": kind,
        "sheet": sheet,
        "table": table,
        "settled": table.finished or copied,
        "summary": summary,
        "notes": notes,
        "rows": [] if summary or copied else [_row(item_of(sheet, index)) for index in range(len(sheet.lines))],
    }
    spare = room.y - _heading_height(record, table, notes, room.x)
    if isinstance(table, PreferenceTable):
        spare -= _result_height(table, room.x / 2 - 14) + (CHART + SUBHEADING if table.deals else 0)
        height = max(SMALLEST_BULLET, min(room.x, spare))
        # The fewer the totals, the larger the type.
        zoom = 1.25 if table.deals < 25 and height > 480 else 1
        context |= {
            "length": values.STYLES["deals"](table.deals),
            "bullet": draw_bullet(sheet, Point(room.x / zoom, height / zoom)),
            "chart": draw_chart(sheet, Point(room.x, CHART)),
        }
    else:
        totals = points_rows(sheet)
        names = max(_lines(player, 11, (room.x - 30) / len(table.seats) - 8) for player in table.seats)
        spare -= _result_height(table, room.x) + 2 * SUBHEADING + 15 * names + 22 * len(totals) + 25
        context |= {
            "length": values.STYLES["rounds"](table.deals),
            "totals": totals,
            "chart": draw_chart(sheet, Point(room.x, max(CHART, min(2 * CHART, spare)))),
        }
    return Printout(f"print/{kind.sheet_folder}.html", record.title or str(kind.label), paper, context)


def _row(item: Item) -> Row:
    told = tell(item.line)
    dealer = fill(_("dealer: {player}"), player=item.line.dealer) if item.number else ""
    remarks = [f"⚠ {warning}" for warning in told.warnings]
    if told.note:
        remarks.append(fill(_("Note: {note}"), note=told.note))
    happened = " · ".join(filter(None, [told.details, dealer]))
    return Row(item, told.heading, happened, "\n".join([*told.postings, *remarks]))


# The drawings take the room that the words leave on page one. These heights follow the type in print.css.


def _lines(text: str, size: float, width: float, bold: bool = True) -> int:
    return sum(math.ceil(1.1 * svg.width(line, size, bold) / width) for line in text.splitlines())


def _heading_height(record: Record, table: Table, notes: list[str], width: float) -> float:
    house_rules = "; ".join(options.house_rules(record.game, record.rules, len(record.players)))
    facts = [", ".join(record.everyone), options.terms(table), house_rules and f"{_('House rules')} — {house_rules}"]
    title = _lines(record.title or "-", 24, width - 160)
    return 30 * title + 15 * sum(_lines(fact, 11, width) for fact in [*facts, *notes]) + 20


def _result_height(table: Table, width: float) -> float:
    places = ranking(table)
    figures = 50 + max(svg.width(place.result, 13, True) + max(70, svg.width(place.aside, 10)) for place in places)
    height = 15 + sum(7 + 17 * _lines(place.player, 13, max(40, width - figures)) for place in places)
    if isinstance(table, PreferenceTable):
        transfers = (f"{payer} → {payee}" for payer, payee, _amount in table.settlement.payments)
        height = max(height, sum(7 + 17 * _lines(words, 12, width - 120) for words in transfers))
    return SUBHEADING + height
