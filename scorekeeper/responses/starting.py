"""Starting a game from a form."""

import uuid
from dataclasses import replace

from django.forms import Form
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from referee.record import Record
from scorekeeper.browsers import browser_id
from scorekeeper.forms.entry import request_key
from scorekeeper.models import Game
from scorekeeper.storage import bookmarks, games, rates
from scorekeeper.tickets import new_token


def start_game(request: HttpRequest, record: Record) -> Game:
    """Start the game for this browser, once however often the same form is sent. May raise `TooOften`.

    The key names the browser, because a repeat is answered with the keeper's link.
    """
    rates.spend(request, "games")
    game = games.start(record, _start_key(request))
    bookmarks.remember(browser_id(request), game, keeper=True)
    return game


def _start_key(request: HttpRequest) -> str:
    return request_key(request.POST, browser_id(request), request.path)


def unless_saved_already(request: HttpRequest, form: Form, record: Record) -> Record | None:
    """A finished game's form may come again after Back, with a figure corrected or with the next game in it.

    Its record is named after the form's key. None once the form asks which is meant; it then has a new key.
    """
    browser = browser_id(request)
    name = str(uuid.uuid5(uuid.NAMESPACE_URL, repr((browser, request.POST.get("key")))))
    earlier = bookmarks.my_games(browser, kept=True).filter(record_id=name).first()
    if earlier is None:
        was_deleted = bookmarks.my_games(browser, deleted=True).filter(record_id=name).exists()
        return record if was_deleted else replace(record, id=name)
    if earlier.start_key == _start_key(request):
        return record
    words = _("This form has been saved once already. To add it as another game, save it again.")
    link = _("Correct the saved game instead")
    form.add_error(None, format_html('{} <a href="{}">{}</a>', words, earlier.keep_url, link))
    form.data = request.POST.copy()
    form.data["key"] = new_token()
    return None


def begin_match(request: HttpRequest, game: Game, legs: int) -> None:
    """Make a game that was just started the first of so many legs. Call it in the same transaction."""
    if legs > 1:
        games.match_begun.send(Game, game=game, legs=legs, browser=browser_id(request))
