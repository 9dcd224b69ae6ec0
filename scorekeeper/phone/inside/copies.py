"""A server's game on the phone: the server's last word on it, with the waiting entries written on top.

Nothing here is the only record of anything. Entries and changes stay in the outbox until the server has them.
"""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.db import transaction

from scorekeeper.models import Game
from scorekeeper.storage import bookmarks, games, homes, whole_games
from scorekeeper.tickets import new_token

Item = dict[str, Any]  # as in the outbox: id, form, fields
# Posts a waiting entry to the game, as the outbox would. Returns whether it was written.
Write = Callable[[Game, Item], bool]


def _marks(whole: whole_games.Whole, waiting: list[Item]) -> list[str]:
    """For each number of entries counted: a digest of all that went into the copy, and the last entry's id."""
    digest = hashlib.sha256(json.dumps(whole["game"]).encode())
    marks = [f"{digest.hexdigest()[:16]}:"]
    for item in waiting:
        digest.update(json.dumps([item["form"], item["fields"]]).encode())
        marks.append(f"{digest.hexdigest()[:16]}:{item['id'][:32]}")
    return marks


def bring_up_to_date(whole: whole_games.Whole, waiting: list[Item], browser: str, write: Write) -> str:
    """Returns the copy's mark. An entry that is refused, and all behind it, are left for the server to judge."""
    marks, game = _marks(whole, waiting), games.by_link(whole["game"]["watch_token"])
    # Usually one entry has been added, and the rest is there already.
    if game is None or homes.mark_of(game) not in marks:
        with transaction.atomic():
            game = whole_games.put(whole, game or Game(start_key=new_token()))
            homes.mark_as_copy(game, marks[0])
        bookmarks.remember(browser, game, keeper="keep_token" in whole["game"])
        cache.clear()  # it goes by the game's version, which may now come round again
    counted = marks.index(homes.mark_of(game))
    for item, mark in zip(waiting[counted:], marks[counted + 1 :], strict=True):
        if not write(game, item):
            break
        homes.mark_as_copy(game, mark)
    return homes.mark_of(game)
