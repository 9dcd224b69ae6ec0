"""What the phone's parts of the pages need to know."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.company.storage import companies
from scorekeeper.models import Game
from scorekeeper.phone import release, reminder
from scorekeeper.storage import homes
from scorekeeper.tournaments.storage import tournaments

register = template.Library()


@register.simple_tag
def on_phone() -> bool:
    return bool(settings.ON_PHONE)


@register.simple_tag
def with_server() -> bool:
    return bool(settings.HAS_SERVER)


@register.simple_tag
def holds_anything() -> bool:
    stored = (homes.at_home(), companies.oldest_first(), tournaments.oldest_first())
    return on_phone() and any(kind.exists() for kind in stored)


@register.simple_tag
def pdf_button() -> str:
    return _("Open the page to print") if on_phone() else _("Download the PDF")


@register.simple_tag
def at_home(game: Game) -> bool:
    return on_phone() and not homes.is_copy(game)


@register.filter
def copy_mark(game: Game) -> str:
    return homes.mark_of(game)


@register.filter
def by_stamp(game: Game, number: int) -> str:
    """For a form that a copy draws, which may reach the server, where that number is another revision's."""
    return f"?stamp={game.revisions.get(number=number).stamp}" if homes.is_copy(game) else ""


@register.simple_tag
def offered_app() -> dict[str, object] | None:
    folder = release.offered()
    if folder is None:
        return None
    listed = release.listed(folder)
    return {"installer": listed["roles"]["install"], "megabytes": round(listed["download"] / 1e6)}


@register.simple_tag
def backup_reminder(request: HttpRequest) -> reminder.Reminder:
    return reminder.of(request)
