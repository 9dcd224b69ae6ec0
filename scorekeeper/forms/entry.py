"""The base of every form that writes an entry, and the forms that all games share."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from referee.entries import LOWEST_PLACE, Dealt, Entry
from referee.reasons import Refusal
from referee.record import read_entry
from referee.schema import LONGEST_NOTE
from referee.sheet import with_dealer
from referee.table import Line, Table
from scorekeeper.drawing.players import short_names
from scorekeeper.forms.fields import NumberField, TextField, WholeField, keys
from scorekeeper.scoreboard.columns import spoken_names
from scorekeeper.tickets import WRITTEN_AT, Ticket, new_token
from scorekeeper.wording import Words, fill, say
from scorekeeper.wording.direction import isolated

T = TypeVar("T", bound=Table)
# In ems of a key's type, on a small phone.
_ROW_OF_KEYS, _AROUND_A_KEY, _ANOTHER_KEY = 23.5, 0.8, 4.2
_OF_A_PLAYER = re.compile(r"_p\d+\Z")


def _token(required: bool = False) -> forms.RegexField:
    return forms.RegexField(r"^[A-Za-z0-9_-]{8,32}\Z", required=required, widget=forms.HiddenInput)


def request_key(data: QueryDict, *scope: str) -> str:
    """The same for the same form sent twice, and different as soon as anything in it is changed."""
    fields = sorted(item for item in data.lists() if item[0] not in ("csrfmiddlewaretoken", WRITTEN_AT))
    return hashlib.sha256(json.dumps([scope, fields]).encode()).hexdigest()


class TicketForm(forms.Form):
    """The hidden half of every entry form; see `Ticket`."""

    uid = _token(required=True)
    stamp = _token(required=True)
    base = _token()
    after = _token()
    before = _token()
    despite = _token()

    @classmethod
    def blank(cls, **initial: str) -> "TicketForm":
        return cls(initial={"uid": new_token(), "stamp": new_token()} | initial, auto_id=False)

    def ticket(self, author: str = "") -> Ticket:
        assert isinstance(self.data, QueryDict)
        written_at = None
        with suppress(forms.ValidationError):  # no reason to refuse a deal
            written_at = forms.DateTimeField().clean(self.data.get(WRITTEN_AT))
        return Ticket(**self.cleaned_data, author=author, written_at=written_at, request_key=request_key(self.data))


class EntryForm(forms.Form, Generic[T]):
    """Makes one entry for `table`, the table as it stands before that entry. Once valid, `line` is its score."""

    title: ClassVar[Words]
    intro: ClassVar[Words] = ""
    button: ClassVar[Words] = _("Save")
    page: ClassVar[str] = "game/write.html"
    entry_types: ClassVar[tuple[str, ...]]
    in_menu: ClassVar[bool] = True
    moves_the_deal: ClassVar[bool] = False  # whether its entry changes who deals or who holds cards
    sets_option: ClassVar[str] = ""  # the option that its entry overrides, in a field of the same name
    stand_in: ClassVar[str] = ""  # the form that does its job while a deal is saved part by part, by editing that deal
    use_required_attribute = False

    line: Line

    def __init__(
        self,
        table: T,
        ids: Mapping[str, str],
        data: QueryDict | None = None,
        *,
        editing: Line | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, label_suffix="")
        self.table, self.ids, self.editing = table, ids, editing
        self.names = {player_id: name for name, player_id in ids.items()}
        self.add_fields()
        self.fields["note"] = TextField(label=_("Note"), longest=LONGEST_NOTE)
        self.initial = self.defaults()
        if editing:
            self.initial |= {"note": editing.entry.note} | self.answers(editing.entry)
        self.initial |= initial or {}

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        return entry.type in cls.entry_types

    def add_fields(self) -> None:
        """Add the fields that depend on the table."""

    def defaults(self) -> dict[str, Any]:
        return {}

    def answers(self, entry: Any) -> dict[str, Any]:
        """The values of the fields that would make `entry`."""
        return {}

    def facts(self) -> dict[str, Any]:
        """The entry in the record's format, from `cleaned_data`. May raise `ValidationError` or a `Refusal`."""
        return {"type": self.entry_types[0]}

    def clean(self) -> None:
        if self.errors:
            return
        # A figure for somebody who is not at this table must not be passed over.
        if any(self.data[name] and name not in self.fields for name in self.data if _OF_A_PLAYER.search(name)):
            raise forms.ValidationError(_("The table has changed, and this answer no longer fits it."))
        try:
            entry = read_entry(self.table.game, self.facts() | {"note": self.cleaned_data["note"]})
            if isinstance(entry, Dealt) and entry.ends_deal and not entry.dealer and self.editing:
                entry = entry.model_copy(update={"dealer": self.editing.dealer})
            self.line = self.table.write(entry)
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.reason)) from None

    @property
    def entry(self) -> Entry:
        return with_dealer(self.line)

    def players(self, names: Iterable[str] | None = None) -> list[tuple[str, str]]:
        """Choices of player; by default everyone seated."""
        return [(self.ids[name], name) for name in (self.table.seats if names is None else names)]

    def player(self, field: str) -> str | None:
        return self.names.get(self.cleaned_data.get(field, ""))

    def by_player(self, prefix: str) -> dict[str, Any]:
        """The filled-in values of the fields `prefix_p1`, `prefix_p2` and so on, by name."""
        found = {name: self.cleaned_data.get(f"{prefix}_{player_id}") for name, player_id in self.ids.items()}
        return {name: value for name, value in found.items() if value not in (None, "")}

    def by_field(self, prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
        """The reverse of `by_player`."""
        return {f"{prefix}_{self.ids[name]}": value for name, value in values.items()}

    def said(self, field: str) -> Any:
        """What was sent for `field`, or what the entry being edited has. A rule changed since must not strip it."""
        return self.data.get(field) or (dict(self.editing.entry).get(field) if self.editing else None)

    def need(self, field: str) -> Any:
        """A value that this entry cannot do without."""
        if self.cleaned_data[field] in (None, ""):
            raise forms.ValidationError({field: _("Choose one.")})
        return self.cleaned_data[field]


class DealForm(EntryForm[T]):
    """A deal or round, entered by taps. Without JavaScript every step shows at once.

    A script of the same name as the game picks the steps that are possible, from `hints` alone. The form itself
    depends only on names, seats and rules, so it stays on the phone from deal to deal.
    """

    page = "game/write_deal.html"
    in_menu = False
    # Fields shown beside the preview, and fields folded away under "More"; every other one is a step.
    optional: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()
    add_part: ClassVar[Words] = ""  # the key that adds one of an entry's `parts` after another phone's

    def add_fields(self) -> None:
        self.fields["dealer"] = keys(_("Who dealt?"), self.players())

    def players(self, names: Iterable[str] | None = None) -> list[tuple[str, str]]:
        """By the names that the table would say."""
        spoken = spoken_names(self.table)
        return [(player_id, spoken[name]) for player_id, name in super().players(names)]

    def player_keys(self, label: Words, *others: tuple[str, Words], chip: Words = "") -> forms.ChoiceField:
        """A key for each player, and the `others`, in one row."""
        seats = self.table.seats
        room = _ROW_OF_KEYS - _AROUND_A_KEY * (len(seats) + len(others)) - _ANOTHER_KEY * len(others)
        names = short_names(tuple(self.table.results), room / len(seats))
        # The script strings the labels together in a line.
        players = [(self.ids[player], isolated(names[player])) for player in seats]
        return keys(label, [*players, *others], "players", chip=chip)

    def defaults(self) -> dict[str, Any]:
        return {"dealer": self.ids[self.editing.dealer if self.editing else self.table.dealer]}

    @classmethod
    def hints(cls, table: T, ids: Mapping[str, str]) -> dict[str, Any]:
        """What the script needs to know of the table."""
        return {
            "seats": [ids[player] for player in table.seats],
            "deals": {ids[player]: fill(_("{player} deals"), player=player) for player in table.seats},
        }

    @classmethod
    def goes_on(cls, entry: Entry) -> bool:
        """Whether the game screen's form continues `entry` instead of starting the next one."""
        return False

    @classmethod
    def parts(cls, entry: Entry) -> Sequence[object] | None:
        """The parts of an entry that is saved again after each of them; None for one that is written at once."""
        return None

    @classmethod
    def after_parts(cls, entry: Any, count: int, ids: Mapping[str, str]) -> dict[str, str]:
        """The hidden fields with which the form goes on from the first `count` of the entry's parts."""
        return {}

    def shown(self) -> dict[str, str | list[str]]:
        """Every field's value as a browser would send it, for the script to start from."""

        def as_sent(value: object) -> str | list[str]:
            if isinstance(value, list):
                return list(map(str, value))
            return "on" if value is True else "" if value is None or value is False else str(value)

        return {field.name: as_sent(field.value()) for field in self}

    @property
    def dealer(self) -> str:
        return self.player("dealer") or self.table.dealer

    def steps(self) -> Iterator[forms.BoundField]:
        return (field for field in self.visible_fields() if field.name not in (*self.optional, *self._rare))

    def optional_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.optional if name in self.fields]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._rare if name in self.fields]

    @property
    def _rare(self) -> tuple[str, ...]:
        return (*self.rare, "dealer", "note")


class DealerForm(EntryForm[Table]):
    title = _("Change the dealer")
    moves_the_deal = True
    entry_types = ("new-dealer",)

    def add_fields(self) -> None:
        self.fields["dealer"] = keys(_("Who deals next?"), self.players(), required=True)

    def defaults(self) -> dict[str, Any]:
        return {"dealer": self.ids[self.editing.dealer if self.editing else self.table.dealer]}

    def answers(self, entry: Any) -> dict[str, Any]:
        return {"dealer": self.ids[entry.dealer]}

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"dealer": self.player("dealer")}


class EndForm(EntryForm[Table]):
    title = _("End the game")
    intro = _("The game ends with the results as they stand. It can be reopened afterwards.")
    button = _("End the game now")
    entry_types = ("end",)


class PointsFields(EntryForm[T]):
    """A signed number of points for each player."""

    def add_fields(self) -> None:
        for player_id, name in self.players():
            self.fields[f"points_{player_id}"] = NumberField(label=name, signed=True)

    def answers(self, entry: Any) -> dict[str, Any]:
        return self.by_field("points", entry.points)

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"points": self.by_player("points")}


class PointsAdjustmentForm(PointsFields[Table]):
    title = _("Adjustment")
    intro = _("Points to add to each total. Use a minus to subtract.")
    entry_types = ("adjustment",)

    def facts(self) -> dict[str, Any]:
        if not self.by_player("points") and not self.cleaned_data["note"]:
            raise forms.ValidationError(_("Enter a number or a note."))
        return super().facts()


def with_last_figure(figures: Mapping[str, Any], players: Sequence[str], table: type[Table]) -> dict[str, Any]:
    """Where the results add up to zero, one that is left out is worked out."""
    missing = [player for player in players if player not in figures]
    if table.results_are_balances and len(missing) == 1:
        return {player: figures.get(player, -sum(figures.values())) for player in players}
    return dict(figures)


class ResultForm(EntryForm[Table]):
    title = _("Result written down")
    entry_types = ("result",)
    in_menu = False

    def add_fields(self) -> None:
        for player_id, name in self.players():
            self.fields[f"total_{player_id}"] = NumberField(label=name, signed=True)
        if self.table.results_are_balances:
            last = self.fields[f"total_{self.ids[self.table.seats[-1]]}"]
            last.help_text = _("Leave one number empty, and it is filled in for you.")
        if self.editing and self.editing.table.written_places:
            for player_id, name in self.players():
                label = fill(_("Place: {player}"), player=name)
                self.fields[f"place_{player_id}"] = WholeField(1, LOWEST_PLACE, label=label)

    def answers(self, entry: Any) -> dict[str, Any]:
        return self.by_field("total", entry.totals) | self.by_field("place", entry.places)

    def facts(self) -> dict[str, Any]:
        totals = with_last_figure(self.by_player("total"), self.table.seats, type(self.table))
        return super().facts() | {"totals": totals, "places": self.by_player("place")}


COMMON_FORMS: dict[str, type[EntryForm[Any]]] = {"dealer": DealerForm, "end": EndForm, "result": ResultForm}
