from tests.companies import company_file, owes
from tests.webkit.test_back import away_and_back


def test_who_came_and_a_part_payment_outlast_back(iphone, server):
    keep, _watch = server.store(company_file(owes("Anna", "Boris", 100)))
    iphone.goto(f"{keep}new/preference/")
    iphone.tap("Vera", "Anna", within=".people")
    away_and_back(iphone)
    iphone.expect_texts(".people [aria-pressed=true]", ["Anna", "Vera"])
    iphone.tap("Start the game")
    iphone.expect_texts("#standings .player", ["Vera", "Anna"])

    iphone.goto(keep)
    iphone.tap("Player")
    iphone.expect_texts(".person a", ["Anna", "Boris", "Vera"])
    iphone.tap("Paid")
    iphone.fill("[name=amount]", "40")
    away_and_back(iphone)
    iphone.tap("Record it")
    iphone.expect_texts(".debts b", ["60 ₽"])
    iphone.go_back()
    iphone.tap("Record it")
    iphone.expect_texts(".debts b", ["60 ₽"])
