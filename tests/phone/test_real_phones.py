"""The built app as iPhones, Android phones and messengers treat it. Chromium plays their parts."""

import json

from playwright.sync_api import expect

from tests.browser.table import enter, results
from tests.phone import imitations
from tests.phone.handset import A_START, press, says, visit
from tests.records import all_pass, record

CLIPBOARD = ["clipboard-read", "clipboard-write"]
# Starts Pyodide in a worker that claims to be an iPad's, and counts the modules that use garbage collection.
COLLECTED_MODULES = """async ([scope, agent]) => {
    const { release } = await (await fetch(`${scope}phone/state.json`)).json();
    const code = `
        Object.defineProperty(navigator, "userAgent", { value: ${JSON.stringify(agent)} });
        let count = 0;
        const seen = (bytes) => { count += /trampoline|Jsv/.test(new TextDecoder().decode(bytes)); };
        const { compile, Module } = WebAssembly;
        WebAssembly.compile = (bytes) => (seen(bytes), compile(bytes));
        WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (seen(bytes), new Module(bytes)) });
        const [scope, release] = ${JSON.stringify([scope, release])};
        const [{ startPython }, { Files }, { loadPyodide }, module] = await Promise.all(
            ["python", "files", "loader", "module"].map((role) => import(scope + release.roles[role])));
        await startPython({ loadPyodide, createPyodideModule: module.default }, new Files(scope, release));
        postMessage(count);`;
    const address = `${scope}static/probe.js`;
    const headers = { "Content-Type": "text/javascript" };
    await (await caches.open("probe")).put(address, new Response(code, { headers }));
    const worker = new Worker(address, { type: "module" });
    return (await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }))).data;
}"""


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_an_iphone_is_led_to_the_home_screen_and_its_games_and_links_follow(host, new_handset, used_handset):
    safari = new_handset(host.url, user_agent=imitations.IPHONE, permissions=CLIPBOARD)
    with host.serving():
        page = visit(safari, imitations.SAFARI_TAB)
        expect(page.get_by_role("dialog")).to_contain_text("may erase your games", timeout=A_START)
    page.get_by_role("button", name="Play in this tab anyway").tap()
    game = safari.bring(record(all_pass(2, 3, 5)))
    enter(page, "Boris", "6♠", "Both pass")
    figures = results(page).all_inner_texts()
    page.goto(f"{game}share/")
    press(page, "Hand it over")
    link = page.get_by_role("button", name="Copy the link").get_attribute("data-copy")

    page.goto("")
    says(page, "may erase your games")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_text("Move to the home screen").tap()
    page.get_by_role("button", name="Copy my games").tap()
    says(page, "Copied")
    games = clipboard(page)
    page.goto(link)
    page.get_by_role("dialog").get_by_role("button", name="Copy the link").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    assert clipboard(page) == link
    safari.close()

    page = used_handset.page
    page.context.grant_permissions(CLIPBOARD)
    page.add_init_script(imitations.IOS_HOME_SCREEN + imitations.as_agent(imitations.IPHONE))
    page.goto("")
    says(page, "Ready offline")
    assert "home screen" not in page.locator("body").inner_text().lower()
    page.evaluate("navigator.clipboard.writeText('a password')")
    page.get_by_role("button", name="Paste a link or games").tap()
    says(page, "Nothing was pasted")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", games)
    press(page, "Paste a link or games")
    expect(results(page)).to_have_text(figures)
    page.goto("")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", link)
    page.get_by_role("button", name="Paste a link or games").tap()
    page.wait_for_url("**/receive/")
    says(page, figures[0])


def test_an_ipads_worker_gets_no_garbage_collected_webassembly(its_host, used_handset):
    handset = used_handset
    handset.page.goto("")
    with its_host.serving():  # for Pyodide's scripts, which only the service worker has
        agents = (imitations.ANDROID, imitations.IPAD)
        counts = [handset.page.evaluate(COLLECTED_MODULES, [handset.url, agent]) for agent in agents]
    assert counts == [2, 0]


def test_a_messenger_is_shown_the_way_out_before_anything_is_stored(host, new_handset):
    address = f"{host.url}#game=abc"
    intent = f"intent{address.removeprefix('http')}#Intent;scheme=http;end"
    for agent, script, way_out, can_stay in (
        (imitations.IPHONE, imitations.IOS_WEB_VIEW, f"x-safari-{address}", False),
        (imitations.ANDROID_WEB_VIEW, imitations.REFUSED_CLIPBOARD, intent, True),
        (imitations.ANDROID, imitations.TELEGRAM, intent, True),
    ):
        handset = new_handset(host.url, user_agent=agent, permissions=CLIPBOARD)
        with host.serving():
            page = visit(handset, script, address)
            expect(page.get_by_role("link", name="Open in Safari or Chrome")).to_have_attribute("href", way_out)
            page.get_by_role("button", name="Copy the link").tap()
            says(page, "Copied")
        assert clipboard(page) == address
        assert "too old" not in page.locator("body").inner_text()
        assert page.get_by_role("button", name="Play here anyway").is_visible() == can_stay
        assert page.evaluate("Promise.all([caches.keys(), indexedDB.databases()])") == [[], []]
        handset.close()

    with host.serving():
        says(visit(new_handset(host.url, user_agent=imitations.IPHONE), imitations.LOCKDOWN_MODE), "Lockdown Mode")


def test_a_games_address_leads_into_the_app_when_no_worker_answers(its_host, used_handset):
    handset = used_handset
    game = handset.bring(record(all_pass(2, 3, 5)))
    handset.page.evaluate("async () => (await navigator.serviceWorker.ready).unregister()")
    with its_host.serving():
        page = handset.restart(f"{game}deals/")
        says(page, "All-pass")
    assert (its_host.sent[0][0], page.url) == ("404.html", f"{game}deals/")
    page.goto(f"g/{'k' * 22}/deals/")
    says(page, "A game from another phone has to be handed over")


def test_a_backup_leaves_through_chromiums_share_sheet_and_is_imported_again(used_handset):
    handset, page = used_handset, used_handset.page
    page.add_init_script(imitations.CHROMIUM_SHARE_SHEET)
    game = handset.bring(record(all_pass(2, 3, 5)))
    assert len(handset.entries(game)) == 1

    page.goto("")
    for address, ending in (("data/backup.json", ".json.txt"), ("phone/rescue.sqlite3", ".sqlite3.txt")):
        page.evaluate(
            "(href) => document.body.append(Object.assign(document.createElement('a'), { href, text: 'A file' }))",
            address,
        )
        page.get_by_role("link", name="A file").tap()
        shared = page.evaluate("new Promise((resolve) => setInterval(() => window.shared && resolve(shared), 20))")
        assert shared["name"].endswith(ending)
        handset.bring(bytes(shared["bytes"]), shared["name"])
        says(page, "here already")
        page.goto("")

    # A refusal of a fresh tap is no reason to ask for another.
    page.goto(f"{game}share/")
    press(page, "Hand it over")
    page.evaluate("window.sharingIsOff = true")
    name, content = handset.download("Send it as a file")
    assert (name.endswith(".json"), len(json.loads(content)["entries"])) == (True, 1)
