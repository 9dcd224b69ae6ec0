"""A yes-or-no search of the play: does the declarer take at least so many tricks, with best play by all?"""

from collections.abc import Callable

from referee.preference.search.bounds import contract_bounds, misere_bounds
from referee.preference.search.layouts import BELOW_ALL, DECLARER, NEXT, SEATS, TRUMPS, Layout, Seat
from referee.preference.search.ordering import EXPERIENCE, discards, follows, leads, ruffers_against

# About a millisecond of work.
TRICKS_BETWEEN_CHECKS = 40


class Search:
    """The state of one solve. `suits` holds the layouts; a card is played by replacing one, and then put back.

    A trick in progress is `led`, the suit led; `best`, the suit of the card that is taking it; `bar`, how many of the
    cards left in that suit are higher; and `taker`, who played it. `left` counts the tricks still to be taken, and
    `need` those that the question asks of the declarer; both include the trick in progress.
    """

    def __init__(self, misere: bool, check: Callable[[int], None]) -> None:
        """`check` is called now and then with the size of the table, and may raise to end the search."""
        self.suits: list[Layout] = []
        self._misere = misere
        self._bounds = misere_bounds if misere else contract_bounds
        self._wants_yes = {seat: (seat == DECLARER) != misere for seat in SEATS}
        self._table: dict[str, tuple[int, int]] = {}
        self._experience: dict[tuple[Seat, int, Layout], int] = {}
        self._check = check
        self._until_check = 0

    @property
    def table_size(self) -> int:
        return len(self._table)

    def lead(self, leader: Seat, left: int, need: int) -> bool:
        """The answer at the start of a trick."""
        if need <= 0 or need > left:
            return need <= 0
        suits = self.suits
        key = leader + "/".join(suits)
        fewest, most = self._table.get(key) or self._bounds(suits, leader, left)
        if need <= fewest or need > most:
            return need <= fewest

        if not self._until_check:
            self._check(len(self._table))
            self._until_check = TRICKS_BETWEEN_CHECKS
        self._until_check -= 1

        wanted = self._wants_yes[leader]
        answer = not wanted
        for _, suit, place, rest in self._leads(leader):
            before, suits[suit] = suits[suit], rest
            answer = self.follow(NEXT[leader], False, suit, suit, place, leader, left, need)
            suits[suit] = before
            self._experience[leader, suit, rest] = EXPERIENCE if answer is wanted else -EXPERIENCE
            if answer is wanted:
                break
        self._table[key] = (need, most) if answer else (fewest, need - 1)
        return answer

    def follow(self, seat: Seat, last: bool, led: int, best: int, bar: int, taker: Seat, left: int, need: int) -> bool:
        """The answer when `seat` plays second to a trick, or `last`."""
        suits = self.suits
        wanted = self._wants_yes[seat]
        suit = led if seat in suits[led] else TRUMPS
        before = suits[suit]
        if seat not in before:
            return self._discard(seat, last, led, best, bar, taker, left, need)
        # Any first trump takes the trick; no plain card takes one that has been trumped.
        to_beat = bar if suit == best else BELOW_ALL if suit == TRUMPS else 0
        for place, rest in follows(before, seat, to_beat, taker, last or suit != best, self._misere):
            suits[suit] = rest
            if last:
                winner = seat if place < to_beat else taker
                answer = self.lead(winner, left - 1, need - (winner == DECLARER))
            elif place < to_beat:
                answer = self.follow(NEXT[seat], True, led, suit, place, seat, left, need)
            else:
                answer = self.follow(NEXT[seat], True, led, best, bar, taker, left, need)
            suits[suit] = before
            if answer is wanted:
                return wanted
        return not wanted

    def _discard(
        self, seat: Seat, last: bool, led: int, best: int, bar: int, taker: Seat, left: int, need: int
    ) -> bool:
        suits = self.suits
        wanted = self._wants_yes[seat]
        choices = [
            (promise, suit, rest)
            for suit, layout in enumerate(suits)
            if seat in layout
            for promise, rest in discards(layout, seat, self._misere)
        ]
        choices.sort(reverse=True)
        for _, suit, rest in choices:
            before, suits[suit] = suits[suit], rest
            if last:
                answer = self.lead(taker, left - 1, need - (taker == DECLARER))
            else:
                answer = self.follow(NEXT[seat], True, led, best, bar, taker, left, need)
            suits[suit] = before
            if answer is wanted:
                return wanted
        return not wanted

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
