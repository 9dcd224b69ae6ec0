"""An option, or a whole set of rules, in words."""

from django.utils.translation import gettext_lazy as _

from referee.rules import BaseRules
from referee.table import Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import fill, values


def option_value(kind: BaseKind, name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    option = kind.options[name]
    if option.choices:
        return str(option.choices[value])
    return "—" if value in (None, "") else (option.written or values.written)(value)


def option_words(kind: BaseKind, name: str, rules: BaseRules) -> str:
    return f"{kind.options[name].label}: {option_value(kind, name, getattr(rules, name))}"


def house_rules(kind: BaseKind, rules: BaseRules, players: int) -> list[str]:
    """How the rules differ from their preset, leaving out the terms that every game states anyway."""
    return [
        option_words(kind, name, rules)
        for name in rules.differences(players)
        if name not in kind.option_groups[0].options and not kind.options[name].names_the_game
    ]


def points_terms(table: Table, rounds: int | None, target: int | None) -> str:
    """What a game of plain points is played to, such as "to 100 · lowest wins"."""
    parts = [fill("{count:rounds}", count=rounds)] if rounds else []
    if target:
        parts.append(fill(_("to {target}"), target=target))
    if table.written_down:
        parts = [str(_("Result written down"))]
    return " · ".join([*parts, str(_("lowest wins") if table.lowest_wins else _("highest wins"))])
