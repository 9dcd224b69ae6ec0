"""A phone with a disk: a Chromium whose profile outlives it, so that it can be closed, killed and opened again."""

import json
import os
import shutil
import signal
import time
import uuid
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.conftest import CHROMIUM, MAC_CHROME, PHONE, QUIET, WITHOUT_GPU

A_START = 60_000  # milliseconds for Python to start on a busy machine
# Optimising Pyodide's WebAssembly doubles the cost of a start, and a test ends before that has paid. Noting the
# calls that the optimiser might inline costs another fifth.
_UNOPTIMISED = "--js-flags=--liftoff-only --no-wasm-inlining"
# Writes to the worker's own database, as only a failing disk would.
_IN_STORAGE = """async ([store, code]) => {
    const { name } = (await indexedDB.databases()).find(({ name }) => name.startsWith("scorekeeper:"));
    const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    const database = await done(indexedDB.open(name));
    const [call, ...given] = code;
    const result = await done(database.transaction(store, "readwrite").objectStore(store)[call](...given));
    database.close();
    return result;
}"""


class Handset:
    def __init__(self, playwright, profile, url, **options):
        self.playwright, self.profile, self.url, self.options = playwright, profile, url, options
        self.context, self.faults = None, []

    def open(self, address=""):
        found = os.environ.get("CHROMIUM") or next(
            filter(None, map(shutil.which, ("chromium-headless-shell", *CHROMIUM))), None
        )
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=found or (MAC_CHROME if MAC_CHROME.exists() else None),
            args=[*QUIET, *WITHOUT_GPU, _UNOPTIMISED, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            **PHONE | {"base_url": self.url} | self.options,
        )
        self.context.set_default_timeout(30_000)
        self.context.set_default_navigation_timeout(A_START)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on(
            "console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text)
        )
        self.context.on("request", self._only_our_host)
        self.page = self.context.pages[0]
        self.page.goto(address)
        return self.page

    def _only_our_host(self, request):
        if request.url.startswith("http") and not request.url.startswith(self.url):
            self.faults.append(f"asked for {request.url}")

    def install(self):
        """The first visit."""
        self.open()
        self.page.get_by_text("Ready offline").wait_for(timeout=A_START)
        return self.page

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = None

    def leave_one_blank_page(self):
        *earlier, self.page = *self.context.pages, self.context.new_page()
        for page in earlier:
            page.close()

    def throw_away(self):
        self.close()
        shutil.rmtree(self.profile, ignore_errors=True)

    def restart(self, address=""):
        self.close()
        return self.open(address)

    def processes(self):
        """Of this very browser, as it names them itself."""
        listed = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return sorted(listed, key=lambda process: process["type"] != "browser")

    def kill(self, processes=None):
        for process in processes or self.processes():
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        self.close()

    def command(self, name, **given):
        return self.context.new_cdp_session(self.page).send(name, given)

    def stop_worker(self):
        """As a browser does after half a minute without a page."""
        session = self.context.new_cdp_session(self.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def in_storage(self, store, call, *given):
        return self.page.evaluate(_IN_STORAGE, [store, [call, *given]])

    def read(self, address):
        """The text at an address, as the app answers it."""
        return self.page.evaluate("async (url) => (await fetch(url)).text()", address)

    def entries(self, game):
        return json.loads(self.read(f"{game}record.json"))["entries"]

    def bring(self, content, name="games.json"):
        """Import a file; returns the address that this leads to."""
        self.page.goto("data/")
        if isinstance(content, dict):
            content = {"id": uuid.uuid4().hex} | content  # or it might be taken for a game that another test has left
        raw = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": raw})
        with self.page.expect_navigation():
            self.page.get_by_role("button", name="Import", exact=True).tap()
        return self.page.url

    def download(self, label):
        """Tap a link or a button; returns the name and the content of the file that it gives."""
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=label).or_(self.page.get_by_role("button", name=label)).first.tap()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def wake(self):
        """Wait for Python, so that what follows need not allow for its start."""
        assert self.read(f"{self.url}health/") == "ok\n"

    def wait_until(self, holds, wanted):
        deadline = time.monotonic() + A_START / 1000
        while not holds():
            assert time.monotonic() < deadline, f"Waited in vain for {wanted}."
            self.page.wait_for_timeout(100)


def visit(handset, script, address=""):
    """Open it with a script that runs before each page's own."""
    page = handset.open("about:blank")
    handset.context.add_init_script(script)
    page.goto(address)
    return page


def press(page, *labels):
    """Tap links and buttons that each lead to another page."""
    for label in labels:
        with page.expect_navigation():
            page.get_by_role("link", name=label).or_(page.get_by_role("button", name=label)).first.tap()


def says(page, words):
    expect(page.locator("body")).to_contain_text(words, use_inner_text=True, timeout=A_START)
