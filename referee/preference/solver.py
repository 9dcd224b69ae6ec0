"""The exact verdict on an open hand: what the declarer takes when everyone sees all the cards and plays his best."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import auto

from referee.cards import Card, Suit
from referee.preference.position import Position
from referee.preference.search.layouts import DECLARER, SEATS, TRUMPS, Seat
from referee.preference.search.tree import Search
from referee.reasons import Code, Refusal
from referee.tricks import taker

TIME_LIMIT = 30  # seconds by the clock, pauses included
TABLE_LIMIT = 500_000  # positions remembered, at about 170 bytes each

Pause = Callable[[], None]


class Limit(Code):
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()


class TooHard(Refusal):
    """The position is sound, but the search has reached one of its limits."""


@dataclass(frozen=True, slots=True)
class Verdict:
    tricks: int  # the declarer's from here, the current trick included
    best: tuple[Card, ...]  # every card of the hand to play that keeps that result, in the order of the hand


def solve(
    position: Position, *, seconds: int = TIME_LIMIT, table_limit: int = TABLE_LIMIT, pause: Pause | None = None
) -> Verdict:
    """Decide a position, or raise `TooHard`. `pause` is called about every millisecond, to let other threads run."""
    return Solver(position, seconds=seconds, table_limit=table_limit, pause=pause).verdict()


def outcomes(
    position: Position, *, seconds: int = TIME_LIMIT, table_limit: int = TABLE_LIMIT, pause: Pause | None = None
) -> dict[Card, int]:
    """The declarer's tricks from here after each legal card, in the order of the hand. The limits are as in `solve`."""
    return Solver(position, seconds=seconds, table_limit=table_limit, pause=pause).outcomes()


class Solver:
    """Questions about one position, which share one table and one deadline."""

    def __init__(
        self,
        position: Position,
        *,
        seconds: int = TIME_LIMIT,
        table_limit: int = TABLE_LIMIT,
        pause: Pause | None = None,
    ) -> None:
        deadline = time.monotonic() + seconds

        # Not a method: the search would then refer back to the solver, and its table would outlive the solve.
        def check(table_size: int) -> None:
            if pause:
                pause()
            if time.monotonic() >= deadline:
                raise TooHard(Limit.OUT_OF_TIME(seconds=seconds))
            if table_size >= table_limit:
                raise TooHard(Limit.OUT_OF_MEMORY(positions=table_limit))

        self._position = position
        self._search = Search(position.contract.is_misere, check)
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
            return search.lead(self._seat(position.leader), left, need)
        place = taker(trick, position.contract.trumps)
        best, winner = trick[place], self._seat(position.leader + place)
        if len(trick) == len(SEATS):
            return search.lead(winner, left - 1, need - (winner == DECLARER))
        bar = sum(card.suit is best.suit and card.rank > best.rank for card in held)
        seat = self._seat(position.leader + len(trick))
        return search.follow(seat, len(trick) == 2, self._slot(trick[0]), self._slot(best), bar, winner, left, need)

    def _seat(self, seat: int) -> Seat:
        return SEATS[(seat - self._position.declarer) % 3]

    def _slot(self, card: Card) -> int:
        """Which of the search's layouts holds the card."""
        return TRUMPS if card.suit is self._position.contract.trumps else 1 + card.suit
