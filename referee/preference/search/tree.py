"""A yes-or-no search of the play: does the declarer take at least so many tricks, with best play by all?"""

import math
from collections.abc import Callable

from referee.preference.search.bounds import count_contract, count_misere
from referee.preference.search.layouts import BELOW_ALL, DECLARER, NEXT, SEATS, TRUMPS, Layout, Seat
from referee.preference.search.ordering import EXPERIENCE, discards, follows, leads, ruffers_against
from referee.preference.search.proofs import (
    ALL_CARDS,
    CARD,
    IN_A_TRICK,
    KEPT,
    NO,
    OUTRANKS,
    SHAPE,
    TOP,
    WHOLE,
    YES,
    Proof,
    position_code,
    to_the_end_of_the_run,
)

# About a millisecond of work.
TRICKS_BETWEEN_CHECKS = 40


class Search:
    """The state of one solve. `suits` holds the layouts; a card is played by replacing one, and then put back.

    A trick in progress is `led`, the suit led; `best`, the suit of the card that is taking it; `bar`, how many of the
    cards left in that suit are higher; and `taker`, who played it. `left` counts the tricks still to be taken, and
    `need` those that the question asks of the declarer; both include the trick in progress.

    Each answer is a `Proof`. It comes back without the card just played, so one more card matters if that one lay
    among those that do. If it lay below them, the proof has `covered` the player's other small cards of the suit too.
    """

    def __init__(self, misere: bool, check: Callable[[int], None], keeps: float = math.inf) -> None:
        """`check` is called now and then with the size of the table, and may raise to end the search.

        A table of more than `keeps` positions is emptied, which costs only time.
        """
        self.suits: list[Layout] = []
        self._misere = misere
        self._count = count_misere if misere else count_contract
        self._wants = {seat: YES if (seat == DECLARER) != misere else NO for seat in SEATS}
        # The fewest and the most tricks, by a code without the cards that do not matter.
        self._table: dict[int, tuple[int, int]] = {}
        # For each shape, the sets of cards that have mattered.
        self._patterns: dict[int, tuple[int, ...]] = {}
        self._experience: dict[tuple[Seat, int, Layout], int] = {}
        self._check = check
        self._keeps = keeps
        self._until_check = 0

    @property
    def table_size(self) -> int:
        return len(self._table)

    def lead(self, leader: Seat, left: int, need: int) -> Proof:
        """The answer at the start of a trick."""
        if need <= 0 or need > left:
            return YES if need <= 0 else NO
        suits = self.suits
        proof = self._count(suits, leader, left, need)
        if proof is not None:
            return proof
        code, table = position_code(suits, leader), self._table
        shape = code & SHAPE
        for cards in self._patterns.get(shape, ()):
            if bounds := table.get(code & cards | shape):
                if need <= bounds[0]:
                    return cards | YES
                if need > bounds[1]:
                    return cards

        if not self._until_check:
            self._check(len(table))
            if len(table) > self._keeps:
                table.clear()
                self._patterns.clear()
            self._until_check = TRICKS_BETWEEN_CHECKS
        self._until_check -= 1

        wanted = self._wants[leader]
        proof = covered = 0
        for _, suit, place, rest in self._leads(leader):
            card = CARD[suit][place]
            if card & covered:
                continue
            before, suits[suit] = suits[suit], rest
            found = self.follow(NEXT[leader], False, suit, suit, place, leader, left, need)
            suits[suit] = before
            if found & card:
                found |= (found & WHOLE[suit]) << 2
            elif found & OUTRANKS:
                found |= TOP[suit][place + 1]
            else:
                covered |= WHOLE[suit] & ~found
            if found & YES == wanted:
                self._experience[leader, suit, rest] = EXPERIENCE
                proof = found
                break
            self._experience[leader, suit, rest] = -EXPERIENCE
            proof |= found
        else:
            proof = self._with_whole_runs(proof, leader)
        cards, patterns = proof & ALL_CARDS, self._patterns.get(shape, ())
        if cards not in patterns:
            self._patterns[shape] = (*patterns, cards)
        key = code & cards | shape
        fewest, most = table.get(key, (0, left))
        table[key] = (need, most) if proof & YES else (fewest, need - 1)
        return proof & ~IN_A_TRICK

    def follow(self, seat: Seat, last: bool, led: int, best: int, bar: int, taker: Seat, left: int, need: int) -> Proof:
        """The answer when `seat` plays second to a trick, or `last`."""
        suits = self.suits
        suit = led if seat in suits[led] else TRUMPS
        before = suits[suit]
        if seat not in before:
            return self._discard(seat, last, led, best, bar, taker, left, need)
        wanted, whole, top = self._wants[seat], WHOLE[suit], TOP[suit]
        contested = suit == best
        # Any first trump takes the trick; no plain card takes one that has been trumped.
        to_beat = bar if contested else BELOW_ALL if suit == TRUMPS else 0
        proof = covered = 0
        for place, rest in follows(before, seat, to_beat, taker, last or not contested, self._misere):
            card = CARD[suit][place]
            if card & covered:
                continue
            suits[suit] = rest
            beats = place < to_beat
            if last:
                winner = seat if beats else taker
                found = self.lead(winner, left - 1, need - (winner == DECLARER)) | KEPT
            elif beats:
                found = self.follow(NEXT[seat], True, led, suit, place, seat, left, need)
            else:
                found = self.follow(NEXT[seat], True, led, best, bar, taker, left, need)
            suits[suit] = before
            if found & card:
                found |= (found & whole) << 2
            if contested and found & KEPT:
                found |= OUTRANKS
            if found & OUTRANKS:
                found |= top[place + 1] if beats else TOP[best][bar]
            if beats:
                found &= ~IN_A_TRICK
            if found & YES == wanted:
                return found
            if not found & card:
                covered |= whole & ~found
            proof |= found
        return proof | to_the_end_of_the_run(before, seat, suit, proof & whole)

    def _discard(
        self, seat: Seat, last: bool, led: int, best: int, bar: int, taker: Seat, left: int, need: int
    ) -> Proof:
        suits = self.suits
        wanted = self._wants[seat]
        choices = [
            (promise, suit, place, rest)
            for suit, layout in enumerate(suits)
            if seat in layout
            for promise, place, rest in discards(layout, seat, self._misere)
        ]
        choices.sort(reverse=True)
        proof = covered = 0
        for _, suit, place, rest in choices:
            card = CARD[suit][place]
            if card & covered:
                continue
            before, suits[suit] = suits[suit], rest
            if last:
                found = self.lead(taker, left - 1, need - (taker == DECLARER)) | KEPT
            else:
                found = self.follow(NEXT[seat], True, led, best, bar, taker, left, need)
            suits[suit] = before
            if found & card:
                found |= (found & WHOLE[suit]) << 2
            else:
                covered |= WHOLE[suit] & ~found
            if found & YES == wanted:
                return found
            proof |= found
        return self._with_whole_runs(proof, seat)

    def _with_whole_runs(self, proof: Proof, seat: Seat) -> Proof:
        run = seat + seat
        for suit, layout in enumerate(self.suits):
            if run in layout:
                proof |= to_the_end_of_the_run(layout, seat, suit, proof & WHOLE[suit])
        return proof

    def _leads(self, leader: Seat) -> list[tuple[int, int, int, Layout]]:
        ruffers = ruffers_against(self.suits[TRUMPS], leader)
        experience = self._experience.get
        choices = [
            (promise + experience((leader, suit, rest), 0), suit, place, rest)
            for suit, layout in enumerate(self.suits)
            if leader in layout
            for promise, place, rest in leads(layout, leader, ruffers, suit == TRUMPS, self._misere)
        ]
        choices.sort(reverse=True)
        return choices
