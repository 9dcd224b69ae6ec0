"""One trick, picked card by card, and what each game has to know to judge it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from referee.bleaktrick import play as bleaktrick
from referee.cards import Card, Suit, read_card
from referee.games import GAMES
from referee.hearts import play as hearts
from referee.play import Answer, BaseSituation
from referee.preference import play as preference
from referee.preference.table import PreferenceTable
from referee.reasons import Refusal
from referee.table import Table
from scorekeeper.forms.asking import AskingForm
from scorekeeper.kinds import KINDS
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
        games = [(name, KINDS[name].label) for name in SITUATIONS]
        self.kind = table.game if table else self.choose("game", _("The game"), games, "preference")
        self.situation = SITUATIONS[self.kind](self, table)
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


def _preference(form: LegalPlayForm, table: Table | None) -> BaseSituation:
    if isinstance(table, PreferenceTable):
        talon_leads = table.rules.all_pass == "mountain" and not table.hands.hussar
    else:
        talon_leads = True
    choices = [*((suit.letter, suit.sign) for suit in Suit), ("NT", pgettext("no trumps", "NT"))]
    if talon_leads:
        choices.append(("talon", _("Talon leads")))
    trumps = form.choose("trumps", _("Trumps"), choices, look="trumps")
    if trumps != "talon":
        return preference.Situation.read({"trumps": trumps})
    dealer_sits_out = form.players(table, range(3, 6), 3) > preference.HANDS
    return preference.Situation(talon="dealer" if dealer_sits_out else "names-suit")


def _hearts(form: LegalPlayForm, table: Table | None) -> BaseSituation:
    players = form.players(table, GAMES["hearts"].seat_counts, 4)
    given = table.rules if table else form.house_rules("hearts", "first_trick_ban", "queen_breaks_hearts")
    situation = hearts.Situation.read({"rules": given, "players": players})
    broken = _("Hearts broken, or Q♠ played") if situation.rules.queen_breaks_hearts else _("Hearts broken")
    moments = [("first", _("First trick")), ("unbroken", _("Hearts not broken")), ("broken", broken)]
    moment = form.choose("moment", _("When"), moments, "unbroken", "small even")
    return situation.model_copy(update={"first_trick": moment == "first", "hearts_broken": moment == "broken"})


def _bleaktrick(form: LegalPlayForm, table: Table | None) -> BaseSituation:
    return bleaktrick.Situation(players=form.players(table, bleaktrick.SEAT_COUNTS, 4))


SITUATIONS: dict[str, Callable[[LegalPlayForm, Table | None], BaseSituation]] = {
    "preference": _preference,
    "hearts": _hearts,
    "bleaktrick": _bleaktrick,
}
