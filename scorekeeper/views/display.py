"""How the screens are shown: each phone's language, text size and seat, and whether a table sees its running result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from referee.schema import LONGEST_NAME
from scorekeeper.access import Link, game_view
from scorekeeper.browsers import Display, display, keep_display
from scorekeeper.storage import games


def _way_back(request: HttpRequest) -> str:
    back = request.POST.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""


def language(request: HttpRequest) -> HttpResponse:
    """Django's view also translates the address, which doubles a phone's prefix that looks like a route."""
    response = set_language(request)
    if "Location" in response and (back := _way_back(request)):
        response["Location"] = iri_to_uri(back)
    return response


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """Changes what the form names, and goes back to the page in `next`."""
    old, response = display(request), redirect(_way_back(request) or "home")
    size, seat = request.POST.get("text_size", old.text_size), request.POST.get("seat", old.seat)
    totals = request.POST.get("running_totals", old.running_totals)
    keep_display(response, Display(size[:3], seat[:LONGEST_NAME], totals[:2]))
    return response


@require_POST
@game_view(keeper=True)
def hide_result(request: HttpRequest, link: Link) -> HttpResponse:
    games.hide_result(link.game, request.POST.get("hidden") == "1")
    return redirect(link.url)
