"""Printing from a phone."""

import pytest
from playwright.sync_api import expect

from benchmarks.pdf import long_game
from tests.browser.axe import axe_faults
from tests.printing import LONG_NAMES, pages, paper_size, without_pango
from tests.processes import Server
from tests.records import NAMES, all_pass, record

# Whether a corner of any figure or label lies beyond the drawing's edge, as the browser itself measures them.
OUTSIDE = """svg => {
  const frame = svg.getBoundingClientRect();
  return [...svg.querySelectorAll("text")].filter(text => {
    const box = text.getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 2;
  }).map(text => text.textContent);
}"""


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the PDF").tap()
    return started.value.path().read_bytes()


def test_a_watcher_downloads_a_summary_on_letter(server, phone):
    phone.goto(server.store(record(all_pass(2, 3, 5)))[1] + "result/")
    phone.get_by_role("link", name="PDF and printing").tap()
    phone.get_by_role("radio", name="Letter").tap()
    phone.get_by_label("Summary only").tap()
    content = download(phone)
    (text,) = pages(content)
    assert "Vera → Anna 14 whists" in text
    assert paper_size(content) == "letter"


def test_a_blank_sheet_needs_no_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/blank/")
    phone.get_by_role("link", name="Hearts").tap()
    phone.get_by_role("radio", name="5").tap()
    assert "Take out 2♣, 2♦" in pages(download(phone))[0]


@pytest.mark.parametrize(("zone", "paper"), [("America/Chicago", "Letter"), ("Europe/Berlin", "A4")])
def test_the_usual_paper_of_the_place_is_chosen_already(new_phone, zone, paper):
    phone = new_phone(timezone_id=zone)
    phone.goto("/")
    phone.get_by_text("Rules and tools").first.tap()
    phone.get_by_role("link", name="Blank sheets to print").tap()
    expect(phone.get_by_role("radio", name=paper)).to_be_checked()


def test_the_pages_of_choices_suit_everyone(server, phone):
    for address in (server.store(record())[0] + "print/", "/blank/"):
        phone.goto(address)
        assert axe_faults(phone) == []
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_longest_names_stay_inside_the_bullet_on_a_phone(server, phone):
    phone.goto(server.store(long_game(LONG_NAMES[:5], 60, pool=100))[1])
    phone.evaluate("document.fonts.ready")
    assert phone.locator("svg.bullet").evaluate(OUTSIDE) == []


def test_without_pango_the_browser_prints_the_same_pages(tmp_path, phone):
    with Server(tmp_path / "data", **without_pango(tmp_path / "lack")) as server:
        keep, _watch = server.store(long_game(NAMES[:4], 40, pool=40))
        phone.goto(f"{keep}record.pdf?paper=letter")
        expect(phone.get_by_text("This server cannot make PDFs")).to_be_visible()
        phone.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
        phone.get_by_role("button", name="Print").tap()
        expect(phone).to_have_title("printed")
        content = phone.pdf(prefer_css_page_size=True)
    first, *rest = pages(content)
    assert paper_size(content) == "letter"
    assert "cannot make" not in first
    assert "deal by deal" in first
    assert "The calculation" in rest[0]
    assert "40. " in rest[-1]
