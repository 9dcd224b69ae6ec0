"""The choices before printing. They travel in the address, so each may be left out."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.games import GAMES
from scorekeeper.forms.fields import Choices, switch
from scorekeeper.wording import Words, fill, options


class Choice(forms.ChoiceField):
    """Keys to tap, with `initial` standing in for no answer."""

    def __init__(self, label: Words, choices: Choices, initial: str, look: str = "") -> None:
        self.names = {str(value): name for value, name in choices}
        super().__init__(label=label, choices=self.names, initial=initial, widget=forms.RadioSelect({"look": look}))

    def clean(self, value: object) -> str:
        chosen = str(value or self.initial).strip().lower()
        if chosen not in self.names:
            message = _("{value:quoted} is not known; it can be: {allowed}.")
            raise forms.ValidationError(fill(message, value=value, allowed=list(self.names)))
        return chosen


class PaperForm(forms.Form):
    paper = Choice(
        pgettext_lazy("size of the page", "Paper"), [("a4", "A4"), ("letter", pgettext_lazy("paper", "Letter"))], "a4"
    )


class RecordForm(PaperForm):
    summary = switch(_("Summary only"), _("The sheet, the result and the chart, without the working and the deals."))


class BlankForm(PaperForm):
    def __init__(self, game: str, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        counts = [(count, str(count)) for count in GAMES[game].seat_counts]
        self.fields["players"] = Choice(_("Players"), counts, "3" if game == "preference" else "4")
        if game == "preference":
            self.fields["convention"] = Choice(_("Convention"), options.CONVENTIONS.items(), "sochi", "thirds")
        self.order_fields(["players", "convention", "paper"])

    def clean_players(self) -> int:
        return int(self.cleaned_data["players"])
