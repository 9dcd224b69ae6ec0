"""Cutting a pasted text into marks: suits, ranks, names and what stands between them."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from itertools import pairwise, takewhile

from referee.cards import ACE, JACK, KING, QUEEN, Suit
from referee.preference.pasted import vocabulary as known
from referee.preference.pasted.labels import with_labels_spelt_out
from referee.preference.pasted.vocabulary import CYRILLIC_T, LATIN_T, Role
from referee.reasons import Format, Invalid


class Sort(Enum):
    SUIT = auto()
    RANK = auto()
    DASH = auto()  # a void, or only a dash
    DOT = auto()  # between the suits of a hand such as AK.Q.-.987
    COLON = auto()
    CUT = auto()  # may end a hand
    NAME = auto()
    WORD = auto()  # any other


class Gap(IntEnum):
    """What stands between two marks, the narrowest first."""

    NONE = auto()
    SPACE = auto()
    COMMA = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    sort: Sort
    text: str
    column: int = 0
    gap: Gap = Gap.SPACE  # between it and the mark before
    suit: Suit | None = None  # on a rank: the suit that this letter may also be
    rank: int | None = None  # None on a T, which is the ten or the ace
    seat: int | Role | None = None  # what a name means; None if it is a stranger's
    number: int | None = None  # of a name such as "Hand 2"
    void: bool = False  # on a dash: it can only mean that a suit has no cards
    after_of: bool = False

    @property
    def joined(self) -> bool:
        return self.gap is Gap.NONE

    @property
    def letter(self) -> str:
        return self.text.upper()


Line = list[Mark]

WIDE = "  "  # the text of the cut between two columns
_APART = (Sort.NAME, Sort.COLON, Sort.CUT)
_UNSEEN = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"))
_FORUM_SUIT = re.compile(r"!([shdc])|\[([shdcптбч])\]|\(([shdcптбч])\)|:(spade|heart|diamond|club)s?:", re.IGNORECASE)
_MARKUP = re.compile(r"\[/?(?:[biu]|code|pre|quote|color|size|font)(?:=[^\]\n]*)?\]|```\w*", re.IGNORECASE)
_RULED_LINE = re.compile(r"[\s|+:]*[-=_─—]{3}[-=_─—\s|+:]*")
_TITLE = re.compile(r"\s*(?:deal|расклад)\s*(?:(?:[№#]|no\.?)\s*\d+|[4-9])\W*", re.IGNORECASE)
_ASIDE = re.compile(r"\(([^()]*)\)")
_ARTICLE = re.compile(rf"\ba (?=(?i:{'|'.join([*known.RANK_WORDS, 'void'])})\b)")
_IN_A_CONTRACT = re.compile(r"\b(?:in|at|vs\.?|versus) (?=\d)", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?<=[^\W\d_])['’ʼ`´]s\b|(?<=s)[’ʼ´](?= )", re.IGNORECASE)
_IN_DOTS = r"(?:10|[0-9AKQJTXBVDАКДВТХ—–-])*"
_DOTTED = rf"(?<![\w.]){_IN_DOTS}(?:\.{_IN_DOTS}){{3}}(?![\w.])"
_HAND = "|".join(sorted(known.HAND_WORDS))
_NUMBERED = (
    rf"(?:{_HAND}) ?[№#]? ?[0-3](?!\d)|\b[1-3](?:-?(?:я|ая|й|ый|st|nd|rd))? (?:{_HAND})\b"
    r"|^ *[1-3](?:\)|\.(?= )|(?=:))|^ *0(?=:)|^ *I{1,3}(?:[.)]|(?=:))"
)
_PIECES = (
    rf"(?P<number>{_NUMBERED})|(?P<dotted>{_DOTTED})|(?P<letters>[^\W\d_ª]+)|(?P<digits>10|[0-9])"
    r"|(?P<cut>[/|;\\│\"]| {2,})|(?P<dash>[-‐‑‒–—―−∅]+|(?<=\w)(?:\.\.|…)(?=\w))|(?P<colon>[:=])|(?P<comma>,)"
    r"|(?P<blank>[ .*_`'«»“”()\[\]{}•·>+])|."
)
_CARD_LETTERS = {*known.LATIN_SUITS, *known.RUSSIAN_SUITS, *known.RANK_LETTERS, LATIN_T, CYRILLIC_T}
# Unicode's own playing cards: sixteen places to a suit, with a knight between the jack and the queen.
_FIRST_PICTURE = 0x1F0A0
_PICTURE_RANKS = {1: ACE, 11: JACK, 13: QUEEN, 14: KING} | {rank: rank for rank in range(2, 11)}


def key(word: str) -> str:
    return word.casefold().replace("ё", "е")


def names_a_seat(mark: Mark) -> bool:
    return mark.sort is Sort.NAME and (isinstance(mark.seat, int) or mark.seat is Role.NORTH or mark.number is not None)


def _seat_in(aside: str, pieces: re.Pattern[str], seats: dict[str, int]) -> str:
    name = aside.partition(",")[0].strip()
    name = f"hand {len(name)}" if name in ("I", "II", "III") else name
    marks = [mark for mark in _marks(name, pieces, seats) if mark.seat not in (Role.DECLARER, Role.DEFENDER)]
    return marks[0].text if len(marks) == 1 and names_a_seat(marks[0]) else ""


def _seats_by_name(players: Sequence[str]) -> dict[str, int]:
    """Also by each form of a name that can mean nothing else."""
    forms = [(form, seat) for seat, name in enumerate(players) for form in known.genitives(key(name))]
    counts = Counter(form for form, _seat in forms)
    sure = {form: seat for form, seat in forms if counts[form] == 1 and _is_free(form)}
    return sure | {key(name): seat for seat, name in enumerate(players)}


def _is_free(word: str) -> bool:
    return [mark.sort for mark in _word(word)] == [Sort.WORD]


def read_lines(text: str, players: Sequence[str]) -> list[Line]:
    """`players` are the seats' own names. One that could be cards is left as cards, for `names` to judge."""
    seats = _seats_by_name(players)
    as_cards = {key(name) for name in players if looks_like_cards(name)}
    plain = [name for name in seats if name not in as_cards]
    spelt = (re.escape(name).replace("е", "[её]") for name in sorted(plain, key=len, reverse=True))
    pieces = re.compile(rf"(?P<player>(?<!\w)(?:{'|'.join(spelt) or '(?!)'})(?!\w))|{_PIECES}", re.IGNORECASE)
    text = unicodedata.normalize("NFC", text).translate(_UNSEEN)
    text = with_labels_spelt_out(text)

    def aside(found: re.Match[str]) -> str:
        """Such as "South (plays 7♦):". It stays if it holds cards, or the discard, or is a part of a name.

        Of "(South, declarer)" the seat stays, unless the line has named one already.
        """
        marks = _marks(found[1], pieces, seats)
        only_cards = all(mark.sort not in (Sort.WORD, Sort.NAME) for mark in marks)
        only_cards &= not known.FILLERS.intersection(key(found[1]).split())
        beside = any(mark.seat in (Role.DISCARD, Role.TALON, Role.TRICK) for mark in marks)
        in_a_name = any(key(found[0]) in name for name in plain)
        if only_cards or beside or in_a_name or holds_cards(marks):
            return found[0]
        seat = _seat_in(found[1], pieces, seats)
        if seat and any(map(names_a_seat, _marks(_ASIDE.sub("", found.string), pieces, seats))):
            seat = ""
        return f" {seat}".ljust(len(found[0]))

    lines = [_marks(_ASIDE.sub(aside, _tidy(line, plain)), pieces, seats) for line in text.splitlines()]
    return _with_queens(list(map(_with_small_words, lines)))


def looks_like_cards(word: str) -> bool:
    in_words = key(word) in (*known.RANK_WORDS, *known.SUIT_WORDS)
    if len(word) > 2 and word.istitle() and word.isalpha():  # Анна and Sasha are spelt with card letters only
        return in_words
    return in_words or all(letter in _CARD_LETTERS or letter.isdecimal() for letter in word.upper())


def holds_cards(marks: Sequence[Mark]) -> bool:
    """Whether a remark names any card, other than as the contract. Such a remark must not be passed over."""
    # Words such as "нас" and "had" are spelt with card letters only.
    spelt = [word for word in words_of(marks) if len(word) > 1 and written(word).isalpha()]
    in_words = [mark for word in spelt if not written(word).isupper() for mark in word]
    sure = [mark for mark in marks if mark not in in_words and (mark.joined or mark.text not in known.SMALL_WORDS)]
    suits = [place for place, mark in enumerate(sure) if mark.sort in (Sort.SUIT, Sort.DOT)]
    ranks = [mark for mark in sure if mark.sort is Sort.RANK]
    words = {key(mark.text) for mark in marks}
    names_the_contract = bool(words & known.CONTRACT_WORDS) or any(mark.seat is Role.DECLARER for mark in marks)
    if not suits:
        return bool(ranks and words & known.TRUMP_WORDS) and not names_the_contract
    if len(suits) > 1:
        return bool(ranks)
    before = list(takewhile(lambda mark: mark.sort is Sort.RANK, reversed(sure[: suits[0]])))
    after = [mark for mark in sure[suits[0] + 1 :] if mark.sort not in (Sort.COLON, Sort.DASH)][:1]
    if any(mark.sort is Sort.RANK and mark.gap is not Gap.COMMA for mark in after):
        return True
    is_a_bid = len(before) == 1 and before[0].rank in range(6, 11)
    return bool(before) and not (is_a_bid and names_the_contract)


def words_of(marks: Sequence[Mark]) -> list[list[Mark]]:
    words: list[list[Mark]] = []
    for mark in marks:
        if words and mark.joined:
            words[-1].append(mark)
        else:
            words.append([mark])
    return words


def _tidy(line: str, players: Sequence[str]) -> str:
    def sign(found: re.Match[str]) -> str:
        initial = found[found.lastindex or 0][0].upper()
        return (known.LATIN_SUITS | known.RUSSIAN_SUITS).get(initial, Suit.CLUBS).sign

    if _RULED_LINE.fullmatch(line) or _TITLE.fullmatch(line):
        return ""
    line = re.sub(r"\s", " ", html.unescape(line).replace("\t", " \t").expandtabs().replace("\t", WIDE))
    # [b] is bold, and only [б] is diamonds.
    line = _FORUM_SUIT.sub(sign, _MARKUP.sub("", line))
    if not any(_POSSESSIVE.search(name) for name in players):
        line = _POSSESSIVE.sub("", line)  # the s of "Vera's" is no spade
    line = _ARTICLE.sub("", line)
    if known.LEAD_WORDS.intersection(key(line).split()):
        line = _IN_A_CONTRACT.sub("against ", line)
    line = re.sub(r"(?<=[хХ]од) с(?= )", "", line)  # nor is the с of "ход с" a club
    return re.sub(r"\b[вВ] (?=\w+[ая]х\b)", "", line)  # the в of "в пиках" is no jack


def _marks(line: str, pieces: re.Pattern[str], seats: dict[str, int]) -> Line:
    marks: Line = []
    gap, after_of = Gap.SPACE, False
    for found in pieces.finditer(re.sub(" +:", ":", line).rstrip()):
        piece = list(_piece(found, seats))
        if found.lastgroup == "comma":
            gap = Gap.COMMA
            if marks and marks[-1].sort is Sort.DASH:
                marks[-1] = replace(marks[-1], void=True)
        elif not piece:
            gap = max(gap, Gap.SPACE)
            after_of |= key(found[0]) == "of"
        for place, mark in enumerate(piece):
            if mark.sort in _APART:
                gap = max(gap, Gap.SPACE)
            marks.append(replace(mark, column=found.start() + place, gap=gap, after_of=after_of))
            gap, after_of = Gap.SPACE if mark.sort in _APART else Gap.NONE, False
    return marks


def _with_small_words(line: Line) -> Line:
    """Among ranks that are written as capitals or as words, a small letter such as "a" or "в" is not a card."""
    words = words_of(line)
    names = [mark for mark, after in pairwise(line) if after.sort is Sort.COLON]
    ranks = [mark.text for mark in line if mark.sort is Sort.RANK and mark not in names]
    in_prose = any(key(rank) in known.RANK_WORDS or rank in ("K", "Q", "J", "К", "Д") for rank in ranks)
    found: Line = []
    for word, following in zip(words, [*words[1:], []], strict=False):
        text, after = written(word), written(following)
        may_be_an_article = text == "a" and after.isdecimal() and any(mark.after_of for mark in line)
        if text in known.SMALL_WORDS and after != ":" and (in_prose or may_be_an_article):
            found.append(Mark(Sort.WORD, text, word[0].column, word[0].gap))
        else:
            found += word
    return found


def _piece(found: re.Match[str], seats: dict[str, int]) -> Iterator[Mark]:
    text = found[0]
    match found.lastgroup:
        case "player":
            yield Mark(Sort.NAME, text, seat=seats.get(key(text)))
        case "number":
            yield Mark(Sort.NAME, text.strip(), number=int(re.sub(r"\D", "", text) or text.upper().count("I")))
        case "dotted" if text != "...":
            for sign in re.findall("10|.", text):
                yield Mark(Sort.DOT, sign) if sign == "." else Mark(Sort.DASH, sign) if sign in "—–-" else _rank(sign)
        case "letters":
            yield from _word(text)
        case "digits":
            yield _rank(text)
        case "cut":
            yield Mark(Sort.CUT, text if text.strip() else WIDE)
        case "dash":
            yield Mark(Sort.DASH, text)
        case "colon":
            yield Mark(Sort.COLON, text)
        case None:
            yield from _sign(text)


def _rank(text: str) -> Mark:
    if text == "1":  # half of a ten, or an ace
        return Mark(Sort.WORD, text)
    if text.isdecimal():
        return Mark(Sort.RANK, text, rank=int(text) or known.TEN)
    return Mark(Sort.RANK, text, rank=(known.RANK_LETTERS | {"D": QUEEN}).get(text.upper()))


def _word(text: str) -> Iterator[Mark]:
    word = key(text)
    if word in known.SUIT_WORDS:
        yield Mark(Sort.SUIT, text, suit=known.SUIT_WORDS[word])
    elif word in known.RANK_WORDS:
        yield Mark(Sort.RANK, text, rank=known.RANK_WORDS[word])
    elif word in known.VOID_WORDS:
        yield Mark(Sort.DASH, text, void=True)
    elif word in known.FILLERS:
        return
    elif looks_like_cards(text):
        for letter in text:
            suit = (known.LATIN_SUITS | known.RUSSIAN_SUITS).get(letter.upper())
            yield _rank(letter) if suit is None else Mark(Sort.SUIT, letter, suit=suit)
    elif word in known.ORDINALS:
        yield Mark(Sort.NAME, text, number=known.ORDINALS[word])
    elif word in known.SEAT_NAMES or word in known.ROLE_NAMES:
        yield Mark(Sort.NAME, text, seat=known.SEAT_NAMES.get(word, known.ROLE_NAMES.get(word)))
    else:
        yield Mark(Sort.WORD, text)


def _sign(text: str) -> Iterator[Mark]:
    suit, place = divmod(ord(text) - _FIRST_PICTURE, 16)
    if text in known.SUIT_SIGNS:
        yield Mark(Sort.SUIT, text, suit=known.SUIT_SIGNS[text])
    elif 0 <= suit < 4 and place in _PICTURE_RANKS:
        yield Mark(Sort.RANK, text, rank=_PICTURE_RANKS[place])
        yield Mark(Sort.SUIT, "", suit=known.BRIDGE_ORDER[suit])
    else:
        yield Mark(Sort.WORD, text)


def _with_queens(lines: list[Line]) -> list[Line]:
    """D is дама or Dame, and not diamonds, in a text that has signs for its suits and no other queen."""
    letters = {mark.letter for line in lines for mark in line}
    if letters & {"Q", "J", "Д", "S", "H", "C"} or any(key(letter) in known.RANK_WORDS for letter in letters):
        return lines
    if not letters & {"♦", "♢", "B", "V"} or not letters & set("♠♣♦♥"):
        return lines
    for line in lines:
        for before, mark in pairwise(line):
            heads_a_suit = before.letter == "D" and mark.sort in (Sort.COLON, Sort.DASH) and not mark.joined
            ends_a_card = mark.letter == "D" and mark.joined and before.text.isdecimal() and not before.joined
            if heads_a_suit or ends_a_card:
                return lines
    return [
        [replace(mark, sort=Sort.RANK, suit=None, rank=QUEEN) if mark.letter == "D" else mark for mark in line]
        for line in lines
    ]


def written(marks: Sequence[Mark]) -> str:
    """The marks much as they were typed, for a message."""
    before = {Gap.NONE: "", Gap.SPACE: " ", Gap.COMMA: ", "}
    return "".join(before[mark.gap] + mark.text for mark in marks).lstrip(", ").rstrip()


def not_a_card(marks: Sequence[Mark]) -> Invalid:
    return Invalid(Format.NOT_A_CARD(value=written(marks)))
