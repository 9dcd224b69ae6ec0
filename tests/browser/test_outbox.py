"""The outbox's storage: what older releases left there, and a browser that will not write."""

import json

from playwright.sync_api import expect

from tests.browser.table import enter, results, shows_nothing_waiting, tap, wait_for_version
from tests.outbox import WAITING
from tests.records import record

DEAL = ("Anna", "Misère", "1")
FULL = """
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        if (!window.room) throw new DOMException("There is no room.", "QuotaExceededError");
        return put.apply(this, given);
    };
"""
SLOW_TO_OPEN = """
    const open = IDBFactory.prototype.open, opened = new Promise((resolve) => { window.letItOpen = resolve; });
    IDBFactory.prototype.open = function (...given) {
        const request = open.apply(this, given), done = new Promise((resolve) => { request.onsuccess = resolve; });
        return Object.defineProperty(request, "onsuccess", { set: (then) => Promise.all([done, opened]).then(then) });
    };
"""


def chips(page):
    return page.locator("#deal .chips button")


def test_a_deal_that_can_be_neither_stored_nor_sent_stays_in_its_form_and_says_so(phone, server):
    phone.add_init_script(FULL)
    phone.goto(server.store(record())[0])
    tap(phone, *DEAL)
    expect(phone.locator(".preview")).to_contain_text("Anna")
    phone.context.set_offline(True)
    tap(phone, "Save")
    expect(phone.locator("#deal .error:visible")).to_contain_text(["Not saved"])
    shows_nothing_waiting(phone)
    expect(results(phone)).to_have_text(["0", "0", "0"])
    expect(chips(phone)).to_have_count(3)

    phone.evaluate("window.room = true")
    tap(phone, "Save")
    expect(phone.locator("#outbox")).to_contain_text("Waiting on this phone")
    expect(phone.locator("[data-not-stored]")).to_be_hidden()
    assert len(phone.evaluate(WAITING)) == 1


def test_no_key_of_the_deal_form_is_offered_before_it_would_answer(phone, server):
    phone.add_init_script(SLOW_TO_OPEN)
    phone.goto(server.store(record(game="hearts", players=4))[0])
    assert phone.locator(".dock :is(button, .key):visible").all_inner_texts() == []
    phone.evaluate("letItOpen()")
    phone.get_by_role("button", name="Enter points").tap()
    expect(phone.get_by_role("button", name="Type the scores")).to_be_visible()


def test_a_phone_with_no_storage_keeps_score_and_settles_conflicts_while_the_server_answers(new_phone, server):
    game, phone, other = server.store(record())[0], new_phone(), new_phone()
    phone.add_init_script("delete window.indexedDB")
    phone.goto(game)
    enter(phone, *DEAL)
    tap(phone, "Boris", "6♠", "Both pass")
    other.goto(game)
    enter(other, "Vera", "7♠", "Both pass")
    tap(phone, "Save")
    phone.get_by_text("Add mine as the next").tap()
    wait_for_version(phone, 3)
    shows_nothing_waiting(phone)
    expect(phone.locator("[data-set-aside]")).to_be_hidden()


def test_a_saved_draft_that_a_crash_brings_back_is_not_offered_again(phone, server):
    phone.goto(server.store(record())[0])
    tap(phone, *DEAL)
    before = phone.evaluate("({ ...localStorage })")
    enter(phone)
    phone.evaluate("(all) => void Object.assign(localStorage, all)", before)
    phone.reload()
    enter(phone, "Boris", "6♠", "Both pass")
    shows_nothing_waiting(phone)


def test_what_waits_in_local_storage_is_carried_over_once_and_another_apps_is_left(new_phone, server):
    game, watch = server.store(record())
    key, phone = watch.split("/")[-2], new_phone()
    phone.goto(game)
    phone.route("**/write/deal/", lambda route: route.abort())
    tap(phone, *DEAL, "Save", "Boris", "6♠", "Both pass", "Save")
    first, second = phone.evaluate(WAITING)
    older = {f"outbox:{key}": [first], f"dropped:{key}": [second], "outbox:other": [first | {"url": "/club/g/other/"}]}
    phone.context.close()

    phone = new_phone()
    for _crash in range(2):
        phone.goto(f"{server.url}/robots.txt")
        phone.evaluate("(all) => void Object.assign(localStorage, all)", {n: json.dumps(v) for n, v in older.items()})
        phone.goto(game)
        wait_for_version(phone, 1)
        expect(phone.locator("[data-dropped]")).to_contain_text("Boris")
        assert phone.evaluate(WAITING) == []
        assert [name for name in phone.evaluate("Object.keys(localStorage)") if name in older] == ["outbox:other"]
        phone.route("**/write/deal/", lambda route: route.abort())
