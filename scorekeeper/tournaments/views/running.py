"""What the organizer does in a round: seating, swapping, the clock, results from paper, and closing the tables."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.reasons import Refusal
from referee.schema import name_key
from scorekeeper.browsers import browser_id
from scorekeeper.storage import bookmarks, games, rates, sheets
from scorekeeper.tickets import Barred
from scorekeeper.tournaments import seating
from scorekeeper.tournaments.access import TournamentLink, tournament_view
from scorekeeper.tournaments.forms import SwapForm, TableResultForm
from scorekeeper.tournaments.storage import clock, rounds, tables, tournaments
from scorekeeper.wording import fill, refusal_message


@require_POST
@tournament_view(keeper=True)
def seat(request: HttpRequest, tournament: TournamentLink, round: int) -> HttpResponse:
    if not tournament.overview.is_match:
        return seating.respond(request, tournament.stored, round)
    if (last := tables.standing(tournament.stored).filter(round__lt=round).last()) is None:
        raise Http404
    rates.spend(request, "games")
    leg = games.start_rematch(last.game)
    bookmarks.remember(browser_id(request), leg, keeper=True)
    return redirect(leg.keep_url)


@require_POST
@tournament_view(keeper=True)
def close(request: HttpRequest, tournament: TournamentLink, round: int) -> HttpResponse:
    rounds.close(tournament.stored, round)
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True)
def skip(request: HttpRequest, tournament: TournamentLink, round: int) -> HttpResponse:
    rounds.skip(tournament.stored, round, final=bool(request.POST.get("final")))
    messages.success(request, _("To play more after all, change the rounds or the final in the settings."))
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True)
def delete_game(request: HttpRequest, tournament: TournamentLink, round: int, table: int) -> HttpResponse:
    """For a table that did not play. Its round's page can restore it."""
    if (found := tables.at(tournament.stored, round, table)) is None:
        raise Http404
    if tables.has_begun(found.game):
        raise Refusal(Barred.MOVED_ON())
    games.set_deleted(found.game, True)
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True)
def take_back(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    rounds.take_back(tournament.stored, request.POST.get("seen", ""))
    messages.success(request, _("The round is taken back."))
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True)
def press_clock(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    if request.POST.get("clock") not in clock.ACTIONS:
        raise BadRequest
    clock.press(tournament.stored, request.POST["clock"], request.POST.get("seen", ""))
    return redirect(tournament.to("now"))


@tournament_view(keeper=True)
def swap(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    overview = tournament.overview
    if overview.current is None:
        return redirect(tournament.to("now"))
    at_a_table, without = _("{player} · table {number}"), _("{player} · no seat")
    players = [
        (seat.player, fill(at_a_table, player=seat.player, number=table.number))
        for table in overview.current.tables
        if not table.sitting.begun
        for seat in table.seats
    ]
    # A deleted game keeps its seats, since it can be restored.
    deleted = tables.deleted(tournament.stored).filter(round=overview.current.number)
    held = {overview.record.roster.who(player) for table in deleted for player in table.players}
    players += [(player, fill(without, player=player)) for player in overview.resting if player not in held]
    seen = rounds.as_seen(overview)
    form = SwapForm(request.POST or None, sorted(players, key=lambda pair: name_key(pair[0])), seen)
    if form.is_valid():
        try:
            rounds.swap(tournament.stored, **form.cleaned_data)
            messages.success(request, fill(_("These two have changed places: {one}, {other}."), **form.cleaned_data))
            return redirect(tournament.to("now"))
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    return tournament.render(request, "swap", form=form, seen=seen)


@tournament_view(keeper=True)
def one_table(request: HttpRequest, tournament: TournamentLink, round: int, table: int) -> HttpResponse:
    """Its result as it is typed in from paper, and its card."""
    found = tables.at(tournament.stored, round, table)
    if found is None or found.game.deleted_at:
        raise Http404
    scored, overview = sheets.load(found.game), tournament.overview
    index = scored.index(scored.result_uid)
    editing = None if index is None else scored.sheet.lines[index]
    form = TableResultForm(scored.sheet.opening, found.game.player_ids, request.POST or None, editing=editing)
    is_current = round == len(overview.rounds)
    if form.is_valid():
        try:
            tables.write_result(found, request.POST.get("seen", ""), form.entry)
            return redirect(tournament.to("now") if is_current else f"{tournament.to('rounds')}?round={round}")
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
    return tournament.render(
        request,
        "table",
        form=form,
        round=overview.rounds[round - 1],
        number=table,
        seen=tables.as_seen(scored),
        has_a_sheet=any(line.entry.type not in ("end", "result") for line in scored.sheet.lines),
        deals=scored.table.deals,
        is_idle=scored.table.finished and not tables.has_begun(found.game),
        card=tournaments.cards(tournament.stored, table)[-1] if is_current and not overview.is_match else None,
    )
