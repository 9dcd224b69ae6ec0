"""The auction, the single questions and legal play, by taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.table import enter, results
from tests.records import record

SMALL_TARGETS = """() => [...document.querySelectorAll("#asking :is(button, a, summary, .key)")]
    .filter((key) => key.checkVisibility() && Math.min(key.offsetWidth, key.offsetHeight) < 44)
    .map((key) => key.textContent)"""


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def say(page, *names):
    for name in names:
        before = page.locator("#asking").element_handle()
        expect(key(page, name)).to_be_in_viewport()
        key(page, name).tap()
        before.wait_for_element_state("hidden")


def test_an_auction_is_followed_corrected_and_written_as_a_deal(phone, server):
    keep, _watch = server.store(record())
    phone.goto(f"{keep}auction/")
    say(phone, "6♠", "6♣", "6♦", "Back", "Pass", "Here", "Pass")
    phone.reload()
    expect(phone.locator("#turn")).to_contain_text("Boris wins the bidding: 6♣")
    phone.get_by_role("link", name="Write the deal").tap()
    expect(phone.get_by_role("radio", name="6♣")).to_be_visible()
    expect(phone.get_by_role("radio", name="6♠")).to_be_hidden()
    enter(phone, "7♥", "Both pass")
    expect(results(phone).nth(1)).to_have_text("+27")

    expect(phone.locator("#standings")).to_have_attribute("data-state", re.compile(r'"progress": \[1, 0\]'))
    phone.go_back()
    expect(phone.locator("#turn")).to_contain_text("Vera speaks")
    expect(phone.locator("#set-up-summary")).to_have_text("Dealer: Boris")


@pytest.mark.parametrize(
    ("calls", "taps", "written"),
    [
        (["Misère", "9♠", "Pass", "Misère without the talon", "Pass"], ["0"], {"type": "misere", "no_talon": True}),
        (["Pass", "6♠ blind", "Pass"], ["7♠", "Both pass"], {"declarer": "Vera", "blind": True}),
        (["Blind pass", "Pass", "Pass"], ["2", "3"], {"type": "all-pass", "blind": True}),
    ],
)
def test_how_the_auction_ended_reaches_the_sheet(phone, server, calls, taps, written):
    keep, _watch = server.store(record(convention="classic"))
    phone.goto(f"{keep}auction/")
    say(phone, *calls)
    phone.get_by_role("link", name="Write the deal").tap()
    enter(phone, *taps)
    (entry,) = phone.request.get(f"{keep}record.json").json()["entries"]
    assert written.items() <= entry.items()


def test_taps_that_outrun_the_network_all_count(phone):
    phone.goto("/play/?trumps=H")
    phone.evaluate("['AS', 'KS', '9D', '8H'].forEach((card) => document.getElementById(`pick-${card}`).click())")
    expect(phone.locator("#answer")).to_contain_text("Allowed instead: 8♥")


def test_a_tap_without_a_network_says_so_and_loses_nothing(phone):
    phone.goto("/auction/?calls=6S")
    phone.context.set_offline(True)
    key(phone, "6♣").tap()
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    phone.context.set_offline(False)
    say(phone, "6♣")
    expect(phone.locator("#turn")).to_contain_text("Third hand speaks")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_the_keyboard_keeps_its_place(phone):
    phone.goto("/auction/")
    key(phone, "6♠").press("Enter")
    expect(key(phone, "6♣")).to_be_focused()
    expect(phone.locator("#announced")).to_contain_text("Second hand speaks")


def test_the_questions_are_answered_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/questions/?question=name")
    key(phone, "7♥").tap()
    expect(key(phone, "Change")).to_be_visible()
    key(phone, "7♦").tap()
    expect(phone.locator("#answer")).to_contain_text("No, 7♦ may not be named.")


@pytest.mark.parametrize(
    "address",
    [
        "/auction/?convention=classic&jump_bids=on&calls=6S",
        "/questions/?convention=classic&contract=7H",
        "/play/?trumps=H&trick=AS.KS&card=9D&hand=8H&into=hand",
        "/play/?game=hearts&trick=AS",
    ],
)
def test_the_screens_fit_a_phone_and_have_no_serious_fault_of_access(phone, address):
    phone.goto(address)
    phone.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    assert phone.evaluate(SMALL_TARGETS) == []
    assert serious_faults(phone) == []
    for size in ("100%", "200%"):
        phone.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_taps_that_come_before_the_answer_are_answered_in_turn(phone, server):
    keep, _watch = server.store(record())
    phone.goto(f"{keep}auction/")
    phone.evaluate("""() => {
        const form = document.getElementById("asking");
        for (const call of ["6S", "pass", "pass"]) form.requestSubmit(form.querySelector(`[value="${call}"]`));
    }""")
    expect(phone.locator("#turn")).to_contain_text("Boris wins the bidding: 6♠")
