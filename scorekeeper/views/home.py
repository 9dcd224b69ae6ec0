"""The home page: this browser's games, and the way to everything that needs none."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper import browsers
from scorekeeper.access import Link
from scorekeeper.kinds import KINDS
from scorekeeper.models import Bookmark
from scorekeeper.shelf import load_all

GAMES_ON_A_PAGE = 15


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    page = Paginator(browsers.bookmarks(request), GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    deleted = Bookmark.objects.filter(browser=browsers.browser_id(request), keeper=True, game__deleted_at__isnull=False)
    games = list(zip(page, load_all(bookmark.game for bookmark in page), strict=True))
    context = {
        "kinds": KINDS.values(),
        "page": page,
        "playing": [(Link(mark.game, mark.token), scored.table) for mark, scored in games if not mark.game.finished],
        "finished": [(Link(mark.game, mark.token), scored.table) for mark, scored in games if mark.game.finished],
        "deleted": [bookmark.game for bookmark in deleted.select_related("game")],
    }
    return render(request, "home.html", context)
