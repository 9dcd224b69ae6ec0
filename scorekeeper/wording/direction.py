"""Keeping a Hebrew or Arabic name from turning the text round it: "A → B: 20" would be shown as "20 :B → A"."""

import unicodedata
from functools import lru_cache

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
LEFT_TO_RIGHT = "\u200e"
_MARKS = dict.fromkeys(map(ord, (ISOLATE, END_ISOLATE, LEFT_TO_RIGHT)))
_FIRST_RIGHT_TO_LEFT_LETTER = "\u0590"


@lru_cache(maxsize=4096)
def has_right_to_left(text: str) -> bool:
    if max(text, default="") < _FIRST_RIGHT_TO_LEFT_LETTER:
        return False
    return any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)


def isolated(text: str) -> str:
    """A user's text, to stand inside a line. Any that runs from left to right stays as it is."""
    return f"{ISOLATE}{text}{END_ISOLATE}" if has_right_to_left(text) and ISOLATE not in text else text


def left_to_right(line: str) -> str:
    """For a chat or a terminal, which takes a line's direction from its first letter or from the phone's language."""
    return LEFT_TO_RIGHT + line if ISOLATE in line else line


def without_marks(text: str) -> str:
    """For programs that would keep the marks as data or draw them as boxes."""
    return text.translate(_MARKS)
