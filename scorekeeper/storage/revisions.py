"""Every change to a game is a revision, made under the game's lock and only if the whole game still scores."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from referee.entries import End
from referee.reasons import Refusal
from referee.record import check_length, read_rules
from referee.schema import LONGEST_NAME, check_distinct, name_key
from scorekeeper.copies.changes import MOST_REVISIONS
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.models import Game, Place, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.rulings import check_rulings_stay
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Stopped, new_token

Action = Revision.Action


@contextmanager
def locked(game: Game) -> Iterator[Game]:
    """A fresh copy of the game, in a transaction that no other writer of this game can enter."""
    with transaction.atomic():
        fresh = next(iter(Game.objects.select_for_update().filter(pk=game.pk)), None)
        # The keeper's link may have been replaced since the request began.
        if fresh is None or fresh.deleted_at or fresh.keep_token != game.keep_token:
            raise Refusal(Stopped.GAME_GONE())
        yield fresh


def set_up_data(title: str, names: list[str], rules: dict[str, Any], day: date | None) -> str:
    dated = {"date": day.isoformat()} if day else {}
    return json.dumps({"title": title, "names": names, "rules": rules, **dated}, ensure_ascii=False)


def day_in(set_up: dict[str, Any]) -> date | None:
    return date.fromisoformat(set_up["date"]) if "date" in set_up else None


def set_apart(names: list[str], spare: Collection[int]) -> list[str]:
    """The names at the indexes in `spare` get a number if they are now somebody else's."""
    names = list(names)
    for seat in spare:
        if sum(name_key(name) == name_key(names[seat]) for name in names) > 1:
            names[seat] = f"{names[seat][: LONGEST_NAME - 4].rstrip()} {seat + 1}"
    check_distinct(names)
    return names


def apply_set_up(game: Game, data: str) -> None:
    set_up = json.loads(data)
    known = len(set_up["names"])  # anyone who joined after this set-up keeps his name
    game.names = set_apart(set_up["names"] + game.names[known:], range(known, len(game.names)))
    game.title, game.rules, game.day = set_up["title"], set_up["rules"], day_in(set_up)


def current_revision(game: Game, place: Place | None) -> Revision:
    revision = Revision.objects.get(game=game, place=place, current=True)
    revision.place = place  # for its marks, without another query
    return revision


def number_of(game: Game, stamp: str) -> int:
    """Raises a `Refusal` if the game has no such revision."""
    if found := game.revisions.filter(stamp=stamp).order_by("number").last():
        return found.number
    raise Refusal(Stopped.SHEET_MOVED_ON())


def new_place(game: Game, uid: str, before: Place | None = None, written_at: datetime | None = None) -> Place:
    """A time before the game's start or in the future is that of a wrong clock."""
    now = timezone.now()
    written_at = written_at if written_at and game.started_at <= written_at <= now else now
    if before:
        game.places.filter(position__gte=before.position).update(position=F("position") + 1)
        position = before.position
    else:
        position = (game.places.aggregate(last=Max("position"))["last"] or 0) + 1
    return Place.objects.create(game=game, uid=uid, position=position, written_at=written_at)


def revise(game: Game, revision: Revision, replaced: Revision | None, play_on: bool = False) -> ScoredGame:
    """Store `revision` as the next one of a locked game. Raises a `Refusal`, which undoes the transaction.

    A finished game stays finished, unless the user has said to `play_on`.
    """
    append(game, revision, replaced)
    if not play_on:
        stay_finished(game, revision.place.uid if revision.place else "", replaced.stamp if replaced else "")
    scored = rescore(game)
    check_rulings_stay(scored, revision, replaced)
    return scored


def append(game: Game, revision: Revision, replaced: Revision | None) -> None:
    """For a change of several revisions, between which the game need not score. End it with `rescore`."""
    if game.version >= MOST_REVISIONS:
        raise Refusal(Stopped.TOO_MANY_CHANGES(most=MOST_REVISIONS))
    game.version += 1
    revision.game, revision.number = game, game.version
    if replaced:
        revision.replaces = replaced.number
        revision.known_as = revision.known_as or str(replaced.marks.changed(mark_of(revision.stamp)))
        Revision.objects.filter(pk=replaced.pk).update(current=False)
    if revision.action == Action.UNDO:
        revision.below, game.redo = game.redo, revision.number
    else:
        revision.below, game.undo = game.undo, revision.number
        game.redo = game.redo if revision.action == Action.REDO else None
    revision.save()
    if revision.place is None:
        apply_set_up(game, revision.data)


def append_together(game: Game, changes: Iterable[tuple[Revision, Revision | None]]) -> None:
    """Each revision with the one that it replaces, as one step of Undo."""
    for number, (revision, replaced) in enumerate(changes):
        revision.together = number > 0
        append(game, revision, replaced)


def following_entry(game: Game, data: str, *cause: str) -> Revision:
    """For an entry that the app adds at the end. Named after its `cause`, it has one uid on a phone and the server."""
    name = mark_of(data, *cause, size=22)
    place = new_place(game, new_token() if game.places.filter(uid=name).exists() else name)
    return Revision(place=place, action=Action.ADD, data=data, stamp=place.uid)


def stay_finished(game: Game, *change: str) -> None:
    """Before `rescore`: stop the game, in the same step as the `change`, if it was finished and would now go on."""
    if game.finished and not sheets.load(game).table.finished:
        stop = following_entry(game, sheets.entry_to_data(game, End()), *change)
        stop.together = True
        append(game, stop, None)


def rescore(game: Game) -> ScoredGame:
    scored = sheets.load(game)
    check_length(len(scored.rows), (line.entry.type for line in scored.sheet.lines[-2:]))
    game.finished, game.absent, game.changed_at = scored.table.finished, scored.absent, timezone.now()
    set_up = ["title", "day", "names", "rules"]
    game.save(update_fields=[*set_up, "version", "finished", "absent", "undo", "redo", "changed_at"])
    return scored


def set_marks(revision: Revision, marks: Marks) -> None:
    """Learning what other copies call a state changes nothing on the sheet, and so makes no revision."""
    revision.known_as = str(marks)
    Revision.objects.filter(pk=revision.pk).update(known_as=revision.known_as)


def take_back(game: Game, number: int, redo: bool = False) -> Revision:
    """Undo or redo the change `number`, which the phone saw on top of that stack. Returns its first revision."""
    _score_ahead(game, number, taken_back=True)
    with locked(game) as game:
        if number != (game.redo if redo else game.undo):
            raise Refusal(Stopped.SHEET_MOVED_ON())
        changes = [game.revisions.get(number=number)]
        while changes[-1].together and changes[-1].below is not None:
            changes.append(game.revisions.get(number=changes[-1].below))
        if redo:
            game.redo = changes[-1].below
        else:
            game.undo = changes[-1].below
        for index, change in enumerate(changes):
            data = game.revisions.get(number=change.replaces).data if change.replaces is not None else ""
            action = Action.REDO if redo else Action.UNDO
            revision = Revision(place=change.place, action=action, data=data, together=index > 0)
            replaced = current_revision(game, change.place)
            append(game, revision, replaced)
        scored = rescore(game)
        if len(changes) == 1:
            check_rulings_stay(scored, revision, replaced)
        return changes[0] if redo else changes[-1]


def restore(game: Game, number: int) -> None:
    """Make what revision `number` said true again. Later changes to other names or rules stay."""
    _score_ahead(game, number, taken_back=False)
    with locked(game) as game:
        old = game.revisions.get(number=number)
        current = current_revision(game, old.place)
        data = old.data if old.place else _with_one_change_back(game, old)
        if current.data != data:
            revise(game, Revision(place=old.place, action=Action.RESTORE, data=data), current)


def _score_ahead(game: Game, number: int, taken_back: bool) -> None:
    """With an entry as revision `number` left it, or as that found it."""
    if game.version < sheets.LONG_GAME:
        return
    change = game.revisions.filter(number=number).first()
    if change and change.place:
        state = replaced_by(game, [change]).get(change.replaces) if taken_back else change
        sheets.score_ahead(game, change.place.uid, state.data if state else "", change.place.position)


def _with_one_change_back(game: Game, old: Revision) -> str:
    """The set-up as it stands, with only that put back which the revision after `old` changed."""
    change = game.revisions.filter(replaces=old.number).first() or old
    was, became = json.loads(old.data), json.loads(change.data)
    names = list(game.names)
    for seat, (name, new_name) in enumerate(zip(was["names"], became["names"], strict=False)):
        if name != new_name:
            names[seat] = name
    options = [read_rules(game.kind, side["rules"], game.starters).model_dump(mode="json") for side in (was, became)]
    rules = game.rules | {name: value for name, value in options[0].items() if value != options[1][name]}
    day = day_in(was) if day_in(was) != day_in(became) else game.day
    return set_up_data(was["title"] if was["title"] != became["title"] else game.title, names, rules, day)


def newest_first(game: Game) -> QuerySet[Revision]:
    """Without the entries that another copy wrote and deleted, of which only the marks have come here."""
    return game.revisions.exclude(data="", replaces=None).order_by("-number")


def replaced_by(game: Game, revisions: Iterable[Revision]) -> dict[int | None, Revision]:
    """What each of these revisions replaced, by its `replaces`."""
    return {old.number: old for old in game.revisions.filter(number__in=[new.replaces for new in revisions])}


def insert_rows(game: Game, places: list[Place], revisions: list[Revision]) -> None:
    """Into a saved game that has none. Each revision's `place` is one of `places`, or None."""
    for place in places:
        place.game = game
    Place.objects.bulk_create(places)
    pks = dict(game.places.values_list("uid", "pk"))  # an old SQLite returns no keys
    for revision in revisions:
        revision.game = game
        revision.place_id = pks[revision.place.uid] if revision.place else None
    Revision.objects.bulk_create(revisions)
