"""A sheet's lines as the screens list them."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.sheet import Sheet
from referee.table import Line, Table


class Item(NamedTuple):
    """A line as the screens list it. `number` counts deals only, and is None for other entries."""

    uid: str
    number: int | None
    line: Line
    before: Table


def item_of(sheet: Sheet, index: int, uid: str = "") -> Item:
    line, before = sheet.lines[index], sheet.before(index)
    return Item(uid, before.deals + 1 if line.entry.ends_deal else None, line, before)


def items_of(sheet: Sheet, start: int = 0) -> Iterator[Item]:
    """From line `start` on; a negative one counts from the end."""
    return (item_of(sheet, index) for index in range(len(sheet.lines))[start:])
