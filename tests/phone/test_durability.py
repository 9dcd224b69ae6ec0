"""Whatever happens to the browser, a confirmed deal is there once."""

import json
import random
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.table import enter, results, tap, version, wait_for_version
from tests.phone.handset import A_START, press, says
from tests.records import all_pass, record

DEAL = ("Boris", "6♠", "Both pass")
# Saves deal after deal from `first` on, as the outbox does, and says so of each that is confirmed.
SAVE_ON_AND_ON = """([game, first]) => void (async () => {
    const headers = { "HX-Request": "true", "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
    for (let number = first; ; number++) {
        const after = number ? `the-deal-${number - 1}` : "";
        const ticket = { uid: `the-deal-${number}`, stamp: `the-stamp-${number}`, after };
        const body = new URLSearchParams({ ...ticket, who: "p2", bid: "6S", defence: "none", note: number });
        const response = await fetch(`${game}write/deal/`, { method: "POST", headers, body });
        console.log(response.status === 200 ? `confirmed ${number}` : `refused ${await response.text()}`);
        if (response.status !== 200) return;
    }
})()"""


def is_drawn_as_it_stands(handset, address):
    _release, *drawn_from, _languages, _zone = json.loads(handset.in_storage("screens", "get", address)["stamp"])
    header, cookies = (handset.in_storage("state", "get", name) for name in ("header", "cookies"))
    return drawn_from == [header["generation"], cookies]


def test_a_browser_killed_during_saves_keeps_every_confirmed_deal_once(used_handset):
    handset = used_handset
    game, dice, heard = handset.bring(record(pool=1000)), random.Random(13), []
    for _kill in range(2):
        page, processes = handset.page, handset.processes()
        page.on("console", lambda line: line.text.startswith(("confirmed", "refused")) and heard.append(line.text))
        # The first of these was on its way at the last kill, and may have been stored.
        with page.expect_console_message(lambda line: line.text.startswith(("confirmed", "refused"))):
            page.evaluate(SAVE_ON_AND_ON, [game, len(heard)])
        page.wait_for_timeout(dice.randrange(200, 700))
        handset.kill(processes)
        assert heard == [f"confirmed {number}" for number in range(len(heard))]

        handset.open(game)
        notes = [int(entry["note"]) for entry in handset.entries(game)]
        assert notes == list(range(len(notes)))
        assert len(notes) - len(heard) in (0, 1)
        wait_for_version(handset.page, len(notes))


def test_a_browser_killed_as_soon_as_a_deal_shows_as_waiting_has_it_once(server, new_handset):
    """On a server's pages, with no app on the phone."""
    game, handset = server.store(record())[0], new_handset(f"{server.url}/")
    page = handset.open(game)
    for number, declarer in enumerate(("Boris", "Vera"), 1):
        processes = handset.processes()
        page.route("**/write/deal/", lambda route: route.abort())
        tap(page, declarer, "6♠", "Both pass", "Save")
        expect(page.locator(".pending")).to_be_visible()
        handset.kill(processes)
        page = handset.open(game)
        wait_for_version(page, number)
        expect(page.locator("#deal .chips button")).to_have_count(0)
    assert len(handset.entries(game)) == 2


def test_two_tabs_a_stopped_worker_and_a_full_phone_lose_and_double_nothing(used_handset):
    handset = used_handset
    game, first = handset.bring(record(pool=100)), handset.page
    second = handset.context.new_page()
    second.goto(game)
    enter(second, *DEAL)
    first.bring_to_front()
    wait_for_version(first, 1)
    second.close()

    tap(first, *DEAL)
    handset.stop_worker()
    tap(first, "Save")
    handset.stop_worker()
    handset.wake()
    wait_for_version(first, 2)
    assert len(handset.entries(game)) == 2

    # Chromium remembers for a while that there was room.
    origin, first = first.evaluate("origin"), handset.restart("about:blank")
    session = handset.context.new_cdp_session(first)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    first.goto(game)
    handset.wake()
    tap(first, *DEAL, "Save")
    says(first, "Not saved: this phone’s storage is full")
    assert len(handset.entries(game)) == 2
    first.goto(f"{game}deals/")
    says(first, "6♠")
    first.goto(game)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(first, "Save")
    wait_for_version(first, 3)
    figures = results(first).all_inner_texts()

    # The sheet is drawn again after a save, so that it opens before Python does.
    handset.wait_until(lambda: is_drawn_as_it_stands(handset, game), "the sheet")
    page = handset.restart(game)
    assert page.evaluate("document.documentElement.dataset.drawnAt")
    expect(results(page)).to_have_text(figures)
    tap(page, *DEAL, "Save")
    handset.wake()
    wait_for_version(page, 4)
    assert len(handset.entries(game)) == version(page) == 4


def test_when_python_cannot_start_the_games_go_into_a_file_and_come_back(host, handset, new_handset, tmp_path):
    game = handset.bring(record(all_pass(2, 3, 5)) | {"title": "Friday"})
    handset.page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    handset.command("Network.clearBrowserCache")
    page = handset.restart(f"{game}history/")
    says(page, "Connect to the network")
    name, rescued = handset.download("Save my games to a file")
    (tmp_path / name).write_bytes(rescued)
    with closing(sqlite3.connect(tmp_path / name)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    with host.serving():
        press(page, "Try again")
        says(page, "Written")
    page.goto(f"{game}menu/")
    press(page, "Delete the game")
    handset.bring(rescued[:5000], name)
    says(page, "That file is damaged")
    assert len(handset.entries(handset.bring(rescued, name))) == 1
    says(page, "Friday")

    blocks = handset.in_storage("blocks", "count")
    handset.in_storage("blocks", "delete", 1)
    page = handset.restart("data/?again")
    says(page, "damaged. Nothing has been written over")
    assert handset.in_storage("blocks", "count") == blocks - 1
    assert len(handset.download("Save my games to a file")[1]) >= len(rescued)


def test_a_first_visit_that_fails_says_why_and_goes_on_where_it_stopped(host, new_handset):
    handset = new_handset(host.url, locale="ru-RU")
    host.spoilt = "libraries"
    with host.serving():
        page = handset.open()
        says(page, "Подключитесь к сети")
        expect(page.get_by_role("button", name="Сохранить партии в файл")).to_be_hidden()
        host.spoilt = ""
        page.get_by_role("button").first.tap()
        expect(page.locator("#on-phone")).to_be_visible(timeout=A_START)
    assert len([name for name, _size in host.sent if "wasm" in name]) == 1

    page.add_init_script("delete window.WebAssembly")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.unregister())")
    with host.serving():
        page.goto("?anew")
        says(page, "режима блокировки")
        assert handset.download("Сохранить партии в файл")[1].startswith(b"SQLite format 3")
