"""One dispute, heard a question at a time.

A plan asks its questions in order and is run again after every tap; the first question without an answer is the one on
the screen. A plan only gathers facts for an entry, nearly always a `ruling`. Its price is whatever the table
makes of that entry.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from referee.record import read_entry
from referee.table import Line, Table
from scorekeeper.games.base_kind import BaseKind
from scorekeeper.games.types import PriceKeys
from scorekeeper.wording import Words, fill, values

T = TypeVar("T", bound=Table)


def _point_keys(table: Table) -> PriceKeys:
    amounts = [points if table.lowest_wins else -points for points in (1, 2, 3, 5, 10, 20)]
    return PriceKeys("points", amounts, gettext_lazy("Agreed penalty, in points"), signed=True)


class Choice(NamedTuple):
    value: str
    label: str
    aside: str = ""


class Question(NamedTuple):
    name: str
    words: str
    choices: list[Choice]
    look: str


class _Unanswered(Exception):
    pass


@dataclass
class Hearing(Generic[T]):
    """`ids` is empty with no game open, and then the first seat offends. Only a `keeper` is asked for the record."""

    table: T
    infraction: str
    given: Mapping[str, str]
    ids: Mapping[str, str] = field(default_factory=dict)
    keeper: bool = False

    question: Question | None = None
    answered: dict[str, str] = field(default_factory=dict)
    offers: dict[str, str] = field(default_factory=dict)
    verdict: list[str] = field(default_factory=list)
    # On what the verdict rests, and which parts of it no source settles.
    source: str = ""
    readings: list[str] = field(default_factory=list)
    # The general rule, if it is not the one in the game's `rulings`.
    other_rule: list[str] | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    # Taps to save in the deal form. Whatever changes a score belongs in `facts`, which are stored.
    deal: dict[str, str] = field(default_factory=dict)
    # What a contract costs the declarer, by the tricks that he takes.
    costs: dict[int, str] = field(default_factory=dict)

    def run(self, plan: "Plan") -> None:
        with suppress(_Unanswered):
            plan(self)

    @property
    def rule(self) -> list[str]:
        if self.other_rule is not None:
            return self.other_rule
        return BaseKind.of(self.table).rulings[self.infraction](self.table)

    @cached_property
    def line(self) -> Line | None:
        """The ruling as the referee scores it, once it is complete and if there is one to write."""
        if self.question or not self.facts:
            return None
        return self.table.write(read_entry(self.table.game, self.facts))

    def say(self, words: Words, **facts: object) -> None:
        self.verdict.append(fill(words, **facts))

    def state_the_rule(self) -> None:
        self.verdict += self.rule

    def write(self, offender: str, **facts: object) -> None:
        self.facts = {"type": "ruling", "infraction": self.infraction, "offender": offender, **facts}

    def hand_the_deal_to(self, dealer: str, note: str) -> None:
        self.facts = {"type": "new-dealer", "dealer": dealer, "note": note}

    def ask(
        self, name: str, words: str, choices: Mapping[str, str] | Iterable[Choice], look: str = "", chip: str = ""
    ) -> str:
        """`chip` is how the answer reads afterwards, with `{answer}` in it; `look` is a layout of the style sheet."""
        possible = [Choice(*pair) for pair in choices.items()] if isinstance(choices, Mapping) else list(choices)
        for choice in possible:
            if choice.value == self.given.get(name):
                self.answered[name] = chip.replace("{answer}", choice.label) or choice.label
                return choice.value
        self.question = Question(name, words, possible, look or "rows")
        raise _Unanswered

    def offer(self, name: str, label: str) -> bool:
        """A rarer turn of the case. It is there under the ruling if wanted, and never a question."""
        taken = bool(self.given.get(name))
        (self.answered if taken else self.offers)[name] = label
        return taken

    def who(self, words: str, among: Sequence[str] | None = None) -> str:
        if not self.ids:
            return self.table.seats[0]
        names = {self.ids[player]: player for player in among or self.table.seats}
        return names[self.ask("who", words, names, "pairs")]

    def dealer(self) -> str:
        """The offender, when only the dealer can be."""
        if not self.ids:
            self.table = self.table.dealt_by(self.table.seats[0])
        return self.table.dealer

    def note_down(self, among: Sequence[str] | None = None, **facts: object) -> None:
        """For a ruling that is the same whoever offended: only the sheet needs the name."""
        if self.keeper:
            self.write(self.who(_("Who did it?"), among), **facts)

    def table_price(self, offender: str | None = None, among: Sequence[str] | None = None, **facts: object) -> bool:
        """Let the table price it, and say whether it did. Any other price is entered in the ruling's own form."""
        if not self.keeper:
            return False
        offender = offender or self.who(_("Who did it?"), among)
        self.write(offender, **facts)
        account, amounts, question, chip, signed = BaseKind.of(self.table).price_keys or _point_keys(self.table)
        written = values.signed if signed else values.number
        keys = {str(amount): written(amount) for amount in amounts} | {"0": _("No penalty")}
        price = int(self.ask("price", str(question), keys, "thirds", str(chip)))
        if price:
            self.write(offender, **facts, **{account: {offender: price}})
        return bool(price)


Plan = Callable[[Hearing[Any]], None]
# Under each heading, the infractions with their plans, commonest first.
Complaints = Sequence[tuple[Words, Mapping[str, Plan]]]


def unpriced(hearing: Hearing[Any]) -> None:
    hearing.state_the_rule()
    hearing.table_price()
