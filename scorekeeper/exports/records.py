"""Records as JSON text."""

import json
from collections.abc import Iterable

from referee.record import Record


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _list(lines: Iterable[str]) -> str:
    return "[\n" + ",\n".join(lines) + "\n]"


def record_line(record: Record) -> str:
    return _compact(record.data())


def record_file(record: Record) -> str:
    """A line for each entry: easy to read and correct, and half the size of indented JSON."""
    parts = (
        f'"{key}": {_list(map(_compact, value)) if key == "entries" else _compact(value)}'
        for key, value in record.data().items()
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


def backup_file(records: Iterable[Record]) -> str:
    """A list rather than JSON Lines, since a phone's file picker knows `.json` and may not offer `.jsonl`."""
    return _list(map(record_line, records)) + "\n"
