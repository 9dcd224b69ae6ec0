"""What a player does on the game screen."""

import re
import time
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.outbox import WAITING
from tests.records import NAMES

# The patch that swallows a double tap would be gone by the time that a player taps again.
_SPOT = """(key) => {
    if (document.readyState !== "complete") return null;
    for (const patch of document.querySelectorAll(".patch")) patch.remove();
    const { left, right, top, bottom } = key.getBoundingClientRect();
    const spot = [(left + right) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    const ready = !key.disabled && (key.closest("label") ?? key).contains(document.elementFromPoint(...spot));
    return ready ? spot.map((at, axis) => at - [visualViewport.offsetLeft, visualViewport.offsetTop][axis]) : null;
}"""

# Finding a key by its role takes longer than all that the page does about the tap. Most keys' names are plain to see.
_SPOT_BY_LABEL = f"""(name) => {{
    if (!document.querySelector("#deal .chips[data-drawn]")) return "unknown";
    const keys = [...document.querySelectorAll("#deal :is([type=radio], [data-save])")].filter((key) => {{
        const words = key.ariaLabel ?? (key.closest("label") ?? key).textContent;
        return words.trim() === name && key.checkVisibility({{ visibilityProperty: true }});
    }});
    return keys.length === 1 && !keys[0].closest("[aria-hidden=true]") ? ({_SPOT})(keys[0]) : "unknown";
}}"""


def start_game(page, game="preference", players=3, **fields):
    page.goto(f"new/{game}/")
    for seat, name in enumerate(NAMES[:players] if isinstance(players, int) else players, 1):
        page.locator(f"[name=name_{seat}]").fill(name)
    if convention := fields.pop("convention", None):
        page.get_by_role("radio", name=convention).tap()
    for name, value in fields.items():
        field = page.locator(f"[name={name}]")
        for fold in page.locator("details:not([open])", has=field).locator("> summary").element_handles():
            fold.tap()
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            field.fill(str(value))
    page.locator(".foot button").tap()
    expect(page.locator("#standings")).to_be_visible()


def tap(page, *keys):
    """Tap the deal form's keys by their labels, one real tap each. Every key must be on the screen already."""
    for label in keys:
        key = page.locator("#deal").get_by_role("button" if label == "Save" else "radio", name=label, exact=True)
        touch(key, label)
    page.wait_for_selector("#deal[aria-busy]", state="detached")


def touch(key, label=""):
    """Tap without scrolling, as soon as nothing covers the key. Playwright's own tap waits several frames longer."""

    def look():
        with suppress(Error):  # the page is being replaced
            if label and (found := key.page.evaluate(_SPOT_BY_LABEL, label)) != "unknown":
                return found
        return key.evaluate(_SPOT)

    deadline = time.monotonic() + 10
    while not (spot := look()):
        assert time.monotonic() < deadline, f"{key} is off the screen, covered or disabled"
        time.sleep(0.05)
    key.page.touchscreen.tap(*spot)


def enter(page, *keys):
    """Tap a deal in, save it and wait for the server's answer. Returns the number of taps."""
    before = version(page)
    tap(page, *keys, "Save")
    wait_for_version(page, before + 1)
    return len(keys) + 1


def version(page):
    return int(re.search(r'"version": (\d+)', page.locator("#standings").get_attribute("data-state"))[1])


def wait_for_version(page, number):
    expect(page.locator("#standings")).to_have_attribute("data-state", re.compile(f'"version": {number},'))


def results(page):
    return page.locator("#standings > .standings").first.locator("b")


def shows_nothing_waiting(page, timeout=None):
    """The outbox arrives empty, and is drawn with the deal form once the phone's storage has been read."""
    expect(page.locator("body:has(#deal .chips[data-drawn]) #outbox")).to_be_empty(timeout=timeout)


def wait_until_sent(page):
    """Playwright's `wait_for_function` needs `eval`, which the pages forbid."""
    page.evaluate(
        """async () => {
        const waiting = async () => document.querySelector("#deal[aria-busy]") || (await ("""
        + WAITING
        + """)()).length;
        for (let tries = 0; await waiting(); tries += 1) {
            if (tries > 600) throw new Error("A deal is still waiting.");
            await new Promise((go) => setTimeout(go, 25));
        }
    }"""
    )
