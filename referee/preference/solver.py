"""The exact verdict on an open hand: what the declarer takes when everyone sees all the cards and plays his best."""

import math
import time
from dataclasses import dataclass
from enum import auto

from referee.cards import Card, Suit
from referee.preference.position import Position
from referee.preference.search.layouts import DECLARER, SEATS, TRUMPS, Seat
from referee.preference.search.proofs import is_yes
from referee.preference.search.tree import Search
from referee.reasons import Code, Refusal
from referee.tricks import taker

TIME_LIMIT = 30  # seconds by the clock, without those between two steps
TABLE_LIMIT = 350_000  # positions remembered, at about 230 bytes each
CHECKS_IN_A_STEP = 100  # about a tenth of a second


class Limit(Code):
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()


class TooHard(Refusal):
    """The position is sound, but the search has reached one of its limits."""


@dataclass(frozen=True, slots=True)
class Verdict:
    tricks: int  # the declarer's from here, the current trick included
    best: tuple[Card, ...]  # every card of the hand to play that keeps that result, in the order of the hand


def solve(position: Position, *, seconds: int = TIME_LIMIT, table_limit: int = TABLE_LIMIT) -> Verdict:
    """Decide a position, or raise `TooHard`."""
    return Solver(position, seconds=seconds, table_limit=table_limit).verdict()


def outcomes(position: Position, *, seconds: int = TIME_LIMIT, table_limit: int = TABLE_LIMIT) -> dict[Card, int]:
    """The declarer's tricks from here after each legal card, in the order of the hand. The limits are as in `solve`."""
    return Solver(position, seconds=seconds, table_limit=table_limit).outcomes()


class _StepIsOver(Exception):
    pass


class _Limits:
    """Apart from `Solver`: the search would otherwise refer back to it, and its table would outlive the solve."""

    def __init__(self, seconds: int, table_limit: int) -> None:
        self.seconds, self.table_limit = seconds, table_limit
        self.deadline = time.monotonic() + seconds
        self.checks_left = math.inf

    def check(self, table_size: int) -> None:
        if time.monotonic() >= self.deadline:
            raise TooHard(Limit.OUT_OF_TIME(seconds=self.seconds))
        if table_size >= self.table_limit:
            raise TooHard(Limit.OUT_OF_MEMORY(positions=self.table_limit))
        self.checks_left -= 1
        if self.checks_left < 0:
            raise _StepIsOver


class Solver:
    """Questions about one position, which share one table and one deadline."""

    def __init__(self, position: Position, *, seconds: int = TIME_LIMIT, table_limit: int = TABLE_LIMIT) -> None:
        self._limits = _Limits(seconds, table_limit)
        self._last_step_ended = time.monotonic()
        self._position = position
        self._search = Search(position.contract.is_misere, self._limits.check)
        self._wants_more = position.wants_more
        owners = {card: self._seat(seat) for seat, hand in enumerate(position.hands) for card in hand}
        self._owners = dict(sorted(owners.items(), reverse=True))

    @property
    def table_size(self) -> int:
        return self._search.table_size

    def verdict(self) -> Verdict:
        tricks = self._tricks()
        best = (card for card in self._position.choice.cards if self._holds(card, tricks))
        return Verdict(tricks, tuple(best))

    def outcomes(self) -> dict[Card, int]:
        tricks = self._tricks()
        results = dict.fromkeys(self._position.choice.cards, tricks)
        for card in results:
            while not self._holds(card, results[card]):
                results[card] += -1 if self._wants_more else 1
        return results

    def step(self, checks: int = CHECKS_IN_A_STEP) -> dict[Card, int] | None:
        """Work on `outcomes` for a moment; None if that was not enough.

        The next step starts from the first card again, and finds in the table all that has been proved.
        """
        self._limits.deadline += time.monotonic() - self._last_step_ended
        self._limits.checks_left = checks
        try:
            return self.outcomes()
        except _StepIsOver:
            return None
        finally:
            self._limits.checks_left = math.inf
            self._last_step_ended = time.monotonic()

    def _tricks(self) -> int:
        """Give up a trick at a time from the declarer's best case: real contracts end close to it."""
        left = self._position.tricks_left
        if self._position.contract.is_misere:
            return next(tricks for tricks in range(left + 1) if not self._reaches(tricks + 1))
        return next(tricks for tricks in range(left, -1, -1) if self._reaches(tricks))

    def _holds(self, card: Card, tricks: int) -> bool:
        """Whether the side to play does at least as well as `tricks` with this card."""
        return self._reaches(tricks, card) if self._wants_more else not self._reaches(tricks + 1, card)

    def _reaches(self, need: int, *played: Card) -> bool:
        """Whether the declarer takes at least `need` tricks once `played` has joined the current trick."""
        position, search = self._position, self._search
        trick, left = (*position.trick, *played), position.tricks_left
        held = {card: owner for card, owner in self._owners.items() if card not in played}
        search.suits = [""] * (1 + len(Suit))
        for card, owner in held.items():
            search.suits[self._slot(card)] += owner
        if not trick:
            return is_yes(search.lead(self._seat(position.leader), left, need))
        place = taker(trick, position.contract.trumps)
        best, winner = trick[place], self._seat(position.leader + place)
        if len(trick) == len(SEATS):
            return is_yes(search.lead(winner, left - 1, need - (winner == DECLARER)))
        bar = sum(card.suit is best.suit and card.rank > best.rank for card in held)
        seat = self._seat(position.leader + len(trick))
        return is_yes(
            search.follow(seat, len(trick) == 2, self._slot(trick[0]), self._slot(best), bar, winner, left, need)
        )

    def _seat(self, seat: int) -> Seat:
        return SEATS[(seat - self._position.declarer) % 3]

    def _slot(self, card: Card) -> int:
        """Which of the search's layouts holds the card."""
        return TRUMPS if card.suit is self._position.contract.trumps else 1 + card.suit
