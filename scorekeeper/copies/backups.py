"""All that a browser knows or a server keeps, as copies."""

from collections.abc import Iterable

from django.db.models import QuerySet

from scorekeeper.company.backups import files_of, lines_of
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies
from scorekeeper.company.storage import copies as company_copies
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.exports.parts import backup_parts
from scorekeeper.exports.records import Backup
from scorekeeper.jobs.job import Steps
from scorekeeper.models import Game
from scorekeeper.storage import bookmarks, saved_rules
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import copies as tournament_copies
from scorekeeper.tournaments.storage import overviews, tournaments


def tournaments_of(browser: str) -> list[Tournament]:
    """Without those whose standings are still hidden from it."""
    kept = list(tournaments.organized_by(browser).filter(deleted_at=None))
    marks = tournaments.of_browser(browser).filter(keeper=False).exclude(tournament__in=kept)
    return kept + [mark.tournament for mark in marks if not overviews.with_stamp(mark.tournament)[1].is_hidden]


def of_browser(browser: str) -> Steps[list[bytes]]:
    """Its files: nearly always one, and none if there is nothing to back up."""
    backup = yield from everything(bookmarks.my_games(browser), companies.known_to(browser), tournaments_of(browser))
    if not (backup.games or backup.companies or backup.tournaments or saved_rules.has_any(browser)):
        return []
    line = yield from lines_of(backup.every_game)
    return (yield from files_of(backup_parts(backup._replace(rules=saved_rules.copy_of(browser)), line)))


def everything(games: QuerySet[Game], companies: Iterable[Company], events: Iterable[Tournament]) -> Steps[Backup]:
    made: dict[int, GameCopy] = {}
    of_tournaments, of_companies = [], []
    for tournament in events:
        copy = yield from tournament_copies.copy_of(tournament, made)
        if copy.games or not tournament.is_match:  # a match is reached only through its legs
            of_tournaments.append(copy)
    for company in companies:
        of_companies.append((yield from company_copies.copy_of(company, made)))
    placed = set(made.values())
    alone = yield from company_copies.copies_of(games.order_by("pk"), made)
    return Backup([game for game in alone if game not in placed], of_companies, of_tournaments)
