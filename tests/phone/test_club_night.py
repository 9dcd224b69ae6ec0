"""A club night on a phone by itself."""

from playwright.sync_api import expect

from tests.phone.test_alone import CRAWL


def test_the_organizer_runs_a_night_with_no_server(used_handset):
    handset = used_handset
    page = handset.page
    page.goto(f"{handset.url}night/hearts/")
    page.get_by_label("Players", exact=True).fill("Anna, Boris, Vera, Gleb")
    page.get_by_role("button", name="Seat the first round").tap()
    page.get_by_role("link", name="Type the result").tap()
    for name, total in {"Anna": 12, "Boris": 42, "Vera": 52, "Gleb": 102}.items():
        page.get_by_label(name).fill(str(total))
    page.get_by_role("button", name="Save", exact=True).tap()
    page.get_by_role("button", name="Seat round 2").tap()
    expect(page.locator("h1")).to_contain_text("Round 2")
    night = page.url
    answers = page.evaluate(CRAWL, [night])
    assert {answer for address, answer in answers.items() if address.startswith(night)} == {200}
    assert (f"{night}menu/" in answers, f"{night}share/" in answers) == (True, False)
    assert "+40" in handset.read(f"{night}protocol.pdf")
