"""A page that is told to leave again and again, by its polls or retries, asks for the next page once."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import edit, headings
from tests.browser.table import tap
from tests.records import all_pass

# Polls and retries come every one or two seconds; no limit of patience is so short.
QUICKER_POLLS = """for (const name of ["setInterval", "setTimeout"]) {
    const real = window[name];
    window[name] = (work, delay) => real(work, delay >= 1000 && delay <= 2000 ? delay / 20 : delay);
}"""
# The requests would not show it soon: for its first seconds, Chromium folds a repeated one into the first.
COUNT_DEPARTURES = '() => { sessionStorage.left = ""; navigation.onnavigate = () => (sessionStorage.left += "|") }'


def hold_back(page, address):
    """Returns the list of the requests for it, none of which is answered until the test says so."""
    held = []
    page.evaluate(COUNT_DEPARTURES)
    page.route(address, lambda route: held.append(route))
    return held


def arrives_after_more(page, held, repeated):
    for _ in range(4):
        page.wait_for_event("request", lambda request: bool(held) and repeated in request.url)
    with page.expect_event("load"):
        held[-1].continue_()
    assert page.evaluate("sessionStorage.left") == "|"


def rename(page, game):
    page.goto(f"{game}set-up/")
    page.locator("[name=name_1]").fill("Anya")
    page.get_by_role("button", name="Save").tap()


def delete(page, game):
    page.goto(f"{game}menu/")
    page.get_by_role("button", name="Delete the game").tap()


@pytest.mark.parametrize(
    ("open_at", "change", "then"), [("", rename, "Anya"), ("", delete, "was deleted"), ("result/", rename, "Anya")]
)
def test_a_page_that_follows_another_phone(sit_down, open_at, change, then):
    first, second = sit_down(all_pass(2, 3, 5))
    second.add_init_script(QUICKER_POLLS)
    second.goto(first.url + open_at)
    held = hold_back(second, second.url)
    change(first, first.url)
    arrives_after_more(second, held, "/live/")
    expect(second.locator("main")).to_contain_text(then)


def test_a_correction_that_the_phones_copy_counts(sit_down):
    phone, _other = sit_down(all_pass(2, 3, 5))
    phone.add_init_script(QUICKER_POLLS)
    edit(phone)
    phone.get_by_role("button", name="Boris 3").tap()
    phone.route("**/write/deal/", lambda route: route.abort())
    with phone.expect_request("**/write/deal/") as sent:
        tap(phone, "4", "Save")
    held = hold_back(phone, lambda url: "/g/" in url and "/write/" not in url)
    # As the app does after every try that fails.
    phone.evaluate(
        """(id) => document.addEventListener("outbox:failed", () =>
            document.dispatchEvent(new CustomEvent("outbox:counted", { detail: [id] })))""",
        sent.value.post_data_json["stamp"],
    )
    arrives_after_more(phone, held, "/write/deal/")
    expect(headings(phone)).to_have_text(["All-pass"])
