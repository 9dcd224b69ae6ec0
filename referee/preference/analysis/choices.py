"""The best few choices for twelve cards. All of them start on a few layouts, and each round drops the poorer."""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from referee.preference.analysis.counting import better
from referee.preference.analysis.inputs import TALON, Cards, Choice, OneHand
from referee.preference.analysis.odds import CountAll, Odds, Plan, Sample, Work, plan_of
from referee.preference.bids import Bid

SHOWN = 4
# After so many layouts, at most so many plans stay in.
CUTS = {3: 30, 8: 20, 20: 12, 50: 8, 100: 5, 200: SHOWN}
FIRST_FIGURES = 8  # layouts
LEADS_COUNT = 50  # layouts; earlier cuts let the first lead suit each layout, which is quicker
LONGEST_ROUND = 500  # layouts

T = TypeVar("T")


class Figures(NamedTuple):
    best: tuple[Odds, ...]  # best first
    own: Odds | None
    hindsight: Odds | None  # of the contract that the real layout allowed, with its best discard

    @property
    def all(self) -> list[Odds]:
        together = {odds.choice: odds for odds in (*self.best, self.own, self.hindsight) if odds}
        return sorted(together.values(), key=lambda odds: -round(odds.whists, 6))

    @property
    def layouts(self) -> int:
        return self.all[0].layouts


class Step(NamedTuple):
    done: int
    total: int
    figures: Figures | None  # as of the last round


def weigh(
    hand: OneHand, hindsight: Bid | None = None, count_all: CountAll | None = None
) -> Generator[Step, None, Figures]:
    sample = Sample(hand, count_all)
    choices = _candidates(hand)
    sizes = _rounds(hand.layouts)
    figures, total = None, _solves([0, *sizes], len({*map(plan_of, choices)}))

    def reported(work: Work[T]) -> Generator[Step, None, T]:
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            yield Step(min(sample.solves, total), total, figures)

    if hand.layouts > FIRST_FIGURES:
        figures = yield from reported(_first_glance(sample, choices, hindsight))
    for at, size in enumerate(sizes):
        total = min(total, sample.solves + _solves([0, *sizes][at:], len({*map(plan_of, choices)})))
        yield from reported(sample.solve(map(plan_of, choices), size))
        if size >= FIRST_FIGURES or size == hand.layouts:
            figures = yield from reported(_figures(sample, choices, hindsight, size))
        if size in CUTS:
            choices = yield from reported(_cut(sample, choices, hindsight, size, CUTS[size]))
    assert figures
    return figures


def _candidates(hand: OneHand) -> list[Choice]:
    """The declarer's own comes first, so that it wins a tie."""
    own = [hand.own] if hand.own else []
    if hand.has_discarded:
        return own
    discards = [choice.discard for choice in own]
    others = [Choice(pair, bid) for bid in hand.contracts for pair in (*discards, *sensible_discards(hand.twelve, bid))]
    return list(dict.fromkeys(own + others))


def sensible_discards(twelve: Cards, contract: Bid) -> Iterator[Cards]:
    """Each suit is shortened from the bottom, or for a misère from the top."""
    step = better(contract)
    for pair in combinations(twelve, TALON):
        kept = [card for card in twelve if card not in pair]
        if not any(card.suit is gone.suit and step * card.rank < step * gone.rank for gone in pair for card in kept):
            yield pair


def _rounds(layouts: int) -> list[int]:
    return [*(size for size in (*CUTS, *range(LONGEST_ROUND, layouts, LONGEST_ROUND)) if size < layouts), layouts]


def _solves(sizes: Sequence[int], plans: int) -> int:
    """At most, from the first of `sizes` to the last."""
    total = 0
    for before, size in pairwise(sizes):
        total += plans * (size - before)
        plans = min(plans, CUTS.get(size, plans))
    return total


def _first_glance(sample: Sample, choices: Sequence[Choice], hindsight: Bid | None) -> Work[Figures]:
    """Something to read meanwhile: the figures of the few that do best on one layout. The rounds reuse its solves."""
    yield from sample.solve(map(plan_of, choices), 1)
    few = yield from _cut(sample, choices, hindsight, 1, SHOWN)
    yield from sample.solve(map(plan_of, few), FIRST_FIGURES)
    return (yield from _figures(sample, few, hindsight, FIRST_FIGURES))


def _figures(sample: Sample, choices: Sequence[Choice], hindsight: Bid | None, size: int) -> Work[Figures]:
    best = yield from _best(sample, choices, size, SHOWN)
    there = yield from _best(sample, [choice for choice in choices if choice.contract == hindsight], size, 1)
    own = sample.hand.own
    odds = {}
    for choice in dict.fromkeys([*best, *there, *([own] if own else [])]):
        odds[choice] = yield from sample.odds(choice, size)
    return Figures(tuple(map(odds.__getitem__, best)), odds[own] if own else None, odds[there[0]] if there else None)


def _cut(sample: Sample, choices: Sequence[Choice], hindsight: Bid | None, size: int, most: int) -> Work[list[Choice]]:
    """A plan stays in with all its levels, and is judged by the best of them."""
    ranked = sorted(choices, key=lambda choice: sample.at_best(choice, size), reverse=True)
    tops: dict[Plan, Choice] = {}
    for choice in ranked:
        tops.setdefault(plan_of(choice), choice)
    staying = list(tops.values())
    if size >= FIRST_FIGURES:
        shown = yield from _best(sample, ranked, size, SHOWN)
        last = yield from sample.odds(shown[-1], size)
        staying = [choice for choice in staying if not sample.is_behind(choice, last)]
    if size >= LEADS_COUNT and len(staying) > most:
        staying = yield from _best(sample, staying, size, most)
    staying = staying[:most]
    staying += [choice for choice in ranked if choice.contract == hindsight][: 2 if size < LEADS_COUNT else 1]
    staying += [choice for choice in ranked if choice == sample.hand.own]
    plans = {*map(plan_of, staying)}
    return [choice for choice in choices if plan_of(choice) in plans]


def _best(sample: Sample, choices: Sequence[Choice], size: int, count: int) -> Work[list[Choice]]:
    """Best first. The lead is looked for only while a choice could still be among them."""
    found: list[tuple[float, Choice]] = []
    for choice in sorted(choices, key=lambda choice: sample.at_best(choice, size), reverse=True):
        if len(found) == count and sample.at_best(choice, size)[0] <= found[-1][0]:
            break
        whists = yield from sample.whists(choice, size)
        found = sorted([*found, (whists, choice)], key=lambda pair: -pair[0])[:count]
    return [choice for _whists, choice in found]
