"""The file to import, and the answers to what its merge has asked."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scorekeeper.imports.limits import LIMITS, MEGABYTE
from scorekeeper.wording import fill

ANSWER = "answer-"  # and a question's key
# A phone also takes the database that was rescued from one, which is several times as large as its backup.
LARGEST = (200 if settings.ON_PHONE else LIMITS["backup_mb"]) * MEGABYTE
ROOM_FOR_ANSWERS = 100_000  # bytes of the request that carries a held file


def limits_words() -> str:
    words = _(
        "A game’s file can be {game_mb} MB at most. "
        "A backup can be {backup_mb} MB, with up to {games} games and {entries} entries."
    )
    return fill(words, **{name: number_format(most, force_grouping=True) for name, most in LIMITS.items()})


def too_large() -> str:
    return f"{_('The file is too large.')} {limits_words()}"


def hold(raw: bytes) -> str:
    """The file as the value of a hidden field, so that nobody picks it twice; empty if it does not fit."""
    held = base64.urlsafe_b64encode(zlib.compress(raw, 3)).decode()
    return held if len(held) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE - ROOM_FOR_ANSWERS else ""


def unhold(held: str) -> bytes | None:
    unpacker = zlib.decompressobj()
    try:
        raw = unpacker.decompress(base64.urlsafe_b64decode(held), LARGEST + 1)
    except (ValueError, zlib.error):
        return None
    return raw if unpacker.eof else None


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    return {name.removeprefix(ANSWER): value for name, value in data.items() if name.startswith(ANSWER)}


class ImportForm(forms.Form):
    """Once valid, `raw` is the file's content."""

    file = forms.FileField(
        label=gettext_lazy("A game, a group or a backup, as a JSON file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"required": True, "data-most-bytes": LARGEST}),
    )
    held = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.raw = b""
        self.fields["file"].help_text = limits_words()
        self.fields["file"].widget.attrs["data-too-large"] = too_large()

    @classmethod
    def refused(cls, causes: list[str]) -> "ImportForm":
        """For the page that says why a file was not imported."""
        form = cls({})
        form.errors["file"] = form.error_class(causes)
        return form

    @property
    def answers(self) -> dict[str, str]:
        return answers_in(self.data)

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            if upload.size > LARGEST:
                self.add_error("file", too_large())
            else:
                self.raw = upload.read()
        elif (held := unhold(self.cleaned_data.get("held", ""))) is not None:
            self.raw = held
        else:
            self.add_error("file", _("Choose a file."))
