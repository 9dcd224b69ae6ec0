"""A tournament's links and its tables' cards; the way to it from a game; undoing a merge; deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from scorekeeper.access import Link, game_view
from scorekeeper.browsers import browser_id
from scorekeeper.links import replacing
from scorekeeper.responses.errors import problem
from scorekeeper.responses.remembering import remember
from scorekeeper.tournaments.access import TournamentLink, out_of_reach, tournament_view
from scorekeeper.tournaments.storage import copies, tables, tournaments
from scorekeeper.wording import fill


@require_safe
def card(request: HttpRequest, token: str) -> HttpResponse:
    """It leads to the game that is on at its table, and lets the browser watch the room."""
    if (found := tournaments.card_at(token)) is None:
        words = _("This card leads nowhere. It may have been replaced: ask the organizer for the new one.")
        return problem(request, out_of_reach() or words, 404)
    tournament = found.tournament
    remember(request, TournamentLink(tournament, tournament.watch_token))
    table = tables.at(tournament, tables.last_round(tournament), found.number)
    if table is None or table.game.deleted_at:
        messages.info(request, fill(_("No game is on at table {number} now."), number=found.number))
        return redirect(tournament.watch_url)
    return redirect(table.game.url_for(keeper=not table.game.finished or table.rights == table.Rights.KEEP))


@require_safe
@game_view(deleted=True)
def from_a_game(request: HttpRequest, link: Link) -> HttpResponse:
    """It goes by the cookie, so that no page of a game holds a tournament's link. A match is open to its legs."""
    if (tournament := tables.tournament_of(link.game)) is None:
        messages.info(request, out_of_reach() or _("This game is in no tournament or match."))
        return redirect(link.url)
    browser = browser_id(request)
    if tournaments.is_organized_by(tournament, browser):
        return redirect(tournament.keep_url)
    if tournament.is_match and not link.keeper and tables.is_shut_out_of_match(link.game, browser):
        messages.info(request, _("This link no longer leads to the match. Ask the players for the new one."))
        return redirect(link.url)
    if tournament.is_match or tournaments.of_browser(browser).filter(tournament=tournament).exists():
        return redirect(tournament.watch_url)
    messages.info(request, _("To see the whole room, scan its QR code or this table’s card."))
    return redirect(link.url)


@require_safe
@tournament_view()
def share(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    overview = tournament.overview
    has_cards = tournament.keeper and not overview.is_match
    cards = tournaments.cards(tournament.stored, overview.most_tables) if has_cards else []
    return tournament.render(request, "share", watch_url=tournament.stored.watch_url, cards=cards)


@require_POST
@tournament_view(keeper=True)
def replace_watch_link(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    return replacing.replace_watch_link(request, tournament, tournaments.replace_watch_link)


@replacing.replaces_keep_link(TournamentLink, gettext_lazy("The old link no longer works. This phone has the new one."))
@tournament_view(keeper=True)
def replace_keep_link(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    tournaments.replace_keep_link(tournament.stored, browser_id(request))
    return redirect(tournament.to("share"))


@require_POST
@tournament_view(keeper=True)
def set_merge_undone(request: HttpRequest, tournament: TournamentLink, undone: bool) -> HttpResponse:
    copies.set_merge_undone(tournament.stored, undone, browser_id(request))
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True, deleted=True)
def set_deleted(request: HttpRequest, tournament: TournamentLink, deleted: bool) -> HttpResponse:
    tournaments.set_deleted(tournament.stored, deleted)
    return redirect(tournament.to("now"))


@require_POST
@tournament_view(keeper=True, deleted=True)
def erase(request: HttpRequest, tournament: TournamentLink) -> HttpResponse:
    if not tournament.stored.deleted_at:
        return redirect(tournament.to("now"))
    tournaments.erase(tournament.stored, browser_id(request))
    messages.success(request, _("The tournament is erased for good. Its games are now among your own."))
    return redirect("home")
