"""Bringing one browser's games, companies, tournaments and saved rules to another."""

from datetime import timedelta
from itertools import chain, count
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from scorekeeper.company.models import Company, CompanyBookmark, Move
from scorekeeper.company.storage import companies
from scorekeeper.links.models import with_links
from scorekeeper.models import Bookmark, Game, HouseRules
from scorekeeper.storage import bookmarks

LIFETIME = timedelta(hours=24)
OWNER = ""  # in place of a browser


class Belongings(NamedTuple):
    games: int
    kept_games: int
    latest: Game | None
    companies: list[CompanyBookmark]
    saved_rules: int
    tournaments: int

    def __bool__(self) -> bool:
        return bool(self.games or self.companies or self.saved_rules or self.tournaments)


def belongings(browser: str) -> Belongings:
    games = bookmarks.my_games(browser)
    others = [stored for stored in with_links() if stored not in (Game, Company)]
    return Belongings(
        games.count(),
        bookmarks.my_games(browser, kept=True).count(),
        games.order_by("-changed_at").first(),
        list(companies.of_browser(browser).filter(company__deleted_at=None)),
        HouseRules.objects.filter(browser=browser, forgotten=False).count(),
        sum(stored.known_to(browser).count() for stored in others),
    )


def latest_browsers(most: int) -> list[str]:
    """Those whose games changed last come first; then those that know only a company or a tournament."""
    by_games = Bookmark.objects.values("browser").annotate(latest=Max("game__changed_at")).order_by("-latest")
    browsers = [row["browser"] for row in by_games[:most]]
    for marks in (stored.bookmarks.field.model for stored in with_links() if stored is not Game):
        browsers += marks.objects.order_by("-pk").values_list("browser", flat=True)[:most]
    return list(dict.fromkeys(browsers))[:most]


def offer(browser: str) -> Move:
    """The browser's one link, valid from now for its whole lifetime."""
    Move.objects.filter(expires_at__lte=timezone.now()).delete()
    return Move.objects.update_or_create(browser=browser, defaults={"expires_at": timezone.now() + LIFETIME})[0]


def offered(browser: str) -> Move | None:
    return Move.objects.filter(browser=browser, expires_at__gt=timezone.now()).first()


def by_link(token: str) -> Move | None:
    return Move.objects.filter(token=token, expires_at__gt=timezone.now()).first()


def withdraw(browser: str) -> None:
    Move.objects.filter(browser=browser).delete()


@transaction.atomic
def bring(source: str, browser: str) -> None:
    """Copy, and take nothing from either. Saved rules that differ under one name both stay, one with a number."""
    for stored in with_links():
        model, target = stored.bookmarks.field.model, stored.bookmarks.field.attname
        theirs = model.objects.filter(browser=source)
        copies = [model(browser=browser, **mark) for mark in theirs.values(target, "keeper")]
        model.objects.bulk_create(copies, ignore_conflicts=True)
        kept = theirs.filter(keeper=True).values(target)
        model.objects.filter(browser=browser, **{f"{target}__in": kept}).update(keeper=True)
    for saved in HouseRules.objects.filter(browser=source, forgotten=False).order_by("pk"):
        here = HouseRules.objects.filter(browser=browser, kind=saved.kind)
        taken = {other.name for other in here if other.rules != saved.rules}
        names = chain([saved.name], (f"{saved.name[:36]} {number}" for number in count(2)))
        name = next(name for name in names if name not in taken)
        here.update_or_create(
            browser=browser, kind=saved.kind, name=name, defaults={"rules": saved.rules, "forgotten": False}
        )
