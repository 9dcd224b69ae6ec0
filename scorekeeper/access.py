"""The only way to a game is one of its two links."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, include, path
from django.utils.functional import cached_property

from referee.table import Table
from scorekeeper.games.kind import KINDS, Kind
from scorekeeper.links import prefixes
from scorekeeper.links.access import BaseLink, View, under_link
from scorekeeper.models import Game
from scorekeeper.storage import sheets
from scorekeeper.storage.sheets import ScoredGame

ENTRIES_ON_A_PAGE = 100


class Link(BaseLink[Game]):
    """A game as seen through one link."""

    model = Game

    @classmethod
    def not_found(cls, request: HttpRequest) -> HttpResponse:
        raise Http404

    def only_watches(self, request: HttpRequest) -> HttpResponse:
        raise PermissionDenied

    def deleted_page(self, request: HttpRequest) -> HttpResponse:
        return render(request, "game/deleted.html", {"link": self}, status=410)

    @property
    def game(self) -> Game:
        return self.stored

    @property
    def kind(self) -> Kind:
        return KINDS[self.game.kind]

    def hides(self, table: Table) -> bool:
        """Whether the screens keep this table's result to themselves."""
        return self.game.result_hidden and not table.finished

    @cached_property
    def scored(self) -> ScoredGame:
        return sheets.load(self.game)

    @cached_property
    def url(self) -> str:
        return self.to("sheet")

    def entry_url(self, index: int) -> str:
        """Where the list of deals shows this entry. The list runs from the newest, in pages."""
        page = (len(self.scored.rows) - 1 - index) // ENTRIES_ON_A_PAGE + 1
        return f"{self.to('deals')}{f'?page={page}' if page > 1 else ''}#entry-{self.scored.rows[index].uid}"


def game_view(*, keeper: bool = False, deleted: bool = False, kind: str = "") -> Callable[[View], View]:
    """As `BaseLink.view`; `kind` admits only that game."""
    required = {"kind": kind} if kind else {}
    return lambda view: Link.view(view, keeper=keeper, deleted=deleted, **required)


def in_game(routes: list[URLPattern | URLResolver]) -> URLResolver:
    """These routes, under either link of a game."""
    return under_link(prefixes.GAME, routes)


def in_and_out_of_game(address: str, view: View, name: str, kind: str = "") -> URLResolver:
    """A page that works with no game too; its view then gets no `link`. `kind` is as for `game_view`."""
    return path(
        "", include([path(address, view, name=name), in_game([path(address, game_view(kind=kind)(view), name=name)])])
    )
