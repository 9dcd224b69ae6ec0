"""The giver's side of a hand-over: his copy says that the game has gone, until it returns or he plays on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from scorekeeper.access import Link, game_view
from scorekeeper.storage import homes


@require_POST
@game_view(keeper=True)
def hand_over(request: HttpRequest, link: Link) -> HttpResponse:
    homes.set_handed_over(link.game, True)
    return redirect(link.to("share"))


@require_POST
@game_view(keeper=True)
def play_here(request: HttpRequest, link: Link) -> HttpResponse:
    homes.set_handed_over(link.game, False)
    return redirect(link.url)
