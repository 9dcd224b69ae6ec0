"""Undo, redo, and the history of every change."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from referee.reasons import Refusal
from scorekeeper.access import Link, game_view
from scorekeeper.models import Game, Revision
from scorekeeper.responses import refusals
from scorekeeper.responses.errors import from_script
from scorekeeper.responses.kept_finished import tell_if_kept_finished
from scorekeeper.responses.live import render_changes
from scorekeeper.responses.revisions import revision_words
from scorekeeper.storage import games, revisions, sheets
from scorekeeper.wording import fill

REVISIONS_ON_A_PAGE = 50
ACTIONS = {
    "add": gettext_lazy("Written"),
    "edit": gettext_lazy("Edited"),
    "delete": gettext_lazy("Deleted"),
    "restore": gettext_lazy("Restored"),
    "undo": gettext_lazy("Undone"),
    "redo": gettext_lazy("Redone"),
    "merge": gettext_lazy("From another copy"),
}


def _number(request: HttpRequest, game: Game, number: int) -> int:
    """A phone's copy numbers revisions in its own way, so its pages name them by their stamps too."""
    return revisions.number_of(game, request.GET["stamp"]) if "stamp" in request.GET else number


@require_safe
@game_view()
def history(request: HttpRequest, link: Link) -> HttpResponse:
    game = link.game
    page = Paginator(revisions.newest_first(game), REVISIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    replaced = revisions.replaced_by(game, page)
    changes = []
    for new in page:
        old = replaced.get(new.replaces)
        changes.append(
            {
                "action": ACTIONS[new.action],
                "revision": new,
                "replaced": old,
                "now": revision_words(game, new, old),
                "was": revision_words(game, old, new),
            }
        )
    return render(request, "game/history.html", {"link": link, "page": page, "changes": changes})


@require_POST
@game_view(keeper=True)
def take_back(request: HttpRequest, link: Link, number: int, redo: bool) -> HttpResponse:
    try:
        change = revisions.take_back(link.game, _number(request, link.game, number), redo)
    except Refusal as refusal:
        refusals.report(request, link, refusal)
    else:
        before = revisions.replaced_by(link.game, [change]).get(change.replaces)
        first, second = (before, change) if redo else (change, before)
        what = revision_words(link.game, first, second) or fill(
            _("deleting {entry}"), entry=revision_words(link.game, second, first)
        )
        messages.success(request, fill(_("Redone: {change}") if redo else _("Undone: {change}"), change=what))
    if not from_script(request):
        return redirect(link.url)
    link.game.refresh_from_db()
    return render_changes(request, link, sheets.load(link.game), with_messages=True)


@require_POST
@game_view(keeper=True)
def restore(request: HttpRequest, link: Link, number: int) -> HttpResponse:
    before = link.scored
    try:
        revisions.restore(link.game, _number(request, link.game, number))
    except Revision.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        refusals.report(request, link, refusal)
    else:
        messages.success(request, _("Restored. Everything after it is rescored."))
        tell_if_kept_finished(request, before, sheets.load(games.as_it_stands(link.game)))
    return redirect(link.to("history"))
