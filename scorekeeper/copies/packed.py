"""Entries kept as text, for a backup's worth of games: once read they take many times the room."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import overload

from referee.entries import Entry
from referee.record import Record, read_entry


@dataclass(frozen=True, eq=False)
class PackedEntries(Sequence[Entry]):
    """Each is read anew whenever it is asked for. Equal texts need not be equal entries: a stored one has no names."""

    texts: tuple[str, ...]
    read: Callable[[str], Entry]

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.read, self.texts)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Entry]: ...
    def __getitem__(self, index: int | slice) -> Entry | Sequence[Entry]:
        return replace(self, texts=self.texts[index]) if isinstance(index, slice) else self.read(self.texts[index])


def packed(record: Record) -> Record:
    game = record.game
    texts = (json.dumps(entry.data(), ensure_ascii=False, separators=(",", ":")) for entry in record.entries)
    return replace(record, entries=PackedEntries(tuple(texts), lambda text: read_entry(game, json.loads(text))))
