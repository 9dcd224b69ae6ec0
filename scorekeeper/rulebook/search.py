"""Finding rules from a newcomer's question: by the stems of its words, and by what players call things."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from scorekeeper.games.base_kind import BaseKind
from scorekeeper.rulebook import synonyms
from scorekeeper.rulebook.parts import Chapter, Example, Part, Rule
from scorekeeper.wording import Words

WORD = re.compile(r"(\w+|[♠♣♦♥])")
# Every accent but the breve: "й" is a letter of its own, while "ё" is commonly typed as "е".
_ACCENTS = re.compile("[\u0300-\u0305\u0307-\u036f]")
_CYRILLIC = re.compile("[а-я]")
_TIE = "ничь"  # the stemmer takes "ничья" for a form of "ничего"
SHORTEST_BEGINNING = 3
SHORTEST_MISSPELT, ALIKE = 5, 0.8  # one letter in five may be wrong
# What a term is worth, by where it is found. A chapter's first part stands for its title.
OPENS_CHAPTER, IN_TITLE, IN_CHAPTER, IN_TEXT, IN_BOOK = 5, 4, 3, 2, 1

Phrase = tuple[str, ...]  # the stems of words that follow one another
Term = tuple[Phrase, ...]  # one thing asked about, in each of its wordings, the best first


class Hit(NamedTuple):
    chapter: Chapter
    part: Part
    terms: int  # how many of the question's it holds
    score: float
    in_title: bool


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())))


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    # The package loads every language that it knows, which is too slow for the app's start.
    # The app for phones holds only these two.
    from snowballstemmer.english_stemmer import EnglishStemmer
    from snowballstemmer.russian_stemmer import RussianStemmer

    if word.startswith(_TIE):
        return _TIE
    # A stemmer keeps its word in itself, so threads cannot share one.
    return str((RussianStemmer() if _CYRILLIC.search(word) else EnglishStemmer()).stemWord(word))


@lru_cache(maxsize=4096)
def _phrase(text: str) -> Phrase:
    return tuple(map(_stem, WORD.findall(fold(text))))


def terms_of(question: str, chapters: Iterable[Chapter] = (), names: Iterable[Words] = ()) -> tuple[Term, ...]:
    """The longest phrase that players are known to use comes first. Small words count only if there is nothing else.

    A word that the `chapters` lack is taken for one that is spelt nearly so. `names` may be asked in any language.
    """
    known, words = _synonyms(names), WORD.findall(fold(question))
    small = set(fold(" ".join(_in_each_language(synonyms.SMALL_WORDS))).split())
    texts = (text for chapter in chapters for part in chapter.parts for text in (chapter.title, part.title, *part.text))
    vocabulary = {stem for phrase in (*known, *map(_phrase, texts)) for stem in phrase}
    stems = tuple(_stem(word) if word in small else _spelt(_stem(word), vocabulary) for word in words)
    terms: list[Term] = []
    start = 0
    while start < len(stems):
        end = next((end for end in range(len(stems), start, -1) if stems[start:end] in known), None)
        if end:
            terms.append((*known[stems[start:end]], stems[start:end]))
        elif words[start] not in small:
            terms.append((stems[start : start + 1],))
        start = end or start + 1
    # In "count the final score", the first term only says more vaguely what the second does.
    telling = [term for term in terms if not any(term[0] in other[1:-1] and other[0] not in term for other in terms)]
    return tuple(dict.fromkeys(telling)) or tuple(((stem,),) for stem in stems)


def _spelt(stem: str, vocabulary: set[str]) -> str:
    if len(stem) < SHORTEST_MISSPELT or any(_same(word, stem) for word in vocabulary):
        return stem
    rivals = [word for word in vocabulary if word[0] == stem[0]]
    return next(iter(get_close_matches(stem, rivals, 1, ALIKE)), stem)


def _in_each_language(words: Words) -> list[str]:
    """The reader's comes first."""
    texts = [str(words)]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(str(words))
    return list(dict.fromkeys(texts))


def _synonyms(names: Iterable[Words]) -> dict[Phrase, list[Phrase]]:
    known: dict[Phrase, list[Phrase]] = {}
    foreign: dict[Phrase, list[Phrase]] = {}
    for name in names:
        own, *others = map(_phrase, _in_each_language(name))
        for other in others:
            foreign.setdefault(other, [own])
    for line in (*synonyms.SYNONYMS, *(line for kind in BaseKind.all().values() for line in kind.synonyms)):
        own_line, *other_lines = _in_each_language(line)
        asked, _equals, written = own_line.partition("=")
        meant = [_phrase(phrase) for phrase in written.split(",")]
        for phrase in asked.split(","):
            known.setdefault(_phrase(phrase), []).extend(meant)
        for other_line in other_lines:
            for phrase in re.split("[,=]", other_line):
                foreign.setdefault(_phrase(phrase), meant)
    return foreign | known


def _same(found: str, sought: str) -> bool:
    """A word's beginning will do, since the search runs while it is typed. But 1 is not the beginning of 13."""
    return found == sought or (len(sought) >= SHORTEST_BEGINNING and sought.isalpha() and found.startswith(sought))


def _places(text: Phrase, phrase: Phrase) -> Iterator[range]:
    for start in range(len(text) - len(phrase) + 1):
        if _same(text[start], phrase[0]) and all(map(_same, text[start + 1 :], phrase[1:])):
            yield range(start, start + len(phrase))


def sought(words: Sequence[str], terms: Sequence[Term]) -> set[int]:
    """Which of these words to highlight."""
    text = tuple(_stem(fold(word)) for word in words)
    return {index for term in terms for phrase in term for place in _places(text, phrase) for index in place}


def _worth(term: Term, texts: Iterable[tuple[float, str]]) -> float:
    """Each later wording of the term counts for less, wherever it stands."""
    found = (
        worth * 0.45**order
        for worth, text in texts
        for order, phrase in enumerate(term)
        if any(_places(_phrase(text), phrase))
    )
    return max(found, default=0)


def _is_an_aside(part: Part) -> bool:
    return isinstance(part, Example) or (isinstance(part, Rule) and part.unused)


def find(chapters: Iterable[Chapter], terms: Sequence[Term], book: str = "") -> list[Hit]:
    """The parts that hold the most of the terms, and at least half of them, the best first."""
    hits = []
    for chapter in chapters:
        for part in chapter.parts:
            own = [(IN_TITLE, part.title), (IN_TEXT, " ".join(part.text))]
            around = [(IN_CHAPTER, chapter.title), (IN_BOOK, book)]
            if part is chapter.parts[0]:
                own.append((OPENS_CHAPTER, chapter.title))
            if any(_worth(term, own) for term in terms):
                worths = [_worth(term, [*own, *around]) for term in terms]
                score = sum(worths) / (4 if _is_an_aside(part) else 1)
                in_title = any(_worth(term, own[:1]) for term in terms)
                hits.append(Hit(chapter, part, sum(map(bool, worths)), score, in_title))
    most = max((hit.terms for hit in hits), default=0)
    return sorted((hit for hit in hits if hit.terms == most and 2 * most >= len(terms)), key=lambda hit: -hit.score)
