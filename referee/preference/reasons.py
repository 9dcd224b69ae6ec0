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
    LESS_LOST_TRICKS = auto()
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
    BLIND = auto()
    BOMB = auto()
    OWN_POOL_CLOSED = auto()
    AID_RECEIVED = auto()
    AID_GIVEN = auto()
    ALL_POOLS_CLOSED = auto()
    AVERAGE_POOL = auto()
    AVERAGE_MOUNTAIN = auto()
    RESULTS_KEPT = auto()
    LOOKED_AT_TALON = auto()
    COMPENSATION = auto()
    DECLARERS_WRONG_COUNT = auto()
    DEFENDERS_WRONG_COUNT = auto()
    POOL_PRIZE = auto()
    MOUNTAIN_PRIZE = auto()
    SHARED_PRIZE = auto()
    PRIZE_TAKEN_BACK = auto()


class Ruled(Code):
    """What a ruling in play did to its deal. Each has the facts `player` (the offender), `infraction`, `article`."""

    TRICK_GIVEN = auto()  # to
    NO_TRICK_TO_GIVE = auto()
    REPLAYED = auto()
    JUDGED_WITH_FEWER = auto()
    WRITES_FEWER = auto()
    NO_TRICK_TO_LOSE = auto()
    SCORED_WITH_MORE = auto()
    DECLARERS_WRONG_COUNT = auto()
    DEFENDERS_WRONG_COUNT = auto()
    NO_TRICKS_FOR_REFUSING = auto()
    TAKES_THE_REST = auto()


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
    WHISTS_ON_HIMSELF = auto()
    BID_MISSING = auto()
    NOT_FOR_THIS_RULING = auto()
    INJURED_HIMSELF = auto()
    NOT_IN_PLAY = auto()
    TOO_MANY_IN_PLAY = auto()


class Odd(Code):
    BELOW_THE_EXIT = auto()
    BARRED_FROM_BIDDING = auto()
    BARRED_FROM_WHISTING = auto()
    OWES_FIRST_TRICKS = auto()
    MUST_WHIST = auto()
    NO_HALF_WHIST = auto()
    NO_BLIND_PLAY = auto()
    NO_WITHOUT_THREE = auto()
    HALF_WHIST_TOO_HIGH = auto()
    HALF_WHIST_OUT_OF_TURN = auto()
    ALONE_WITH_A_PARTNER = auto()
    TEN_IS_CHECKED = auto()
    TEN_IS_WHISTED = auto()
    BLIND_TALON_SHOWN = auto()
    TRICKS_WITHOUT_PLAY = auto()
    HAS_LEFT = auto()
    OWES_ALL_TRICKS = auto()
    REFUSED_BUT_TOOK_TRICKS = auto()
    RULING_NOT_SCORED = auto()
