"""The pages that either link opens: tonight, the standings, a player, and the past evenings."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scorekeeper.company import ledger
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.data import LivePage
from scorekeeper.company.leagues import leagues_of
from scorekeeper.company.seasons import Chosen, seasons
from scorekeeper.company.storage import companies, company_games
from scorekeeper.games.kind import KINDS, first_kind
from scorekeeper.responses.errors import problem
from scorekeeper.responses.following import answer_poll
from scorekeeper.storage.sheets import load_all
from scorekeeper.wording import fill

MOST_SCORED = 12  # of the games in progress; the others are listed by name
LATEST = 3
GAMES_ON_A_PAGE = 30
STILL_PLAYED = timedelta(hours=12)  # after its last entry
CHANGE_IS_NEWS = timedelta(days=7)


@require_safe
@company_view()
def live(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    return answer_poll(request, companies.stamp(company.stored), "company")


@require_safe
@company_view()
def tonight(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    page = LivePage(request, company)
    data = page.data
    in_progress = list(company_games.in_progress(company.stored))
    playing = list(load_all(in_progress[:MOST_SCORED]))
    last_kind = playing[0].game.kind if playing else data.games[-1].kind if data.games else first_kind().name
    since = timezone.now() - CHANGE_IS_NEWS
    return page.render(
        "company/tonight.html",
        playing=[(company.game(scored.game), scored) for scored in playing],
        also_playing=[company.game(game) for game in in_progress[MOST_SCORED:]],
        stale=timezone.now() - STILL_PLAYED,
        kind=KINDS[last_kind],
        leagues=leagues_of(data.games, data.roster, request.GET, company.to_player),
        debts=data.debts.transfers,
        news=ledger.news(data, since)[:LATEST],
        latest=data.games[::-1][:LATEST],
        doubts=data.doubts if company.keeper else [],
    )


@require_safe
@company_view()
def standings(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    page = LivePage(request, company, with_counts=True)
    data = page.data
    chosen = Chosen(request.GET, seasons(data.games, company.stored.season_starts))

    def to_player(name: str) -> str:
        return "&".join(filter(None, [company.to_player(name), chosen.period.query if chosen.period else ""]))

    leagues = leagues_of(chosen.within(data.games), data.roster, request.GET, to_player)
    return page.render("company/standings.html", chosen=chosen, leagues=leagues)


@require_safe
@company_view()
def player(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`?name=` is any of his names, so that a link to him outlasts a rename or a merge."""
    page = LivePage(request, company, with_counts=True)
    data = page.data
    debts = data.debts.transfers
    if (name := data.find(request.GET.get("name", ""))) is None:
        return problem(
            request, fill(_("No player is called {player:quoted}."), player=request.GET.get("name", "")), 404
        )
    chosen = Chosen(request.GET, seasons(data.games, company.stored.season_starts))
    careers = []
    for league in leagues_of(chosen.within(data.games), data.roster, request.GET, company.to_player):
        if member := league.standings.by_name.get(name):
            careers.append(
                {
                    "league": league,
                    "headline": league.headline(member),
                    "chart": league.chart(only=member),
                    "highlights": league.highlights_of(member),
                    "blocks": league.kind.career(league.counts([member])),
                    "rivals": league.rivals_of(member),
                    "latest": [league.games[index] for index in list(member.shares)[::-1][:LATEST]],
                }
            )
    return page.render(
        "company/player.html",
        name=name,
        is_member=data.roster.is_member(name),
        aliases=data.roster.aliases.get(name, ()),
        chosen=chosen,
        careers=careers,
        debts=[debt for debt in debts if name in (debt.payer, debt.payee)],
        has_money=bool(data.debts.balances),
    )


@require_safe
@company_view()
def games(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    page = LivePage(request, company)
    playing = company_games.in_progress(company.stored)
    return page.render(
        "company/games.html",
        playing=[company.game(game) for game in playing],
        page=Paginator(page.data.games[::-1], GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
        left_out=[company.game(game) for game in company_games.not_counted(company.stored)] if company.keeper else [],
        erased=company_games.erased(company.stored),
        arranging=company.keeper and "arrange" in request.GET,
    )
