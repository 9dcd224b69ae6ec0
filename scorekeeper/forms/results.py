"""Writing down the result of a game that was kept on paper."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from referee.company_record import LONGEST_CURRENCY
from referee.entries import FinalResult
from referee.record import Record, read_rules
from scorekeeper.forms.entry import with_last_figure
from scorekeeper.forms.fields import NumberField, TextField, switch
from scorekeeper.forms.games import NewGameForm
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import fill

TERMS = ("stake", "currency", "whole_units")


class DebtsForm(forms.Form):
    """Games from before make no debts, unless the user asks. It has no fields in a game that has no stake."""

    use_required_attribute = False

    def __init__(self, kind: BaseKind, data: QueryDict | None, usual_rules: Mapping[str, Any]) -> None:
        usual = dict(kind.table.rules_type.read(usual_rules))
        super().__init__(data, initial={name: usual.get(name) for name in TERMS}, label_suffix="")
        if "stake" in kind.options:
            stake, currency, whole_units = (kind.options[name].label for name in TERMS)
            self.fields["debts"] = switch(_("Count the money in the debts"))
            self.fields["stake"] = NumberField(label=stake)
            self.fields["currency"] = TextField(label=currency, longest=LONGEST_CURRENCY)
            self.fields["whole_units"] = switch(whole_units)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("debts") and "stake" in data and (data["stake"] or 0) <= 0:
            self.add_error("stake", _("Debts need a stake above zero."))

    @property
    def terms(self) -> dict[str, Any]:
        """As options of the rules."""
        return {name: self.cleaned_data[name] for name in TERMS} if self.cleaned_data.get("debts") else {}


class WriteDownForm(NewGameForm):
    def __init__(self, kind: BaseKind, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(kind, data, {"day": timezone.localdate()} | initial)
        self.kind = kind
        for seat in self.seats:
            label = fill(_("{player}: result"), player=str(self.fields[f"name_{seat}"].label))
            self.fields[f"total_{seat}"] = NumberField(label=label, signed=True)

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{seat}"], self[f"total_{seat}"]) for seat in self.seats]

    def clean(self) -> None:
        data = self.cleaned_data
        for seat in self.seats:
            if data.get(f"total_{seat}") is not None and data.get(f"name_{seat}") == "":
                self.add_error(f"name_{seat}", _("Whose result is this?"))
        super().clean()

    def record(self, terms: Mapping[str, Any]) -> Record:
        """May raise a `Refusal`."""
        data = self.cleaned_data
        typed = {data[f"name_{seat}"]: data[f"total_{seat}"] for seat in self.seats}
        figures = {name: figure for name, figure in typed.items() if figure is not None}
        return Record(
            game=self.kind.name,
            players=self.players,
            rules=read_rules(self.kind.name, dict(terms), len(self.players)),
            entries=(FinalResult.read({"totals": with_last_figure(figures, self.players, self.kind.table)}),),
            title=data["title"],
            day=data["day"],
        )
