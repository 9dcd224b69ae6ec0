"""The conventions of Preference side by side."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from referee.preference.bids import LEVELS, Bid
from referee.preference.rules import CONVENTIONS, Rules
from scorekeeper.games.kind import KINDS
from scorekeeper.games.preference.options import GROUPS
from scorekeeper.games.preference.rulebook.chapters import prices
from scorekeeper.wording import Words, fill, values
from scorekeeper.wording.options import option_value, option_words


class Cell(NamedTuple):
    text: str
    absent: bool


class Comparison(NamedTuple):
    """One cell for each convention."""

    label: str
    cells: list[Cell]


def _presets() -> list[Rules]:
    return [Rules.read({"convention": name}) for name in CONVENTIONS]


def _compared(label: Words, row: Iterable[object]) -> Comparison:
    return Comparison(
        str(label),
        [
            Cell(_("Yes") if value is True else _("No") if value is False else values.written(value), value is False)
            for value in row
        ],
    )


def differences() -> Iterator[tuple[Words, list[Comparison]]]:
    """Under headings. A choice gets a row of yes and no for each value, since five long words fit no phone."""
    presets, bid = _presets(), Bid(LEVELS[0])
    columns = [prices(rules, bid) for rules in presets]
    rows = [_compared(label, (column[label] for column in columns)) for label in columns[0]]
    rows.append(_compared(_("A pool point, in mountain points"), (rules.pool_worth for rules in presets)))
    yield fill(_("Prices on a contract of {bid}"), bid=bid), rows
    for group in GROUPS[1:]:
        rows = [_compared(_("Pool"), (rules.pool for rules in presets))] if "ends" in group.options else []
        for name, option in group.options.items():
            chosen = [getattr(rules, name) for rules in presets]
            if len(set(chosen)) == 1:
                continue
            if not option.choices:
                rows.append(_compared(option.label, chosen))
                continue
            for choice in dict.fromkeys(chosen):
                label = f"{option.label}: {option_value(KINDS['preference'], name, choice)}"
                rows.append(_compared(label, (value == choice for value in chosen)))
        if rows:
            yield group.title, rows


def common_ground() -> list[str]:
    presets = _presets()
    return [
        option_words(KINDS["preference"], name, presets[0])
        for name in KINDS["preference"].options
        if len(chosen := {getattr(rules, name) for rules in presets}) == 1 and not chosen & {None, ""}
    ]
