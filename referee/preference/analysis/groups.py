"""Discards that tie, in the few groups by which a player would name them."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from referee.preference.analysis.inputs import Cards, in_order


class Group(NamedTuple):
    """One of `cards` with one of `others`; with no `others`, any two of `cards`."""

    cards: Cards
    others: Cards = ()

    @property
    def pairs(self) -> set[Cards]:
        return set(map(in_order, product(self.cards, self.others) if self.others else combinations(self.cards, 2)))


def grouped(discards: Iterable[Cards]) -> list[Group]:
    """Together the groups hold every discard and no other. The largest comes first."""
    pairs = set(map(in_order, discards))
    cards = in_order({card for pair in pairs for card in pair})
    if pairs == Group(cards).pairs:
        return [Group(cards)]
    partners = {card: {other for other in cards if in_order((card, other)) in pairs} for card in cards}
    possible = []
    for size in range(1, len(cards) + 1):
        for some in combinations(cards, size):
            if size > 1 and all(partners[card] >= {*some} - {card} for card in some):
                possible.append(Group(some))
            if others := set.intersection(*(partners[card] for card in some)):
                possible.append(Group(some, in_order(others)))
    possible.sort(key=lambda group: (len(group.cards + group.others), bool(group.others)))
    holds = {group: group.pairs for group in possible}
    groups = []
    while pairs:
        groups.append(max(holds, key=lambda group: len(holds[group] & pairs)))
        pairs -= holds[groups[-1]]
    return groups
