"""The odds of a discard and a contract, over a seeded sample of the ways in which the other twenty cards can lie."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean, mode, pstdev
from typing import NamedTuple, TypeVar

from referee.cards import Card
from referee.preference.analysis.counting import Question, better, new_counter
from referee.preference.analysis.inputs import Cards, Choice, OneHand, in_order, without
from referee.preference.analysis.review import GAMES, game_of, is_made
from referee.preference.bids import TRICKS, Bid
from referee.preference.position import DECK

Z = 1.96  # for a margin of 95%
LEADS_AT_ONCE = 8  # layouts on which a lead is tried before the leads are compared again

T = TypeVar("T")
Work = Generator[None, None, T]
CountAll = Callable[[Sequence[Question]], Iterable[int]]


class Plan(NamedTuple):
    """All that the tricks depend on: the contracts of one strain share their solves."""

    discard: Cards
    game: Bid  # one of `GAMES`


def plan_of(choice: Choice) -> Plan:
    return Plan(choice.discard, GAMES[game_of(choice.contract)])


@dataclass(frozen=True)
class Odds:
    choice: Choice
    made: float
    tricks: dict[int, float]  # the share of each count, after `lead`
    results: tuple[float, ...]  # the whists in each layout, after `lead`
    lead: Card | None  # the declarer's, if he is on lead
    worst: tuple[Cards, ...] | None  # by seat

    @property
    def layouts(self) -> int:
        return len(self.results)

    @property
    def whists(self) -> float:
        return fmean(self.results)

    @property
    def whists_margin(self) -> float:
        return _margin(self.results)

    def is_behind(self, other: "Odds") -> bool:
        """Whether the other is better by more than chance. They are compared layout by layout."""
        return _is_behind(self.results, other.results)

    @property
    def margin(self) -> float:
        """Of `made`, to the far end of Wilson's interval: it is not zero when every layout agrees."""
        share, spread = self.made, Z * Z / self.layouts
        half = math.sqrt(spread * share * (1 - share) + spread * spread / 4)
        return (half + spread * abs(share - 0.5)) / (1 + spread)


def _margin(values: Sequence[float]) -> float:
    return Z * pstdev(values) / math.sqrt(len(values))


def _is_behind(results: Sequence[float], others: Sequence[float]) -> bool:
    gaps = [theirs - ours for ours, theirs in zip(results, others, strict=True)]
    return fmean(gaps) > _margin(gaps)


def layouts(hand: OneHand) -> list[tuple[Cards, Cards]]:
    """The defenders' hands, from the declarer's left. A larger sample begins with the smaller."""
    dice, unseen = random.Random(hand.seed), without(DECK, hand.twelve)
    # Of a generator's methods only `random` is sure to give the same numbers in every Python.
    shuffled = (sorted(unseen, key=lambda _card: dice.random()) for _ in range(hand.layouts))
    return [(in_order(cards[:TRICKS]), in_order(cards[TRICKS:])) for cards in shuffled]


class Sample:
    """One hand against its layouts. Nothing is solved twice. `size` says how many of the layouts to use."""

    def __init__(self, hand: OneHand, count_all: CountAll | None = None) -> None:
        self.hand = hand
        self.solves = 0
        self._twelve = hand.twelve
        self._layouts = layouts(hand)
        prices = hand.prices()
        self._whists = cache(lambda contract: [float(price) for price in prices.of(contract)])
        self._count_all = count_all or partial(map, new_counter())
        # The tricks when even the first lead is made with the cards open, and then those after a given lead.
        self._open: defaultdict[Plan, list[int]] = defaultdict(list)
        self._led: defaultdict[tuple[Plan, Card], dict[int, int]] = defaultdict(dict)

    def solve(self, plans: Iterable[Plan], size: int) -> Work[None]:
        guesses = {plan: self._guess(plan) for plan in plans}
        # Layout by layout, since the plans of one layout have the most in common.
        done = {plan: len(self._open[plan]) for plan in guesses}
        wanted = [(plan, at) for at in range(size) for plan in done if at >= done[plan]]
        questions = [self._question(plan, at, guesses[plan]) for plan, at in wanted]
        for (plan, _at), tricks in zip(wanted, self._count_all(questions), strict=True):
            self._open[plan].append(tricks)
            self.solves += 1
            yield

    def at_best(self, choice: Choice, size: int) -> tuple[float, float]:
        """The mean whists and tricks if the lead could suit each layout. The plan must have been solved."""
        tricks = self._open[plan_of(choice)][:size]
        return fmean(self._open_results(choice, size)), better(choice.contract) * fmean(tricks)

    def is_behind(self, choice: Choice, other: Odds) -> bool:
        """Whether the other is better by more than chance, even if this one's lead could suit each layout."""
        return _is_behind(self._open_results(choice, other.layouts), other.results)

    def whists(self, choice: Choice, size: int) -> Work[float]:
        prices = self._whists(choice.contract)
        _lead, tricks = yield from self._best_lead(plan_of(choice), size, prices)
        return fmean(prices[count] for count in tricks)

    def odds(self, choice: Choice, size: int) -> Work[Odds]:
        plan, contract = plan_of(choice), choice.contract
        prices, makes = self._whists(contract), [is_made(contract, count) for count in range(TRICKS + 1)]
        yield from self.solve([plan], size)
        lead, tricks = yield from self._best_lead(plan, size, prices)
        _safest, safely = yield from self._best_lead(plan, size, makes)
        whists = [prices[count] for count in tricks]
        # Best of all is a layout that beats every lead.
        beaten = [at for at in range(size) if not makes[tricks[at]]]
        worst = min(beaten, key=lambda at: (prices[self._open[plan][at]], whists[at]), default=None)
        return Odds(
            choice,
            made=fmean(makes[count] for count in safely),
            tricks={count: times / size for count, times in sorted(Counter(tricks).items())},
            results=tuple(whists),
            lead=lead,
            worst=None if worst is None else self._by_seat(plan, worst),
        )

    def _best_lead(self, plan: Plan, size: int, worth: Sequence[float]) -> Work[tuple[Card | None, list[int]]]:
        """The one lead that is worth most over the layouts, and its tricks in each.

        No lead does better than `_open`. So only the lead that has lost least against it need be tried further, and
        once that has been tried everywhere, it is the best.
        """
        at_best = self._open[plan][:size]
        if self.hand.declarer != 0:
            return None, at_best
        found = {lead: self._led[plan, lead] for lead in self._leads(plan)}

        def loss(lead: Card, layouts: Iterable[int]) -> float:
            return sum(worth[at_best[at]] - worth[found[lead][at]] for at in layouts if at < size)

        losses = {lead: loss(lead, found[lead]) for lead in found}
        # Where one lead has lost a trick, the next is likeliest to.
        telling = {at for tricks in found.values() for at in tricks if at < size and tricks[at] != at_best[at]}
        while True:
            lead = min(found, key=lambda lead: (round(losses[lead], 6), -len(found[lead])))
            untried = [at for at in range(size) if at not in found[lead]]
            if not untried:
                return lead, [found[lead][at] for at in range(size)]
            batch = sorted(untried, key=lambda at: at not in telling)[: max(LEADS_AT_ONCE, len(found[lead]) // 4)]
            questions = [self._question(plan, at, at_best[at], lead) for at in batch]
            for at, tricks in zip(batch, self._count_all(questions), strict=True):
                found[lead][at] = tricks
                if tricks != at_best[at]:
                    telling.add(at)
                yield
            losses[lead] += loss(lead, batch)

    def _leads(self, plan: Plan) -> list[Card]:
        """One from each run of equals, the likeliest first."""
        ten, unseen = without(self._twelve, plan.discard), without(DECK, self._twelve)
        step = better(plan.game)
        runs = {
            (card.suit, sum(other.suit is card.suit and other > card for other in unseen)): card for card in ten[::step]
        }
        return sorted(runs.values(), key=lambda card: (card.suit is not plan.game.trumps, -step * card.rank))

    def _open_results(self, choice: Choice, size: int) -> list[float]:
        prices = self._whists(choice.contract)
        return [prices[count] for count in self._open[plan_of(choice)][:size]]

    def _guess(self, plan: Plan) -> int:
        """In a contract, one trick too many: what the search learns in refuting that shortens the next proof."""
        return mode(self._open[plan] or [0]) if plan.game.is_misere else mode(self._open[plan] or [5]) + 1

    def _question(self, plan: Plan, at: int, guess: int, lead: Card | None = None) -> Question:
        hands = (without(self._twelve, plan.discard), *self._layouts[at])
        return Question(hands, self.hand.declarer, plan.game, guess, lead)

    def _by_seat(self, plan: Plan, at: int) -> tuple[Cards, ...]:
        hands = self._question(plan, at, 0).hands
        return tuple(hands[(seat - self.hand.declarer) % 3] for seat in range(3))
