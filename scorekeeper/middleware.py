"""What every page has in common: its headers, the phone's time zone, and plain words when the server cannot go on."""

import logging
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scorekeeper import browsers
from scorekeeper.limits import TooOften
from scorekeeper.views import errors

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

logger = logging.getLogger(__name__)


@lru_cache(maxsize=64)
def _zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(unquote(name))
    except (KeyError, ValueError, OSError):
        return None


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(_zone(request.COOKIES.get("zone", "")[:64])):
            response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Not "no-store": Back must bring a form back with the same key, so that it cannot be sent twice.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # The phone drops a waiting deal only on our own word, never on that of a proxy or a Wi-Fi login page.
        response.headers["X-Scorekeeper"] = "1"
        if request.path.startswith("/g/"):
            response.headers["X-Robots-Tag"] = "noindex, nofollow"
        browsers.renew_cookie(request, response)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooOften):
            response = errors.problem(request, str(exception), 429)
            response.headers["Retry-After"] = exception.minutes * 60
            return response
        if isinstance(exception, OperationalError):
            logger.error("The database failed: %s", exception)
            return errors.problem(request, errors.storage_trouble(exception), 503)
        return None
