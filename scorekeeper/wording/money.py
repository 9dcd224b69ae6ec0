"""A payment or an opening balance in words."""

from django.utils.translation import gettext as _

from referee.debts import Money, MoneyType, as_money
from scorekeeper.wording import fill, values


def money_line(line: Money) -> str:
    paid = line.type == MoneyType.PAID
    words = _("Paid: {payer} → {payee}, {sum}.") if paid else _("Opening balance: {payer} → {payee}, {sum}.")
    return fill(words, payer=line.payer, payee=line.payee, sum=values.money(as_money(line.coins), line.currency))
