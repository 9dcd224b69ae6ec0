"""The only way to a company is one of its two links."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from referee.reasons import Refusal
from scorekeeper.access import Link
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies
from scorekeeper.links.access import BaseLink, View
from scorekeeper.models import Game
from scorekeeper.responses.errors import from_script, problem
from scorekeeper.responses.remembering import remember
from scorekeeper.wording import refusal_message


class CompanyLink(BaseLink[Company]):
    """A company as seen through one link."""

    model = Company
    route_prefix = "company-"

    @classmethod
    def not_found(cls, request: HttpRequest) -> HttpResponse:
        if why := out_of_reach():
            return problem(request, why, 503)
        words = _("There is no group here. The link may be incomplete or replaced: ask for the new one.")
        return problem(request, words, 404)

    def only_watches(self, request: HttpRequest) -> HttpResponse:
        return problem(
            request, _("This link is for watching only. Ask whoever keeps the group’s records to make the change."), 403
        )

    def deleted_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "company/deleted.html", {"company": self}, status=410)

    @property
    def name(self) -> str:
        return self.stored.name

    def to_player(self, name: str) -> str:
        return f"{self.to('player')}?{urlencode({'name': name})}"

    def game(self, game: Game) -> Link:
        """Whoever keeps the company keeps its games, and whoever watches it watches them."""
        return Link(game, game.token_for(self.keeper))


def out_of_reach() -> str:
    """Why no company can be opened or made now, if none can: a server's app keeps them all on that server."""
    if settings.ON_PHONE and settings.HAS_SERVER:
        return _("Groups are kept on the server, and it does not answer now. Try again when it does.")
    return ""


def company_view(*, keeper: bool = False, deleted: bool = False) -> Callable[[View], View]:
    """As `BaseLink.view`. A `Refusal` that the view leaves uncaught is shown on the company's first page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def in_company(request: HttpRequest, company: CompanyLink, **parts: Any) -> HttpResponse:
            if not from_script(request):
                remember(request, company)
            try:
                return view(request, company, **parts)
            except companies.Gone:
                return company.not_found(request)
            except Refusal as refusal:
                messages.error(request, refusal_message(refusal))
                return redirect(company.to("tonight"))

        return CompanyLink.view(in_company, keeper=keeper, deleted=deleted)

    return decorate
