"""Settling a paper bullet, with no game set up."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from referee import Refusal, replay
from referee.entries import End
from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable
from referee.record import Record
from scorekeeper.browsers import browser_id
from scorekeeper.company.models import Company
from scorekeeper.company.starting import start_in_company
from scorekeeper.company.storage import companies, members
from scorekeeper.forms.rules import RulesForm
from scorekeeper.games.preference.kind import KIND
from scorekeeper.games.preference.paper.forms import PaperBulletForm
from scorekeeper.responses.printing import pdf_response
from scorekeeper.responses.starting import start_game, unless_saved_already
from scorekeeper.storage import bookmarks
from scorekeeper.storage.rates import TooOften
from scorekeeper.tickets import new_token
from scorekeeper.wording import refusal_message

COUNTS = {str(count): count for count in PreferenceTable.seat_counts}


def paper(request: HttpRequest) -> HttpResponse:
    data = request.POST or None
    typed = data or request.GET
    players = COUNTS.get(typed.get("reseat") or typed.get("players", ""), 3)
    kept = _companies(request)
    company = kept.get(typed.get("company", ""))
    rules_form = RulesForm(KIND, data, company.rules.get(KIND.name) if company else None)
    # Another number of players redraws the sheet, and keeps whatever was typed.
    bound = data if "reseat" not in typed else None
    form = PaperBulletForm(
        players, bound, {"key": new_token(), "day": timezone.localdate()} | (data.dict() if data else {})
    )
    context: dict[str, Any] = {"form": form, "rules_form": rules_form, "players": players, "counts": COUNTS.values()}
    if form.is_valid() and rules_form.is_valid() and (rules := rules_form.rules(players)):
        assert isinstance(rules, Rules)
        try:
            record = form.record(rules)
            if "pdf" in typed:
                return pdf_response(request, record)
            if "go_on" in typed:
                return redirect(start_game(request, record).keep_url)
            if "save_to" in typed and (saved := _save(request, form, record, kept.get(typed["save_to"]))):
                return saved
            sheet = replay(record)
            context |= {"sheet": sheet, "table": sheet.table, "settled_for": typed.dict()}
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
        except TooOften as refusal:
            form.add_error(None, str(refusal))
    offered = [company] if company else list(kept.values())
    to_tap = dict.fromkeys(name for one in offered for name in members.roster(one).members)
    context |= {"company": company, "companies": offered, "members": to_tap}
    names = bookmarks.names_used(browser_id(request))
    return render(request, "preference/paper/paper.html", context | {"names": names})


def _companies(request: HttpRequest) -> dict[str, Company]:
    """Those that this browser keeps, by their numbers."""
    marks = companies.of_browser(browser_id(request)).filter(keeper=True, company__deleted_at=None)
    return {str(mark.company_id): mark.company for mark in marks}


def _save(request: HttpRequest, form: PaperBulletForm, record: Record, company: Company | None) -> HttpResponse | None:
    """As a finished game. None once the form says why not."""
    if company is None:
        form.add_error(None, _("This browser no longer keeps that group."))
    elif not all(form.cleaned_data[f"name_{seat}"] for seat in form.seats):
        form.add_error(None, _("To save it to a group, name every player."))
    elif finished := unless_saved_already(request, form, replace(record, entries=(*record.entries, End()))):
        return redirect("result", start_in_company(request, company, finished).keep_token)
    return None
