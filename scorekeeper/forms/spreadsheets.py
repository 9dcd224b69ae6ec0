"""A spreadsheet to bring in, and how it is to be read."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.company_record import LONGEST_COMPANY_NAME
from scorekeeper.forms.fields import TextField, keys, visible
from scorekeeper.forms.imports import unhold
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.spreadsheets.columns import Role
from scorekeeper.spreadsheets.faults import LIMITS, MEGABYTE, Unusable
from scorekeeper.spreadsheets.reading import Choices, Shape
from scorekeeper.wording import fill, say

LARGEST = LIMITS["mb"] * MEGABYTE
ROLE = "role_"  # and a column's index
ROLES = {
    Role.PLAYER: _("A player’s results"),
    Role.PLACE: _("A player’s places"),
    Role.DATE: _("Date"),
    Role.GAME: _("Game number"),
    Role.ROUND: _("Round number"),
    Role.TABLE: _("Table number"),
    Role.NAME: _("Players’ names"),
    Role.SURNAME: _("Their last names"),
    Role.RESULT: _("Their results"),
    Role.STAKE: _("Stake"),
    Role.NOTE: _("Note"),
    Role.UNUSED: pgettext_lazy("a column", "Not used"),
}


def _limits_words() -> str:
    words = _("An .xlsx or CSV file of up to {mb} MB and {games} games.")
    return fill(words, **{name: number_format(most, force_grouping=True) for name, most in LIMITS.items()})


class SpreadsheetForm(forms.Form):
    """Once valid, `raw` is the file's content. All but the file and the game come from the page that showed it."""

    use_required_attribute = False

    file = forms.FileField(label=_("A file"), required=False, allow_empty_file=True)
    pasted = forms.CharField(
        label=_("Or cells, copied with their headings"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false", "autocapitalize": "none"}),
    )
    held = forms.CharField(required=False, widget=forms.HiddenInput)
    sheet = forms.CharField(required=False)
    shown_sheet = forms.CharField(required=False)
    shape = keys(
        _("What do the numbers show?"), [(Shape.GAMES, _("Final results")), (Shape.ROUNDS, _("Rounds"))], "pairs"
    )
    dates = keys(_("What comes first in a date?"), [("day", _("The day")), ("month", _("The month"))], "pairs")
    rivals = keys(
        _("Are these corrections?"),
        [("corrected", _("Yes, replace the earlier")), ("new", _("No, other games"))],
        "pairs",
    )
    name = TextField(label=_("The group’s name"), longest=LONGEST_COMPANY_NAME, validators=[visible])
    # What the page showed, if the user has said to store it.
    store = forms.CharField(required=False)

    def __init__(
        self, data: QueryDict | None = None, files: MultiValueDict[str, Any] | None = None, **options: Any
    ) -> None:
        super().__init__(data, files, label_suffix="", **options)
        self.raw = b""
        kinds = [(name, kind.label) for name, kind in BaseKind.all().items()]
        self.fields["game"] = keys(_("Which game?"), kinds, "thirds", required=True)
        self.fields["file"].help_text = _limits_words()
        self.fields["file"].widget.attrs |= {
            "data-most-bytes": LARGEST,
            "data-too-large": say(Unusable.TOO_LARGE(**LIMITS)),
        }

    def clean(self) -> None:
        data = self.cleaned_data
        if upload := data.get("file"):
            self.raw = upload.read(LARGEST + 1)
            stem = "".join(filter(str.isprintable, PurePath(upload.name).stem))
            data["name"] = data.get("name") or stem[:LONGEST_COMPANY_NAME].strip()
        elif data.get("pasted", "").strip():
            self.raw = data["pasted"].encode("utf-8-sig", "replace")
        elif (held := unhold(data.get("held", ""))) is not None:
            self.raw = held
        else:
            self.add_error("file", _("Choose a file, or paste the cells."))

    def choices(self, terms: Mapping[str, Any]) -> Choices:
        data = self.cleaned_data
        roles = {
            int(name.removeprefix(ROLE)): Role(role)
            for name, role in self.data.items()
            if name.startswith(ROLE) and name.removeprefix(ROLE).isdecimal() and len(name) < 10 and role in ROLES
        }
        # What was said of one sheet's columns does not hold for another's.
        same = data["sheet"] == data["shown_sheet"]
        shape = Shape(data["shape"]) if same and data["shape"] and BaseKind.all()[data["game"]].table.has_pad else None
        day_first = data["dates"] == "day" if data["dates"] else None
        return Choices(data["game"], data["sheet"], roles if same else {}, shape, day_first, terms)
