"""A game as a PDF, the page of choices for it, and blank sheets."""

import re

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from referee.record import Record
from scorekeeper import limits
from scorekeeper.access import Link, game_view
from scorekeeper.exports.pdf import Busy, NoPango, make_pdf
from scorekeeper.exports.printouts import PAPERS, Printout, record_printout
from scorekeeper.views.errors import problem
from scorekeeper.views.home import home as todo
from scorekeeper.wording import fill


def pdf_response(request: HttpRequest, record: Record, *, summary: bool = False) -> HttpResponse:
    """The record on the request's `paper`: a PDF, or without Pango a page to print."""
    paper = (request.POST.get("paper") or request.GET.get("paper") or "a4").strip().lower()
    if paper not in PAPERS:
        return problem(request, fill(_("The paper can be A4 or Letter, not {paper:quoted}."), paper=paper), 400)
    limits.spend(request, "pdfs")
    return _response(request, record_printout(record, paper, summary=summary))


def _response(request: HttpRequest, printout: Printout) -> HttpResponse:
    try:
        content = make_pdf(printout)
    except NoPango as lack:
        return HttpResponse(printout.html(no_pango=str(lack)))
    except Busy as busy:
        response = problem(request, str(busy), 503)
        response.headers["Retry-After"] = 5
        return response
    name = re.sub(r"\W+", "-", printout.title)[:60].strip("-") or "scorekeeper"
    disposition = content_disposition_header(True, f"{name}.pdf")
    return HttpResponse(content, content_type="application/pdf", headers={"Content-Disposition": disposition})


@game_view()
def record_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    summary = request.GET.get("summary", "").lower() not in ("", "0", "false", "no", "off")
    return pdf_response(request, link.scored.record, summary=summary)


game_routes = [path("record.pdf", record_pdf, name="record-pdf"), path("print/", todo, name="print")]
routes = [path("blank/", todo, name="blank")]
