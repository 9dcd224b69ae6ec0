"""From stored rows to a scored sheet, and back."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from django.db import connection
from django.utils.functional import cached_property

from referee.entries import Entry, FinalResult
from referee.reasons import Refusal, located
from referee.record import Record, read_entry, read_rules
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.models import Game, Revision
from scorekeeper.scoreboard.items import Item, item_of
from scorekeeper.storage import memo

LONG_GAME = 300  # changes


class Unscorable(Refusal):
    """A change would leave the entry `uid` impossible."""

    def __init__(self, refusal: Refusal, uid: str) -> None:
        super().__init__(refusal.reason)
        self.uid = uid


class Row(NamedTuple):
    """The current revision of an entry."""

    uid: str
    stamp: str
    data: str
    position: int


@dataclass(frozen=True)
class ScoredGame:
    game: Game
    rows: tuple[Row, ...]
    sheet: Sheet

    @property
    def table(self) -> Table:
        return self.sheet.table

    @property
    def last_uid(self) -> str:
        return self.rows[-1].uid if self.rows else ""

    @property
    def result_uid(self) -> str:
        """Of the entry that is the whole game, if it was written down afterwards."""
        pairs = zip(self.rows, self.sheet.lines, strict=True)
        return next((row.uid for row, line in pairs if isinstance(line.entry, FinalResult)), "")

    def index(self, uid: str) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.uid == uid), None)

    @cached_property
    def last_deal(self) -> int | None:
        """The index of the last entry after which the cards were gathered, or of a round that is still being played."""
        return self.deal_before(len(self.rows))

    def deal_before(self, index: int) -> int | None:
        return next((other for other in reversed(range(index)) if self.sheet.lines[other].entry.ends_deal), None)

    @property
    def absent(self) -> list[int]:
        """What `Game.absent` should hold."""
        return [index for index, name in enumerate(self.game.names) if name not in self.table.results]

    def item(self, index: int) -> Item:
        return item_of(self.sheet, index, self.rows[index].uid)

    def items(self, start: int = 0) -> list[Item]:
        """From `start` on; a negative one counts from the end."""
        return [self.item(index) for index in range(len(self.rows))[start:]]

    @cached_property
    def record(self) -> Record:
        entries = tuple(line.entry for line in self.sheet.lines)
        return replace(empty_record(self.game), entries=entries)


def empty_record(game: Game) -> Record:
    return Record(
        game=game.kind,
        players=tuple(game.names[: game.starters]),
        rules=read_rules(game.kind, game.rules, game.starters),
        first_dealer=game.names[game.first_dealer] if game.first_dealer else None,
        title=game.title,
        started_at=game.started_at,
        day=game.day,
        id=game.record_id,
    )


def entry_to_data(game: Game, entry: Entry) -> str:
    return json.dumps(entry.renamed(game.player_ids).data(), ensure_ascii=False, separators=(",", ":"))


def entry_from_data(game: Game, data: str) -> Entry:
    return read_entry(game.kind, json.loads(data), {player_id: name for name, player_id in game.player_ids.items()})


def current_rows(game: Game) -> tuple[Row, ...]:
    # Plain SQL: every save runs this twice, and the ORM takes longer to compose it than the database to answer.
    query = """
        SELECT entry.uid, revision.stamp, revision.data, entry.position
        FROM scorekeeper_entry entry JOIN scorekeeper_revision revision ON revision.entry_id = entry.id
        WHERE entry.game_id = %s AND revision.current AND revision.data != ''
        ORDER BY entry.position
    """
    with connection.cursor() as cursor:
        cursor.execute(query, [game.pk])
        return tuple(map(Row._make, cursor.fetchall()))


def load(game: Game) -> ScoredGame:
    """The game as it stands, in one query."""
    return score(game, current_rows(game))


def score_ahead(game: Game, uid: str, data: str, position: int | None = None) -> None:
    """Score a long game as it stands, and as it will with `data` at the place `uid`. Empty data is a deletion.

    `position` is needed for a place that may be empty now.
    Call it before taking the lock: SQLite has one writer at a time, so every other table would wait for the scoring.
    """
    if game.version < LONG_GAME:
        return
    with suppress(Refusal):  # the change itself will meet it
        rows = load(game).rows
        changed = [row._replace(data=data) if row.uid == uid else row for row in rows]
        if position is not None and all(row.uid != uid for row in rows):
            changed = sorted([*changed, Row(uid, "", data, position)], key=lambda row: row.position)
        score(game, [row for row in changed if row.data], planned=True)


def score(game: Game, rows: Sequence[Row], remember: bool = True, planned: bool = False) -> ScoredGame:
    """Score `rows` under the game's names and rules, or raise a `Refusal`."""
    set_up = (game.kind, tuple(game.names), game.starters, game.first_dealer, json.dumps(game.rules, sort_keys=True))
    texts = tuple(row.data for row in rows)
    keep, known = memo.nearest(game.pk, set_up, texts)
    try:
        sheet = (known or Sheet(empty_record(game).opening())).rewritten(keep, _entries(game, texts, keep))
    except Refusal as refusal:
        raise Unscorable(refusal, rows[(refusal.entry or 1) - 1].uid) from None
    if remember:
        memo.remember(game.pk, memo.Known(set_up, texts, sheet), planned)
    return ScoredGame(game, tuple(rows), sheet)


def _entries(game: Game, texts: Sequence[str], start: int) -> Iterator[Entry]:
    for number, data in enumerate(texts[start:], start + 1):
        with located(entry=number):
            entry = entry_from_data(game, data)
        yield entry


GAMES_IN_A_QUERY = 500


def load_all(games: Iterable[Game], remember: bool = True) -> Iterator[ScoredGame]:
    """Like `load` for each game in turn. Old games that are read in bulk should not push tonight's out of the memo."""
    return (score(game, rows, remember) for game, rows in with_rows(games))


def with_rows(games: Iterable[Game]) -> Iterator[tuple[Game, list[Row]]]:
    """Without a query for each."""
    waiting = iter(games)
    while batch := list(islice(waiting, GAMES_IN_A_QUERY)):
        revisions = Revision.objects.filter(game__in=batch, current=True, place__isnull=False).exclude(data="")
        columns = revisions.order_by("place__position").values_list(
            "game_id", "place__uid", "stamp", "data", "place__position"
        )
        rows: defaultdict[int, list[Row]] = defaultdict(list)
        for game_id, *row in columns.iterator():
            rows[game_id].append(Row._make(row))
        for game in batch:
            yield game, rows[game.pk]
