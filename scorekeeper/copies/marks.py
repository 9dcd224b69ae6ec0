"""Marks: short names for the states of one thing, by which two copies tell which of them has changed it."""

import base64
import hashlib
import re
from dataclasses import dataclass

# 36 bits: short enough for a QR code, and two marks in a game of 100 entries clash once in ten million games.
SIZE = 6
# For one thing. Past it the older ones are forgotten, and a copy that stands at one of those is asked about.
MOST_MARKS = 64
_WRITTEN = re.compile(r"[\w-]{1,16}(?: [\w-]{1,16})*(?:<[\w-]{1,16}(?: [\w-]{1,16})*)?", re.ASCII)


def mark_of(*names: str, size: int = SIZE) -> str:
    """The mark of a uid, a stamp or any other text. Stored and sent marks were made this way: never change it."""
    digest = hashlib.sha256("\n".join(names).encode(errors="replace")).digest()
    return base64.urlsafe_b64encode(digest).decode()[:size]


@dataclass(frozen=True, slots=True)
class Marks:
    """`now` names the thing's present state, and `was` those that it replaced, the oldest first.

    A state has several marks when copies wrote the same on their own. Things that share any mark are one thing.
    """

    now: tuple[str, ...]
    was: tuple[str, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Marks":
        """Raises a `ValueError`."""
        if len(text) > 2 * MOST_MARKS * 17 or not _WRITTEN.fullmatch(text):
            raise ValueError(text[:40])
        now, _, was = text.partition("<")
        return cls(tuple(now.split()), tuple(was.split()))

    def __str__(self) -> str:
        return " ".join(self.now) + (f"<{' '.join(self.was)}" if self.was else "")

    @property
    def every(self) -> tuple[str, ...]:
        return self.was + self.now

    def follows(self, other: "Marks") -> bool:
        """Whether this state came after the other, knowing of it."""
        return not set(other.now).isdisjoint(self.was) and set(self.now).isdisjoint(other.was)

    def changed(self, mark: str) -> "Marks":
        """For the state that replaces this one."""
        return _tidy((mark,), self.every)

    def over(self, other: "Marks") -> "Marks":
        """This state, having taken the other's place."""
        return _tidy(self.now, self.was + other.every)

    def beside(self, other: "Marks") -> "Marks":
        """For two states that turned out to be the same."""
        was = self.was + other.was
        now = tuple(mark for mark in self.now + other.now if mark not in was)
        return _tidy(now or (mark_of(*sorted(set(was))),), was)


def _tidy(now: tuple[str, ...], was: tuple[str, ...]) -> Marks:
    now = tuple(dict.fromkeys(now))[:MOST_MARKS]
    was = tuple(mark for mark in dict.fromkeys(was) if mark not in now)
    if len(was) > MOST_MARKS:
        # The first mark stays, since every copy of the thing knows it.
        was = was[:1] + was[1 - MOST_MARKS :]
    return Marks(now, was)
