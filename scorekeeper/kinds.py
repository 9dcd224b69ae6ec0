"""What the app knows of each game. Its templates are in the folder, and its script in the file, of the same name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.entries import Entry
from scorekeeper.forms import evening, rulings
from scorekeeper.forms.bleaktrick import BleaktrickRoundForm, BleaktrickTricksForm
from scorekeeper.forms.entry import DealerForm, DealForm, EndForm, EntryForm, PointsAdjustmentForm
from scorekeeper.forms.hearts import HeartsRoundForm
from scorekeeper.forms.preference import PreferenceDealForm
from scorekeeper.wording import Words, bleaktrick, hearts, preference


@dataclass(frozen=True)
class Kind:
    name: str
    label: Words
    blurb: Words
    deal_form: type[DealForm[Any]]
    other_forms: Mapping[str, type[EntryForm[Any]]]
    headline: Callable[[Entry], list[str]]
    deals_label: Words
    # The folder of the templates for its sheet and result; games of plain points share one.
    sheet_folder: str = "points"

    @property
    def forms(self) -> dict[str, type[EntryForm[Any]]]:
        """By the name in their address. The first that `edits` an entry is the one that opens it."""
        return {**self.other_forms, "dealer": DealerForm, "end": EndForm, "deal": self.deal_form}

    @property
    def menu(self) -> list[tuple[str, Words]]:
        return [(name, form.title) for name, form in self.forms.items() if form.in_menu]

    @property
    def script(self) -> str:
        return f"scorekeeper/js/{self.name}.js"

    @property
    def status_template(self) -> str:
        return f"{self.name}/status.html"

    @property
    def sheet_template(self) -> str:
        return f"{self.sheet_folder}/sheet.html"

    @property
    def result_template(self) -> str:
        return f"{self.sheet_folder}/result.html"


_KINDS = (
    Kind(
        "preference",
        _("Preference"),
        _("2 to 5 players, any convention"),
        PreferenceDealForm,
        {
            "adjustment": evening.AdjustmentForm,
            "join": evening.JoinForm,
            "leave": evening.LeaveForm,
            "pool": evening.NewPoolForm,
            "ruling": rulings.PreferenceRulingForm,
        },
        preference.headline,
        sheet_folder="preference",
        deals_label=_("Deals"),
    ),
    Kind(
        "hearts",
        pgettext_lazy("game", "Hearts"),
        _("2 to 6 players, lowest wins"),
        HeartsRoundForm,
        {"adjustment": PointsAdjustmentForm, "ruling": rulings.HeartsRulingForm},
        hearts.headline,
        deals_label=_("Rounds"),
    ),
    Kind(
        "bleaktrick",
        _("Bleaktrick"),
        _("3 or 4 players, highest wins"),
        BleaktrickRoundForm,
        {"adjustment": PointsAdjustmentForm, "tricks": BleaktrickTricksForm, "ruling": rulings.BleaktrickRulingForm},
        bleaktrick.headline,
        deals_label=_("Rounds"),
    ),
)
KINDS = {kind.name: kind for kind in _KINDS}
