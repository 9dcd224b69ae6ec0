"""Pages that only the app on a phone has."""

from itertools import islice

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.company_record import is_company
from referee.tournament_record import is_tournament
from scorekeeper.access import Link, game_view
from scorekeeper.copies import moving, uploads
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.reader import first_id
from scorekeeper.forms.imports import ImportForm
from scorekeeper.imports import parser
from scorekeeper.imports.limits import LIMITS, MEGABYTE
from scorekeeper.jobs.job import run_to_end
from scorekeeper.phone import handover
from scorekeeper.responses.errors import problem
from scorekeeper.responses.live import render_changes
from scorekeeper.storage import homes
from scorekeeper.tournaments.storage import tables


@require_safe
@game_view()
def share(request: HttpRequest, link: Link) -> HttpResponse:
    """A link to this phone's game would lead nowhere on another phone, so the link carries the game."""
    if homes.is_copy(link.game):
        return render(request, "game/share.html", {"link": link, "server_away": True})
    address = handover.link(request.build_absolute_uri(reverse("home")), link.game)
    context = {"link": link, "address": address, "code": address and handover.qr_code(address)}
    movable = settings.HAS_SERVER and link.keeper and not tables.of(link.game)  # a leg stays with its match
    return render(request, "phone/hand_over.html", context | {"movable": movable})


@require_POST
@game_view(keeper=True)
def to_move(request: HttpRequest, link: Link) -> HttpResponse:
    """worker/homes.js takes it to the server."""
    return JsonResponse(moving.parcel(link.game), json_dumps_params={"ensure_ascii": False})


@require_safe
@game_view(keeper=True)
def changed(request: HttpRequest, link: Link) -> HttpResponse:
    """worker/homes.js answers Undo and Redo on a copy with this, once the copy counts them."""
    return render_changes(request, link, link.scored, with_messages=True)


@require_POST
def own_game(request: HttpRequest) -> HttpResponse:
    """Tells worker/homes.js whether an import is of one game that lives on this phone, and so is not for the server."""
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid() or len(form.raw) > LIMITS["game_mb"] * MEGABYTE or not _is_one_game(form.raw):
        return JsonResponse({"own": False})
    try:
        brought = run_to_end(uploads.read(form.raw))
    except uploads.Refused:
        return JsonResponse({"own": False})
    own = set(map(first_id, homes.at_home().filter(deleted_at=None).values_list("record_id", flat=True)))
    is_own = [isinstance(copy, GameCopy) and first_id(copy.record.id) in own for copy in brought]
    return JsonResponse({"own": is_own == [True]})


def _is_one_game(raw: bytes) -> bool:
    """Told without scoring, which for a backup would keep the worker busy outside any job."""
    first, *more = islice(parser.read_inputs(raw), 2)
    return not (more or is_company(first) or is_tournament(first))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if settings.HAS_SERVER:
        return problem(
            request, _("This phone has nothing here. If it is on the server, it opens when that answers."), 404
        )
    return problem(request, _("This phone has nothing here. A game from another phone has to be handed over."), 404)


def failed(request: HttpRequest) -> HttpResponse:
    message = _("Something inside the app failed. Your stored games have not been changed.")
    if request.headers.get("HX-Request"):
        return problem(request, message, 500)
    return render(request, "phone/failed.html", {"message": message}, status=500)
