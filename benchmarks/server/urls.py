"""The bare view that everything is compared with, and ways to set a measurement up."""

import json
import tracemalloc

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template import engines
from django.test.utils import CaptureQueriesContext
from django.urls import include, path, resolve

from referee import read_record
from scorekeeper import sheets
from scorekeeper.models import Game
from scorekeeper.services import games

SMALL = engines["django"].from_string("<!doctype html><title>{{ game.kind }}</title><p>Version {{ game.version }}")


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse(SMALL.render({"game": Game.objects.values("kind", "version").get(pk=1)}))


def start(request: HttpRequest) -> HttpResponse:
    game = games.start(read_record(json.loads(request.POST["record"])))
    return JsonResponse([game.keep_url, game.watch_url], safe=False)


def forget(request: HttpRequest, token: str) -> HttpResponse:
    """The next request replays the game from its first deal, as after a restart."""
    sheets.forget(Game.objects.get(keep_token=token).pk)
    return HttpResponse()


def traced(request: HttpRequest, address: str) -> HttpResponse:
    """Serve `address`, and tell the view's peak of memory and its number of queries."""
    view, arguments, parts = request.resolver_match = resolve(f"/{address}")
    tracemalloc.start()
    try:
        with CaptureQueriesContext(connection) as queries:
            response: HttpResponse = view(request, *arguments, **parts)
        response["X-Memory"], response["X-Queries"] = tracemalloc.get_traced_memory()[1], len(queries)
    finally:
        tracemalloc.stop()
    return response


urlpatterns = [
    path("bare/", bare),
    path("", include("scorekeeper.urls")),
    path("start/", start),
    path("forget/g/<token>/", forget),
    path("traced/<path:address>", traced),
]
