"""Whether two entries for one place are the same. They are compared by what they score, not by how they were tapped."""

from collections.abc import Hashable, Mapping
from dataclasses import fields, is_dataclass

from referee.entries import Dealt, Entry
from referee.reasons import Refusal
from referee.table import Table

# What may be added to an entry without changing any score.
REMARKS = ("note", "position")


def outcome(table: Table, entry: Entry) -> Hashable:
    """A key that is equal for entries which score the same on `table`.

    A round that is still being played has no score yet, and an impossible entry has none: they go by what they say.
    """
    try:
        line = None if entry.in_progress else table.write(entry)
    except Refusal:
        line = None
    if line is None:
        return _dealer(table, entry), _frozen(entry)
    after = _frozen(line.table.bare())
    if entry.ends_deal:
        return line.dealer, after
    # Two warnings leave the same table, and are still two unless they name the same offence.
    said = dict(entry)
    offence = None if line.postings else (said.get("infraction"), said.get("offender"))
    return entry.type, offence, after


def holds(table: Table, kept: Entry, other: Entry) -> bool:
    """Whether nothing is lost by keeping `kept` alone."""
    mine, theirs = dict(kept), dict(other)
    if any(theirs.get(key) and theirs[key] != mine.get(key) for key in REMARKS):
        return False
    if other.begins(kept):
        return _dealer(table, other) == _dealer(table, kept)
    return outcome(table, kept) == outcome(table, other)


def repeats(table: Table, earlier: Entry, later: Entry) -> bool:
    """Whether `later` may be `earlier` over again, or a trick of it. `earlier` was written on `table`."""
    if later.ends_like(earlier):
        return True
    if later.ends_deal:
        later = later.model_copy(update={"dealer": _dealer(table, earlier)})
    return outcome(table, earlier) == outcome(table, later)


def same_table(one: Table, other: Table) -> bool:
    """Whether two tables of one game have the same figures, and would go on alike."""
    return _frozen(one.bare()) == _frozen(other.bare())


def _dealer(table: Table, entry: Entry) -> str:
    return (isinstance(entry, Dealt) and entry.dealer) or table.dealer


def _frozen(value: object) -> Hashable:
    """A table, an entry or any part of one as a hashable value, without the rules, the remarks or an entry's dealer."""
    if isinstance(value, Entry):
        return _frozen({key: said for key, said in value.data().items() if key not in ("dealer", *REMARKS)})
    if is_dataclass(value):
        return tuple(_frozen(getattr(value, field.name)) for field in fields(value) if field.name != "rules")
    if isinstance(value, Mapping):
        return frozenset((key, _frozen(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    return value
