"""The form for an open-hand position. It is sent by GET, so that a position is an address."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from referee.cards import Card, read_cards
from referee.preference.bids import CONTRACTS, MISERE, TRICKS
from referee.preference.pasted import LONGEST_TEXT, Reading, TwoReadings, read_deal
from referee.preference.position import Position
from scorekeeper.forms.fields import as_form_error, keys
from scorekeeper.games.preference.wording import bid_words
from scorekeeper.wording import values

HANDS = ("hand0", "hand1", "hand2")


def written(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def answers(position: Position) -> dict[str, Any]:
    """The values of the fields that would make `position`."""
    return {
        "bid": str(position.contract),
        "declarer": position.declarer,
        "leader": position.leader,
        "size": position.tricks_left,
        "taken": position.taken,
        "trick": written(position.trick),
        **dict(zip(HANDS, map(written, position.hands), strict=True)),
    }


def _cards() -> forms.CharField:
    return forms.CharField(required=False, widget=forms.HiddenInput)


class HandsForm(forms.Form):
    """Three hands and their declarer. The grid fills the hidden fields; text, if there is any, takes their place.

    `names` are the seats' labels, and `players` the same in a game; with no game open there are none.
    """

    text = forms.CharField(
        label=_("The deal, as a book or a forum writes it"),
        help_text=_(
            "Such as “♠AK ♥10”, “AS KS 10H” or “П: Т К”. Hands with no name go in the order above. "
            "“Table:” gives the current trick."
        ),
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "characters"}),
    )
    hand0, hand1, hand2 = _cards(), _cards(), _cards()
    north = forms.BooleanField(required=False, widget=forms.HiddenInput)  # the seats are West, North and East

    def __init__(
        self,
        names: Sequence[str],
        players: Sequence[str],
        dummy: int | None,
        data: Mapping[str, Any] | None = None,
        *,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        if data is None and "reading" in self.initial:  # the answer to `_chosen`, on a page that was reloaded
            self.fields["reading"] = _cards()
        self._names, self._players = names, players
        declarers = [(seat, name) for seat, name in enumerate(names) if seat != dummy]
        self.fields["declarer"] = keys(_("Who plays?"), declarers, "small", required=True)

    def _pasted(self) -> Reading:
        try:
            return read_deal(self.cleaned_data["text"], self._players, int(self.cleaned_data["declarer"]))
        except TwoReadings as doubt:
            return self._chosen(doubt.readings)

    def _chosen(self, readings: Sequence[Reading]) -> Reading:
        """A choice names all the cards, so that it cannot outlive the text that it was made for."""
        by_cards = {"/".join(map(written, (*reading.hands, reading.trick))): reading for reading in readings}
        choices = [(cards, self._difference(reading, readings)) for cards, reading in by_cards.items()]
        self.fields["reading"] = keys(_("Which cards are meant?"), choices, "pairs")
        if self.data.get("reading") not in by_cards:
            raise forms.ValidationError(_("The text can be read in more than one way. Choose which."))
        return by_cards[self.data["reading"]]

    def _difference(self, reading: Reading, readings: Sequence[Reading]) -> str:
        piles = zip([*self._names, _("On the table")], reading.own_cards(readings), strict=True)
        own = [f"{values.written(name)}: {' '.join(map(values.card, cards))}" for name, cards in piles if cards]
        return " · ".join(own) or str(_("Without those cards"))


class PositionForm(HandsForm):
    """Once valid, it has `position`."""

    bid = forms.ChoiceField(label=_("The contract"), error_messages={"required": _("Choose one.")})
    size = forms.ChoiceField(
        label=_("Tricks to play"), choices=[(count, count) for count in range(TRICKS, 0, -1)], required=False
    )
    taken = forms.ChoiceField(
        label=_("The declarer has taken"),
        choices=[("", "—"), *((count, count) for count in range(TRICKS))],
        required=False,
    )
    trick = _cards()
    discard = _cards()  # only for the grid, which deduces the last hand from it

    position: Position
    deal: Reading

    def __init__(
        self,
        names: Sequence[str],
        players: Sequence[str],
        dummy: int | None,
        data: Mapping[str, Any] | None = None,
        *,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(names, players, dummy, data, initial={"leader": 0} | (initial or {}))
        bids = [(str(bid), capfirst(bid_words(bid))) for bid in (MISERE, *CONTRACTS)]
        self.fields["bid"].choices = [("", "—"), *bids]  # type: ignore[attr-defined]
        self.fields["leader"] = keys(_("Whose lead is it?"), enumerate(names), "small", required=True)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        with as_form_error():
            self.deal = self._pasted() if data["text"] else self._tapped()
            self.position = Position.read(
                {"contract": data["bid"], "declarer": data["declarer"], "leader": data["leader"]}
                | {"hands": self.deal.hands, "trick": written(self.deal.trick), "taken": data["taken"] or 0}
            )
        # Taking a blank for none would put a wrong result on the sheet.
        if self.position.tricks_left < TRICKS and not data["taken"]:
            self.add_error("taken", _("Say how many tricks the declarer has already taken."))

    def _tapped(self) -> Reading:
        data = self.cleaned_data
        return Reading(tuple(read_cards(data[name]) for name in HANDS), read_cards(data["trick"]), data["north"])
