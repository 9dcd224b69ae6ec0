"""Who owes whom across games. Money is counted in coins, which are hundredths, and never across currencies."""

import re
from collections.abc import Collection, Iterable, Mapping
from datetime import date, time
from decimal import Decimal
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from referee.currencies import currency_key
from referee.results import Result
from referee.roster import Roster
from referee.schema import name_key
from referee.square_groups import square_groups


def as_money(coins: int) -> Decimal:
    return Decimal(f"{coins}e-2")


class MoneyType(StrEnum):
    OPENING = auto()  # the payer owed this before the app
    PAID = auto()


class Money(NamedTuple):
    """A line of the ledger that is not a game."""

    type: MoneyType
    payer: str
    payee: str
    coins: int
    currency: str = ""
    day: date | None = None
    note: str = ""

    @property
    def changes(self) -> list[tuple[str, int]]:
        """What it adds to the balances. A balance is what the others owe a player."""
        sign = 1 if self.type == MoneyType.PAID else -1
        return [(self.payer, sign * self.coins), (self.payee, -sign * self.coins)]

    @property
    def is_of_a_settling(self) -> bool:
        """Whether it was recorded with all the other open transfers, under a `settling_note` in any language."""
        return self.type == MoneyType.PAID and bool(re.search(r" · \d\d:\d\d:\d\d$", self.note))


def settling_note(words: str, at: time) -> str:
    """The note alone binds a settling's lines together, so they stay one step in a file and in another copy."""
    return f"{words} · {at:%H:%M:%S}"


class Debt(NamedTuple):
    payer: str
    payee: str
    coins: int
    currency: str


class Debts:
    """`balances` is currency → person → coins, and adds up to zero in each currency. Nobody in it is square.

    A currency is spelt as it is met first. People stand in the order in which they are met, so a rename moves none.
    """

    def __init__(self, roster: Roster, results: Iterable[Result], money: Iterable[Money]) -> None:
        self._who = roster.who
        self._spellings: dict[str, str] = {}
        self._coins: dict[str, dict[str, int]] = {}
        self._taken: dict[Money, str] = {}
        for result in results:
            self._add(result.currency, [(share.player, share.coins) for share in result.shares if share.coins])
        without_currency = []
        for line in money:
            if line.type == MoneyType.PAID and not line.currency:
                without_currency.append(line)
            else:
                self._add(line.currency, line.changes)
        for line in without_currency:
            if line not in self._taken:
                self._taken[line] = self._likeliest_currency(line)
            self._add(self._taken[line], line.changes)
        self.balances = {
            currency: {person: coins for person, coins in by_person.items() if coins}
            for currency, by_person in sorted(self._coins.items())
        }

    def _add(self, currency: str, changes: Collection[tuple[str, int]]) -> None:
        if changes:
            by_person = self._coins.setdefault(self._spellings.setdefault(currency_key(currency), currency), {})
            for name, change in changes:
                person = self._who(name)
                by_person[person] = by_person.get(person, 0) + change

    def _likeliest_currency(self, payment: Money) -> str:
        """A payment that names no currency is in that of the debt which it pays."""
        payer, payee = self._who(payment.payer), self._who(payment.payee)
        shared = [currency for currency, people in self._coins.items() if payer in people and payee in people]
        if "" in shared:
            return ""
        debts = {currency: self.owed(payer, payee, currency) for currency in shared}
        paid_in_full = [currency for currency in shared if debts[currency] == payment.coins]
        owing = [currency for currency in shared if debts[currency]]
        return [*paid_in_full, *owing, *shared, ""][0]

    def spelt(self, currency: str) -> str:
        return self._spellings.get(currency_key(currency), currency)

    def currency_of(self, line: Money) -> str:
        """The currency in which a line is counted."""
        return self._taken.get(line, self.spelt(line.currency))

    def owed(self, payer: str, payee: str, currency: str) -> int:
        """The most that one can pay the other without either's balance changing its sign."""
        by_person = self._coins.get(self.spelt(currency), {})
        return max(0, min(-by_person.get(self._who(payer), 0), by_person.get(self._who(payee), 0)))

    def currencies_owed(self, payer: str, payee: str) -> list[str]:
        return [currency for currency in self.balances if self.owed(payer, payee, currency)]

    def is_far_above_debt(self, line: Money) -> bool:
        """Rounding a debt up is usual. Twice as much is likelier a slip in the sum, the currency or the names."""
        return line.type == MoneyType.PAID and line.coins >= 2 * self.owed(line.payer, line.payee, line.currency)

    @cached_property
    def transfers(self) -> list[Debt]:
        """The fewest that make everybody square."""
        return [
            Debt(*transfer, currency)
            for currency, balances in self.balances.items()
            for transfer in sorted(fewest_transfers(balances), key=lambda one: (name_key(one[0]), name_key(one[1])))
        ]


def fewest_transfers(balances: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Within a group people are matched in turn and not by amount, so that paying one debt leaves the others alone."""
    people, transfers = list(balances), []
    for group in square_groups(tuple(balances.values())):
        left = {people[index]: balances[people[index]] for index in sorted(group)}
        payers, payees = [name for name in left if left[name] < 0], [name for name in left if left[name] > 0]
        for payer in payers:
            for payee in payees:
                if coins := min(-left[payer], left[payee]):
                    left[payer] += coins
                    left[payee] -= coins
                    transfers.append((payer, payee, coins))
    return transfers
