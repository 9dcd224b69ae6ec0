"""A printout as a PDF, or as a page to print."""

import re
from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from referee.record import Record
from scorekeeper.exports import pdf
from scorekeeper.exports.attachments import attachment, file_name
from scorekeeper.exports.printouts import Printout, record_printout
from scorekeeper.forms.printing import PageSizeForm
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job, Progress, Queue, Steps
from scorekeeper.responses.errors import problem
from scorekeeper.storage import rates

# Two jobs must fit into a proxy's patience.
PDFS = Queue("PDFs", seconds=50, memory=400_000_000)
# Layout takes memory by the page. Either of these takes about two thirds of what the job may have.
MOST_ENTRIES_LISTED = 1000
LONGEST_HTML = 500_000  # characters

LETTER_LANGUAGES = re.compile(r"\s*en-(US|CA)\b", re.IGNORECASE)
# The main zones of the United States, Canada and Mexico.
LETTER_ZONES = re.compile(
    "America/(New_York|Detroit|Indiana|Chicago|Denver|Boise|Phoenix|Los_Angeles|Anchorage"
    "|Halifax|Toronto|Winnipeg|Edmonton|Vancouver|Mexico_City)|Pacific/Honolulu"
)


def usual_paper(request: HttpRequest) -> str:
    """Letter for a phone set to American or Canadian English, and in North America whatever its language."""
    american = LETTER_LANGUAGES.match(request.headers.get("Accept-Language", ""))
    return "letter" if american or LETTER_ZONES.match(timezone.get_current_timezone_name()) else "a4"


def with_paper(request: HttpRequest, asked: QueryDict) -> dict[str, object]:
    return {**asked.dict(), "paper": asked.get("paper") or usual_paper(request)}


def pdf_response(request: HttpRequest, record: Record) -> HttpResponse:
    """The record on the request's `paper`: a PDF, or else a page to print."""
    form = PageSizeForm(with_paper(request, request.POST if "paper" in request.POST else request.GET))
    if not form.is_valid():
        return problem(request, str(form.errors["paper"][0]), 400)
    rates.spend(request, "pdfs")
    printout = partial(record_printout, record, form.cleaned_data["paper"])
    return printout_response(request, printout, file_name(record, "pdf"))


def printout_response(
    request: HttpRequest, make: Callable[[], Printout], name: str, too_long: bool = False
) -> HttpResponse:
    """`make` is called in the job. `too_long` saves finding out what is known already."""
    page = partial(_page_to_print, make)
    work = page if too_long else partial(_pdf_or_page, make)
    job: Job[bytes | str] = Job(PDFS, _("Making the PDF"), work, partial(_hand_over, name), fallback=page)
    return pages.respond(request, job)


def _pdf_or_page(make: Callable[[], Printout]) -> Steps[bytes | str]:
    yield Progress(text=_("Drawing the sheet"))
    printout = make()
    html = printout.html()
    if len(html) > LONGEST_HTML:
        return printout.html(too_long=True)
    yield Progress(text=_("Laying out the pages"))
    try:
        return pdf.from_html(html)
    except pdf.NoPango as advice:
        return printout.html(no_pango=str(advice))
    except pdf.NoFont as advice:
        return printout.html(no_font=str(advice))


def _page_to_print(make: Callable[[], Printout]) -> Steps[bytes | str]:
    yield Progress(text=_("Drawing the sheet"))
    return make().html(too_long=True)


def _hand_over(name: str, request: HttpRequest, content: bytes | str) -> HttpResponse:
    return HttpResponse(content) if isinstance(content, str) else attachment(content, "application/pdf", name)
