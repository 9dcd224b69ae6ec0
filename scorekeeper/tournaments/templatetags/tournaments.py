"""What a tournament's templates need, and what other pages show of tournaments."""

from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import template

from referee.numbers import Number
from scorekeeper.browsers import browser_id
from scorekeeper.company.access import CompanyLink
from scorekeeper.company.tables import tone
from scorekeeper.models import Game
from scorekeeper.tournaments.models import Tournament, TournamentBookmark
from scorekeeper.tournaments.overview import Overview, StoredOverview
from scorekeeper.tournaments.storage import clock, rounds, tables
from scorekeeper.tournaments.storage import tournaments as stored
from scorekeeper.tournaments.wording import round_name
from scorekeeper.wording import values

register = template.Library()
register.filter("tone", tone)


@register.filter
def as_seated(overview: StoredOverview) -> str:
    return rounds.as_seen(overview)


register.filter("clock_as_seen", clock.as_seen)


@register.simple_tag(takes_context=True)
def in_tournament(context: template.Context, page: str, *arguments: object, **query: object) -> str:
    """The address of a page under the link by which this one was opened."""
    address = str(context["tournament"].to(page, *arguments))
    return f"{address}?{urlencode(query)}" if query else address


@register.filter
def points(figure: Number, overview: Overview[Any]) -> str:
    """Points by place are no gain or loss, and so have no plus."""
    return values.number(figure) if overview.record.scoring.by == "places" else values.signed(figure)


@register.filter
def points_tone(figure: Number, overview: Overview[Any]) -> str:
    return "" if overview.record.scoring.by == "places" else tone(figure)


@register.inclusion_tag("tournaments/clock.html")
def room_clock(tournament: Tournament) -> dict[str, Any]:
    left = clock.seconds_left(tournament)
    return {"left": left, "time": str(timedelta(seconds=left or 0)), "ends_at": tournament.clock_ends_at}


class AtTable(NamedTuple):
    """A game's place in a tournament or a match, for its own pages."""

    tournament: Tournament
    round: str
    number: int
    legs: int  # none in a tournament
    is_last_leg: bool


@register.filter
def at_table(game: Game) -> AtTable | None:
    if (table := tables.of(game)) is None:
        return None
    tournament = table.tournament
    legs = tournament.data["settings"]["rounds"] if tournament.is_match else 0
    return AtTable(
        tournament, round_name(table.round, table.final, bool(legs)), table.number, legs, table.round >= legs
    )


@register.simple_tag(takes_context=True)
def only_keeps_score(context: template.Context) -> bool:
    """Whether this is a tournament's game in the hands of somebody who does not organize it."""
    table = tables.of(context["link"].game)
    if table is None or table.tournament.is_match:
        return False
    return not stored.is_organized_by(table.tournament, browser_id(context["request"]))


@register.simple_tag(takes_context=True)
def table_is_closed(context: template.Context) -> bool:
    """Whether this browser can no longer change this game of a tournament."""
    game = context["link"].game
    table = tables.of(game) if game.finished else None
    return bool(table and table.rights != table.Rights.KEEP and only_keeps_score(context))


@register.filter
def has_a_later_round(game: Game) -> bool:
    return game.at_table.round < tables.last_round(game.at_table.tournament)


@register.simple_tag(takes_context=True)
def my_tournaments(context: template.Context, deleted: bool = False) -> list[TournamentBookmark]:
    """A match is reached through its legs."""
    known = stored.of_browser(browser_id(context["request"])).filter(tournament__deleted_at__isnull=not deleted)
    return [mark for mark in known if deleted or not mark.tournament.is_match]


@register.simple_tag
def tournaments_of(company: CompanyLink) -> list[tuple[Tournament, str]]:
    """Whoever keeps the company organizes them, and whoever watches it watches them."""
    return [(one, one.url_for(company.keeper)) for one in stored.of_company(company.stored) if not one.is_match]
