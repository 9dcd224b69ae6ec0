"""The choices before printing. They travel in the address, so each may be left out."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scorekeeper.forms.fields import Choices, switch
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import Words, fill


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


class PageSizeForm(forms.Form):
    paper = Choice(
        pgettext_lazy("size of the page", "Paper"), [("a4", "A4"), ("letter", pgettext_lazy("paper", "Letter"))], "a4"
    )


class RecordForm(PageSizeForm):
    summary = switch(_("Summary only"), _("Page one alone, without the calculation and the deals."))


class BlankForm(PageSizeForm):
    def __init__(self, kind: BaseKind, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        counts = [(count, str(count)) for count in kind.table.seat_counts]
        self.fields["players"] = Choice(_("Players"), counts, str(kind.usual_players))
        naming = {name: option for name, option in kind.options.items() if option.names_the_game}
        for name, option in naming.items():
            self.fields[name] = Choice(option.label, option.choices.items(), str(next(iter(option.choices))), "thirds")
        self.order_fields(["players", *naming, "paper"])

    def clean_players(self) -> int:
        return int(self.cleaned_data["players"])
