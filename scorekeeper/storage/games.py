"""Starting, setting up, sharing and deleting games."""

import uuid
from collections.abc import Collection
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from referee.record import Record, replay
from referee.rules import BaseRules
from referee.sheet import as_stored
from scorekeeper.models import Bookmark, Game, Place, Revision
from scorekeeper.storage import memo, sheets, traces
from scorekeeper.storage.revisions import Action, insert_rows, locked, set_up_data
from scorekeeper.storage.samples import sample_titles
from scorekeeper.tickets import new_token

# Sent with `old` and `new`, inside the transaction that starts a keeper's rematch.
rematched = Signal()
# Sent with `game`, `legs` and `browser`, inside the transaction that starts the first leg of a match.
match_begun = Signal()


def start(record: Record, start_key: str = "", keeper: str = "") -> Game:
    """Store a record as a new game, or raise a `Refusal`. A `start_key` that was used before gives that game again.

    The browser `keeper` lists the game from the moment that it is stored.
    """
    sheet, game = replay(record), unsaved(record, start_key)
    game.names, game.version, game.finished = list(record.everyone), len(sheet.lines), sheet.table.finished
    places = []
    set_up = set_up_data(game.title, game.names, game.rules, game.day)
    revisions = [Revision(number=0, action=Action.ADD, data=set_up)]
    for number, entry in enumerate(as_stored(sheet), 1):
        places.append(Place(uid=new_token(), position=number, written_at=None))
        data = sheets.entry_to_data(game, entry)
        revisions.append(Revision(number=number, place=places[-1], action=Action.ADD, data=data))
    return insert(game, places, revisions, keeper)


def unsaved(record: Record, start_key: str) -> Game:
    """A game with the record's set-up, but for the names."""
    game = Game(
        kind=record.game,
        record_id=record.id or str(uuid.uuid4()),
        start_key=start_key or new_token(),
        title=record.title,
        day=record.day,
        starters=len(record.players),
        first_dealer=record.players.index(record.first_dealer or record.players[0]),
        rules=record.rules.model_dump(mode="json"),
    )
    if time := record.started_at:
        game.started_at = time if timezone.is_aware(time) else timezone.make_aware(time)
    return game


def insert(game: Game, places: list[Place], revisions: list[Revision], keeper: str) -> Game:
    try:
        with transaction.atomic():
            game.save()
            insert_rows(game, places, revisions)
            if keeper:
                Bookmark.objects.create(browser=keeper, game=game, keeper=True)
    except IntegrityError:
        if first := Game.objects.filter(start_key=game.start_key).first():
            return first
        raise
    return game


def replace_keep_link(game: Game, browser: str) -> None:
    """The old link stops working, and every other browser that kept score only watches from now on."""
    with locked(game) as game:
        game.replace_keep_link(keepers=[browser])
        game.give_to(browser)


def replace_keep_links(games: QuerySet[Game], keepers: Collection[str]) -> None:
    """One of them that led its keepers to another, its rematch, still does."""
    by_old_link = {game.keep_token: game for game in games}
    for game in by_old_link.values():
        game.replace_keep_link(keepers)
    for game in by_old_link.values():
        if rematch := by_old_link.get(game.rematch_keep_token):
            Game.objects.filter(pk=game.pk).update(rematch_keep_token=rematch.keep_token)


def set_deleted(game: Game, deleted: bool) -> None:
    changes: dict[str, Any] = {"deleted_at": timezone.now() if deleted else None, "version": F("version") + 1}
    if deleted:
        changes["start_key"] = new_token()
    Game.objects.filter(pk=game.pk).update(**changes)


def hide_result(game: Game, hidden: bool) -> None:
    switched = Game.objects.filter(pk=game.pk).exclude(result_hidden=hidden)
    switched.update(result_hidden=hidden, hidden_changes=F("hidden_changes") + 1, version=F("version") + 1)


def erase(game: Game) -> None:
    """Remove a deleted game for good."""
    memo.forget(game.pk)
    if Game.objects.filter(pk=game.pk, deleted_at__isnull=False).delete()[0]:
        traces.wipe(Game._meta.db_table, game.pk, game.record_id)


def version_at(token: str) -> int | None:
    """Plain SQL, because every phone asks this each second and composing the query would be half of the cost."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT version FROM scorekeeper_game WHERE keep_token = %s OR watch_token = %s", [token, token])
        row = cursor.fetchone()
    return row[0] if row else None


def by_link(token: str) -> Game | None:
    return Game.by_link(token)


def oldest_first() -> QuerySet[Game]:
    return Game.objects.order_by("started_at", "pk")


def not_deleted() -> QuerySet[Game]:
    return Game.objects.filter(deleted_at=None).order_by("pk")


def latest_first(pks: Collection[int]) -> list[Game]:
    return list(not_deleted().filter(pk__in=pks).order_by("-changed_at")) if pks else []


def with_rematch(new: Game) -> Game | None:
    """The game that `new` is the rematch of."""
    return Game.objects.filter(rematch=new).first()


def as_it_stands(game: Game) -> Game:
    return Game.objects.get(pk=game.pk)


def rematch_record(game: Game, rules: BaseRules | None = None) -> Record:
    """Those still at the table play again, by the same rules or by `rules`. The deal goes on round.

    Where games are the legs of a match, it is the first deal that moves on. A sample stays a sample.
    """
    sheet = sheets.load(game).sheet
    table, dealer = sheet.table, sheet.table.dealer
    if table.rules.in_legs:
        dealer = next(
            (player for player in sheet.opening.left_of(sheet.opening.dealer) if player in table.seats), dealer
        )
    title = game.title if game.title in sample_titles() else ""
    rules = rules or table.rules_in_force
    return Record(game=game.kind, title=title, players=table.seats, rules=rules, first_dealer=dealer)


def start_rematch(game: Game, rules: BaseRules | None = None) -> Game:
    """Start the game's one rematch, unless another phone has. May raise a `Refusal`."""
    with locked(game) as game:
        if game.rematch and game.rematch_is_on:
            return game.rematch
        new = start(rematch_record(game, rules))
        join_as_rematch(game, new)
        return new


def join_as_rematch(game: Game, new: Game) -> None:
    """Call it under the game's lock. A second rematch, begun with no signal, only joins the game's company."""
    if not game.rematch_is_on:
        # The version rises, so that every phone hears of it.
        changes = {"rematch": new, "rematch_keep_token": new.keep_token, "version": F("version") + 1}
        Game.objects.filter(pk=game.pk).update(**changes)
    rematched.send(Game, old=game, new=new)


def rematch_token(game: Game, keeper: bool) -> str | None:
    """The link by which a game's rematch is opened from it. Once that keeper's link was replaced, everyone watches."""
    new = game.rematch
    if new is None or new.deleted_at:
        return None
    return new.keep_token if keeper and new.keep_token == game.rematch_keep_token else new.watch_token
