"""Reading a game on a small phone: the bullet's taps, the picture, large text, and nothing too small or cut off."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.pdf import long_game
from tests.browser.table import enter, results
from tests.records import all_pass, contract, hearts_round, record

NAMES = ["Владимир", "Владислав", "Анастасия Преображенская", "Михалыч", "Александра"]
SMALL = {"viewport": {"width": 360, "height": 640}, "locale": "ru"}

UNREADABLE = """() => {
    const faults = [];
    for (const part of document.querySelectorAll("main :not(.unseen, .unseen *)")) {
        if (![...part.childNodes].some((node) => node.data?.trim()) || !part.checkVisibility()) continue;
        const { a, b } = part.getScreenCTM?.() ?? { a: 1, b: 0 };
        const size = parseFloat(getComputedStyle(part).fontSize) * Math.hypot(a, b);
        if (size < 10.99) faults.push(`${size} px: ${part.textContent}`);
    }
    for (const cell of document.querySelectorAll(".standings li > *, .changes > *")) {
        if (cell.scrollWidth > cell.clientWidth + 1) faults.push(`cut: ${cell.textContent}`);
        if (cell.getBoundingClientRect().right > 360) faults.push(`outside: ${cell.textContent}`);
    }
    return faults;
}"""
MIDDLES = (
    "(cells) => cells.map((cell) => cell.getBoundingClientRect()).map(({ x, width }) => Math.round(x + width / 2))"
)


@pytest.mark.parametrize("players", [3, 5])
def test_a_long_evening_is_readable_and_its_last_deal_is_above_the_form(new_phone, server, players):
    keep, _watch = server.store(long_game(NAMES[:players], 40, pool=60, stake="12.5", currency="₽"))
    page = new_phone(**SMALL)
    page.goto(keep)
    page.wait_for_selector("#deal .steps > .open")
    assert page.evaluate(UNREADABLE) == []
    last, dock = page.locator("#standings .deals").bounding_box(), page.locator(".dock").bounding_box()
    assert last["y"] + last["height"] < dock["y"]
    page.goto(f"{keep}deals/")
    assert page.evaluate(UNREADABLE) == []


def test_a_figure_says_why_and_a_name_turns_the_bullet_for_this_phone(phone, server):
    keep, _watch = server.store(record(contract("Anna", "7H", 6, Boris="whist"), all_pass(2, 3, 5)))
    phone.goto(keep)
    phone.locator('[data-figure="player=p1&account=mountain"]').tap()
    expect(phone.get_by_role("dialog")).to_contain_text("1 undertrick in 7♥ at 4")
    phone.get_by_role("button", name="Close").tap()
    phone.locator('[data-seat="p3"]').tap()
    bottom = phone.locator("[data-seat]").first
    expect(bottom).to_have_attribute("data-seat", "p3")
    enter(phone, "All-pass", "2", "3")
    expect(bottom).to_have_attribute("data-seat", "p3")


def test_the_numbers_offer_their_reasons_once_there_are_any(phone, server):
    phone.goto(server.store(record())[0])
    why = phone.get_by_role("link", name="Why these numbers?")
    expect(why).to_be_hidden()
    enter(phone, "All-pass", "2", "3")
    expect(why).to_be_visible()


def test_large_text_is_remembered_and_hearts_keeps_its_columns_and_its_form(phone, server):
    keep, _watch = server.store(record(hearts_round(20, 6, 0, 0), hearts_round(0, 13, 13, 0), game="hearts", players=4))
    phone.goto(f"{keep}menu/")
    phone.get_by_role("button", name="150%").tap()
    expect(phone.locator("html")).to_have_css("font-size", "24px")
    phone.goto(keep)
    enter(phone, "Anna", "5", "4", "2")
    expect(results(phone)).to_have_text(["38", "23", "15", "2"])
    assert phone.evaluate(UNREADABLE) == []
    rows = (".standings > li", "#standings .changes > span", ".rounds tbody tr:first-child td")
    standings, last, earlier = (phone.locator(row).evaluate_all(MIDDLES) for row in rows)
    assert standings == last == earlier


def test_one_tap_makes_a_picture_of_the_result(phone, server):
    keep, _watch = server.store(record(all_pass(2, 3, 5), all_pass(1, 3, 6), {"type": "end"}) | {"title": "Friday"})
    phone.goto(f"{keep}result/")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="A picture to share").tap()
    assert download.value.suggested_filename.startswith("friday")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    assert picture.width == 1080
    winners_blue = dict(map(reversed, picture.getcolors(1 << 20)))[0x1D, 0x5F, 0xAD]
    assert winners_blue > 5000
