"""A game as a PDF, the page of choices for it, and blank sheets."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from referee.record import Record
from scorekeeper import limits
from scorekeeper.access import Link, game_view
from scorekeeper.exports.attachments import attachment, file_name
from scorekeeper.exports.blanks import blank_printout
from scorekeeper.exports.pdf import Busy, NoPango, make_pdf
from scorekeeper.exports.printouts import Printout, record_printout
from scorekeeper.forms.printing import BlankForm, PaperForm, RecordForm
from scorekeeper.kinds import KINDS, Kind
from scorekeeper.views.errors import problem

# The main zones of the United States, Canada and Mexico.
LETTER_ZONES = re.compile(
    "America/(New_York|Detroit|Indiana|Chicago|Denver|Boise|Phoenix|Los_Angeles|Anchorage"
    "|Halifax|Toronto|Winnipeg|Edmonton|Vancouver|Mexico_City)|Pacific/Honolulu"
)


def pdf_response(request: HttpRequest, record: Record, *, summary: bool = False) -> HttpResponse:
    """The record on the request's `paper`: a PDF, or without Pango a page to print."""
    form = PaperForm(request.POST if "paper" in request.POST else request.GET)
    if not form.is_valid():
        return problem(request, str(form.errors["paper"][0]), 400)
    limits.spend(request, "pdfs")
    printout = record_printout(record, form.cleaned_data["paper"], summary=summary)
    return _response(request, printout, file_name(record, "pdf"))


def _response(request: HttpRequest, printout: Printout, name: str) -> HttpResponse:
    try:
        content = make_pdf(printout)
    except NoPango as lack:
        return HttpResponse(printout.html(no_pango=str(lack)))
    except Busy as busy:
        response = problem(request, str(busy), 503)
        response.headers["Retry-After"] = 5
        return response
    return attachment(content, "application/pdf", name)


@require_safe
@game_view()
def record_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    summary = request.GET.get("summary", "").lower() not in ("", "0", "false", "no", "off")
    return pdf_response(request, link.scored.record, summary=summary)


@require_safe
@game_view()
def choices(request: HttpRequest, link: Link) -> HttpResponse:
    return render(request, "print/choices.html", {"link": link, "form": RecordForm(initial=_usual_paper())})


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    kind = _kind(request)
    return _blank_page(request, kind, BlankForm(kind.name, initial=_usual_paper()))


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    kind = _kind(request)
    form = BlankForm(kind.name, request.GET)
    if not form.is_valid():
        return _blank_page(request, kind, form, status=400)
    limits.spend(request, "pdfs")
    name = "-".join(map(str, [kind.name, *form.cleaned_data.values()]))
    return _response(request, blank_printout(kind.name, **form.cleaned_data), f"{name}.pdf")


def _kind(request: HttpRequest) -> Kind:
    kind = KINDS.get(request.GET.get("game", "").strip().lower() or "preference")
    if kind is None:
        raise Http404
    return kind


def _blank_page(request: HttpRequest, kind: Kind, form: BlankForm, status: int = 200) -> HttpResponse:
    context = {"kinds": KINDS.values(), "kind": kind, "form": form}
    return render(request, "print/blank_choices.html", context, status=status)


def _usual_paper() -> dict[str, str]:
    """By the phone's time zone: its language is often American English wherever it is."""
    return {"paper": "letter" if LETTER_ZONES.match(timezone.get_current_timezone_name()) else "a4"}


game_routes = [path("record.pdf", record_pdf, name="record-pdf"), path("print/", choices, name="print")]
routes = [path("blank/", blank, name="blank"), path("blank.pdf", blank_pdf, name="blank-pdf")]
