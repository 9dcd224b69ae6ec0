"""What only a browser shows of a club night: pages that follow, the clock, a table with no signal, and the board."""

import re

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.table import enter, start_game, tap, wait_until_sent
from tests.tournaments.files import table, tournament_file

CUT_OFF = """[...document.querySelectorAll("#board section p")].filter((line) => {
    const [own, part] = [line, line.closest("section")].map((box) => box.getBoundingClientRect());
    return own.right > part.right + 1 || own.bottom > Math.min(part.bottom + 1, innerHeight);
}).length"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def look_now(page):
    """Without waiting for the next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


def test_the_room_follows_the_clock_and_a_deal_that_waited_comes_in_after_the_tables_were_closed(new_phone):
    organizer, keeper, player = new_phone(), new_phone(), new_phone()
    organizer.goto("night/preference/")
    organizer.get_by_label("Players", exact=True).fill("Anna, Boris, Vera")
    organizer.get_by_label("Minutes in a round").fill("40")
    organizer.reload()
    assert serious_faults(organizer) == []
    press(organizer, "Seat the first round")
    organizer.wait_for_url("**/t/*/")
    night = organizer.url
    organizer.goto(f"{night}share/")
    room, card, _own = organizer.locator(".address a").evaluate_all("links => links.map((link) => link.href)")
    player.goto(room)
    press(player, "Vera")
    expect(player.locator(".my-seat b")).to_have_text("Table 1")
    keeper.goto(card)
    expect(keeper.locator(".clock b")).to_have_text(re.compile("0:39:"))

    organizer.goto(night)
    press(organizer, "Pause the clock")
    look_now(player)
    expect(player.locator(".clock")).to_contain_text("paused")
    expect(keeper.locator(".clock")).to_contain_text("paused")

    keeper.context.set_offline(True)
    tap(keeper, "Vera", "Misère", "0", "Save")
    organizer.get_by_text("Close all tables").tap()
    press(organizer, "Close them now")
    press(organizer, "Seat round 2")
    keeper.context.set_offline(False)
    wait_until_sent(keeper)
    look_now(player)
    expect(player.locator("a.headline")).to_contain_text("+66.67")
    assert serious_faults(player) == serious_faults(organizer) == []
    keeper.get_by_role("link", name="Where do I sit now?").tap()
    expect(keeper).to_have_url(room)


def test_the_board_fits_sixty_players_in_type_that_a_room_can_read(new_phone, server):
    names = [f"Konstantin {number}-{letter}" for number in range(15) for letter in "ABCD"]
    tables = [
        table(**dict(zip(names[first : first + 4], (1234, -1200, -30, -4), strict=True))) for first in range(0, 60, 4)
    ]
    _keep, room = server.store(tournament_file(tables, settings={"rounds": 2}))
    board = new_phone(viewport={"width": 1920, "height": 1080}, is_mobile=False)
    board.goto(f"{room}board/")
    expect(board.locator("#board section p")).to_have_count(120)
    assert board.evaluate(CUT_OFF) == 0
    sizes = board.locator("#board section").evaluate_all(
        "parts => parts.map((part) => parseFloat(part.style.fontSize))"
    )
    assert min(sizes) >= 20


def test_a_match_goes_from_leg_to_leg_by_one_tap(phone):
    phone.goto("new/preference/")
    expect(phone.get_by_label("Legs in the match")).to_be_hidden()
    start_game(phone, players=4, convention="Skachki", pool=10, legs=4)
    enter(phone, "Vera", "Misère", "0")
    press(phone, "Next leg")
    expect(phone.locator(".at-table")).to_contain_text("Leg 2 of 4")
    expect(phone.locator(".facts .dealer dd")).to_have_text("Boris")
