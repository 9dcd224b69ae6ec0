import io
import json

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.axe import serious_faults
from tests.browser.conftest import HOME_NETWORK
from tests.records import adjustment, all_pass, contract, hearts_round, record

END = {"type": "end"}
FRIDAY = record(adjustment(whists={"Anna": {"Vera": 30}}), END, stake=1) | {"id": "friday", "title": "Пятница"}


def pick(page, data):
    page.goto("/data/")
    raw = data if isinstance(data, bytes) else json.dumps(data).encode()
    page.get_by_label("A game, a group or a backup").set_input_files({"name": "a.json", "mimeType": "", "buffer": raw})


def upload(page, data):
    pick(page, data)
    with page.expect_navigation():
        page.get_by_role("button", name="Import", exact=True).tap()


def test_a_backup_carries_the_games_to_another_phone_without_javascript(phone, new_phone):
    upload(phone, [FRIDAY, record(hearts_round(20, 6, 0), game="hearts")])
    phone.get_by_role("link", name="Settings").tap()
    phone.get_by_role("link", name="Import and backup").tap()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download all 2 games").tap()
    other = new_phone(java_script_enabled=False)
    upload(other, download.value.path().read_bytes())
    expect(other.get_by_text("2 games were imported.")).to_be_visible()
    other.get_by_text("Earlier games").tap()
    expect(other.get_by_role("link", name="Пятница")).to_contain_text("Anna +30")


def test_a_file_that_differs_is_picked_only_once(phone):
    upload(phone, FRIDAY)
    upload(phone, FRIDAY | {"entries": [adjustment(whists={"Anna": {"Vera": 45}})]})
    phone.get_by_role("radio", name="Only the other copy’s").tap()
    phone.get_by_role("button", name="Merge the copies").tap()
    expect(phone.locator("#standings")).to_contain_text("+45")


def test_a_file_that_is_far_too_large_is_not_even_sent(phone):
    phone.goto("/data/")
    message = phone.locator("[name=file]").evaluate(
        """input => {
            const picked = new DataTransfer();
            picked.items.add(new File([new ArrayBuffer(21e6)], "film.mp4"));
            input.files = picked.files;
            input.dispatchEvent(new Event("change"));
            return input.validationMessage;
        }"""
    )
    assert message.startswith("The file is too large.")


def test_the_result_is_copied_on_a_home_network_and_shared_where_the_phone_can(server, new_phone):
    _keep, watch = server.store(FRIDAY)
    at_home = new_phone()
    at_home.goto(watch.replace("127.0.0.1", HOME_NETWORK) + "result/")
    at_home.get_by_text("The result as text").tap()
    expect(at_home.get_by_role("button", name="Share the result")).to_be_hidden()
    at_home.get_by_role("button", name="Copy the result").tap()
    expect(at_home.get_by_role("button", name="Copied")).to_be_visible()
    at_home.evaluate("document.querySelector('main').append(document.createElement('textarea'))")
    at_home.locator("textarea").press("ControlOrMeta+V")
    pasted = at_home.locator("textarea").input_value()
    assert pasted.startswith("Пятница")
    assert pasted.endswith("\nWho pays whom:\nVera → Anna: 30")

    modern = new_phone()
    modern.add_init_script("navigator.share = async (data) => { window.shared = data.text }")
    modern.goto(watch + "result/")
    modern.get_by_text("The result as text").tap()
    modern.get_by_role("button", name="Share the result").tap()
    assert modern.evaluate("window.shared").splitlines()[1:] == pasted.splitlines()[1:]


def test_the_standings_print_for_the_chosen_period_without_their_buttons(phone):
    upload(
        phone, [FRIDAY | {"title": "Today"}, FRIDAY | {"id": "old", "title": "Long ago", "started_at": "2001-01-01"}]
    )
    phone.get_by_role("link", name="Standings across games").tap()
    expect(phone.get_by_role("row", name="Anna 2 2 +30 +60")).to_be_visible()
    phone.get_by_role("link", name="This year").tap()
    expect(phone.get_by_role("row", name="Anna 1 1 +30 +30")).to_be_visible()
    phone.wait_for_load_state()
    printed = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(phone.pdf())).pages)
    assert "Today" in printed
    assert "Long ago" not in printed
    assert "This month" not in printed


def test_the_pages_suit_every_reader_and_fit_at_double_text_size(phone):
    def check():
        assert serious_faults(phone) == []
        phone.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360

    six = contract("Anna", "6S", 6, Boris="whist") | {"defence": {"Boris": "whist", "W" * 40: "pass"}}
    game = record(six, all_pass(4, 6), END, players=["Anna", "Boris", "W" * 40], stake=1) | {"id": "wide"}
    upload(phone, game)
    for address in (f"{phone.url}statistics/", "/company/?since=2001-01-01"):
        phone.goto(address)
        check()
    for file in (game | {"title": "Another"}, b"oops"):
        upload(phone, file)
        check()
