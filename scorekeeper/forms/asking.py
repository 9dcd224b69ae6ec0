"""The base of the forms that put a question to the referee. They store nothing: the address holds all that was said."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from referee.preference.rules import Rules
from referee.preference.table import PreferenceTable
from scorekeeper.forms.fields import Choices, keys, switch
from scorekeeper.wording import Words, fill
from scorekeeper.wording.options import OPTIONS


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

    def house_rules(self, game: str, *names: str) -> dict[str, Any]:
        """Switches for options that are off in every preset."""
        rules = {name: self.tick(name, OPTIONS[game][name].label, OPTIONS[game][name].help) for name in names}
        self.fold(*names)
        return rules

    def fold(self, *names: str) -> None:
        self.set_up += [self[name] for name in names]


class BiddingForm(AskingForm):
    """The terms of a Preference deal: the open game's, or those that the user picks."""

    def __init__(self, query: QueryDict, table: PreferenceTable | None) -> None:
        super().__init__(query)
        if table:
            self.rules, self.stage = table.rules, table.stage
            self.hussar = table.hands.hussar
            return
        option = OPTIONS["preference"]["convention"]
        convention = self.choose("convention", option.label, option.choices.items(), "sochi", "small thirds")
        self.rules = Rules.read({"convention": convention})
        # The referee's front page passes on the number of players.
        bidders = "2" if self.query.get("players") == "2" else "3"
        self.hussar = self.choose("bidders", _("Bidders"), [(2, "2"), (3, "3")], bidders) == "2"
        stages = [(0, "0"), (1, "1"), (2, _("2 or more"))]
        self.stage = int(self.choose("stage", _("All-passes in a row before this deal"), stages, "0"))
        self.fold("convention", "bidders", "stage")

    @property
    def terms(self) -> str:
        convention = OPTIONS["preference"]["convention"].choices[self.rules.convention]
        words = _("{convention} · bids start at {level}")
        return fill(words, convention=convention, level=self.rules.lowest_level(self.stage))
