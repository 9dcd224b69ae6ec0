"""Planning the rounds ahead and seating the next, as a job."""

import math
from functools import partial
from zlib import crc32

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from referee.reasons import Refusal
from referee.seating import plans
from referee.seating.ahead import Plan
from referee.tournament_record import FEWEST_ENTRANTS
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job, Progress, Queue, Steps, with_progress
from scorekeeper.storage import rates
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.overview import StoredOverview
from scorekeeper.tournaments.storage import overviews, rounds, tournaments
from scorekeeper.wording import refusal_message

SEATINGS = Queue("seatings", seconds=120)
# At the full rate, a large tournament could not seat two rounds in an hour.
PLAYERS_COUNTED_AS_A_GAME = 40


def respond(request: HttpRequest, tournament: Tournament, round: int | None = None) -> HttpResponse:
    """Plan the rounds ahead if they need it, and seat this `round` if one is given. May raise `TooOften`."""
    overview = overviews.read(tournaments.as_it_stands(tournament.pk))
    present, mixed = len(overview.record.present), _to_plan(overview)
    is_quick = not mixed or plans.is_quick(present, mixed, overview.record.settings.table)
    if round or not is_quick:
        rates.spend(request, "games", math.ceil(present / PLAYERS_COUNTED_AS_A_GAME))
    work, finish = partial(_work, tournament, round), partial(_finish, tournament)
    return pages.respond(request, Job(SEATINGS, _("Seating the players"), work, finish, small=is_quick))


def _to_plan(overview: StoredOverview) -> int:
    """How many rounds."""
    if overview.coming is None or overview.planned or overview.is_match:
        return 0
    return overview.coming.mixed if len(overview.record.present) >= FEWEST_ENTRANTS else 0


def _work(tournament: Tournament, round: int | None) -> Steps[str]:
    """Returns why it was refused, if it was."""
    try:
        overview = overviews.read(tournaments.as_it_stands(tournament.pk))
        if mixed := _to_plan(overview):
            record = overview.record
            # A seed of its own, or the same people would sit in the same way every week.
            seed, sizes = crc32(record.id.encode()), overview.kind.table.seat_counts
            old = overview.plan.left(record, overview.coming) if overview.plan and overview.coming else []
            search = plans.plan(record.present, mixed, record.settings.table, sizes, overview.past, seed, old)
            words = _("Looking for the seating with the fewest repeated meetings")
            planned = yield from with_progress(search, lambda share: Progress(int(100 * share), 100, words))
            plan = Plan(first=len(overview.rounds) + 1, players=tuple(record.present), rounds=tuple(planned))
            rounds.keep_plan(tournament, plan)
        if round:
            rounds.seat(tournament, round)
    except Refusal as refusal:
        return refusal_message(refusal)
    return ""


def _finish(tournament: Tournament, request: HttpRequest, refusal: str) -> HttpResponse:
    if refusal:
        messages.error(request, refusal)
    return redirect(tournament.keep_url)
