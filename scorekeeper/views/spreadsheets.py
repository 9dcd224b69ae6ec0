"""Bringing in a spreadsheet. Its page shows how it was read and what would come of it, and only then is it stored."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from referee.reasons import Refusal
from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view, out_of_reach
from scorekeeper.company.models import Company
from scorekeeper.copies import from_sheet, uploads
from scorekeeper.copies.sheet_preview import Preview, preview_of
from scorekeeper.forms.imports import answers_in, hold
from scorekeeper.forms.results import DebtsForm
from scorekeeper.forms.spreadsheets import ROLES, SpreadsheetForm
from scorekeeper.games.kind import KINDS, first_kind
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job, Progress, Steps, with_progress
from scorekeeper.responses import errors
from scorekeeper.spreadsheets.reading import Choices, read_sheet
from scorekeeper.storage import rates
from scorekeeper.wording import refusal_message

SMALL_TEXT = 4000  # bytes: about a hundred games. A workbook of any size may unpack to far more.


@dataclass(frozen=True)
class _Asked:
    raw: bytes
    choices: Choices
    company: Company | None
    name: str
    rivals: str
    store: str
    answers: dict[str, str]
    browser: str
    address: str


_Outcome = Preview | uploads.Imported | uploads.Refused | rates.TooOften


@require_http_methods(["GET", "HEAD", "POST"])
def spreadsheet(request: HttpRequest, company: CompanyLink | None = None) -> HttpResponse:
    if why := out_of_reach():
        return errors.problem(request, why, 503)
    if request.method != "POST":
        usual = next(iter(company.stored.rules), "") if company else ""
        game = request.GET.get("game") or usual or first_kind().name
        return _first_page(request, company, SpreadsheetForm(initial={"game": game}))
    rates.spend(request, "uploads")
    form = SpreadsheetForm(request.POST, request.FILES)
    if not form.is_valid() and (not form.raw or "game" in form.errors):
        return _first_page(request, company, form)
    data = form.cleaned_data
    debts_form = DebtsForm(KINDS[data["game"]], request.POST, {})
    terms = debts_form.terms if debts_form.is_valid() else {}
    store = "" if form.errors or debts_form.errors else data["store"]
    asked = _Asked(
        form.raw,
        form.choices(terms),
        company.stored if company else None,
        data.get("name", ""),
        data.get("rivals", ""),
        store,
        answers_in(request.POST),
        browser_id(request),
        rates.address_of(request),
    )
    # The page that follows has what was sent, with the file held in place of the one that was picked or pasted.
    sent = {name: str(value) for name, value in request.POST.items() if name not in ("csrfmiddlewaretoken", "pasted")}
    sent |= {"held": hold(form.raw), "name": asked.name or request.POST.get("name", "")}
    job = Job(
        uploads.IMPORTS,
        _("Importing the spreadsheet") if store else _("Reading the spreadsheet"),
        partial(_work, asked),
        partial(_finish, company, sent, request.POST.get("pasted", "")),
        small=len(form.raw) <= SMALL_TEXT and not form.raw.startswith(b"PK"),
        if_cut_short=_("Import the same spreadsheet again: no game is counted twice."),
    )
    return pages.respond(request, job)


in_company = company_view(keeper=True)(spreadsheet)


def _still_reading(_step: None) -> Progress:
    return Progress(text=_("Reading the spreadsheet"))


def _work(asked: _Asked) -> Steps[_Outcome]:
    try:
        reading = yield from with_progress(read_sheet(asked.raw, asked.choices), _still_reading)
    except Refusal as refusal:
        return uploads.Refused(refusal_message(refusal))
    except ImportError:  # on a phone, which could not fetch the libraries
        return uploads.Refused(
            _("The first spreadsheet on this phone needs a 1 MB download. Try again when you are online.")
        )
    arrival = from_sheet.meet(reading.games, asked.company or from_sheet.home_of(reading.games, asked.browser))
    yield Progress()
    corrected = asked.rivals == "corrected"
    preview = preview_of(reading, arrival, asked.choices, corrected)
    answered = (arrival.company or asked.name) and (asked.rivals or not arrival.rivals)
    if asked.store != preview.key or not answered or not (arrival.new or arrival.continued):
        return preview
    copy = yield from with_progress(from_sheet.as_copy(arrival, asked.name, corrected), _still_reading)
    try:
        return (yield from uploads.store([copy], asked.browser, asked.answers, partial(uploads.pay, asked.address)))
    except (uploads.Refused, rates.TooOften) as refusal:
        return refusal.with_traceback(None)


def _finish(
    company: CompanyLink | None, sent: dict[str, str], pasted: str, request: HttpRequest, outcome: _Outcome
) -> HttpResponse:
    if isinstance(outcome, rates.TooOften):
        return errors.too_often(request, outcome)
    if isinstance(outcome, uploads.Refused):
        form = SpreadsheetForm(initial={"game": sent["game"], "pasted": pasted})
        return _first_page(request, company, form, refusal=" ".join(outcome.args))
    if isinstance(outcome, Preview):
        return _preview_page(request, company, sent, outcome)
    for refusal in dict.fromkeys(outcome.refusals):
        messages.error(request, refusal)
    if outcome.doubts:
        carried = {name: value for name, value in sent.items() if name != "held"}
        context = {"doubts": outcome.doubts, "carried": carried, "held": sent["held"], "form": SpreadsheetForm()}
        return render(request, "data/questions.html", context | {"action": request.path})
    if outcome.sentences:
        messages.success(request, " ".join(outcome.sentences))
    return redirect(outcome.address or (company.to("tonight") if company else "home"))


def _first_page(
    request: HttpRequest, company: CompanyLink | None, form: SpreadsheetForm, refusal: str = ""
) -> HttpResponse:
    return render(request, "spreadsheets/choose.html", {"company": company, "form": form, "refusal": refusal})


def _preview_page(
    request: HttpRequest, company: CompanyLink | None, sent: dict[str, str], preview: Preview
) -> HttpResponse:
    kind, answers = KINDS[sent["game"]], QueryDict(mutable=True)
    answers.update(sent | {"shape": preview.reading.shape})
    form, usual_rules = SpreadsheetForm(answers), preview.company.rules.get(kind.name, {}) if preview.company else {}
    if sent.get("store"):
        if not preview.company and not sent["name"] and "name" not in form.errors:
            form.add_error("name", _("Give the new group a name."))
        if preview.rival_rows and not sent.get("rivals"):
            form.add_error("rivals", _("Choose one."))
    context: dict[str, Any] = {
        "company": company,
        "kind": kind,
        "has_pad": kind.table.has_pad,
        "form": form,
        "debts_form": DebtsForm(kind, answers if "stake" in sent else None, usual_rules),
        "preview": preview,
        "reading": preview.reading,
        "roles": ROLES.items(),
        "held": sent["held"],
        "has_changed": sent.get("store") not in (None, "", preview.key) and (preview.new or preview.continued),
    }
    return render(request, "spreadsheets/preview.html", context)
