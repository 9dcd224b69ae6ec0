"""Was this card allowed, and who takes the trick?"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from scorekeeper.access import Link, game_view
from scorekeeper.forms.legal_play import LegalPlayForm


def legal_play(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    form = LegalPlayForm(request.GET, link.scored.table if link else None)
    return render(request, "asking/legal_play.html", {"link": link, "form": form, "picked": form.picked})


routes = [path("play/", require_safe(legal_play), name="legal-play")]
game_routes = [path("play/", require_safe(game_view()(legal_play)), name="legal-play")]
