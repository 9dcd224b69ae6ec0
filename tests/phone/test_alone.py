"""A phone by itself, with the host switched off after the first visit."""

import io
import json
import re
from urllib.parse import urlencode

from playwright.sync_api import expect
from pypdf import PdfReader

from referee import read_record, replay
from tests.app.test_looking_back import PLAYED
from tests.browser.reading import edit
from tests.browser.table import enter, results, start_game, tap, version, wait_for_version
from tests.cases import FOLDER
from tests.phone.handset import press, says
from tests.records import all_pass, contract, record
from tests.referee.test_outside_cases import FILES, assert_matches

KOVALEVSKAYA = {
    "bid": "misere",
    "declarer": 1,
    "leader": 0,
    "hand0": "QS JS 9C 7C KD QD JD 10D JH 7H",
    "hand1": "10S 9S 8S 7S 8C 9D 8D 7D 9H 8H",
    "hand2": "AS KS QC JC 10C AD AH KH QH 10H",
}
# It takes a phone several slices.
HARD = KOVALEVSKAYA | {
    "declarer": 0,
    "leader": 1,
    "hand0": "9H AH QH 9D JD 7H QS 10C 8S QC",
    "hand1": "KC QD 8C 9S AS 9C 8D KS 7S 10D",
    "hand2": "8H JH 7D AC AD 10H KD 7C KH 10S",
}
# Follows every link from the given pages, taking one address of each shape.
CRAWL = r"""async (waiting) => {
    const [scope, seen, answers] = [waiting[0], new Set(), {}];
    for (const url of waiting) {
        const shape = new URL(url).pathname.replace(/(deals|figures)\/[\w-]+/, "$1/x");
        if (seen.has(shape)) continue;
        seen.add(shape);
        const response = await fetch(url.includes("look-back/review") ? `${url}&layouts=1` : url);
        answers[url] = response.status;
        if (!response.headers.get("Content-Type").startsWith("text/html")) continue;
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        for (const one of page.querySelectorAll("[href], [src], [action]")) {
            const to = new URL(one.getAttribute("href") ?? one.getAttribute("src") ?? one.getAttribute("action"), url);
            if (to.origin === location.origin && !to.href.startsWith(scope)) answers[to.href] = "outside the app";
            else if (to.href.startsWith(scope) && one.tagName !== "FORM") waiting.push(to.href);
        }
    }
    return answers;
}"""
SCORE = """async ([scope, records]) => {
    const { release } = await (await fetch(`${scope}phone/state.json`)).json();
    const [{ startPython }, { Files }, { loadPyodide }, module] = await Promise.all(
        ["python", "files", "loader", "module"].map((role) => import(scope + release.roles[role])));
    const python = await startPython({ loadPyodide, createPyodideModule: module.default }, new Files(scope, release));
    return python.runPython(`import json, referee
lambda given: json.dumps([referee.replay(referee.read_record(one)).summary() for one in json.loads(given)])`)(records);
}"""


def begin(page, *arguments, **fields):
    start_game(page, *arguments, **fields)
    page.wait_for_load_state()
    return page.url


def test_an_evening_of_every_game(used_handset):
    handset, page = used_handset, used_handset.page
    game = begin(page, pool=2)
    enter(page, "Anna", "6♠", "Boris whists", "6")

    with page.expect_navigation():
        edit(page)
    page.locator(".chips button").last.tap()
    with page.expect_navigation():
        tap(page, "7", "Save")
    assert handset.entries(game)[0]["tricks"]["Anna"] == 7
    page.goto(f"{game}history/")
    says(page, "Edited")

    page.goto(f"{game}dispute/")
    press(page, "A look at the talon", "Boris", "Write it on the sheet")
    says(page, "Boris may neither bid nor whist")

    page.goto(f"{game}claim/verdict/?{urlencode(KOVALEVSKAYA | {'dealer': 'p1'})}")
    says(page, "Vera takes 1 trick")
    press(page, "Record 1 trick")
    enter(page)
    enter(page, "Vera", "9♠", "Both pass")
    press(page, "See the result")
    finished = replay(read_record(json.loads(handset.read(f"{game}record.json"))))
    assert finished.table.finished
    assert [line.entry.type for line in finished.lines] == ["contract", "ruling", "misere", "contract"]

    page.goto(f"{game}record.pdf")
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    assert [round(float(side)) for side in printed.pages[0].mediabox[2:]] == [595, 842]
    first_page = printed.pages[0].extract_text()
    assert all(name in first_page for name in ("Anna", "Boris", "Vera"))
    assert "Print" not in first_page
    press(page, "Back")
    expect(page).to_have_url(f"{game}result/")

    hearts = begin(page, "hearts", 4, rounds=1)
    enter(page, "Anna", "5", "4", "2")
    expect(results(page)).to_have_text(["18", "4", "2", "2"])
    expect(page.get_by_role("link", name="See the result")).to_be_visible()

    bleaktrick = begin(page, "bleaktrick", 4, rounds=1)
    for trick in ("Anna 10", "Boris 7", "Vera 9", "Gleb 8", "Boris 2", "Vera 5", "Anna 6", "Gleb 10", "Vera 9"):
        before = version(page)
        tap(page, *trick.split())
        wait_for_version(page, before + 1)
    expect(results(page)).to_have_text(["6", "13", "−10", "4"])
    expect(page.get_by_role("link", name="See the result")).to_be_visible()

    page.goto("")
    says(page, "The browser may erase your games")
    says(page, "only on this phone")
    name, backup = handset.download("Save a backup")
    assert name.endswith(".json")
    assert [one["game"] for one in json.loads(backup)[-3:]] == ["preference", "hearts", "bleaktrick"]
    press(page, "Yes, I have it")
    expect(page.get_by_text("only on this phone")).to_be_hidden()

    press(page, "Русский")
    says(page, "Готово к игре без сети")
    answers = page.evaluate(CRAWL, [handset.url, game, hearts, bleaktrick, f"{game}auction/"])
    page.goto("rules/?q=распасовка shoot")
    expect(page.locator("[name=q]")).to_be_visible()
    page.goto("")
    press(page, "English")
    assert len(answers) > 80
    assert {url: status for url, status in answers.items() if status != 200} == {}


def test_a_hard_hand_is_solved_while_another_tab_saves_and_outside_cases_score_the_same(its_host, used_handset):
    host, handset = its_host, used_handset
    game = handset.bring(record())
    thinking = handset.context.new_page()
    thinking.goto(f"claim/verdict/?{urlencode(HARD)}")
    says(thinking, "The referee is thinking")
    handset.page.bring_to_front()
    enter(handset.page, "Boris", "6♠", "Both pass")
    says(thinking, "takes 6 tricks")

    files = [file for file in sorted(FOLDER.glob("*.jsonl")) if file.stem in FILES]
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    cases = [case for case in map(json.loads, lines) if "record" in case and "expect" in case]
    records = [case["record"] for case in cases] + [json.loads(handset.read(f"{game}record.json"))]
    with host.serving():  # for Pyodide's scripts, which only the service worker has
        scores = json.loads(handset.page.evaluate(SCORE, [handset.url, json.dumps(records)]))
    assert scores == [json.loads(json.dumps(replay(read_record(one)).summary())) for one in records]
    for case, found in zip(cases, scores, strict=False):
        assert_matches(found, case["expect"], case["tolerance"])


def test_a_game_goes_to_a_phone_that_never_had_the_app_and_comes_back_as_a_file(its_host, used_handset, new_handset):
    host, handset = its_host, used_handset
    game = handset.bring(record(contract("Anna", "7H", 7, Boris="whist"), all_pass(2, 3, 5)) | {"title": "Дача <b>"})
    figures = results(handset.page).all_inner_texts()
    handset.page.goto(f"{game}share/")
    press(handset.page, "Hand it over")
    expect(handset.page.locator("svg.qr")).to_be_visible()
    link = handset.page.get_by_role("button", name="Copy the link").get_attribute("data-copy")

    other = new_handset(host.url)
    with host.serving():
        page = other.open(link)
        says(page, "Дача <b>")
    assert not [name for name, _size in host.sent if "game=" in name]
    press(page, "Русский")
    expect(page.get_by_role("button", name="Принять партию")).to_be_visible()
    press(page, "English")
    press(page, "Take this game")
    expect(results(page)).to_have_text(figures)
    enter(page, "Vera", "7♠", "Both pass")
    theirs = page.url

    # A phone's share sheet, which takes the file only just after a tap.
    page.goto(f"{theirs}share/")
    press(page, "Hand it over")
    page.evaluate("""() => {
        Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
        navigator.canShare = () => true;
        navigator.share = async ({ files }) => {
            if (!document.querySelector("dialog")) throw new DOMException("", "NotAllowedError");
            window.shared = await files[0].text();
        };
    }""")
    page.get_by_role("link", name="Send it as a file").tap()
    page.get_by_role("button", name="Save or send it").tap()
    sent = page.evaluate("new Promise((resolve) => setInterval(() => window.shared && resolve(shared), 20))")
    expect(page).to_have_url(f"{theirs}share/")

    handset.page.goto(game)
    says(handset.page, "Handed to another phone")
    expect(handset.page.locator("#deal")).to_be_hidden()
    handset.bring(sent.encode())
    says(handset.page, "1 game was brought up to date")
    assert len(handset.entries(handset.page.url)) == 3

    # Another site's form has no token, and the worker would send the phone's cookies with it.
    refused = handset.page.evaluate("async (url) => (await fetch(url, { method: 'POST' })).status", f"{game}erase/")
    assert refused == 403
    assert re.search(r"/clubs/tuesday/g/[\w-]+/$", game)


def test_a_deal_is_looked_back_at_in_slices_and_stop_keeps_the_early_figures(used_handset):
    page = used_handset.page
    page.goto(f"look-back/review/?{urlencode(PLAYED | {'layouts': 2000})}")
    says(page, "So far: 7♠ was too modest")
    press(page, "Stop")
    says(page, "Stopped early")
    assert page.locator("[data-copy]").get_attribute("data-copy").startswith(page.url.partition("?")[0])
    press(page, "Spades")
    says(page, "West takes 9 tricks")
