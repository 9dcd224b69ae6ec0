"""A tournament's forms."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.numbers import exact, read_typed
from referee.reasons import Format, Refusal
from referee.roster import Roster
from referee.schema import name_key
from referee.seating.plans import table_sizes
from referee.standings.points import Scoring
from referee.standings.tournament import Adjustment
from referee.tournament_record import (
    FEWEST_ENTRANTS,
    LONGEST_REASON,
    LONGEST_TOURNAMENT_NAME,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Settings,
    TournamentRecord,
)
from scorekeeper.company.forms import NamesField, PlainForm
from scorekeeper.forms.entry import ResultForm
from scorekeeper.forms.fields import NumberField, TextField, WholeField, as_form_error, keys, switch
from scorekeeper.forms.period import RecordDayField
from scorekeeper.games.kind import Kind
from scorekeeper.wording import fill, say, values

USUAL_BANDS = ((Decimal(200), Decimal(1)), (Decimal(650), Decimal("0.1")))
TABLE_SIZES = (3, 4, 5)
_LIST_MARK = re.compile(r"^[ \t]*(?:\d{1,3}[.)\t]|[-–—•*·])[ \t]*", re.MULTILINE)


class ListField(NamesField):
    """Names as they are pasted from a chat or a spreadsheet, where lines may be numbered."""

    def clean(self, value: object) -> list[str]:
        text = _LIST_MARK.sub("", str(value or ""))
        lines = [line.strip(" ,;\t") for line in text.splitlines() if line.strip()]
        if len(lines) > 1 and all(line.startswith(f"{number} ") for number, line in enumerate(lines, 1)):
            lines = [line.partition(" ")[2] for line in lines]
        if len(lines) >= FEWEST_ENTRANTS and all(line.count(",") == 1 for line in lines):
            raise forms.ValidationError(
                _("Every line has a comma, so it may be one name or two. Put each name on a line, with no comma.")
            )
        names, numbers = super().clean("\n".join(lines)), dict[str, int]()
        for number, name in enumerate(names, 1):
            if (first := numbers.setdefault(name_key(name), number)) != number:
                words = _("Names {first} and {second} in the list are the same: {name:quoted}. Add an initial to one.")
                raise forms.ValidationError(fill(words, first=first, second=number, name=name))
        return names


class PeopleForm(PlainForm):
    """Who is here. Only what the user has changed is taken, so that two organizers do not undo each other's ticks."""

    here = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    was_here = forms.CharField(required=False, widget=forms.HiddenInput)
    more = ListField(label=_("More players"), required=False)

    def __init__(self, data: QueryDict | None, record: TournamentRecord | None, members: Roster) -> None:
        present = record.present if record else []
        super().__init__(data, initial={"here": present, "was_here": json.dumps(present)})
        self.members, self.entered = members, record.roster if record else Roster()
        # The group may have renamed a member since he was entered.
        self.entered_as = {members.find(player): player for player in self.entered.members if members.find(player)}
        others = (one for one in members.members if self.entered.find(one) is None and one not in self.entered_as)
        self.offered = sorted([*self.entered.members, *others], key=name_key)
        self.fields["more"].help_text = _("Type or paste them, one on a line or with commas between.")
        if not self.offered:
            self.fields["more"].label, self.fields["more"].widget.attrs["rows"] = _("Players"), 6

    def ticks(self) -> list[tuple[str, bool]]:
        ticked = set(self["here"].value() or ())
        return [(name, name in ticked) for name in self.offered]

    def _person(self, name: str) -> str:
        member = self.members.find(name)
        return self.entered.find(name) or self.entered_as.get(member) or member or name

    def clean(self) -> None:
        if self.errors:
            return
        was: set[str] = set()
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            was = set(map(self._person, json.loads(self.cleaned_data["was_here"])))
        here = [name for name in dict.fromkeys(map(self._person, self.cleaned_data["here"])) if name in self.offered]
        self.came, self.left = [name for name in here if name not in was], was - {*here}
        for name in self.cleaned_data["more"]:
            if (person := self._person(name)) in (*here, *self.came):
                self.add_error("more", say(Format.SAME_NAME(one=person, other=name)))
                return
            self.came.append(person)
            self.left.discard(person)

    @property
    def under_other_names(self) -> list[tuple[str, str]]:
        """Typed names that count as somebody's, with that person."""
        pairs = ((name, self._person(name)) for name in self.cleaned_data["more"])
        return [(name, person) for name, person in pairs if name_key(name) != name_key(person)]


class FiguresField(forms.CharField):
    """Numbers with spaces between them. A comma may be a decimal sign, or stand between whole numbers."""

    def to_python(self, value: object) -> Any:
        parts = [part.strip(",") for part in re.split(r"[\s;/]+", str(value or "")[:200]) if part.strip(",")]
        with as_form_error():
            return [read_typed(part) for part in (parts[0].split(",") if len(parts) == 1 else parts)]


class SettingsForm(PlainForm):
    """Every setting has its default. The prefix keeps its names apart from those of a game's rules."""

    prefix = "night"

    name = TextField(label=_("Title"), longest=LONGEST_TOURNAMENT_NAME)
    day = RecordDayField(label=_("Date"), required=False)
    table = keys(_("Players at a table"), [(4, "4"), (3, "3")], required=True)
    rounds = WholeField(1, MOST_ROUNDS, label=pgettext_lazy("of a tournament", "Rounds"), required=True)
    deals = WholeField(
        1, 300, label=_("Deals in a round"), help_text=_("If empty, each game is played to its own end.")
    )
    minutes = WholeField(
        1, 1440, label=_("Minutes in a round"), help_text=_("One clock for the room, if you want one.")
    )
    by_standing_from = WholeField(
        2,
        MOST_ROUNDS,
        label=_("Seat by standing from round"),
        help_text=_("The best sit together from then on. If empty, everyone meets as many others as possible."),
    )
    finalists = WholeField(
        FEWEST_ENTRANTS, MOST_ENTRANTS, label=_("Players in a final"), help_text=_("If empty, there is no final.")
    )
    carry = keys(
        _("Points that finalists take along"),
        [
            ("0", pgettext_lazy("of the points", "None")),
            ("0.5", _("Half")),
            ("1", pgettext_lazy("of the points", "All")),
        ],
        required=True,
    )
    by = keys(
        _("Points"),
        [
            ("sum", _("The results added up")),
            ("bands", _("Large results count less")),
            ("places", _("By place at the table")),
        ],
        "thirds small",
        required=True,
    )
    hidden = switch(
        _("Hide the standings until the end"),
        _("You still see them. Each game’s own result stays open, also in a group."),
    )

    def __init__(self, kind: Kind, data: QueryDict | None, record: TournamentRecord, seated: int = 0) -> None:
        """`seated` is how many rounds before the final there are already."""
        scoring = record.scoring
        initial = dict(record.settings) | {"name": record.name, "day": record.day, "by": scoring.by}
        initial["carry"] = f"{scoring.carry.normalize():f}"
        bands = scoring.bands or USUAL_BANDS
        for number, (limit, rate) in enumerate(bands):
            initial |= {f"limit_{number}": limit, f"percent_{number}": (rate * 100).normalize()}
        initial |= {f"places_{size}": " ".join(map(values.number, scoring.for_places(size))) for size in TABLE_SIZES}
        super().__init__(data, initial=initial)
        self.kind, self.record, self.seated, self.band_rows = kind, record, seated, range(max(3, len(bands)))
        for number in self.band_rows:
            self.fields[f"limit_{number}"] = NumberField(label=_("Up to"))
            self.fields[f"percent_{number}"] = NumberField(label=_("Counts, %"))
        self.sizes = [size for size in TABLE_SIZES if size in kind.table.seat_counts]
        for size in self.sizes:
            self.fields[f"places_{size}"] = FiguresField(
                label=fill(_("At a table of {size}"), size=size), required=False
            )
        rules = kind.table.rules_type
        if not rules.lasting(1, kind.usual_players):
            del self.fields["deals"]
        elif rules.players_in_a_deal:
            self.fields["deals"].label = _("Deals for each player")
            words = _("12 make 16 at a table of four. If empty, each game is played to its own end.")
            self.fields["deals"].help_text = words

    def band_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"limit_{number}"], self[f"percent_{number}"]) for number in self.band_rows]

    def place_fields(self) -> list[forms.BoundField]:
        return [self[f"places_{size}"] for size in self.sizes]

    def clean(self) -> None:
        data, step = self.cleaned_data, self.kind.table.rules_type.players_in_a_deal
        if step and (data.get("deals") or 0) % step:
            self.add_error("deals", fill(_("For equal shares, choose a multiple of {step}."), step=step))
        finalists, table = data.get("finalists"), int(data.get("table") or 4)
        if finalists and sum(table_sizes(finalists, table, self.kind.table.seat_counts)) < finalists:
            self.add_error("finalists", _("This game has no tables that seat just so many."))
        if data.get("rounds") and data["rounds"] < min(self.seated, MOST_ROUNDS):
            self.add_error("rounds", fill(_("Rounds already seated: {count}."), count=self.seated))
        if self.errors:
            return
        self.settings = Settings.read({name: data[name] for name in Settings.model_fields if name in data})
        given = {"by": data["by"], "carry": data["carry"]}
        given |= {"bands": self._bands()} if data["by"] == "bands" else {}
        given |= {"places": self._places()} if data["by"] == "places" else {}
        try:
            self.scoring = Scoring.read(given)
        except Refusal as refusal:
            self.add_error("by", say(refusal.reason))

    def _bands(self) -> list[list[Decimal | None]]:
        bands: list[list[Decimal | None]] = []
        for number in self.band_rows:
            limit, percent = self.cleaned_data[f"limit_{number}"], self.cleaned_data[f"percent_{number}"]
            if percent is not None:
                bands.append([limit, Decimal(percent) / 100])
            elif limit is not None or not number:
                raise forms.ValidationError({f"percent_{number}": _("Say how much this part of a result counts.")})
        return bands

    def _places(self) -> dict[int, Sequence[Decimal]]:
        """Without those that are as by default."""
        places: dict[int, Sequence[Decimal]] = dict(self.record.scoring.places)
        places |= {size: self.cleaned_data[f"places_{size}"] for size in self.sizes}
        usual = Scoring().for_places
        return {size: points for size, points in places.items() if points and list(map(exact, points)) != usual(size)}

    def applied(self, rules: dict[str, Any]) -> TournamentRecord:
        name, day = self.cleaned_data["name"] or self.record.name, self.cleaned_data["day"]
        return replace(self.record, name=name, day=day, settings=self.settings, scoring=self.scoring, rules=rules)


class MatchForm(PlainForm):
    name = TextField(label=_("Title"), longest=LONGEST_TOURNAMENT_NAME, required=True)
    legs = WholeField(1, MOST_ROUNDS, label=_("Legs in the match"), required=True)

    def applied(self, record: TournamentRecord) -> TournamentRecord:
        settings = record.settings.model_copy(update={"rounds": self.cleaned_data["legs"]})
        return replace(record, name=self.cleaned_data["name"], settings=settings)


def _player_field(label: Any, players: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    errors = dict.fromkeys(["required", "invalid_choice"], _("Choose one."))
    return forms.ChoiceField(label=label, choices=[("", "—"), *players], error_messages=errors)


class SwapForm(PlainForm):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, players: Sequence[tuple[str, str]], seen: str) -> None:
        """`players` are each a name, and that name with its table."""
        super().__init__(data, initial={"seen": seen})
        self.fields["one"] = _player_field(_("Player"), players)
        self.fields["other"] = _player_field(_("Changes places with"), players)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", _("Choose two different players."))


class PointsForm(PlainForm):
    known = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
    points = NumberField(label=_("Points"), signed=True, required=True, help_text=_("Use a minus to take points away."))
    reason = TextField(label=_("Reason"), longest=LONGEST_REASON, required=True)

    def __init__(self, data: QueryDict | None, record: TournamentRecord, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial | {"known": len(record.adjustments)})
        players = sorted(record.players, key=name_key)
        self.fields["player"] = _player_field(_("Player"), ((player, player) for player in players))

    @property
    def adjustment(self) -> Adjustment:
        data = self.cleaned_data
        return Adjustment(data["player"], exact(data["points"]), data["reason"])


class TableResultForm(ResultForm):
    """The paper is at hand, so totals that cannot add up are counted again before they decide any places."""

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["as_written"] = forms.BooleanField(
            label=_("Keep them as written"), required=False, widget=forms.HiddenInput
        )

    def facts(self) -> dict[str, Any]:
        facts, step = super().facts(), self.table.step_of_totals()
        if step and len(facts["totals"]) == len(self.table.seats) and (total := sum(facts["totals"].values())) % step:
            self.fields["as_written"].widget = forms.CheckboxInput()
            if not self.cleaned_data["as_written"]:
                words = _("The totals add up to {total}, and rounds give a multiple of {step}. Count them again.")
                raise forms.ValidationError(fill(words, total=total, step=step))
        return facts
