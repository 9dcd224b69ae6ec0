"""A form that is sent to the copy of a server's game becomes an item for the outbox, or is refused.

The copy itself is changed only by items from the outbox, so it never shows what the server will not be sent.
"""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.contrib.messages.storage import default_storage
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.models import Game
from scorekeeper.responses.errors import from_script
from scorekeeper.responses.revisions import data_words, revision_words
from scorekeeper.storage import games, homes, revisions, sheets, waiting
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import WRITTEN_AT, new_token
from scorekeeper.wording import fill

Item = dict[str, Any]  # as in the outbox: id, form, fields, label
_CSRF = "csrfmiddlewaretoken"
_MAY_WAIT = ("write", "delete", "undo", "redo", "restore", "reopen", "play-on", "set-up", "hide-result")


class CopyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: Any, parts: dict[str, Any]
    ) -> HttpResponse | None:
        """worker/homes.js stores the item in the header `X-Waits` before it passes the answer on."""
        game = games.by_link(parts["token"]) if request.method == "POST" and "token" in parts else None
        route = request.resolver_match.url_name if request.resolver_match else None
        # A rematch is a new game, of the phone's own.
        if game is None or not homes.is_copy(game) or route == "rematch" or _is_from_the_outbox(request, route):
            return None
        before, rows_written = sheets.load(game), connection.connection.total_changes
        with transaction.atomic():
            response = view(request, *args, **parts)
            if connection.connection.total_changes == rows_written:
                return response
            after = sheets.load(games.as_it_stands(game)) if route in _MAY_WAIT else None
            if after and after.game.version == game.version:
                return response
            item = after and (
                _entry(request, parts["name"], after) if route == "write" else _change(route, before, after)
            )
            transaction.set_rollback(True)
        cache.clear()  # it goes by the game's version, which will come round again
        # The copy counts nothing behind an entry that it has refused, so it would not show this change.
        if item and (route == "write" or "X-Behind" not in request.headers):
            response["X-Waits"] = quote(json.dumps(item | {"url": game.keep_url, "title": str(game)}))
            return response
        request._messages = default_storage(request)  # type: ignore[attr-defined]  # they tell of what has not happened
        if item:
            messages.error(request, _("Not done: an entry that waits on this phone needs the server first."))
        else:
            messages.error(request, _("Not done: that needs the server, which does not answer. The game can go on."))
        return redirect(game.keep_url)


def _is_from_the_outbox(request: HttpRequest, route: str | None) -> bool:
    return route == "write-change" or (route == "write" and from_script(request))


def _entry(request: HttpRequest, form: str, after: ScoredGame) -> Item:
    fields = [(name, value) for name, values in request.POST.lists() for value in values if name != _CSRF]
    if WRITTEN_AT not in request.POST:
        fields.append((WRITTEN_AT, timezone.now().isoformat()))
    index = after.index(request.POST["uid"])
    label = "" if index is None else data_words(after.game, True, after.rows[index].data, "")
    return {"id": request.POST["stamp"], "form": form, "fields": fields, "label": label}


def _change(route: str | None, before: ScoredGame, after: ScoredGame) -> Item:
    describe = waiting.limits_raised if route == "play-on" else waiting.between
    stamp, change = new_token(), describe(before, after)
    label = _("Reopen") if route in ("reopen", "play-on") else _label(before.game, after.game)
    fields = [("stamp", stamp), ("change", change.model_dump_json(exclude_defaults=True))]
    return {"id": stamp, "form": "change", "fields": fields, "label": label}


def _label(old: Game, game: Game) -> str:
    """It says what is to be done, since the server may yet refuse."""
    made = waiting.made_since(game, old.version)
    if not made:
        return _("Hide the result until the end") if game.result_hidden else _("Show the running result")
    new, replaced = made[0], revisions.replaced_by(game, made).get(made[0].replaces)
    verbs = {
        "delete": _("Delete: {change}"),
        "restore": _("Restore: {change}"),
        "undo": _("Undo: {change}"),
        "redo": _("Redo: {change}"),
    }
    if new.action not in verbs:
        return _("Names, date and rules")
    said, was = revision_words(game, new, replaced), revision_words(game, replaced, new)
    return fill(verbs[new.action], change=(was or said) if new.action == "undo" else (said or was))
