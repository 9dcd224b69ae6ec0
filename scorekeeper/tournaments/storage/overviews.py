"""From the stored rows of a tournament to its `Overview`."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef

from referee.results import Result, read_number
from referee.seating.ahead import Plan
from referee.standings.tournament import Round, result_so_far
from scorekeeper.company.storage import summaries
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tournaments.models import Tournament, TournamentTable
from scorekeeper.tournaments.overview import Correction, StoredOverview, StoredSitting
from scorekeeper.tournaments.storage import tournaments

_NO_GAME = StoredSitting((), None, finished=True)


def with_stamp(tournament: Tournament) -> tuple[str, StoredOverview]:
    """For a page. Every phone in the room asks after each change, and the work is done once in each process."""
    stamp = tournaments.stamp_at(tournament.keep_token) or ""
    # A phone has no room to follow it, and goes back to an earlier state when its storage is full.
    remembered = _read_at.__wrapped__ if settings.ON_PHONE or not stamp else _read_at
    return stamp, remembered(tournament.pk, tournament.keep_token, stamp)


@lru_cache(maxsize=8)
def _read_at(pk: int, _token: str, _stamp: str) -> StoredOverview:
    """Read after its stamp, so it is never older than that."""
    return read(tournaments.as_it_stands(pk))


def read(tournament: Tournament) -> StoredOverview:
    record, plan = tournament.record, tournament.plan and Plan.read(tournament.plan)
    tables: dict[int, dict[int, StoredSitting]] = {}
    finals = set()
    for table, sitting in _sittings(tournament):
        tables.setdefault(table.round, {})[table.number] = record.sitting(sitting)
        finals |= {table.round} if table.final else set()
    rounds = []
    for number in range(1, max(tables, default=0) + 1):
        own = tables.get(number, {})
        rounds.append(
            Round([own.get(table, _NO_GAME) for table in range(1, max(own, default=0) + 1)], number in finals)
        )
    return StoredOverview(record, rounds, plan or None, provisional=True)


def _sittings(tournament: Tournament) -> Iterator[tuple[TournamentTable, StoredSitting]]:
    games = Game.objects.filter(at_table__tournament=tournament, deleted_at=None)
    entries = Revision.objects.filter(game=OuterRef("game"), current=True, place__isnull=False).exclude(data="")
    entries = entries.exclude(data__startswith='{"type":"end"')
    tables = list(
        tournament.tables.filter(game__deleted_at=None).annotate(begun=Exists(entries), dealer=F("game__first_dealer"))
    )
    # In this order, so that a game which ends meanwhile is among both rather than neither.
    running = {scored.game.pk: scored for scored in sheets.load_all(games.filter(finished=False))}
    finished = summaries.of_games(games.filter(finished=True), summaries.token_for(keeper=False))
    results = {summary.pk: summary.result for summary in finished if summary.result}
    for table in tables:
        players = (*table.players[table.dealer :], *table.players[: table.dealer])
        yield table, _sitting(table, players, table.begun, running.get(table.game_id), results.get(table.game_id))


def _sitting(
    table: TournamentTable, players: tuple[str, ...], begun: bool, running: ScoredGame | None, result: Result | None
) -> StoredSitting:
    facts: dict[str, Any] = {
        "game_pk": table.game_id,
        "begun": begun,
        "is_open": table.rights == TournamentTable.Rights.KEEP,
        "corrections": [_correction(one) for one in table.corrections],
    }
    if result or running is None:
        return StoredSitting(players, result if result and result.played else None, finished=bool(result), **facts)
    hidden, progress = running.game.result_hidden, KINDS[running.game.kind].progress(running.table)
    return StoredSitting(
        players,
        None if hidden else result_so_far(running.table),
        finished=False,
        deals=running.table.deals,
        percent=progress.percent if progress and not (hidden and progress.betrays_result) else None,
        reopened=bool(table.settled),
        **facts,
    )


def _correction(stored: Mapping[str, Any]) -> Correction:
    before, after = ({name: read_number(figure) for name, figure in stored[side]} for side in ("before", "after"))
    changes = [(name, before.get(name), after.get(name)) for name in before | after]
    return Correction(datetime.fromisoformat(stored["made_at"]), [one for one in changes if one[1] != one[2]])
