"""Finding rules by their words, whatever the case, the accents or a plain ending."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.rulebook.parts import Chapter, Part

WORD = re.compile(r"(\w+|[♠♣♦♥])")
# Every accent but the breve: "й" is a letter of its own, while "ё" is commonly typed as "е".
_ACCENTS = re.compile("[\u0300-\u0305\u0307-\u036f]")
_ENDING = re.compile(r"(?<=\w{3})(?:s|ами|ями|ах|ях|ов|ом|[аеиоуыьэюя]{1,2}й?)$|(?<=\w{4})(?:ed|ing)$")


class Hit(NamedTuple):
    chapter: Chapter
    part: Part


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())))


def stems_of(query: str) -> tuple[str, ...]:
    return tuple(_ENDING.sub("", word) for word in WORD.findall(fold(query)))


def is_sought(word: str, stems: Sequence[str]) -> bool:
    """A number must match whole: 1 is not the beginning of 13."""
    word = fold(word)
    return any(word.startswith(stem) and not (stem.isdigit() and word[len(stem) :][:1].isdigit()) for stem in stems)


def _holds(texts: Iterable[str], stems: Sequence[str]) -> bool:
    words = set(WORD.findall(" ".join(texts)))
    return all(any(is_sought(word, [stem]) for word in words) for stem in stems)


def _answers(chapter: Chapter, part: Part, stems: Sequence[str]) -> bool:
    own = [part.title, *part.text]
    # A chapter that matches by its title alone is stood for by its first part.
    speaks = part is chapter.parts[0] or any(_holds(own, [stem]) for stem in stems)
    return speaks and _holds([chapter.title, *own], stems)


def find(chapters: Iterable[Chapter], stems: Sequence[str]) -> list[Hit]:
    """The parts that hold every stem. Those with all of them in their heading come first."""
    hits = [Hit(chapter, part) for chapter in chapters for part in chapter.parts if _answers(chapter, part, stems)]
    return sorted(hits, key=lambda hit: not _holds([hit.part.title], stems)) if stems else []
