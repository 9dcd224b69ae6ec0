"""A game's history of changes as a file carries it, so that a restored game has its history, Undo and Redo."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from referee.dates import read_time
from referee.record import LONGEST_TITLE, Record, read_entry, read_rules
from referee.schema import check_distinct, read_name, read_text

MOST_REVISIONS = 50_000
ACTIONS = ("add", "edit", "delete", "restore", "undo", "redo", "merge")
SET_UP = 0  # in place of a slot's number, which counts from 1


class Change(NamedTuple):
    slot: int
    action: str
    made_at: datetime
    below: int | None  # the index of the next change on its stack, of Undo or of Redo
    together: bool
    data: str  # as stored; empty for a deletion, and for an entry's last change, which the record itself says


class Changes(NamedTuple):
    """The oldest first. `undo` and `redo` are indexes."""

    made: Sequence[Change]
    undo: int | None
    redo: int | None

    def data(self, start: datetime) -> dict[str, Any]:
        rows = []
        for slot, action, made_at, below, together, data in self.made:
            row = [slot, action, (made_at - start) // timedelta(seconds=1), below, int(together)]
            rows.append([*row, json.loads(data)] if data else row)
        return {"changes": rows, "undo": self.undo, "redo": self.redo}


def after(start: datetime, seconds: int) -> datetime:
    time = start + timedelta(seconds=seconds)
    # Further out, a change of time zone can leave the calendar.
    if not 1800 <= time.year <= 9000:
        raise ValueError(seconds)
    return time


def read_names(given: Sequence[str], record: Record) -> tuple[str, ...]:
    names = tuple(map(read_name, given))
    check_distinct(list(names))
    if names[: len(record.players)] != record.players or not set(record.everyone) <= set(names):
        raise ValueError("names")
    return names


def read(
    record: Record, names: Sequence[str], deleted: Sequence[bool], rows: Sequence[Any], undo: Any, redo: Any
) -> Changes:
    """Every page must be able to show them, and Undo to follow its stacks. Raises whatever a wrong shape does."""
    if len(rows) > MOST_REVISIONS or record.started_at is None:
        raise ValueError("changes")
    ids = {f"p{number}": f"p{number}" for number in range(1, len(names) + 1)}
    made = []
    for index, (slot, action, seconds, below, together, *said) in enumerate(rows):
        if type(slot) is not int or not 0 <= slot <= len(deleted) or action not in ACTIONS:
            raise ValueError(index)
        data = ""
        if said and slot == SET_UP:
            data = json.dumps(_read_set_up(record, len(names), said[0]), ensure_ascii=False)
        elif said:
            data = json.dumps(read_entry(record.game, said[0], ids).data(), ensure_ascii=False, separators=(",", ":"))
        made_at = after(record.started_at, seconds)
        made.append(Change(slot, action, made_at, _on_a_stack(below, index), bool(together), data))
    set_ups = [change for change in made if change.slot == SET_UP]
    if len({change.slot for change in made}) != len(deleted) + 1 or made[0].slot != SET_UP:
        raise ValueError("slots")
    if not all(change.data for change in set_ups):
        raise ValueError("set-up")
    return Changes(made, _on_a_stack(undo, len(made)), _on_a_stack(redo, len(made)))


def _on_a_stack(index: Any, before: int) -> int | None:
    """The first change starts the game, and cannot be undone."""
    if index is not None and (type(index) is not int or not 0 < index < before):
        raise ValueError(index)
    return index


def _read_set_up(record: Record, most_names: int, set_up: Any) -> dict[str, Any]:
    names = set_up["names"]
    if not isinstance(names, list) or not len(record.players) <= len(names) <= most_names:
        raise ValueError("names")
    rules = read_rules(record.game, set_up["rules"], len(record.players)).model_dump(mode="json")
    dated = {"date": read_time(set_up["date"]).date().isoformat()} if "date" in set_up else {}
    title = read_text(set_up["title"], LONGEST_TITLE)
    return {"title": title, "names": list(map(read_name, names)), "rules": rules, **dated}
