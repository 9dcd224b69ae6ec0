"""The sheet: a record's entries folded into lines."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from referee.entries import Dealt, Entry
from referee.reasons import Reason, located
from referee.table import Line, Table


@dataclass(frozen=True)
class Sheet:
    opening: Table
    lines: tuple[Line, ...] = ()

    @property
    def table(self) -> Table:
        """The table as it stands now."""
        return self.before(len(self.lines))

    def before(self, index: int) -> Table:
        return self.lines[index - 1].table if index else self.opening

    @property
    def warnings(self) -> list[tuple[int, Reason]]:
        """Each irregularity, with the number of its entry."""
        return [(number, warning) for number, line in enumerate(self.lines, 1) for warning in line.warnings]

    def summary(self) -> dict[str, Any]:
        return self.table.summary()

    def rewritten(self, keep: int, entries: Iterable[Entry]) -> "Sheet":
        """The first `keep` lines as they are, and `entries` scored after them."""
        lines, table = list(self.lines[:keep]), self.before(keep)
        for entry in entries:
            with located(entry=len(lines) + 1, deal=table.deals + 1 if entry.ends_deal else None):
                lines.append(table.write(entry))
            table = lines[-1].table
        return replace(self, lines=tuple(lines))


def with_dealer(line: Line) -> Entry:
    """The line's entry with its dealer written in, so that inserting or deleting a deal never shifts it."""
    return line.entry.model_copy(update={"dealer": line.dealer}) if isinstance(line.entry, Dealt) else line.entry
