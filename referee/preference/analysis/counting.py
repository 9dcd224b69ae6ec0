"""The declarer's tricks in many full deals. They share one table, since they come down to the same endings."""

from collections.abc import Callable
from typing import NamedTuple

from referee.cards import Card, Suit
from referee.preference.bids import TRICKS, Bid
from referee.preference.search.layouts import DECLARER, LEFT, SEATS, TRUMPS
from referee.preference.search.proofs import is_yes
from referee.preference.search.tree import Search

TABLE_LIMIT = 70_000  # positions, at about 230 bytes each; a full table is emptied


class Question(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]  # ten cards each, from the declarer on
    declarer: int  # his seat; seat 0 leads
    contract: Bid  # its level makes no difference
    guess: int  # the nearer to the answer, the quicker
    lead: Card | None = None  # the declarer's; with it, `guess` is the result of his best lead


def better(contract: Bid) -> int:
    """The step in tricks that the declarer would like."""
    return -1 if contract.is_misere else 1


def new_counter() -> Callable[[Question], int]:
    return Counter().count


class Counter:
    def __init__(self) -> None:
        self._searches = {misere: Search(misere, lambda _size: None, TABLE_LIMIT) for misere in (False, True)}

    def count(self, question: Question) -> int:
        tricks, step = question.guess, better(question.contract)
        if self.does_as_well(question, tricks):
            while question.lead is None and self.does_as_well(question, tricks + step):
                tricks += step
            return tricks
        tricks -= step
        while not self.does_as_well(question, tricks):
            tricks -= step
        return tricks

    def does_as_well(self, question: Question, tricks: int) -> bool:
        """Whether he can take so many or more; in a misère, so many or fewer."""
        if question.contract.is_misere:
            return not self._reaches(question, tricks + 1)
        return self._reaches(question, tricks)

    def _reaches(self, question: Question, need: int) -> bool:
        lead, trumps = question.lead, question.contract.trumps
        search = self._searches[question.contract.is_misere]
        slots = [TRUMPS if suit is trumps else 1 + suit for suit in Suit]
        held = [(card, seat) for seat, hand in zip(SEATS, question.hands, strict=True) for card in hand if card != lead]
        search.suits = [""] * (1 + len(Suit))
        for card, seat in sorted(held, reverse=True):
            search.suits[slots[card.suit]] += seat
        if lead is None:
            return is_yes(search.lead(SEATS[-question.declarer], TRICKS, need))
        bar = sum(card.suit is lead.suit and card.rank > lead.rank for card, _seat in held)
        return is_yes(search.follow(LEFT, False, slots[lead.suit], slots[lead.suit], bar, DECLARER, TRICKS, need))
