"""The form for the last figures of a paper bullet."""

from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.preference.entries import Adjustment
from referee.preference.rules import Rules
from referee.record import Record
from scorekeeper.forms.games import NamesForm
from scorekeeper.games.preference.paper.cells import CellField
from scorekeeper.wording import fill

_SIDES = {2: "bottom top", 3: "bottom left right", 4: "bottom left top right", 5: "bottom left left right right"}


class PaperSector(NamedTuple):
    seat: int
    side: str
    name: forms.BoundField
    mountain: forms.BoundField
    pool: forms.BoundField
    whists: list[tuple[int, str, forms.BoundField]]  # the opponent's seat and name, clockwise


class PaperBulletForm(NamesForm):
    """Seats count from 1, clockwise from the bottom of the sheet. A player without a name gets a number."""

    def __init__(self, players: int, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(players, data, initial, required=False)
        typed = data or initial
        self.shown = {seat: str(typed.get(f"name_{seat}", "")).strip() or self._unnamed(seat) for seat in self.seats}
        for seat, player in self.shown.items():
            self.fields[f"name_{seat}"].widget.attrs["placeholder"] = self._unnamed(seat)
            labels = {f"mountain_{seat}": _("{player}: mountain"), f"pool_{seat}": _("{player}: pool")}
            self.fields |= {name: CellField(label=fill(words, player=player)) for name, words in labels.items()}
            for on in self._opponents(seat):
                label = fill(_("{player}: whists on {on}"), player=player, on=self.shown[on])
                self.fields[f"whists_{seat}_{on}"] = CellField(label=label)
        self.fields["dealer"] = forms.TypedChoiceField(
            label=_("Who deals next?"), choices=list(self.shown.items()), coerce=int, required=False
        )

    def set_aside(self) -> dict[str, str]:
        """What was typed for seats that this sheet lacks. It travels on, in case they come back."""
        typed = self.data or self.initial
        largest = PaperBulletForm(max(_SIDES), None, {})
        return {name: typed.get(name, "") for name in largest.fields if name not in self.fields}

    def _unnamed(self, seat: int) -> str:
        return str(self.fields[f"name_{seat}"].label)

    def _opponents(self, seat: int) -> list[int]:
        return [*self.seats[seat:], *self.seats[: seat - 1]]

    def sectors(self) -> list[PaperSector]:
        return [
            PaperSector(
                seat,
                side,
                self[f"name_{seat}"],
                self[f"mountain_{seat}"],
                self[f"pool_{seat}"],
                [(on, self.shown[on], self[f"whists_{seat}_{on}"]) for on in self._opponents(seat)],
            )
            for seat, side in zip(self.seats, _SIDES[len(self.seats)].split(), strict=True)
        ]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data.get(f"name_{seat}") or self._unnamed(seat) for seat in self.seats]

    def record(self, rules: Rules) -> Record:
        """A game whose only entry carries the sheet over."""
        data, names = self.cleaned_data, dict(zip(self.seats, self.names, strict=True))

        def filled(prefix: str) -> dict[str, Decimal]:
            return {name: cell for seat, name in names.items() if (cell := data.get(f"{prefix}_{seat}")) is not None}

        pools = filled("pool")
        sheet = {
            "pool": {name: rules.pool - left for name, left in pools.items()} if rules.count_down else pools,
            "mountain": filled("mountain"),
            "whists": {name: whists for seat, name in names.items() if (whists := filled(f"whists_{seat}"))},
            "note": str(_("Carried over from paper")),
        }
        return Record(
            game="preference",
            players=tuple(self.names),
            rules=rules,
            entries=(Adjustment.read(sheet),),
            first_dealer=names[data["dealer"] or 1],
            title=data["title"],
            day=data["day"],
        )
