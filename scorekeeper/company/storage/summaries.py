"""Games with their results, without replaying them.

A summary is valid for one version of its game and one `FORMAT`. Any other is made again when it is next read.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from sys import intern

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet, Value
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils import timezone

from referee.record import Record, are_copies, written_by_the_app
from referee.results import Counts, Result, Share, read_number, result_of, write_number
from scorekeeper.company.models import Summary
from scorekeeper.games.kind import KINDS
from scorekeeper.models import AS_PLAYED, Game
from scorekeeper.storage import bookmarks
from scorekeeper.storage.sheets import GAMES_IN_A_QUERY, ScoredGame, load_all

# Raise it whenever a summary's layout changes, or anything that goes into one is counted differently.
FORMAT = 2
# Parsed summaries, in each process. They are looked up by their own text, so none is ever stale.
MOST_REMEMBERED = 5000


@dataclass(slots=True)
class GameSummary:
    """A game in a list of many. It has a `result` once it is finished."""

    pk: int
    kind: str
    record_id: str
    title: str
    started_at: datetime
    token: str
    result: Result | None
    written_counts: str
    day: date | None = None

    @property
    def played_on(self) -> date:
        return self.day or timezone.localdate(self.started_at)

    @property
    def url(self) -> str:
        return reverse("sheet", args=[self.token])

    @property
    def name(self) -> str:
        return self.title or str(KINDS[self.kind].label)

    @property
    def counts(self) -> Mapping[str, Counts]:
        """By the names in the game. Only for summaries that were read `with_counts`."""
        return _read_counts(self.written_counts)


def token_for(keeper: bool) -> Combinable:
    """So that a watcher's pages never even load a keeper's link."""
    return F("keep_token" if keeper else "watch_token")


def of_games(games: QuerySet[Game], token: Combinable, with_counts: bool = False) -> list[GameSummary]:
    """The oldest first, in one query once every summary is made."""
    rows = list(
        games.order_by(*AS_PLAYED).values_list(
            *("pk", "kind", "record_id", "title", "started_at", "day", token, "finished", "version"),
            *("summary__version", "summary__format", "summary__result"),
            "summary__counts" if with_counts else Value(""),
        )
    )
    stale = {pk for pk, *_, finished, version, made_from, layout, _result, _counts in rows
             if finished and (made_from != version or layout != FORMAT)}  # fmt: skip
    made = {summary.game_id: (summary.result, summary.counts) for summary in _make(sorted(stale))}
    found = []
    for pk, kind, record_id, title, started_at, day, link, finished, *_, result, counts in rows:
        if pk in stale:
            result, counts = made.get(pk, ("", ""))
        read = _read(kind, result) if finished and result else None
        found.append(GameSummary(pk, kind, record_id, title, started_at, link, read, counts, day))
    return found


@lru_cache(maxsize=MOST_REMEMBERED)
def _read(kind: str, text: str) -> Result:
    currency, *rows = json.loads(text)
    shares = (
        Share(name, rank, won, read_number(result), read_number(shown), coins)
        for name, rank, won, result, shown, coins in rows
    )
    return Result(kind, currency, tuple(shares))


@lru_cache(maxsize=MOST_REMEMBERED)
def _read_counts(text: str) -> Mapping[str, Counts]:
    by_player = json.loads(text).items()
    return {player: {intern(key): read_number(count) for key, count in own.items()} for player, own in by_player}


def _make(pks: list[int]) -> Iterator[Summary]:
    """A game that was reopened or erased a moment ago gets none."""
    for start in range(0, len(pks), GAMES_IN_A_QUERY):
        yield from keep(load_all(Game.objects.filter(pk__in=pks[start : start + GAMES_IN_A_QUERY]), remember=False))


def keep(games: Iterable[ScoredGame]) -> list[Summary]:
    """Store the summaries of those that are finished."""
    finished = (scored for scored in games if scored.table.finished)
    return _store(
        [_summary(one.game, result_of(one.table), KINDS[one.game.kind].counts(one.sheet)) for one in finished]
    )


def keep_written_down(game: Game, result: Result) -> None:
    """A game that is only its result has no deals to count."""
    _store([_summary(game, result, {})])


def _store(made: list[Summary]) -> list[Summary]:
    # The standings must still open while the disk is full.
    with suppress(DatabaseError), transaction.atomic():
        columns = ["version", "format", "result", "counts"]
        Summary.objects.bulk_create(made, update_conflicts=True, unique_fields=["game"], update_fields=columns)
    return made


def forget(game: Game) -> None:
    Summary.objects.filter(game=game).delete()


def _summary(game: Game, result: Result, counts: Mapping[str, Counts]) -> Summary:
    def written(data: object) -> str:
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=write_number)

    return Summary(
        game_id=game.pk,
        version=game.version,
        format=FORMAT,
        result=written([result.currency, *result.shares]),
        counts=written(counts),
    )


def of_browser(browser: str) -> list[GameSummary]:
    """The games that a browser has opened or seated, each under the link that it knows."""
    return once_each(of_games(bookmarks.my_games_and_tables(browser), bookmarks.token_known_to(browser)))


def once_each(found: list[GameSummary]) -> list[GameSummary]:
    """Of a game and its copies a finished one counts: the longest, then one that was played on here, then the last."""
    copies = Counter((summary.kind, summary.record_id) for summary in found)
    doubled = [summary.pk for summary in found if copies[summary.kind, summary.record_id] > 1]
    if not doubled:
        return found
    stored = sorted(load_all(Game.objects.filter(pk__in=doubled)), key=_merit, reverse=True)
    counted: list[Record] = []
    dropped = set()
    for scored in stored:
        if any(_is_one_game(scored.record, other) for other in counted):
            dropped.add(scored.game.pk)
        else:
            counted.append(scored.record)
    return [summary for summary in found if summary.pk not in dropped]


def _merit(scored: ScoredGame) -> tuple[bool, int, bool, datetime]:
    return scored.table.finished, scored.table.deals, scored.game.undo is not None, scored.game.changed_at


def _is_one_game(one: Record, other: Record) -> bool:
    """A hand-written file may have given two games one id. A stored copy may have had any entry corrected."""
    began_together = one.started_at == other.started_at and written_by_the_app(one)
    return one.id == other.id and (began_together or are_copies(one, other))
