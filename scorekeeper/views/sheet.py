"""The game screen, and keeping it up to date."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from scorekeeper import browsers
from scorekeeper.access import Link, game_view
from scorekeeper.forms.entry import DealForm, TicketForm
from scorekeeper.models import new_token
from scorekeeper.sheets import ScoredGame

LATEST = 3
SHARED_FOR = 5  # seconds


def _last_deal(scored: ScoredGame) -> int | None:
    lines = scored.sheet.lines
    return next((index for index in reversed(range(len(lines))) if lines[index].entry.ends_deal), None)


def _next_deal(link: Link, scored: ScoredGame) -> dict[str, str]:
    """The values with which the form for the next deal starts, or goes on with a live round."""
    ids, form_class, index = scored.game.player_ids, link.kind.deal_form, _last_deal(scored)
    fields = {"after": scored.last_uid, "dealer": ids[scored.table.dealer]}
    if index is not None and form_class.goes_on(entry := scored.sheet.lines[index].entry):
        fields |= {"uid": scored.rows[index].uid, "base": scored.rows[index].stamp, "note": entry.note}
        fields |= form_class(scored.sheet.before(index), ids).answers(entry)
    return fields


def live_context(link: Link, scored: ScoredGame) -> dict[str, Any]:
    """For the parts of the screen that change. They are of bounded size, however long the game."""
    game, table = scored.game, scored.table
    shape = json.dumps([game.title, game.names, table.seats, game.rules], sort_keys=True)
    state: dict[str, Any] = {
        "version": game.version,
        "shape": hashlib.sha256(shape.encode()).hexdigest()[:12],
        "finished": table.finished,
    }
    if link.keeper:
        last_deal = _last_deal(scored)
        state["next"] = {
            "fields": _next_deal(link, scored),
            "hints": link.kind.deal_form.hints(table, game.player_ids),
            "follows": "" if last_deal is None else scored.rows[last_deal].stamp,
        }
    context = {
        "link": link,
        "game": game,
        "sheet": scored.sheet,
        "table": table,
        "latest": scored.items(-LATEST)[::-1],
        "state": json.dumps(state),
        "key": new_token(),
    }
    if game.rules.get("ends") == "time" and game.rules.get("minutes") and not table.finished:
        deadline = game.started_at + timedelta(minutes=game.rules["minutes"])
        context |= {"deadline": deadline, "seconds_left": int((deadline - timezone.now()).total_seconds())}
    return context


def render_changes(request: HttpRequest, link: Link, scored: ScoredGame, with_messages: bool = False) -> HttpResponse:
    """A poll must not take the messages that are meant for the next page."""
    context = live_context(link, scored) | {"swap": True, "with_messages": with_messages}
    return render(request, "game/changes.html", context)


@require_safe
@game_view()
def sheet(request: HttpRequest, link: Link) -> HttpResponse:
    """The query string may fill in the deal form: `?who=p2&bid=7H`."""
    browsers.remember(request, link.game, link.keeper)
    context = live_context(link, link.scored)
    if link.keeper:
        fields = _next_deal(link, link.scored)
        form: DealForm[Any] = link.kind.deal_form(link.scored.table, link.game.player_ids, initial=fields)
        given = {name: value for name, value in request.GET.dict().items() if name in form.fields}
        form.initial.update(given)
        context |= {"form": form, "ticket": TicketForm.blank(**fields), "given": json.dumps(given)}
    return render(request, "game/sheet.html", context)


@require_safe
@game_view()
def large(request: HttpRequest, link: Link) -> HttpResponse:
    """Large type, for a tablet in the middle of the table."""
    return render(request, "game/large.html", live_context(link, link.scored))


@require_safe
@game_view()
def live(request: HttpRequest, link: Link) -> HttpResponse:
    """What has changed. A phone that is up to date gets no further than `middleware.unchanged_polls`."""
    if link.keeper or link.game.rules.get("ends") == "time":
        return render_changes(request, link, link.scored)
    # All who watch ask within the same second. With no CSRF token and no clock in it, one answer serves them all.
    key = f"changes:{link.token}:{link.game.version}:{get_language()}"
    return HttpResponse(cache.get_or_set(key, lambda: render_changes(request, link, link.scored).content, SHARED_FOR))
