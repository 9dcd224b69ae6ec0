"""One trick, picked card by card."""

from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.utils.translation import gettext as _

from referee.cards import Card, read_card
from referee.play import Answer, BaseSituation
from referee.reasons import Refusal
from referee.table import Table
from scorekeeper.forms.asking import AskingForm
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.wording import say

SLOTS = ("trick", "card", "hand")


@dataclass(frozen=True)
class Picked:
    """The cards in each slot. `into` is the slot that the next tap fills."""

    trick: tuple[Card, ...] = ()
    card: tuple[Card, ...] = ()  # one at most
    hand: tuple[Card, ...] = ()
    into: str = "trick"

    @property
    def chosen(self) -> tuple[Card, ...]:
        return {"trick": self.trick, "card": self.card, "hand": self.hand}[self.into]

    @property
    def taken(self) -> tuple[Card, ...]:
        """The cards that another slot holds. One from the hand may still become the card in question."""
        others = {"trick": self.card + self.hand, "card": self.trick, "hand": self.trick + self.card}
        return others[self.into]

    def tapped(self, card: Card, trick_size: int) -> Self:
        """A tap adds a card or takes it out again, and a slot that is full hands on to the next."""
        cards = tuple(other for other in self.chosen if other != card) if card in self.chosen else (*self.chosen, card)
        if self.into == "hand":
            return replace(self, hand=tuple(sorted(cards)))
        if self.into == "card":
            if card in self.card:
                return replace(self, card=())
            if card in self.hand:
                # Trying another card of the same hand: the two change places.
                return replace(self, card=(card,), hand=tuple(sorted({*self.hand, *self.card} - {card})))
            return replace(self, card=(card,), into="hand")
        if len(cards) >= trick_size > len(self.trick) and not self.card:
            return replace(self, card=(card,), into="hand")
        return replace(self, trick=cards, into="card" if len(cards) == trick_size - 1 and not self.card else "trick")

    def judged(self, situation: BaseSituation) -> Answer:
        return situation.judge(self.trick, next(iter(self.card), None), self.hand)


class LegalPlayForm(AskingForm):
    """`trick`, `card` and `hand` hold cards with dots between them; `pick` is the card just tapped."""

    def __init__(self, query: QueryDict, table: Table | None) -> None:
        super().__init__(query)
        kinds = BaseKind.all()
        games = [(name, kind.label) for name, kind in kinds.items()]
        self.kind = kinds[table.game if table else self.choose("game", _("The game"), games, next(iter(kinds)))]
        self.situation = self.kind.situation(self, table)
        self.picked = Picked()
        self.answer: Answer | None = None
        if "clear" not in self.query:
            self._pick()

    def _pick(self) -> None:
        into = self.query.get("into", "")
        trick, card, hand = map(self._cards, SLOTS)
        self.picked = Picked(trick, card[-1:], hand, into if into in SLOTS else "trick")
        tapped = [self.picked.tapped(card, self.situation.trick_size) for card in self._cards("pick")[:1]]
        # A tap that cannot be judged is refused, and leaves the cards as they were.
        for picked in (*tapped, self.picked):
            try:
                self.answer, self.picked = picked.judged(self.situation), picked
                return
            except Refusal as refusal:
                self._complain(refusal)

    def _cards(self, name: str) -> tuple[Card, ...]:
        cards = []
        for text in filter(None, self.query.get(name, "").split(".")[: len(self.situation.deck)]):
            try:
                cards.append(read_card(text))
            except Refusal as refusal:
                self._complain(refusal)
        return tuple(cards)

    def _complain(self, refusal: Refusal) -> None:
        if (words := say(refusal.reason)) not in self.problems:
            self.problems.append(words)

    def players(self, table: Table | None, counts: range, usual: int) -> int:
        if table:
            return len(table.seats)
        count = self.choose("players", _("Players"), [(count, str(count)) for count in counts], str(usual))
        self.fold("players")
        return int(count)

    @property
    def needs_trumps(self) -> bool:
        """No answer is given on a guess at the trumps."""
        return self.initial.get("trumps") == ""

    @property
    def certain(self) -> bool:
        """Whether the card is allowed whatever else the hand holds."""
        return all(self.situation.always_allowed(card, self.picked.trick) for card in self.picked.card)

    @property
    def slots(self) -> list[tuple[str, str, tuple[Card, ...]]]:
        labels = (_("Trick so far"), _("Card in question"), _("Also in the hand"))
        return [(name, label, getattr(self.picked, name)) for name, label in zip(SLOTS, labels, strict=True)]
