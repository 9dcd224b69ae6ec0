"""The page that teaches a game, on the screen and on one sheet of paper."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.access import Link
from scorekeeper.exports.printouts import Printout
from scorekeeper.forms.printing import PageSizeForm
from scorekeeper.responses.errors import problem
from scorekeeper.responses.printing import printout_response, with_paper
from scorekeeper.responses.rulebook import Reader, reader_of
from scorekeeper.storage import rates
from scorekeeper.tickets import new_token
from scorekeeper.wording import fill


def _content(reader: Reader) -> dict[str, Any]:
    kind, table = reader.kind, reader.table(reader.kind)
    lesson = kind.lesson or kind.chapters
    return {
        "title": fill(_("How to play {game}"), game=kind.label),
        "terms": f"{kind.terms(table)} · {fill('{count:players}', count=len(table.seats))}",
        "chapters": list(lesson(table)),
        "in_steps": kind.lesson_in_steps,
        "sought": (),
    }


@require_safe
def how_to_play(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """Takes the same query as the rules."""
    reader = reader_of(request.GET, link, None)
    reader.route = "how-to-play"
    choices = {"conventions": reader.conventions(), "seat_counts": reader.seat_counts()}
    context = {"link": link, "reader": reader, "key": new_token(), **choices, **_content(reader)}
    return render(request, "rulebook/lesson.html", context)


@require_safe
def how_to_play_pdf(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    reader, form = reader_of(request.GET, link, None), PageSizeForm(with_paper(request, request.GET))
    if errors := [*reader.problems, *form.errors.get("paper", ())]:
        return problem(request, str(errors[0]), 400)
    rates.spend(request, "pdfs")
    content = _content(reader)
    printout = partial(Printout, ["print/lesson.html"], content["title"], form.cleaned_data["paper"], content)
    return printout_response(request, printout, f"how-to-play-{reader.kind.name}.pdf")
