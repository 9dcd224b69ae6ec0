"""Payments and opening balances: each recorded once, and never removed."""

from collections.abc import Callable, Sequence

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from referee.company_record import MOST_MONEY_LINES, Unsound
from referee.currencies import currency_key
from referee.debts import Debt, Money, MoneyType, fewest_transfers, settling_note
from referee.reasons import Refusal
from scorekeeper.company.models import Company, MoneyLine
from scorekeeper.company.storage import members
from scorekeeper.company.storage.companies import locked
from scorekeeper.copies.marks import mark_of


class AlreadyThere(Exception):
    """A line between the same two people was written after the form was opened."""

    def __init__(self, line: MoneyLine) -> None:
        self.line = line


class FarAboveDebt(Exception):
    """The payment is new, and the user has yet to say that he means it."""


def lines(company: Company) -> Sequence[MoneyLine]:
    return tuple(company.money.order_by("pk").iterator())


def standing(company: Company) -> tuple[Money, ...]:
    """All that is not undone."""
    return _money_of(company.money.filter(undone=False))


def _money_of(stored: QuerySet[MoneyLine]) -> tuple[Money, ...]:
    rows = stored.order_by("pk").values_list(*Money._fields).iterator()
    return tuple(Money(MoneyType(type), *rest) for type, *rest in rows)


def last_pk(company: Company) -> int:
    return int(company.money.aggregate(last=Max("pk", default=0))["last"])


def record(company: Company, money: Money, request_key: str, seen: int, far_above_debt: bool = False) -> None:
    """A repeated request adds nothing, but brings its line back if that was undone.

    `seen` is the pk of the last line that the form knew of. Raises `AlreadyThere`, `FarAboveDebt` or a `Refusal`.
    """
    with locked(company) as company:
        own = company.money.filter(request_key=request_key)
        if own.filter(undone=False).exists():
            return
        who = members.roster(company).who

        def between(line: Money) -> tuple[str, str, str]:
            return who(line.payer), who(line.payee), currency_key(line.currency)

        for unseen in company.money.filter(pk__gt=seen, type=money.type, undone=False).order_by("-pk"):
            if between(unseen.money) == between(money):
                raise AlreadyThere(unseen)
        if far_above_debt:
            raise FarAboveDebt
        if not own.update(undone=False, **money._asdict()):
            _check_room(company, 1)
            MoneyLine.objects.create(company=company, request_key=request_key, **money._asdict())


def settle_all(company: Company, transfers: Callable[[], Sequence[Debt]], seen: str) -> bool:
    """Record every open transfer as paid, if they still have the `mark_of_debts` that the page showed."""
    with locked(company) as company:
        debts, now = transfers(), timezone.localtime()
        if mark_of_debts(debts) != seen:
            return False
        _check_room(company, len(debts))
        note = settling_note(_("All settled"), now.time())
        paid = (Money(MoneyType.PAID, *debt, now.date(), note) for debt in debts)
        MoneyLine.objects.bulk_create(MoneyLine(company=company, **line._asdict()) for line in paid)
        return True


def mark_of_debts(debts: Sequence[Debt]) -> str:
    return mark_of(repr(list(debts)), size=22)


def keep_money_of_erased(company: Company, erased_pk: int, note: str) -> bool:
    """Make opening balances of an erased game's money, once. Whether the company has such a game."""
    with locked(company) as company:
        erased = company.erased_games.filter(pk=erased_pk).first()
        if erased and not erased.money_kept:
            transfers = fewest_transfers(erased.settled["coins"])
            _check_room(company, len(transfers))
            currency, day = erased.settled["currency"], timezone.localdate(erased.started_at)
            for payer, payee, coins in transfers:
                line = Money(MoneyType.OPENING, payer, payee, coins, currency, day, note)
                MoneyLine.objects.create(company=company, **line._asdict())
            company.erased_games.filter(pk=erased_pk).update(money_kept=True)
        return erased is not None


def set_undone(company: Company, pk: int, undone: bool) -> Money | None:
    """With all the other lines of its settling, if it is of one. None if the company has no such line."""
    with locked(company) as company:
        line = company.money.filter(pk=pk).first()
        if line is None:
            return None
        settling = {"type": line.type, "day": line.day, "note": line.note}
        together = settling if line.money.is_of_a_settling else {"pk": pk}
        company.money.filter(**together).update(undone=undone)
        return line.money


def _check_room(company: Company, more: int) -> None:
    if company.money.count() + more > MOST_MONEY_LINES:
        raise Refusal(Unsound.TOO_MUCH_MONEY(most=MOST_MONEY_LINES))
