"""The merge of two copies of a game. Pure: it returns what the game should become, or questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import accumulate, count

from django.utils.functional import cached_property

from referee.entries import Entry
from referee.reasons import Refusal
from referee.record import MOST_PLAYERS, Record, check_length, replay, written_by_the_app
from referee.rules import BaseRules
from referee.schema import LONGEST_NAME, name_key
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.copies.entry_merge import EntryMerge, Merged
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.merge import About, Asking, Choice, Question, Thing, chosen, key_of, linked, newer, settle

# A time without a zone is read in the importer's own, which need not be the same next time.
SAME_START = timedelta(hours=14)


@dataclass(frozen=True)
class SetUp:
    title: str
    players: tuple[str, ...]
    rules: BaseRules
    day: date | None = None
    # Their names come with their entries. They are here to be shown.
    newcomers: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class MergedGame:
    """The entries speak of the players by my names, and `renamed` says what those become."""

    set_up: Thing[SetUp]
    renamed: Mapping[str, str]
    entries: Sequence[Merged]
    times: Mapping[Merged, datetime]  # those that only the other copy knows
    result_hidden: bool
    hidden_changes: int
    stays_finished: bool
    changes_the_sheet: bool
    changes_anything: bool  # even if only what other copies call an entry

    @property
    def only_mine(self) -> int:
        return sum(one.live and one.theirs is None for one in self.entries)

    @property
    def deleted(self) -> int:
        return sum(not one.live and one.is_changed for one in self.entries)

    def left_out(self, theirs: GameCopy) -> int:
        """Their entries that had been deleted here."""
        gone = (one.theirs for one in self.entries if one.mine is not None and not (one.live or one.is_changed))
        return sum(index is not None and not theirs.slots[index].deleted for index in gone)


def another_game(mine: GameCopy, theirs: GameCopy) -> Question:
    """Two games can have one id, so every question about a game may be answered with this one's `BOTH`."""
    key = key_of(About.ANOTHER_GAME, mine.record.id, theirs.set_up.now, [slot.marks for slot in theirs.slots])
    return Question(key, About.ANOTHER_GAME, [mine.record], [theirs.record], (Choice.BOTH, Choice.MINE))


def can_be_one_game(mine: Record, theirs: Record) -> bool:
    """Nobody can change these about a game."""
    if (mine.game, len(mine.players), _first_seat(mine)) != (theirs.game, len(theirs.players), _first_seat(theirs)):
        return False
    if mine.started_at is None or theirs.started_at is None or mine.started_at == theirs.started_at:
        return True
    return not written_by_the_app(theirs) and abs(mine.started_at - theirs.started_at) <= SAME_START


def _first_seat(record: Record) -> int:
    return record.players.index(record.first_dealer) if record.first_dealer else 0


def are_related(mine: GameCopy, theirs: GameCopy) -> bool:
    return theirs.marked and not set(mine.set_up.every).isdisjoint(theirs.set_up.every)


def merge_game(mine: GameCopy, theirs: GameCopy, asking: Asking) -> MergedGame | None:
    """None if `asking` has new questions, or if theirs is another game and is to be left out."""
    if not can_be_one_game(mine.record, theirs.record):
        asking.ask(another_game(mine, theirs))
        return None
    meeting, asked = _Meeting(mine, theirs, asking), len(asking.open)
    key = key_of(About.WHOLE_GAME, *((copy.set_up.now, copy.slots) for copy in (mine, theirs)))
    whole = Question(key, About.WHOLE_GAME, [mine.record], [theirs.record])
    if side := asking.answer(whole):
        return meeting.merged(side)
    merged = meeting.merged(None)
    if len(asking.open) == asked and not meeting.can_stand(merged):
        asking.ask(whole)
    return merged if len(asking.open) == asked else None


class _Meeting:
    def __init__(self, mine: GameCopy, theirs: GameCopy, asking: Asking) -> None:
        self.mine, self.theirs, self.asking = mine, theirs, asking
        self.my_things, self.their_things = mine.things(), theirs.things()
        self.joins = self._shared_joins()
        self.my_name_for = self._who_is_who()
        if any(name != own for name, own in self.my_name_for.items()):
            self.their_things = [
                replace(thing, value=thing.value and thing.value.renamed(self.my_name_for))
                for thing in self.their_things
            ]

    def _shared_joins(self) -> dict[str, tuple[str, Choice | None]]:
        """Their name of each newcomer whom both have → my name, and the side that alone has changed his entry."""
        found = {}
        if len(self.theirs.names) > len(self.theirs.record.players):
            for (index, *_), (other, *_) in linked(self.my_things, self.their_things):
                mine, theirs = self.my_things[index], self.their_things[other]
                if mine.value and mine.value.newcomer and theirs.value and theirs.value.newcomer:
                    found[theirs.value.newcomer] = (mine.value.newcomer, newer(mine.marks, theirs.marks))
        return found

    def _who_is_who(self) -> dict[str, str]:
        """Those who sat down first go by their seats; a newcomer by the entry that brought him, or by his name."""
        names = dict(zip(self.theirs.record.players, self.mine.record.players, strict=True))
        for name, (own, _side) in self.joins.items():
            if name not in names and own not in names.values():
                names[name] = own
        for name in self.theirs.record.everyone:
            if name not in names:
                taken = set(map(name_key, names.values()))
                known = {name_key(own): own for own in self.mine.names}
                numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
                free = name
                while name_key(free) in taken:
                    free = next(numbered)
                names[name] = known.get(name_key(free), free)
        return names

    @cached_property
    def my_sheet(self) -> Sheet:
        return replay(self.mine.record)

    @cached_property
    def _live_before(self) -> list[int]:
        return [0, *accumulate(not slot.deleted for slot in self.mine.slots)]

    def _table_at(self, index: int) -> Table:
        return self.my_sheet.before(self._live_before[index])

    def merged(self, side: Choice | None) -> MergedGame:
        set_up, renamed = self._set_up(side)
        related = are_related(self.mine, self.theirs)
        entries = EntryMerge(self.my_things, self.their_things, self._table_at, self.asking, related, side).result()
        hidden_changes, hidden = max((copy.hidden_changes, copy.result_hidden) for copy in (self.mine, self.theirs))
        times = {
            one: time
            for one in entries
            if one.theirs is not None and (time := self.theirs.slots[one.theirs].written_at)
            if one.mine is None or self.mine.slots[one.mine].written_at is None
        }
        live = [one.mine for one in entries if one.live and one.mine is not None]
        sheet = (
            any(one.is_changed or one.dropped for one in entries)
            or live != sorted(live)
            or set_up.value != _set_up_of(self.mine).value
            or any(name != new for name, new in renamed.items())
        )
        marks = set_up.marks != self.mine.set_up or any(one.thing != one.before for one in entries)
        flags = (hidden_changes, hidden) != (self.mine.hidden_changes, self.mine.result_hidden)
        anything = sheet or marks or flags or bool(times) or [one.mine for one in entries] != list(range(len(entries)))
        finished = self.mine.finished and self.theirs.finished
        return MergedGame(set_up, renamed, entries, times, hidden, hidden_changes, finished, sheet, anything)

    def _set_up(self, side: Choice | None) -> tuple[Thing[SetUp], dict[str, str]]:
        mine, theirs = _set_up_of(self.mine), _set_up_of(self.theirs)
        # A newcomer is renamed in the set-up, or in the entry that brought him.
        later = newer(mine.marks, theirs.marks)
        renamers = {
            name: {later, joined} - {None}
            for name, (own, joined) in self.joins.items()
            if name != own and self.my_name_for[name] == own and name not in self.theirs.record.players
        }
        settled = settle(mine, theirs, _only_adds_the_date)
        if side or settled is None or any(len(sides) != 1 for sides in renamers.values()):
            key = key_of(About.SET_UP, mine, theirs)
            side = side or self.asking.ask(Question(key, About.SET_UP, [mine.value], [theirs.value]))
            settled = chosen(mine, theirs, side)
        assert settled.value is not None
        renamed = {own: name for name, own in self.my_name_for.items() if own not in self.mine.names}
        for name, sides in renamers.items():
            if {side} == {Choice.THEIRS} or (side is None and sides == {Choice.THEIRS}):
                renamed[self.my_name_for[name]] = name
        return settled, renamed | dict(zip(self.mine.record.players, settled.value.players, strict=True))

    def can_stand(self, merged: MergedGame) -> bool:
        """Whether the result scores, with every ruling in play on a deal that one of the copies gave it."""
        if not merged.changes_the_sheet:
            return True
        assert merged.set_up.value is not None
        live = [one for one in merged.entries if one.live]
        entries = [one.thing.value for one in live if one.thing.value]
        record = replace(self.mine.record, rules=merged.set_up.value.rules, entries=entries)
        try:
            check_length(len(entries), (entry.type for entry in entries[-2:]))
            sheet = replay(record)
        except Refusal:
            return False
        if len(record.everyone) > MOST_PLAYERS:
            return False
        if not sheet.scored_with:
            return True
        mine = _deals_of_rulings(self.my_sheet, self.my_things)
        theirs = _deals_of_rulings(replay(self.theirs.record), self.their_things)
        for ruling, deal in sheet.scored_with.items():
            given = [(mine.get(live[ruling].mine), Choice.MINE), (theirs.get(live[ruling].theirs), Choice.THEIRS)]
            given = [(index, side) for index, side in given if index is not None]
            if deal is not None and given and not any(live[deal].index(side) == index for index, side in given):
                return False
        return True


def _only_adds_the_date(kept: SetUp, other: SetUp) -> bool:
    return replace(kept, day=None) == other


def _set_up_of(copy: GameCopy) -> Thing[SetUp]:
    record = copy.record
    newcomers = record.everyone[len(record.players) :] if len(copy.names) > len(record.players) else ()
    return Thing(SetUp(record.title, record.players, record.rules, record.day, newcomers), copy.set_up)


def _deals_of_rulings(sheet: Sheet, things: Sequence[Thing[Entry]]) -> dict[int | None, int]:
    """By their indexes among the things."""
    indexes = [index for index, thing in enumerate(things) if thing.value is not None]
    return {indexes[ruling]: indexes[deal] for ruling, deal in sheet.scored_with.items() if deal is not None}
