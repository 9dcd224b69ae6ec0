"""The home page: this browser's games, and the way to everything that needs none."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.sheet import Sheet
from scorekeeper.access import Link
from scorekeeper.browsers import browser_id
from scorekeeper.games.kind import KINDS
from scorekeeper.responses.starting import start_game
from scorekeeper.storage import bookmarks
from scorekeeper.storage.sheets import load_all
from scorekeeper.tickets import new_token

GAMES_ON_A_PAGE = 15
ABANDONED = timedelta(days=3)


class Listed(NamedTuple):
    link: Link
    sheet: Sheet
    has_double: bool = False  # another copy of it is in the list

    @property
    def hidden(self) -> bool:
        return self.link.hides(self.sheet.table)


def _claim_to_the_top(listed: Listed) -> datetime:
    """A game in progress leads, until it was abandoned long before another was played."""
    game = listed.link.game
    return game.changed_at if game.finished else game.changed_at + ABANDONED


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    browser = browser_id(request)
    mine = bookmarks.my_games(browser).order_by("finished", "-changed_at")
    page = Paginator(mine, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    kept = set(bookmarks.my_games(browser, kept=True).values_list("pk", flat=True))
    shared_ids = mine.filter(record_id__in=[game.record_id for game in page]).values_list("record_id", flat=True)
    copies = Counter(shared_ids)
    games = [
        Listed(Link(one.game, one.game.token_for(one.game.pk in kept)), one.sheet, copies[one.game.record_id] > 1)
        for one in load_all(page)
    ]
    latest = None if page.has_previous() else max(games, key=_claim_to_the_top, default=None)
    others = [game for game in games if game is not latest]
    context = {
        "kinds": KINDS.values(),
        "with_sample": [kind for kind in KINDS.values() if kind.sample],
        "page": page,
        "latest": latest,
        "playing": [game for game in others if not game.link.game.finished],
        "finished": [game for game in others if game.link.game.finished],
        "key": new_token(),
    }
    return render(request, "home.html", context)


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    deleted = bookmarks.my_games(browser_id(request), kept=True, deleted=True)
    return render(request, "settings.html", {"deleted": deleted})


@require_POST
def sample(request: HttpRequest, kind_name: str) -> HttpResponse:
    kind = KINDS.get(kind_name)
    if kind is None or kind.sample is None:
        raise Http404
    game = start_game(request, kind.sample())
    messages.info(request, _("This game is yours to try: go on with it below, or tap the latest scores to see why."))
    return redirect(game.keep_url)
