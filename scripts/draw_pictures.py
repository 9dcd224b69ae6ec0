"""Draw the docs' pictures from the running app: `python -m scripts.draw_pictures [NAME ...]`.

It needs Chromium and pdftoppm, and for the picture `app` Node.js.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.phone.browser import bring
from benchmarks.phone.host import Host

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
PORT = 8765
COMMAND = [sys.executable, "-m", "scorekeeper"]
GAP = 32  # pixels between two phones


def contract(declarer: str, bid: str, tricks: dict[str, int], *whisters: str) -> dict[str, Any]:
    defence = {player: "whist" if player in whisters else "pass" for player in PLAYERS if player != declarer}
    return {"type": "contract", "declarer": declarer, "bid": bid, "defence": defence, "tricks": tricks}


PLAYERS = ("Anna", "Boris", "Vera")
PREFERENCE = {
    "game": "preference",
    "title": "Friday",
    "started_at": "2026-03-13T19:30:00Z",
    "players": PLAYERS,
    "rules": {"pool": 10, "stake": "0.05", "currency": "€"},
    "entries": [
        contract("Boris", "6S", {"Boris": 6, "Anna": 2}, "Anna", "Vera"),
        {"type": "all-pass", "tricks": {"Anna": 2, "Boris": 3, "Vera": 5}},
        contract("Vera", "7H", {"Vera": 7}, "Boris"),
        contract("Anna", "6D", {"Anna": 5, "Boris": 3}, "Boris", "Vera"),
        {"type": "misere", "declarer": "Boris", "tricks": 2},
        contract("Anna", "8C", {"Anna": 8}, "Vera"),
        {"type": "all-pass", "tricks": {"Anna": 4, "Boris": 0, "Vera": 6}},
        contract("Boris", "7NT", {"Boris": 8, "Vera": 1}, "Anna", "Vera"),
    ],
}
ENDED = PREFERENCE | {"entries": [*PREFERENCE["entries"], {"type": "end"}]}
FOUR = (*PLAYERS, "Gleb")
ROUNDS = [
    ((4, 3, 3, 16), "Gleb"),
    ((5, 2, 13, 6), "Vera"),
    ((0, 26, 0, 0), "Boris"),
    ((3, 3, 2, 18), "Gleb"),
    ((2, 17, 3, 4), "Boris"),
]
HEARTS = {
    "game": "hearts",
    "players": FOUR,
    "entries": [
        {"type": "round", "points": dict(zip(FOUR, points, strict=True)), "queen": queen} for points, queen in ROUNDS
    ],
}
EVENINGS = [(112, -46, 8, -74), (-35, 90, -80, 25), (64, -12, 41, -93), (-20, -58, 130, -52), (77, 31, -66, -42)]
GROUP = {
    "company": "Fridays",
    "members": FOUR,
    "games": [
        {
            "game": "preference",
            "players": FOUR,
            "date": f"2026-{month:02}-13",
            "rules": PREFERENCE["rules"],
            "entries": [{"type": "result", "totals": dict(zip(FOUR, whists, strict=True))}],
        }
        for month, whists in enumerate(EVENINGS, 1)
    ],
    "money": [{"type": "paid", "from": "Gleb", "to": "Anna", "amount": "5", "currency": "€", "date": "2026-05-20"}],
}
DEAL = {
    "declarer": 0,
    "hand0": "AS KS QS 9S 8S AC KC 7C KD 8D JH 7H",
    "hand1": "JS 10S 7S QC AD JD 9D AH 10H 8H",
    "hand2": "JC 10C 9C 8C QD 10D 7D KH QH 9H",
}
CLUB = "Anna, Boris, Vera, Gleb, Dina, Egor, Zhanna, Zakhar, Inna, Kirill, Lena, Mark, Nina, Oleg"
MISERE = "♠QJ ♣97 ♦KQJ10 ♥J7\n♠AK ♣QJ10 ♦A ♥AKQ10\n♠10987 ♣8 ♦987 ♥98"


@contextmanager
def serving(environment: dict[str, str]) -> Iterator[None]:
    words = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", str(PORT)]
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            if not any(str(PORT) in line for line in server.stdout):
                sys.exit("The server did not start.")
            yield
        finally:
            server.terminate()


def store(record: dict[str, Any], environment: dict[str, str]) -> str:
    """Returns the keeper's link."""
    printed = subprocess.check_output(
        [*COMMAND, "import", "-", "--json"], input=json.dumps(record).encode(), env=environment
    )
    return str(json.loads(printed)["keep"])


def screen(page: Page) -> Image.Image:
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(name: str, parts: Sequence[Image.Image]) -> None:
    """Side by side, with few colours, so that the repository stays small."""
    picture = Image.new("RGB", (sum(part.width + GAP for part in parts) - GAP, parts[0].height), "white")
    for place, part in enumerate(parts):
        picture.paste(part, (place * (part.width + GAP), 0))
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def screens(page: Page, *addresses: str) -> Iterator[Image.Image]:
    for address in addresses:
        page.goto(address)
        yield screen(page)


def overview(page: Page, running: str, hearts: str, finished: str) -> Iterator[Image.Image]:
    yield list(entering(page, running))[-1]
    page.emulate_media(color_scheme="dark")
    yield from screens(page, hearts)
    page.emulate_media(color_scheme="light")
    yield from screens(page, f"{finished}result/")


def starting(page: Page) -> Iterator[Image.Image]:
    yield from screens(page, "/")
    page.goto("/new/preference/")
    for field, name in zip(page.locator("input[list=names]").all(), PLAYERS, strict=False):
        field.fill(name)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    yield screen(page)


def entering(page: Page, game: str) -> Iterator[Image.Image]:
    page.goto(game)
    yield screen(page)
    for keys in (["Vera"], ["7♥", "Both whist", "7", "2"]):
        for key in keys:
            page.locator("#deal").get_by_role("radio", name=key, exact=True).tap()
        if page.locator("#deal.complete").count():
            page.locator("#deal .preview > *").first.wait_for()
        yield screen(page)


def reading(page: Page, game: str) -> Iterator[Image.Image]:
    page.goto(f"{game}deals/")
    page.locator(".deals details").nth(1).evaluate("fold => { fold.open = true }")
    yield screen(page)
    yield from screens(page, f"{game}result/", f"{game}statistics/")


def refereeing(page: Page, game: str) -> Iterator[Image.Image]:
    yield from screens(page, f"{game}dispute/")
    page.goto(f"{game}dispute/took-talon/")
    page.get_by_text("Boris", exact=True).tap()
    page.get_by_text("Write it on the sheet").wait_for()
    yield screen(page)
    page.goto(f"{game}auction/")
    for call, speaker in (("6♠", "Boris"), ("6♣", "Vera"), ("Pass", "Anna")):
        page.get_by_text(call, exact=True).last.tap()
        page.get_by_text(f"{speaker} speaks", exact=True).wait_for()
    yield screen(page)


def sharing(page: Page, game: str) -> Iterator[Image.Image]:
    """The second screen has a deal that waits for a signal. It is never sent."""
    yield from screens(page, f"{game}share/")
    list(entering(page, game))
    page.context.set_offline(True)
    page.locator("#deal [data-save]").tap()
    page.get_by_text("No connection").first.wait_for()
    page.wait_for_timeout(1000)
    yield screen(page)


def looking_back(page: Page) -> Iterator[Image.Image]:
    page.goto(f"/look-back/review/?{urlencode(DEAL)}")
    page.locator(".headline").wait_for(timeout=600_000)
    yield screen(page)
    page.get_by_role("heading", name="Was it sound?").evaluate("heading => heading.scrollIntoView()")
    yield screen(page)


def on_a_phone(page: Page, folder: Path) -> Iterator[Image.Image]:
    subprocess.run([*COMMAND, "build-app", folder], check=True)
    host = Host(folder)
    page.set_default_timeout(300_000)
    with host.serving():
        page.goto(host.url)
        page.locator("#on-phone").wait_for()
    game = bring(page, host.url, PREFERENCE)
    yield from screens(page, host.url, f"{game}share/")


def claiming(page: Page) -> Iterator[Image.Image]:
    page.goto("/claim/?bid=misere&declarer=2")
    page.get_by_text("Type or paste the hands").tap()
    page.get_by_label("The deal, as a book").fill(MISERE)
    page.get_by_role("button", name="Q♠, West").wait_for()
    page.evaluate("scrollTo(0, 0)")
    yield screen(page)
    page.get_by_role("button", name="Verdict").tap()
    page.locator("#verdict").wait_for()
    yield screen(page)


def board(page: Page) -> Image.Image:
    """Of a night of fourteen, in which one table has finished."""
    page.goto("/night/preference/")
    page.locator("[name=more]").fill(CLUB)
    page.get_by_label("Minutes in a round").fill("50")
    page.get_by_role("button", name="Seat the first round").tap()
    page.get_by_role("link", name="Type the result").first.tap()
    for seat, total in enumerate(("112", "-46", "8"), 1):
        page.locator(f"[name=total_p{seat}]").fill(total)
    page.get_by_role("button", name="Save", exact=True).tap()
    page.get_by_role("link", name="Board").tap()
    page.locator("#board").wait_for()
    page.set_viewport_size({"width": 960, "height": 540})
    page.reload()
    return screen(page)


def new_phone(browser: Browser, with_workers: bool) -> Page:
    return browser.new_page(
        base_url=f"http://127.0.0.1:{PORT}",
        viewport={"width": 360, "height": 740},
        device_scale_factor=1.5,
        has_touch=True,
        is_mobile=True,
        locale="en-US",
        service_workers="allow" if with_workers else "block",
    )


def first_page(record: dict[str, Any], environment: dict[str, str], folder: Path) -> Image.Image:
    pdf = folder / "game.pdf"
    subprocess.run([*COMMAND, "pdf", "-", "-o", pdf], input=json.dumps(record).encode(), env=environment, check=True)
    return Image.open(BytesIO(subprocess.check_output(["pdftoppm", "-png", "-r", "100", "-singlefile", pdf])))


def pictures(environment: dict[str, str], folder: Path) -> dict[str, Callable[[Page], Iterable[Image.Image]]]:
    running, finished, hearts, group = (store(record, environment) for record in (PREFERENCE, ENDED, HEARTS, GROUP))
    return {
        "overview": lambda page: overview(page, running, hearts, finished),
        "starting": starting,
        "entering": lambda page: entering(page, running),
        "reading": lambda page: reading(page, finished),
        "learning": lambda page: screens(page, f"{hearts}how-to-play/", f"{hearts}rules/?q=shoot+the+moon"),
        "sharing": lambda page: sharing(page, running),
        "app": lambda page: on_a_phone(page, folder / "app"),
        "referee": lambda page: refereeing(page, running),
        "claim": claiming,
        "looking-back": looking_back,
        "group": lambda page: screens(page, group, f"{group}standings/", f"{group}debts/"),
        "paper": lambda page: screens(page, f"{group}result/preference/", "/paper/"),
        "board": lambda page: [board(page)],
        "pdf": lambda _page: [first_page(ENDED, environment, folder)],
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("SCOREKEEPER_", "DATABASE_"))
        }
        environment |= {"SCOREKEEPER_DATA": data, "LANGUAGE": "en", "PYTHONUNBUFFERED": "1"}
        # Only printed, in links and QR codes. Without it they would come with a warning about loopback.
        environment["SCOREKEEPER_URL"] = f"http://score.example.org:{PORT}"
        drawings = pictures(environment, Path(data))
        if unknown := set(sys.argv[1:]) - drawings.keys():
            sys.exit(f"No such picture: {', '.join(sorted(unknown))}. There are: {', '.join(drawings)}.")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--font-render-hinting=none"]
        )
        with serving(environment):
            for name in sys.argv[1:] or drawings:
                with new_phone(browser, with_workers=name == "app") as page:
                    save(name, list(drawings[name](page)))


if __name__ == "__main__":
    main()
