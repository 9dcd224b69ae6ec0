"""The period that the standings across games cover."""

from dataclasses import asdict, dataclass
from datetime import date
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy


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
    widget = forms.DateInput({"type": "date"})


class PeriodForm(forms.Form):
    since = DayField(label=pgettext_lazy("period", "First day"), required=False)
    until = DayField(label=pgettext_lazy("period", "Last day"), required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day comes before the first."))
