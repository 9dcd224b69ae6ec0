"""The views by which a server offers the app, and keeps in step with the phones that have it."""

import gzip
import json
from decimal import Decimal
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scorekeeper import browsers
from scorekeeper.access import Link, game_view
from scorekeeper.copies import moving
from scorekeeper.phone import release
from scorekeeper.storage import rates, whole_games

FOR_EVER = "public, max-age=31536000, immutable"
# The browser's identity stays out of every script's reach; the others belong to one answer or come from the phone.
_NOT_SHARED = {browsers.COOKIE, browsers.OPENED, "messages", "zone"}


def _folder() -> Path:
    folder = release.offered()
    if folder is None:
        raise Http404
    return folder


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


@require_safe
def app_file(request: HttpRequest, name: str) -> HttpResponseBase:
    """The worker, the list of files, or one of those on it."""
    folder = _folder()
    part = release.listed(folder)["files"].get(name)
    if part is None and name not in (release.WORKER, release.LIST):
        raise Http404
    headers = {
        "Content-Type": "text/javascript" if name.endswith(".js") else "application/octet-stream",
        "Cache-Control": FOR_EVER if part else "no-cache",
        "Content-Security-Policy": settings.WORKER_SECURITY_POLICY,
    }
    if (part and part.get("packed")) or "gzip" not in request.headers.get("Accept-Encoding", ""):
        return FileResponse((folder / name).open("rb"), content_type=headers.pop("Content-Type"), headers=headers)
    response = HttpResponse(_compressed(folder / name), headers=headers | {"Content-Encoding": "gzip"})
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


@require_safe
def hello(request: HttpRequest) -> HttpResponse:
    """The cookies that the phone needs to draw the same pages, and to take the server's forms."""
    get_token(request)
    shared = {name: value for name, value in request.COOKIES.items() if name not in _NOT_SHARED}
    jar = shared | {settings.CSRF_COOKIE_NAME: request.META["CSRF_COOKIE"]}
    # Naming an encoding keeps it from being compressed, by which its length could betray the secret.
    return JsonResponse(jar, headers={"Cache-Control": "no-store", "Content-Encoding": "identity"})


@require_safe
@game_view()
def whole_game(request: HttpRequest, link: Link) -> HttpResponse:
    if request.GET.get("version") == str(link.game.version):
        return HttpResponse(status=204)
    return JsonResponse(whole_games.dump(link.game, link.keeper), json_dumps_params={"ensure_ascii": False})


@require_POST
def take_in(request: HttpRequest) -> HttpResponse:
    """A game that was started on a phone makes its home here. The answer is what the phone keeps as its copy."""
    _folder()
    rates.spend(request, "games")
    try:
        sent = json.loads(request.body, parse_float=Decimal)
        game = moving.take_in(sent, browsers.browser_id(request))
    except (ValueError, ArithmeticError, RecursionError, moving.Unfit):
        raise BadRequest from None
    if moving.is_second_rematch(game, sent["follows"]):
        words = _(
            "Another phone has started this rematch too. If the two are one game, delete one, or it counts twice."
        )
        messages.warning(request, words)
    return JsonResponse(whole_games.dump(game, keeper=True), json_dumps_params={"ensure_ascii": False})
