"""Short endings in which only one line wins."""

import random
from functools import lru_cache

from referee.cards import Card
from referee.preference.bids import STRAINS, Bid
from referee.preference.claims import Outcomes, try_cards
from referee.preference.position import DECK, Position
from referee.preference.solver import outcomes

CARDS = 5  # in each hand
LEVEL = 6


@lru_cache(32)  # each card that is played asks again
def problem(seed: int) -> Position:
    """The declarer is on lead, and just makes his contract."""
    dice = random.Random(seed)
    while True:
        # With one suit gone, the others are long enough to be played for.
        gone = int(dice.random() * 4)
        cards = sorted((card for card in DECK if card.suit != gone), key=lambda _card: dice.random())
        hands = [tuple(sorted(cards[seat * CARDS : (seat + 1) * CARDS])) for seat in range(3)]
        contract = Bid(LEVEL, STRAINS[int(dice.random() * len(STRAINS))])
        if contract.trumps == gone:
            continue
        hands.sort(key=lambda hand: sum(card.rank + 4 * (card.suit is contract.trumps) for card in hand))
        position = Position(contract=contract, declarer=2, leader=2, hands=tuple(hands))
        results = outcomes(position)
        if _is_hidden(position, results) and _has_one_line(position):
            return position.model_copy(update={"taken": LEVEL - max(results.values())})


def _is_hidden(position: Position, results: Outcomes) -> bool:
    """One card wins, and it is not one that anybody would cash."""
    tricks = max(results.values())
    key, *others = (card for card in results if results[card] == tricks)
    is_top = not any(card.suit is key.suit and card > key for hand in position.hands for card in hand)
    return tricks >= 3 and not others and not is_top


def _has_one_line(start: Position) -> bool:
    """Against the best defence, wherever the declarer can go wrong, only one card or its equal is right."""
    cards: tuple[Card, ...] = ()
    while position := (trial := try_cards(start, cards, True, outcomes)).playout.position:
        if len(trial.best) < len(trial.totals) and not _are_equals(position, trial.best):
            return False
        cards = (*trial.cards, trial.best[0])
    return True


def _are_equals(position: Position, cards: tuple[Card, ...]) -> bool:
    theirs = [card for seat, hand in enumerate(position.hands) if seat != position.declarer for card in hand]
    between = [card for card in (*theirs, *position.trick) if min(cards) < card < max(cards)]
    return min(cards).suit is max(cards).suit and not between
