"""Replacing a link, once however often its button is tapped. The form names the watch link that its page had."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from scorekeeper.browsers import browser_id
from scorekeeper.games.types import Words
from scorekeeper.links.access import BaseLink, View

_ALREADY = gettext_lazy("That link had been replaced already. If this one is in the wrong hands too, replace it.")


def replace_watch_link(request: HttpRequest, link: BaseLink[Any], replace: Callable[[Any, str], bool]) -> HttpResponse:
    """`replace` says whether the link that the page had was still the present one."""
    if replace(link.stored, request.POST.get("seen", link.stored.watch_token)):
        messages.success(request, _("The old link for watching no longer works. Give everyone this new one."))
    else:
        messages.warning(request, _ALREADY)
    return redirect(link.to("share"))


def replaces_keep_link(link_type: type[BaseLink[Any]], done: Words) -> Callable[[View], View]:
    """For a keeper's view, whose own answer counts only if the link stays.

    The second half of a double tap comes under a link that is gone, from the one browser that has the new one.
    """

    def decorate(replace: View) -> View:
        @require_POST
        @wraps(replace)
        def view(request: HttpRequest, token: str) -> HttpResponse:
            before = link_type.model.by_link(token)
            if before and token != before.keep_token:
                return replace(request, token)
            answer = None
            with suppress(Http404):
                answer = replace(request, token)
            watch_token = before.watch_token if before else request.POST.get("seen", "")
            now = link_type.model.kept_by(browser_id(request)).filter(watch_token=watch_token).first()
            if now and now.keep_token != token:
                if before:
                    messages.success(request, done)
                else:
                    messages.warning(request, _ALREADY)
                return redirect(link_type(now, now.keep_token).to("share"))
            if answer is None:
                raise Http404
            return answer

        return view

    return decorate
