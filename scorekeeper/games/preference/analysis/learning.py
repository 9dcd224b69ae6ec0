"""The page of advice, and problems to solve."""

import secrets
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.cards import read_cards
from referee.preference.analysis import problems
from referee.preference.bids import read_game
from referee.preference.claims import try_cards
from referee.preference.solver import outcomes
from referee.reasons import Refusal
from referee.schema import read_whole
from scorekeeper.games.preference.analysis import wording
from scorekeeper.games.preference.analysis.advice import ADVICE, Example
from scorekeeper.games.preference.claims import diagrams
from scorekeeper.games.preference.claims.forms import HANDS, answers, written
from scorekeeper.games.preference.claims.setting import Setting
from scorekeeper.wording import fill

PROBLEMS = 1_000_000


@require_safe
def playing_well(request: HttpRequest) -> HttpResponse:
    sections = [
        (title, [(point.words, list(map(_example, point.examples))) for point in points])
        for title, points in ADVICE.items()
    ]
    return render(request, "preference/analysis/playing_well.html", {"sections": sections})


def _example(example: Example) -> tuple[str, str, str]:
    twelve, words = read_cards(example.twelve), _("{contract} on hand {hand}, throwing {discard}")
    query = {"declarer": example.seat, HANDS[example.seat]: written(twelve)}
    query |= {"discard": example.discard, "bid": example.contract}
    discard = wording.pair(read_cards(example.discard))
    choice = fill(words, contract=read_game(example.contract), hand=example.seat + 1, discard=discard)
    return wording.suit_by_suit(twelve, falling=True), choice, f"{reverse('review')}?{urlencode(query)}"


@require_safe
def problem(request: HttpRequest) -> HttpResponse:
    """`number` names the problem, and `play` holds the cards played so far."""
    setting = Setting(request, None)
    if "number" not in request.GET:
        return redirect(setting.to("problem", number=1 + secrets.randbelow(PROBLEMS)))
    try:
        number = read_whole(request.GET["number"], 1, PROBLEMS)
        start = problems.problem(number)
        trial = try_cards(start, read_cards(request.GET.get("play", "")), True, outcomes)
    except Refusal:
        raise Http404 from None
    now, on_course = trial.playout.position, trial.total >= start.contract.level
    context = {
        "setting": setting,
        "start": start,
        "needs": start.contract.level - start.taken,
        "position": now,
        "hands": now and diagrams.holdings(now, setting.names),
        "tricks": diagrams.trick_rows(trial.playout),
        "on_course": on_course,
        "choices": [
            (card, setting.to("problem", number=number, play=written((*trial.cards, card))))
            for _suit, cards in diagrams.by_suit(trial.totals)
            for card in cards
        ],
        "back": trial.back is not None and setting.to("problem", number=number, play=written(trial.back)),
        "answer": setting.to("verdict", **answers(start)),
    }
    return render(request, "preference/analysis/problem.html", context)
