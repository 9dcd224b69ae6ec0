"""A game as a PDF, the page of choices for it, and blank sheets."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper.access import Link, game_view
from scorekeeper.exports.attachments import file_name
from scorekeeper.exports.blanks import blank_printout
from scorekeeper.exports.printouts import Printout, record_printout
from scorekeeper.forms.printing import BlankForm, PageSizeForm, RecordForm
from scorekeeper.games.kind import KINDS, Kind, first_kind
from scorekeeper.models import Game
from scorekeeper.responses.errors import problem
from scorekeeper.responses.printing import MOST_ENTRIES_LISTED, printout_response, usual_paper, with_paper
from scorekeeper.storage import rates, sheets, times


@require_safe
@game_view()
def record_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    summary = request.GET.get("summary", "").lower() not in ("", "0", "false", "no", "off")
    form = PageSizeForm(with_paper(request, request.GET))
    if not form.is_valid():
        return problem(request, str(form.errors["paper"][0]), 400)
    rates.spend(request, "pdfs")
    printout = partial(_game_printout, link.game, form.cleaned_data["paper"], summary)
    too_long = not summary and len(sheets.current_rows(link.game)) > MOST_ENTRIES_LISTED
    return printout_response(request, printout, file_name(sheets.empty_record(link.game), "pdf"), too_long)


def _game_printout(game: Game, paper: str, summary: bool) -> Printout:
    game.refresh_from_db()  # the job may have waited for its turn
    scored, written = sheets.score(game, sheets.current_rows(game), remember=False), times.first_written(game)
    when = [written.get(row.uid) for row in scored.rows]
    return record_printout(scored.record, paper, summary=summary, times=when, hidden=game.result_hidden)


@require_safe
@game_view()
def choices(request: HttpRequest, link: Link) -> HttpResponse:
    return render(
        request, "print/choices.html", {"link": link, "form": RecordForm(initial={"paper": usual_paper(request)})}
    )


@require_safe
@game_view()
def own_blank_pdf(request: HttpRequest, link: Link) -> HttpResponse:
    """A blank sheet for this table, with its house rules."""
    form, table = PageSizeForm(with_paper(request, request.GET)), link.scored.table
    if not form.is_valid():
        return problem(request, str(form.errors["paper"][0]), 400)
    rates.spend(request, "pdfs")
    rules = table.rules_in_force.model_dump(mode="json")
    printout = partial(_blank_printout, link.kind.name, len(table.seats), form.cleaned_data["paper"], **rules)
    return printout_response(request, printout, f"{link.kind.name}-{len(table.seats)}.pdf")


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    kind = _kind(request)
    return _blank_page(request, kind, BlankForm(kind, initial={"paper": usual_paper(request)}))


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    kind = _kind(request)
    form = BlankForm(kind, with_paper(request, request.GET))
    if not form.is_valid():
        return _blank_page(request, kind, form, status=400)
    rates.spend(request, "pdfs")
    name = "-".join(map(str, [kind.name, *form.cleaned_data.values()]))
    return printout_response(request, partial(_blank_printout, kind.name, **form.cleaned_data), f"{name}.pdf")


def _blank_printout(kind_name: str, *arguments: Any, **choices: Any) -> Printout:
    return blank_printout(KINDS[kind_name], *arguments, **choices)


def _kind(request: HttpRequest) -> Kind:
    kind = KINDS.get(request.GET.get("game", "").strip().lower() or first_kind().name)
    if kind is None:
        raise Http404
    return kind


def _blank_page(request: HttpRequest, kind: Kind, form: BlankForm, status: int = 200) -> HttpResponse:
    context = {"kinds": KINDS.values(), "kind": kind, "form": form}
    return render(request, "print/blank_choices.html", context, status=status)
