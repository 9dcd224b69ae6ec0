"""A company's results in one kind of game as a sheet that the import reads: a row a game, a column a player."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from referee.games import GAMES
from referee.results import Result
from referee.table import ranks_by
from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.exports.spreadsheet import Cell, Verbatim, csv_of
from scorekeeper.spreadsheets.columns import needs_apostrophe


def wide_sheet(games: Sequence[GameSummary], separator: str) -> bytes:
    """The roster has been applied to the games."""
    return csv_of(_rows(games), separator)


def _rows(games: Sequence[GameSummary]) -> Iterator[list[Cell]]:
    results = [(game.played_on, game.result) for game in games if game.result and game.result.played]
    players = list(dict.fromkeys(share.player for _day, result in results for share in result.shares))
    places = [_places_out_of_order(result) for _day, result in results]
    placed = [player for player in players if any(player in own for own in places)]
    yield [_("Date"), *map(_heading, players), *(_("Place: {player}").format(player=_heading(name)) for name in placed)]
    for (day, result), own in zip(results, places, strict=True):
        figures = {share.player: share.result for share in result.shares}
        yield [Verbatim(day.isoformat()), *map(figures.get, players), *map(own.get, placed)]


def _heading(name: str) -> str:
    return f"'{name}" if needs_apostrophe(name) else name


def _places_out_of_order(result: Result) -> dict[str, int]:
    """Empty if the players' own figures give them, as they may not for partners or after somebody left early."""
    figures = GAMES[result.game].best_lowest({share.player: share.result for share in result.shares})
    places = {share.player: share.rank for share in result.shares}
    return {} if places == ranks_by(figures) else places
