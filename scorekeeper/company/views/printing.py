"""A season as a PDF, its results as a sheet, and the company as a file."""

from functools import partial

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.company import backups
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.data import CompanyData
from scorekeeper.company.leagues import leagues_of
from scorekeeper.company.seasons import Chosen, seasons
from scorekeeper.company.wide_sheet import wide_sheet
from scorekeeper.drawing.svg import Point
from scorekeeper.exports.attachments import attachment, file_stem
from scorekeeper.exports.printouts import PAPERS, Printout
from scorekeeper.exports.spreadsheet import SEPARATORS, usual_separator
from scorekeeper.forms.printing import PageSizeForm
from scorekeeper.games.kind import KINDS, first_kind
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job
from scorekeeper.responses.backups import backup_response
from scorekeeper.responses.errors import problem
from scorekeeper.responses.printing import printout_response, with_paper
from scorekeeper.storage import rates
from scorekeeper.wording.direction import isolated

CHART_HEIGHT = 230
# Of each kind. A game for every day of a year fits, and laying out more would hold everybody's PDFs up.
MOST_LISTED = 366


def _file_name(company: CompanyLink, detail: object, extension: str) -> str:
    return f"{file_stem(company.name, 'company', detail)}.{extension}"


@require_safe
@company_view()
def company_json(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    work = partial(backups.of_company, company.stored)
    finish = partial(backup_response, file_stem(company.name, "company", timezone.localdate()))
    return pages.respond(request, Job(backups.BACKUPS, _("Making the backup"), work, finish))


@require_safe
@company_view()
def results_csv(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`?game=`, `since`, `until` and `separator` may each be left out."""
    games = CompanyData(company).games
    chosen = Chosen(request.GET, {})
    kind_name = request.GET.get("game", games[-1].kind if games else first_kind().name)
    separator = request.GET.get("separator", usual_separator())
    if kind_name not in KINDS or separator not in SEPARATORS or chosen.period is None:
        raise BadRequest
    content = wide_sheet([game for game in chosen.within(games) if game.kind == kind_name], separator)
    return attachment(content, "text/csv; charset=utf-8", _file_name(company, KINDS[kind_name].label, "csv"))


@require_safe
@company_view()
def season_pdf(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`?since=`, `until` and `paper` may each be left out."""
    size = PageSizeForm(with_paper(request, request.GET))
    chosen = Chosen(request.GET, seasons(CompanyData(company).games, company.stored.season_starts))
    if errors := [*chosen.form.errors.values(), *size.errors.values()]:
        return problem(request, str(errors[0][0]), 400)
    rates.spend(request, "pdfs")
    printout = partial(_season_printout, company, request.GET, size.cleaned_data["paper"])
    return printout_response(request, printout, _file_name(company, chosen.label or timezone.localdate(), "pdf"))


def _season_printout(company: CompanyLink, query: QueryDict, paper: str) -> Printout:
    data = CompanyData(company, with_counts=True)
    chosen = Chosen(query, seasons(data.games, company.stored.season_starts))
    context = {
        "chosen": chosen,
        "today": timezone.localdate(),
        "leagues": [
            (league, league.chart(Point(PAPERS[paper].x, CHART_HEIGHT)), league.steps[:MOST_LISTED][::-1])
            for league in leagues_of(chosen.within(data.games), data.roster)
        ],
    }
    return Printout(
        ["company/season.html"], " · ".join(filter(None, [isolated(company.name), chosen.label])), paper, context
    )
