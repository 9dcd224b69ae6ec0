"""Letting a finished game go on: its stops are taken away, and the limits that it has reached are raised."""

from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from referee.entries import End
from referee.reasons import Refusal
from referee.record import read_entry, read_rules
from referee.table import Limit
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from scorekeeper.storage import sheets
from scorekeeper.storage.revisions import (
    Action,
    append_together,
    current_revision,
    following_entry,
    locked,
    rescore,
    set_up_data,
)
from scorekeeper.storage.sheets import Row, ScoredGame
from scorekeeper.tickets import Stopped


class _Raised(NamedTuple):
    rules: dict[str, object]
    entries: list[str]  # as stored


def _raised(game: Game, limits: Mapping[str, int]) -> _Raised:
    """A limit that has an entry of its own is raised by that, so that what is written stays as it is."""
    types = {form.sets_option: form.entry_types[0] for form in KINDS[game.kind].forms.values() if form.sets_option}
    entries = [read_entry(game.kind, {"type": types[name], name: limits[name]}) for name in limits if name in types]
    options = {name: value for name, value in limits.items() if name not in types}
    rules = game.rules
    if options:
        rules = read_rules(game.kind, rules | options, game.starters).model_dump(mode="json")
    return _Raised(rules, [sheets.entry_to_data(game, entry) for entry in entries])


def _stops(scored: ScoredGame) -> list[Row]:
    return [row for row, line in zip(scored.rows, scored.sheet.lines, strict=True) if isinstance(line.entry, End)]


def played_on(scored: ScoredGame, limits: Mapping[str, int]) -> ScoredGame:
    """The game as `play_on` would leave it, or a `Refusal`. Nothing is stored."""
    trial, raised, stops = copy(scored.game), _raised(scored.game, limits), _stops(scored)
    trial.rules = raised.rules
    rows = [row for row in scored.rows if row not in stops] + [Row("", "", data, 0) for data in raised.entries]
    return sheets.score(trial, rows)


def limits_in_the_way(scored: ScoredGame) -> dict[str, Limit]:
    """By option. Empty if the game only needs its stops taken away."""
    sheet = played_on(scored, {}).sheet
    if not sheet.table.finished or sheet.table.written_down:
        return {}
    found = {}
    for name, limit in sheet.table.limits.items():
        # A total may have fallen again in a round that was played after the end.
        reached = max(line.table.limits[name].reached for line in sheet.lines)
        if reached >= limit.value:
            found[name] = limit._replace(reached=reached)
    return found


def play_on(game: Game, limits: Mapping[str, int]) -> None:
    """One change, which one Undo takes back. It does nothing to a game that is going on."""
    with locked(game) as game:
        scored = sheets.load(game)
        if not scored.table.finished:
            return
        raised = _raised(game, limits)
        changes: list[tuple[Revision, Revision | None]] = []
        for data in raised.entries:
            changes.append((following_entry(game, data, scored.last_uid), None))
        if raised.rules != game.rules:
            data = set_up_data(game.title, game.names, raised.rules, game.day)
            changes.append((Revision(action=Action.EDIT, data=data), current_revision(game, None)))
        for row in _stops(scored):
            place = game.places.get(uid=row.uid)
            changes.append((Revision(place=place, action=Action.DELETE), current_revision(game, place)))
        append_together(game, changes)
        if rescore(game).table.finished:
            raise Refusal(Stopped.SHEET_MOVED_ON())
