"""A tournament's printouts, its standings as a spreadsheet, and its file."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.company.backups import BACKUPS, lines_of
from scorekeeper.exports.attachments import attachment, file_stem
from scorekeeper.exports.printouts import Printout
from scorekeeper.exports.records import tournament_file
from scorekeeper.exports.spreadsheet import separator_for
from scorekeeper.forms.printing import PageSizeForm
from scorekeeper.hosting.addresses import address_for_phones
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job, Steps
from scorekeeper.responses.backups import backup_response
from scorekeeper.responses.errors import problem
from scorekeeper.responses.printing import printout_response, with_paper
from scorekeeper.storage import rates
from scorekeeper.tournaments import printouts
from scorekeeper.tournaments.access import TournamentLink, tournament_view
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import copies, tournaments


def _stem(tournament: TournamentLink, detail: str = "") -> str:
    return file_stem(tournament.overview.record.name, "tournament", tournament.stored.played_on, detail)


def _hidden(request: HttpRequest) -> HttpResponse:
    return problem(request, _("The standings are hidden until the end."), 403)


def _pdf(
    request: HttpRequest, tournament: TournamentLink, detail: str, make: Callable[..., Printout], **more: object
) -> HttpResponse:
    """`?paper=` may be left out."""
    size = PageSizeForm(with_paper(request, request.GET))
    if not size.is_valid():
        return problem(request, str(size.errors["paper"][0]), 400)
    rates.spend(request, "pdfs")
    printout = partial(make, tournament.overview, size.cleaned_data["paper"], tournament.stored.played_on, **more)
    return printout_response(request, printout, f"{_stem(tournament, detail)}.pdf")


@require_safe
@tournament_view()
def protocol_pdf(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    return _hidden(request) if tournament.hides else _pdf(request, tournament, "", printouts.protocol)


@require_safe
@tournament_view()
def seating_pdf(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    return _pdf(request, tournament, _("Seating"), printouts.seating)


@require_safe
@tournament_view(keeper=True)
def cards_pdf(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    cards = tournaments.cards(tournament.stored, tournament.overview.most_tables)
    tables = {card.number: address_for_phones(request, card.url) for card in cards}
    room = address_for_phones(request, tournament.stored.watch_url)
    return _pdf(request, tournament, _("Table cards"), printouts.cards, room=room, tables=tables)


@require_safe
@tournament_view()
def standings_csv(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """`?separator=comma` or `semicolon`; by default the one that goes with the language."""
    if tournament.hides:
        return _hidden(request)
    content = printouts.standings_csv(tournament.overview, separator_for(request.GET.get("separator")))
    return attachment(content, "text/csv; charset=utf-8", f"{_stem(tournament)}.csv")


@require_safe
@tournament_view()
def tournament_json(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    if tournament.hides:
        return _hidden(request)
    work, finish = partial(_file_of, tournament.stored), partial(backup_response, _stem(tournament))
    return pages.respond(request, Job(BACKUPS, _("Making the backup"), work, finish))


def _file_of(tournament: Tournament) -> Steps[list[bytes]]:
    copy = yield from copies.copy_of(tournament, {})
    return [tournament_file(copy, (yield from lines_of(copy.games))).encode()]
