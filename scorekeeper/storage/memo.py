"""The sheets that this process has scored. Each is checked against the stored text on every use, so none is stale."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from referee.sheet import Sheet

MOST_LINES = 20_000  # about 100 MB


class Known(NamedTuple):
    set_up: tuple[object, ...]
    texts: tuple[str, ...]
    sheet: Sheet

    def lines_shared(self, texts: tuple[str, ...]) -> int:
        pairs = enumerate(zip(self.texts, texts, strict=False))
        return next((index for index, (one, other) in pairs if one != other), min(len(self.texts), len(texts)))


class _Key(NamedTuple):
    game: int  # its pk
    planned: bool  # as a change is about to leave it


_latest: OrderedDict[_Key, Known] = OrderedDict()
_lines = 0
_lock = threading.Lock()


def nearest(game: int, set_up: tuple[object, ...], texts: tuple[str, ...]) -> tuple[int, Sheet | None]:
    """The sheet that has most of these first lines, and how many."""
    sheets = (_latest.get(_Key(game, planned)) for planned in (False, True))
    alike = [(known.lines_shared(texts), known.sheet) for known in sheets if known and known.set_up == set_up]
    return max(alike, key=lambda pair: pair[0]) if alike else (0, None)


def remember(game: int, known: Known, planned: bool = False) -> None:
    global _lines
    key = _Key(game, planned)
    with _lock:
        _drop(key)
        _latest[key] = known
        _lines += len(known.texts) + 1
        while _lines > MOST_LINES:
            _drop(next(iter(_latest)))


def forget(game: int) -> None:
    with _lock:
        _drop(_Key(game, planned=False))
        _drop(_Key(game, planned=True))


def _drop(key: _Key) -> None:
    global _lines
    if known := _latest.pop(key, None):
        _lines -= len(known.texts) + 1
