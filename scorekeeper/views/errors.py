"""Django's handlers for requests that cannot be served."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scorekeeper.responses.errors import problem

HTTPS_ADDRESS = re.compile(r"https://[a-z0-9.-]{1,253}(:[0-9]{1,5})?")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("The request is damaged or too large."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, _("This link is for watching only. Ask whoever keeps score to make the change."), 403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    # A form on another site fails the same check, and must not get its address recommended.
    own_page = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if reason.startswith("Origin checking failed") and own_page and HTTPS_ADDRESS.fullmatch(origin):
        words = _(
            "The server does not know that it is reached at {address}, so it takes no forms from there. "
            "If that address is yours, start the server with SCOREKEEPER_URL={address}"
        )
        return problem(request, words.format(address=origin), 403)
    return problem(request, _("The page has expired, or cookies are off. Reload it and try again."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        request, _("There is nothing here. The link may be incomplete or replaced, or the game erased."), 404
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, _("Something broke on the server. Try again in a moment."), 500)
