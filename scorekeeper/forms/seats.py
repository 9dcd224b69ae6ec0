"""Forms for a player who joins or leaves, in the games that allow it."""

from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.entries import Join, Leave
from referee.schema import name_key
from referee.table import Table
from scorekeeper.forms.entry import EntryForm
from scorekeeper.forms.fields import NameField, keys

T = TypeVar("T", bound=Table)


class JoinForm(EntryForm[T]):
    title = _("A player joins")
    moves_the_deal = True
    entry_types = ("join",)

    player_name = NameField(label=_("Name"), required=True)

    def add_fields(self) -> None:
        self.fields["neighbour"] = keys(_("On whose left does the newcomer sit?"), self.players())

    def defaults(self) -> dict[str, Any]:
        return {"neighbour": self.ids[self._neighbour]}

    @property
    def _neighbour(self) -> str:
        if self.editing and (newcomer := self.editing.entry.newcomer):
            return self.editing.table.right_of(newcomer)
        return self.table.usual_neighbour

    def answers(self, entry: Join) -> dict[str, Any]:
        return {"player_name": entry.player}

    def facts(self) -> dict[str, Any]:
        name = self.cleaned_data["player_name"]
        if self.editing and name != self.editing.entry.newcomer:
            raise forms.ValidationError(_("To correct a name, use “Names, date and rules”."))
        known = {name_key(other): other for other in self.table.results}
        seat = {"player": known.get(name_key(name), name), "after": self.player("neighbour") or self._neighbour}
        return super().facts() | seat


class LeaveForm(EntryForm[T]):
    title = _("A player leaves")
    moves_the_deal = True
    entry_types = ("leave",)

    def add_fields(self) -> None:
        self.fields["leaver"] = keys(_("Who leaves?"), self.players(), required=True)

    def answers(self, entry: Leave) -> dict[str, Any]:
        return {"leaver": self.ids[entry.player]}

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"player": self.player("leaver")}
