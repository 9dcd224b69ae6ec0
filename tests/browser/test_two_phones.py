"""All on a plain-http network, where there is no service worker to help."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOME_NETWORK
from tests.browser.reading import deals, edit, headings
from tests.browser.table import enter, results, shows_nothing_waiting, tap, wait_for_version, wait_until_sent
from tests.records import all_pass

CAUGHT = ["−66", "+33", "+33"]


def expect_deals(page, *newest_first):
    """Once nothing waits on this phone."""
    wait_until_sent(page)
    listing = page.context.new_page()
    listing.goto(f"{page.url}deals/")
    expect(headings(listing)).to_have_text(newest_first)
    listing.close()


def test_a_watcher_sees_each_deal_but_has_nothing_to_change_it_with(sit_down):
    keeper, watcher = sit_down(watching=True)
    enter(keeper, "Anna", "Misère", "1")
    expect(results(watcher)).to_have_text(CAUGHT)
    expect(watcher.locator("#deal, #tools, a:text-is('Edit')")).to_have_count(0)
    assert watcher.goto(f"{watcher.url}write/deal/").status == 403


def test_an_update_keeps_the_scroll_position_and_a_half_filled_form(sit_down):
    first, second = sit_down(*[all_pass(2, 3, 5)] * 4)
    tap(second, "Vera", "8♥")
    second.evaluate("scrollTo(0, 150)")
    top = second.locator("#sheet").bounding_box()["y"]
    enter(first, "Anna", "Misère", "1")
    wait_for_version(second, 5)
    assert second.evaluate("scrollY") > 0
    assert second.locator("#sheet").bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(second.locator(".chips button")).to_have_text(["Vera", "8♥"])
    expect(second.get_by_text("The sheet has changed since you began")).to_be_visible()


def test_an_idle_form_follows_the_deal_round(sit_down):
    first, second = sit_down(players=4)
    enter(first, "Boris", "Misère", "0")
    wait_for_version(second, 1)
    enter(second, "Anna", "Misère", "0")
    expect(deals(second)).to_contain_text("dealer: Boris")


def test_a_corrected_name_reaches_the_other_phones_form(sit_down):
    first, second = sit_down()
    tap(second, "Anna")
    expect(second.locator(".chips button")).to_have_text(["Anna"])
    first.goto(f"{first.url}set-up/")
    first.locator("[name=name_1]").fill("Anya")
    first.get_by_role("button", name="Save").tap()
    expect(second.locator(".chips button")).to_have_text(["Anya"])


@pytest.mark.parametrize(
    ("choice", "sheet"),
    [
        ("Keep the sheet, drop mine", ["Anna: misère"]),
        ("Write mine in its place", ["Vera: misère"]),
        ("Add mine as the next: Deal 2", ["Vera: misère", "Anna: misère"]),
    ],
)
def test_the_second_phone_to_enter_a_deal_chooses(sit_down, choice, sheet):
    first, second = sit_down()
    tap(second, "Vera", "Misère", "2")
    enter(first, "Anna", "Misère", "1")
    tap(second, "Save")
    expect(second.locator(".conflict dd").first).to_contain_text("Anna: misère")
    second.get_by_text(choice).tap()
    expect(second.locator("#deal")).to_be_visible()
    expect_deals(second, *sheet)
    expect(headings(first)).to_have_text(sheet[:1])
    enter(second, "All-pass", "2", "3")


def test_the_second_phone_to_edit_a_deal_chooses(sit_down):
    phones = sit_down(all_pass(2, 3, 5))
    for page, count in zip(phones, "41", strict=True):
        edit(page)
        page.get_by_role("button", name="Boris 3").tap()
        tap(page, count)
    first, second = phones
    tap(first, "Save")
    expect(deals(first)).to_contain_text("Boris 4")
    tap(second, "Save")
    expect(second.locator(".conflict dd").first).to_contain_text("Boris 4")
    second.get_by_text("Write mine in its place").tap()
    expect(deals(second)).to_contain_text("Boris 1")


def test_deals_saved_offline_wait_visibly_and_are_sent_once_in_order(sit_down):
    keeper, watcher = sit_down(players=4, watching=True)
    keeper.context.set_offline(True)
    tap(keeper, "Boris", "Misère", "1", "Save")
    tap(keeper, "Anna", "6♠", "Both pass", "Save")
    expect(keeper.locator(".pending b")).to_have_text(["Boris · Misère · took 1", "Anna · 6♠ · Both pass"])
    expect(keeper.locator("#connection")).to_contain_text("No connection")
    signal_came_back = datetime.now(UTC)
    with keeper.expect_request(lambda request: "/write/" in request.url) as sent:
        keeper.context.set_offline(False)
    assert datetime.fromisoformat(sent.value.post_data_json["written_at"]) < signal_came_back
    expect(keeper.locator(".pending")).to_have_count(0)
    expect_deals(keeper, "Anna: 6♠", "Boris: misère")
    expect(watcher.locator(".facts .dealer dd")).to_contain_text("Vera")


def test_a_deal_outlives_its_closed_tab(sit_down):
    keeper, watcher = sit_down(watching=True)
    browser, address = keeper.context, keeper.url
    browser.set_offline(True)
    tap(keeper, "Anna", "Misère", "1", "Save")
    keeper.close()
    browser.set_offline(False)
    browser.new_page().goto(address)
    expect(results(watcher)).to_have_text(CAUGHT)


def test_a_deal_whose_confirmation_was_lost_is_not_doubled(sit_down, server):
    keeper, watcher = sit_down(watching=True)

    def lose_the_answer(route):
        headers = route.request.all_headers() | {"origin": server.url}
        assert route.fetch(url=route.request.url.replace(HOME_NETWORK, "127.0.0.1"), headers=headers).ok
        route.abort()

    keeper.route("**/write/deal/", lose_the_answer, times=2)
    tap(keeper, "Anna", "Misère", "1", "Save")
    expect(keeper.locator(".pending")).to_have_count(1)
    expect(keeper.locator(".pending")).to_have_count(0)
    expect(headings(watcher)).to_have_text(["Anna: misère"])


def test_a_server_in_trouble_says_why_and_the_deal_stays_on_the_phone(sit_down):
    keeper, _other = sit_down()
    full = {"status": 503, "body": "The disk is full.", "headers": {"X-Scorekeeper": "1"}}
    keeper.route("**/write/deal/", lambda route: route.fulfill(**full))
    tap(keeper, "Anna", "Misère", "1", "Save")
    expect(keeper.locator(".pending")).to_contain_text("The disk is full.")
    keeper.unroute("**/write/deal/")
    expect(results(keeper)).to_have_text(CAUGHT)


def test_two_phones_that_both_kept_score_apart_double_nothing(sit_down):
    first, second = sit_down()
    second.context.set_offline(True)
    for declarer in ("Anna", "Boris"):
        enter(first, declarer, "Misère", "1")
        tap(second, declarer, "Misère", "1", "Save")
    second.context.set_offline(False)
    expect(second.locator("#messages")).to_contain_text("on the sheet already")
    shows_nothing_waiting(second)
    expect_deals(second, "Boris: misère", "Anna: misère")


def test_a_bleaktrick_round_goes_on_offline(sit_down):
    keeper, watcher = sit_down(game="bleaktrick", watching=True)
    keeper.context.set_offline(True)
    for keys in (("Anna", "9"), ("Boris", "6"), ("Vera", "4")):
        tap(keeper, *keys)
    keeper.context.set_offline(False)
    expect(watcher.locator(".round dd")).to_have_text(["4", "Vera", "8"])
    expect(headings(watcher)).to_have_count(1)


def test_a_waiting_deal_that_is_taken_back_returns_to_the_form(sit_down):
    keeper, watcher = sit_down(watching=True)
    keeper.context.set_offline(True)
    tap(keeper, "Anna", "Misère", "3", "Save")
    keeper.get_by_role("button", name="Take back").tap()
    keeper.get_by_role("button", name="took 3").tap()
    keeper.context.set_offline(False)
    enter(keeper, "1")
    expect(results(watcher)).to_have_text(CAUGHT)


def test_a_refused_deal_returns_to_the_form_with_its_cause(sit_down):
    keeper, _other = sit_down()
    refusal = {"status": 422, "body": "A game can hold no more.", "headers": {"X-Scorekeeper": "1"}}
    keeper.route("**/write/deal/", lambda route: route.fulfill(**refusal))
    tap(keeper, "Vera", "Misère", "1", "Save")
    expect(keeper.locator("[data-problem] span")).to_have_text("A game can hold no more.")
    expect(keeper.locator(".chips button")).to_have_text(["Vera", "Misère", "took 1"])


def test_only_the_last_waiting_deal_can_be_taken_back_and_it_wins_over_a_begun_one(sit_down):
    keeper, _watcher = sit_down(watching=True)
    keeper.context.set_offline(True)
    tap(keeper, "Anna", "Misère", "1", "Save", "Boris", "Misère", "2", "Save", "Vera")
    expect(keeper.locator(".pending")).to_have_count(2)
    keeper.get_by_role("button", name="Take back").tap()
    tap(keeper, "Save")
    keeper.context.set_offline(False)
    expect_deals(keeper, "Boris: misère", "Anna: misère")


def test_a_half_entered_deal_is_not_doubled_when_somebody_joins(sit_down):
    first, second = sit_down()
    tap(second, "Vera", "Misère", "1")
    enter(first, "Vera", "Misère", "1")
    first.goto(f"{first.url}write/join/")
    first.get_by_label("Name", exact=True).fill("Gleb")
    first.get_by_role("button", name="Save").tap()
    expect(second.locator("[name=who]")).to_have_count(5)
    tap(second, "Save")
    expect(second.locator(".conflict dd").first).to_contain_text("Vera: misère")
