"""What a player does with a page in WebKit. Like Playwright's, these calls wait for the page to be ready for them."""

import time
from urllib.parse import urljoin

from selenium.common import InvalidSessionIdException, WebDriverException
from selenium.webdriver.remote.file_detector import UselessFileDetector

PATIENCE = 15  # seconds
CONTROLS = "a, button, summary, label"
_SHOWN = "[...document.querySelectorAll(arguments[0])].filter((one) => one.getClientRects().length)"
_WORDS = r"const words = (text) => (text ?? '').replace(/\s+/g, ' ').trim();"
_NAMED = f"""{_WORDS}
    const names = (one) => [one.innerText, one.ariaLabel, one.querySelector("input")?.ariaLabel].map(words);
    return {_SHOWN}.filter((one) => !one.matches(":disabled") && names(one).includes(arguments[1]));"""

# The driver has no console, so each page is told to note its own errors, from the moment that it has loaded.
_ONCE_LOADED = """
    if (document.readyState !== "complete") return [];
    window.noteFault ??= ({ message, reason, blockedURI }) => {
        sessionStorage.faults = `${sessionStorage.faults ?? ""}${message ?? reason ?? `blocked: ${blockedURI}`}\\n`;
    };
    for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) addEventListener(name, noteFault);"""


class Page:
    """`driver` is Selenium's own, for whatever is missing here."""

    def __init__(self, driver, network, base_url):
        self.driver, self.network, self.base_url = driver, network, base_url

    @property
    def url(self):
        return self.driver.current_url

    def goto(self, address):
        self.driver.get(urljoin(self.base_url, address))
        self._wait_for_scripts()

    def reload(self):
        self.driver.refresh()
        self._wait_for_scripts()

    def go_back(self):
        self.driver.back()
        self._wait_for_scripts()

    def go_forward(self):
        self.driver.forward()
        self._wait_for_scripts()

    def set_offline(self, offline):
        """As in a tunnel: requests fail, while `navigator.onLine` stays true."""
        self.network.offline = offline

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def faults(self):
        """Script errors and blocked resources on this site so far."""
        return self.evaluate("(location.host && sessionStorage.faults) || ''").splitlines()

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))

    def tap(self, *names, within="body"):
        """Tap links, buttons and keys in turn, each by its whole text or its name for a screen reader."""
        for name in names:
            self._use(f"“{name}” in {within}", _click, _NAMED, f":is({within}) :is({CONTROLS})", name)

    def click(self, selector):
        self._use(selector, _click, f"return {_SHOWN}", selector)

    def fill(self, selector, text):
        def retype(field):
            field.clear()
            field.send_keys(text)

        self._use(selector, retype, f"return {_SHOWN}", selector)

    def pick(self, path):
        """Choose a file for the page's file input."""
        self.driver.file_detector = UselessFileDetector()  # or Selenium would upload it to the driver first
        self._use("a file input", lambda field: field.send_keys(str(path)), f"return {_SHOWN}", "[type=file]")

    def texts(self, selector):
        """Of the elements that are shown, with single spaces."""
        return self.driver.execute_script(f"{_WORDS} return {_SHOWN}.map((one) => words(one.innerText))", selector)

    def value(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).value", selector)

    def expect_texts(self, selector, wanted):
        self.expect(lambda: self.texts(selector), wanted)

    def expect_words(self, selector, words):
        self.wait_until(lambda: self.texts(selector), lambda texts: words in " ".join(texts), repr(words))

    def expect(self, look, wanted):
        self.wait_until(look, lambda found: found == wanted, repr(wanted))

    def wait_until(self, look, holds=bool, wanted="something"):
        """Call `look` until its result `holds`, and return that. A page that is being replaced may fail a call."""
        __tracebackhide__ = True
        deadline, pause = time.monotonic() + PATIENCE, 0.03
        while True:
            try:
                if holds(found := look()):
                    return found
            except InvalidSessionIdException:  # the browser has died
                raise
            except WebDriverException as error:
                found = error
            assert time.monotonic() < deadline, f"Wanted {wanted} at {self.url}, found {found!r}"
            time.sleep(pause)
            pause = min(2 * pause, 0.2)

    def _wait_for_scripts(self):
        """The driver returns from a navigation before the page's modules have run."""
        self.wait_until(lambda: self.driver.execute_script(f"{_ONCE_LOADED} return true"), wanted="a loaded page")

    def _use(self, description, action, script, *arguments):
        def attempt():
            found = self.driver.execute_script(f"{_ONCE_LOADED} {script}", *arguments)
            if len(found) == 1:
                action(found[0])
            return len(found)

        self.wait_until(attempt, lambda count: count == 1, f"one {description}")


def _click(element):
    # The driver scrolls only as far as the window's edge, which is behind the bar of buttons.
    element.parent.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click()
