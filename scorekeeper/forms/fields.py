"""Fields that read what people type in the same way as the referee reads a record."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from referee.numbers import read_typed, tidy_number
from referee.reasons import Refusal
from referee.schema import LONGEST_NAME, check_visible, read_text, read_whole
from scorekeeper.wording import Words, fill, say, values

Choices = Iterable[tuple[Any, Words]]
LONGEST_SHOWN = 20_000  # characters


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(say(refusal.reason)) from None


def keys(
    label: Words, choices: Choices, look: str = "", *, required: bool = False, chip: Words = ""
) -> forms.ChoiceField:
    """One of several, each a key to tap. `look` names a layout in the style sheet; `chip` labels the answer."""
    return forms.ChoiceField(
        label=label,
        choices=list(choices),
        required=required,
        widget=forms.RadioSelect({"look": look, "chip": chip}),
        error_messages={
            "required": _("Choose one."),
            "invalid_choice": _("The table has changed, and this answer no longer fits it."),
        },
    )


def several_keys(label: Words, choices: Choices) -> forms.MultipleChoiceField:
    """Any of several, each a key to tap."""
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), required=False, widget=forms.CheckboxSelectMultiple
    )


def count_keys(label: Words, most: int, least: int = 0, chip: Words = "") -> forms.ChoiceField:
    return keys(label, ((count, str(count)) for count in range(least, most + 1)), "counts", chip=chip)


def switch(label: Words, help_text: Words = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def visible(name: str) -> None:
    """A validator for a name that is being entered."""
    with as_form_error():
        check_visible(name)


class _Typed(forms.Field):
    """A refused form shows what was typed, but does not send megabytes back."""

    def bound_data(self, data: Any, initial: Any) -> Any:
        data = super().bound_data(data, initial)
        return data[:LONGEST_SHOWN] if isinstance(data, str) else data


class TextField(_Typed, forms.CharField):
    def __init__(self, *, longest: int, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)
        self.longest = longest

    def to_python(self, value: object) -> str:
        with as_form_error():
            return read_text(value or "", self.longest)


class NameField(TextField):
    def __init__(self, **options: Any) -> None:
        attrs = {"list": "names", "autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
        super().__init__(longest=LONGEST_NAME, widget=forms.TextInput(attrs), validators=[visible], **options)


class NumberField(_Typed):
    """A `Decimal` or None. Not `type=number`, which drops a comma or a typographic minus without a word.

    `signed` adds a key that changes the sign, since a phone's number pad may have no minus.
    """

    def __init__(self, *, signed: bool = False, required: bool = False, **options: Any) -> None:
        attrs = {"inputmode": "decimal", "autocomplete": "off", "data-signed": signed}
        super().__init__(required=required, widget=forms.TextInput(attrs), **options)

    def to_python(self, value: object) -> Decimal | int | None:
        with as_form_error():
            return read_typed(value) if str(value or "").strip() else None

    def prepare_value(self, value: object) -> object:
        if not isinstance(value, Decimal):
            return value
        value = Decimal(f"{value.normalize():f}") if value.as_tuple().exponent == -3 else value
        # Three decimals keep their point in every language: "1,125" would be refused as ambiguous.
        return f"{value:f}" if value.as_tuple().exponent == -3 else values.number(value)


class WholeField(NumberField):
    def __init__(self, low: int = -1_000_000, high: int = 1_000_000, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high
        self.widget.attrs["inputmode"] = "numeric"

    def to_python(self, value: object) -> int | None:
        with as_form_error():
            return read_whole(value, self.low, self.high) if str(value or "").strip() else None


class WholesField(_Typed):
    """Whole numbers with spaces, commas, dots or dashes between them."""

    def __init__(self, *, required: bool = False, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"autocomplete": "off"}))
        super().__init__(required=required, **options)

    def to_python(self, value: object) -> list[int]:
        with as_form_error():
            text = tidy_number(str(value or ""))
        if re.search(r"(^|[,;] ?| )-\d", text):
            raise forms.ValidationError(fill(_("{text:quoted} holds a negative number."), text=value))
        with as_form_error():
            return [read_whole(part, 0, 1_000_000) for part in re.findall(r"[^\s,;./-]+", text)]

    def prepare_value(self, value: object) -> object:
        return values.written(value) if isinstance(value, list | tuple) else value
