"""The page that imports a file, and asks what its merge cannot tell."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from scorekeeper.browsers import browser_id
from scorekeeper.company.storage import companies
from scorekeeper.copies import uploads
from scorekeeper.copies.backups import tournaments_of
from scorekeeper.forms.imports import ImportForm, hold
from scorekeeper.forms.spreadsheets import SpreadsheetForm
from scorekeeper.games.kind import first_kind
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job, Steps
from scorekeeper.responses import errors
from scorekeeper.spreadsheets.grids import is_a_sheet
from scorekeeper.storage import bookmarks, rates, saved_rules

SMALL_FILE = 50_000  # bytes: an evening or two

# From an uploaded file to the files of JSON in it. Raises `Refused`.
Unpack = Callable[[bytes], Steps[list[bytes]]]


class _Done(NamedTuple):
    imported: uploads.Imported
    answers: dict[str, str]
    held: str  # the file, if there are questions about it


@require_http_methods(["GET", "HEAD", "POST"])
def data(request: HttpRequest, unpack: Unpack | None = None) -> HttpResponse:
    if request.method != "POST":
        return _data_page(request, ImportForm())
    rates.spend(request, "uploads")
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _data_page(request, form)
    if is_a_sheet(form.raw):
        context = {"form": SpreadsheetForm(initial={"game": first_kind().name}), "held": hold(form.raw)}
        return render(request, "spreadsheets/choose.html", context)
    job = Job(
        uploads.IMPORTS,
        _("Importing the file"),
        partial(_import, form.raw, unpack, form.answers, browser_id(request), rates.address_of(request)),
        _finish,
        small=len(form.raw) <= SMALL_FILE,
        if_cut_short=_("Games that were stored already stay. Import the same file again to add the rest."),
    )
    return pages.respond(request, job)


def _import(
    raw: bytes, unpack: Unpack | None, answers: dict[str, str], browser: str, address: str
) -> Steps[_Done | uploads.Refused | rates.TooOften]:
    try:
        files = (yield from unpack(raw)) if unpack else [raw]
        copies = []
        for file in files:
            copies += yield from uploads.read(file)
        imported = yield from uploads.store(copies, browser, answers, partial(uploads.pay, address))
    except (uploads.Refused, rates.TooOften) as refusal:
        return refusal.with_traceback(None)  # which would keep the whole file in memory
    return _Done(imported, answers, hold(raw) if imported.doubts else "")


def _finish(request: HttpRequest, result: _Done | uploads.Refused | rates.TooOften) -> HttpResponse:
    if isinstance(result, rates.TooOften):
        return errors.too_often(request, result)
    if isinstance(result, uploads.Refused):
        return _data_page(request, ImportForm.refused(list(result.args)))
    imported = result.imported
    if imported.sentences:
        messages.success(request, " ".join(imported.sentences))
    for refusal in dict.fromkeys(imported.refusals):
        messages.error(request, refusal)
    if imported.doubts:
        context = {"doubts": imported.doubts, "answers": result.answers, "held": result.held, "form": ImportForm()}
        return render(request, "data/questions.html", context)
    return redirect("data" if imported.refusals else imported.address or "home")


def _data_page(request: HttpRequest, form: ImportForm) -> HttpResponse:
    browser = browser_id(request)
    context = {
        "form": form,
        "games": bookmarks.my_games(browser, with_companies=True).count(),
        "companies": companies.known_to(browser),
        "tournaments": tournaments_of(browser),
        "has_rules": saved_rules.has_any(browser),
    }
    return render(request, "data/data.html", context)
