"""Making a company, bringing games into it, and starting one there."""

from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from referee.reasons import Refusal
from referee.record import Record
from referee.roster import Roster
from referee.schema import check_distinct, name_key
from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view, out_of_reach
from scorekeeper.company.data import CompanyData
from scorekeeper.company.forms import JoinForm, NewCompanyForm
from scorekeeper.company.house_rules import in_a_line
from scorekeeper.company.models import Company
from scorekeeper.company.starting import start_in_company
from scorekeeper.company.storage import companies, company_games, members
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.forms.entry import request_key
from scorekeeper.forms.fields import switch
from scorekeeper.forms.rules import RulesForm, for_any_table, for_the_next_game
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.models import Game
from scorekeeper.responses.errors import problem
from scorekeeper.responses.starting import begin_match
from scorekeeper.storage import bookmarks, rates
from scorekeeper.tickets import new_token
from scorekeeper.wording import fill, refusal_message

MOST_LISTED = 200


class _Offer:
    """The games that a browser can bring, the latest first. All are ticked, unless the address names some."""

    def __init__(self, request: HttpRequest, company: Company | None, form: JoinForm) -> None:
        free = company_games.free_to_join(browser_id(request), company)[::-1]
        self.listed, self.older, self.form = free[:MOST_LISTED], free[MOST_LISTED:], form
        self.ticked = set((request.POST or request.GET).getlist("games"))

    def is_ticked(self, summary: GameSummary) -> bool:
        return str(summary.pk) in self.ticked or not (self.ticked or self.form.is_bound)

    @property
    def choices(self) -> list[tuple[GameSummary, list[str], bool]]:
        names = company_games.names_by_pk([summary.pk for summary in self.listed])
        return [(summary, names.get(summary.pk, []), self.is_ticked(summary)) for summary in self.listed]

    def join(self, company: Company) -> int:
        older = self.form.cleaned_data["older"]
        pks = [one.pk for one in self.listed if self.is_ticked(one)]
        pks += [one.pk for one in self.older if older or self.is_ticked(one)]
        with transaction.atomic():
            company_games.add(company, pks)
            company_games.brought.send(Company, company=company, pks=pks)
        if self.form.cleaned_data["as_members"]:
            tables, spelt = company_games.names_in(company_games.with_pks(pks)), Roster()
            members.add(company, [spelt.who(name) for names in reversed(tables) for name in names])
        return len(pks)


def new_company(request: HttpRequest) -> HttpResponse:
    if why := out_of_reach():
        return problem(request, why, 503)
    form = NewCompanyForm(request.POST or None, initial={"key": new_token()})
    offer, browser = _Offer(request, None, form), browser_id(request)
    if form.is_valid():
        try:
            rates.spend(request, "games")
            with transaction.atomic():
                company, is_new = companies.make(form.cleaned_data["name"], _key_of_new(request))
                if is_new:
                    members.add(company, form.cleaned_data["members"])
                    bookmarks.remember(browser, company, keeper=True)
                offer.join(company)
            return redirect(company.keep_url)
        except rates.TooOften as refusal:
            form.add_error(None, str(refusal))
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    return render(request, "company/new.html", {"form": form, "offer": offer})


def _key_of_new(request: HttpRequest) -> str:
    """Without the ticks. After a reload, the games that joined by the first request are no longer offered."""
    answers = request.POST.copy()
    for name in JoinForm.base_fields:
        answers.pop(name, None)
    return request_key(answers, browser_id(request))


@company_view(keeper=True)
def add_games(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    form = JoinForm(request.POST or None, initial={"older": "games" not in request.GET})
    offer = _Offer(request, company.stored, form)
    if form.is_valid():
        with transaction.atomic():
            count = offer.join(company.stored)
        if count:
            words = ngettext("{count} game joined the group.", "{count} games joined the group.", count)
            messages.success(request, fill(words, count=count))
        return redirect(company.to("tonight"))
    return render(request, "company/add_games.html", {"company": company, "form": form, "offer": offer})


@require_POST
@company_view(keeper=True)
def set_taken_out(request: HttpRequest, company: CompanyLink, number: int, taken_out: bool) -> HttpResponse:
    if not company_games.set_taken_out(company.stored, number, browser_id(request), taken_out):
        raise Http404
    taken = _("The game no longer counts here. You can put it back at the bottom of this page.")
    messages.success(request, taken if taken_out else _("The game counts here again."))
    return redirect(company.to("games"))


def _kind(kind_name: str) -> Kind:
    if kind_name not in KINDS:
        raise Http404
    return KINDS[kind_name]


def _under_other_names(typed: Sequence[str], seated: Sequence[str], confirmed: list[str]) -> list[tuple[str, str]]:
    """Names that count as a member's, with that member. A guest may have one, and would bring him his debts."""
    pairs = [(name, person) for name, person in zip(typed, seated, strict=True) if name_key(name) != name_key(person)]
    return [] if all(name in confirmed for name, _person in pairs) else pairs


@transaction.atomic
def _start(request: HttpRequest, company: CompanyLink, record: Record, legs: int, sets_house_rules: bool) -> Game:
    game = start_in_company(request, company.stored, record)
    begin_match(request, game, legs)
    if sets_house_rules:
        rules = for_the_next_game(KINDS[record.game], record.rules, len(record.players))
        companies.set_house_rules(company.stored, record.game, rules)
    return game


@company_view(keeper=True)
def new_game(request: HttpRequest, company: CompanyLink, kind_name: str) -> HttpResponse:
    kind, answers, data = _kind(kind_name), request.POST or None, CompanyData(company)
    agreed = company.stored.rules.get(kind.name)
    form = kind.new_game_form(kind, answers, {"key": new_token()})
    rules_form = RulesForm(kind, answers, agreed)
    rules_form.fields["from_now_on"] = switch(_("Make these the group’s house rules"))
    unconfirmed = []
    if form.is_valid() and rules_form.is_valid() and (rules := rules_form.rules(len(form.players))):
        players = tuple(data.roster.find(name) or name for name in form.players)
        try:
            check_distinct(list(players))
            unconfirmed = _under_other_names(form.players, players, confirmed=request.POST.getlist("same_person"))
            if not unconfirmed:
                record = Record(game=kind.name, players=players, rules=rules, title=form.cleaned_data["title"])
                game = _start(request, company, record, form.legs_under(rules), rules_form.cleaned_data["from_now_on"])
                return redirect(game.keep_url)
        except rates.TooOften as refusal:
            form.add_error(None, str(refusal))
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    context = {
        "company": company,
        "kind": kind,
        "kinds": KINDS.values(),
        "form": form,
        "rules_form": rules_form,
        "agreed": agreed is not None and in_a_line(kind, agreed),
        "members": data.roster.members,
        "names": data.people,
        "unconfirmed": unconfirmed,
    }
    return render(request, "company/new_game.html", context)


@company_view(keeper=True)
def rules(request: HttpRequest, company: CompanyLink, kind_name: str) -> HttpResponse:
    kind = _kind(kind_name)
    form = RulesForm(kind, request.POST or None, company.stored.rules.get(kind.name))
    if form.is_valid() and (agreed := form.rules(kind.usual_players)):
        companies.set_house_rules(company.stored, kind.name, for_any_table(kind, agreed, kind.usual_players))
        messages.success(request, _("New games will start with these rules. Those already played keep their own."))
        return redirect(company.to("menu"))
    return render(request, "company/rules.html", {"company": company, "kind": kind, "rules_form": form})
