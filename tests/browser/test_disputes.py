"""From a dispute to a penalty on the sheet, and back."""

from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.table import enter, results, tap
from tests.records import record, ruling


def follow(page, *labels):
    for label in labels:
        page.get_by_role("link", name=label).first.tap()
        page.wait_for_load_state()


def test_a_look_at_the_talon_is_posted_flagged_and_undone(phone, server):
    phone.goto(server.store(record(players=4))[0])
    follow(phone, "Referee", "A look at the talon", "Boris")
    expect(phone.locator(".verdict")).to_contain_text("Boris: 5 to the mountain")
    post = phone.get_by_role("button", name="Write it on the sheet")
    expect(post).to_be_in_viewport()
    post.tap()
    expect(results(phone).nth(1)).to_contain_text("−3")
    expect(phone.locator("#prompt")).to_contain_text("Boris may neither bid nor whist")
    expect(phone.locator("[data-field=who] .barred")).to_have_text("Boris")

    phone.get_by_role("button", name="Undo").tap()
    expect(results(phone)).to_have_text(["0"] * 4)
    expect(phone.locator("[data-field=who] .barred")).to_have_count(0)


def test_a_ruling_that_is_written_again_after_back_stands_once(phone, server):
    phone.goto(server.store(record(players=4))[0])
    follow(phone, "Referee", "A look at the talon", "Boris")
    post = phone.get_by_role("button", name="Write it on the sheet")
    post.tap()
    expect(results(phone).nth(1)).to_contain_text("−3")
    once = results(phone).all_inner_texts()
    phone.go_back()
    phone.reload()
    post.tap()
    expect(phone.locator("#messages")).to_contain_text("is written once")
    expect(results(phone)).to_have_text(once)

    phone.get_by_role("button", name="Undo").tap()
    expect(results(phone)).to_have_text(["0"] * 4)
    phone.go_back()
    post.tap()
    expect(phone.locator("#messages")).to_contain_text("The history can restore it")


def test_a_look_at_the_discard_costs_a_trick_in_the_deal_that_follows(phone, server):
    phone.goto(server.store(record())[0])
    follow(phone, "Referee")
    phone.get_by_text("In the play", exact=True).tap()
    follow(phone, "A look at the discard", "After the first lead", "Anna")
    phone.get_by_role("button", name="Write it on the sheet").tap()
    enter(phone, "Anna", "6♣", "Boris whists", "6")
    expect(results(phone).first).to_contain_text("−25")


def test_a_late_revoke_goes_from_one_phone_to_its_scored_deal_on_another(new_phone, server):
    keep, watch = server.store(record(penalties="code"))
    judge, keeper, watcher = new_phone(), new_phone(), new_phone()
    for page, link in ((judge, keep), (keeper, keep), (watcher, watch)):
        page.goto(link)
    tap(keeper, "Boris", "6♣", "Vera whists")

    follow(judge, "Referee", "Revoke", "Later in the deal", "Boris")
    expect(judge.locator(".verdict")).to_contain_text("3.9.16.2")
    judge.get_by_role("button", name="Write it on the sheet").tap()
    for page in (judge, keeper, watcher):
        expect(page.locator("[data-in-play]")).to_contain_text("Boris: revoke")
        expect(page.locator("[data-in-play]")).to_be_in_viewport()

    keeper.reload()
    enter(keeper, "6")
    for page in (judge, keeper, watcher):
        expect(results(page)).to_have_text(["+9", "−27", "+18"])
        expect(page.locator("[data-in-play]")).to_have_count(0)
    watcher.goto(f"{watch}deals/")
    expect(watcher.locator("main")).to_contain_text("Boris revoked, so Vera gets one trick from that side")


def test_after_a_refusal_to_play_the_form_asks_only_for_the_defence(phone, server):
    phone.goto(server.store(record(ruling("refused-to-play", "Boris", bid="6S", in_play=True)))[0])
    enter(phone, "Vera whists")
    expect(results(phone).nth(1)).to_contain_text("−124")


def test_after_a_look_at_a_closed_talon_the_all_pass_opens_with_ten_tricks(phone, server):
    phone.goto(server.store(record(ruling("looked-at-talon", "Boris"), convention="rostov", penalties="code"))[0])
    tap(phone, "All-pass")
    expect(phone.locator(".chips")).to_contain_text("Anna 0Boris 10Vera 0")
    enter(phone)


def test_the_referee_s_pages_fit_a_phone_and_pass_axe(phone, server):
    game = server.store(record(players=4))[0]
    for address in ("/referee/", f"{game}dispute/misnamed-suit/?held=3&who=p2&bid=8C", f"{game}write/ruling/"):
        phone.goto(address)
        assert serious_faults(phone) == []
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
