"""The forms that start a game and correct its names."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.cards import Card, deck, read_card
from referee.games import GAMES
from referee.preference.seating import seats_by_draw
from referee.reasons import Format, Invalid
from referee.record import LONGEST_TITLE
from referee.schema import check_distinct
from referee.tricks import check_cards
from scorekeeper.forms.fields import NameField, TextField, as_form_error
from scorekeeper.wording import fill, values


class NamesForm(forms.Form):
    use_required_attribute = False

    title = TextField(label=_("Title"), longest=LONGEST_TITLE, help_text=_("For the home page and the PDF."))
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
    """Empty seats are left out. In Preference the cards that the players drew can decide their order."""

    def __init__(self, game: str, data: QueryDict | None, initial: dict[str, Any]) -> None:
        self.counts = GAMES[game].seat_counts
        super().__init__(self.counts[-1], data, initial, required=False)
        if game == "preference":
            cards = [("", "—"), *((str(card), values.card(card)) for card in sorted(deck(7), key=_as_drawn))]
            for seat in self.seats:
                label = fill(_("Player {number}"), number=seat)
                self.fields[f"drew_{seat}"] = forms.ChoiceField(label=label, choices=cards, required=False)

    def draw_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("drew_")]

    @property
    def drawn(self) -> dict[str, Card]:
        data = self.cleaned_data
        pairs = ((data.get(f"name_{seat}"), data.get(f"drew_{seat}")) for seat in self.seats)
        return {name: read_card(card) for name, card in pairs if name and card}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seats_by_draw(self.drawn) if self.drawn else self.names)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        with as_form_error():
            if len(self.names) not in self.counts:
                raise Invalid(Format.PLAYER_COUNT(count=len(self.names), low=self.counts[0], high=self.counts[-1]))
            check_cards(list(self.drawn.values()), deck(7))
        if self.drawn and (missing := [name for name in self.names if name not in self.drawn]):
            raise forms.ValidationError(fill(_("The draw has no card for: {players}."), players=missing))


def _as_drawn(card: Card) -> tuple[int, int]:
    return card.rank, card.suit
