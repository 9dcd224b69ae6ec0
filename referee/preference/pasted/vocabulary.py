"""The words and signs in which books, forums and programs write a deal. Words are in lower case, with е for ё."""

from enum import Enum, auto
from typing import TypeVar

from referee.cards import ACE, JACK, KING, QUEEN, Suit

T = TypeVar("T")

TEN = 10
PREFERENCE_ORDER = tuple(Suit)
BRIDGE_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)


class Role(Enum):
    """What a name in front of some cards can mean, other than a seat."""

    NORTH = auto()
    DECLARER = auto()
    DEFENDER = auto()
    LEFT = auto()  # of the third hand
    RIGHT = auto()
    DISCARD = auto()
    TALON = auto()
    TRICK = auto()


def _each(spellings: dict[T, str]) -> dict[str, T]:
    return {spelling: meaning for meaning, listed in spellings.items() for spelling in listed.split()}


# ª § ¨ © are what a page set in the Symbol font gives when it is copied.
SUIT_SIGNS = _each({Suit.SPADES: "♠ ♤ ª", Suit.CLUBS: "♣ ♧ §", Suit.DIAMONDS: "♦ ♢ ◆ ◇ ◊ ¨", Suit.HEARTS: "♥ ♡ ❤ ❣ ©"})
SUIT_WORDS = _each(
    {
        Suit.SPADES: "spades spade sp пика пики пик пикей пиках пике пи вини",
        Suit.CLUBS: "clubs club cl трефа трефы треф трефи трефей трефах трефе тр крести кресты крестей крестях кр",
        Suit.DIAMONDS: "diamonds diamond diams di бубна бубны бубен буби бубей бубнах бубне бубн буб бу",
        Suit.HEARTS: "hearts heart he черва червы черви червей червах червях черве черв чер че",
    }
)
# The Cyrillic С and Н stand in for the Latin letters that they look like. Т, for трефы, is also a rank.
LATIN_SUITS = _each({Suit.SPADES: "S", Suit.CLUBS: "C С", Suit.DIAMONDS: "D", Suit.HEARTS: "H Н"})
RUSSIAN_SUITS = _each({Suit.SPADES: "П", Suit.DIAMONDS: "Б", Suit.HEARTS: "Ч"})

LATIN_T, CYRILLIC_T = "T", "Т"
RANK_LETTERS = _each({TEN: "X Х", JACK: "J В B V", QUEEN: "Q Д", KING: "K К", ACE: "A А"})
ENGLISH_RANKS = frozenset("AАQJ")
RUSSIAN_RANKS = frozenset("КДВBVD")  # B looks like В; V and D are валет and дама in Latin letters
RANK_WORDS = _each(
    {
        7: "seven семерка семь",
        8: "eight восьмерка восемь",
        9: "nine девятка девять",
        TEN: "ten десятка десять",
        JACK: "jack knave валет",
        QUEEN: "queen дама",
        KING: "king король",
        ACE: "ace туз",
    }
)
VOID_WORDS = frozenset(["void", "none", "nil", "no", "without", "нет", "нету", "без", "ренонс", "пусто"])
# The forms of a suit's name that follow its cards, as in "семь червей".
GENITIVES = frozenset(["пик", "пикей", "треф", "трефей", "крестей", "бубен", "бубей", "червей"])
# These are spelt like a rank or a suit.
SMALL_WORDS = frozenset(["a", "а", "в", "к", "с"])

SEAT_NAMES = _each(
    {
        0: "west western wests w запад запада западе з",
        1: "east eastern easts e восток востока востоке в",
        2: "south southern souths s юг юга юге ю",
    }
)
COMPASS = ("west", "east", "south", "запад", "восток", "юг")
# Only a name at a hand is looked up here, since some are common words or the start of a player's name.
FOREIGN_SEAT_NAMES = _each(
    {
        0: "ouest ovest oeste zachód захід",
        1: "ost est este wschód схід",
        2: "süd sued sud sur południe південь",
    }
)
ROLE_NAMES = _each(
    {
        Role.NORTH: "north n север севера севере с",
        Role.DECLARER: "declarer играющий играющего разыгрывающий разыгрывающего мизерящий мизерист",
        Role.DEFENDER: "defender whister passer вистующий вистующего вистующие пасующий ловящий",
        Role.DISCARD: "discard discards discarded снос сносе снесено снес сброс",
        Role.TALON: "talon widow kitty прикуп прикупе",
        Role.TRICK: "trick table стол столе взятка взятке",
    }
)
# These are names only where a name may stand: not in "three tricks left".
SIDE_NAMES = _each({Role.LEFT: "left lho слева левый", Role.RIGHT: "right rho справа правый"})
ORDINALS = _each(
    {
        1: "first forehand первая первый первой первого",
        2: "second middlehand вторая второй второго",
        3: "third rearhand третья третий третьей третьего",
    }
)
HAND_WORDS = frozenset(["hand", "player", "seat", "рука", "руке", "игрок", "место"])

# These add nothing to the cards.
FILLERS = HAND_WORDS | frozenset(
    [
        *("of", "in", "and", "or", "an", "the", "on", "has", "holds", "hands", "cards", "deal", "current"),
        *("и", "у", "на", "карты", "расклад"),
    ]
)
# These start a remark on the deal, such as "Contract: 7♦". One on the lead may name the card that was led.
LEAD_WORDS = frozenset(["lead", "leads", "led", "leader", "ход", "ходит", "заход", "выход"])
BESIDE_A_LEAD = frozenset(
    [
        *("opening", "card", "with", "by", "is", "was", "been", "just", "i", "lho", "rho", "!"),
        *("я", "мой", "был", "сделан", "сделал", "сделала", "с", "в"),
    ]
)
PLAYED_WORDS = frozenset(["played", "сыграно", "сыграна", "сыгран"])
ADVICE_WORDS = frozenset(
    ["best", "correct", "right", "answer", "solution", "should", "правильный", "лучший", "ответ", "решение"]
)
TRUMP_WORDS = frozenset(["trump", "trumps", "козырь", "козыри"])
CONTRACT_WORDS = frozenset(
    [
        *("contract", "plays", "playing", "bid", "bids", "against", "против"),
        *(
            "контракт",
            "игра",
            "играет",
            "играл",
            "играла",
            "играю",
            "играем",
            "заказ",
            "заказал",
            "заказала",
            "заказано",
            "объявил",
        ),
    ]
)
REMARK_WORDS = (
    TRUMP_WORDS
    | CONTRACT_WORDS
    | frozenset(["misere", "misère", "dealer", "problem", "board", "мизер", "сдача", "сдает", "задача", "этюд"])
)


def genitives(name: str) -> list[str]:
    """What a Russian name may be after «у»: Веры, Ани, Бориса, Игоря."""
    if not "а" <= name[-1:] <= "я" or len(name) < 3:
        return []
    if name[-1] in "ая":
        return [f"{name[:-1]}ы", f"{name[:-1]}и"]
    return [f"{name[:-1]}я" if name[-1] in "йь" else f"{name}а"]
