"""What is typed or tapped outlasts Reload, Back, a change of language and whatever happens at the table meanwhile."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import enter, results, start_game, tap, wait_for_version, wait_until_sent
from tests.records import all_pass, misere, record


def entries(page, game):
    return page.request.get(f"{game}record.json").json()["entries"]


def chips(page):
    return page.locator(".chips button")


def write_ruling(page, game, query):
    page.goto(f"{game}write/ruling/?{query}")
    page.locator(".foot button").tap()
    expect(page.locator("#standings")).to_be_visible()


def test_what_was_typed_before_the_scripts_arrived_is_kept_too(phone):
    held = []
    phone.route("**/draft.*js", lambda route: held.append(route), times=1)
    with phone.expect_request("**/draft.*js"):
        phone.goto("/new/hearts/", wait_until="commit")
    phone.focus("[name=name_1]")
    phone.keyboard.type("Anna")
    with phone.expect_event("load"):
        held[0].continue_()
    phone.reload()
    expect(phone.locator("[name=name_1]")).to_have_value("Anna")


def test_a_paper_bullet_for_four_stays_one_for_four(phone):
    phone.goto("/paper/")
    phone.locator("[name=name_1]").fill("Anna")
    phone.locator("[name=reseat][value='4']").tap()
    phone.locator("[name=mountain_4]").fill("12")

    def is_whole():
        expect(phone.locator("[name=mountain_4]")).to_have_value("12")
        expect(phone.locator("[name=name_1]")).to_have_value("Anna")

    phone.reload()
    is_whole()
    phone.locator("[name=language]").tap()
    expect(phone.locator("html")).to_have_attribute("lang", "ru")
    is_whole()
    phone.locator(".foot button").tap()
    phone.locator("#settled details:has([name=go_on]) summary").tap()
    phone.locator("[name=go_on]").tap()
    expect(results(phone)).to_have_text(["+30", "+30", "+30", "−90"])
    phone.go_back()
    is_whole()


def test_a_page_opened_anew_starts_empty(phone):
    phone.goto("/new/hearts/")
    phone.locator("[name=name_1]").fill("Anna")
    phone.goto("/")
    phone.goto("/new/hearts/")
    expect(phone.locator("[name=name_1]")).to_have_value("")


def test_a_change_of_language_keeps_an_auction(phone):
    phone.goto("/auction/")
    phone.locator("#step").tap()
    expect(phone.locator(".calls")).to_contain_text("6♠")
    phone.locator("[name=language]").tap()
    expect(phone.locator("html")).to_have_attribute("lang", "ru")
    expect(phone.locator(".calls")).to_contain_text("6♠")


def test_back_from_a_search_result_keeps_the_query(phone):
    phone.goto("/rules/")
    phone.locator("[name=q]").fill("talon")
    phone.locator("#page:has(mark) .aids a").first.tap()
    expect(phone.locator("[name=q]")).to_have_value("")
    phone.go_back()
    expect(phone.locator("[name=q]")).to_have_value("talon")
    expect(phone.locator("mark").first).to_be_visible()


def test_a_form_says_so_when_what_was_typed_has_lost_its_field(new_phone, server):
    game, phone, other = server.store(record(players=4))[0], new_phone(), new_phone()
    phone.goto(f"{game}write/adjustment/")
    phone.locator("[name=pool_p1]").fill("3")
    phone.goto(f"{game}write/dealer/")
    phone.get_by_role("radio", name="Gleb").tap()
    other.goto(f"{game}write/leave/?leaver=p4")
    other.locator(".foot button").tap()
    expect(other.locator("#standings")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("no longer fits")
    phone.go_back()
    expect(phone.locator("[name=pool_p1]")).to_have_value("3")


def test_a_ruling_leaves_the_misere_notes_alone(phone, server):
    game = server.store(record(all_pass(2, 3, 5)))[0]
    phone.goto(f"{game}misere-notes/?who=p1")
    phone.locator(".picker [value=AS]").tap()
    write_ruling(phone, game, "infraction=advice&offender=p2")
    phone.goto(f"{game}misere-notes/?who=p1")
    expect(phone.locator(".pile .count").first).to_have_text("1/10")


def test_house_rules_outlast_a_tap_on_their_convention_and_come_back_after_another(phone):
    phone.goto("/new/preference/")
    phone.locator("#house-rules > summary").tap()
    rule = phone.locator("[name=stalingrad]")
    rule.evaluate("(box) => box.click()")
    phone.get_by_role("radio", name="Sochi").tap()
    expect(rule).to_be_checked()
    phone.get_by_role("radio", name="Rostov").tap()
    expect(rule).not_to_be_checked()
    phone.get_by_role("button", name="Bring them back").tap()
    expect(rule).to_be_checked()
    expect(phone.get_by_role("radio", name="Sochi")).to_be_checked()


def test_saved_rules_leave_a_pool_that_was_typed_even_if_it_is_the_usual_one(phone):
    start_game(phone, pool=30, stake="2", save_as="Dacha")
    start_game(phone, pool=20, stake="")
    phone.goto("/new/preference/")
    phone.locator("[name=pool]").fill("2")
    phone.locator("[name=pool]").fill("20")
    phone.get_by_role("button", name="Dacha", exact=True).tap()
    expect(phone.locator("[name=stake]")).to_have_value("2")
    expect(phone.locator("[name=pool]")).to_have_value("20")


def test_a_refused_house_rule_is_brought_into_sight(phone):
    phone.goto("/new/preference/")
    for seat, name in enumerate(("Anna", "Boris"), 1):
        phone.locator(f"[name=name_{seat}]").fill(name)
    phone.locator("[name=refused_talon]").evaluate("(field) => (field.value = 'x')")
    phone.locator(".foot button").tap()
    error = phone.locator("[data-field=refused_talon] .error")
    expect(error).to_be_in_viewport(ratio=1)
    assert error.bounding_box()["y"] < phone.locator(".foot").bounding_box()["y"] - 40


@pytest.mark.parametrize(
    ("set_up", "keys", "ruling"),
    [({}, ["Boris", "7♠"], "refused-to-play&bid=7S"), ({"game": "hearts"}, ["Boris", "4"], "revoke")],
)
def test_a_ruling_that_ends_the_deal_takes_it_out_of_the_form(phone, server, set_up, keys, ruling):
    game = server.store(record(**set_up))[0]
    phone.goto(game)
    tap(phone, *keys)
    write_ruling(phone, game, f"offender=p2&infraction={ruling}")
    expect(phone.get_by_text("The ruling has ended the deal")).to_be_visible()
    expect(chips(phone)).to_have_count(0)
    phone.get_by_role("button", name="Bring it back").tap()
    expect(chips(phone)).to_have_count(2)


def test_a_dealer_named_under_more_outlasts_the_auction(phone, server):
    game = server.store(record())[0]
    phone.goto(f"{game}?dealer=p3&note=x")
    phone.wait_for_url(game)  # the form has taken them
    phone.goto(f"{game}?dealer=p1&who=p2&lowest=6S")
    enter(phone, "6♠", "Both pass")
    assert (entries(phone, game)[0]["dealer"], entries(phone, game)[0]["note"]) == ("Vera", "x")


def test_what_was_cleared_can_be_brought_back(phone, server):
    phone.goto(server.store(record())[0])
    tap(phone, "Vera", "8♥")
    phone.get_by_role("button", name="Clear").tap()
    phone.get_by_role("button", name="Bring it back").tap()
    expect(chips(phone)).to_have_text(["Vera", "8♥"])


def test_undoing_a_join_says_so(phone, server):
    game = server.store(record())[0]
    phone.goto(f"{game}write/join/?player_name=Gleb")
    phone.locator(".foot button").tap()
    phone.get_by_role("button", name="Undo").tap()
    expect(results(phone)).to_have_count(3)
    expect(phone.locator("#messages")).to_contain_text("Undone: Gleb joins")


def test_a_deal_and_a_draft_that_the_first_release_left_on_a_phone_go_on(phone, server):
    game, watch = server.store(record())
    key = watch.split("/")[-2]
    hints = {"seats": ["p1", "p2", "p3"], "dealer": "p1", "secondDeal": False, "lowestLevel": 6, "noBid": []}
    hints |= {"noWhist": [], "mustWhist": [], "rules": {"half_whist": True, "all_pass": "mountain"}}
    values = {"who": "p1", "bid": "misere", "taken": "1"}
    fields = {"uid": "u" * 32, "stamp": "s" * 32, "base": "", "after": "", "before": "", "dealer": "p1"} | values
    item = {"id": "s" * 32, "form": "deal", "fields": list(fields.items()), "label": "Anna", "values": values}
    item |= {
        "draftKey": f"draft:{key}:",
        "next": {"fields": {"after": "", "dealer": "p1"}, "hints": hints, "follows": ""},
    }
    ahead = {"fields": {"after": "u" * 32, "dealer": "p2"}, "hints": hints, "follows": "s" * 32}
    phone.goto("/robots.txt")
    stored = {f"outbox:{key}": [item], f"draft:{key}:": {"values": {"who": "p3"}, "next": ahead}}
    phone.evaluate("(all) => Object.assign(localStorage, all)", {name: json.dumps(one) for name, one in stored.items()})
    phone.goto(game)
    expect(results(phone)).to_have_text(["−66", "+33", "+33"])
    enter(phone, "Misère", "0")
    assert entries(phone, game) == [misere("Anna", 1, dealer="Anna"), misere("Vera", 0, dealer="Boris")]


def test_a_second_tab_does_not_bring_a_saved_deal_back_into_the_form(phone, server):
    game, other = server.store(record())[0], phone.context.new_page()
    for page in (other, phone):
        page.goto(game)
    tap(phone, "Anna", "Misère", "1")
    expect(chips(other)).to_have_count(3)
    enter(phone)
    wait_for_version(other, 1)
    wait_until_sent(other)
    tap(phone, "Vera")
    for page in (other, phone):
        expect(results(page)).to_have_text(["−66", "+33", "+33"])
        expect(chips(page)).to_have_text(["Vera"])


def test_a_tab_that_hears_of_the_sheet_before_it_hears_of_a_tap_keeps_the_tap(phone, server):
    game, other = server.store(record())[0], phone.context.new_page()
    other.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    for page in (other, phone):
        page.goto(game)
    tap(phone, "Vera")
    other.wait_for_function('Object.values(localStorage).some((draft) => draft.includes(\'"who":"p3"\'))')
    other.evaluate("document.dispatchEvent(new Event('sheet:checked'))")
    expect(chips(other)).to_have_text(["Vera"])
