"""What is timed inside Chromium. Every time is the browser's own, in milliseconds."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Playwright

# Drawn, and with its scripts run, so that a tap is taken.
_USABLE = """async () => {
    const painted = await new Promise((resolve) => new PerformanceObserver((list) => {
        for (const { startTime } of list.getEntriesByName("first-contentful-paint")) resolve(startTime);
    }).observe({ type: "paint", buffered: true }));
    return Math.max(painted, performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd);
}"""
_SAVE = """async () => {
    const standings = () => document.getElementById("standings");
    const version = () => JSON.parse(standings().dataset.state).version;
    const until = (holds) => new Promise((resolve) => {
        const watcher = new MutationObserver(() => holds() && (watcher.disconnect(), resolve()));
        watcher.observe(document.body, { childList: true, subtree: true });
    });
    const [old, before, start] = [standings(), version(), performance.now()];
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const since = () => performance.now() - start;
    const painted = until(() => standings() !== old).then(frame).then(since);
    const times = [painted, until(() => version() > before).then(since)];
    document.querySelector("#deal [data-save]").click();
    return Promise.all(times);
}"""
_BARE = """() => new Promise((resolve, reject) => {
    const start = performance.now();
    const worker = new Worker("bare.js", { type: "module" });
    worker.onmessage = () => (resolve(performance.now() - start), worker.terminate());
    worker.onerror = reject;
})"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
_FETCH = """async (addresses) => {
    const times = [];
    for (const address of addresses) {
        const start = performance.now();
        const response = await fetch(address);
        if (!(await response.text()).includes('id="verdict"')) throw new Error(`No verdict: ${response.status}`);
        times.push(performance.now() - start);
    }
    return times;
}"""


@contextmanager
def phone(playwright: Playwright, profile: Path) -> Iterator[Page]:
    """With a profile on the disk, since a private window keeps its storage in memory."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=found,
        args=["--disable-background-networking", "--disable-component-update", "--no-proxy-server"],
        viewport={"width": 360, "height": 740},
        has_touch=True,
        is_mobile=True,
        locale="en-GB",
    ) as context:
        context.set_default_timeout(120_000)
        yield context.pages[0]


def bring(page: Page, home: str, record: dict[str, Any]) -> str:
    """Import a game, and return its address."""
    page.goto(f"{home}data/")
    content = json.dumps(record).encode()
    page.locator("[type=file]").set_input_files({"name": "game.json", "mimeType": "text/plain", "buffer": content})
    with page.expect_navigation():
        page.get_by_role("button", name="Import", exact=True).tap()
    return page.url


def put_to_sleep(page: Page) -> None:
    """Leave, and stop every service worker, as the browser does after half a minute."""
    page.goto("about:blank")
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    session.detach()
    page.wait_for_timeout(500)


def opened_cold(page: Page, address: str) -> float:
    put_to_sleep(page)
    page.goto(address)
    return float(page.evaluate(_USABLE))


def drawn_cold(page: Page, address: str) -> float:
    """Until the sheet itself. While Python starts, another page stands in its place."""
    put_to_sleep(page)
    began = page.evaluate("performance.timeOrigin + performance.now()")
    page.goto(address)
    page.locator("#standings").wait_for()
    page.wait_for_load_state()
    return float(page.evaluate("performance.timeOrigin") + page.evaluate(_USABLE) - began)


def bare_pyodide(page: Page, address: str) -> float:
    put_to_sleep(page)
    page.goto(address)
    return float(page.evaluate(_BARE))


def fill_in(page: Page) -> None:
    """A deal, up to its preview."""
    deal = page.locator("#deal")
    deal.locator("[data-field=who] label:visible:not(:has(:disabled))").first.tap()
    for key in ("8♠", "Both pass"):
        deal.get_by_role("radio", name=key, exact=True).tap()
    page.locator("#deal .preview > *").first.wait_for()


def saved(page: Page) -> tuple[float, float]:
    """From the tap on Save: until the new sheet is painted, and until it is confirmed."""
    painted, confirmed = page.evaluate(_SAVE)
    return painted, confirmed


def verdicts(page: Page, addresses: list[str]) -> list[float]:
    """A script is shown no progress, so each time is that of the whole solve and its page."""
    return list(page.evaluate(_FETCH, addresses))
