"""Starting a game."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.reasons import Refusal
from referee.record import Record, read_rules
from referee.rules import BaseRules
from referee.schema import LONGEST_NAME
from scorekeeper.access import Link, game_view
from scorekeeper.browsers import browser_id
from scorekeeper.company.storage import company_games
from scorekeeper.forms.fields import TextField, visible
from scorekeeper.forms.results import TERMS
from scorekeeper.forms.rules import RulesForm, for_any_table, for_the_next_game
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.models import HouseRules
from scorekeeper.responses import refusals
from scorekeeper.responses.starting import begin_match, start_game
from scorekeeper.storage import bookmarks, games, rates, saved_rules
from scorekeeper.tickets import new_token
from scorekeeper.tournaments.storage import tables


def new_game(request: HttpRequest, kind_name: str) -> HttpResponse:
    if kind_name not in KINDS:
        raise Http404
    kind, browser = KINDS[kind_name], browser_id(request)
    saved = saved_rules.of_browser(browser, kind.name)
    data = request.POST or None
    if data and {"load", "forget", "recall"} & data.keys():
        # The saved rules' own buttons: show the form again, with all that was typed.
        saved_rules.set_forgotten(browser, kind.name, data.get("forget") or data.get("recall", ""), "forget" in data)
        loaded = saved.filter(name=data.get("load", "")).first()
        form = kind.new_game_form(kind, None, data.dict())
        rules_form = RulesForm(kind, None, loaded.rules) if loaded else RulesForm(kind, data)
        if loaded:
            rules_form.keep_typed(data, [_last_rules(browser, kind) or {}, *(other.rules for other in saved)])
    else:
        form = kind.new_game_form(kind, data, {"key": new_token()})
        learnt = {"convention": name} if (name := request.GET.get("convention")) in kind.conventions else None
        rules_form = RulesForm(kind, data, None if data else learnt or _last_rules(browser, kind))
    rules_form.fields["save_as"] = TextField(
        label=_("Save these rules as"),
        longest=LONGEST_NAME,
        validators=[visible],
        help_text=_("They will be offered for later games."),
    )
    rules = rules_form.rules(len(form.players)) if form.is_valid() and rules_form.is_valid() else None
    if rules and _may_save(rules_form, for_any_table(kind, rules, len(form.players)), list(saved)):
        try:
            record = Record(game=kind.name, players=form.players, rules=rules, title=form.cleaned_data["title"])
            with transaction.atomic():
                game = start_game(request, record)
                begin_match(request, game, form.legs_under(rules))
        except rates.TooOften as refusal:
            form.add_error(None, str(refusal))
        else:
            if name := rules_form.cleaned_data["save_as"]:
                saved_rules.save(browser, kind.name, name, for_any_table(kind, rules, len(form.players)))
            return redirect(game.keep_url)
    context = {
        "kind": kind,
        "form": form,
        "rules_form": rules_form,
        "name_is_taken": rules_form.has_error("save_as", "taken"),
        "saved": [rules for rules in saved if not rules.forgotten],
        "forgotten": [rules for rules in saved if rules.forgotten],
        "names": bookmarks.names_used(browser_id(request)),
    }
    return render(request, "new_game.html", context)


def _may_save(form: RulesForm, rules: dict[str, Any], saved: list[HouseRules]) -> bool:
    """Whether saving `rules` loses no others unasked. If it would, the form says so."""
    name, read = form.cleaned_data["save_as"], form.kind.table.rules_type.read
    namesake = next((other for other in saved if other.name == name), None)
    if namesake is None:
        if name and sum(not other.forgotten for other in saved) >= saved_rules.MOST_SAVED:
            form.add_error("save_as", _("There is no room for more saved rules. Forget some with their × first."))
    elif read(namesake.rules) != read(rules) and form.data.get("replace") != form.data["save_as"]:
        words = _("Other rules are saved under this name. Choose another name, or replace them.")
        form.add_error("save_as", ValidationError(words, code="taken"))
    return not form.errors


def _last_rules(browser: str, kind: Kind) -> dict[str, Any] | None:
    last = bookmarks.last_kept(browser, kind.name)
    if not last:
        return None
    return for_the_next_game(kind, read_rules(kind.name, last.rules, last.starters), last.starters)


@require_POST
@game_view()
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    """A game has one rematch, which a keeper starts. Until then a watcher can only start a game of his own."""
    if token := _rematch_token(request, link):
        return redirect("sheet", token)
    rules = _rules_after_a_bare_result(request, link)
    legs = len(link.scored.table.seats) if rules and rules.in_legs else 1
    if not link.keeper:
        with transaction.atomic():
            new = start_game(request, games.rematch_record(link.game, rules))
            begin_match(request, new, legs)
        return redirect(new.keep_url)
    rates.spend(request, "games")
    try:
        with transaction.atomic():
            new = games.start_rematch(link.game, rules)
            begin_match(request, new, legs)
    except Refusal as refusal:
        refusals.report(request, link, refusal)
        return redirect(link.url)
    bookmarks.remember(browser_id(request), new, keeper=True)
    return redirect(new.keep_url)


def _rules_after_a_bare_result(request: HttpRequest, link: Link) -> BaseRules | None:
    """Nobody chose the rules of a result that was only written down, so its rematch takes those of a new game."""
    table, kind = link.scored.table, link.kind
    if not table.written_down or tables.tournament_of(link.game):
        return None
    own, plain = (rules.model_dump(mode="json") for rules in (table.rules, read_rules(kind.name, {}, len(table.seats))))
    stated = {name: value for name, value in own.items() if value != plain[name]}
    if stated.keys() - TERMS:
        return None
    terms = {name: own[name] for name in TERMS} if stated else {}
    house_rules = company_games.house_rules_for(link.game) if link.keeper else None
    usual = house_rules or _last_rules(browser_id(request), kind) or {}
    try:
        return read_rules(kind.name, usual | terms, len(table.seats))
    except Refusal:  # they are not for so many players
        return None


@require_safe
@game_view()
def to_rematch(request: HttpRequest, link: Link) -> HttpResponse:
    """An address of its own, so that no page of this game holds the other's link."""
    if token := _rematch_token(request, link):
        return redirect("sheet", token)
    if link.game.rematch_is_on:
        messages.info(request, _("This link does not lead to the rematch. Ask the players for its own."))
    return redirect(link.to("result"))


def _rematch_token(request: HttpRequest, link: Link) -> str | None:
    game, browser = link.game, browser_id(request)
    if not link.keeper and (
        company_games.is_shut_out_of_rematch(game, browser) or tables.is_shut_out_of_match(game, browser)
    ):
        return None
    return games.rematch_token(game, link.keeper)
