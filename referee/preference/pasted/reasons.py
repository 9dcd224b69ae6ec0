"""Why a pasted deal cannot be read."""

from enum import auto

from referee.reasons import Code


class Unreadable(Code):
    HAND_COUNT = auto()
    TOO_MANY_CARDS = auto()
    NO_SUIT = auto()
    WHOSE_RANKS = auto()
    UNCLEAR_SUITS = auto()
    SMALL_CARD = auto()
    UNKNOWN_NAME = auto()
    SEAT_TWICE = auto()
    UNCLEAR_SEATS = auto()
    MAY_BE_A_REMARK = auto()
    TRICK_TWICE = auto()
    TWO_READINGS = auto()
    WITH_OR_WITHOUT = auto()
