"""Reading a game: its deals, the reasons behind each figure, and its result."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from referee.numbers import Number
from referee.table import Account
from scorekeeper.access import ENTRIES_ON_A_PAGE, Link, game_view
from scorekeeper.responses.remembering import remember
from scorekeeper.storage import times
from scorekeeper.tickets import new_token
from scorekeeper.wording.lines import account_words


@require_safe
@game_view()
def deals(request: HttpRequest, link: Link) -> HttpResponse:
    remember(request, link)
    page = Paginator(link.scored.items()[::-1], ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "items": page.object_list, "times": times.first_written(link.game)}
    return render(request, "game/deals.html", _context(link) | context)


@require_safe
@game_view()
def figures(request: HttpRequest, link: Link) -> HttpResponse:
    """Every figure of the sheet as a table. `?player=p1&account=whists&on=p2` adds the postings behind one."""
    if link.scored.table.written_down:
        return render(request, "game/figures_written_down.html", _context(link))
    ids = link.game.player_ids
    names = {player_id: name for name, player_id in ids.items()}
    player, on = (names.get(request.GET.get(key, "")) for key in ("player", "on"))
    context = _context(link) | {"ids": ids}
    if player and (account := request.GET.get("account")) in list(Account):
        total: Number = 0
        postings = []
        for item in link.scored.items():
            for posting in item.line.postings:
                if (posting.player, posting.account, posting.on) == (player, account, on):
                    total += posting.amount
                    postings.append((item, posting, total))
        context |= {
            "asked": account_words(player, Account(str(account)), on),
            "total": total,
            "postings": tuple(reversed(postings)),
        }
    return render(request, link.kind.part("figures"), context)


@require_safe
@game_view()
def result(request: HttpRequest, link: Link) -> HttpResponse:
    remember(request, link)
    return render(request, "game/result.html", _context(link) | {"key": new_token()})


def _context(link: Link) -> dict[str, Any]:
    table = link.scored.table
    return {"link": link, "sheet": link.scored.sheet, "table": table, "hidden": link.hides(table)}
