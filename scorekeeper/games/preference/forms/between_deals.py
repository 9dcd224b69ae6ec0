"""Forms for what happens between the deals of a Preference evening."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.preference.entries import Figures, NewPool
from referee.preference.rules import LARGEST_POOL
from referee.preference.table import PreferenceTable
from scorekeeper.forms.entry import EntryForm
from scorekeeper.forms.fields import NumberField, WholeField
from scorekeeper.forms.seats import JoinForm, LeaveForm
from scorekeeper.wording import fill


class PreferenceJoinForm(JoinForm[PreferenceTable]):
    intro = _("The newcomer gets the average pool and mountain, sits on the left of the last dealer and deals next.")


class PreferenceLeaveForm(LeaveForm[PreferenceTable]):
    intro = _("Whoever leaves keeps the result of this moment, and nobody else’s changes.")


class NewPoolForm(EntryForm[PreferenceTable]):
    title = _("Raise or lower the pool")
    intro = _("The new pool counts from here on. What is already written stays as it is.")
    sets_option = "pool"
    entry_types = ("new-pool",)

    pool = WholeField(1, LARGEST_POOL, label=_("Pool"), required=True)

    def defaults(self) -> dict[str, Any]:
        return {"pool": self.table.target}

    def answers(self, entry: NewPool) -> dict[str, Any]:
        return {"pool": entry.pool}

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"pool": self.cleaned_data["pool"]}


class Sector(NamedTuple):
    player: str
    fields: list[forms.BoundField]


class FiguresFields(EntryForm[PreferenceTable]):
    """A signed number for every cell of the bullet. `preference/cells.html` lays them out."""

    def add_fields(self) -> None:
        everyone = self.players(self.table.bullet.players)
        self._sectors: dict[str, list[str]] = {}
        for player_id, name in everyone:
            labels = {f"mountain_{player_id}": _("Mountain"), f"pool_{player_id}": _("Pool")} | {
                f"whists_{player_id}_{on}": fill(_("Whists on {player}"), player=opponent)
                for on, opponent in everyone
                if on != player_id
            }
            self.fields |= {field: NumberField(label=label, signed=True) for field, label in labels.items()}
            self._sectors[name] = list(labels)

    def sectors(self) -> list[Sector]:
        return [Sector(player, [self[name] for name in names]) for player, names in self._sectors.items()]

    def answers(self, entry: Figures) -> dict[str, Any]:
        answers = self.by_field("pool", entry.pool) | self.by_field("mountain", entry.mountain)
        for player, whists in entry.whists.items():
            answers |= self.by_field(f"whists_{self.ids[player]}", whists)
        return answers

    def figures(self) -> dict[str, Any]:
        whists = {name: self.by_player(f"whists_{player_id}") for name, player_id in self.ids.items()}
        return {
            "pool": self.by_player("pool"),
            "mountain": self.by_player("mountain"),
            "whists": {player: written for player, written in whists.items() if written},
        }

    def facts(self) -> dict[str, Any]:
        return super().facts() | self.figures()


class AdjustmentForm(FiguresFields):
    title = _("Adjustment")
    intro = _("Amounts to add to the sheet as they are, without aid; a minus takes them off.")
    page = "preference/adjustment.html"
    entry_types = ("adjustment",)

    def facts(self) -> dict[str, Any]:
        if not any(self.figures().values()) and not self.cleaned_data["note"]:
            raise forms.ValidationError(_("Enter a number or a note."))
        return super().facts()
