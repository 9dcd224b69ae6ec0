"""Settling a claim, and the defenders' notes on a misère. Nothing here is stored: a position lives in the address."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.cards import Card, read_cards
from referee.preference.claims import try_cards, verdict_of
from referee.preference.entries import Deal
from referee.preference.pasted import TwoReadings, read_deal
from referee.preference.position import DECK, Position
from referee.reasons import Refusal
from referee.tricks import check_cards
from scorekeeper.access import Link
from scorekeeper.entering import placing
from scorekeeper.games.preference.claims import diagrams, solving
from scorekeeper.games.preference.claims.forms import HANDS, answers, written
from scorekeeper.games.preference.claims.setting import Setting, kept_deal
from scorekeeper.games.preference.claims.solving import Solved
from scorekeeper.jobs import pages
from scorekeeper.jobs.job import Job
from scorekeeper.wording import say

SOUTH = 2


@require_safe
def claim(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """The query string fills the form in. With `read`, the page's script is asking what its text says."""
    if "read" in request.GET:
        return _pasted(request, link)
    setting = Setting(request, link, bool(request.GET.get("north")))
    form = setting.form(initial={"declarer": setting.declarer} | request.GET.dict())
    return setting.page("enter", form=form)


def _pasted(request: HttpRequest, link: Link | None) -> HttpResponse:
    """The cards of `text`, for the grid to show, or why it cannot be read."""
    declarer = {str(seat): seat for seat in range(3)}.get(request.GET.get("declarer", ""))
    try:
        deal = read_deal(request.GET.get("text", ""), Setting(request, link).players, declarer)
        check_cards([card for cards in (*deal.hands, deal.trick) for card in cards], DECK)
    except TwoReadings:
        return JsonResponse({"problem": _("The text can be read in more than one way. Tap “Verdict” to choose.")})
    except Refusal as refusal:
        return JsonResponse({"problem": say(refusal.reason)})
    piles = dict(zip((*HANDS, "trick"), (*deal.hands, deal.trick), strict=True))
    return JsonResponse(
        {
            "piles": {name: list(map(str, cards)) for name, cards in piles.items()},
            "north": deal.west_north_east,
            "names": Setting(request, link, deal.west_north_east).names,
        }
    )


@require_safe
def verdict(request: HttpRequest, link: Link | None = None, solved: Solved | None = None) -> HttpResponse:
    """`play` holds the cards tried so far, and `side` says whose cards the doubter plays."""
    setting, solved = Setting(request, link, bool(request.GET.get("north"))), solved or Solved()
    form = setting.form(request.GET)
    if not form.is_valid():
        return setting.page("enter", 400, form=form)
    start, setting = form.position, Setting(request, link, form.deal.west_north_east)
    change = setting.to("claim", **answers(start))
    if solved.too_hard:
        again = pages.address(request)
        return setting.page("undecided", 503, message=solved.too_hard, change=change, again=again)
    sides = {"declarer": True, "defence": False}
    for_declarer = sides.get(request.GET.get("side", ""), start.to_play == start.declarer)
    try:
        cards = read_cards(request.GET.get("play", ""))
        judged = _judged(setting, start, cards, for_declarer, solved)
    except solving.Unsolved as unsolved:
        work = partial(solving.solve_all, solved, start, cards, for_declarer)
        small = unsolved.position.tricks_left <= solving.SMALL
        return pages.respond(request, Job(solving.SOLVES, _("The referee is thinking"), work, _solved, small=small))
    except Refusal as refusal:
        again = setting.to("verdict", **answers(start))
        return setting.page("undecided", 400, message=say(refusal.reason), change=change, again=again)
    return setting.page("verdict", start=start, change=change, **judged)


def _solved(request: HttpRequest, solved: Solved) -> HttpResponse:
    """The verdict's page again, now with all that it needs."""
    solved.remember()
    route = resolve(request.path_info)
    response: HttpResponse = route.func(request, solved=solved, **route.kwargs)
    return response


def _judged(
    setting: Setting, start: Position, cards: Sequence[Card], for_declarer: bool, solved: Solved
) -> dict[str, Any]:
    given = answers(start)
    side, other_side = ("declarer", "defence") if for_declarer else ("defence", "declarer")
    outcomes = solved.outcomes(start)
    found = verdict_of(start, outcomes)
    total = start.taken + found.tricks
    trial = try_cards(start, cards, for_declarer, solved.outcomes)
    now = trial.playout.position
    return {
        "verdict": found,
        "best": [card for _suit, cards in diagrams.by_suit(found.best) for card in cards],
        "worse": [card for _suit, cards in diagrams.by_suit(set(outcomes) - set(found.best)) for card in cards],
        "total": total,
        "declarer": setting.names[start.declarer],
        "first": setting.names[start.to_play],
        "trial": trial,
        "for_declarer": for_declarer,
        "hands": now and diagrams.holdings(now, setting.names),
        "tricks": diagrams.trick_rows(trial.playout),
        "to_play": now and setting.names[now.to_play],
        "choices": [
            (card, trial.totals[card], setting.to("verdict", **given, side=side, play=written((*trial.cards, card))))
            for _suit, cards in diagrams.by_suit(trial.totals)
            for card in cards
        ],
        "back": trial.back is not None and setting.to("verdict", **given, side=side, play=written(trial.back)),
        "restart": setting.to("verdict", **given),
        "change_sides": setting.to("verdict", **given, side=other_side),
        "record": setting.record(start, total),
        # A lead made before the cards were laid open may have given a trick away for good.
        "record_trial": trial.total != total and setting.record(now or start, trial.total),
    }


@require_safe
def kept_claim(request: HttpRequest, link: Link, uid: str) -> HttpResponse:
    """The verdict on the position kept with a deal."""
    entry = kept_deal(link, uid).line.entry
    if not isinstance(entry, Deal) or entry.position is None:
        raise Http404
    return redirect(f"{link.to('verdict')}?{urlencode({'deal': uid} | answers(entry.position))}")


@require_safe
def misere_notes(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    """The notes stay on the phone, for as long as the same deal is being played."""
    setting = Setting(request, link)
    declarer = setting.declarer
    if declarer is None and link:
        # The hands cannot be seated without the declarer.
        choices = [(name, setting.to("misere-notes", who=setting.ids[name])) for name in setting.holders if name]
        return setting.page("whose_misere", choices=choices)
    declarer = SOUTH if declarer is None else declarer
    return setting.page(
        "notes",
        seats=[(seat, name) for seat, name in enumerate(setting.names) if seat != declarer],
        deal=f"{placing.next_deal(link.scored).follows} {declarer}" if link else "",
        onward=setting.to("claim", bid="misere", declarer=declarer),
    )
