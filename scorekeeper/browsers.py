"""There are no accounts: a cookie tells browsers apart, and others say how each shows the screens."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from scorekeeper.tickets import new_token

COOKIE = "browser"
COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow; every visit renews it
TEXT_SIZES = ("100", "125", "150", "200")
OPENED = "opened"  # a cookie with the link that a new browser has opened
_OPENING = "scorekeeper.opening"
_IN_USE = "scorekeeper.browser"

# Sent with `browser`, and the `token` that it opened on its first visit.
came_back = Signal()


class Display(NamedTuple):
    text_size: str  # per cent
    seat: str  # the name of the player whose phone this is; may be empty
    running_totals: str  # "on" or empty

    @property
    def sizes(self) -> tuple[str, ...]:
        return TEXT_SIZES


def display(request: HttpRequest) -> Display:
    size = request.COOKIES.get("text_size", "")
    totals = "on" if request.COOKIES.get("running_totals") == "on" else ""
    return Display(size if size in TEXT_SIZES else TEXT_SIZES[0], unquote(request.COOKIES.get("seat", "")), totals)


def keep_display(response: HttpResponseBase, chosen: Display) -> None:
    for name, value in chosen._asdict().items():
        response.set_cookie(name, quote(value), COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")


def browser_id(request: HttpRequest) -> str:
    if _IN_USE not in request.META:
        known = request.COOKIES.get(COOKIE, "")
        request.META[_IN_USE] = known if re.fullmatch(r"[\w-]{22}", known, re.ASCII) else new_token()
    return str(request.META[_IN_USE])


def renew_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    if browser := request.META.get(_IN_USE):
        response.set_cookie(COOKIE, browser, COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")
    if token := request.META.get(_OPENING):
        response.set_cookie(OPENED, token, COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")
    elif OPENED in request.COOKIES:
        response.delete_cookie(OPENED, samesite="Lax")


def put_off_bookmark(request: HttpRequest, token: str) -> bool:
    """A chat that draws a link's preview comes once and keeps no cookie, so a first visit leaves no row behind.

    True if the link goes into a cookie instead, with which the browser's next page or change sends `came_back`.
    """
    if known_browser(request) or request.method == "POST" or settings.ON_PHONE:
        return False
    request.META[_OPENING] = token
    return True


def greet(request: HttpRequest) -> None:
    token = request.COOKIES.get(OPENED, "")
    if re.fullmatch(r"[\w-]{1,32}", token, re.ASCII) and (browser := known_browser(request)):
        came_back.send(None, browser=browser, token=token)


def known_browser(request: HttpRequest) -> str:
    """Empty for a program or a first visit, which cannot be told from any other."""
    return browser_id(request) if request.COOKIES.get(COOKIE) == browser_id(request) else ""
