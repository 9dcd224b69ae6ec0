import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.reading import deals, edit, headings
from tests.browser.table import enter, results, start_game, tap, wait_for_version
from tests.records import all_pass, contract, record


def offered(page):
    return page.locator("#deal .open .key:has(:enabled):visible").all_inner_texts()


def pdf_text(page, game_url):
    pdf = PdfReader(io.BytesIO(page.request.get(f"{game_url}record.pdf", timeout=90_000).body()))
    return " ".join(" ".join(sheet.extract_text() for sheet in pdf.pages).replace("★", "").split())


def test_an_evening_to_closed_pools_with_an_edit_a_settlement_and_a_pdf(phone):
    start_game(phone, players=["Anna", "Boris", "Вера"], pool=6, stake="0,5")
    game = phone.url
    assert enter(phone, "Anna", "6♠", "Boris whists", "6") == 5
    assert enter(phone, "Boris", "7♥", "Both whist", "6", "3") == 6
    assert enter(phone, "All-pass", "2", "3") == 4
    expect(phone.locator(".status")).to_contain_text("Dealer Anna All-pass at 2", use_inner_text=True)
    enter(phone, "Вера", "Misère", "0")
    enter(phone, "Boris", "8♦", "Both pass")
    expect(phone.locator("#deal")).to_be_hidden()
    expect(results(phone)).to_have_text(["−13", "−39", "+52"])

    phone.get_by_role("link", name="Deals").tap()
    edit(phone, 1)
    phone.get_by_role("button", name="took 6").tap()
    tap(phone, "7", "Save")
    expect(deals(phone)).to_contain_text("Boris: 6 whists on Anna, 3 tricks at 2")

    phone.get_by_role("link", name="Result").tap()
    expect(phone.locator("h1")).to_have_text("Winner: Вера")
    expect(phone.locator(".payments tbody")).to_have_text("Boris → Вера 27.33 Anna → Вера 2.33", use_inner_text=True)
    text = pdf_text(phone, game)
    for figure in ("Вера +59", "Anna −4", "Boris −55", "Boris → Вера 27.33", "7♥", "6 whists on Anna"):
        assert figure in text


def test_the_form_offers_only_what_is_possible_and_previews_the_deal(phone, server):
    phone.goto(server.store(record(all_pass(0, 3, 3, 4), players=4, convention="leningrad"))[0])
    phone.wait_for_selector("#deal .steps > .open")
    assert offered(phone) == ["Anna", "Vera", "Gleb", "All-pass"]
    tap(phone, "Gleb")
    assert offered(phone)[0] == "7♠"
    tap(phone, "7♣")
    assert offered(phone) == [
        "Anna whists",
        "Vera whists",
        "Both whist",
        "Both pass",
        "Vera: half-whist",
        "Whist returned: Anna",
        "The dealer whists",
        "Without three",
    ]
    tap(phone, "Both whist", "8")
    assert offered(phone) == ["0", "1", "2"]
    tap(phone, "2")
    expect(phone.locator(".preview")).to_contain_text("Anna: 16 whists on Gleb, 2 tricks at 8")


@pytest.mark.parametrize(
    ("players", "rules", "keys", "posting"),
    [
        (3, {}, ["Anna", "6♣", "Vera: half-whist"], "Vera: 4 whists on Anna, half-whist"),
        (3, {}, ["Anna", "9NT", "Without three"], "Anna: 24 to the mountain"),
        (4, {}, ["Boris", "6♠", "The dealer whists", "6"], "Anna: 8 whists on Boris"),
        (4, {}, ["All-pass", "1", "4", "3"], "Boris: 3 to the mountain"),
        (2, {}, ["All-pass", "7"], "Anna: 4 to the mountain"),
        (5, {"convention": "mailru"}, ["Gleb", "6♠", "6", "1"], "Vera: 6 whists on Gleb"),
        (3, {"convention": "mailru"}, ["Anna", "10♥", "10"], "Anna: 10 to the pool"),
        (3, {"talon_bonus": True}, ["Anna", "7♠", "Both pass", "Two aces"], "Boris: 6 whists on Anna"),
    ],
)
def test_rarer_deals_are_entered_by_taps(phone, server, players, rules, keys, posting):
    phone.goto(server.store(record(players=players, **rules))[0])
    enter(phone, *keys)
    expect(deals(phone)).to_contain_text(posting)


def test_a_whist_alone_and_another_dealer_are_under_more(phone, server):
    phone.goto(server.store(record())[0])
    tap(phone, "Anna", "6♠", "Boris whists", "7")
    phone.get_by_role("button", name="More").tap()
    phone.get_by_role("group", name="Who dealt?").get_by_role("radio", name="Vera").tap()
    phone.get_by_label("The whister played only their own hand").tap()
    phone.get_by_role("group", name="Tricks: Boris").get_by_role("radio", name="1", exact=True).tap()
    enter(phone)
    expect(deals(phone)).to_contain_text("Boris whists alone · tricks: Anna 7, Boris 1 · dealer: Vera")


def test_reload_back_and_rotation_keep_a_half_entered_deal_and_start_no_second_game(phone):
    start_game(phone)
    game = phone.url
    tap(phone, "Vera", "8♥")
    phone.reload()
    phone.go_back()
    phone.go_forward()
    phone.set_viewport_size({"width": 740, "height": 360})
    expect(phone.locator(".chips button")).to_have_text(["Vera", "8♥"])
    enter(phone, "Both pass")
    phone.go_back()
    phone.locator(".foot button").tap()
    expect(phone).to_have_url(game)
    phone.goto("/")
    expect(phone.locator("a[href^='/g/']")).to_have_count(1)


def test_undo_and_redo_are_under_the_thumb(phone, server):
    phone.goto(server.store(record())[0])
    phone.wait_for_selector("#deal .steps > .open")
    enter(phone, "Anna", "Misère", "1")
    phone.get_by_role("button", name="Undo").tap()
    expect(results(phone)).to_have_text(["0", "0", "0"])
    expect(phone.locator("#messages")).to_contain_text("Undone: Anna: misère")
    phone.get_by_role("button", name="Redo").tap()
    expect(results(phone)).to_have_text(["−66", "+33", "+33"])


def test_a_missed_deal_is_inserted_in_its_place(phone, server):
    phone.goto(server.store(record(all_pass(2, 3, 5)))[0])
    edit(phone)
    expect(phone.locator(".chips button").first).to_be_visible()
    with phone.expect_navigation():
        phone.get_by_role("link", name="Insert a missed one before").tap()
    tap(phone, "Vera", "Misère", "0", "Save")
    expect(headings(phone)).to_have_text(["All-pass", "Vera: misère"])


def test_an_irregular_old_deal_can_still_be_edited(phone, server):
    phone.goto(server.store(record(contract("Anna", "6S", 6, Boris="whist"), stalingrad=True))[0])
    edit(phone)
    expect(phone.locator(".preview")).to_contain_text("Vera has to whist this contract.")


def test_a_preset_is_one_tap_and_its_changes_are_said(phone):
    phone.goto("/new/preference/")
    phone.get_by_role("radio", name="Leningrad").tap()
    phone.locator("#house-rules > summary").tap()
    expect(phone.get_by_label("All-pass prices")).to_have_value("2, 4, 6")
    phone.get_by_text("The whole game", exact=True).tap()
    phone.get_by_label("Aid", exact=True).tap()
    expect(phone.locator("#differences")).to_contain_text("Aid: Yes")
    phone.get_by_role("radio", name="Sochi").tap()
    expect(phone.locator("#differences")).to_be_hidden()


def test_a_deal_is_entered_by_keyboard_alone(new_phone, server):
    page = new_phone(has_touch=False, is_mobile=False)
    page.goto(server.store(record())[0])
    page.get_by_role("radio", name="Anna").focus()
    for key in ["ArrowRight", "Space", "ArrowRight", "Enter", "ArrowLeft", "Enter", "Enter"]:
        page.keyboard.press(key)
    wait_for_version(page, 1)
    expect(deals(page)).to_contain_text("Boris: 6 to the mountain, gave up 6♣")


def test_a_deal_is_entered_without_javascript(new_phone, server):
    page = new_phone(java_script_enabled=False)
    page.goto(server.store(record())[0])
    for step, key in [("who", "Anna"), ("bid", "6♠"), ("defence", "Boris whists"), ("taken", "6")]:
        page.locator(f"[data-field={step}]").get_by_role("radio", name=key, exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(deals(page)).to_contain_text("Boris: 8 whists on Anna")


def test_a_paper_bullet_is_settled_with_a_negative_mountain_and_carried_over(phone):
    phone.goto("/")
    phone.get_by_text("Rules and tools").first.tap()
    phone.get_by_role("link", name="Settle a paper bullet").tap()
    phone.get_by_label("Player 1", exact=True).last.fill("Anna")
    phone.locator("[name=mountain_1]").fill("4.8.3")
    phone.get_by_role("button", name="Change the sign").tap()
    phone.locator(".foot button").tap()
    expect(phone.locator(".ranking .leads")).to_contain_text("Anna +20", use_inner_text=True)
    phone.get_by_text("Go on with this game in the app").tap()
    phone.get_by_role("button", name="Start the game").tap()
    expect(results(phone)).to_have_text(["+20", "−10", "−10"])


def test_a_blind_bid_from_the_auction_may_become_a_misere_that_is_not_doubled(phone, server):
    phone.goto(server.store(record(convention="classic"))[0] + "?who=p2&lowest=7C&blind=on")
    phone.wait_for_selector("#deal .steps > .open")
    assert offered(phone)[0] == "7♣"
    enter(phone, "Misère", "0")
    expect(phone.locator("#standings .postings")).to_have_text("Boris: 10 to the pool, misère made")


def test_a_paper_bullet_survives_a_reload(phone):
    phone.goto("/paper/")
    phone.locator("[name=pool_2]").fill("4.12")
    phone.get_by_role("button", name="Add a half").tap()
    phone.reload()
    expect(phone.locator("[name=pool_2]")).to_have_value("4.12½")


def double_tap(page, control):
    control.tap(trial=True)
    box = control.bounding_box()
    # Both touches in one go, so that a busy machine cannot pull them apart.
    touch = """([x, y]) => [1, 2].forEach((detail) => document.elementFromPoint(x, y).dispatchEvent(
        new MouseEvent("click", { bubbles: true, detail, clientX: x, clientY: y })))"""
    page.evaluate(touch, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_a_double_tap_presses_nothing_that_comes_up_under_the_finger(phone, server):
    phone.goto(server.store(record())[0])
    phone.wait_for_selector("#deal .steps > .open")
    double_tap(phone, phone.get_by_role("radio", name="Vera", exact=True))
    expect(phone.locator(".chips button")).to_have_text(["Vera"])
    tap(phone, "Misère", "1")
    double_tap(phone, phone.get_by_role("button", name="Save"))
    expect(results(phone)).to_have_text(["+34", "+33", "−67"])


def test_a_deal_filled_in_for_another_dealer_says_so(phone, server):
    phone.goto(server.store(record())[0] + "?dealer=p3&who=p1")
    expect(phone.locator(".chips")).to_contain_text("Who dealt? Vera")


def test_on_its_side_the_phone_keeps_save_on_the_screen(new_phone, server):
    page = new_phone(viewport={"width": 740, "height": 360})
    page.goto(server.store(record(talon_bonus=True))[0])
    enter(page, "Anna", "7♦", "Both pass")
    expect(results(page)).to_have_text(["+27", "−13", "−14"])
