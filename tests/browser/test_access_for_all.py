"""Every screen: no serious axe fault in light or dark, targets big enough, and no sideways scrolling at 200% text."""

import pytest

from tests.browser.axe import serious_faults
from tests.browser.reading import deals, headings
from tests.browser.table import enter, tap
from tests.records import all_pass, bleak_round, contract, hearts_round, record

LONG = "Анастасия Константиновна Преображенская"
GAMES = {
    "preference": record(
        contract("Boris", "7H", 6, Vera="whist"),
        {"type": "all-pass", "tricks": {"Anna": 4, "Boris": 1, "Vera": 3, LONG: 2}},
        players=["Anna", "Boris", "Vera", LONG],
        stake="0.5",
    ),
    "hearts": record(hearts_round(20, 6), hearts_round(0, 26), game="hearts", players=6),
    "bleaktrick": record(
        bleak_round("A10 B7 V9 G8 B2 V5 A6 G10 V9"), bleak_round("A7", unfinished=True), game="bleaktrick", players=4
    ),
}
EVERY_GAME = ["", "result/", "figures/", "statistics/", "dispute/", "play/", "write/adjustment/", "large/"]
ONCE = [
    "how-to-play/?open=step-7",
    "deals/",
    "share/",
    "menu/",
    "history/",
    "set-up/",
    "print/",
    "rules/",
    "auction/",
    "questions/",
    "claim/",
]
ONCE += ["misere-notes/", "write/join/", "write/leave/", "write/pool/", "write/dealer/", "write/end/", "write/deal/"]
OUTSIDE = ["/", "/new/preference/", "/new/hearts/", "/paper/?players=5", "/referee/", "/blank/", "/company/", "/data/"]
OUTSIDE += ["/settings/"]

SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, .key, .list a, .tabs a, summary, select")]
    .filter((target) => target.checkVisibility() && !target.matches(".unseen"))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 43.5).map((target) => target.outerHTML)"""


def faults(page):
    page.evaluate("document.querySelectorAll('details').forEach((part) => { part.name = ''; part.open = true; })")
    found = page.evaluate(SMALL_TARGETS) + serious_faults(page)
    for size in ("100%", "200%"):
        page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            found.append(f"{width} px wide at {size}")
    page.evaluate("document.documentElement.style.fontSize = ''")
    return found


def faults_at(page, addresses):
    found = {}
    for address in addresses:
        assert page.goto(address).ok, address
        found[address] = faults(page)
    return {address: listed for address, listed in found.items() if listed}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_screens(new_phone, server, game):
    keep, _watch = server.store(GAMES[game])
    pages = [keep + page for page in EVERY_GAME + (ONCE if game == "preference" else [])]
    assert faults_at(new_phone(locale="ru"), pages) == {}


def test_the_screens_outside_a_game(new_phone, server):
    page = new_phone(locale="ru")
    page.goto(server.store(GAMES["preference"] | {"entries": [*GAMES["preference"]["entries"], {"type": "end"}]})[0])
    assert faults_at(page, OUTSIDE) == {}


def test_every_step_of_a_deal_and_a_conflict(phone, new_phone, server):
    keep, _watch = server.store(record(talon_bonus=True))
    phone.goto(keep)
    for key in ("Anna", "7♥", "Both whist", "6", "3"):
        tap(phone, key)
        assert faults(phone) == [], key
    other = new_phone()
    other.goto(keep)
    enter(other, "Vera", "Misère", "0")
    tap(phone, "Save")
    phone.locator(".conflict").wait_for()
    assert faults(phone) == []


def test_a_deal_is_entered_at_twice_the_text_size(phone, server):
    phone.goto(server.store(record())[0])
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    for key in ("Anna", "6♠", "Boris whists", "6"):
        phone.get_by_role("radio", name=key, exact=True).tap()
    enter(phone)
    assert "8 whists on Anna" in deals(phone).text_content()


def test_each_phone_has_its_own_language(new_phone, server):
    keep, watch = server.store(record(all_pass(2, 3, 5)))
    english, russian = new_phone(), new_phone(locale="ru-RU")
    english.goto(f"{keep}menu/")
    russian.goto(watch)
    assert headings(russian).inner_text() == "Распасы"
    english.get_by_role("button", name="Русский").tap()
    english.get_by_role("link", name="История").wait_for()
    assert (english.url, english.locator("html").get_attribute("lang")) == (f"{keep}menu/", "ru")
