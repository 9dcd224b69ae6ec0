"""The merge of two lists of entries. Both speak of the players by the same names.

Entries that share a mark are one entry. Between those, what both sides added is compared by what it scores.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial

from referee.entries import End, Entry
from referee.reasons import Refusal
from referee.sameness import holds, outcome
from referee.sheet import Sheet
from referee.table import Table
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.merge import (
    About,
    Asking,
    Choice,
    Question,
    Thing,
    changed,
    chosen,
    key_of,
    linked,
    newer,
    settle,
    will_do,
)

Things = Sequence[Thing[Entry]]


@dataclass(eq=False)
class Merged:
    """One entry of the result. `mine` and `theirs` are its indexes in the two lists, where they have it."""

    mine: int | None
    theirs: int | None
    thing: Thing[Entry]
    before: Thing[Entry] | None = None  # as I have it
    dropped: Entry | None = None  # the other copy's entry that the user turned down; the history keeps it

    @property
    def live(self) -> bool:
        return self.thing.value is not None

    @property
    def is_changed(self) -> bool:
        return self.thing.value != (self.before and self.before.value)

    def index(self, side: Choice) -> int | None:
        return self.mine if side is Choice.MINE else self.theirs

    def drop(self) -> None:
        self.dropped = self.thing.value if self.mine is None else None
        self.thing = changed(self.thing, None)


class EntryMerge:
    """`table_at` gives my table before one of my indexes. With `side`, the result is that side's list.

    Copies are `related` if one was made from the other with its marks. Only then is an entry that one lacks sure to
    be new, rather than deleted there.
    """

    def __init__(
        self,
        mine: Things,
        theirs: Things,
        table_at: Callable[[int], Table],
        asking: Asking,
        related: bool,
        side: Choice | None = None,
    ) -> None:
        self.mine, self.theirs, self.table_at = mine, theirs, table_at
        self.asking, self.related, self.side = asking, related, side
        self.of_mine = [Merged(index, None, thing, thing) for index, thing in enumerate(mine)]
        self.of_theirs = [Merged(None, index, thing) for index, thing in enumerate(theirs)]

    def result(self) -> list[Merged]:
        for own, others in sorted(linked(self.mine, self.theirs)):
            if len(own) == len(others) == 1:
                self._join(own[0], others[0], self._settled(own[0], others[0]))
            else:
                self._untangle(own, others)
        shared = self._in_order([one for one in self.of_mine if one.live and one.theirs is not None])
        mine_after, theirs_after = (self._runs(listed, shared) for listed in (self.of_mine, self.of_theirs))
        live = []
        for rank, anchor in enumerate([None, *shared]):
            live += [anchor] if anchor else []
            live += self._added(mine_after[rank], theirs_after[rank], last=rank == len(shared))
        return self._with_the_deleted([one for one in live if one.live])

    def _join(self, index: int, other: int, thing: Thing[Entry]) -> Merged:
        merged = self.of_mine[index]
        merged.theirs, merged.thing = other, thing
        self.of_theirs[other] = merged
        return merged

    def _holds(self, index: int) -> Callable[[Entry, Entry], bool]:
        return lambda kept, other: holds(self.table_at(index), kept, other)

    def _settled(self, index: int, other: int) -> Thing[Entry]:
        mine, theirs = self.mine[index], self.theirs[other]
        if self.side and mine.value != theirs.value:
            return chosen(mine, theirs, self.side)
        settled = settle(mine, theirs, self._holds(index))
        return settled or self.asking.settle(mine, theirs, About.ENTRY, table=self.table_at(index))

    def _untangle(self, own: list[int], others: list[int]) -> None:
        """One copy has as a single entry what the other has twice, because a third had found them to be the same."""
        mine, theirs = [self.mine[index] for index in own], [self.theirs[index] for index in others]
        side = self.side or self._alone_is_right(own[0], mine, theirs)
        if side is None:
            question = self._question(About.ENTRY, mine, theirs, self.table_at(own[0]))
            side, keep_all = self.asking.ask(question), True
        else:
            keep_all = bool(self.side)
        indexes, things = (own, self.mine) if side is Choice.MINE else (others, self.theirs)
        first, *rest = [index for index in indexes if things[index].value is not None] or indexes
        marks = things[first].marks
        for thing in (*mine, *theirs):
            marks = marks.over(thing.marks)
        kept = Thing(things[first].value, marks)
        if not all(things[first].marks.follows(thing.marks) for thing in (theirs if things is self.mine else mine)):
            kept = changed(kept, kept.value)
        # The others give up their marks, or they would be tangled again.
        for listed, listed_side, tangled in ((self.of_mine, Choice.MINE, own), (self.of_theirs, Choice.THEIRS, others)):
            for index in tangled:
                stays = keep_all and listed_side is side and index in rest
                own_marks = Marks((mark_of(*kept.marks.now, listed_side, str(index)),))
                listed[index].thing = Thing(listed[index].thing.value if stays else None, own_marks)
        self._join(first if side is Choice.MINE else own[0], others[0] if side is Choice.MINE else first, kept)
        for index in others:
            if not self.of_theirs[index].live and self.of_theirs[index].mine is None:
                self.of_theirs[index].theirs = None  # nothing of it is left to store

    def _alone_is_right(self, index: int, mine: Things, theirs: Things) -> Choice | None:
        for side, one, other in ((Choice.MINE, mine, theirs), (Choice.THEIRS, theirs, mine)):
            if len(one) == 1 and all(one[0].marks.follows(thing.marks) for thing in other):
                return side
        own, others = ([thing for thing in things if thing.value is not None] for things in (mine, theirs))
        if not own or not others:
            return None if own or others else Choice.MINE
        for side, kept in ((Choice.MINE, own[0]), (Choice.THEIRS, others[0])):
            if all(will_do(kept, thing, self._holds(index)) for thing in own + others):
                return side
        return None

    def _in_order(self, as_mine: list[Merged]) -> list[Merged]:
        """The copies agree on the order of what they share, unless each was told to keep both sides' in its own."""
        as_theirs = sorted(as_mine, key=lambda one: one.theirs or 0)
        moved = [(one, other) for one, other in zip(as_mine, as_theirs, strict=True) if one is not other]
        if not moved:
            return as_mine
        sides = {newer(self.mine[one.mine or 0].marks, self.theirs[one.theirs or 0].marks) for one, _other in moved}
        sides.discard(None)
        side = sides.pop() if len(sides) == 1 and not self.side else None
        if side is None:
            mine, theirs = [one.thing for one, _ in moved], [other.thing for _, other in moved]
            table = self.table_at(moved[0][0].mine or 0)
            side = self.side or self.asking.ask(self._question(About.ORDER, mine, theirs, table))
            # An order has no marks of its own, so those of the entries carry the choice to the other copy.
            for place, (one, other) in enumerate(moved):
                there = one if side is Choice.MINE else other
                marks = there.thing.marks
                there.thing = replace(there.thing, marks=marks.changed(mark_of(*sorted(marks.every), str(place))))
        return as_mine if side is Choice.MINE else as_theirs

    @staticmethod
    def _runs(listed: list[Merged], shared: list[Merged]) -> defaultdict[int, list[Merged]]:
        """What one side alone has, by how many of the shared entries stand before it."""
        ranks, runs, rank = {one: rank for rank, one in enumerate(shared, 1)}, defaultdict(list), 0
        for one in listed:
            rank = max(rank, ranks.get(one, 0))
            if one.live and one not in ranks:
                runs[rank].append(one)
        return runs

    def _added(self, mine: list[Merged], theirs: list[Merged], last: bool) -> list[Merged]:
        """What the two sides added at one place."""
        if self.side:
            return self._as_chosen(mine, theirs, self.side)
        same, mine, theirs = self._same_start(mine, theirs)
        if not mine or not theirs:
            return same + self._one_sided(mine, theirs, sure=not last or self._is_new(mine))
        table = self._table(mine, theirs)
        my_keys, their_keys = ([outcome(table, entry) for entry in _entries(run)] for run in (mine, theirs))
        blocks = SequenceMatcher(None, my_keys, their_keys).get_opcodes()
        for block, (tag, start, end, other_start, other_end) in enumerate(blocks, 1):
            own, others = mine[start:end], theirs[other_start:other_end]
            if tag == "equal":
                for one, other in zip(own, others, strict=True):
                    index, other_index = one.mine or 0, other.theirs or 0
                    same.append(self._join(index, other_index, self._settled(index, other_index)))
                continue
            start_alike, own, others = self._same_start(own, others)
            same += start_alike
            if own and others:
                same += self._as_chosen(own, others, self._ask_about_both(own, others))
            else:
                same += self._one_sided(own, others, sure=block == len(blocks) and self._is_new(own))
        return same

    def _same_start(self, mine: list[Merged], theirs: list[Merged]) -> tuple[list[Merged], list[Merged], list[Merged]]:
        same = []
        for one, other in zip(mine, theirs, strict=False):
            thing = settle(one.thing, other.thing, self._holds(one.mine or 0))
            if thing is None:
                break
            same.append(self._join(one.mine or 0, other.theirs or 0, thing))
        return same, mine[len(same) :], theirs[len(same) :]

    def _is_new(self, mine: list[Merged]) -> bool:
        """Whether the last entries of one side cannot be the ones that the other has deleted from its end."""
        lacking = self.of_theirs if mine else self.of_mine
        return self.related or not lacking or lacking[-1].live or None not in (lacking[-1].mine, lacking[-1].theirs)

    def _one_sided(self, mine: list[Merged], theirs: list[Merged], sure: bool) -> list[Merged]:
        if sure or not (mine or theirs):
            return mine + theirs
        question = self._question(About.ADDED, _things(mine), _things(theirs), self._table(mine, theirs))
        return self._as_chosen(mine, theirs, self.asking.ask(question))

    def _ask_about_both(self, mine: list[Merged], theirs: list[Merged]) -> Choice:
        table = self._table(mine, theirs)
        orders = {Choice.MINE_THEN_THEIRS: (mine, theirs), Choice.THEIRS_THEN_MINE: (theirs, mine)}
        possible = [choice for choice, runs in orders.items() if _can_follow(table, *map(_entries, runs))]
        question = self._question(About.ADDED, _things(mine), _things(theirs), table)
        return self.asking.ask(replace(question, choices=(*possible, *question.choices)))

    @staticmethod
    def _as_chosen(mine: list[Merged], theirs: list[Merged], choice: Choice) -> list[Merged]:
        for one in {Choice.MINE: theirs, Choice.THEIRS: mine}.get(choice, []):
            one.drop()
        return theirs + mine if choice is Choice.THEIRS_THEN_MINE else mine + theirs

    def _table(self, mine: list[Merged], theirs: list[Merged]) -> Table:
        """Where the two runs begin."""
        if mine:
            return self.table_at(mine[0].mine or 0)
        earlier = (one.mine for one in reversed(self.of_theirs[: theirs[0].theirs]))
        return self.table_at(next((index + 1 for index in earlier if index is not None), 0))

    @staticmethod
    def _question(about: About, mine: Things, theirs: Things, table: Table) -> Question:
        own, others = ([thing.value for thing in things if thing.value is not None] for things in (mine, theirs))
        key = key_of(about, [thing.marks.now for thing in (*mine, *theirs)], own, others)
        return Question(key, about, own, others, table=table)

    def _with_the_deleted(self, live: list[Merged]) -> list[Merged]:
        """A deleted entry stays behind the entries that it followed, where restoring it will put it."""
        ranks = {one: rank for rank, one in enumerate(live, 1)}
        behind: dict[Merged, int] = {}
        for listed in (self.of_mine, self.of_theirs):
            rank = 0
            for one in listed:
                rank = max(rank, ranks.get(one, 0))
                if not one.live and (one.mine, one.theirs) != (None, None):
                    behind[one] = max(behind.get(one, 0), rank)
        return sorted([*live, *behind], key=partial(_place, ranks, behind))


def _place(ranks: dict[Merged, int], behind: dict[Merged, int], one: Merged) -> tuple[int, bool]:
    return (ranks[one], False) if one in ranks else (behind[one], True)


def _things(run: list[Merged]) -> Things:
    return [one.thing for one in run]


def _entries(run: list[Merged]) -> list[Entry]:
    return [one.thing.value for one in run if one.thing.value is not None]


def _can_follow(table: Table, first: list[Entry], second: list[Entry]) -> bool:
    if isinstance(first[-1], End) or first[-1].in_progress:
        return False
    try:
        Sheet(table).rewritten(0, first + second)
    except Refusal:
        return False
    return True
