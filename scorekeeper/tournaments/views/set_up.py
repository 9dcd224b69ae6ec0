"""Starting a tournament; its settings, its players and the judge's points."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.reasons import Refusal
from referee.roster import Roster
from referee.seating import plans
from referee.tournament_record import FEWEST_ENTRANTS, TournamentRecord, Unruly
from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.forms import RenameForm
from scorekeeper.company.models import Company
from scorekeeper.company.storage import members
from scorekeeper.forms.entry import request_key
from scorekeeper.forms.rules import RulesForm, for_any_table
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.responses.errors import problem
from scorekeeper.storage import rates
from scorekeeper.tickets import new_token
from scorekeeper.tournaments import seating
from scorekeeper.tournaments.access import TournamentLink, out_of_reach, tournament_view
from scorekeeper.tournaments.forms import MatchForm, PeopleForm, PointsForm, SettingsForm
from scorekeeper.tournaments.storage import set_up as stored
from scorekeeper.tournaments.storage import tournaments
from scorekeeper.wording import fill, refusal_message, values


def new(request: HttpRequest, company: CompanyLink | None = None, *, kind_name: str) -> HttpResponse:
    if kind_name not in KINDS:
        raise Http404
    if why := out_of_reach():
        return problem(request, why, 503)
    kind, answers, its_company = KINDS[kind_name], request.POST or None, company.stored if company else None
    browser = browser_id(request)  # before the form is sent, or two taps of a first visit would be two browsers'
    typed, answers = answers, None if "change_game" in request.POST else answers
    blank = TournamentRecord(name=_("Club night"), game=kind.name, players=())
    people, form = PeopleForm(answers, None, _members(its_company)), SettingsForm(kind, answers, blank)
    rules_form = RulesForm(kind, answers, its_company.rules.get(kind.name) if its_company else None)
    if typed and not answers:
        people.initial.update({"here": typed.getlist("here"), "more": typed.get("more", "")})
        form.initial.update(
            {name: typed[form.add_prefix(name)] for name in form.fields if form.add_prefix(name) in typed}
        )
    if people.is_valid() and (record := _as_set_up(kind, form, rules_form)):
        try:
            record = record.with_players(people.came)
            _check_can_be_seated(record)
            rates.spend(request, "games")
            key = request_key(request.POST, browser, request.path)
            tournament, _is_new = tournaments.make(record, key, browser, its_company)
            _tell_of_other_names(request, people)
            return seating.respond(request, tournament, None if "later" in request.POST else 1)
        except rates.TooOften as refusal:
            people.add_error(None, str(refusal))
        except Refusal as refusal:
            people.add_error(None, refusal_message(refusal))
    context = {"company": company, "kind": kind, "kinds": KINDS.values(), "key": request.POST.get("key") or new_token()}
    return render(request, "tournaments/new.html", context | {"people": people, "form": form, "rules_form": rules_form})


new_in_company = company_view(keeper=True)(new)


def _members(company: Company | None) -> Roster:
    return members.roster(company) if company else Roster()


def _as_set_up(kind: Kind, form: SettingsForm, rules_form: RulesForm) -> TournamentRecord | None:
    if form.is_valid() and rules_form.is_valid() and (rules := rules_form.rules(form.settings.table)):
        return form.applied(for_any_table(kind, rules, form.settings.table))
    return None


def _check_can_be_seated(record: TournamentRecord) -> None:
    if len(record.present) < FEWEST_ENTRANTS:
        raise Refusal(Unruly.TOO_FEW_ENTRANTS(least=FEWEST_ENTRANTS))
    for size in {*plans.table_sizes(len(record.present), record.settings.table, KINDS[record.game].table.seat_counts)}:
        record.rules_at(size)


def _tell_of_other_names(request: HttpRequest, people: PeopleForm) -> None:
    words = _("Here {typed:quoted} is another name of {player:quoted}. If it is somebody else, add an initial.")
    for typed, player in people.under_other_names:
        messages.warning(request, fill(words, typed=typed, player=player))


@tournament_view(keeper=True)
def settings(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    overview, answers = tournament.overview, request.POST or None
    record, rules_form = overview.record, None
    form: MatchForm | SettingsForm
    if overview.is_match:
        form = MatchForm(answers, initial={"name": record.name, "legs": record.settings.rounds})
        new = form.applied(record) if form.is_valid() else None
    else:
        form = SettingsForm(overview.kind, answers, record, seated=sum(not round.final for round in overview.rounds))
        rules_form = RulesForm(overview.kind, answers, record.rules)
        new = _as_set_up(overview.kind, form, rules_form)
    if new:
        try:
            stored.change(tournament.stored, request.POST.get("key", ""), new)
            return seating.respond(request, tournament.stored)
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    # Whoever has read that the settings changed meanwhile may now save over them.
    return tournament.render(request, "settings", form=form, rules_form=rules_form, key=stored.as_seen(record))


@tournament_view(keeper=True)
def players(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    company = tournaments.company_of(tournament.stored)
    people = PeopleForm(request.POST or None, tournament.overview.record, _members(company))
    if people.is_valid():
        try:
            stored.come_and_go(tournament.stored, people.came, people.left)
            _tell_of_other_names(request, people)
            return seating.respond(request, tournament.stored)
        except Refusal as refusal:
            people.add_error(None, refusal_message(refusal))
    return tournament.render(request, "players", people=people)


@tournament_view(keeper=True)
def one_player(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """Correcting his name, or taking him off the list."""
    asked = request.GET.get("name", "")
    if (name := tournament.overview.record.roster.find(asked)) is None:
        return problem(request, fill(_("No player is called {player:quoted}."), player=asked), 404)
    if "remove" in request.POST:
        stored.remove(tournament.stored, name)
        return seating.respond(request, tournament.stored)
    form = RenameForm(request.POST or None, initial={"new": name})
    if form.is_valid():
        try:
            stored.rename(tournament.stored, name, form.cleaned_data["new"])
            _tell_of_a_lost_member(request, tournament, name, form.cleaned_data["new"])
            return redirect(tournament.to("players"))
        except Refusal as refusal:
            form.add_error("new", refusal_message(refusal))
    row = tournament.overview.row_of(name)
    has_played = any(name in table for round in tournament.overview.past for table in round)
    return tournament.render(
        request, "rename", form=form, name=name, can_go=not (has_played or (row and row.entrant.adjustments))
    )


def _tell_of_a_lost_member(request: HttpRequest, tournament: TournamentLink, old: str, new: str) -> None:
    roster = _members(tournaments.company_of(tournament.stored))
    if roster.find(old) and not roster.find(new):
        words = _(
            "The group now counts {new:quoted} as a guest. If that is its member {old:quoted}, rename him there too."
        )
        messages.warning(request, fill(words, new=new, old=old))


@tournament_view(keeper=True)
def points(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """The query string may fill in the form."""
    form = PointsForm(request.POST or None, tournament.overview.record, request.GET.dict())
    if form.is_valid():
        try:
            stored.give_points(tournament.stored, form.adjustment, form.cleaned_data["known"])
            return redirect(tournament.to("points"))
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    return tournament.render(request, "points", form=form)


@require_POST
@tournament_view(keeper=True)
def withdraw_points(request: HttpRequest, tournament: TournamentLink, number: int, known: int) -> HttpResponse:
    gone = stored.withdraw_points(tournament.stored, number, known)
    messages.success(request, _("Those points are withdrawn. To give them again, save the form as it is filled in."))
    again = {"player": gone.player, "points": values.number(gone.points), "reason": gone.reason}
    return redirect(f"{tournament.to('points')}?{urlencode(again)}")
