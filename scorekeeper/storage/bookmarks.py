"""The games that each browser knows."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Case, F, Q, QuerySet, When

from scorekeeper.links.models import WithLinks
from scorekeeper.models import Bookmark, Game
from scorekeeper.spreadsheets import FROM_A_SHEET
from scorekeeper.storage import sheets
from scorekeeper.storage.samples import sample_titles


def my_games(
    browser: str, *, kept: bool = False, with_companies: bool = False, deleted: bool = False
) -> QuerySet[Game]:
    """The games that a browser has opened.

    `kept` leaves out those that it only watches, `with_companies` adds those of its companies and tournaments, and
    `deleted` gives the deleted games in place of the others.
    """
    marked: dict[str, Any] = {"browser": browser, "keeper": True} if kept else {"browser": browser}
    mine = Q(pk__in=Bookmark.objects.filter(**marked).values("game"))
    if with_companies:
        counted = Game.objects.filter(
            in_company__taken_out=False,
            in_company__company__deleted_at=None,
            **{f"in_company__company__bookmarks__{field}": value for field, value in marked.items()},
        )
        mine |= Q(pk__in=counted.values("pk")) | _at_tables(**marked)
    return Game.objects.filter(mine, deleted_at__isnull=not deleted)


def my_games_and_tables(browser: str) -> QuerySet[Game]:
    """With the games of the tournaments that it organizes, whether it has opened them or not."""
    return my_games(browser) | Game.objects.filter(_at_tables(browser=browser, keeper=True), deleted_at=None)


def _at_tables(**marked: Any) -> Q:
    """The games of the tournaments that have such a bookmark."""
    tournaments = {f"at_table__tournament__bookmarks__{field}": value for field, value in marked.items()}
    return Q(pk__in=Game.objects.filter(at_table__tournament__deleted_at=None, **tournaments).values("pk"))


def token_known_to(browser: str) -> Case:
    """For a query of games: the link by which this browser opens each."""
    kept = Bookmark.objects.filter(browser=browser, keeper=True).values("game")
    return Case(When(pk__in=kept, then=F("keep_token")), default=F("watch_token"))


def remember(browser: str, stored: WithLinks, keeper: bool) -> None:
    """Opening the watch link never takes the keeper's away. A link that was replaced meanwhile gives nothing."""
    known = stored.bookmarks.filter(browser=browser).values_list("keeper", flat=True).first()
    if known is None or (keeper and not known):
        # The page must still open while the disk is full; the next visit tries again.
        with suppress(DatabaseError), transaction.atomic():
            link = {"keep_token" if keeper else "watch_token": stored.token_for(keeper)}
            if type(stored)._default_manager.select_for_update().filter(pk=stored.pk, **link).exists():
                stored.bookmarks.update_or_create(browser=browser, defaults={"keeper": keeper})


def names_used(browser: str) -> list[str]:
    latest = my_games(browser).exclude(title__in=sample_titles()).order_by("-changed_at")[:50]
    return list(dict.fromkeys(name for game in latest for name in game.playing))


def last_kept(browser: str, kind_name: str) -> Game | None:
    """The last whose rules somebody chose, which a result that was written down does not have."""
    real = my_games(browser, kept=True).exclude(title__in=sample_titles()).exclude(record_id__startswith=FROM_A_SHEET)
    latest = real.filter(kind=kind_name).order_by("-started_at")[:20]
    return next((game for game in latest if not sheets.load(game).table.written_down), None)
