"""What every page has in common: its headers, the phone's zone and dates, and plain words if the server fails."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import timezone, translation

from scorekeeper import browsers
from scorekeeper.company.storage import sizes
from scorekeeper.jobs import runner
from scorekeeper.jobs.whole_requests import serve_as_job
from scorekeeper.links import prefixes
from scorekeeper.responses import errors
from scorekeeper.responses.following import answer_poll
from scorekeeper.storage import games
from scorekeeper.storage.rates import TooOften
from scorekeeper.tournaments.storage import tournaments

POLL = re.compile(rf"/{prefixes.GAME}/([\w-]+)/live/", re.ASCII)
TOURNAMENT_POLL = re.compile(rf"/{prefixes.TOURNAMENT}/([\w-]+)/live/", re.ASCII)
SECRET_LINK = re.compile(prefixes.SECRET_LINK.pattern.encode())
MANY_CHANGES = 1500  # of a game; far beyond any evening
FIRST_ENGLISH = re.compile(r"\ben\b(?:-(\w+))?", re.IGNORECASE)
MONTH_FIRST = {"US", "CA", "PH"}

logger = logging.getLogger(__name__)


@lru_cache(maxsize=64)
def _zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(unquote(name))
    except (KeyError, ValueError, OSError):
        return None


def _locale(request: HttpRequest) -> str:
    """The page's language. English becomes American, for its dates, where the phone's own English is."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    english = FIRST_ENGLISH.search(request.headers.get("Accept-Language", ""))
    return "en-us" if language == "en" and english and (english[1] or "").upper() in MONTH_FIRST else language


def _with_headers(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
    # Not "no-store": Back must bring a form back with the same key, so that it cannot be sent twice.
    response.headers.setdefault("Cache-Control", "private, no-cache")
    # The phone drops a waiting deal only on our own word, never on that of a proxy or a Wi-Fi login page.
    response.headers["X-Scorekeeper"] = "1"
    if prefixes.SECRET_LINK.match(request.path_info):
        response.headers["X-Robots-Tag"] = "noindex, nofollow"
    return response


def unchanged_polls(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Answers 204 to a phone whose sheet is up to date, and every poll of a tournament.

    Nearly every request is one of these, and the rest of the stack would cost more than its one query.
    """

    def answer(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (poll := POLL.fullmatch(request.path_info)):
            # If the database is in trouble, the view meets that too and says so.
            with suppress(DatabaseError):
                if (version := games.version_at(poll[1])) is not None and request.GET.get("version") == str(version):
                    unchanged = HttpResponse(status=204, headers={"Cache-Control": "private, no-store"})
                    return _with_headers(request, unchanged)
        elif request.method == "GET" and (poll := TOURNAMENT_POLL.fullmatch(request.path_info)):
            with suppress(DatabaseError):
                if stamp := tournaments.stamp_at(poll[1]):
                    return _with_headers(request, answer_poll(request, stamp, "tournament"))
        return get_response(request)

    return answer


def large_things(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Whatever is asked of a very large game or company is long work, so a job serves the whole request."""

    def answer(request: HttpRequest) -> HttpResponse:
        if runner.current and not settings.ON_PHONE and _is_for_a_large_thing(request):
            return _with_headers(request, serve_as_job(request, runner.current))
        return get_response(request)

    return answer


def _is_for_a_large_thing(request: HttpRequest) -> bool:
    link = prefixes.SECRET_LINK.match(request.path_info)
    # A PDF and a company's file are jobs of their own, and a job's page needs only its progress.
    if not link or request.path_info.endswith((".pdf", "/company.json")) or "job" in request.GET:
        return False
    try:
        if link["prefix"] == prefixes.GAME:
            return (games.version_at(link["token"]) or 0) > MANY_CHANGES
        is_poll = request.path_info.endswith("/live/")
        return link["prefix"] == prefixes.COMPANY and not is_poll and sizes.is_large(link["token"])
    except DatabaseError:  # the view meets that too and says so
        return False


class CompressionMiddleware(GZipMiddleware):
    """Compresses a page only if it holds no secret link but the one in its own address.

    The size of a compressed page tells an eavesdropper whether text that he planted there, such as a game's title,
    matches a secret beside it (BREACH). Whoever can make a browser ask for a link's page knows that link already.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or response.get("Content-Type") == "application/pdf":
            return response
        own = SECRET_LINK.match(request.path.encode())
        if any(not own or token != own["token"] for _prefix, token in SECRET_LINK.findall(response.content)):
            return response
        return super().process_response(request, response)


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = _zone(request.COOKIES.get("zone", "")[:64])
        with timezone.override(zone), translation.override(_locale(request)):
            response = self.get_response(request)
        if errors.from_script(request) and response.status_code in (404, 410):
            # What the page showed is deleted, or its link replaced: the page itself says which.
            response.headers["HX-Refresh"] = "true"
        browsers.renew_cookie(request, response)
        return _with_headers(request, response)

    def process_view(self, request: HttpRequest, *_view: object) -> None:
        with suppress(DatabaseError):  # the view meets that too and says so
            browsers.greet(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooOften):
            return errors.too_often(request, exception)
        if isinstance(exception, DatabaseError) and errors.is_storage_trouble(exception):
            logger.error("The database failed: %s", exception)
            return errors.problem(request, errors.storage_trouble(exception), 503)
        return None
