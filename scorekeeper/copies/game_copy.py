"""A game as it travels: its record, and under the key `history` the marks, times and changes of its entries."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import auto
from typing import Annotated, Any, NamedTuple

from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field

from referee.entries import Entry
from referee.reasons import Code, Invalid
from referee.record import Record, replay
from referee.results import Result
from referee.schema import read_object
from referee.sheet import as_stored
from scorekeeper.copies import changes
from scorekeeper.copies.changes import Changes
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.merge import Thing
from scorekeeper.copies.packed import packed

DELETED = "!"  # in front of the marks of a deleted entry


class Damaged(Code):
    HISTORY = auto()


class Slot(NamedTuple):
    """A place in the list of entries. The marks stay text, since a backup has a hundred thousand of them."""

    marks: str
    deleted: bool = False
    written_at: datetime | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class GameCopy:
    record: Record
    set_up: Marks
    slots: Sequence[Slot]  # one for each of the record's entries, with those of deleted entries between them
    names: tuple[str, ...]  # everyone who ever sat down, in the order of their ids
    finished: bool = False
    result_hidden: bool = False
    hidden_changes: int = 0
    changes: Changes | None = None
    marked: bool = True  # False if the marks were made from the content, for a file that had none
    written_down: Result | None = None  # if the game is only a result, and its reader has scored that

    def things(self) -> list[Thing[Entry]]:
        entries = iter(self.record.entries)
        return [Thing(None if slot.deleted else next(entries), Marks.read(slot.marks)) for slot in self.slots]

    def data(self) -> dict[str, Any]:
        data, start = self.record.data(), self.record.started_at
        times = [slot.written_at for slot in self.slots]
        history = {
            "check": checksum(data["players"], data["entries"]),
            "set_up": str(self.set_up),
            "entries": ",".join(DELETED * slot.deleted + slot.marks for slot in self.slots),
            "times": list(_intervals(start, times)) if start and any(times) else None,
            "names": list(self.names) if self.changes else None,
            "hidden": self.result_hidden,
            "hidden_changes": self.hidden_changes,
            **(self.changes.data(start) if self.changes and start else {}),
        }
        return data | {"history": {key: value for key, value in history.items() if value}}


def checksum(*parts: object) -> str:
    """Of JSON data as it stands in a file. If somebody has edited that, the marks beside it are no longer true."""
    return mark_of(json.dumps(parts, sort_keys=True, default=float))


def _intervals(start: datetime, times: Iterable[datetime | None]) -> Iterator[int | None]:
    """Seconds since the time before, which take less room in a link than the times would."""
    last = 0
    for time in times:
        if time is None:
            yield None
        else:
            seconds = (time - start) // timedelta(seconds=1)
            yield seconds - last
            last = seconds


def _times(start: datetime, intervals: Iterable[int | None]) -> Iterator[datetime | None]:
    for interval in intervals:
        start = changes.after(start, interval or 0)
        yield None if interval is None else start


class _History(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    check: str
    set_up: str
    entries: str = ""
    times: Annotated[list[int | None], Field(fail_fast=True)] = []
    names: Annotated[list[str], Field(fail_fast=True, max_length=1000)] = []
    hidden: bool = False
    hidden_changes: Annotated[int, Field(ge=0, le=10**9)] = 0
    changes: list[Any] = []
    undo: int | None = None
    redo: int | None = None


def game_copy(record: Record, data: object) -> GameCopy:
    """`record` was read from `data`. Scores it, and raises a `Refusal`."""
    sheet = replay(record)
    record = replace(record, entries=tuple(as_stored(sheet)))
    if record.started_at and timezone.is_naive(record.started_at):
        record = replace(record, started_at=timezone.make_aware(record.started_at))
    given = read_object(data)
    if given.get("history") is None:
        return replace(unmarked(record), finished=sheet.table.finished)
    try:
        history = _History.model_validate(given["history"])
        true = history.check == checksum(given["players"], given.get("entries", []))
        copy = _marked(record, history) if true else unmarked(record)
    # What data of a wrong shape raises on its way through. A `Refusal` is a `ValueError`.
    except (ValueError, TypeError, LookupError, ArithmeticError):
        raise Invalid(Damaged.HISTORY()) from None
    return replace(
        copy, finished=sheet.table.finished, result_hidden=history.hidden, hidden_changes=history.hidden_changes
    )


def _marked(record: Record, history: _History) -> GameCopy:
    written = history.entries.split(",", changes.MOST_REVISIONS) if history.entries else []
    start = record.started_at
    times = _times(start, history.times) if start and history.times else [None] * len(written)
    slots = tuple(
        Slot(str(Marks.read(marks.removeprefix(DELETED))), marks.startswith(DELETED), time)
        for marks, time in zip(written, times, strict=True)
    )
    if sum(not slot.deleted for slot in slots) != len(record.entries):
        raise ValueError("entries")
    names, made = record.everyone, None
    if history.changes and start:
        names = changes.read_names(history.names, record)
        deleted = [slot.deleted for slot in slots]
        made = changes.read(record, names, deleted, history.changes, history.undo, history.redo)
    return GameCopy(record=packed(record), set_up=Marks.read(history.set_up), slots=slots, names=names, changes=made)


def unmarked(record: Record) -> GameCopy:
    """Each mark is made from the entries up to it, so a file that comes again, or goes on, has the same ones."""
    slots, chain = [], ""
    for entry in record.entries:
        chain = mark_of(chain, json.dumps(entry.data(), sort_keys=True), size=32)
        slots.append(Slot(mark_of(chain)))
    dated = [record.day.isoformat()] if record.day else []
    set_up = Marks((checksum(record.title, record.players, record.rules.fingerprint(), *dated),))
    return GameCopy(record=packed(record), set_up=set_up, slots=slots, names=record.everyone, marked=False)


def with_id(copy: GameCopy, record_id: str) -> GameCopy:
    return replace(copy, record=replace(copy.record, id=record_id))
