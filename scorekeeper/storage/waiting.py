"""What a phone changed in its copy of a game: finding that out there, and making the same change here."""

from typing import Any, NamedTuple

from referee.reasons import Refusal
from referee.record import read_rules
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.waiting import Change, SetUp, Step, TakingBack
from scorekeeper.models import Game, Revision
from scorekeeper.storage import aliases, games, revisions, set_up, sheets
from scorekeeper.storage.play_on import play_on
from scorekeeper.storage.revisions import Action, current_revision, locked, set_marks
from scorekeeper.storage.rulings import check_rulings_stay
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Stopped


class Difference(NamedTuple):
    """Both sides as a revision's data."""

    is_entry: bool
    theirs: str
    mine: str


class ChangedMeanwhile(Exception):
    """Another phone changed the same things in another way. `key` names just what it left."""

    def __init__(self, differences: list[Difference]) -> None:
        self.differences, self.key = differences, mark_of(*map(repr, differences), size=22)


def made_since(game: Game, version: int) -> list[Revision]:
    return list(game.revisions.filter(number__gt=version).select_related("place").order_by("number"))


def between(before: ScoredGame, after: ScoredGame) -> Change:
    """The change that one request has made."""
    old, game = before.game, after.game
    made, change = made_since(game, old.version), Change(play_on=old.finished and not game.finished)
    replaced = revisions.replaced_by(game, made)
    for revision in made:
        # An entry is edited here only to follow the rules, and added only to keep the game finished.
        if revision.place is None or revision.action == Action.EDIT:
            change.set_up = _set_up_of(before), _set_up_of(after)
        elif revision.action != Action.ADD:
            alike = revision.place.revisions.filter(data=revision.data, number__lte=old.version).order_by("number")
            like = alike[0].stamp if revision.data else None
            change.steps.append(Step(uid=revision.place.uid, base=replaced[revision.replaces].stamp, like=like))
    if old.undo and made and made[0].action == Action.UNDO:
        change.taking_back = TakingBack(stack="undo", top=game.revisions.get(number=old.undo).stamp)
    if old.redo and made and made[0].action == Action.REDO:
        change.taking_back = TakingBack(stack="redo", top=game.revisions.get(number=old.redo).stamp)
    if game.result_hidden != old.result_hidden:
        change.result_hidden = game.result_hidden
    return change


def limits_raised(before: ScoredGame, after: ScoredGame) -> Change:
    """The change that `play_on` has made."""
    old, new = before.table.limits, after.table.limits
    return Change(
        play_on=True, limits={name: int(new[name].value) for name in new if new[name].value != old[name].value}
    )


def _set_up_of(scored: ScoredGame) -> SetUp:
    rules = set_up.rules_in_force(scored).model_dump(mode="json")
    return SetUp(title=scored.game.title, day=scored.game.day, names=scored.game.names, rules=rules)


def make(game: Game, change: Change, stamp: str, despite: str = "") -> None:
    """Make the change once, however often it is sent. Raises `ChangedMeanwhile` or a `Refusal`, and then makes none.

    `despite` is the key of what the user was asked about, and chose to write over.
    """
    with locked(game) as game:
        if game.revisions.filter(request_key=stamp).exists():
            return
        version = game.version
        if number := _on_top(game, change.taking_back):
            revisions.take_back(game, number, redo=number == game.redo)
        elif change.limits:
            _raise_limits(game, change.limits)
        else:
            _make_thing_by_thing(game, change, stamp, despite)
        _sign(made_since(game, version), change, stamp)
        if change.result_hidden not in (None, game.result_hidden):
            games.hide_result(game, bool(change.result_hidden))


def _on_top(game: Game, taking_back: TakingBack | None) -> int | None:
    """The number of the change to take back, unless another phone has written since."""
    if taking_back is None:
        return None
    number = game.undo if taking_back.stack == "undo" else game.redo
    return number if game.revisions.filter(number=number or 0, stamp=taking_back.top).exists() else None


def _raise_limits(game: Game, limits: dict[str, int]) -> None:
    table = sheets.load(game).table
    if not limits.keys() <= table.limits.keys():
        raise Refusal(Stopped.SHEET_MOVED_ON())
    if table.finished:
        play_on(game, limits)
    # Another phone has reopened the game, but it would end too soon for the deals that wait.
    elif any(table.limits[name].value < value for name, value in limits.items()):
        raise Refusal(Stopped.SHEET_MOVED_ON())


def _make_thing_by_thing(game: Game, change: Change, stamp: str, despite: str) -> None:
    differences: list[Difference] = []
    steps = [pair for step in change.steps if (pair := _revision_for(game, step, stamp, differences))]
    if steps:
        revisions.append_together(game, steps)
        last, replaced = steps[-1]
        if not change.play_on:
            revisions.stay_finished(game, last.place.uid if last.place else "", replaced.stamp)
    scored = revisions.rescore(game) if steps else sheets.load(game)
    if len(steps) == 1:
        check_rulings_stay(scored, *steps[0])
    merged = change.set_up and _merged(_set_up_of(scored), *change.set_up, game.starters, differences)
    if differences and ChangedMeanwhile(differences).key != despite:
        raise ChangedMeanwhile(differences)
    if merged:
        playing = [name for seat, name in enumerate(merged.names) if seat not in game.absent]
        rules = read_rules(game.kind, merged.rules, game.starters)
        set_up.change(
            game, current_revision(game, None).stamp, merged.title, playing, rules, change.play_on, merged.day
        )


def _revision_for(
    game: Game, step: Step, stamp: str, differences: list[Difference]
) -> tuple[Revision, Revision] | None:
    """The revision that makes a step and the one that it replaces, or None if there is nothing to do."""
    place = game.places.filter(uid=aliases.place_of(game, step.uid, or_rival=False)).first()
    history = list(place.revisions.select_related("place").order_by("-number")) if place else []
    like = step.like and _named(history, step.like)
    if step.like and not like:
        raise Refusal(Stopped.NOT_ON_THE_SHEET())
    # An entry that was dropped on its way here needs no deleting.
    if place is None:
        return None
    current, seen, data = current_revision(game, place), _named(history, step.base), like.data if like else ""
    if not data:  # whoever deals it now, the deal is to go
        seen = seen or _named(history, aliases.moved_stamp(step.base))
    if current.data == data:
        # What the phone sends next names this state by the stamp that its copy gave it.
        set_marks(current, current.marks.beside(Marks((mark_of(_stamp_for(stamp, step.uid)),))))
        return None
    # A deal that stands under another uid was written by another phone too, which may not think it wrong.
    if seen is None or seen.data != current.data or (place.uid != step.uid and not data):
        differences.append(Difference(True, current.data, data))
    return Revision(place=place, action=Action.RESTORE if data else Action.DELETE, data=data), current


def _named(history: list[Revision], stamp: str) -> Revision | None:
    """The revision that a phone knows by this stamp, which may be another phone's that said the same."""
    own = (one for one in history if one.stamp == stamp)
    same = (one for one in history if mark_of(stamp) in one.marks.now)
    return next(own, None) or next(same, None)


def _merged(here: SetUp, was: SetUp, now: SetUp, starters: int, differences: list[Difference]) -> SetUp:
    """The set-up here with each title, date, name and option that the phone changed."""
    contested = []

    def chosen(theirs: Any, old: Any, mine: Any) -> Any:
        contested.append(mine != old and theirs not in (old, mine))
        return theirs if mine == old else mine

    names = list(here.names)
    for seat, (old, mine) in enumerate(zip(was.names, now.names, strict=False)):
        # Newcomers stand in the order in which they reached this list.
        place = here.names.index(old) if seat >= starters and old in here.names else seat
        if place < len(names) and mine != old:
            names[place] = chosen(here.names[place], old, mine)
    rules = {
        name: chosen(value, was.rules.get(name, value), now.rules.get(name, value))
        for name, value in here.rules.items()
    }
    day = chosen(here.day, was.day, now.day)
    merged = SetUp(title=chosen(here.title, was.title, now.title), day=day, names=names, rules=rules)
    if any(contested):
        theirs, mine = (revisions.set_up_data(side.title, side.names, side.rules, side.day) for side in (here, merged))
        differences.append(Difference(False, theirs, mine))
    return merged


def _stamp_for(stamp: str, uid: str) -> str:
    return mark_of(stamp, uid, size=22)


def _sign(made: list[Revision], change: Change, stamp: str) -> None:
    """Name the new revisions after the change, so that the copy and the server give them the same stamps."""
    for index, revision in enumerate(made):
        place, fields = revision.place, {"request_key": stamp} if index == 0 else {}
        if revision.action != Action.ADD:
            uids = [step.uid for step in change.steps if place and mark_of(step.uid) in revision.marks.every]
            name = _stamp_for(stamp, uids[0] if uids else place.uid if place else "")
            fields |= {"stamp": name, "known_as": str(Marks((mark_of(name),), revision.marks.was))}
        Revision.objects.filter(pk=revision.pk).update(**fields)
