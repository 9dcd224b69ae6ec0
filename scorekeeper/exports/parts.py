"""Cutting a backup into files that can each be imported."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.copies.company_copy import CompanyCopy
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.exports.records import Backup, GameLine, backup_file, company_file, game_line
from scorekeeper.imports.limits import LIMITS, MOST_COMPANIES, can_be_parsed


def company_parts(company: CompanyCopy, line: GameLine) -> Iterator[str]:
    """Its own file, if that can be imported."""
    if _few_enough(company.games) and can_be_parsed((content := company_file(company, line)).encode()):
        yield content
    else:
        yield from backup_parts(Backup([], [company]), line)


def _few_enough(games: Sequence[GameCopy]) -> bool:
    return len(games) <= LIMITS["games"] and sum(len(game.record.entries) for game in games) <= LIMITS["entries"]


def backup_parts(backup: Backup, line: GameLine = game_line) -> Iterator[str]:
    """Nearly always one file.

    A company stands in every part that has games of it, since importing it again adds what it lacks. A tournament
    stands whole, after the company that it belongs to.
    """
    (games, companies, tournaments, rules), everything = backup, backup.every_game
    is_smallest = len(companies) + len(tournaments) <= 1 and (len(everything) <= 1 or bool(tournaments and not games))
    if is_smallest or (_few_enough(everything) and len(companies) <= MOST_COMPANIES):
        content = backup_file(backup, line)
        if is_smallest or can_be_parsed(content.encode()):
            yield content
            return
    if tournaments and (games or companies):
        halves = backup._replace(tournaments=()), Backup([], [], tournaments)
    elif tournaments:
        middle = len(tournaments) // 2
        halves = backup._replace(tournaments=tournaments[:middle]), Backup([], [], tournaments[middle:])
    elif len(companies) > MOST_COMPANIES or len(everything) <= 1:
        middle = len(companies) // 2
        halves = backup._replace(companies=companies[:middle]), Backup([], companies[middle:])
    else:
        first, second = set(everything[: len(everything) // 2]), set(everything[len(everything) // 2 :])
        later_companies = [company for company in _with_only(second, companies) if company.games]
        halves = (
            Backup([game for game in games if game in first], _with_only(first, companies), rules=rules),
            Backup([game for game in games if game in second], later_companies),
        )
    for half in halves:
        yield from backup_parts(half, line)


def _with_only(games: set[GameCopy], companies: Sequence[CompanyCopy]) -> list[CompanyCopy]:
    return [replace(one, games=[game for game in one.games if game in games]) for one in companies]
