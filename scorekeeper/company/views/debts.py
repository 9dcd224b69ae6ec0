"""Who owes whom, the ledger, and writing in it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from referee.debts import Debt, MoneyType
from referee.reasons import Refusal
from scorekeeper.company.access import CompanyLink, company_view
from scorekeeper.company.data import CompanyData, LivePage
from scorekeeper.company.forms import MoneyForm
from scorekeeper.company.ledger import ledger
from scorekeeper.company.storage import company_games, merges, money
from scorekeeper.company.tables import money_words
from scorekeeper.forms.entry import request_key
from scorekeeper.tickets import new_token
from scorekeeper.wording import fill, refusal_message
from scorekeeper.wording.money import money_line

LINES_ON_A_PAGE = 30


@require_safe
@company_view()
def debts(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    """`?name=` keeps to one person."""
    page = LivePage(request, company)
    data = page.data
    transfers, name = data.debts.transfers, data.find(request.GET.get("name", "")) or ""
    return page.render(
        "company/debts.html",
        name=name,
        seen=money.mark_of_debts(transfers),
        debts=[debt for debt in transfers if name in ("", debt.payer, debt.payee)],
        balances=[
            (person, coins[person], currency)
            for currency, coins in data.debts.balances.items()
            for person in sorted(coins, key=coins.__getitem__, reverse=True)
            if name in ("", person)
        ],
        doubts=data.doubts if company.keeper else [],
        unfinished=company_games.in_progress(company.stored).count(),
        page=Paginator(ledger(data, name), LINES_ON_A_PAGE).get_page(request.GET.get("page")),
    )


@company_view(keeper=True)
def record(request: HttpRequest, company: CompanyLink, type: MoneyType) -> HttpResponse:
    """The address may name the `payer`, the `payee` and the `currency`; the sum is then what is owed now."""
    data = CompanyData(company)
    currencies = _currencies(data)
    initial: dict[str, object] = {
        "key": new_token(),
        "after": money.last_pk(company.stored),
        "payer": data.find(request.GET.get("payer", "")),
        "payee": data.find(request.GET.get("payee", "")),
        "currency": data.debts.spelt(request.GET.get("currency", currencies[0] if currencies else "")),
        "day": timezone.localdate().isoformat() if type == MoneyType.PAID else "",
    }
    between = initial["payer"], initial["payee"], initial["currency"]
    owed = next((debt for debt in data.debts.transfers if (debt.payer, debt.payee, debt.currency) == between), None)
    if owed:
        initial["amount"] = money_words(owed.coins, "")
    form = MoneyForm(type, data.roster, data.people, data.debts, request.POST or None, initial)
    context = {"company": company, "form": form, "paid": type == MoneyType.PAID, "owed": owed, "currencies": currencies}
    if form.is_valid():
        line, answers = form.money, request.POST.copy()
        # With its questions answered it is still the same request.
        answers.pop("despite", None)
        answers.pop("meant", None)
        key = request_key(answers, type)
        seen = max(form.cleaned_data["after"], form.cleaned_data["despite"] or 0)
        far_above_debt = data.debts.is_far_above_debt(line) and form.cleaned_data["meant"] != key
        try:
            money.record(company.stored, line, key, seen, far_above_debt)
        except money.AlreadyThere as clash:
            context |= {"theirs": clash.line, "their_words": money_line(clash.line.money)}
        except money.FarAboveDebt:
            context |= {"too_much": line, "debt": data.debts.owed(line.payer, line.payee, line.currency), "key": key}
        except Refusal as refusal:
            form.add_error(None, refusal_message(refusal))
        else:
            messages.success(request, money_line(line))
            return redirect(company.to("debts"))
    return render(request, "company/money.html", context)


def _currencies(data: CompanyData) -> list[str]:
    """Those in use, the latest game's first; for a new company, that of its house rules."""
    played = [one.result.currency for one in reversed(data.games) if one.result and one.result.coins]
    agreed = [rules["currency"] for rules in data.company.stored.rules.values() if rules.get("currency")]
    return list(dict.fromkeys(map(data.debts.spelt, [*played[:1], *data.debts.balances, *agreed])))


@require_POST
@company_view(keeper=True)
def settle_all(request: HttpRequest, company: CompanyLink) -> HttpResponse:
    def transfers() -> list[Debt]:
        return CompanyData(company).debts.transfers

    # With none open, this is the second half of a double tap.
    if transfers():
        if money.settle_all(company.stored, transfers, request.POST.get("seen", "")):
            messages.success(request, _("Every debt is recorded as paid. “Undo all” in the ledger takes that back."))
        else:
            messages.error(request, _("The debts have changed meanwhile, so nothing was recorded. Look at them again."))
    return redirect(company.to("debts"))


@require_POST
@company_view(keeper=True)
def set_undone(request: HttpRequest, company: CompanyLink, number: int, undone: bool) -> HttpResponse:
    if (line := money.set_undone(company.stored, number, undone)) is None:
        raise Http404
    words = line.note if line.is_of_a_settling else money_line(line)
    messages.success(request, fill(_("Undone. {line}") if undone else _("Restored. {line}"), line=words))
    return redirect(company.to("debts"))


@require_POST
@company_view(keeper=True)
def set_merge_undone(request: HttpRequest, company: CompanyLink, number: int, undone: bool) -> HttpResponse:
    if merges.set_undone(company.stored, number, undone) is None:
        raise Http404
    words = _("What the other copy brought is undone.") if undone else _("What the other copy brought is restored.")
    messages.success(request, words)
    return redirect(company.to("debts"))


@require_POST
@company_view(keeper=True)
def keep_money_of_erased(request: HttpRequest, company: CompanyLink, number: int) -> HttpResponse:
    if not money.keep_money_of_erased(company.stored, number, note=_("From an erased game")):
        raise Http404
    messages.success(request, _("The game’s money counts again, as an opening balance."))
    return redirect(company.to("debts"))
