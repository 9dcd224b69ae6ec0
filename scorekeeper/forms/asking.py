"""The base of the forms that put a question to the referee. They store nothing: the address holds all that was said."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scorekeeper.forms.fields import Choices, keys, switch
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import Words, fill


class AskingForm(forms.Form):
    """Takes its fields one by one, since each answer decides which come next.

    A value that cannot be read is named in `problems` and replaced by the default, so there is always a page to show.
    """

    use_required_attribute = False

    def __init__(self, query: QueryDict) -> None:
        super().__init__(label_suffix="")
        self.query = {name: query.get(name, "") for name in query}
        self.problems: list[str] = []
        self.set_up: list[forms.BoundField] = []  # folded away, as seldom changed

    def choose(self, name: str, label: Words, choices: Choices, default: str = "", look: str = "small") -> str:
        offered = {str(value): words for value, words in choices}
        self.fields[name] = keys(label, offered.items(), look)
        value = self.query.get(name) or default
        if value != default and value not in offered:
            words = _("{value:quoted} is not one of the choices for {name:quoted}.")
            self.problems.append(fill(words, value=value, name=label))
            value = default
        self.initial[name] = value
        return value

    def tick(self, name: str, label: Words, help_text: Words = "") -> bool:
        self.fields[name] = switch(label, help_text)
        self.initial[name] = ticked = self.query.get(name, "").lower() not in ("", "0", "false", "off")
        return ticked

    def house_rules(self, kind: BaseKind, *names: str) -> dict[str, Any]:
        """Switches for options that are off in every preset."""
        rules = {name: self.tick(name, kind.options[name].label, kind.options[name].help) for name in names}
        self.fold(*names)
        return rules

    def fold(self, *names: str) -> None:
        self.set_up += [self[name] for name in names]
