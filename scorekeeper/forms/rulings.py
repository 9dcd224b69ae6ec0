"""A ruling with every field in view: what a hearing posts, and where a ruling is edited or priced by hand."""

from typing import Any, TypeVar, get_args

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.table import Table
from scorekeeper.forms.entry import EntryForm
from scorekeeper.forms.fields import keys
from scorekeeper.games.base_kind import BaseKind

T = TypeVar("T", bound=Table)


class RulingForm(EntryForm[T]):
    title = _("Ruling")
    page = "disputes/form.html"
    entry_types = ("ruling",)
    in_menu = False

    def add_fields(self) -> None:
        super().add_fields()
        self._price = list(self.fields)
        known = get_args(self.table.entry_types["ruling"].model_fields["infraction"].annotation)
        self.fields["infraction"] = forms.ChoiceField(
            label=_("What happened?"), choices=[(name, BaseKind.of(self.table).infractions[name]) for name in known]
        )
        self.fields["offender"] = keys(_("The offender"), self.players(), required=True)
        # A ruling that leaves the deal going has no dealer of its own, unless it came with one.
        if self.editing and (self.editing.entry.ends_deal or self.said("dealer")):
            self.fields["dealer"] = keys(_("Who dealt?"), self.players())

    def price_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._price]

    @property
    def priced(self) -> bool:
        return any(field.value() not in (None, "") for field in self.price_fields())

    def defaults(self) -> dict[str, Any]:
        if not (self.editing and "dealer" in self.fields):
            return {}
        return {"dealer": self.ids[dict(self.editing.entry)["dealer"] or self.editing.dealer]}

    def answers(self, entry: Any) -> dict[str, Any]:
        return super().answers(entry) | {"infraction": entry.infraction, "offender": self.ids[entry.offender]}

    def particulars(self) -> dict[str, Any]:
        """The facts that only this game's rulings have."""
        return {}

    def facts(self) -> dict[str, Any]:
        # An imported ruling may hold what no field shows, such as a zero for a player who had yet to join.
        if self.editing and not self.has_changed():
            return self.editing.entry.data()
        who = {"offender": self.player("offender"), "dealer": self.player("dealer")}
        return super().facts() | {"infraction": self.cleaned_data["infraction"]} | who | self.particulars()
