"""What goes on paper. The same HTML becomes the PDF and, on a server without Pango, the page to print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string

from referee import replay
from referee.record import Record
from scorekeeper.drawing.svg import Point
from scorekeeper.exports.deal_table import deal_table
from scorekeeper.exports.front_page import front_page
from scorekeeper.games.kind import KINDS
from scorekeeper.scoreboard.doubts import not_played_out

# The room inside print.css's margins, in CSS pixels.
PAPERS = {"a4": Point(695, 1010), "letter": Point(717, 944)}


@dataclass(frozen=True)
class Printout:
    """The first of `templates` that exists is used. It extends print/base.html."""

    templates: Sequence[str]
    title: str
    paper: str
    context: Mapping[str, Any]

    def html(self, **more: object) -> str:
        return render_to_string(
            list(self.templates), {"title": self.title, "paper": self.paper, **self.context, **more}
        )


def record_printout(
    record: Record,
    paper: str = "a4",
    *,
    summary: bool = False,
    times: Sequence[datetime | None] = (),
    hidden: bool = False,
) -> Printout:
    """`times` says when each entry was written, if that is known. Raises a `Refusal` for an impossible record.

    `hidden` leaves out the result of a game that is still on, as the screens do.
    """
    sheet, kind = replay(record), KINDS[record.game]
    # A sheet copied from paper has figures but no story to list.
    copied = [entry.type for entry in record.entries if entry.type != "end"] in (["adjustment"], ["result"])
    notes = [entry.note for entry in record.entries if entry.note and copied]
    notes += [doubt.words for doubt in not_played_out(sheet)]
    hidden = hidden and not sheet.table.finished
    deals = None if summary or copied or not sheet.lines else deal_table(sheet, times, hidden)
    front = front_page(record, sheet, notes, PAPERS[paper], with_totals=not deals)
    context = {
        "record": record,
        "kind": kind,
        "sheet": sheet,
        "table": sheet.table,
        "settled": sheet.table.finished or copied,
        "summary": summary,
        "notes": notes,
        "front": front._replace(chart="", totals=[], highlights=[], highlights_overleaf=False) if hidden else front,
        "deals": deals,
        "hidden": hidden,
    }
    return Printout(kind.part("record"), record.title or str(kind.label), paper, context)
