"""The baseline for the solver: try every legal card, and remember the result at the start of each trick.

It is meant as a fair rival, so hands are bit masks and a run of equal cards is tried once. It makes no cut-offs,
counts no tricks ahead, and tells apart positions that differ only in the names of the cards.
"""

from referee.cards import Card
from referee.preference.position import Position
from referee.preference.solver import Verdict

SUIT_MASKS = {1 << index: 0xFF << index // 8 * 8 for index in range(32)}


def _bit(card: Card) -> int:
    return 1 << 8 * card.suit + card.rank - 7


def solve_exhaustively(position: Position) -> Verdict:
    declarer, misere = position.declarer, position.contract.is_misere
    trumps = 0 if position.contract.trumps is None else 0xFF << 8 * position.contract.trumps
    hands = [sum(map(_bit, hand)) for hand in position.hands]
    prefer = [max if (seat == declarer) != misere else min for seat in range(3)]
    known: dict[int, int] = {}

    def results(cards: int, seat: int, played: int, led: int, best: int, taker: int) -> list[int]:
        """The declarer's tricks after each legal card, lowest bit first. `cards` are all that are still held."""
        hand = hands[seat] & cards
        legal = (hand & led or hand & trumps or hand) if played else hand
        after = (seat + 1) % 3
        found: list[int] = []
        previous = 0
        while legal:
            card = legal & -legal
            legal ^= card
            # With no card between it and the one before, in a hand or on top of the trick, the two are equals.
            equal = previous & SUIT_MASKS[card] and not (cards | best) & (card - 2 * previous)
            previous = card
            if equal:
                found.append(found[-1])
                continue
            takes = not played or (card > best if card & SUIT_MASKS[best] else card & trumps)
            top, winner = (card, seat) if takes else (best, taker)
            if played == 2:
                found.append((winner == declarer) + from_lead(cards ^ card, winner))
            else:
                suit = led or SUIT_MASKS[card]
                found.append(prefer[after](results(cards ^ card, after, played + 1, suit, top, winner)))
        return found

    def from_lead(cards: int, leader: int) -> int:
        key = cards << 2 | leader
        if key not in known:
            known[key] = prefer[leader](results(cards, leader, 0, 0, 0, leader)) if cards else 0
        return known[key]

    trick = [_bit(card) for card in position.trick]
    led = SUIT_MASKS[trick[0]] if trick else 0
    best = max(trick, key=lambda card: (card & trumps, card & led), default=0)
    taker = (position.leader + trick.index(best)) % 3 if trick else position.leader
    legal = position.choice.cards
    found = results(sum(hands), position.to_play, len(trick), led, best, taker)
    by_card = dict(zip(sorted(legal), found, strict=True))
    tricks = prefer[position.to_play](found)
    return Verdict(tricks, tuple(card for card in legal if by_card[card] == tricks))
