"""Writing down a result, in a company or outside one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from referee.reasons import Refusal
from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.data import CompanyData
from scorekeeper.company.starting import start_in_company
from scorekeeper.forms.results import DebtsForm, WriteDownForm
from scorekeeper.games.kind import KINDS
from scorekeeper.responses.starting import start_game, unless_saved_already
from scorekeeper.storage import bookmarks, rates
from scorekeeper.tickets import new_token
from scorekeeper.wording import say

MOST_NAMES_TO_TAP = 12


def write_down(request: HttpRequest, company: CompanyLink | None = None, *, kind_name: str) -> HttpResponse:
    if kind_name not in KINDS:
        raise Http404
    kind, answers = KINDS[kind_name], request.POST or None
    if company:
        data = CompanyData(company)
        names, usual_rules = data.people, company.stored.rules.get(kind.name, {})
        to_tap = data.roster.members or names[:MOST_NAMES_TO_TAP]
    else:
        browser = browser_id(request)
        names, last = bookmarks.names_used(browser), bookmarks.last_kept(browser, kind.name)
        to_tap, usual_rules = names[:MOST_NAMES_TO_TAP], last.rules if last else {}
    form, debts_form = WriteDownForm(kind, answers, {"key": new_token()}), DebtsForm(kind, answers, usual_rules)
    if form.is_valid() and debts_form.is_valid():
        try:
            if record := unless_saved_already(request, form, form.record(debts_form.terms)):
                game = start_in_company(request, company.stored, record) if company else start_game(request, record)
                return redirect("result", game.keep_token)
        except rates.TooOften as refusal:
            form.add_error(None, str(refusal))
        except Refusal as refusal:
            form.add_error(None, say(refusal.reason))
    context = {"company": company, "kind": kind, "kinds": KINDS.values(), "form": form, "debts_form": debts_form}
    return render(
        request,
        "write_down.html",
        context | {"members": to_tap, "names": names, "adds_up": kind.table.results_are_balances},
    )


in_company = company_view(keeper=True)(write_down)
