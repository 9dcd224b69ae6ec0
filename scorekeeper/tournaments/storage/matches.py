"""A match: a tournament of one table, whose next leg is the rematch of the last."""

from typing import Any

from django.utils.translation import gettext as _

from referee.tournament_record import LONGEST_TOURNAMENT_NAME, Settings, TournamentRecord
from scorekeeper.company.storage import company_games
from scorekeeper.models import Game
from scorekeeper.tournaments.models import Tournament, TournamentTable
from scorekeeper.tournaments.storage import tables, tournaments


def on_match_begun(game: Game, legs: int, browser: str, **_signal: Any) -> None:
    """A repeated request brings the same game, which has its match already."""
    if not TournamentTable.objects.filter(game=game).exists():
        _begin(game, legs, [browser])


def _begin(game: Game, legs: int, keepers: list[str]) -> None:
    record = TournamentRecord(
        name=game.title[:LONGEST_TOURNAMENT_NAME].strip() or _("Match"),
        game=game.kind,
        players=tuple(game.playing),
        settings=Settings(rounds=legs, match=True),
    )
    match, _is_new = tournaments.make(record, company=company_games.company_with(game.pk))
    for browser in keepers:
        match.bookmarks.create(browser=browser, keeper=True)
    tables.place(match, 1, False, [game])


def on_rematch(old: Game, new: Game, **_signal: Any) -> None:
    """After the last leg comes a new match."""
    table = TournamentTable.objects.filter(game=old, tournament__deleted_at=None).select_related("tournament").first()
    if table is None or not table.tournament.is_match or TournamentTable.objects.filter(game=new).exists():
        return
    with tournaments.locked(table.tournament) as match:
        record = match.record
        following = match.tables.filter(round=table.round + 1)
        if following.filter(game__deleted_at=None).exists():
            return
        if table.round >= record.settings.rounds:
            _begin(
                new, record.settings.rounds, list(match.bookmarks.filter(keeper=True).values_list("browser", flat=True))
            )
            return
        following.delete()
        match.record = record.with_players(new.playing)
        tables.place(match, table.round + 1, False, [new])


def on_game_erased(instance: Game, **_signal: Any) -> None:
    """A match is reached through its legs, so it goes with the last of them."""
    for match in Tournament.objects.filter(tables__game=instance):
        if match.is_match and not match.tables.exclude(game=instance).exists():
            tournaments.erase(match)
