"""A company on a phone by itself."""

from playwright.sync_api import expect

from tests.browser.table import enter
from tests.companies import company_file, owes
from tests.phone.test_alone import CRAWL


def test_a_company_plays_and_settles_with_no_server_and_offers_no_link_to_another_phone(used_handset):
    handset, page = used_handset, used_handset.page
    handset.bring(company_file(owes("Anna", "Boris", 100, pool=10)))
    company = page.url
    page.get_by_role("link", name="New game").tap()
    for name in ("Vera", "Anna", "Boris"):
        page.locator(".people").get_by_text(name).tap()
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("**/g/*/")
    enter(page, "Boris", "Misère", "0")
    page.goto(company)
    expect(page.locator(".live-game .leads .player")).to_have_text("Boris")

    page.get_by_role("link", name="Paid").tap()
    page.get_by_label("Amount").fill("40")
    page.get_by_role("button", name="Record it").tap()
    expect(page.locator(".debts b")).to_have_text("60 ₽")

    page.goto("settings/")
    page.get_by_label("Open a link").fill(company)
    page.get_by_role("button", name="Open", exact=True).tap()
    expect(page.locator(".debts b")).to_have_text("60 ₽")
    answers = page.evaluate(CRAWL, [company])
    assert {answer for address, answer in answers.items() if address.startswith(company)} == {200}
    assert f"{company}menu/" in answers
    assert f"{company}share/" not in answers
    assert "move/" not in handset.read(handset.url)
    assert "Boris" in handset.read(f"{company}season.pdf")
