"""Reopening a finished game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.reasons import Refusal
from scorekeeper.access import Link, game_view
from scorekeeper.forms.play_on import PlayOnForm
from scorekeeper.responses import refusals
from scorekeeper.scoreboard.standings import standings
from scorekeeper.storage.play_on import limits_in_the_way, play_on, played_on


@require_POST
@game_view(keeper=True)
def reopen(request: HttpRequest, link: Link) -> HttpResponse:
    """A game that was only stopped goes on at once."""
    if link.scored.table.written_down:
        return redirect(link.to("edit", link.scored.result_uid))
    try:
        if limits_in_the_way(link.scored):
            return redirect(link.to("play-on"))
        play_on(link.game, {})
    except Refusal as refusal:
        refusals.report(request, link, refusal)
    return redirect(link.url)


@game_view(keeper=True)
def raise_limits(request: HttpRequest, link: Link) -> HttpResponse:
    """If the new limit changes the results so far, they are shown first."""
    old, limits = link.scored.table, limits_in_the_way(link.scored)
    if not limits:
        return redirect(link.url)
    form = PlayOnForm(link.kind, limits, len(old.seats), request.POST or None)
    context: dict[str, Any] = {"link": link, "form": form}
    if form.is_valid():
        seen = " ".join(map(str, form.cleaned_data.values()))
        try:
            new = played_on(link.scored, form.cleaned_data).table
            if new.finished:
                form.add_error(None, _("With that the game is still over. Raise it further."))
            elif new.results != old.results and request.POST.get("seen") != seen:
                context |= {"seen": seen, "results": list(zip(standings(old), standings(new), strict=True))}
            else:
                play_on(link.game, form.cleaned_data)
                return redirect(link.url)
        except Refusal as refusal:
            form.add_error(None, refusals.explain(link, refusal).words)
    return render(request, "game/play_on.html", context)
