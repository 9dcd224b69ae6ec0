"""A ruling with every field in view: what a hearing posts, and where a ruling is edited or priced by hand."""

from typing import Any, TypeVar, get_args

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from referee.bleaktrick.table import BleaktrickTable
from referee.hearts.table import HeartsTable
from referee.preference.bids import CONTRACTS, LEVELS, MISERE, Bid
from referee.preference.table import PreferenceTable
from referee.table import Table
from scorekeeper.forms.entry import EntryForm, PointsFields
from scorekeeper.forms.evening import FiguresFields
from scorekeeper.forms.fields import keys, switch
from scorekeeper.wording import Words, values
from scorekeeper.wording.infractions import INFRACTIONS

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
            label=_("What happened?"), choices=[(name, INFRACTIONS[name]) for name in known]
        )
        self.fields["offender"] = keys(_("The offender"), self.players(), required=True)
        if self.editing:
            self.fields["dealer"] = keys(_("Who dealt?"), self.players())

    def price_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._price]

    @property
    def priced(self) -> bool:
        return any(field.value() not in (None, "") for field in self.price_fields())

    def defaults(self) -> dict[str, Any]:
        return {"dealer": self.ids[self.editing.dealer]} if self.editing else {}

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


def _game_field(label: Words) -> forms.ChoiceField:
    games = [(str(bid), capfirst(values.bid(bid))) for bid in (*map(Bid, LEVELS), MISERE, *CONTRACTS)]
    return forms.ChoiceField(label=label, choices=[("", "—"), *games], required=False)


class PreferenceRulingForm(RulingForm[PreferenceTable], FiguresFields):
    def add_fields(self) -> None:
        super().add_fields()
        self.fields["bid"] = _game_field(_("The contract, if the price depends on it"))
        for uid, name in self.players():
            self.fields[f"injured_{uid}"] = _game_field(name)

    def injured_fields(self) -> list[forms.BoundField]:
        return [self[f"injured_{uid}"] for uid, _name in self.players()]

    @property
    def compensates(self) -> bool:
        return any(field.value() for field in self.injured_fields())

    def answers(self, entry: Any) -> dict[str, Any]:
        injured = self.by_field("injured", {player: str(bid) for player, bid in entry.injured.items()})
        return super().answers(entry) | injured | {"bid": str(entry.bid or "")}

    def particulars(self) -> dict[str, Any]:
        return {"bid": self.cleaned_data["bid"] or None, "injured": self.by_player("injured")}


class HeartsRulingForm(RulingForm[HeartsTable], PointsFields[HeartsTable]):
    def add_fields(self) -> None:
        super().add_fields()
        self.fields["corrected"] = switch(_("A revoke that was found before the trick was turned"))

    def answers(self, entry: Any) -> dict[str, Any]:
        return super().answers(entry) | {"corrected": entry.corrected}

    def particulars(self) -> dict[str, Any]:
        return {"corrected": self.cleaned_data["corrected"]}


class BleaktrickRulingForm(RulingForm[BleaktrickTable], PointsFields[BleaktrickTable]):
    pass
