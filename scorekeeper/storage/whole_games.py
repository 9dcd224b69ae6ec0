"""A server's game row for row, for the copy that a phone keeps of it. Waiting entries name its uids and stamps.

The two may be a version apart, so a column that one side lacks takes its default.
"""

from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import models

from scorekeeper.models import Game, Place, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.revisions import insert_rows

Whole = dict[str, Any]
Row = TypeVar("Row", bound=models.Model)

# These would tell of a browser, or are this database's own business.
_WITHHELD = {"start_key", "rematch_keep_token", "copy_mark", "author", "deleted_at", "absent"}


@cache
def _columns(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    plain = (field for field in model._meta.concrete_fields if not (field.is_relation or field.primary_key))
    return [field for field in plain if field.name not in _WITHHELD]


def _plain(row: models.Model) -> dict[str, Any]:
    values = {field.name: field.value_from_object(row) for field in _columns(type(row))}
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in values.items()}


def dump(game: Game, keeper: bool) -> Whole:
    """For a watcher, without the keeper's link."""
    # One query, cut at the game's version: a save may come between reading the game and reading these.
    found = game.revisions.filter(number__lte=game.version).select_related("place").order_by("number")
    revisions = tuple(found.iterator())
    replaced = {revision.replaces for revision in revisions}
    return {
        "game": {name: value for name, value in _plain(game).items() if keeper or name != "keep_token"},
        "places": [_plain(place) for place in dict.fromkeys(one.place for one in revisions) if place],
        "revisions": [
            _plain(one) | {"place": one.place and one.place.uid, "current": one.number not in replaced}
            for one in revisions
        ],
    }


def _filled(row: Row, given: dict[str, Any]) -> Row:
    for field in _columns(type(row)):
        if field.name in given:
            value = field.to_python(given[field.name])
            field.run_validators(value)
            setattr(row, field.name, value)
    return row


def _history(whole: Whole) -> tuple[list[Place], list[Revision]]:
    """As rows that are not saved."""
    places = [_filled(Place(), given) for given in whole["places"]]
    by_uid: dict[str | None, Place | None] = {None: None} | {place.uid: place for place in places}
    return places, [_filled(Revision(place=by_uid[given["place"]]), given) for given in whole["revisions"]]


def put(whole: Whole, game: Game) -> Game:
    """Make `game`, a new one or a stored one, into `whole`. Call it in a transaction."""
    places, revisions = _history(whole)
    _filled(game, whole["game"]).save()
    game.revisions.all().delete()
    game.places.all().delete()
    insert_rows(game, places, revisions)
    game.absent = sheets.load(game).absent
    game.save(update_fields=["absent"])
    return game
