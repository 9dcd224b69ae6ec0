"""Single questions about a bid, asked without following an auction."""

from collections.abc import Iterator
from enum import auto
from typing import NamedTuple

from referee.numbers import Number, exact
from referee.preference.bidding import lowest_contract
from referee.preference.bids import CONTRACTS, TRICKS, Bid
from referee.preference.contract import must_whist
from referee.preference.rules import Rules
from referee.reasons import Code, Reason


class Naming(Code):
    """Why a contract may or may not be named."""

    AT_OR_ABOVE = auto()  # contract, bid
    MISERE_AS_BID = auto()
    ABOVE_MISERE = auto()  # contract
    BLIND_CHANGED_TO_MISERE = auto()
    BELOW_THE_BID = auto()  # contract, bid
    BELOW_THE_EXIT = auto()  # contract, level
    MISERE_AFTER_A_BID = auto()  # bid
    MISERE_AFTER_THE_TALON = auto()


class Whisting(Code):
    """What the defence owes and risks. Prices are for one trick, and include any doubling."""

    MISERE_IS_NOT_WHISTED = auto()  # price: the declarer's, for each trick that he takes
    TEN_IS_CHECKED = auto()  # price: whists, written only if it fails
    QUOTA = auto()  # bid, tricks
    NOTHING_OWED = auto()  # bid
    LONE_WHISTER_OWES_ALL = auto()  # tricks
    EACH_OWES = auto()  # tricks, perhaps a fraction
    SECOND_ANSWERS = auto()
    BOTH_ANSWER = auto()
    EACH_ANSWERS_FOR_HALF = auto()
    OWN_HAND_OWES = auto()  # tricks, perhaps a fraction
    MISSING_TRICK = auto()  # price, to the mountain
    WHIST_PRICE = auto()  # price
    CONSOLATION = auto()  # price, for each undertrick
    MAY_PASS = auto()
    STALINGRAD = auto()
    STALINGRAD_IF_SPADES = auto()
    BLIND_SIX = auto()
    HALF_WHIST = auto()  # tricks, whists
    MULTIPLIED = auto()  # factor


class Verdict(NamedTuple):
    allowed: bool
    reason: Reason


def may_name(
    contract: Bid, bid: Bid, rules: Rules, *, stage: int = 0, blind: bool = False, talon_taken: bool = False
) -> Verdict:
    """May he name `contract` after winning with `bid`? `talon_taken` matters only to a blind bid turned misère."""
    if contract.is_misere:
        if bid.is_misere:
            return Verdict(True, Naming.MISERE_AS_BID())
        # Even a blind bidder cannot go down the ladder, and misère stands below nine.
        if not blind or bid.level >= 9:
            return Verdict(False, Naming.MISERE_AFTER_A_BID(bid=bid))
        if talon_taken:
            return Verdict(False, Naming.MISERE_AFTER_THE_TALON())
        return Verdict(True, Naming.BLIND_CHANGED_TO_MISERE())
    lowest = lowest_contract(Bid(9) if bid.is_misere else bid)
    # A contract given by its level alone is allowed if some strain of it is.
    if CONTRACTS.index(Bid(contract.level, contract.strain or "NT")) < CONTRACTS.index(lowest):
        return Verdict(False, Naming.BELOW_THE_BID(contract=contract, bid=bid))
    if contract.level < (level := rules.lowest_level(stage)):
        return Verdict(False, Naming.BELOW_THE_EXIT(contract=contract, level=level))
    if bid.is_misere:
        # The rulebook allows anything up the ladder. Most tables hold him to his misère, hence a reason of its own.
        return Verdict(True, Naming.ABOVE_MISERE(contract=contract))
    return Verdict(True, Naming.AT_OR_ABOVE(contract=contract, bid=bid))


def whisting(bid: Bid, rules: Rules, *, blind: bool = False, bomb: int = 1, hussar: bool = False) -> tuple[Reason, ...]:
    """How many tricks the whisters must take on this contract, and what they stand to write or lose."""
    factor = bomb * (2 if blind else 1)
    consolation = Whisting.CONSOLATION(price=rules.consolation(bid) * factor)
    price = rules.whist_price(bid) * factor
    if bid.is_misere:
        reasons = [Whisting.MISERE_IS_NOT_WHISTED(price=rules.undertrick_price(bid) * factor)]
    elif bid.level == TRICKS and rules.ten == "checked":
        reasons = [Whisting.TEN_IS_CHECKED(price=price), consolation]
    else:
        reasons = [
            *_owed(bid, rules, factor, hussar),
            Whisting.WHIST_PRICE(price=price),
            consolation,
            *_choices(bid, rules, blind, price),
        ]
    return (*reasons, Whisting.MULTIPLIED(factor=factor)) if factor > 1 else tuple(reasons)


def _owed(bid: Bid, rules: Rules, factor: int, hussar: bool) -> Iterator[Reason]:
    quota = rules.quota(bid)
    if not quota:
        yield Whisting.NOTHING_OWED(bid=bid)
        return
    yield Whisting.QUOTA(bid=bid, tricks=quota)
    share: Number = max(1, exact(quota, 2))
    if not hussar:
        yield Whisting.EACH_OWES(tricks=share) if quota > 1 else _ONE_TRICK[rules.high_whist_liability]()
    yield Whisting.LONE_WHISTER_OWES_ALL(tricks=quota)
    if not hussar:
        yield Whisting.OWN_HAND_OWES(tricks=share)
    yield Whisting.MISSING_TRICK(price=exact(rules.shortfall_price(bid) * factor))


_ONE_TRICK = {"last": Whisting.SECOND_ANSWERS, "both": Whisting.BOTH_ANSWER, "shared": Whisting.EACH_ANSWERS_FOR_HALF}


def _choices(bid: Bid, rules: Rules, blind: bool, price: int) -> Iterator[Reason]:
    if must_whist(bid, blind, rules):
        yield Whisting.BLIND_SIX() if blind else Whisting.STALINGRAD()
        return
    yield Whisting.MAY_PASS()
    if must_whist(lowest_contract(bid), blind, rules):
        yield Whisting.STALINGRAD_IF_SPADES()
    if rules.half_whist and bid.level <= 7 and (tricks := rules.half_whist_tricks(bid)):
        yield Whisting.HALF_WHIST(tricks=tricks, whists=tricks * price)
