"""A form for the options of any game, built from their schema and their wording."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from referee.reasons import Refusal
from referee.record import read_rules
from referee.rules import BaseRules
from scorekeeper.forms.fields import NumberField, TextField, WholeField, WholesField, keys, switch
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import Option
from scorekeeper.wording import Words, say


@dataclass(frozen=True)
class Section:
    title: Words
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


def without_idle(kind: BaseKind, rules: BaseRules) -> BaseRules:
    """Without the numbers that the rules ignore, such as the minutes of a game that is not played by the clock."""
    chosen = {name: option.chooses for name, option in kind.options.items() if option.chooses}
    idle = [name for name, (other, choice) in chosen.items() if getattr(rules, other) != choice]
    return rules.model_copy(update=dict.fromkeys(idle))


def _field(name: str, option: Option, default: object) -> forms.Field:
    words: dict[str, Any] = {"label": option.label, "help_text": option.help}
    if name == "convention":
        return keys(option.label, option.choices.items(), "thirds")
    if option.field:
        return option.field(**words)
    if option.choices:
        return forms.ChoiceField(choices=list(option.choices.items()), required=False, **words)
    if isinstance(default, bool):
        return switch(option.label, option.help)
    if isinstance(default, tuple):
        return WholesField(**words)
    if isinstance(default, str):
        return TextField(longest=100, **words)
    return NumberField(**words) if option.fractional else WholeField(**words)


class RulesForm(forms.Form):
    """Call `rules` with the number of players once it is valid."""

    use_required_attribute = False

    # The convention that the other fields were filled in for. The script keeps it up to date; without the script,
    # it tells a house rule from a value that is merely left over from another preset.
    based_on = forms.CharField(required=False, widget=forms.HiddenInput)

    # The terms that the user has typed himself, as the script has seen.
    typed = forms.CharField(required=False, widget=forms.HiddenInput)

    # The options with `chooses` that had their number when the page was drawn. Without the script, it tells a
    # number that was just typed from one that is left over.
    untyped = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, kind: BaseKind, data: QueryDict | None = None, initial: Mapping[str, Any] | None = None) -> None:
        self.kind = kind
        self.defaults = dict(kind.table.rules_type.read({}))
        values = dict(without_idle(kind, kind.table.rules_type.read(kind.preselected | dict(initial or {}))))
        self.chooses = {name: option.chooses for name, option in kind.options.items() if option.chooses}
        values |= {"based_on": values.get("convention"), "untyped": " ".join(filter(values.get, self.chooses))}
        super().__init__(data, initial=values, label_suffix="")
        self.fields |= {name: _field(name, option, self.defaults[name]) for name, option in kind.options.items()}

    def keep_typed(self, data: QueryDict, offered: list[dict[str, Any]]) -> None:
        """Saved rules do not replace the terms that were just typed: any that came from none of the `offered` rules."""
        others = [RulesForm(self.kind, None, rules) for rules in offered]
        self.initial["typed"], self.initial["save_as"] = data.get("typed", ""), data.get("save_as", "")
        for name in self.kind.option_groups[0].options.keys() - {"convention"}:
            known = {str(form[name].value() or "") for form in others}
            if name in data and (name in data.get("typed", "").split() or data[name] not in known):
                self.initial[name] = data[name]

    def sections(self) -> list[Section]:
        """The terms of the evening, then what tables argue about, then the rest of each group."""
        argued = [name for name in self.kind.argued_about if name not in self._in_plain_view]
        elsewhere = {*argued, *self._in_plain_view}
        terms, *others = (
            Section(group.title, [self[name] for name in group.options if name not in elsewhere])
            for group in self.kind.option_groups
        )
        return [terms, Section("", [self[name] for name in argued]), *(other for other in others if other.fields)]

    @property
    def _in_plain_view(self) -> list[str]:
        return [name for name, option in self.kind.options.items() if option.in_plain_view]

    def beside_the_terms(self) -> list[forms.BoundField]:
        return [self[name] for name in self._in_plain_view]

    @property
    def folded_errors(self) -> bool:
        return bool(self.errors.keys() - {*self.kind.option_groups[0].options, *self._in_plain_view})

    def presets(self) -> dict[str, dict[str, Any]]:
        """Each preset's values, for the script. A game without conventions has one, under no name."""
        if "convention" not in self.fields:
            return {
                "": {
                    name: value
                    for name, value in self.defaults.items()
                    if name not in self.kind.option_groups[0].options
                }
            }
        rules_type = self.kind.table.rules_type
        terms = {name for name, option in self.kind.options.items() if option.of_the_evening}
        return {name: rules_type.read({"convention": name}).model_dump(exclude=terms) for name in self.kind.conventions}

    def usual_terms(self) -> dict[str, dict[str, Any]]:
        """For each convention, those terms of the evening that some convention has its own value for."""
        presets = {name: dict(self.kind.table.rules_type.read({"convention": name})) for name in self.kind.conventions}
        terms = self.kind.option_groups[0].options.keys() - {"convention"}
        varying = [term for term in terms if len({preset[term] for preset in presets.values()}) > 1]
        return {name: {term: preset[term] for term in varying} for name, preset in presets.items()}

    def rules(self, players: int) -> BaseRules | None:
        """The rules, or None after adding the cause to the field at fault."""
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [])}
        based_on, given = given.get("based_on", ""), {name: given[name] for name in given if name in self.defaults}
        if based_on != given.get("convention", based_on):
            for name, value in (self.presets().get(based_on, {}) | self.usual_terms().get(based_on, {})).items():
                if str(given.get(name)) == str(list(value) if isinstance(value, tuple) else value):
                    given.pop(name, None)
        typed = [name for name in self.chooses if name in given and name not in self.cleaned_data["untyped"].split()]
        if len(typed) > 1:
            self.add_error(typed[-1], _("Only one of these numbers can count. Leave the other empty."))
            return None
        given |= dict(self.chooses[name] for name in typed)
        try:
            rules = without_idle(self.kind, read_rules(self.kind.name, given, players))
        except Refusal as refusal:
            name = refusal.key.split(".")[-1]
            self.add_error(name if name in self.fields else None, say(refusal.reason))
            return None
        for name, option in self.kind.options.items():
            if name not in given and (why := option.missing(rules)):
                self.add_error(name, why)
                return None
        return rules


def for_any_table(kind: BaseKind, rules: BaseRules, players: int) -> dict[str, Any]:
    """The rules without the values that only followed from the number of players."""
    data, plain = rules.model_dump(mode="json"), kind.table.rules_type.read({})
    for name, value in plain.for_players(players):
        if value != getattr(plain, name):
            without = {other: data[other] for other in data if other != name}
            if read_rules(kind.name, without, players) == rules:
                data = without
    return data


def for_the_next_game(kind: BaseKind, rules: BaseRules, players: int) -> dict[str, Any]:
    """An option that meant nothing at that table was not its choice, and goes back to what is preselected."""
    idle = [name for name, option in kind.options.items() if option.players and players not in option.players]
    return {name: value for name, value in for_any_table(kind, rules, players).items() if name not in idle}
