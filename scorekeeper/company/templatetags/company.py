"""What a company's templates need, and what other pages show of companies."""

from typing import Any
from urllib.parse import urlencode

from django import template

from referee.games import GAMES
from referee.results import Result
from scorekeeper.browsers import browser_id
from scorekeeper.company import tables
from scorekeeper.company.forms import PastedLinkForm
from scorekeeper.company.models import CompanyBookmark
from scorekeeper.company.storage import companies as stored
from scorekeeper.company.storage import company_games
from scorekeeper.scoreboard.statistics import Block
from scorekeeper.storage import bookmarks
from scorekeeper.storage.samples import sample_titles

register = template.Library()
register.filter("tone", tables.tone)
register.simple_tag(tables.money_words, name="sum")


@register.simple_tag(takes_context=True)
def in_company(context: template.Context, page: str, *arguments: object, **query: object) -> str:
    """The address of a page under the link by which this one was opened."""
    address = str(context["company"].to(page, *arguments))
    return f"{address}?{urlencode(query)}" if query else address


@register.filter
def figures(result: Result) -> list[tuple[str, tables.Cell]]:
    cell = tables.signed if GAMES[result.game].results_are_balances else tables.plain
    return [(share.player, cell(share.shown)) for share in result.shares]


@register.filter
def own_figures(block: Block) -> list[tuple[str, str]]:
    """Of a block with one player."""
    return list(zip(block.columns, block.rows[0][1], strict=True))


@register.simple_tag(takes_context=True)
def companies(context: template.Context) -> list[CompanyBookmark]:
    """This browser's, with the deleted ones that it can restore."""
    return list(stored.of_browser(browser_id(context["request"])))


@register.simple_tag
def pasted_link_form() -> PastedLinkForm:
    return PastedLinkForm()


@register.simple_tag(takes_context=True)
def counts_in_company(context: template.Context) -> bool:
    """Whether this game is in a company that this browser knows. Its link alone does not tell."""
    game = context["link"].game
    its_own = company_games.company_of([game]).get(game.pk)
    return any(mark.company_id == its_own for mark in stored.of_browser(browser_id(context["request"])))


@register.inclusion_tag("company/way_back.html", takes_context=True)
def way_to_company(context: template.Context) -> dict[str, Any]:
    """On a game's page: its company if this browser knows that, or else those that could take the game in."""
    browser, link = browser_id(context["request"]), context["link"]
    known = [mark for mark in stored.of_browser(browser) if not mark.company.deleted_at]
    its_own = company_games.company_of([link.game]).get(link.game.pk) if known else None
    could_join = bookmarks.my_games(browser, kept=True).filter(at_table=None).exclude(title__in=sample_titles())
    free = bool(known) and link.keeper and not its_own and could_join.filter(pk=link.game.pk).exists()
    return {
        "game": link.game,
        "its_own": [mark for mark in known if mark.company_id == its_own],
        "could_take": [mark for mark in known if mark.keeper and free],
    }
