"""Games, companies, tournaments and backups as JSON text."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from scorekeeper.copies.company_copy import CompanyCopy
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.saved_rules import SavedRules
from scorekeeper.copies.tournament_copy import TournamentCopy

# A job has written each game beforehand, in a step of its own.
GameLine = Callable[[GameCopy], str]


class Backup(NamedTuple):
    games: Sequence[GameCopy]  # of no company and no tournament
    companies: Sequence[CompanyCopy] = ()
    tournaments: Sequence[TournamentCopy] = ()
    rules: SavedRules | None = None

    @property
    def every_game(self) -> list[GameCopy]:
        """Once each, though a tournament's games may be a company's too."""
        holders: list[CompanyCopy | TournamentCopy] = [*self.companies, *self.tournaments]
        return list(dict.fromkeys([*self.games, *(game for holder in holders for game in holder.games)]))


def compact(data: object, ascii_only: bool = False) -> str:
    return json.dumps(data, ensure_ascii=ascii_only, separators=(",", ":"))


def _list(lines: Iterable[str]) -> str:
    return "[\n" + ",\n".join(lines) + "\n]"


def _file(data: dict[str, Any], **long_lists: Iterable[str]) -> str:
    """A line for each item of the long lists: easy to read and correct, and half the size of indented JSON."""
    parts = (f'"{key}": {_list(long_lists[key]) if key in long_lists else compact(data[key])}' for key in data)
    return "{\n" + ",\n".join(parts) + "\n}\n"


def game_file(game: GameCopy) -> str:
    data = game.data()
    return _file(data, entries=map(compact, data.get("entries", ())))


def game_line(game: GameCopy) -> str:
    return compact(game.data())


def company_file(company: CompanyCopy, line: GameLine = game_line) -> str:
    data = company.data(games=())
    members, money = (map(compact, data.get(key, ())) for key in ("members", "money"))
    return _file(data, members=members, games=map(line, company.games), money=money)


def _tournament_data(tournament: TournamentCopy, line: GameLine) -> dict[str, Any]:
    return tournament.data(lambda game: json.loads(line(game)))


def tournament_file(tournament: TournamentCopy, line: GameLine = game_line) -> str:
    data = _tournament_data(tournament, line)
    return _file(data, rounds=map(compact, data["rounds"]))


def as_lines(backup: Backup, line: GameLine = game_line) -> Iterator[str]:
    """Each tournament with its games, every other game on a line of its own, and then each company.

    A company names its games by their ids. An id can stand for only one game, so one whose id is shared stays in it.
    """
    ids = Counter(game.record.id for game in backup.every_game)
    at_tables = {game for tournament in backup.tournaments for game in tournament.games}
    yield from (compact(_tournament_data(tournament, line)) for tournament in backup.tournaments)
    yield from map(line, backup.games)
    for company in backup.companies:
        yield from (line(game) for game in company.games if ids[game.record.id] == 1 and game not in at_tables)
    for company in backup.companies:
        named = (game.record.id if ids[game.record.id] == 1 else json.loads(line(game)) for game in company.games)
        yield compact(company.data(named))
    if backup.rules and backup.rules.things:
        yield compact(backup.rules.data())


def backup_file(backup: Backup, line: GameLine) -> str:
    """A list rather than JSON Lines, since a phone's file picker knows `.json` and may not offer `.jsonl`."""
    return _list(as_lines(backup, line)) + "\n"
