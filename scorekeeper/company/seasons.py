"""Choosing a season or any other period."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scorekeeper.company.storage.summaries import GameSummary
from scorekeeper.forms.period import Period, PeriodForm
from scorekeeper.wording import fill


def seasons(games: Sequence[GameSummary], first_month: int) -> dict[str, Period]:
    """All time, and each season in which a game was played, the latest first."""
    zone = timezone.get_current_timezone()
    days = (summary.day or summary.started_at.astimezone(zone) for summary in games)
    found = {_("All time"): Period()}
    for year in sorted({day.year - (day.month < first_month) for day in days}, reverse=True):
        label = str(year) if first_month == 1 else f"{year}/{(year + 1) % 100:02}"
        found[label] = Period(date(year, first_month, 1), date(year + 1, first_month, 1) - timedelta(days=1))
    return found


class Chosen:
    """The period that an address asks for, beside those that are offered. It is None if the dates are refused."""

    def __init__(self, query: QueryDict, offered: dict[str, Period]) -> None:
        self.form, self.offered = PeriodForm(query), list(offered.items())
        self.period = Period(**self.form.cleaned_data) if self.form.is_valid() else None
        self.label = next((label for label, period in self.offered if period == self.period), "")

    def within(self, games: Iterable[GameSummary]) -> list[GameSummary]:
        period, zone = self.period, timezone.get_current_timezone()
        if period == Period():
            return list(games)
        return [one for one in games if period and (one.day or one.started_at.astimezone(zone).date()) in period]

    @property
    def words(self) -> str:
        period = self.period or Period()
        since, until = (day and date_format(day) for day in (period.since, period.until))
        if since and until:
            return fill(_("Finished games from {since} to {until}."), since=since, until=until)
        if since:
            return fill(_("Finished games from {since} on."), since=since)
        return fill(_("Finished games up to {until}."), until=until) if until else _("All finished games.")
