"""The game screen, and keeping it up to date."""

import json
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from scorekeeper.access import Link, game_view
from scorekeeper.browsers import display
from scorekeeper.entering import placing
from scorekeeper.forms.entry import DealForm, TicketForm
from scorekeeper.responses.live import live_context, render_changes
from scorekeeper.responses.remembering import remember
from scorekeeper.storage import sheets

SHARED_FOR = 5  # seconds


@require_safe
@game_view()
def sheet(request: HttpRequest, link: Link) -> HttpResponse:
    """The query string may fill in the deal form: `?who=p2&bid=7H`."""
    remember(request, link)
    if placing.is_past(link.scored, request.GET.get("at")):
        messages.info(request, _("That was for an earlier deal, so the form is not filled in."))
        return redirect(link.url)
    context = live_context(link, link.scored)
    if link.keeper:
        fields = placing.next_deal(link.scored).fields
        form: DealForm[Any] = link.kind.deal_form(link.scored.table, link.game.player_ids, initial=fields)
        given = {name: value for name, value in request.GET.dict().items() if name in form.fields}
        form.initial.update(given)
        context |= {"form": form, "ticket": TicketForm.blank(**fields), "given": json.dumps(given)}
    return render(request, "game/sheet.html", context)


@require_safe
@game_view()
def large(request: HttpRequest, link: Link) -> HttpResponse:
    """Large type, for a tablet in the middle of the table."""
    return render(request, "game/large.html", live_context(link, link.scored))


@require_safe
@game_view()
def live(request: HttpRequest, link: Link) -> HttpResponse:
    """What has changed. A phone that is up to date gets no further than `middleware.unchanged_polls`."""
    if "refresh" in request.GET:
        return HttpResponseClientRefresh()
    if link.keeper or sheets.empty_record(link.game).opening().minutes:
        return render_changes(request, link, link.scored)
    # All who watch ask within the same second. With no CSRF token and no clock in it, one answer serves them all.
    size, seat, totals = display(request)
    key = f"changes:{link.token}:{link.game.version}:{get_language()}:{size}:{totals}:{link.game.player_ids.get(seat)}"
    return HttpResponse(cache.get_or_set(key, lambda: render_changes(request, link, link.scored).content, SHARED_FOR))
