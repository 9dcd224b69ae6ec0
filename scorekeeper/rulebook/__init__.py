"""The rules pages as data. Every figure in them is asked of the referee, under the rules of the table at hand."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from referee.table import Table
from scorekeeper.rulebook import bleaktrick, hearts, preference
from scorekeeper.rulebook.parts import Chapter

_WRITERS: Mapping[str, Callable[[Any], Iterator[Chapter]]] = {
    "preference": preference.chapters,
    "hearts": hearts.chapters,
    "bleaktrick": bleaktrick.chapters,
}


def chapters(table: Table) -> list[Chapter]:
    return list(_WRITERS[table.game](table))
