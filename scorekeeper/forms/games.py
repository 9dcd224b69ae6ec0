"""The forms that start a game and correct its names."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.reasons import Format, Invalid
from referee.record import LONGEST_TITLE
from referee.rules import BaseRules
from referee.schema import check_distinct
from referee.tournament_record import MOST_ROUNDS
from scorekeeper.forms.fields import NameField, TextField, WholeField, as_form_error
from scorekeeper.forms.period import RecordDayField
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import fill


class NamesForm(forms.Form):
    use_required_attribute = False

    title = TextField(label=_("Title"), longest=LONGEST_TITLE, help_text=_("For the home page and the PDF."))
    day = RecordDayField(label=_("Date"), required=False)
    # Names the request: a new game's own key, or the stamp of the set-up that is being corrected.
    key = forms.CharField(widget=forms.HiddenInput, max_length=32)

    def __init__(self, seats: int, data: QueryDict | None, initial: dict[str, Any], required: bool = True) -> None:
        self.seats = range(1, seats + 1)
        names = {f"name_{seat}": name for seat, name in zip(self.seats, initial.get("names", []), strict=False)}
        super().__init__(data, initial=initial | names, label_suffix="")
        for seat in self.seats:
            self.fields[f"name_{seat}"] = NameField(label=fill(_("Player {number}"), number=seat), required=required)

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name_{seat}"] for seat in self.seats]

    @property
    def names(self) -> list[str]:
        return [name for seat in self.seats if (name := self.cleaned_data.get(f"name_{seat}"))]

    def clean(self) -> None:
        with as_form_error():
            check_distinct(self.names)


class NewGameForm(NamesForm):
    """Empty seats are left out."""

    notes_unless = ""

    def __init__(self, kind: BaseKind, data: QueryDict | None, initial: dict[str, Any]) -> None:
        self.counts = kind.table.seat_counts
        super().__init__(self.counts[-1], data, initial, required=False)
        self.fields["legs"] = WholeField(
            1,
            MOST_ROUNDS,
            label=_("Legs in the match"),
            help_text=_("If empty, one for each player. Type 1 for a single game."),
        )

    def legs_under(self, rules: BaseRules) -> int:
        """The form offers its field `legs` only with rules that are played in legs."""
        return (self.cleaned_data["legs"] or len(self.names)) if rules.in_legs else 1

    def seating_notes(self) -> dict[int, str]:
        """What a table of each size has to know before it starts, unless it fills in the option `notes_unless`."""
        return {}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.names)

    def clean(self) -> None:
        super().clean()
        if not self.errors and len(self.names) not in self.counts:
            with as_form_error():
                raise Invalid(Format.PLAYER_COUNT(count=len(self.names), low=self.counts[0], high=self.counts[-1]))
