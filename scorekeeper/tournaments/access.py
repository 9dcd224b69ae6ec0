"""The only way to a tournament is one of its two links."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from referee.reasons import Refusal
from scorekeeper.browsers import display
from scorekeeper.links.access import BaseLink, View
from scorekeeper.responses.errors import from_script, problem
from scorekeeper.responses.remembering import remember
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.overview import StoredOverview
from scorekeeper.tournaments.storage import overviews
from scorekeeper.wording import refusal_message


class TournamentLink(BaseLink[Tournament]):
    """A tournament as seen through one link. Its keeper is the organizer."""

    model = Tournament
    route_prefix = "tournament-"

    @classmethod
    def not_found(cls, request: HttpRequest) -> HttpResponse:
        if why := out_of_reach():
            return problem(request, why, 503)
        words = _("No tournament is here. The link may be incomplete or replaced: ask for the new one.")
        return problem(request, words, 404)

    def only_watches(self, request: HttpRequest) -> HttpResponse:
        return problem(request, _("This link only watches. Ask the organizer to make the change."), 403)

    def deleted_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "tournaments/deleted.html", {"tournament": self}, status=410)

    @cached_property
    def _read(self) -> tuple[str, StoredOverview]:
        return overviews.with_stamp(self.stored)

    @property
    def stamp(self) -> str:
        return self._read[0]

    @property
    def overview(self) -> StoredOverview:
        return self._read[1]

    @property
    def hides(self) -> bool:
        """Whether this link's pages show no figures yet."""
        return self.overview.is_hidden and not self.keeper

    def render(self, request: HttpRequest, template: str, *, follows: bool = False, **context: object) -> HttpResponse:
        """A page that `follows` is drawn again after every change, so it holds no form to fill in."""
        common: dict[str, object] = {
            "tournament": self,
            "overview": self.overview,
            "record": self.overview.record,
            "hidden": self.hides,
            "me": self.overview.record.roster.find(display(request).seat),
            # Nobody else can change what a phone keeps.
            "follows": follows and not settings.ON_PHONE,
        }
        if from_script(request):
            common["messages"] = []  # they are meant for the next page
        return render(request, f"tournaments/{template}.html", common | context)


def out_of_reach() -> str:
    """Why no tournament can be opened or made now, if none can: a server's app keeps them on that server."""
    if settings.ON_PHONE and settings.HAS_SERVER:
        return _("Tournaments are kept on the server, and it does not answer now. Your table’s sheet still works.")
    return ""


def tournament_view(*, keeper: bool = False, deleted: bool = False) -> Callable[[View], View]:
    """As `BaseLink.view`. A `Refusal` that the view leaves uncaught is shown on the first page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def in_tournament(request: HttpRequest, tournament: TournamentLink, **parts: Any) -> HttpResponse:
            if not from_script(request):
                remember(request, tournament)
            try:
                return view(request, tournament, **parts)
            except Refusal as refusal:
                messages.error(request, refusal_message(refusal))
                return redirect(tournament.to("now"))

        return TournamentLink.view(in_tournament, keeper=keeper, deleted=deleted)

    return decorate
