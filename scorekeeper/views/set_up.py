"""The game's menu: correcting names and rules, sharing the links, deleting."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from referee.reasons import Refusal
from referee.rules import BaseRules
from scorekeeper.access import Link, game_view
from scorekeeper.browsers import browser_id
from scorekeeper.forms.games import NamesForm
from scorekeeper.forms.rules import RulesForm, for_any_table, without_idle
from scorekeeper.links.replacing import replaces_keep_link
from scorekeeper.responses import refusals
from scorekeeper.scoreboard.standings import standings
from scorekeeper.storage import bookmarks, games, revisions
from scorekeeper.storage.set_up import change, rules_in_force, under_rules
from scorekeeper.wording.options import option_words


@require_safe
@game_view()
def menu(request: HttpRequest, link: Link) -> HttpResponse:
    return render(request, "game/menu.html", {"link": link, "sheet": link.scored.sheet, "table": link.scored.table})


@game_view(keeper=True)
def set_up(request: HttpRequest, link: Link) -> HttpResponse:
    """A change of rules is first shown with its effect on the results, and saved when sent again unchanged."""
    game, data, old = link.game, request.POST or None, rules_in_force(link.scored)
    playing = game.playing
    stamp = revisions.current_revision(game, None).stamp
    form = NamesForm(len(playing), data, {"names": playing, "title": game.title, "day": game.played_on, "key": stamp})
    rules_form = RulesForm(link.kind, data, for_any_table(link.kind, old, game.starters))
    context: dict[str, Any] = {"link": link, "form": form, "rules_form": rules_form}
    if form.is_valid() and rules_form.is_valid() and (rules := rules_form.rules(game.starters)):
        try:
            rescores = rules != without_idle(link.kind, old)
            if rescores and link.scored.rows and request.POST.get("seen") != rules.model_dump_json():
                context |= _preview(link, rules)
            else:
                answers = form.cleaned_data
                day = answers["day"] if answers["day"] not in (None, game.played_on) else game.day
                change(game, answers["key"], answers["title"], form.names, rules, "play_on" in request.POST, day)
                return redirect(link.url)
        except Refusal as refusal:
            words, context["see"] = refusals.explain(link, refusal)
            form.add_error(None, words)
    # Whoever has read that the set-up changed meanwhile may now save over it.
    return render(request, "game/set_up.html", context | {"stamp": stamp})


def _preview(link: Link, rules: BaseRules) -> dict[str, Any]:
    old, new, in_force = link.scored.table, under_rules(link.scored, rules).table, dict(rules_in_force(link.scored))
    changed = [name for name in link.kind.options if dict(rules)[name] != in_force[name]]
    return {
        "seen": rules.model_dump_json(),
        "changed": [option_words(link.kind, name, rules) for name in changed],
        "ends": new.finished and not old.finished,
        "reopens": old.finished and not new.finished,
        "results": list(zip(standings(old), standings(new), strict=True)),
    }


@require_safe
@game_view()
def share(request: HttpRequest, link: Link) -> HttpResponse:
    return render(request, "game/share.html", {"link": link})


@replaces_keep_link(Link, gettext_lazy("The old link no longer works. This phone keeps score with the new one."))
@game_view(keeper=True)
def replace_link(request: HttpRequest, link: Link) -> HttpResponse:
    with suppress(Refusal):  # another request has just replaced it
        games.replace_keep_link(link.game, browser_id(request))
    return redirect(link.to("share"))


@require_POST
@game_view(keeper=True, deleted=True)
def delete_game(request: HttpRequest, link: Link, deleted: bool) -> HttpResponse:
    games.set_deleted(link.game, deleted)
    bookmarks.remember(browser_id(request), link.game, keeper=True)
    if not deleted:
        return redirect(link.url)
    messages.success(request, _("The game is deleted. You can restore it in Settings."), extra_tags=link.url)
    return redirect("home")


@require_POST
@game_view(keeper=True, deleted=True)
def erase_game(request: HttpRequest, link: Link) -> HttpResponse:
    if not link.game.deleted_at:
        return redirect(link.url)
    games.erase(link.game)
    messages.success(request, _("The game is erased for good."))
    return redirect("home")
