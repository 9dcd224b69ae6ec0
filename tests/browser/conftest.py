"""The system's Chromium at phone size, against the real server."""

import os
import shutil
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.patience import make_actions_wait
from tests.browser.spares import Spare
from tests.records import record

# Plain http under a name other than localhost is not a secure context, just like a home network.
HOME_NETWORK = "kitchen.test"
CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
WITHOUT_GPU = ["--in-process-gpu", "--disable-gpu", "--num-raster-threads=1"]
ONE_PROCESS = "--renderer-process-limit=1"  # for each context, so that a `Spare` has it ready
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "locale": "en-GB"}
UNHINTED = "--font-render-hinting=none"  # as on a phone; the headless build would round every letter's width

expect.set_options(timeout=30_000)
make_actions_wait()


def launch(browser_type, programs):
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, programs)), None)
    # Without a system browser this is Playwright's own, which scripts/test installs.
    path = found or (MAC_CHROME if MAC_CHROME.exists() else None)
    rules = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = {"executable_path": path, "args": [*QUIET, *WITHOUT_GPU, ONE_PROCESS, UNHINTED, rules]}
    try:
        return browser_type.launch(**options)
    except Error:
        # Chromium now and then crashes as it starts, and every test that shares it would fail.
        return browser_type.launch(**options)


def new_context(browser, options):
    context = browser.new_context(**options)
    if options["service_workers"] == "block":
        # Or each game screen would still copy all its files for a worker that never comes.
        context.add_init_script("delete window.caches")
    return context


@pytest.fixture(scope="package")
def chromium():
    """The engine without the browser around it, where that is installed: it takes half the time."""
    with (
        sync_playwright() as playwright,
        launch(playwright.chromium, ("chromium-headless-shell", *CHROMIUM)) as browser,
    ):
        yield browser


@pytest.fixture
def whole_chromium(chromium):
    """For what only the browser itself does, such as installing an app: `new_phone(whole_chromium)`."""
    with launch(chromium.browser_type, CHROMIUM) as browser:
        yield browser


@pytest.fixture
def service_workers():
    """A module that is about opening pages offline overrides this. Installing one is a quarter of a short test."""
    return "block"


@pytest.fixture(scope="package")
def spares(chromium):
    """Those that no test is using, by their options."""
    return defaultdict(list)


@pytest.fixture
def new_phone(chromium, spares, server, service_workers):
    """Makes a page in a browser of its own. A script error or a blocked resource on any of them fails the test."""
    faults = []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    def give_back(spare, idle):
        spare.context.remove_listener("page", watch)
        if spare.wipe():
            idle.append(spare)
        else:
            spare.context.close()

    def make(browser=chromium, **options):
        usual = browser is chromium and service_workers == "block" and options.keys() <= {"locale"}
        options = PHONE | {"base_url": server.url, "service_workers": service_workers} | options
        if usual:
            idle = spares[repr(options)]
            spare = idle.pop() if idle else Spare(new_context(browser, options))
            context = spare.context
            in_use.callback(give_back, spare, idle)
        else:
            context = in_use.enter_context(new_context(browser, options))
        context.set_default_timeout(30_000)
        context.on("page", watch)
        return context.new_page()

    with ExitStack() as in_use:
        yield make
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def sit_down(new_phone, server):
    """Two phones at one game. The second one keeps score too, or only watches."""

    def open_game(*entries, watching=False, **set_up):
        keep, watch = (url.replace("127.0.0.1", HOME_NETWORK) for url in server.store(record(*entries, **set_up)))
        first, second = new_phone(), new_phone()
        first.goto(keep)
        second.goto(watch if watching else keep)
        assert not first.evaluate("isSecureContext")
        return first, second

    return open_game
