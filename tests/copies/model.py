"""What copies should hold, worked out apart from the merge: every change is an event that knows what it has seen.

`SCOREKEEPER_MERGES=200` runs that many seeds of each property test.
"""

import os
from dataclasses import dataclass, field
from itertools import count, permutations

import pytest

from scorekeeper.copies.merge import Asking
from tests.copies.bringing import answer, questions

SEEDS = range(int(os.environ.get("SCOREKEEPER_MERGES", "2")))
_numbers = count()


@dataclass(frozen=True)
class Event:
    number: int
    thing: str
    value: object
    knew: frozenset = field(compare=False, repr=False)


class Copy:
    """A subclass says what its browser holds, as `state()`: each thing's name → its value, left out once deleted."""

    def __init__(self):
        self.seen, self.last = set(), {}

    def note(self, also=()):
        """Whatever differs from the last look was changed here."""
        now, knew = self.state(), frozenset(event.number for event in self.seen)
        changed = {thing for thing in now.keys() | self.last.keys() if now.get(thing) != self.last.get(thing)}
        self.seen |= {Event(next(_numbers), thing, now.get(thing), knew) for thing in changed | set(also)}
        self.last = now

    def learn(self, other, chosen=()):
        """After a merge. Each thing has the value of a latest change, unless the user has `chosen` for it."""
        self.seen |= other.seen
        self.last = self.state()
        for thing in ({event.thing for event in self.seen} | self.last.keys()) - set(chosen):
            assert self.last.get(thing) in [event.value for event in latest(self.seen, thing)], thing
        self.note(also=chosen)


def change_and_exchange(dice, copies, asked, steps, share_of_changes):
    """Each copy has `change()` and `meet(other, asked)`. In the end all meet until each has seen everything."""
    for _step in range(steps):
        one, other = dice.sample(copies, 2)
        one.change() if dice.random() < share_of_changes else one.meet(other, asked)
    for _round in range(3):
        for one, other in permutations(copies, 2):
            one.meet(other, asked)
        if all(copy.seen == copies[0].seen for copy in copies):
            break


def latest(events, thing):
    """The changes to a thing that no other knew of. More than one means that two sides have changed it."""
    own = [event for event in events if event.thing == thing]
    return [event for event in own if not any(event.number in other.knew for other in own)]


@pytest.fixture
def asked(monkeypatch):
    """Every question that a merge had to put to the user."""
    found, ask = [], Asking.ask

    def spy(asking, question):
        if not asking.answer(question):
            found.append(question)
        return ask(asking, question)

    monkeypatch.setattr(Asking, "ask", spy)
    return found


def answer_at_random(dice, client, page):
    for _page in range(5):
        if not questions(page):
            return page
        for one in questions(page):
            assert one.mine != one.theirs, one
        page = answer(client, page, *(dice.choice(one.choices)[0] for one in questions(page)))
    raise AssertionError("The questions do not end.")
