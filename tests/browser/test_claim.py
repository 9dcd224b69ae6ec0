import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.table import enter, tap, touch
from tests.processes import direct
from tests.records import record

# Kovalevskaya's misère. The defender on lead catches it, but only by leading a diamond.
LEADER = "QS JS 9C 7C KD QD JD 10D JH 7H"
DECLARER = "10S 9S 8S 7S 8C 9D 8D 7D 9H 8H"
THIRD = "AS KS QC JC 10C AD AH KH QH 10H"
DISCARD = "AC KC"


def pick(page, *hands):
    for card in " ".join(hands).split():
        key = page.locator(f".picker .playing-card[value='{card}']")
        expect(key).to_be_in_viewport(ratio=1)
        touch(key)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).tap()


def held(page, pile):
    return set(page.locator(f"[name={pile}]").input_value().split())


@pytest.fixture
def misere(phone, server):
    """The keeper's phone once Vera has bid misère; Boris is on lead. It counts the taps from here on."""
    keep, _watch = server.store(record())
    phone.add_init_script("addEventListener('touchend', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)")
    phone.goto(keep)
    tap(phone, "Vera", "Misère")
    phone.evaluate("sessionStorage.taps = 0")
    return keep


def test_kovalevskayas_misere_is_entered_judged_doubted_and_recorded(phone, misere):
    press(phone, "Settle a claim")
    expect(phone.get_by_text("Tap the cards of this hand: Boris")).to_be_visible()
    phone.context.set_offline(True)
    pick(phone, LEADER, THIRD, DISCARD)
    phone.context.set_offline(False)
    press(phone, "Verdict")
    verdict = phone.locator("#verdict")
    expect(verdict).to_contain_text("Vera takes 1 trick")
    # One under the limit of 25, since a contract also takes a tap for the defense.
    assert phone.evaluate("sessionStorage.taps") == "24"
    expect(verdict).to_contain_text("Best: K♦, Q♦, J♦, 10♦.")
    expect(verdict).to_contain_text("everyone sees all the cards")

    press(phone, "7♣: 0 tricks")
    expect(phone.locator("#trial")).to_contain_text("Played this way, Vera takes 0 tricks.")
    expect(phone.locator(".tricks b")).to_have_text(["7♣", "8♣"])
    press(phone, "Take the card back")
    expect(phone.locator("#trial")).to_have_count(0)

    press(phone, "Record 1 trick")
    expect(phone.locator("#deal .preview")).to_contain_text("Vera")
    enter(phone)
    (deal,) = json.load(direct.open(f"{misere}record.json"))["entries"]
    assert (deal["type"], deal["declarer"], deal["tricks"]) == ("misere", "Vera", 1)
    hands = [set(hand.split()) for hand in deal["position"]["hands"]]
    assert hands == [set(hand.split()) for hand in (LEADER, DECLARER, THIRD)]


def test_two_taps_swap_two_cards_and_a_reload_loses_nothing(phone):
    phone.goto("/claim/?bid=misere&declarer=1")
    pick(phone, LEADER, THIRD, DISCARD, "QS 7S")
    phone.reload()
    expect(phone.get_by_text("All the cards are in")).to_be_visible()
    assert held(phone, "hand0") == set(LEADER.replace("QS", "7S").split())
    assert held(phone, "hand1") == set(DECLARER.replace("7S", "QS").split())
    press(phone, "Clear")
    assert held(phone, "hand0") == set()
    press(phone, "Undo")
    assert len(held(phone, "hand0")) == 10


def test_ending_in_the_middle_of_a_trick_moves_from_hand_to_hand_by_itself(phone):
    phone.goto("/claim/?bid=6NT&declarer=0")
    phone.get_by_label("Tricks to play").select_option("3")
    phone.get_by_label("The declarer has taken").select_option("4")
    pick(phone, "KS JS AH", "7D 8D 9D", "AS QS 7H")
    press(phone, "On the table")
    pick(phone, "AS")
    press(phone, "Verdict")
    expect(phone.locator("#verdict")).to_contain_text("West takes 5 tricks")
    expect(phone.locator("#verdict")).to_contain_text("East plays next")


def test_three_short_hands_are_an_ending_and_the_earlier_tricks_are_asked_for(phone):
    phone.goto("/claim/?bid=6NT&declarer=0")
    for name, hand in (("West", "AS QS 7H"), ("East", "KS JS AH"), ("South", "7D 8D 9D")):
        phone.locator(".pile", has_text=name).tap()
        pick(phone, hand)
    press(phone, "Verdict")
    expect(phone.get_by_label("The declarer has taken")).to_be_focused()
    phone.get_by_label("The declarer has taken").select_option("4")
    press(phone, "Verdict")
    expect(phone.locator("#verdict")).to_contain_text("West takes 6 tricks")


def test_typed_hands_are_judged_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/claim/?bid=misere&declarer=1")
    phone.get_by_text("Type or paste the hands").tap()
    phone.get_by_label("The deal, as a book").fill(f"♠ДВ ♣97 ♦КДВ10 ♥В7\n{DECLARER}\n{THIRD}")
    press(phone, "Verdict")
    expect(phone.locator("#verdict")).to_contain_text("East takes 1 trick")


def test_a_pasted_deal_with_two_readings_asks_which_is_meant(phone):
    phone.goto("/claim/?bid=6NT&declarer=0&taken=4&size=2")
    phone.get_by_text("Type or paste the hands").tap()
    phone.get_by_label("The deal, as a book").fill("Юг: ♣87\nЗапад: ♦T7\nВосток: ♦K9")
    press(phone, "Verdict")
    ace = phone.get_by_role("radio", name="West: A♦")
    expect(ace).to_be_in_viewport()
    ace.tap()
    phone.reload()
    press(phone, "Verdict")
    expect(phone.locator("#verdict")).to_contain_text("West takes 5 tricks")


def test_a_pasted_deal_fills_the_grid_under_the_books_own_names_and_can_be_corrected_there(phone):
    phone.goto("/claim/?bid=6NT&declarer=1&taken=4&size=2")
    phone.get_by_text("Type or paste the hands").tap()
    text = phone.get_by_label("The deal, as a book")
    text.fill("West: 1D 7D")
    expect(phone.locator("[data-unread]")).to_contain_text("1D")
    text.fill("West: no spades, 7 8 of diamonds\nNorth: ♣87\nEast: ♦K9")
    expect(phone.get_by_role("button", name="7♦, West")).to_be_visible()
    expect(phone.get_by_role("group", name="Who plays?").get_by_role("radio", name="East")).to_be_checked()
    pick(phone, "9D AD")
    expect(text).to_have_value("")
    phone.reload()
    press(phone, "Verdict")
    expect(phone.locator("#verdict")).to_contain_text("East takes 6 tricks")
    expect(phone.get_by_role("columnheader", name="North").first).to_be_visible()


def test_misere_notes_last_as_long_as_the_deal_and_lead_on_to_the_claim(phone, misere):
    press(phone, "Misère notes")
    pick(phone, LEADER, THIRD)
    twelve = phone.locator(".twelve button:visible")
    assert {card.get_attribute("value") for card in twelve.all()} == {*DECLARER.split(), *DISCARD.split()}
    press(phone, "9♠")
    phone.reload()
    expect(phone.locator(".twelve [aria-pressed=true]")).to_have_text(["9♠"])
    expect(phone.get_by_text("Cards still in the hand: 9")).to_be_visible()

    press(phone, "Settle a claim")
    expect(phone.get_by_text("Tap the two cards that nobody holds")).to_be_visible()
    pick(phone, DISCARD)
    assert held(phone, "hand1") == set(DECLARER.split())

    phone.goto(misere)
    enter(phone, "0")
    phone.goto(f"{misere}misere-notes/?dealer=p1&who=p3")
    expect(phone.locator(".pile .count")).to_have_text(["0/10", "0/10"])


def test_pages_have_no_serious_fault_and_fit_the_screen_in_large_text(phone):
    def check():
        assert serious_faults(phone) == []
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    phone.goto("/misere-notes/")
    pick(phone, LEADER, THIRD)
    press(phone, "9♠")
    check()
    press(phone, "Settle a claim")
    pick(phone, DISCARD)
    check()
    press(phone, "Verdict")
    phone.locator(".choices a").first.tap()
    expect(phone.locator("#trial")).to_be_visible()
    check()


def test_a_late_answer_about_an_earlier_text_fills_nothing_in(phone):
    phone.goto("/claim/")
    phone.route("**/claim/?read*", lambda _route: None)
    phone.get_by_text("Type or paste the hands").tap()
    with phone.expect_request("**/claim/?read*") as asked:
        phone.locator("[name=text]").fill("AS\nKS\n7D")
    with phone.expect_event("requestfailed", lambda request: request is asked.value):
        phone.locator("[name=text]").fill("")
    expect(phone.locator("[name=hand0]")).to_have_value("")
