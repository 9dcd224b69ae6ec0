"""The forms for a round of Bleaktrick: live or by piles, and trick by trick for corrections."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.bleaktrick.entries import Round
from referee.bleaktrick.rules import COPIES, TRICKS_IN_A_ROUND, VALUES
from referee.bleaktrick.table import BleaktrickTable
from referee.entries import Entry
from scorekeeper.forms.entry import DealerForm, DealForm, EntryForm, PointsFields
from scorekeeper.forms.fields import WholesField, count_keys, keys
from scorekeeper.forms.rulings import RulingForm
from scorekeeper.wording import fill, values


def _round(tricks: list[tuple[str, object]], table: BleaktrickTable) -> dict[str, Any]:
    return {"type": "round", "tricks": tricks, "unfinished": len(tricks) < TRICKS_IN_A_ROUND[len(table.seats)]}


class BleaktrickRoundForm(DealForm[BleaktrickTable]):
    """A live round is one entry, sent whole after every trick; `played` holds the tricks so far as `p1:7 p3:2`."""

    title = _("Round")
    entry_types = ("round",)
    add_part = _("Add mine as the next trick")

    def add_fields(self) -> None:
        self.fields["way"] = keys(
            _("How to enter the round"), [("tricks", _("Trick by trick")), ("piles", _("By piles"))], "pairs"
        )
        self.fields["played"] = forms.RegexField(
            r"^(p\d+:\d+ ?)*\Z", required=False, max_length=200, widget=forms.HiddenInput
        )
        self.fields["winner"] = self.player_keys(_("Who took the trick?"))
        self.fields["value"] = count_keys(_("The winning card (an ace is 1)"), VALUES[-1], VALUES[0])
        for player_id, name in self.players():
            widget = forms.TextInput({"data-pile": name, "autocomplete": "off"})
            self.fields[f"pile_{player_id}"] = WholesField(label=fill(_("Pile: {player}"), player=name), widget=widget)
        self.fields["bleak"] = self.player_keys(_("Who owns the bleak card?"), ("nobody", _("Nobody")), chip=_("bleak"))
        self.fields["last_trick"] = self.player_keys(_("Who took the last trick?"), chip=_("last"))
        super().add_fields()

    @classmethod
    def hints(cls, table: BleaktrickTable, ids: Mapping[str, str]) -> dict[str, Any]:
        return super().hints(table, ids) | {
            "tricks": TRICKS_IN_A_ROUND[len(table.seats)],
            "copies": COPIES,
            "threshold": table.rules.threshold,
        }

    @classmethod
    def goes_on(cls, entry: Entry) -> bool:
        return isinstance(entry, Round) and entry.unfinished

    @classmethod
    def parts(cls, entry: Entry) -> Sequence[object] | None:
        return entry.tricks if isinstance(entry, Round) else None

    @classmethod
    def after_parts(cls, entry: Round, count: int, ids: Mapping[str, str]) -> dict[str, str]:
        return {"played": " ".join(f"{ids[winner]}:{value}" for winner, value in (entry.tricks or ())[:count])}

    def defaults(self) -> dict[str, Any]:
        return super().defaults() | {"way": "tricks"}

    def answers(self, entry: Round) -> dict[str, Any]:
        if entry.tricks is not None:
            return self.after_parts(entry, len(entry.tricks), self.ids)
        return self.by_field("pile", entry.piles or {}) | {
            "way": "piles",
            "bleak": self.ids.get(entry.bleak or "", "nobody"),
            "last_trick": self.ids.get(entry.last_trick or ""),
        }

    def facts(self) -> dict[str, Any]:
        if self.need("way") == "piles":
            self.need("bleak")
            piles = {
                "piles": self.by_player("pile"),
                "bleak": self.player("bleak"),
                "last_trick": self.player("last_trick"),
            }
            return super().facts() | piles | {"dealer": self.dealer}
        played = [trick.split(":")[:2] for trick in self.cleaned_data["played"].split()]
        played.append([self.need("winner"), self.need("value")])
        return _round([(self.names.get(player_id, player_id), value) for player_id, value in played], self.table) | {
            "dealer": self.dealer
        }


class BleaktrickTricksForm(EntryForm[BleaktrickTable]):
    title = _("Round")
    page = "bleaktrick/tricks.html"
    in_menu = False
    entry_types = ("round",)

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        return isinstance(entry, Round) and entry.tricks is not None

    @property
    def numbers(self) -> range:
        return range(1, TRICKS_IN_A_ROUND[len(self.table.seats)] + 1)

    def add_fields(self) -> None:
        for number in self.numbers:
            for name, label, choices in (
                ("winner", _("Trick {number}: winner"), self.players()),
                ("value", _("Trick {number}: card"), [(str(value), str(value)) for value in VALUES]),
            ):
                field = forms.ChoiceField(
                    label=fill(label, number=number), choices=[("", "—"), *choices], required=False
                )
                self.fields[f"{name}_{number}"] = field

    def answers(self, entry: Round) -> dict[str, Any]:
        answers: dict[str, Any] = {}
        for number, (winner, value) in enumerate(entry.tricks or (), 1):
            answers |= {f"winner_{number}": self.ids[winner], f"value_{number}": value}
        return answers

    def facts(self) -> dict[str, Any]:
        data = self.cleaned_data
        last = max(
            (number for number in self.numbers if data[f"winner_{number}"] or data[f"value_{number}"]), default=1
        )
        tricks = [
            (self.names[self.need(f"winner_{number}")], self.need(f"value_{number}")) for number in range(1, last + 1)
        ]
        # A finished round stays finished, so a trick left out is refused rather than unscoring the round.
        finished = self.editing is not None and not BleaktrickRoundForm.goes_on(self.editing.entry)
        return _round(tricks, self.table) | ({"unfinished": False} if finished else {})


class BleaktrickDealerForm(DealerForm):
    stand_in = "round-dealer"


class RoundDealerForm(DealerForm):
    """Corrects who dealt the live round. The next one is still dealt by whoever takes its last trick."""

    in_menu = False
    entry_types = ("round",)

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        return False

    def add_fields(self) -> None:
        self.fields["dealer"] = keys(_("Who dealt this round?"), self.players(), required=True)

    def answers(self, entry: Round) -> dict[str, Any]:
        return {}

    def facts(self) -> dict[str, Any]:
        if self.editing is None:
            raise forms.ValidationError(_("The table has changed, and this answer no longer fits it."))
        return self.editing.entry.model_dump(mode="json", exclude_defaults=True) | super().facts()


class BleaktrickRulingForm(RulingForm[BleaktrickTable], PointsFields[BleaktrickTable]):
    def particulars(self) -> dict[str, Any]:
        """The highest total wins here, so a penalty typed as a bare 7 would reward the offender."""
        field = f"points_{self.cleaned_data['offender']}"
        points = self.cleaned_data.get(field) or 0
        retyped = not self.editing or {field, "offender"} & {*self.changed_data}
        if points > 0 and retyped and not str(self.data[field]).strip().startswith("+"):
            words = _("That would add to the offender’s total. Write {less} for a penalty, or {more} if it is meant.")
            raise forms.ValidationError(fill(words, less=values.signed(-points), more=values.signed(points)))
        return {}
