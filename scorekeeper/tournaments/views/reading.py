"""The pages that either link opens, and the board."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.schema import name_key
from scorekeeper.browsers import browser_id, display
from scorekeeper.company.storage import companies
from scorekeeper.responses.errors import problem
from scorekeeper.responses.following import answer_poll
from scorekeeper.tournaments.access import TournamentLink, tournament_view
from scorekeeper.tournaments.overview import ShownRound
from scorekeeper.tournaments.printouts import rule_in_words
from scorekeeper.tournaments.storage import copies, tables, tournaments
from scorekeeper.tournaments.wording import TIES
from scorekeeper.wording import fill

MOST_TIES_TOLD = 5


@require_safe
@tournament_view()
def live(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """Nearly every poll gets no further than `middleware.unchanged_polls`."""
    return answer_poll(request, tournament.stamp, "tournament")


@require_safe
@tournament_view()
def now(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    overview = tournament.overview
    if not (tournament.keeper or overview.is_match):
        return _my_seat(request, tournament)
    return tournament.render(
        request,
        "match" if overview.is_match else "now",
        follows=True,
        merge_undone=copies.last_merge_is_undone(tournament.stored, tournament.stamp) if tournament.keeper else None,
    )


def _my_seat(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    overview = tournament.overview
    if (me := overview.record.roster.find(display(request).seat)) is None:
        return tournament.render(request, "my_seat", follows=True, names=sorted(overview.record.players, key=name_key))
    return tournament.render(
        request,
        "my_seat",
        follows=True,
        table=overview.current and overview.current.table_of(me),
        row=overview.row_of(me),
        planned=[(round, round.table_of(me)) for round in overview.rounds_ahead[:1]],
    )


@require_safe
@tournament_view()
def standings(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    return tournament.render(request, "standings", follows=True, rule=rule_in_words(tournament.overview))


@require_safe
@tournament_view()
def rounds(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """`?round=` is one that was seated or is planned; by default the current one."""
    overview = tournament.overview
    every: list[ShownRound[Any]] = [*overview.rounds, *overview.rounds_ahead]
    asked = next((round for round in every if str(round.number) == request.GET.get("round")), None)
    shown = asked or overview.current or next(iter(every), None)
    is_ahead = bool(shown and shown.number > len(overview.rounds))
    deleted = tables.deleted(tournament.stored).filter(round=shown.number) if shown and tournament.keeper else ()
    return tournament.render(
        request, "rounds", follows=True, every=every, round=shown, is_ahead=is_ahead, deleted=deleted
    )


@require_safe
@tournament_view()
def player(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """How each of his figures came about. `?name=` is any of his names."""
    overview, asked = tournament.overview, request.GET.get("name", "")
    if (name := overview.record.roster.find(asked)) is None:
        return problem(request, fill(_("No player is called {player:quoted}."), player=asked), 404)
    row, ties = overview.row_of(name), []
    for other, measure in overview.standings.level_on_points(row.entrant)[:MOST_TIES_TOLD] if row else ():
        own, his = (getattr(entrant, measure or "points") for entrant in (row and row.entrant, other))
        ties.append(fill(TIES[measure], player=other.name, own=own, other=his))
    by_round = row.by_round if row else [None] * len(overview.rounds)
    played = [(round, round.table_of(name), one) for round, one in zip(overview.rounds, by_round, strict=True)]
    context = {"name": name, "row": row, "played": played, "ties": ties, "rule": rule_in_words(overview)}
    return tournament.render(request, "player", follows=True, **context)


@require_safe
@tournament_view()
def board(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    """Always under the room's link, since everybody can read a projector's address bar."""
    if tournament.keeper:
        return redirect("tournament-board", tournament.stored.watch_token)
    overview = tournament.overview
    shown = overview.current or next(iter(overview.rounds_ahead), None)
    return tournament.render(request, "board", follows=True, shown=shown, has_code=not settings.ON_PHONE)


@require_safe
@tournament_view()
def game(request: HttpRequest, tournament: TournamentLink, round: int, table: int) -> HttpResponse:
    """An address of its own, so that no page of a tournament holds a game's link."""
    if (found := tables.at(tournament.stored, round, table)) is None:
        raise Http404
    return redirect(found.game.url_for(tournament.keeper))


@require_safe
@tournament_view()
def menu(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    company = tournaments.company_of(tournament.stored)
    is_known = company in companies.known_to(browser_id(request))
    return tournament.render(request, "menu", its_company=company if is_known else None)
