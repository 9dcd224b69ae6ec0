"""There are no accounts: a cookie tells browsers apart, and each remembers the games that it has opened."""

import re
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.models import Bookmark, Game, new_token

COOKIE = "browser"
COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow; every visit renews it
_IN_USE = "scorekeeper.browser"


def browser_id(request: HttpRequest) -> str:
    if _IN_USE not in request.META:
        known = request.COOKIES.get(COOKIE, "")
        request.META[_IN_USE] = known if re.fullmatch(r"[\w-]{22}", known, re.ASCII) else new_token()
    return str(request.META[_IN_USE])


def renew_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    if browser := request.META.get(_IN_USE):
        response.set_cookie(COOKIE, browser, COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")


def bookmarks(request: HttpRequest) -> QuerySet[Bookmark]:
    """This browser's games, those in progress first. Deleted ones are left out."""
    mine = Bookmark.objects.filter(browser=browser_id(request), game__deleted_at=None)
    return mine.select_related("game").order_by("game__finished", "-game__changed_at")


def remember(request: HttpRequest, game: Game, keeper: bool) -> None:
    """Opening the watch link never takes the keeper's away."""
    browser = browser_id(request)
    known = Bookmark.objects.filter(browser=browser, game=game).values_list("keeper", flat=True).first()
    if known is None or (keeper and not known):
        # The sheet must still open while the disk is full; the next visit tries again.
        with suppress(DatabaseError), transaction.atomic():
            Bookmark.objects.update_or_create(browser=browser, game=game, defaults={"keeper": keeper})


def names_used(request: HttpRequest) -> list[str]:
    games = bookmarks(request).order_by("-game__changed_at").values_list("game__names", flat=True)[:50]
    return list(dict.fromkeys(name for names in games for name in names))
