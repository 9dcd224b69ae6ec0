"""What the chapters on Preference share."""

from typing import Any

from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable
from scorekeeper.rulebook.parts import (
    Example,
    Source,
    example,
)


def example_options(rules: Rules) -> dict[str, Any]:
    """A short pool would bring aid into the examples, and a high lowest bid or other seats for five would bar them."""
    usual = Rules.read({})
    return {"pool": max(rules.pool, usual.pool), "all_pass_exit": list(usual.all_pass_exit), "five_seats": "left"}


def source_of(table: PreferenceTable, *options: str) -> Source:
    """The rulebook's own choices are those of the Mail.ru convention; any other is custom."""
    book = Rules.read({"convention": "mailru"})
    return (
        Source.RULEBOOK if all(getattr(table.rules, name) == getattr(book, name) for name in options) else Source.CUSTOM
    )


def scored_example(table: PreferenceTable, **entry: object) -> Example:
    return example(table, entry, **example_options(table.rules))
