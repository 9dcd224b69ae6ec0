"""Marks for things that have no revisions, such as a company's names and a browser's saved rules.

Only a state that another copy has seen needs a mark. So each thing is compared with what it was when its copy last
left or met another, and no write has to think of marks at all.
"""

import json
from collections.abc import Sequence
from typing import TypeVar

from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.merge import Thing

V = TypeVar("V")
# What is stored of a thing: the fingerprint of its value, and its marks.
LastSent = Sequence[str]
# A company has up to 20,000 things, so its marks are longer than a game's.
SIZE = 9


def fingerprint(value: object) -> str:
    return mark_of(json.dumps(value, sort_keys=True, default=str), size=SIZE)


def first_marks(key: str, value: object) -> Marks:
    """Made from the content, so copies that never met, and files without marks, agree where they are equal."""
    return Marks((mark_of(key, fingerprint(value), size=SIZE),))


def changed_to(marks: Marks, value: object) -> Marks:
    return marks.changed(mark_of(*marks.every, fingerprint(value), size=SIZE))


def as_it_stands(value: V | None, last_sent: LastSent) -> Thing[V]:
    was, marks = last_sent[0], Marks.read(last_sent[1])
    return Thing(value, marks if fingerprint(value) == was else changed_to(marks, value))


def to_store(thing: Thing[V]) -> LastSent:
    return [fingerprint(thing.value), str(thing.marks)]
