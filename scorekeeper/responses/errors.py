"""Pages for when a request cannot be served. A script gets the same words as plain text."""

from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from scorekeeper.hosting.sqlite_file import is_damage
from scorekeeper.storage.rates import TooOften


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "problem.html", {"message": message}, status=status)


def too_often(request: HttpRequest, refusal: TooOften) -> HttpResponse:
    response = problem(request, str(refusal), 429)
    response.headers["Retry-After"] = refusal.minutes * 60
    return response


def is_storage_trouble(error: DatabaseError) -> bool:
    """As opposed to a fault in a query of ours."""
    return isinstance(error, OperationalError) or is_damage(error) or "read-only" in str(error)


def storage_trouble(error: DatabaseError) -> str:
    cause = str(error).lower()
    if is_damage(error) and not settings.ON_PHONE:
        return _("The server’s file {file} is damaged. Stop the server, then run: scorekeeper restore").format(
            file=Path(connection.settings_dict["NAME"]).name
        )
    if any(sign in cause for sign in ("readonly", "read-only")):
        return _("The server may not write to its database, so nothing can be saved.")
    if any(sign in cause for sign in ("disk is full", "no space", "disk i/o")):
        return _("The server’s disk is full or failing, so nothing can be saved. Free some space and try again.")
    if any(sign in cause for sign in ("locked", "lock timeout", "deadlock")):
        return _("The database is locked by another program. Try again in a moment.")
    return _("The server cannot use its database just now. Try again in a moment.")


def from_script(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))
