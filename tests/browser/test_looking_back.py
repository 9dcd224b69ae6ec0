"""Looking back at a deal, on a real server."""

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.test_claim import press
from tests.referee.test_analysis import HANDS


def test_a_deal_is_tapped_in_and_stop_keeps_the_early_figures(phone, server):
    phone.goto(f"{server.url}/look-back/?layouts=2000")
    for card in f"{HANDS[0]} 8D AH {HANDS[1]}".split():
        phone.locator(f".picker [value='{card}']").tap()
    for card in ("7D", "7H", "AH"):
        phone.locator(f".thrown [value='{card}']").tap()
    phone.get_by_label("The contract").select_option("7S")
    phone.reload()
    expect(phone.locator(".thrown [aria-pressed=true]")).to_have_text(["7♥", "A♥"])
    press(phone, "Look back")
    expect(phone.get_by_text("So far: 7♠ was too modest")).to_be_visible(timeout=60_000)
    press(phone, "Stop")
    expect(phone.get_by_text("Stopped early")).to_be_visible()
    expect(phone.get_by_role("heading", name="7♠ was too modest: 9♠ is made in all")).to_be_visible()
    assert not serious_faults(phone)
