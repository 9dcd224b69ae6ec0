"""A server whose answers take long: what is on its way is neither abandoned nor done twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import edit, headings
from tests.browser.table import results, shows_nothing_waiting, tap, wait_for_version
from tests.records import all_pass, record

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


def test_a_rematch_is_not_abandoned_for_the_news_of_it(phone, server):
    game, _watch = server.store(record(all_pass(2, 3, 5), {"type": "end"}))
    phone.add_init_script(QUICKER_POLLS)
    phone.goto(f"{game}result/")
    held, phone_is_told = hold_back(phone, "**/rematch/"), {"HX-Refresh": "true", "X-Scorekeeper": "1"}
    phone.route("**/live/*", lambda route: route.fulfill(headers=phone_is_told) if held else route.continue_())
    phone.get_by_role("button", name="Rematch").evaluate("key => setTimeout(() => [1, 2].map(() => key.click()))")
    for _ in range(4):
        phone.wait_for_event("request", lambda request: bool(held) and "/live/" in request.url)
    phone.unroute("**/live/*")
    held[0].continue_()
    expect(results(phone)).to_have_text(["0", "0", "0"])
    assert len(held) == 1


def test_a_deal_that_is_taken_back_too_late_says_so_and_is_not_doubled(phone, server):
    game, _watch = server.store(record())
    phone.goto(game)
    held = hold_back(phone, "**/write/deal/")
    tap(phone, "Anna", "Misère", "1", "Save")
    phone.get_by_role("button", name="Take back").tap()
    held[-1].continue_()
    phone.unroute("**/write/deal/")
    expect(phone.get_by_text("That had already reached the server")).to_be_visible()
    expect(phone.get_by_role("button", name="This is the next one")).to_be_hidden()
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.get_by_text("That had already reached the server")).to_be_hidden()
    phone.get_by_role("button", name="took 1").tap()
    tap(phone, "2", "Save")
    wait_for_version(phone, 3)
    assert [deal["tricks"] for deal in phone.request.get(f"{game}record.json").json()["entries"]] == [2]


def test_a_row_that_was_opened_stays_open_when_the_answer_to_its_save_comes_after_the_poll(phone, server):
    phone.goto(server.store(record())[0])
    held = hold_back(phone, "**/write/deal/")
    tap(phone, "Anna", "Misère", "1", "Save")
    phone.wait_for_event("request", lambda request: bool(held) and "/live/" in request.url)
    answer = held[0].fetch()
    wait_for_version(phone, 1)
    phone.locator("ul.deals summary").tap()
    expect(phone.locator(".pending")).to_be_visible()
    held[0].fulfill(response=answer)
    phone.unroute("**/write/deal/")
    shows_nothing_waiting(phone)
    assert phone.get_by_role("link", name="Edit").is_visible()


def test_points_that_are_saved_again_after_a_reload_are_given_once(phone):
    phone.goto("night/preference/")
    phone.get_by_label("Players", exact=True).fill("Anna, Boris, Vera")
    phone.get_by_role("button", name="Seat the first round").tap()
    phone.wait_for_url("**/t/*/")
    phone.goto(f"{phone.url}points/")
    phone.get_by_label("Player").select_option("Anna")
    phone.get_by_label("Points", exact=True).fill("2")
    phone.get_by_label("Reason").fill("Late")
    send = "form => fetch('', { method: 'POST', body: new FormData(form) }).then(({ ok }) => ok)"
    assert phone.locator("form[data-draft]").evaluate(send)
    phone.reload()
    with phone.expect_event("load"):
        phone.get_by_role("button", name="Save").tap()
    expect(phone.get_by_role("button", name="Withdraw")).to_have_count(1)
