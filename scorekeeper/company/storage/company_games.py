"""Which games belong to a company, and noticing when the money of one changes."""

from collections import Counter
from collections.abc import Collection, Container, Iterable
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.dispatch import Signal

from referee.dates import noon_of
from referee.record import read_rules
from referee.results import Result, result_of
from scorekeeper.company.models import Company, CompanyGame, Correction, ErasedGame
from scorekeeper.company.storage import summaries
from scorekeeper.company.storage.companies import locked
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.forms.rules import for_the_next_game
from scorekeeper.games.kind import KINDS
from scorekeeper.models import AS_PLAYED, Game, present
from scorekeeper.spreadsheets import FROM_A_SHEET
from scorekeeper.storage import bookmarks, homes, sheets
from scorekeeper.storage.games import replace_keep_links
from scorekeeper.storage.samples import sample_titles

# With `company` and `pks`: games that a keeper has ticked. Any tournament that has one is his.
brought = Signal()


def counted(company: Company) -> QuerySet[Game]:
    return Game.objects.filter(in_company__company=company, in_company__taken_out=False, deleted_at=None)


def not_counted(company: Company) -> QuerySet[Game]:
    """Those that were taken out or deleted."""
    gone = Q(in_company__taken_out=True) | Q(deleted_at__isnull=False)
    return Game.objects.filter(gone, in_company__company=company).select_related("in_company").order_by("-started_at")


def in_progress(company: Company) -> QuerySet[Game]:
    return counted(company).filter(finished=False).order_by("-changed_at")


def reopened(company: Company) -> QuerySet[Game]:
    return in_progress(company).filter(in_company__settled__isnull=False).select_related("in_company")


def erased(company: Company) -> QuerySet[ErasedGame]:
    """Without those that a file has since brought back."""
    return company.erased_games.exclude(record_id__in=counted(company).values("record_id")).order_by("-erased_at")


def corrections(company: Company) -> QuerySet[Correction]:
    return Correction.objects.filter(company_game__company=company).select_related("company_game").order_by("pk")


def company_with(game_pk: int) -> Company | None:
    """Even one that is deleted."""
    return Company.objects.filter(games__game=game_pk, games__taken_out=False).first()


def is_shut_out_of_rematch(game: Game, browser: str) -> bool:
    """A company's old watch link gave away those of its games, which must not lead on from rematch to rematch."""
    company = game.rematch_id and company_with(game.rematch_id)
    return bool(company and company.shuts_out(browser, game.started_at))


def house_rules_for(game: Game) -> dict[str, Any] | None:
    company = company_with(game.pk)
    return company.rules.get(game.kind) if company and not company.deleted_at else None


def company_of(games: Iterable[Game]) -> dict[int, int]:
    """The pk of each game that is in a company → the company's."""
    pks = [game.pk for game in games]
    return dict(CompanyGame.objects.filter(game__in=pks, taken_out=False).values_list("game", "company"))


def ids_that_left(company: Company) -> set[str]:
    """Of the games that were taken out, deleted or erased."""
    ids = not_counted(company).values_list("record_id", flat=True)
    return {*ids, *company.erased_games.values_list("record_id", flat=True)}


def with_most_of(record_ids: Container[str], beginning: str, browser: str) -> Company | None:
    """Among the companies that a browser keeps, or with none among all. Every one of the ids has that `beginning`."""
    places = CompanyGame.objects.filter(company__deleted_at=None, game__record_id__startswith=beginning)
    if browser:
        places = places.filter(company__bookmarks__browser=browser, company__bookmarks__keeper=True)
    counts = Counter(
        pk for pk, record_id in places.values_list("company", "game__record_id") if record_id in record_ids
    )
    return Company.objects.get(pk=counts.most_common(1)[0][0]) if counts else None


def in_any_company() -> set[int]:
    return set(CompanyGame.objects.filter(taken_out=False).values_list("game", flat=True))


def free_to_join(browser: str, company: Company | None) -> list[GameSummary]:
    """The games that a browser keeps and no company has. Of a game and its copies only one is offered."""
    mine = homes.at_home() & bookmarks.my_games(browser, kept=True)
    free = mine.exclude(in_company__taken_out=False).exclude(title__in=sample_titles())
    # A table's link to a tournament's game only keeps its score.
    organized = {"at_table__tournament__bookmarks__browser": browser, "at_table__tournament__bookmarks__keeper": True}
    free = free.filter(Q(at_table=None) | Q(pk__in=Game.objects.filter(**organized).values("pk")))
    if company:
        free = free.exclude(record_id__in=counted(company).values("record_id"))
    return summaries.once_each(summaries.of_games(free, summaries.token_for(keeper=True)))


def names_in(games: QuerySet[Game]) -> list[list[str]]:
    """Of each game, the oldest first."""
    return [present(*row) for row in games.order_by(*AS_PLAYED).values_list("names", "absent")]


def names_by_pk(pks: Collection[int]) -> dict[int, list[str]]:
    return {pk: present(names, absent) for pk, names, absent in with_pks(pks).values_list("pk", "names", "absent")}


def with_pks(pks: Collection[int]) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=pks)


def add(company: Company, pks: Collection[int], sets_house_rules: bool = True) -> None:
    """A game that another company has stays there. The latest game of a new kind gives the house rules for it."""
    joining = summaries.of_games(with_pks(pks), summaries.token_for(keeper=False))
    with locked(company) as company:
        company.games.filter(game__in=pks).update(taken_out=False)
        CompanyGame.objects.filter(game__in=pks, taken_out=True).delete()
        CompanyGame.objects.bulk_create(
            [CompanyGame(company=company, game_id=one.pk, **_settled(one.result)) for one in joining],
            ignore_conflicts=True,
        )
        _renew_old_links(company)
        latest = {summary.kind: summary.pk for summary in joining if summary.kind not in company.rules}
        for game in with_pks(latest.values()) if sets_house_rules else ():
            if game.record_id.startswith(FROM_A_SHEET) or sheets.load(game).table.written_down:
                continue  # nobody chose its rules
            rules = read_rules(game.kind, game.rules, game.starters)
            company.rules[game.kind] = for_the_next_game(KINDS[game.kind], rules, game.starters)


def add_seated(company: Company, games: Iterable[Game]) -> None:
    """The games of a tournament, but for those of which it has a copy. They set no house rules."""
    known = set(counted(company).values_list("record_id", flat=True))
    add(company, [game.pk for game in games if game.record_id not in known], sets_house_rules=False)


def add_seated_since(company: Company, since: datetime) -> None:
    """The games that its tournaments began while it was deleted."""
    seated = Game.objects.filter(at_table__tournament__in_company__company=company, started_at__gte=since)
    add_seated(company, seated.filter(in_company=None))


def remove(pks: Collection[int]) -> None:
    """As if they had never been added."""
    CompanyGame.objects.filter(game__in=pks).delete()


def set_taken_out(company: Company, game_pk: int, browser: str, taken_out: bool) -> bool:
    """Whether the company had the game. Whoever takes one out keeps it, so that it is not lost."""
    with locked(company) as company:
        found = company.games.filter(game=game_pk).select_related("game").first()
        if found is None:
            return False
        if taken_out and not found.taken_out:
            found.game.give_to(browser)
            company.former_games.get_or_create(game=found.game)
        company.games.filter(game=game_pk).update(taken_out=taken_out)
        _renew_old_links(company)
        return True


def _renew_old_links(company: Company) -> None:
    """A game that comes back gets a new keeper's link, if the company's other games got theirs while it was out."""
    back = company.former_games.filter(game__in_company__company=company, game__in_company__taken_out=False)
    pks = list(back.filter(has_old_link=True).values_list("game", flat=True))
    keepers = list(company.bookmarks.filter(keeper=True).values_list("browser", flat=True))
    replace_keep_links(with_pks(pks), keepers)
    back.delete()


def _settled(result: Result | None) -> dict[str, Any]:
    return {"settled": {"currency": result.currency, "coins": result.coins}} if result else {}


def _note_result(game: Game) -> None:
    if place := CompanyGame.objects.filter(game=game).first():
        scored = sheets.load(game)
        summaries.keep([scored])
        before, after = place.settled, _settled(result_of(scored.table))["settled"]
        if before != after:
            CompanyGame.objects.filter(pk=place.pk).update(settled=after)
            if before and (before["coins"] or after["coins"]):
                Correction.objects.create(company_game=place, before=before, after=after)


def on_game_saved(instance: Game, created: bool, update_fields: Collection[str] | None, **_signal: Any) -> None:
    """Runs under the game's lock. A game that is reopened and finished again makes one correction, at the end."""
    if update_fields is None and not created:
        summaries.forget(instance)  # it is being put in place whole, and its version may come round again
    elif instance.finished and "version" in (update_fields or ()):
        _note_result(instance)


def on_game_erased(instance: Game, **_signal: Any) -> None:
    """Runs before the game goes. A link to one game must not take a debt from its company and leave no trace."""
    place = CompanyGame.objects.filter(game=instance, taken_out=False, settled__isnull=False).first()
    if place is None or instance.deleted_at is None:
        return
    ErasedGame.objects.create(
        company_id=place.company_id,
        kind=instance.kind,
        record_id=instance.record_id,
        started_at=noon_of(instance.day) if instance.day else instance.started_at,
        settled=place.settled,
        corrections=[
            {"before": one.before, "after": one.after, "made_at": one.made_at.isoformat()}
            for one in place.corrections.order_by("pk")
        ],
    )
    Company.objects.filter(pk=place.company_id).update(version=F("version") + 1)


def on_rematch(old: Game, new: Game, **_signal: Any) -> None:
    place = CompanyGame.objects.filter(game=old, taken_out=False, company__deleted_at=None).first()
    if place and CompanyGame.objects.get_or_create(game=new, defaults={"company_id": place.company_id})[1]:
        Company.objects.filter(pk=place.company_id).update(version=F("version") + 1)
