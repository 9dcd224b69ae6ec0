"""A table's card leads to its game's keeper's link, which there gives the right to keep the score and nothing more."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from scorekeeper.access import Link
from scorekeeper.browsers import browser_id
from scorekeeper.copies.waiting import Change
from scorekeeper.links import prefixes
from scorekeeper.responses.errors import from_script, problem
from scorekeeper.storage import sheets
from scorekeeper.tickets import BETWEEN_NAMES
from scorekeeper.tournaments.models import TournamentTable
from scorekeeper.tournaments.storage import tables, tournaments

Rights = TournamentTable.Rights
# By the names of their routes. Every other page for keepers is the organizer's.
_KEEPING = {"write", "write-change", "edit", "delete", "undo", "redo", "restore", "reopen", "hide-result"}


class TableMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: object, _arguments: object, parts: Mapping[str, Any]
    ) -> HttpResponse | None:
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        # A rematch tells a keeper from a watcher by itself.
        for_keepers = getattr(view, "for_keepers", False) or route == "rematch"
        if not for_keepers or route == "preview" or not request.path_info.startswith(f"/{prefixes.GAME}/"):
            return None
        with suppress(DatabaseError):  # the view meets that too and says so
            table = tables.kept_at(parts["token"])
            if table and not table.tournament.is_match and (why := _why_not(request, table, route, parts)):
                if from_script(request):
                    return problem(request, why, 422)
                context = {"link": Link(table.game, parts["token"]), "message": why}
                return render(request, "tournaments/not_at_the_table.html", context, status=403)
        return None


def _why_not(request: HttpRequest, table: TournamentTable, route: str, parts: Mapping[str, Any]) -> str:
    if route == "rematch":
        return _("This game is part of a tournament. Its organizer seats the next round.")
    if route == "write" and _was_for_other_players(request, table):
        return _(
            "The organizer has changed the seats since this was entered, so it would go to the wrong player. "
            "Ask for the old seats back, or drop it and enter it again."
        )
    if route not in _KEEPING or _touches_the_set_up(request, table, route, parts):
        why = _("This table only keeps the score. Ask the organizer to make this change.")
    elif table.rights == Rights.KEEP or _is_on_again(table) or (route == "write" and _only_adds(request, table)):
        return ""
    else:
        why = _("This table is closed. Ask the organizer to correct its game.")
    return "" if tournaments.is_organized_by(table.tournament, browser_id(request)) else why


def _was_for_other_players(request: HttpRequest, table: TournamentTable) -> bool:
    """An entry names chairs. One that waited with no signal also says who sat in them."""
    if not (seated := request.POST.get("seated")):
        return False
    find, names = table.tournament.record.roster.find, seated.split(BETWEEN_NAMES, len(table.players))
    return list(map(find, names)) != list(map(find, table.players[: len(names)]))


def _only_adds(request: HttpRequest, table: TournamentTable) -> bool:
    """A new entry that waited while the organizer closed the table, or the next part of one."""
    if table.rights != Rights.SEND or request.method != "POST" or request.POST.get("before"):
        return False
    scored, uid = sheets.load(table.game), request.POST.get("uid", "")
    if (index := scored.index(uid)) is None:
        has_seen_the_end = scored.table.finished and request.POST.get("after") == scored.last_uid
        return not request.POST.get("base") and not has_seen_the_end
    is_sent_again = scored.rows[index].stamp == request.POST.get("stamp")
    return is_sent_again or scored.sheet.lines[index].entry.in_progress


def _is_on_again(table: TournamentTable) -> bool:
    """The organizer has reopened it."""
    return not table.game.finished and table.round == tables.last_round(table.tournament)


def _touches_the_set_up(request: HttpRequest, table: TournamentTable, route: str, parts: Mapping[str, Any]) -> bool:
    if route in ("undo", "redo", "restore"):
        return table.game.revisions.filter(number=parts["number"], place=None).exists()
    with suppress(ValueError):  # the view refuses that
        change = Change.model_validate_json(request.POST.get("change", "")) if route == "write-change" else Change()
        back = change.taking_back
        takes_it_back = back and table.game.revisions.filter(stamp=back.top, place=None).exists()
        return bool(change.set_up or change.limits or takes_it_back)
    return False
