"""What https adds. A browser trusts 127.0.0.1 as it does https."""

import io
import re
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser.conftest import HOME_NETWORK
from tests.browser.table import enter, results, shows_nothing_waiting, tap, version, wait_for_version
from tests.processes import Server
from tests.records import all_pass, record

DEAL = ("Boris", "6♠", "Both pass")
KEPT = """async () => {
    const cache = await caches.open("last-sheet");
    const pages = (await cache.keys()).filter(({ url }) => url.includes("/g/"));
    return Promise.all(pages.map(async (page) => [page.url, await (await cache.match(page)).text()]));
}"""
# A headless browser has no screen to keep awake.
COUNT_LOCKS = """
    window.locks = 0;
    if (navigator.wakeLock) navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, since these tests switch it off."""
    with Server(tmp_path_factory.mktemp("installed")) as server:
        yield server


@pytest.fixture
def service_workers():
    return "allow"


@contextmanager
def switched_off(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


def wait_for_copy(phone, address, number=0):
    """Until the phone has just the sheet at `address`, in that version; with None, until it has no sheet."""
    phone.evaluate("navigator.serviceWorker.ready.then(() => {})")
    wanted = [(address, str(number))] if address else []
    for _attempt in range(150):
        kept = [(url, re.search(r"version&quot;: (\d+)", page)[1]) for url, page in phone.evaluate(KEPT)]
        if kept == wanted:
            return
        phone.wait_for_timeout(100)
    assert kept == wanted


def test_the_app_can_be_installed(whole_chromium, new_phone):
    phone = new_phone(whole_chromium)
    phone.goto("/")
    browser = phone.context.new_cdp_session(phone)
    assert browser.send("Page.getAppManifest")["errors"] == []
    objections = {error["errorId"] for error in browser.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert objections <= {"in-incognito"}
    icons = phone.request.get("/manifest.webmanifest").json()["icons"]
    sizes = ["{}x{}".format(*Image.open(io.BytesIO(phone.request.get(icon["src"]).body())).size) for icon in icons]
    assert sizes == [icon["sizes"] for icon in icons] == ["192x192", "512x512", "512x512"]


def test_the_last_sheet_opens_offline_as_last_seen_and_takes_a_deal(server, phone):
    earlier, last = server.store(record())[0], server.store(record(pool=50))[0]
    phone.goto(earlier)
    wait_for_copy(phone, earlier)
    pages = []
    phone.on("request", lambda request: request.url == last and pages.append(request))
    phone.goto(last)
    enter(phone, *DEAL)
    wait_for_copy(phone, last, 1)
    assert len(pages) == 1
    figures = results(phone).all_inner_texts()
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")

    with switched_off(server):
        for way_in in ("/", f"{last}deals/", last):
            phone.goto(way_in)
            expect(phone).to_have_url(last)
        expect(results(phone)).to_have_text(figures)
        expect(phone.locator("#connection")).to_contain_text("No connection")
        tap(phone, *DEAL, "Save")
        expect(phone.locator("#outbox")).to_contain_text("Waiting on this phone")
        with pytest.raises(Error):
            phone.context.new_page().goto(earlier)
    wait_for_version(phone, 2)
    shows_nothing_waiting(phone)


def test_a_phone_with_the_earlier_worker_moves_to_the_one_worker_and_keeps_its_last_sheet(server, phone):
    keep, _watch = server.store(record())
    earlier = "self.oninstall = () => self.skipWaiting(); self.onactivate = () => self.clients.claim();"
    phone.context.route(
        "**/service-worker.js", lambda route: route.fulfill(body=earlier, content_type="text/javascript")
    )
    phone.add_init_script("if (!localStorage.updated) navigator.serviceWorker.register = async () => {}")
    phone.goto(keep)
    phone.evaluate("ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/service-worker.js')")
    wait_for_copy(phone, keep)
    phone.evaluate("localStorage.updated = true")
    phone.goto("/rules/")
    scripts = """async () => {
        const taken = () => navigator.serviceWorker.controller.scriptURL.includes("app-worker");
        if (!taken()) await new Promise((go) => { navigator.serviceWorker.oncontrollerchange = go; });
        return (await navigator.serviceWorker.getRegistrations()).map(({ active }) => active.scriptURL);
    }"""
    assert phone.evaluate(scripts) == [f"{server.url}/app-worker.js?no-python"]
    with switched_off(server):
        phone.goto("/")
        expect(results(phone)).to_have_text(["0", "0", "0"])


def test_behind_a_proxy_error_the_copy_opens_with_its_clock_moved_on(server, phone):
    class BadGateway(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    keep, _watch = server.store(record(ends="time", minutes=90))
    phone.goto(keep)
    wait_for_copy(phone, keep)
    phone.clock.set_system_time(datetime.now() + timedelta(hours=1))
    with switched_off(server), ThreadingHTTPServer(("127.0.0.1", server.port), BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            assert "script-src 'self'" in phone.goto(keep).headers["content-security-policy"]
            expect(phone.locator("#connection")).to_contain_text("No connection")
            expect(phone.locator("[data-seconds]")).to_have_text(re.compile("^0:2[0-9]:"))
        finally:
            proxy.shutdown()


def test_online_the_sheet_comes_from_the_server_and_not_from_the_copy(server, new_phone):
    keep, watch = server.store(record())
    keeper, watcher = new_phone(), new_phone()
    watcher.goto(watch)
    wait_for_copy(watcher, watch)
    watcher.goto("about:blank")
    keeper.goto(keep)
    enter(keeper, *DEAL)
    assert "&quot;version&quot;: 1," in watcher.goto(watch).text()


def test_the_copy_takes_in_a_change_made_away_from_the_game_screen(server, phone):
    keep, _watch = server.store(record(all_pass(2, 3, 5)))
    phone.goto(keep)
    wait_for_copy(phone, keep, 1)
    phone.goto(f"{keep}write/end/")
    phone.get_by_role("button", name="End the game now").tap()
    expect(phone).to_have_url(f"{keep}result/")
    wait_for_copy(phone, keep, 2)


def test_a_deleted_game_is_forgotten_by_every_phone(server, new_phone):
    links, phones = server.store(record()), (new_phone(), new_phone())
    for phone, link in zip(phones, links, strict=True):
        phone.goto(link)
        wait_for_copy(phone, link)
    phones[0].goto(f"{links[0]}menu/")
    phones[0].get_by_role("button", name="Delete the game").tap()
    expect(phones[0]).to_have_url("/")
    expect(phones[1].get_by_role("heading")).to_have_text("This game was deleted")
    for phone in phones:
        wait_for_copy(phone, None)


def test_a_replaced_link_is_forgotten_by_the_phone_that_had_it(server, new_phone):
    keep, _watch = server.store(record())
    keeper, other = new_phone(), new_phone()
    other.goto(keep)
    wait_for_copy(other, keep)
    keeper.goto(f"{keep}share/")
    keeper.locator("main summary").tap()
    keeper.get_by_role("button", name="Replace this link").tap()
    wait_for_copy(other, None)


def test_the_screen_stays_awake_only_while_a_game_is_on(server, phone):
    phone.add_init_script(COUNT_LOCKS)
    keep, watch = server.store(record(players=3, pool=1))
    for page, locks in (("/", 0), (f"{watch}large/", 1), (keep, 1)):
        phone.goto(page)
        assert phone.evaluate("locks") == locks
    for hidden, locks in (("true", 0), ("false", 1)):
        phone.evaluate(f"void Object.defineProperty(document, 'hidden', {{ value: {hidden}, configurable: true }})")
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert phone.evaluate("locks") == locks
    enter(phone, "Boris", "8♠", "Both pass")
    expect(phone.get_by_role("link", name="See the result")).to_be_visible()
    assert phone.evaluate("locks") == 0


def test_on_plain_http_the_game_goes_on_without_any_of_it(server, phone):
    phone.goto(server.store(record())[0].replace("127.0.0.1", HOME_NETWORK))
    assert phone.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    enter(phone, *DEAL)
    assert version(phone) == 1
