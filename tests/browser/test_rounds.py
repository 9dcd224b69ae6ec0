"""Hearts and Bleaktrick."""

from playwright.sync_api import expect

from tests.browser.reading import deals, edit
from tests.browser.table import enter, results, start_game, tap, version, wait_for_version
from tests.browser.test_preference import pdf_text
from tests.records import record


def test_hearts_to_100_with_an_edit_tied_winners_and_a_pdf(phone):
    start_game(phone, "hearts", 4)
    game = phone.url
    assert enter(phone, "Anna", "5", "4", "2") == 5
    expect(phone.locator(".status")).to_contain_text(
        "Dealer Boris Game ends at 100 → Pass 3 cards right", use_inner_text=True
    )
    assert enter(phone, "Boris", "13") == 3
    for _ in range(3):
        enter(phone, "Anna", "7", "6")
    expect(results(phone)).to_have_text(["104", "22", "28", "28"])
    expect(phone.locator(".over")).to_have_text("Winner: Boris")

    phone.get_by_role("link", name="Rounds").tap()
    edit(phone, 1)
    phone.get_by_role("button", name="Anna ♥ 5").tap()
    tap(phone, "1")
    phone.get_by_role("button", name="Boris ♥ 4").tap()
    tap(phone, "10", "Save")
    expect(deals(phone)).to_contain_text("Boris: +10, 10 hearts")
    phone.get_by_role("link", name="Result").tap()
    expect(phone.locator("h1")).to_have_text("Winner: Gleb")
    expect(phone.locator(".ranking .place")).to_have_text(["1", "2", "2", "4"])
    text = pdf_text(phone, game)
    for figure in ("Gleb 26", "Boris 28", "Anna 100", "Boris shoots the moon"):
        assert figure in text


def test_three_player_hearts_with_a_moon_and_the_jack(phone):
    start_game(phone, "hearts", 3, jack_of_diamonds=-10, moon="choice", no_trick_bonus=-5, rounds=2)
    enter(phone, "Vera", "13", "Anna", "Add to everyone else")
    expect(results(phone)).to_have_text(["16", "26", "0"])
    tap(phone, "Vera", "3", "10", "Anna")
    phone.get_by_role("checkbox", name="Boris").tap()
    enter(phone)
    expect(results(phone)).to_have_text(["16", "21", "16"])
    expect(phone.locator(".over")).to_have_text("Winners: Anna, Vera")


def trick(page, winner, value):
    before = version(page)
    tap(page, winner, str(value))
    wait_for_version(page, before + 1)


def test_bleaktrick_live_and_then_by_piles(phone):
    start_game(phone, "bleaktrick", 4, rounds=2)
    large = phone.locator(".round dd")
    trick(phone, "Anna", 10)
    trick(phone, "Boris", 7)
    trick(phone, "Gleb", 3)
    expect(large).to_have_text(["3", "Gleb", "6"])
    phone.get_by_role("button", name="Undo").tap()
    expect(large).to_have_text(["7", "Boris", "7"])
    phone.reload()
    expect(phone.locator(".standings").last.locator("b")).to_have_text(["+1", "−4", "0", "0"])
    for winner, value in [("Vera", 9), ("Gleb", 8), ("Boris", 2), ("Vera", 5), ("Anna", 6), ("Gleb", 10), ("Vera", 9)]:
        trick(phone, winner, value)
    expect(results(phone)).to_have_text(["6", "13", "−10", "4"])
    expect(phone.locator("#standings")).to_contain_text("Vera may look at two")

    phone.get_by_role("button", name="Trick by trick").tap()
    tap(phone, "By piles")
    for key in ["10", "9", "3", "back", "done", "4", "8", "done", "done", "1", "9", "9", "5", "10"]:
        phone.locator(f".open button[value='{key}']").tap()
    enter(phone, "Gleb", "Anna")
    expect(results(phone)).to_have_text(["9", "23", "−10", "−17"])
    expect(phone.locator(".over")).to_have_text("Winner: Boris")

    edit(phone, 2)
    phone.get_by_role("button", name="bleak Gleb").tap()
    tap(phone, "Boris", "Save")
    expect(deals(phone)).to_contain_text("Boris: −10, the pile 4, 8")


def test_a_round_played_offline_shows_no_stale_threshold_and_keeps_its_keys_in_reach(phone, server):
    phone.goto(server.store(record(game="bleaktrick"))[0])
    trick(phone, "Anna", 6)
    threshold = phone.locator(".round dd").first
    phone.context.set_offline(True)
    for waiting, value in enumerate([3, 8, 9, 10, 8, 9, 10, 8, 9], 1):
        tap(phone, "Boris", str(value))
        expect(phone.locator(".pending")).to_have_count(waiting)
    expect(threshold).to_be_hidden()
    expect(phone.get_by_role("button", name="Take back")).to_be_in_viewport()
    expect(phone.get_by_role("radio", name="Vera", exact=True)).to_be_in_viewport(ratio=1)
    phone.context.set_offline(False)
    expect(threshold).to_be_visible()
    expect(phone.locator(".round dd")).to_have_text(["3", "Boris", "1"])
