"""Making, finding, locking and deleting tournaments, and which browser knows which."""

import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from referee.reasons import Refusal
from referee.tournament_record import TournamentRecord
from scorekeeper.company.models import Company
from scorekeeper.models import Game
from scorekeeper.storage import games, traces
from scorekeeper.tickets import Barred, new_token
from scorekeeper.tournaments.models import Card, CompanyTournament, Tournament, TournamentBookmark


def make(
    record: TournamentRecord, request_key: str = "", keeper: str = "", company: Company | None = None
) -> tuple[Tournament, bool]:
    """The tournament, and whether it is new: a `request_key` that was used before gives that one again."""
    record = replace(record, id=record.id or str(uuid.uuid4()))
    fields = {"record_id": record.id, "data": record.data(rounds=())}
    with transaction.atomic():
        tournament, is_new = Tournament.objects.get_or_create(request_key=request_key or new_token(), defaults=fields)
        if is_new and keeper:
            tournament.bookmarks.create(browser=keeper, keeper=True)
        if is_new and company:
            join_company(tournament, company)
    return tournament, is_new


def join_company(tournament: Tournament, company: Company) -> None:
    """A tournament that another company has stays there."""
    if CompanyTournament.objects.get_or_create(tournament=tournament, defaults={"company": company})[1]:
        Company.objects.filter(pk=company.pk).update(version=F("version") + 1)


def on_games_brought(company: Company, pks: Collection[int], **_signal: object) -> None:
    """Their tournaments come with them, so that later rounds count and the company's new links cover them."""
    for tournament in Tournament.objects.filter(tables__game__in=pks).distinct():
        join_company(tournament, company)


def company_of(tournament: Tournament) -> Company | None:
    return Company.objects.filter(tournaments__tournament=tournament, deleted_at=None).first()


@contextmanager
def locked(tournament: Tournament) -> Iterator[Tournament]:
    """A fresh copy, in a transaction that no other writer of this tournament can enter. It is saved at the end."""
    with transaction.atomic():
        fresh = Tournament.objects.select_for_update().filter(pk=tournament.pk).first()
        if fresh is None or fresh.deleted_at or fresh.keep_token != tournament.keep_token:
            raise Refusal(Barred.GONE())
        yield fresh
        fresh.version += 1
        fresh.save()


def stamp_at(token: str) -> str | None:
    """Changes whenever the tournament or one of its games does. Plain SQL, since every phone in the room asks it."""
    query = """
        SELECT tournament.version, COUNT(game.id), COALESCE(SUM(game.version), 0)
        FROM tournaments_tournament tournament
        LEFT JOIN tournaments_tournamenttable place ON place.tournament_id = tournament.id
        LEFT JOIN scorekeeper_game game ON game.id = place.game_id
        WHERE tournament.keep_token = %s OR tournament.watch_token = %s GROUP BY tournament.id
    """
    with connection.cursor() as cursor:
        cursor.execute(query, [token, token])
        row = cursor.fetchone()
    return "-".join(map(str, row)) if row else None


def as_it_stands(pk: int) -> Tournament:
    if found := Tournament.objects.filter(pk=pk).first():
        return found
    raise Refusal(Barred.GONE())


def oldest_first() -> QuerySet[Tournament]:
    return Tournament.objects.order_by("pk")


def organized_by(browser: str) -> QuerySet[Tournament]:
    """By its own link or by its company's; with no browser, all."""
    if not browser:
        return oldest_first()
    own = TournamentBookmark.objects.filter(browser=browser, keeper=True)
    companies = CompanyTournament.objects.filter(
        company__deleted_at=None, company__bookmarks__browser=browser, company__bookmarks__keeper=True
    )
    return oldest_first().filter(Q(pk__in=own.values("tournament")) | Q(pk__in=companies.values("tournament")))


def is_organized_by(tournament: Tournament, browser: str) -> bool:
    return organized_by(browser).filter(pk=tournament.pk).exists()


def of_browser(browser: str) -> QuerySet[TournamentBookmark]:
    """The latest first, with the deleted ones that it keeps."""
    known = TournamentBookmark.objects.filter(Q(keeper=True) | Q(tournament__deleted_at=None), browser=browser)
    return known.select_related("tournament").order_by("-tournament")


def of_company(company: Company) -> QuerySet[Tournament]:
    return Tournament.objects.filter(in_company__company=company, deleted_at=None).order_by("-pk")


def cards(tournament: Tournament, count: int) -> list[Card]:
    """Those of the first so many tables. Each is made when it is first asked for."""
    missing = {*range(1, count + 1)} - {*tournament.cards.values_list("number", flat=True)}
    Card.objects.bulk_create([Card(tournament=tournament, number=number) for number in missing], ignore_conflicts=True)
    return list(tournament.cards.filter(number__lte=count).order_by("number"))


def card_at(token: str) -> Card | None:
    return Card.objects.filter(token=token, tournament__deleted_at=None).select_related("tournament").first()


def replace_watch_link(tournament: Tournament, seen: str) -> bool:
    with locked(tournament) as tournament:
        if is_current := tournament.watch_token == seen:
            tournament.replace_watch_link()
    return is_current


@transaction.atomic
def replace_keep_link(tournament: Tournament, browser: str) -> None:
    """A match's legs get new links too, since a leg's, unlike a table's, can delete it and start the next."""
    legs = Game.objects.filter(pk__in=tournament.tables.values("game")) if tournament.is_match else Game.objects.none()
    list(legs.select_for_update().order_by("pk"))  # before the match, as starting the next leg locks them
    with locked(tournament) as tournament:
        tournament.replace_keep_link(keepers=[browser])
        tournament.give_to(browser)
        games.replace_keep_links(legs, keepers=[browser])


def set_deleted(tournament: Tournament, deleted: bool) -> None:
    changes = {"deleted_at": timezone.now() if deleted else None, "request_key": new_token()}
    with transaction.atomic():
        Tournament.objects.filter(pk=tournament.pk).update(version=F("version") + 1, **changes)
        Company.objects.filter(tournaments__tournament=tournament).update(version=F("version") + 1)


def erase(tournament: Tournament, browser: str = "") -> None:
    """Remove it for good. Its games stay, and this browser keeps them, so that none is lost."""
    with transaction.atomic():
        for game in Game.objects.filter(at_table__tournament=tournament) if browser else ():
            game.give_to(browser)
        Tournament.objects.filter(pk=tournament.pk).delete()
        traces.wipe(Tournament._meta.db_table, tournament.pk, tournament.record_id)
