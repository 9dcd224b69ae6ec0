"""Entering the rounds of the Hearts variants, with no keyboard."""

from playwright.sync_api import expect

from tests.browser.table import enter, results, tap, touch
from tests.records import record


def open_game(page, server, **rules):
    page.goto(server.store(record(game="hearts", players=4, target=500, **rules))[0])


def press(page, *keys):
    for key in keys:
        touch(page.locator(".steps > .open button").get_by_text(key, exact=True))


def test_the_usual_deck_is_not_described_to_a_table_that_takes_out_its_own_cards(phone):
    phone.goto("/new/hearts/")
    for seat, name in enumerate(("Anna", "Boris", "Vera"), 1):
        phone.fill(f"[name=name_{seat}]", name)
    note = phone.locator("[data-players]:visible")
    expect(note).to_contain_text("Take out")
    phone.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
    phone.fill("[name=removed]", "2S")
    expect(note).to_have_count(0)


def test_black_maria_takes_two_more_taps_and_a_moon_needs_all_three_spades(phone, server):
    open_game(phone, server, variant="black-maria")
    assert enter(phone, "Anna", "Boris", "Boris", "13") == 5
    assert enter(phone, "Vera", "Vera", "Vera", "13") == 5
    expect(results(phone)).to_have_text(["69", "60", "0", "43"])


def test_spot_hearts_are_tapped_card_by_card_and_the_last_player_has_the_rest(phone, server):
    open_game(phone, server, variant="spot")
    tap(phone, "Vera")
    press(phone, "A", "2", "✓", "✓")
    expect(phone.locator(".steps > .open button").get_by_text("A", exact=True)).to_be_disabled()
    press(phone, "K", "✓")
    enter(phone)
    expect(results(phone)).to_have_text(["16", "0", "26", "75"])
    tap(phone, "Anna")
    press(phone, "All")
    enter(phone)
    expect(results(phone)).to_have_text(["16", "117", "143", "192"])


def test_points_that_are_called_out_survive_a_reload_and_the_phone_keeps_that_way(phone, server):
    open_game(phone, server)
    phone.get_by_role("button", name="Enter points").tap()
    press(phone, "1")
    phone.reload()
    press(phone, "7", "0", "4")
    enter(phone)
    expect(results(phone)).to_have_text(["17", "0", "4", "5"])
    press(phone, "2", "✓", "2", "4")
    enter(phone)
    expect(results(phone)).to_have_text(["19", "24", "4", "5"])
    phone.get_by_role("button", name="Type the scores").tap()
    tap(phone, "Count the cards")
    assert enter(phone, "Gleb", "13") == 3
    expect(phone.get_by_role("button", name="Enter points")).to_be_visible()


def test_a_miscounted_round_is_kept_after_a_question_that_names_the_sum(phone, server):
    open_game(phone, server)
    phone.get_by_role("button", name="Enter points").tap()
    press(phone, "1", "3")
    phone.get_by_label("The points do not add up").check()
    press(phone, "1", "0", "5", "✓", "0")
    expect(phone.get_by_text("The points add up to 28, and a round has 26.")).to_be_visible()
    enter(phone, "Keep as written")
    expect(results(phone)).to_have_text(["13", "10", "5", "0"])
    expect(phone.get_by_label("The points do not add up")).not_to_be_checked()
