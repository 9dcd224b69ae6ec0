"""Correcting a game's title, date, names and rules."""

from copy import copy
from datetime import date
from typing import Any, Literal, NamedTuple

from referee.entries import Entry
from referee.reasons import Refusal
from referee.record import read_rules
from referee.rules import BaseRules
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.revisions import (
    Action,
    append_together,
    current_revision,
    locked,
    rescore,
    set_apart,
    set_up_data,
    stay_finished,
)
from scorekeeper.storage.sheets import ScoredGame
from scorekeeper.tickets import Stopped


class Correction(NamedTuple):
    rules: dict[str, Any]  # those that the game starts with
    entries: dict[int, Entry]  # by index


def _overridden(scored: ScoredGame) -> dict[str, int]:
    """The options that the table changed during the game, each with the index of the last entry that did."""
    forms = [form for form in KINDS[scored.game.kind].forms.values() if form.sets_option]
    return {
        form.sets_option: index
        for index, line in enumerate(scored.sheet.lines)
        for form in forms
        if form.edits(line.entry)
    }


def rules_in_force(scored: ScoredGame) -> BaseRules:
    now = {name: dict(scored.sheet.lines[index].entry)[name] for name, index in _overridden(scored).items()}
    return scored.table.rules.model_copy(update=now)


def _correction(scored: ScoredGame, rules: BaseRules) -> Correction:
    """An option that the table changed during the game is corrected in the entry that changed it."""
    start, entries = rules.model_dump(mode="json"), {}
    for name, index in _overridden(scored).items():
        entry = scored.sheet.lines[index].entry
        if dict(entry)[name] != start[name]:
            entries[index] = entry.model_copy(update={name: start[name]})
        start[name] = scored.table.rules.model_dump(mode="json")[name]
    return Correction(start, entries)


def under_rules(scored: ScoredGame, rules: BaseRules) -> ScoredGame:
    """The game as `change` would leave it, or a `Refusal`. Nothing is stored."""
    trial, rows, correction = copy(scored.game), list(scored.rows), _correction(scored, rules)
    trial.rules = correction.rules
    for index, entry in correction.entries.items():
        rows[index] = rows[index]._replace(data=sheets.entry_to_data(trial, entry))
    return sheets.score(trial, rows)


def change(
    game: Game,
    base: str,
    title: str,
    playing: list[str],
    rules: BaseRules,
    play_on: bool = False,
    day: date | Literal["same"] | None = "same",
) -> None:
    """`base` is the stamp of the set-up that the form showed, and `playing` the new names of `Game.playing`.

    A finished game stays finished, unless the user has said to `play_on`. With no `day` it has the date of its start.
    """
    with locked(game) as game:
        scored = sheets.load(game)
        day = game.day if day == "same" else day
        if (title, day, playing, rules) == (game.title, game.day, game.playing, rules_in_force(scored)):
            return
        current = current_revision(game, None)
        if current.stamp != base or len(playing) != len(game.playing):
            raise Refusal(Stopped.SHEET_MOVED_ON())
        correction = _correction(scored, rules)
        changes = []
        for index, entry in correction.entries.items():
            place = game.places.get(uid=scored.rows[index].uid)
            edit = Revision(place=place, action=Action.EDIT, data=sheets.entry_to_data(game, entry))
            changes.append((edit, current_revision(game, place)))
        renamed = dict(zip(game.playing, playing, strict=True))
        spare = [seat for seat, name in enumerate(game.names) if name not in renamed]
        names = set_apart([renamed.get(name, name) for name in game.names], spare)
        if (title, day, names, read_rules(game.kind, correction.rules, game.starters)) != (
            game.title,
            game.day,
            game.names,
            scored.table.rules,
        ):
            data = set_up_data(title, names, correction.rules, day)
            changes.append((Revision(action=Action.EDIT, data=data), current))
        append_together(game, changes)
        if not play_on:
            stay_finished(game, current.stamp)
        rescore(game)
