"""Preference's options, and the conventions as rows of their values."""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import auto
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from referee.numbers import LARGEST, Number, exact, read_decimal
from referee.preference.bids import Bid
from referee.reasons import Code, Format, Impossible, Invalid
from referee.rules import BaseRules
from referee.schema import Flag, Word, length, read_whole, text, whole, word

LARGEST_POOL = 1000
LARGEST_PRIZE = 10_000
# Whose ruling it is: the rulebook's, or that of the Preference Code of 1996.
Authority = Literal["rulebook", "code"]


@dataclass(frozen=True)
class Convention:
    """The prices that only the convention sets, and its defaults where they are not Sochi's."""

    options: dict[str, Any]
    scale: int = 1  # multiplies undertricks and whists; it is also the worth of a pool point in mountain points
    flat_consolation: int | None = None


class Unfit(Code):
    DEALS_NOT_GIVEN = auto()


_GENTLE = {"responsibility": "half", "whist": "gentleman"}
_LENINGRAD = _GENTLE | {
    "all_pass_prices": (2, 4, 6),
    "all_pass_exit": (6, 7),
    "exit_by_failed": False,
    "aid": False,
    "dealer_clean_bonus": False,
    "ends": "total",
}
CONVENTIONS = {
    "sochi": Convention({}),
    "leningrad": Convention(_LENINGRAD, scale=2),
    "rostov": Convention(_GENTLE | {"all_pass": "whists", "all_pass_prices": (5,)}, flat_consolation=10),
    "classic": Convention({"all_pass_prices": (1,), "blind": True, "bombs": True}),
    "mailru": Convention(
        {
            "high_whist_liability": "both",
            "stalingrad": True,
            "ten": "checked",
            "half_whist": False,
            "without_three": False,
            "all_pass_exit": (6, 7, 8),
            "exit_by_failed": False,
            "deal_moves_in_all_pass": False,
        }
    ),
    "sport": Convention(
        _LENINGRAD
        | {
            "high_whist_liability": "both",
            "without_three": False,
            "amnesty": False,
            "exit_by_misere": False,
            "exit_by_unwhisted": False,
            "talon_bonus": True,
            "dealer_whist_liable": False,
            "five_seats": "code",
            "penalties": "code",
        },
        scale=2,
    ),
    "skachki": Convention(
        _LENINGRAD
        | {
            "pool": 22,
            "ends": "first",
            "exit_by_misere": False,
            "exit_by_unwhisted": False,
            "pool_prize": 300,
            "mountain_prize": 200,
        },
        scale=2,
    ),
}


def _read_stake(value: object) -> Decimal:
    stake = read_decimal(value)
    if stake < 0:
        raise Invalid(Format.OUT_OF_RANGE(value=value, low=0, high=LARGEST))
    return stake.copy_abs()


Stake = Annotated[Decimal, PlainValidator(_read_stake), PlainSerializer(lambda stake: f"{stake:f}")]


class Rules(BaseRules):
    players_in_a_deal: ClassVar[int] = 3
    later_options = frozenset(
        {
            "whole_units",
            "deals",
            "penalties",
            "five_seats",
            "half_whister_shares",
            "flat_consolation",
            "blind_limit",
            "bomb_order",
            "exit_by_misere",
            "exit_by_unwhisted",
            "pool_prize",
            "mountain_prize",
        }
    )

    convention: Annotated[Literal["sochi", "leningrad", "rostov", "classic", "mailru", "sport", "skachki"], Word] = (
        "sochi"
    )
    pool: Annotated[int, whole(1, LARGEST_POOL)] = 20
    stake: Stake | None = None
    currency: Annotated[str, text(12)] = ""
    whole_units: Flag = False  # money is paid without its hundredths
    ends: Annotated[Literal["pools", "total", "first", "time", "deals"], Word] = "pools"
    minutes: Annotated[int, whole(1, 1440)] | None = None
    deals: Annotated[int, whole(1, 1000)] | None = None
    count_down: Flag = False
    aid: Flag = True
    pool_prize: Annotated[int, whole(0, LARGEST_PRIZE)] = 0
    mountain_prize: Annotated[int, whole(0, LARGEST_PRIZE)] = 0
    penalties: Annotated[Authority, Word] = "rulebook"
    five_seats: Annotated[Literal["left", "code"], Word] = "left"

    responsibility: Annotated[Literal["full", "half"], Word] = "full"
    whist: Annotated[Literal["greedy", "gentleman"], Word] = "greedy"
    whist_quotas: Annotated[tuple[Annotated[int, whole(0, 10)], ...], length(5, 5)] = (4, 2, 1, 1, 1)
    high_whist_liability: Annotated[Literal["last", "both", "shared"], Word] = "last"
    half_whist: Flag = True
    half_whister_shares: Flag = True
    flat_consolation: Annotated[int, whole(0, 1000)] | None = None
    stalingrad: Flag = False
    ten: Annotated[Literal["whisted", "checked"], Word] = "whisted"

    without_three: Flag = True
    jump_bids: Flag = False
    blind: Flag = False
    blind_limit: Annotated[Literal[4, 8, 16], BeforeValidator(lambda value: read_whole(value, 0, 1000))] = 4
    bombs: Flag = False
    bomb_order: Annotated[Literal["merged", "code"], Word] = "merged"

    all_pass: Annotated[Literal["mountain", "whists"], Word] = "mountain"
    all_pass_prices: Annotated[tuple[Annotated[int, whole(0, 1000)], ...], length(1, 20)] = (1, 2, 3)
    all_pass_exit: Annotated[tuple[Annotated[int, whole(6, 10)], ...], length(1, 20)] = (6,)
    exit_by_failed: Flag = True
    exit_by_misere: Flag = True
    exit_by_unwhisted: Flag = True
    deal_moves_in_all_pass: Flag = True
    amnesty: Flag = True
    clean_bonus: Annotated[Literal["pool", "mountain"], Word] = "pool"

    dealer_clean_bonus: Flag = True
    dealer_consolation: Flag = True
    dealer_whist_liable: Flag = True
    talon_bonus: Flag = False
    refused_talon: Annotated[int, whole(0, 100)] = 0

    hussar_divided: Flag = True
    dummy_consolation: Flag = False

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        name = word(data.get("convention"))
        return CONVENTIONS[name].options | data if isinstance(name, str) and name in CONVENTIONS else data

    def for_players(self, count: int) -> Self:
        if self.ends == "deals" and not self.deals:
            raise Impossible(Unfit.DEALS_NOT_GIVEN(), key="deals")
        return self

    def differences(self, count: int) -> list[str]:
        applies = {"five_seats": count == 5, "minutes": self.ends == "time", "deals": self.ends == "deals"}
        return [option for option in super().differences(count) if applies.get(option, True)]

    def preset(self) -> Self:
        """The convention as it comes. Pool and stake are the evening's terms, not house rules."""
        return type(self).read(self.model_dump(include={"convention", "pool", "stake", "currency", "whole_units"}))

    @property
    def pool_worth(self) -> int:
        """A pool point in mountain points."""
        return CONVENTIONS[self.convention].scale

    @property
    def pool_race(self) -> int:
        """The prize for reaching the pool first, where that ends the game."""
        return self.pool_prize if self.ends == "first" else 0

    @property
    def mountain_race(self) -> int:
        """The prize for the lowest mountain. A game by the clock is always stopped by the table, and so has none."""
        return 0 if self.ends == "time" else self.mountain_prize

    @property
    def in_legs(self) -> bool:
        return bool(self.pool_race or self.mountain_race)

    @property
    def bombs_by_code(self) -> bool:
        return self.bombs and self.bomb_order == "code"

    @classmethod
    def lasting(cls, deals: int, players: int) -> dict[str, Any]:
        """Only three play a deal, so 12 deals at a table of three are 16 at four."""
        return {
            "ends": "deals",
            "deals": math.ceil(deals * max(players, cls.players_in_a_deal) / cls.players_in_a_deal),
        }

    def undertrick_price(self, bid: Bid) -> int:
        return bid.value * CONVENTIONS[self.convention].scale

    def whist_price(self, bid: Bid) -> int:
        return bid.value * CONVENTIONS[self.convention].scale

    def consolation(self, bid: Bid) -> int:
        if self.flat_consolation is not None:
            return self.flat_consolation
        return CONVENTIONS[self.convention].flat_consolation or self.whist_price(bid)

    def shortfall_price(self, bid: Bid) -> Number:
        """What a whister writes to his mountain for a missing trick."""
        return exact(self.undertrick_price(bid), 2 if self.responsibility == "half" else 1)

    def quota(self, bid: Bid) -> int:
        """The tricks that the defence owes."""
        return self.whist_quotas[bid.level - 6]

    def half_whist_tricks(self, bid: Bid) -> int:
        """Whole tricks only: 2 on a six and 1 on a seven, also where a seven's quota is three."""
        return self.quota(bid) // 2

    def all_pass_price(self, stage: int) -> int:
        """The price of a trick after `stage` all-passes in the current run."""
        return self.all_pass_prices[min(stage, len(self.all_pass_prices) - 1)]

    def lowest_level(self, stage: int) -> int:
        return self.all_pass_exit[min(stage, len(self.all_pass_exit) - 1)]

    def blind_pass_factor(self, earlier: int) -> int:
        """What multiplies a blind all-pass that comes straight after `earlier` others."""
        return min(2 << earlier, self.blind_limit)

    def ends_run(self, *, made: bool, misere: bool = False, unwhisted: bool = False) -> bool:
        """Whether a game ends a run of all-passes."""
        if (misere and not self.exit_by_misere) or (unwhisted and not self.exit_by_unwhisted):
            return False
        return made or self.exit_by_failed

    def mountain_shares(self, players: int) -> int:
        """Into how many parts a mountain is divided at settlement."""
        return 1 if players == 2 and not self.hussar_divided else players
