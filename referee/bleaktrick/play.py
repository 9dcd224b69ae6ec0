"""Legal play in Bleaktrick: follow suit, no trumps, and the ace is low."""

from typing import Annotated, Literal

from pydantic import Field

from referee.bleaktrick.rules import TRICKS_IN_A_ROUND, VALUES, Rules
from referee.cards import ACE, Card, Suit
from referee.play import BaseDeal, BaseSituation
from referee.schema import Word, whole

DECK = tuple(Card(suit, ACE if value == 1 else value) for suit in Suit for value in VALUES)
DEALT = 36
SEAT_COUNTS = range(min(TRICKS_IN_A_ROUND), max(TRICKS_IN_A_ROUND) + 1)


class Situation(BaseSituation):
    players: Annotated[int, whole(SEAT_COUNTS[0], SEAT_COUNTS[-1])] = 4

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK

    @property
    def trick_size(self) -> int:
        return self.players

    def height(self, card: Card) -> int:
        return 1 if card.rank == ACE else card.rank


class Deal(BaseDeal):
    game: Annotated[Literal["bleaktrick"], Word] = "bleaktrick"
    rules: Rules = Field(default_factory=Rules)
    leader: Annotated[int, whole(0, SEAT_COUNTS[-1] - 1)]

    @property
    def seat_counts(self) -> range:
        return SEAT_COUNTS

    @property
    def hand_sizes(self) -> range:
        """An ending, a whole hand, or with three players the twelve cards before the discard."""
        return range(1, DEALT // len(self.hands) + 1)

    @property
    def opening(self) -> Situation:
        return Situation(players=len(self.hands))

    @property
    def first_leader(self) -> int:
        return self.leader
