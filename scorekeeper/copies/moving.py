"""A game that was started on a phone moves to the server, under the links that it has."""

import re
from typing import Any

from django.db import IntegrityError, transaction

from referee.reasons import Refusal
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.game_import import GameImporter
from scorekeeper.copies.reader import Reader
from scorekeeper.models import Game
from scorekeeper.storage import bookmarks, copies, games
from scorekeeper.storage.revisions import locked
from scorekeeper.tournaments.storage import tables

_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)
MOST_EARLIER = 20  # games in a row of rematches


class Unfit(Exception):
    """It is not a game, its links are another game's, or it has parted from the game that has them."""


def parcel(game: Game) -> dict[str, Any]:
    """`follows` has the keeper's links of the games whose rematch it is, the nearest first."""
    follows: list[str] = []
    earlier = games.with_rematch(game)
    while earlier and len(follows) < MOST_EARLIER:
        follows.append(earlier.keep_token)
        earlier = games.with_rematch(earlier)
    return {"keep": game.keep_token, "watch": game.watch_token, "follows": follows, "game": copies.copy_of(game).data()}


def take_in(sent: object, browser: str) -> Game:
    """Raises `Unfit`. A phone that never heard the answer sends its game again, perhaps with more deals by then."""
    if not isinstance(sent, dict) or not isinstance(follows := sent.get("follows"), list):
        raise Unfit
    keep, watch, *follows = tokens = [sent.get("keep"), sent.get("watch"), *follows[:MOST_EARLIER]]
    if not all(isinstance(token, str) and _TOKEN.fullmatch(token) for token in tokens) or keep == watch:
        raise Unfit
    try:
        copy = Reader().read(sent.get("game"))
        if not isinstance(copy, GameCopy):
            raise Unfit
        game = _stored(copy, str(keep), str(watch), follows)
    except (Refusal, IntegrityError) as error:
        raise Unfit from error
    bookmarks.remember(browser, game, keeper=True)
    return game


def is_second_rematch(game: Game, follows: list[str]) -> bool:
    """Whether another phone has started one too. Both count, though they may be one game."""
    earlier = games.by_link(follows[0]) if follows else None
    return bool(earlier and earlier.rematch_is_on and earlier.rematch != game)


def _stored(copy: GameCopy, keep: str, watch: str, follows: list[Any]) -> Game:
    known = games.by_link(keep) or games.by_link(watch)
    if known is None:
        with transaction.atomic():
            game = copies.start(copy, links=(keep, watch))
            _join_as_rematch(game, follows)
        return game
    if known.deleted_at or (known.keep_token, known.watch_token, known.record_id) != (keep, watch, copy.record.id):
        raise Unfit
    importer = GameImporter((), browser="", answers={})
    if importer.store(importer.plan(copy, [known.pk])).questions:
        raise Unfit
    return games.as_it_stands(known)


def _join_as_rematch(game: Game, follows: list[str]) -> None:
    """Only the keeper's link of the earlier game lets a game into its company."""
    for token in follows:
        earlier = games.by_link(token)
        if earlier and earlier.keep_token == token and earlier != game and not earlier.deleted_at:
            if (table := tables.of(earlier)) and not table.tournament.is_match:
                return  # a table's link brings no game into a company
            with locked(earlier) as earlier:
                games.join_as_rematch(earlier, game)
            return
