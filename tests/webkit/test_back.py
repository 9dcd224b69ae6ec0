"""On Back, WebKit empties the fields that ask not to be filled in for the user."""

import json

from tests.processes import direct
from tests.records import misere, record
from tests.webkit.table import enter, expect_results, tap


def away_and_back(page):
    address = page.url
    page.click("header a[href='/']")
    page.expect(lambda: page.url.split("/", 3)[3], "")
    page.go_back()
    page.expect(lambda: page.url, address)


def test_an_edit_is_saved_as_it_was_previewed_after_back(iphone, server):
    keep, _watch = server.store(record(misere("Anna", 0)))
    iphone.goto(f"{keep}deals/")
    iphone.goto(f"{keep}deals/{iphone.evaluate('document.querySelector(`[id^=entry-]`).id.slice(6)')}/")
    tap(iphone, "took 0", "3")
    away_and_back(iphone)
    iphone.expect_texts(".chips button", ["Anna", "Misère", "took 3"])
    tap(iphone, "Save")
    iphone.expect(lambda: json.load(direct.open(f"{keep}record.json"))["entries"][0]["tricks"], 3)


def test_a_finished_deal_form_outlasts_back(iphone, server):
    iphone.goto(server.store(record())[0])
    tap(iphone, "Anna", "Misère", "1")
    away_and_back(iphone)
    enter(iphone)
    expect_results(iphone, "−66", "+33", "+33")


def test_a_ruling_sent_again_after_back_reload_and_another_phones_deal_stands_once(new_iphone, server):
    keep, _watch = server.store(record())
    judge, keeper = new_iphone(), new_iphone()
    judge.goto(f"{keep}dispute/looked-at-talon/")
    judge.click(".question a:nth-child(2)")
    judge.click(".foot button")
    judge.expect(lambda: judge.url, keep)
    keeper.goto(keep)
    enter(keeper, "Anna", "Misère", "1")
    judge.go_back()
    judge.reload()
    judge.click(".foot button")
    judge.expect_words("#messages", "is written once")
    assert [entry["type"] for entry in json.load(direct.open(f"{keep}record.json"))["entries"]] == ["ruling", "misere"]


def test_typed_forms_outlast_back_and_reload(iphone):
    for address, field, text in (
        ("/paper/?players=4", "[name=pool_4]", "4.12.16"),
        ("/rules/", "[name=q]", "talon"),
        ("/new/hearts/", "[name=name_2]", "Boris"),
    ):
        iphone.goto(address)
        iphone.fill(field, text)
        away_and_back(iphone)
        assert iphone.value(field) == text
        iphone.reload()
        assert iphone.value(field) == text


def test_loaded_rules_are_not_overwritten_by_the_draft(iphone):
    iphone.goto("/new/hearts/")
    fill = "Object.entries(arguments[0]).map(([name, value]) => (document.forms['set-up'][name].value = value))"
    iphone.evaluate(fill, {"name_1": "Anna", "name_2": "Boris", "sun": "40", "save_as": "Dacha"})
    iphone.click(".foot button")
    iphone.wait_until(lambda: "/g/" in iphone.url)
    iphone.goto("/new/hearts/")
    iphone.evaluate(fill, {"name_1": "Vera", "sun": "50"})
    iphone.tap("Dacha")
    iphone.expect(lambda: iphone.value("[name=sun]"), "40")
    assert iphone.value("[name=name_1]") == "Vera"


KEEP_THE_OUTBOX_BUSY = """(async () => {
    const script = document.querySelector("script[type=module][src*='scorekeeper/js/']").src;
    const { Queues } = await import(new URL("stores/queues.js", script).href);
    const queues = new Queues(document.querySelector("meta[name=phone]").content);
    await queues.get("another game");
    (async () => { for (;;) await queues.get("another game"); })();
})()"""


def test_a_page_that_is_left_while_it_reads_the_outbox_does_not_hold_up_a_save(iphone, server):
    keep, _watch = server.store(record())
    for address in (keep, f"{keep}deals/", f"{keep}menu/"):
        iphone.goto(address)
        iphone.evaluate(KEEP_THE_OUTBOX_BUSY)
    iphone.goto(keep)
    enter(iphone, "Anna", "Misère", "1")
    expect_results(iphone, "−66", "+33", "+33")
