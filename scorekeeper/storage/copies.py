"""Stored games as copies that can travel, and what a copy or a merge brings into storage."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.db.models import F

from referee.entries import Entry
from referee.schema import name_key
from scorekeeper.copies.changes import SET_UP, Change, Changes
from scorekeeper.copies.entry_merge import Merged
from scorekeeper.copies.game_copy import GameCopy, Slot
from scorekeeper.copies.game_merge import MergedGame
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.packed import PackedEntries
from scorekeeper.models import Game, Place, Revision
from scorekeeper.storage import games, revisions, sheets
from scorekeeper.storage.revisions import Action, set_up_data
from scorekeeper.tickets import new_token

GAMES_IN_A_QUERY = 100


class _Row(NamedTuple):
    """A revision with its place, without the cost of a model."""

    number: int
    uid: str | None
    position: int | None
    written_at: datetime | None
    stamp: str
    known_as: str
    data: str
    action: str
    made_at: datetime
    below: int | None
    together: bool

    @property
    def marks(self) -> str:
        return self.known_as or mark_of(self.uid or self.stamp)


_COLUMNS = [f"place__{name}" if name in ("uid", "position", "written_at") else name for name in _Row._fields]


def copy_of(game: Game, with_changes: bool = True) -> GameCopy:
    return next(copies_of([game], with_changes))[1]


def copies_of(stored: Iterable[Game], with_changes: bool = True) -> Iterator[tuple[int, GameCopy]]:
    """Each after its game's pk. They are unscored and in little memory: a backup may have any number of them."""
    waiting = iter(stored)
    while batch := list(islice(waiting, GAMES_IN_A_QUERY)):
        rows: defaultdict[int, list[_Row]] = defaultdict(list)
        for game_id, *row in Revision.objects.filter(game__in=batch).order_by("number").values_list("game", *_COLUMNS):
            rows[game_id].append(_Row._make(row))
        for game in batch:
            # A save may have come between reading the game and reading these.
            if own := [row for row in rows.pop(game.pk, ()) if row.number <= game.version]:
                yield game.pk, _copy(game, own, with_changes)


def _copy(game: Game, rows: list[_Row], with_changes: bool) -> GameCopy:
    latest = {row.uid: row for row in rows}
    places = sorted((row for row in latest.values() if row.uid), key=lambda row: row.position or 0)
    entries = PackedEntries(tuple(row.data for row in places if row.data), partial(sheets.entry_from_data, game))
    changes = None
    if with_changes and (game.undo or game.redo):
        slots = {None: SET_UP} | {row.uid: number for number, row in enumerate(places, 1)}
        indexes: dict[int | None, int] = {row.number: index for index, row in enumerate(rows)}
        made = []
        for row in rows:
            data = "" if row.uid and row is latest[row.uid] else row.data
            made.append(Change(slots[row.uid], row.action, row.made_at, indexes.get(row.below), row.together, data))
        changes = Changes(made, indexes.get(game.undo), indexes.get(game.redo))
    return GameCopy(
        record=replace(sheets.empty_record(game), entries=entries),
        set_up=Marks.read(latest[None].marks),
        slots=[Slot(row.marks, not row.data, row.written_at) for row in places],
        names=tuple(game.names),
        finished=game.finished,
        result_hidden=game.result_hidden,
        hidden_changes=game.hidden_changes,
        changes=changes,
    )


def start(copy: GameCopy, start_key: str = "", keeper: str = "", links: tuple[str, str] | None = None) -> Game:
    """Store a copy as a new game, with its marks, times and history. `links` are the keeper's and the watcher's."""
    game = games.unsaved(copy.record, start_key)
    game.names, game.finished = list(copy.names), copy.finished
    if len(copy.names) > len(copy.record.players):
        seated = copy.record.everyone
        game.absent = [index for index, name in enumerate(copy.names) if name not in seated]
    game.result_hidden, game.hidden_changes = copy.result_hidden, copy.hidden_changes
    if links:
        game.keep_token, game.watch_token = links
    places = [
        Place(uid=new_token(), position=number, written_at=slot.written_at) for number, slot in enumerate(copy.slots, 1)
    ]
    entries = iter(copy.record.entries)
    set_up = set_up_data(game.title, game.names[: _names_in_the_set_up(copy)], game.rules, game.day)
    states = [(str(copy.set_up), set_up)]
    states += [(slot.marks, "" if slot.deleted else sheets.entry_to_data(game, next(entries))) for slot in copy.slots]
    changes = copy.changes or Changes(
        [Change(slot, Action.ADD, game.changed_at, None, False, "") for slot in range(len(states))], None, None
    )
    rows: list[Revision] = []
    latest: dict[int, Revision] = {}
    for number, (slot, action, made_at, below, together, data) in enumerate(changes.made):
        row = Revision(number=number, action=action, made_at=made_at, below=below, together=together, data=data)
        row.place, row.current = places[slot - 1] if slot else None, False
        row.replaces = latest[slot].number if slot in latest else None
        latest[slot] = row
        rows.append(row)
    for slot, row in latest.items():
        row.current, (row.known_as, row.data) = True, states[slot]
    game.version, game.undo, game.redo = len(rows) - 1, changes.undo, changes.redo
    return games.insert(game, places, rows, keeper)


def _names_in_the_set_up(copy: GameCopy) -> int:
    """It lacks those who joined after it was last changed."""
    set_ups = [change.data for change in (copy.changes.made if copy.changes else ()) if change.slot == SET_UP]
    return len(json.loads(set_ups[-1])["names"] if set_ups else copy.names)


def apply(game: Game, merged: MergedGame) -> int | None:
    """Change a locked game in place. Returns the revision that one Undo takes back, if the sheet has changed."""
    current = game.revisions.filter(current=True).select_related("place")
    set_up, *mine = sorted(current, key=lambda row: row.place.position if row.place else 0)
    step = _Step(game)
    names_before = list(game.names)
    game.names = [*game.names, *(name for name in merged.renamed if name not in game.names)]
    places = []
    for position, one in enumerate(merged.entries, 1):
        if one.mine is None:
            time = merged.times.get(one)
            step.add(Place.objects.create(game=game, uid=new_token(), position=position, written_at=time), one)
            continue
        row = mine[one.mine]
        step.set(row, step.data_of(one.thing.value) if one.is_changed else row.data, one.thing.marks)
        assert row.place is not None
        if (row.place.position, row.place.written_at) != (position, row.place.written_at or merged.times.get(one)):
            row.place.position, row.place.written_at = position, row.place.written_at or merged.times.get(one)
            places.append(row.place)
    Place.objects.bulk_update(places, ["position", "written_at"])

    new = merged.set_up.value
    assert new is not None
    names = _renamed(game, merged)
    same = (new.title, new.day, new.rules, names) == (game.title, game.day, sheets.empty_record(game).rules, game.names)
    data = set_up.data if same else set_up_data(new.title, names, new.rules.model_dump(mode="json"), new.day)
    step.set(set_up, data, merged.set_up.marks, always=not same)

    hidden = {"result_hidden": merged.result_hidden, "hidden_changes": merged.hidden_changes}
    if places or game.names != names_before or (game.result_hidden, game.hidden_changes) != tuple(hidden.values()):
        game.version += 1
        Game.objects.filter(pk=game.pk).update(**hidden)
    if step.last and merged.stays_finished:
        # Each copy's corrections left it finished, which both together need not.
        revisions.stay_finished(game, new_token())
    if game.version != step.first_version:
        revisions.rescore(game)
    return step.last and game.undo


def _renamed(game: Game, merged: MergedGame) -> list[str]:
    """A newcomer who now has somebody else's name gets a number; first of all one whose joining was undone."""
    names = [merged.renamed.get(name, name) for name in game.names]
    seated = {name_key(entry.newcomer) for one in merged.entries if (entry := one.thing.value) and entry.newcomer}
    newcomers = sorted(range(game.starters, len(names)), key=lambda seat: name_key(game.names[seat]) in seated)
    return revisions.set_apart(names, newcomers)


class _Step:
    """The revisions of one merge."""

    def __init__(self, game: Game) -> None:
        self.game, self.first_version = game, game.version
        self.last: int | None = None

    def data_of(self, entry: Entry | None) -> str:
        return sheets.entry_to_data(self.game, entry) if entry else ""

    def set(self, row: Revision, data: str, marks: Marks, always: bool = False) -> None:
        if always or data != row.data:
            self._append(row.place, data, marks, row)
        elif marks != row.marks:
            revisions.set_marks(row, marks)

    def add(self, place: Place, one: Merged) -> None:
        if one.dropped:
            written = self._append(place, self.data_of(one.dropped), one.thing.marks, None)
            self._append(place, "", one.thing.marks, written)
        elif one.live:
            self._append(place, self.data_of(one.thing.value), one.thing.marks, None)
        else:
            # Written and deleted elsewhere. Its marks are kept, or a third copy could bring it back.
            self.game.version += 1
            marks = str(one.thing.marks)
            self.game.revisions.create(number=self.game.version, place=place, action=Action.MERGE, known_as=marks)

    def _append(self, place: Place | None, data: str, marks: Marks, replaced: Revision | None) -> Revision:
        row = Revision(place=place, action=Action.MERGE, data=data, known_as=str(marks), together=bool(self.last))
        revisions.append(self.game, row, replaced)
        self.last = row.number
        return row


def come_back(pks: Iterable[int]) -> None:
    """Games that were handed over are played here again. The version rises, so that their open sheets hear of it."""
    Game.objects.filter(pk__in=pks).exclude(handed_over_at=None).update(handed_over_at=None, version=F("version") + 1)
