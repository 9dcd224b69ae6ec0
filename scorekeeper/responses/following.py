"""The answer to the poll of a page that is drawn again whenever what it shows has changed."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import trigger_client_event


def answer_poll(request: HttpRequest, stamp: str, area: str) -> HttpResponse:
    """204 while the page has this `stamp`. Otherwise `redraw.html` is told to draw the element `area` again."""
    headers = {"Cache-Control": "private, no-store"}
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204, headers=headers)
    return trigger_client_event(HttpResponse(headers=headers), f"{area}-changed")
