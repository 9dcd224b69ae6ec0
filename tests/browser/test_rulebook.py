import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.table import start_game


def test_an_argument_is_settled_by_typing_a_word(phone):
    start_game(phone, convention="Leningrad")
    phone.get_by_role("link", name="Menu").tap()
    phone.get_by_role("link", name="Rules", exact=True).tap()
    phone.get_by_role("searchbox").press_sequentially("misere")
    expect(phone.locator("#tally")).to_contain_text("Glossary: 1")
    expect(phone.get_by_text("or else 20 to the mountain")).to_be_visible()
    expect(phone.get_by_role("searchbox")).to_be_focused()
    phone.get_by_role("link", name="Bidding").first.tap()
    expect(phone.get_by_text("The ladder of bids")).to_be_in_viewport()


def test_the_rules_are_searched_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/rules/?game=hearts&players=2")
    phone.get_by_role("searchbox").fill("MOON")
    phone.get_by_role("button", name="Find").tap()
    expect(phone.get_by_text("everyone else gets 22 points")).to_be_visible()


@pytest.mark.parametrize("address", ["", "?game=bleaktrick", "?q=talon", "glossary/", "conventions/", "bullet/"])
def test_a_page_fits_the_phone_at_double_text_size_and_has_no_serious_fault(phone, address):
    phone.goto(f"/rules/{address}")
    phone.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert serious_faults(phone) == []
    for size in ("100%", "200%"):
        phone.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
