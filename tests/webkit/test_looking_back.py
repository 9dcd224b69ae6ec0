"""Looking back at a deal and settling a claim, in Safari's engine."""

from urllib.parse import urlencode

from selenium.webdriver.support.select import Select

from tests.phone.test_alone import KOVALEVSKAYA
from tests.referee.test_analysis import HANDS


def test_the_cards_and_the_choice_outlast_back_from_the_review(iphone):
    iphone.goto("look-back/?layouts=3")
    for card in f"{HANDS[0]} 8D AH".split():
        iphone.click(f".picker [value='{card}']")
    for card in ("7H", "AH"):
        iphone.click(f".thrown [value='{card}']")
    Select(iphone.driver.find_element("name", "bid")).select_by_value("7S")
    iphone.tap("Look back")
    iphone.expect_words(".headline", "7♠ was too modest")
    iphone.go_back()
    iphone.expect_texts(".thrown [aria-pressed=true]", ["7♥", "A♥"])
    assert iphone.value("[name=bid]") == "7S"


def test_the_cards_and_the_contract_outlast_back_from_a_claims_verdict(iphone):
    iphone.goto(f"claim/?{urlencode(KOVALEVSKAYA | {'bid': '6S'})}")
    Select(iphone.driver.find_element("name", "bid")).select_by_value("misere")
    iphone.tap("Verdict")
    iphone.expect_words("#verdict", "takes 1 trick")
    iphone.go_back()
    iphone.expect(lambda: iphone.value("[name=bid]"), "misere")
    iphone.tap("Verdict")
    iphone.expect_words("#verdict", "takes 1 trick")
