"""Preference's reasons: for a posting, for refusing an entry, and for a warning."""

from enum import auto

from referee.reasons import Code


class Why(Code):
    MADE = auto()
    NOT_WHISTED = auto()
    UNDERTRICKS = auto()
    GAVE_UP = auto()
    TRICKS = auto()
    SHARED_TRICKS = auto()
    HALF_WHIST = auto()
    CONSOLATION = auto()
    DUMMY_CONSOLATION = auto()
    SHORTFALL = auto()
    TALON = auto()
    HALF_TALON = auto()
    REFUSED_TALON = auto()
    MISERE_MADE = auto()
    MISERE_CAUGHT = auto()
    HALF_SHARE = auto()
    ALL_PASS = auto()
    ALL_PASS_AMNESTY = auto()
    FEWEST_TRICKS = auto()
    NO_TRICKS = auto()
    CLOSED_DEALER = auto()
    MULTIPLIED = auto()
    OWN_POOL_CLOSED = auto()
    AID_RECEIVED = auto()
    AID_GIVEN = auto()
    ALL_POOLS_CLOSED = auto()
    AVERAGE_POOL = auto()
    AVERAGE_MOUNTAIN = auto()
    RESULTS_KEPT = auto()
    LOOKED_AT_TALON = auto()
    COMPENSATION = auto()


class Cannot(Code):
    SITS_OUT = auto()
    DEFENDS_HIMSELF = auto()
    DEFENCE_MISSING = auto()
    DEALER_WHISTS_TOO = auto()
    DEALER_ONLY_WHISTS = auto()
    TRICKS_MISSING = auto()
    WRONG_TOTAL = auto()
    DEALER_TAKES_TOO_MANY = auto()
    NOBODY_TO_SHARE_WITH = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW_LEFT = auto()
    WHISTS_ON_HIMSELF = auto()
    BID_MISSING = auto()
    NOT_FOR_THIS_RULING = auto()
    INJURED_HIMSELF = auto()


class Odd(Code):
    BELOW_THE_EXIT = auto()
    BARRED_FROM_BIDDING = auto()
    BARRED_FROM_WHISTING = auto()
    OWES_FIRST_TRICKS = auto()
    MUST_WHIST = auto()
    OPTION_IS_OFF = auto()
    HALF_WHIST_TOO_HIGH = auto()
    HALF_WHIST_OUT_OF_TURN = auto()
    ALONE_WITH_A_PARTNER = auto()
    TEN_IS_CHECKED = auto()
    TEN_IS_WHISTED = auto()
    BLIND_TALON_SHOWN = auto()
    TRICKS_WITHOUT_PLAY = auto()
