"""Making, finding, setting up and deleting companies, and which browser knows which."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from scorekeeper.company.models import Company, CompanyBookmark
from scorekeeper.links.models import WithGames
from scorekeeper.models import Bookmark, Game
from scorekeeper.storage import games, traces
from scorekeeper.tickets import new_token


class Gone(Exception):
    """The company was deleted, or its keeper's link replaced, since the request began."""


def make(name: str, request_key: str = "", record_id: str = "") -> tuple[Company, bool]:
    """The company, and whether it is new: a `request_key` that was used before gives that company again."""
    fields = {"name": name, "record_id": record_id or str(uuid.uuid4())}
    return Company.objects.get_or_create(request_key=request_key or new_token(), defaults=fields)


@contextmanager
def locked(company: Company) -> Iterator[Company]:
    """A fresh copy, in a transaction that no other writer of this company can enter. It is saved at the end."""
    with transaction.atomic():
        fresh = Company.objects.select_for_update().filter(pk=company.pk).first()
        if fresh is None or fresh.deleted_at or fresh.keep_token != company.keep_token:
            raise Gone
        yield fresh
        fresh.version = F("version") + 1
        fresh.save()


def with_id(record_id: str, browser: str) -> list[Company]:
    """Those that a browser keeps, deleted ones too; with no browser, all."""
    kept = {"bookmarks__browser": browser, "bookmarks__keeper": True} if browser else {}
    return list(Company.objects.filter(record_id=record_id, **kept).order_by("-pk"))


def oldest_first() -> QuerySet[Company]:
    return Company.objects.order_by("pk")


def stamp(company: Company) -> str:
    """Changes whenever the company or one of its games does."""
    sums = company.games.aggregate(count=Count("pk"), versions=Sum("game__version", default=0))
    return f"{company.version}-{sums['count']}-{sums['versions']}"


def set_up(company: Company, name: str, season_starts: int) -> None:
    with locked(company) as company:
        company.name, company.season_starts = name, season_starts


def set_house_rules(company: Company, kind_name: str, rules: dict[str, Any]) -> None:
    with locked(company) as company:
        company.rules[kind_name] = rules


def _tournaments(company: Company) -> list[WithGames]:
    """With the deleted ones."""
    return [place.tournament for place in company.tournaments.select_related("tournament")]


def replace_watch_link(company: Company, seen: str) -> bool:
    with locked(company) as company:
        if is_current := company.watch_token == seen:
            company.replace_watch_link()
            for tournament in _tournaments(company):
                tournament.replace_watch_link()
    return is_current


def replace_keep_link(company: Company, browser: str, of_games_too: bool) -> None:
    """Every other browser only watches from now on."""
    with locked(company) as company:
        company.replace_keep_link(keepers=[browser])
        if of_games_too:
            for tournament in _tournaments(company):
                tournament.replace_keep_link(keepers=[browser])
            its_games = Game.objects.filter(in_company__company=company, in_company__taken_out=False)
            games.replace_keep_links(its_games, keepers=[browser])
            company.former_games.update(has_old_link=True)
        company.give_to(browser)


def set_deleted(company: Company, deleted: bool) -> None:
    changes = {"deleted_at": timezone.now() if deleted else None, "request_key": new_token()}
    Company.objects.filter(pk=company.pk).update(version=F("version") + 1, **changes)


def erase(company: Company, browser: str) -> None:
    """Remove a deleted company for good. This browser keeps its games and tournaments, so that none is lost."""
    with transaction.atomic():
        pks = company.games.filter(taken_out=False).values_list("game", flat=True)
        marks = [Bookmark(browser=browser, game_id=pk, keeper=True) for pk in pks]
        tournaments = _tournaments(company)
        if Company.objects.filter(pk=company.pk, deleted_at__isnull=False).delete()[0]:
            for tournament in tournaments:
                tournament.give_to(browser)
            unique = ["browser", "game"]
            Bookmark.objects.bulk_create(marks, update_conflicts=True, unique_fields=unique, update_fields=["keeper"])
            traces.wipe(Company._meta.db_table, company.pk, company.record_id)


def of_browser(browser: str) -> QuerySet[CompanyBookmark]:
    """With the deleted ones that it keeps."""
    known = CompanyBookmark.objects.filter(Q(keeper=True) | Q(company__deleted_at=None), browser=browser)
    return known.select_related("company").order_by("company")


def known_to(browser: str) -> list[Company]:
    return [mark.company for mark in of_browser(browser).filter(company__deleted_at=None)]
