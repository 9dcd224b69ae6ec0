"""Starting a game."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.hearts.rules import LAYOUTS
from referee.record import Record, read_rules
from referee.schema import LONGEST_NAME
from scorekeeper import browsers, limits, sheets
from scorekeeper.access import Link, game_view
from scorekeeper.forms.entry import request_key
from scorekeeper.forms.fields import TextField
from scorekeeper.forms.games import NewGameForm
from scorekeeper.forms.rules import RulesForm, for_any_table
from scorekeeper.kinds import KINDS
from scorekeeper.models import Game, HouseRules, new_token
from scorekeeper.services import games
from scorekeeper.wording.hearts import layout_words

MOST_SAVED_RULES = 30


def start_game(request: HttpRequest, record: Record) -> Game:
    """Start the game for this browser, once however often the same form is sent. May raise `TooOften`.

    The key names the browser, because a repeat is answered with the keeper's link.
    """
    limits.spend(request, "games")
    game = games.start(record, request_key(request.POST, browsers.browser_id(request), request.path))
    browsers.remember(request, game, keeper=True)
    return game


def new_game(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    saved = HouseRules.objects.filter(browser=browsers.browser_id(request), kind=kind).order_by("name")
    data = request.POST or None
    if data and ("load" in data or "forget" in data):
        # The saved rules' own buttons: show the form again, with the names that were typed.
        saved.filter(name=data.get("forget", "")).delete()
        loaded = saved.filter(name=data.get("load", "")).first()
        form = NewGameForm(kind, None, data.dict())
        rules_form = RulesForm(kind, None, loaded.rules) if loaded else RulesForm(kind, data)
    else:
        form = NewGameForm(kind, data, {"key": new_token()})
        rules_form = RulesForm(kind, data, None if data else _last_rules(request, kind))
    rules_form.fields["save_as"] = TextField(
        label=_("Save these rules as"), longest=LONGEST_NAME, help_text=_("They will be offered for later games.")
    )
    if form.is_valid() and rules_form.is_valid() and (rules := rules_form.rules(len(form.players))):
        try:
            game = start_game(
                request, Record(game=kind, players=form.players, rules=rules, title=form.cleaned_data["title"])
            )
        except limits.TooOften as refusal:
            form.add_error(None, str(refusal))
        else:
            if name := rules_form.cleaned_data["save_as"]:
                _save_rules(request, kind, name, for_any_table(kind, rules, len(form.players)))
            return redirect(game.keep_url)
    context = {
        "kind": KINDS[kind],
        "form": form,
        "rules_form": rules_form,
        "saved": saved,
        "names": browsers.names_used(request),
        "layouts": {count: layout_words(layout) for count, layout in LAYOUTS.items()} if kind == "hearts" else {},
    }
    return render(request, "new_game.html", context)


def _last_rules(request: HttpRequest, kind: str) -> dict[str, Any] | None:
    last = browsers.bookmarks(request).filter(keeper=True, game__kind=kind).order_by("-game__started_at").first()
    if last is None:
        return None
    return for_any_table(kind, read_rules(kind, last.game.rules, last.game.starters), last.game.starters)


def _save_rules(request: HttpRequest, kind: str, name: str, rules: dict[str, Any]) -> None:
    owner: dict[str, Any] = {"browser": browsers.browser_id(request), "kind": kind}
    HouseRules.objects.update_or_create(**owner, name=name, defaults={"rules": rules})
    oldest = HouseRules.objects.filter(**owner).order_by("-pk").values_list("pk", flat=True)[MOST_SAVED_RULES:]
    HouseRules.objects.filter(pk__in=list(oldest)).delete()


@require_POST
@game_view()
def rematch(request: HttpRequest, link: Link) -> HttpResponse:
    """Those still at the table play again by the same rules, and the deal goes on round."""
    table, old = link.scored.table, sheets.empty_record(link.game)
    record = Record(game=old.game, players=table.seats, rules=old.rules, first_dealer=table.dealer)
    return redirect(start_game(request, record).keep_url)
