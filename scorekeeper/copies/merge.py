"""The merge of one thing that two copies have. Pure: it knows no request, form or database.

What only one side changed is taken. What both changed is compared, and written once if it is the same. The rest is
a question. `game_merge` and `company_merge` apply this to every thing of a game or a company.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Generic, TypeVar

from referee.table import Table
from scorekeeper.copies.marks import Marks, mark_of

V = TypeVar("V")
# Whether nothing is lost by keeping the first value in place of the second.
Holds = Callable[[V, V], bool]


class Choice(StrEnum):
    MINE = auto()
    THEIRS = auto()
    MINE_THEN_THEIRS = auto()
    THEIRS_THEN_MINE = auto()
    BOTH = auto()


class About(StrEnum):
    """What a question is about."""

    ENTRY = auto()  # both changed it
    ADDED = auto()  # both added something at one place
    ORDER = auto()
    SET_UP = auto()
    WHOLE_GAME = auto()  # the two sets of changes cannot stand together
    ANOTHER_GAME = auto()  # it only has the same id
    NAME = auto()
    MONEY = auto()
    COMPANY = auto()  # its name and season
    RULES = auto()
    COUNTED = auto()  # whether a game counts in the company
    ROUND = auto()  # who sits where in a round of a tournament
    POINTS = auto()  # the judge's


@dataclass(frozen=True, slots=True)
class Thing(Generic[V]):
    """An entry, a set-up, a name, a money line or a set of rules. Its value is None once it is deleted."""

    value: V | None
    marks: Marks


@dataclass(frozen=True)
class Question:
    """`key` changes if either side does, so an answer never applies to something that was not shown."""

    key: str
    about: About
    mine: Sequence[object]
    theirs: Sequence[object]
    choices: Sequence[Choice] = (Choice.MINE, Choice.THEIRS)
    subject: str = ""  # a name, or a kind of game
    table: Table | None = None  # as it stands where the copies part


def equal(one: object, other: object) -> bool:
    return one == other


def newer(mine: Marks, theirs: Marks) -> Choice | None:
    """The side that alone has changed a thing."""
    if mine.follows(theirs):
        return Choice.MINE
    return Choice.THEIRS if theirs.follows(mine) else None


def settle(mine: Thing[V], theirs: Thing[V], holds: Holds[V] = equal) -> Thing[V] | None:
    """The one thing that stands for both, or None if the user has to choose."""
    side = newer(mine.marks, theirs.marks)
    if side is None:
        mine_is_enough, theirs_is_enough = will_do(mine, theirs, holds), will_do(theirs, mine, holds)
        if mine_is_enough and theirs_is_enough:
            return replace(mine, marks=mine.marks.beside(theirs.marks))
        if not mine_is_enough and not theirs_is_enough:
            return None
        side = Choice.MINE if mine_is_enough else Choice.THEIRS
        if not set(mine.marks.now).isdisjoint(theirs.marks.now):
            return chosen(mine, theirs, side)
    winner, loser = (mine, theirs) if side is Choice.MINE else (theirs, mine)
    return replace(winner, marks=winner.marks.over(loser.marks))


def will_do(kept: Thing[V], other: Thing[V], holds: Holds[V]) -> bool:
    if kept.value is None or other.value is None:
        return kept.value is other.value
    return kept.value == other.value or holds(kept.value, other.value)


def chosen(mine: Thing[V], theirs: Thing[V], side: Choice) -> Thing[V]:
    """A choice is a change that follows both sides, so the other copy takes it with no question."""
    winner, loser = (mine, theirs) if side is Choice.MINE else (theirs, mine)
    mark = mark_of(*sorted({*mine.marks.every, *theirs.marks.every}), repr(winner.value))
    return replace(winner, marks=winner.marks.over(loser.marks).changed(mark))


def changed(thing: Thing[V], value: V | None) -> Thing[V]:
    """A change that a merge makes. Copies that make the same one give it the same mark."""
    return replace(thing, value=value, marks=thing.marks.changed(mark_of(*sorted(thing.marks.every), repr(value))))


def linked(mine: Sequence[Thing[V]], theirs: Sequence[Thing[V]]) -> Iterator[tuple[list[int], list[int]]]:
    """The indexes of the things that share marks: nearly always one from each side."""
    # A mark that two things of one copy have tells nothing.
    doubled = {mark for side in (mine, theirs) for mark, count in _counted(side).items() if count > 1}
    owners = {mark: index for index, thing in enumerate(mine) for mark in thing.marks.every if mark not in doubled}
    to_mine = [{owners[mark] for mark in thing.marks.every if mark in owners} for thing in theirs]
    to_theirs = defaultdict(set)
    for other, indexes in enumerate(to_mine):
        for index in indexes:
            to_theirs[index].add(other)
    while to_theirs:
        index, others = to_theirs.popitem()
        own = {index}
        while more := {index for other in others for index in to_mine[other]} - own:
            own |= more
            others = others.union(*map(to_theirs.pop, more))
        yield sorted(own), sorted(others)


def _counted(things: Sequence[Thing[V]]) -> Counter[str]:
    return Counter(mark for thing in things for mark in set(thing.marks.every))


def key_of(*parts: object) -> str:
    """For a question."""
    return mark_of(*map(repr, parts), size=16)


@dataclass
class Asking:
    """The answers that were given, and the questions that still lack one."""

    answers: Mapping[str, str]
    open: list[Question] = field(default_factory=list)

    def answer(self, question: Question) -> Choice | None:
        given = self.answers.get(question.key, "")
        return Choice(given) if given in question.choices else None

    def ask(self, question: Question) -> Choice:
        """Without an answer the merge goes on as if for the first choice, to find the other questions."""
        if answer := self.answer(question):
            return answer
        self.open.append(question)
        return question.choices[0]

    def settle(
        self,
        mine: Thing[V],
        theirs: Thing[V],
        about: About,
        holds: Holds[V] = equal,
        subject: str = "",
        table: Table | None = None,
    ) -> Thing[V]:
        if settled := settle(mine, theirs, holds):
            return settled
        key = key_of(about, subject, mine.marks.now, mine.value, theirs.marks.now, theirs.value)
        question = Question(key, about, [mine.value], [theirs.value], subject=subject, table=table)
        return chosen(mine, theirs, self.ask(question))
