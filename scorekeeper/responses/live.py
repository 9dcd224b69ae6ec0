"""The parts of the game screen that change."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from scorekeeper.access import Link
from scorekeeper.entering import placing
from scorekeeper.entering.placing import NextDeal
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import new_token


def for_script(link: Link, scored: ScoredGame, where: NextDeal) -> dict[str, Any]:
    """Where the deal form stands, as its script keeps it."""
    hints = link.kind.deal_form.hints(where.table, scored.game.player_ids)
    return {
        "fields": where.fields,
        "hints": hints,
        "follows": where.follows,
        "progress": where.progress,
        "version": scored.game.version,
    }


def _ruled_out(scored: ScoredGame) -> str | None:
    """If a ruling took the last deal's place, what that deal would have followed."""
    index = scored.last_deal
    if index is None or scored.sheet.lines[index].entry.is_deal:
        return None
    earlier = scored.deal_before(index)
    return "" if earlier is None else placing.following(scored, earlier).follows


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
        state |= {"next": for_script(link, scored, placing.next_deal(scored)), "ruledOut": _ruled_out(scored)}
    context = {
        "link": link,
        "game": game,
        "sheet": scored.sheet,
        "table": table,
        "latest": placing.last_written(scored),
        "hidden": link.hides(table),
        "state": json.dumps(state),
        "key": new_token(),
    }
    if table.minutes and not table.finished:
        deadline = game.started_at + timedelta(minutes=table.minutes)
        left = int((deadline - timezone.now()).total_seconds())
        context |= {"deadline": deadline, "seconds_left": left, "time_gone": 100 - 100 * left // (60 * table.minutes)}
    return context


def render_changes(
    request: HttpRequest, link: Link, scored: ScoredGame, with_messages: bool = False, then: str = ""
) -> HttpResponse:
    """A poll must not take the messages that are meant for the next page."""
    context = live_context(link, scored) | {"swap": True, "with_messages": with_messages, "then": then}
    return render(request, "game/changes.html", context)
