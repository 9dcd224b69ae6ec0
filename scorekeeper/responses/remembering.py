"""A browser's home page lists what it has opened, by whichever of the main pages."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from scorekeeper.browsers import browser_id, came_back, put_off_bookmark
from scorekeeper.links.access import BaseLink
from scorekeeper.links.models import opened_by
from scorekeeper.storage import bookmarks


def remember(request: HttpRequest, link: BaseLink[Any]) -> None:
    if not put_off_bookmark(request, link.token):
        bookmarks.remember(browser_id(request), link.stored, link.keeper)


@receiver(came_back)
def _remember_first_visit(browser: str, token: str, **_signal: object) -> None:
    if stored := opened_by(token):
        bookmarks.remember(browser, stored, keeper=token == stored.keep_token)
