import random
from collections import Counter
from functools import cache

import pytest

from referee.company_record import read_company, summary
from referee.debts import Debts, Money, MoneyType
from referee.roster import Roster
from referee.square_groups import square_groups
from tests.companies import company_file, opening, owes, paid, random_company


def debts(*games, **more):
    found = summary(*read_company(company_file(*games, **more)).settle())["debts"]
    return [(debt["from"], debt["to"], debt["amount"], debt["currency"]) for debt in found]


def owing(balances):
    """Debts in which each has this balance, by way of a banker who ends up square."""
    lines = [Money(MoneyType.OPENING, "bank", name, coins) for name, coins in balances.items()]
    return Debts(Roster(), [], lines)


def cleared_by(transfers):
    balances = Counter()
    for payer, payee, coins, _currency in transfers:
        assert coins > 0
        balances.update({payer: -coins, payee: coins})
    return dict(balances)


def test_a_debt_carries_across_evenings_and_passes_down_a_chain():
    assert debts(owes("Anna", "Boris", 100), owes("Boris", "Vera", 100)) == [("Anna", "Vera", "100.00", "₽")]


def test_an_opening_balance_adds_to_a_debt_and_a_payment_reduces_it():
    money = [opening("Anna", "Boris", "120"), paid("Anna", "Boris", "100,01")]
    assert debts(owes("Anna", "Boris", 5), money=money) == [("Anna", "Boris", "24.99", "₽")]


def test_paying_too_much_turns_the_debt_round():
    assert debts(owes("Anna", "Boris", 5), money=[paid("Anna", "Boris", 8)]) == [("Boris", "Anna", "3.00", "₽")]


def test_currencies_are_kept_apart_but_their_case_is_not():
    games = [
        owes("Anna", "Boris", 5, currency="eur"),
        owes("Boris", "Anna", 7),
        owes("Anna", "Boris", 1, currency="EUR"),
    ]
    assert debts(*games) == [("Anna", "Boris", "6.00", "eur"), ("Boris", "Anna", "7.00", "₽")]


@pytest.mark.parametrize(("owed_in", "paid_in"), [("€", "EUR"), ("eur", "€"), ("₽", "руб."), ("руб", "RUB"), ("€", "")])
def test_a_payment_in_another_spelling_or_in_no_currency_pays_the_debt(owed_in, paid_in):
    money = [paid("Anna", "Boris", 60, currency=paid_in)]
    assert debts(owes("Anna", "Boris", 100, currency=owed_in), money=money) == [("Anna", "Boris", "40.00", owed_in)]


def test_a_payment_in_no_currency_goes_to_the_debt_that_the_payer_has():
    games = [owes("Boris", "Anna", 7, currency="€"), owes("Anna", "Boris", 9)]
    money = [paid("Anna", "Boris", 4, currency="")]
    assert debts(*games, money=money) == [("Boris", "Anna", "7.00", "€"), ("Anna", "Boris", "5.00", "₽")]


def test_a_payment_in_no_currency_stays_with_games_in_none():
    games = [owes("Anna", "Boris", 7, currency="€"), owes("Anna", "Boris", 9, currency="")]
    assert debts(*games, money=[paid("Anna", "Boris", 9, currency="")]) == [("Anna", "Boris", "7.00", "€")]


def test_a_rename_does_not_change_who_pays_whom():
    money = [opening("Anna", "Vera", 70), opening("Boris", "Gleb", 40), opening("Boris", "Vera", 10)]
    before = debts(money=money)
    after = debts(money=money, members=[{"name": "Zoe", "aliases": ["Anna"]}])
    assert sorted((payer.replace("Zoe", "Anna"), *rest) for payer, *rest in after) == sorted(before)


def test_games_without_a_stake_or_an_end_make_no_debt():
    unfinished = owes("Anna", "Boris", 5)
    unfinished["entries"].pop()
    assert debts(unfinished, owes("Anna", "Boris", 5, stake=None)) == []


def test_a_debt_under_an_alias_is_the_members():
    members = [{"name": "Lyova", "aliases": ["Leva"]}]
    games = [owes("Anna", name, 10, players=["Anna", name]) for name in ("LEVA", "Lyova")]
    assert debts(*games, members=members, money=[paid("Anna", "leva", 5)]) == [("Anna", "Lyova", "15.00", "₽")]


def test_each_game_is_rounded_to_the_coin_as_its_own_result_page_shows_it():
    assert debts(*[owes("Anna", "Boris", 1, stake="0.014")] * 10) == [("Anna", "Boris", "0.10", "₽")]


def test_two_tables_that_are_square_in_themselves_pay_nothing_across():
    balances = dict(zip("ABCDEFG", [-900, 500, 400, -800, 300, 300, 200], strict=True))
    assert len(owing(balances).transfers) == 5


def test_a_part_payment_leaves_the_other_transfers_as_they_were():
    balances = {"Anna": -7001, "Boris": -5000, "Vera": 8000, "Gleb": 4001}
    first, *others = owing(balances).transfers
    balances[first.payer] += 3900
    balances[first.payee] -= 3900
    assert owing(balances).transfers == [first._replace(coins=first.coins - 3900), *others]


def most_groups(values):
    @cache
    def best(mask):
        bits = [bit for bit in range(len(values)) if mask >> bit & 1]
        return bits and (sum(values[bit] for bit in bits) == 0) + max(best(mask ^ 1 << bit) or 0 for bit in bits)

    return best((1 << len(values)) - 1) or 0


@pytest.mark.parametrize("spread", [4, 12, 60])
def test_no_exhaustive_search_finds_fewer_transfers(spread):
    dice = random.Random(spread)
    for _case in range(40):
        values = [dice.randint(-spread, spread) for _player in range(dice.randint(1, 9))]
        balances = {f"p{number}": coins for number, coins in enumerate([*values, -sum(values)]) if coins}
        transfers = owing(balances).transfers
        assert cleared_by(transfers) == balances
        assert len(transfers) == len(balances) - most_groups(list(balances.values()))


def test_six_tables_of_four_are_found_among_twenty_four_people():
    dice, values = random.Random(1), []
    for _table in range(6):
        three = [dice.randint(-90_000, 90_000) for _player in range(3)]
        values += [*three, -sum(three)]
    dice.shuffle(values)
    assert sorted(map(len, square_groups(tuple(values)))) == [4] * 6


def test_a_club_too_large_to_search_is_still_cleared():
    dice = random.Random(2)
    values = [dice.randint(1, 5000) * dice.choice([-1, 1]) for _player in range(120)]
    balances = {f"p{number}": coins for number, coins in enumerate([*values, -sum(values)])}
    transfers = owing(balances).transfers
    assert cleared_by(transfers) == balances
    assert len(transfers) < len(balances)


@pytest.mark.parametrize("seed", range(12))
def test_debts_add_up_to_zero_and_paying_them_leaves_none(seed):
    data = random_company(random.Random(seed))
    _standings, owed = read_company(data).settle()
    assert owed.transfers
    for currency, balances in owed.balances.items():
        assert sum(balances.values()) == 0
        assert cleared_by(debt for debt in owed.transfers if debt.currency == currency) == balances
    data["money"] += [debt | {"type": "paid"} for debt in summary({}, owed)["debts"]]
    assert read_company(data).settle()[1].transfers == []
