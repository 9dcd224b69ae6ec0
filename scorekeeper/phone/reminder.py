"""Whether a phone holds something that is in no backup.

A browser does not tell whether a file that it handed out was saved, so the user is asked.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scorekeeper.company.storage import companies
from scorekeeper.storage import homes
from scorekeeper.tournaments.storage import tournaments

# Cookies, which a phone keeps with its games. Each holds a fingerprint.
_MADE, _SAVED = "backup_made", "backup_saved"
_NOTHING = ""


class Reminder(NamedTuple):
    due: bool
    backup_made: bool  # of everything as it stands, but not known to be saved


def _fingerprint() -> str:
    """Changes with every deal, correction, payment and name."""
    kinds = (homes.at_home(), companies.oldest_first(), tournaments.oldest_first())
    versions = [list(kind.filter(deleted_at=None).order_by("pk").values_list("pk", "version")) for kind in kinds]
    return hashlib.sha256(repr(versions).encode()).hexdigest()[:16] if any(versions) else _NOTHING


def of(request: HttpRequest) -> Reminder:
    now = _fingerprint()
    return Reminder(
        due=now not in (_NOTHING, request.COOKIES.get(_SAVED)), backup_made=now == request.COOKIES.get(_MADE)
    )


@require_POST
def saved(request: HttpRequest) -> HttpResponse:
    """It speaks of the last backup that was made, and not of what was played since."""
    response = redirect(reverse("home", query={"on-phone": 1} if settings.HAS_SERVER else None))
    response.set_cookie(_SAVED, request.COOKIES.get(_MADE, _NOTHING))
    return response


class ReminderMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # What an import brings is in its file or link too.
        stays_safe = request.path == reverse("data") and not of(request).due
        response = self.get_response(request)
        if stays_safe:
            response.set_cookie(_SAVED, _fingerprint())
        elif request.path == reverse("backup") and response.has_header("Content-Disposition"):
            response.set_cookie(_MADE, _fingerprint())
        return response
