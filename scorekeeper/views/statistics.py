"""One game's statistics, and the standings across this browser's games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from referee.roster import Roster
from scorekeeper.access import Link, game_view
from scorekeeper.browsers import browser_id
from scorekeeper.company.data import by_person
from scorekeeper.company.leagues import leagues_of
from scorekeeper.company.seasons import Chosen
from scorekeeper.company.storage import summaries
from scorekeeper.forms.period import usual_periods


@require_safe
@game_view()
def statistics(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = link.scored.sheet
    context = {"link": link, "sheet": sheet, "table": sheet.table, "blocks": link.kind.statistics(sheet)}
    return render(request, "statistics/game.html", context)


@require_safe
def company(request: HttpRequest) -> HttpResponse:
    known, roster = summaries.of_browser(browser_id(request)), Roster()
    chosen = Chosen(request.GET, usual_periods(timezone.localdate()))
    games = chosen.within(known)
    finished = by_person(games, roster)
    context = {
        "chosen": chosen,
        "leagues": leagues_of(finished, roster, request.GET),
        "unfinished": len(games) - len(finished),
    }
    return render(request, "statistics/company.html", context)
