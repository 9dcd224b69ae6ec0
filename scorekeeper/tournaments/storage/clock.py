"""The room's clock. It ends no game: the deal in progress is finished, and the organizer closes the tables."""

from datetime import timedelta

from django.utils import timezone

from referee.reasons import Refusal
from scorekeeper.tickets import Barred
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import tables
from scorekeeper.tournaments.storage.tournaments import locked

EXTRA_MINUTES = 5
ACTIONS = ("pause", "resume", "restart", "extend")


def seconds_left(tournament: Tournament) -> int | None:
    """None if there is no clock."""
    if tournament.clock_ends_at is None:
        return tournament.clock_left
    return max(0, round((tournament.clock_ends_at - timezone.now()).total_seconds()))


def _set(tournament: Tournament, seconds: int | None, running: bool) -> None:
    ends_at = timezone.now() + timedelta(seconds=seconds) if running and seconds is not None else None
    tournament.clock_ends_at, tournament.clock_left = ends_at, None if running else seconds


def wind(tournament: Tournament) -> None:
    """Start it for a whole round, in a locked tournament."""
    minutes = tournament.record.settings.minutes
    _set(tournament, minutes and 60 * minutes, running=True)


def as_seen(tournament: Tournament) -> str:
    """Names the clock as a page has shown it. It is the same for as long as the clock only runs."""
    return str(round(tournament.clock_ends_at.timestamp()) if tournament.clock_ends_at else tournament.clock_left)


def press(tournament: Tournament, action: str, seen: str) -> None:
    """`action` is one of `ACTIONS`. Raises a `Refusal`."""
    with locked(tournament) as tournament:
        if action == "extend" and seen != as_seen(tournament):
            raise Refusal(Barred.MOVED_ON())
        left = seconds_left(tournament)
        if action == "restart":
            wind(tournament)
        elif action == "extend" and left is not None:
            _set(tournament, left + 60 * EXTRA_MINUTES, running=tournament.clock_ends_at is not None)
        elif (action == "resume") != (tournament.clock_ends_at is not None):
            _set(tournament, left, running=action == "resume")
        tables.tell_the_phones(tournament, tables.last_round(tournament))
