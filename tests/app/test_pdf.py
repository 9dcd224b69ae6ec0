"""The PDF of a game, and blank sheets."""

import io
import re
import subprocess
from itertools import combinations

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from pypdf import PdfReader

from benchmarks.pdf import long_game
from referee import read_record
from scorekeeper.drawing import svg
from scorekeeper.exports import pdf
from scorekeeper.exports.blanks import blank_printout
from scorekeeper.exports.printouts import record_printout
from scorekeeper.games.kind import KINDS
from scorekeeper.responses.printing import pdf_response
from tests.app.pages import words
from tests.printing import LONG_NAMES, large_figures, pages, paper_size
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, record, ruling

SIX = contract("Anna", "6H", 6, Boris="whist", Vera="pass")
EVENING = {"title": "Пятница", "started_at": "2026-03-14T19:30"}

LONGEST_BLANKS = {
    "preference": {"convention": "classic"},
    "hearts": {"variant": "spot", "moon": "subtract-if-losing", "passes": ["scatter"], "jack_of_diamonds": -10},
    "bleaktrick": {},
}


def printed(data, **choices):
    return pages(pdf.make_pdf(record_printout(read_record(data), **choices)))


def test_page_one_has_the_evening_and_the_rest_explains_it():
    fine = ruling("other", "Vera", mountain={"Vera": 5}, note="Спорили <b>долго</b>")
    first, second = printed(record(SIX, all_pass(2, 3, 5), fine, {"type": "end"}, stake="0.5", aid=False) | EVENING)
    for part in ("Пятница", "14 March 2026", "★ Winner: Anna", "Sochi · pool 20 · 0.5 a whist", "Aid: No"):
        assert part in first
    for part in ("mountain", "Boris +21", "Who pays whom", "Vera → Anna 17.67", "deal by deal", "1 / 2"):
        assert part in first
    for part in ("By the average mountain", "Pair by pair", "1. Anna: 6♥", "Boris: 8 whists on Anna, 4 tricks at 2"):
        assert part in second
    assert first.index("Winner") < first.index("Who pays whom") < first.index("mountain")
    assert "offender: Vera" in second
    assert "Note: Спорили <b>долго</b>" in second


def test_the_highlights_are_on_page_one_and_each_deals_changes_stand_in_straight_columns():
    game = read_record(long_game(["Анна", "Борис", "Вера", "Михалыч"], 40, pool=40))
    printout = record_printout(game)
    assert {"The best hand", "Misères"} <= set(laid_out(printout)[0])
    table = printout.context["deals"]

    def edges(pieces):
        line = "".join(piece.words for piece in pieces)
        return [svg.width(line[: amount.end()], 11, bold=True) for amount in re.finditer("[^\u2007]+", line)]

    for column in zip(*map(edges, [table.totals, *(row.changes for row in table.rows)]), strict=True):
        assert max(column) - min(column) < 1.5
    assert edges(table.names) == pytest.approx(edges(table.totals), abs=4)


@pytest.mark.parametrize(
    ("languages", "paper"),
    [("en-US,en;q=0.9", "letter"), ("en-ca", "letter"), ("en-GB,en-US;q=0.8", "a4"), ("ru", "a4")],
)
def test_the_paper_follows_the_phones_language(client, start, languages, paper):
    page = client.get(f"{start().watch_url}print/", headers={"Accept-Language": languages})
    assert page.context["form"]["paper"].value() == paper


def test_an_american_phone_gets_letter_unless_it_asks_for_a4(client, db):
    sizes = [client.get(f"/blank.pdf{asked}", headers={"Accept-Language": "en-US"}) for asked in ("", "?paper=a4")]
    assert [paper_size(response.content) for response in sizes] == ["letter", "a4"]


def test_a_kept_position_prints_as_a_diagram():
    position = {"contract": "misere", "declarer": 0, "leader": 0, "hands": ["7S 8S", "KH QH", "AD 10D"]}
    text = printed(record(misere("Boris", 0, position=position)))[1]
    assert "♥ K Q" in text
    assert "♦ A 10" in text


def test_hearts_and_bleaktrick_list_their_rounds_once_with_the_running_totals():
    game = record(hearts_round(0, 26, 0, 0), hearts_round(13, 6, 7, 0), game="hearts", players=4)
    [page] = printed(game)
    assert "Running totals" not in page
    assert "Anna: +26, Boris shoots the moon" in page
    assert "+13 → 39" in page
    assert "Shot the moon" in record_printout(read_record(game), summary=True).html().partition("Running totals")[2]
    [page] = printed(record(bleak_round("A9 B7 V10 A8 G6 B10 V9 A5 G8"), game="bleaktrick", players=4))
    assert "negative for the bleak card" in page


def test_red_suits_are_red_in_the_table_of_deals_and_leave_its_columns_straight():
    passed = {"Boris": "pass", "Vera": "pass"}
    printout = record_printout(read_record(record(contract("Anna", "6H", **passed), contract("Anna", "6S", **passed))))
    pieces = pieces_of_text(pdf.lay_out(printout.html()).pages[-1]._page_box, (0, 0, 0, 0))
    red, black = (box[2] for text, box, _frame in pieces if re.fullmatch("\u2007+[+]1[34]", text))
    assert red == pytest.approx(black, abs=1)
    table = printout.html().partition('<table class="deals')[2]
    assert table.count("♥") == table.count('<span class="red">♥') > 0


@pytest.mark.parametrize(
    ("game", "entries", "result"),
    [
        ("hearts", [hearts_round(20, 6, 0), hearts_round(17, 5, 4)], "37"),
        ("preference", [all_pass(0, 3, 7), all_pass(0, 2, 8)], "Who pays whom"),
    ],
)
def test_a_hidden_result_is_not_printed_until_the_game_ends(client, start, game, entries, result):
    def text(*entries):
        stored = start(*entries, game=game)
        client.post(stored.keep_url + "result/hide/", {"hidden": "1"})
        return re.sub(r"\d\d:\d\d", "", " ".join(pages(client.get(stored.watch_url + "record.pdf").content)))

    assert "Hidden until the end" in text(*entries)
    assert not re.search(f"{result}|The calculation|The game, ", text(*entries))
    assert result in text(*entries, {"type": "end"})


@pytest.mark.parametrize("game", ["preference", "hearts", "bleaktrick"])
def test_a_game_before_its_first_deal_is_one_page(game):
    (text,) = printed(record(game=game))
    assert "If the game stopped now" in text


def test_a_paper_bullet_has_its_working_but_no_chart_or_list(rf, db):
    sheet = read_record(record(adjustment(pool={"Anna": 10}, whists={"Anna": {"Boris": 40}})))
    response = pdf_response(rf.post("/", {"paper": "letter"}), sheet)
    text = " ".join(pages(response.content))
    assert paper_size(response.content) == "letter"
    assert "Pair by pair" in text
    assert [part for part in ("deal by deal", "Deals", "stopped now") if part in text] == []


def test_either_link_downloads_the_pdf_and_it_holds_no_link(client, start):
    game = start(SIX)
    whole = client.get(f"{game.keep_url}record.pdf")
    summary = client.get(f"{game.watch_url}record.pdf?paper=Letter&summary=1")
    assert whole["Content-Type"] == "application/pdf"
    assert (paper_size(whole.content), len(pages(whole.content))) == ("a4", 2)
    assert (paper_size(summary.content), len(pages(summary.content))) == ("letter", 1)
    assert game.keep_token not in "".join(pages(whole.content)) + client.get(f"{game.watch_url}print/").text


def test_a_title_makes_a_safe_file_name(rf, db):
    game = read_record(record() | EVENING | {"title": '../"Cup"; <final>'})
    assert pdf_response(rf.get("/"), game)["Content-Disposition"] == 'attachment; filename="cup-final-2026-03-14.pdf"'


def test_an_unknown_choice_is_refused_by_name(client, start):
    for address in (f"{start().keep_url}record.pdf?paper=a9", "/blank.pdf?players=a9", "/blank.pdf?convention=a9"):
        response = client.get(address)
        assert response.status_code == 400
        assert "“a9” is not known; it can be:" in words(response)
    assert client.get("/blank.pdf?game=bleaktrick&players=5").status_code == 400
    assert client.get("/blank/?game=chess").status_code == 404


def test_records_and_blank_sheets_share_the_hourly_rate(client, start, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"pdfs": 1}
    assert client.get("/blank.pdf").status_code == 200
    assert client.get(f"{start().keep_url}record.pdf").status_code == 429


def test_a_printout_can_load_only_our_static_files(tmp_path):
    assert pdf.static_file(f"{pdf.STATIC_BASE}scorekeeper/fonts/pad.woff2").startswith(b"wOF2")
    (tmp_path / "other.css").write_text("p {}")
    outside = ("../settings.py", "%2e%2e/settings.py", str(tmp_path / "other.css"))
    for address in ((tmp_path / "other.css").as_uri(), *(pdf.STATIC_BASE + path for path in outside)):
        with pytest.raises(ValueError, match="static files"):
            pdf.static_file(address)


def test_latin_cyrillic_and_the_suits_need_no_font_but_ours():
    content = pdf.make_pdf(record_printout(read_record(long_game(["Анна", "Ёжик", "Zoë"], 8) | EVENING)))
    fonts = PdfReader(io.BytesIO(content)).pages[0]["/Resources"]["/Font"].values()
    assert {font.get_object()["/BaseFont"].split("+")[1] for font in fonts} == {"Pad", "Pad-Bold"}


def test_a_name_that_no_font_has_gives_the_page_to_print_and_no_empty_boxes(client, start):
    tangut = "\U00017000\U00017001"
    if subprocess.run(["fc-list", ":charset=17000"], capture_output=True, check=True).stdout:
        pytest.skip("this machine has a font even for Tangut")
    page = client.get(f"{start(players=[tangut, 'Boris', 'Vera']).keep_url}record.pdf")
    assert (tangut in page.text, "No font on this machine" in page.text) == (True, True)


def test_a_blank_bullet_has_its_conventions_prices(client, db):
    (text,) = pages(client.get("/blank.pdf?players=4&convention=leningrad").content)
    assert "Whists, for a trick of the defense 4 8 12 16 20" in text
    assert "All-pass prices: 2, 4, 6" in text
    (text,) = pages(client.get("/blank.pdf?convention=rostov").content)
    assert "Consolation, for an undertrick 10 10 10 10 10" in text
    assert "Mountain, for a missing whist trick 1 2 3 4 5" in text


def test_a_blank_for_hearts_follows_the_number_of_players(client, db):
    (text,) = pages(client.get("/blank.pdf?game=hearts&players=3").content)
    assert "Take out 2♦" in text
    assert "Pass 3 cards across" not in text


def pieces_of_text(box, frame):
    """Each piece's words and outline, and the outline of its table cell or else the page."""
    if type(box).__name__ in ("TableCellBox", "MarginBox"):
        frame = (box.position_x, box.position_y, box.position_x + box.margin_width(), frame[3] + 60)
    if getattr(box, "text", "").strip():
        middle, half = box.position_y + box.margin_height() / 2, box.style["font_size"] / 2
        yield box.text, (box.position_x, middle - half, box.position_x + box.width, middle + half), frame
    for child in getattr(box, "children", ()):
        yield from pieces_of_text(child, frame)


def laid_out(printout):
    """The words on each page, having checked that none overflow or overlap."""
    found = []
    for page in pdf.lay_out(printout.html()).pages:
        pieces = list(pieces_of_text(page._page_box, (49, 48, page.width - 49, page.height - 60)))
        for text, box, frame in pieces:
            assert max(49, frame[0]) - 1 <= box[0] <= box[2] <= min(frame[2], page.width - 49) + 4, text
            assert frame[1] - 1 <= box[1] <= box[3] <= frame[3], text
        for (one, a, _), (other, b, _) in combinations(pieces, 2):
            assert min(a[2], b[2]) - max(a[0], b[0]) < 1 or min(a[3], b[3]) - max(a[1], b[1]) < 1, (one, other)
        found.append([text.strip() for text, _box, _frame in pieces])
    return found


def test_two_hundred_deals_with_the_longest_names_neither_overflow_nor_overlap():
    game = long_game(LONG_NAMES[:5], 200, pool=200, stake="0.5") | EVENING | {"title": "Щ" * 100}
    game["entries"][0]["note"] = "W" * 200
    found = laid_out(record_printout(read_record(game), "letter"))
    assert "The game, deal by deal" in found[0]
    assert all(f"{number} / {len(found)}" in page for number, page in enumerate(found, 1))
    assert all(any(text.startswith("Deals") for text in page) for page in found[2:])
    assert any(text.startswith("200. ") for text in found[-1])


def test_a_long_game_of_hearts_for_six_repeats_the_names_above_its_table():
    rounds = [{"type": "round", "points": dict(zip(LONG_NAMES, (13, 5, 4, 4, 0, 0), strict=True))}] * 60
    game = record(*rounds, game="hearts", players=LONG_NAMES, target=10_000)
    found = laid_out(record_printout(read_record(game), summary=True))
    assert len(found) > 1
    assert all("No." in page and any(text.startswith("Wolf") for text in page) for page in found)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_summary_of_preference_is_one_page(paper, players):
    names = LONG_NAMES[:players] if players % 2 else ["Анна", "Борис", "Вера", "Глеб"][:players]
    game = long_game(names, 12, stake="12.5", currency="руб.", whist="gentleman", blind=True) | EVENING
    assert len(laid_out(record_printout(read_record(game), paper, summary=True))) == 1


def test_enormous_sums_of_money_fit_page_one():
    game = record(adjustment(mountain={"Anna": 999_999}), players=4, stake="1000000", currency="W" * 12)
    assert len(laid_out(record_printout(read_record(game), summary=True))) == 1


def test_five_digit_figures_fit_the_working():
    assert "Pair by pair" in laid_out(record_printout(read_record(large_figures(5))))[1]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("game", "players"), [("preference", 5), ("hearts", 6), ("bleaktrick", 4)])
def test_a_blank_sheet_is_one_page(game, players, language):
    with translation.override(language):
        assert len(laid_out(blank_printout(KINDS[game], players, "letter", **LONGEST_BLANKS[game]))) == 1


def test_a_blank_sheet_of_hearts_follows_the_variant_and_the_house_rules():
    rules = {"variant": "black-maria", "removed": "2S 2C 2D 2H", "passes": ["scatter"], "moon": "none"}
    page = blank_printout(KINDS["hearts"], 6, **rules).html()
    for said in ("Black Maria", "Take out 2♠", "That makes 42", "1 card to each", "like any other round"):
        assert said in strip_tags(page)
