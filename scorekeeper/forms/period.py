"""The period that the standings across games cover."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from referee.dates import read_time
from referee.reasons import Invalid


@dataclass(frozen=True)
class Period:
    """Both days are inside it."""

    since: date | None = None
    until: date | None = None

    @property
    def query(self) -> str:
        return urlencode({name: day for name, day in asdict(self).items() if day})

    def __contains__(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


def usual_periods(today: date) -> dict[str, Period]:
    return {
        _("All time"): Period(),
        _("This month"): Period(today.replace(day=1)),
        _("This year"): Period(date(today.year, 1, 1)),
        _("Last year"): Period(date(today.year - 1, 1, 1), date(today.year - 1, 12, 31)),
    }


class DayField(forms.DateField):
    # A date input takes no other format, whatever the language.
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # Django's other formats would take 03/04/2026 for one of its two readings.
    input_formats = ["%Y-%m-%d"]

    def to_python(self, value: str | date | None) -> date | None:
        with suppress(Invalid):
            return read_time(value).date()
        return super().to_python(value)


class RecordDayField(DayField):
    """One that a record can hold."""

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not 1800 <= value.year <= 9000:
            raise forms.ValidationError(self.error_messages["invalid"])


class PeriodForm(forms.Form):
    since = DayField(label=pgettext_lazy("period", "First day"), required=False)
    until = DayField(label=pgettext_lazy("period", "Last day"), required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day comes before the first."))
