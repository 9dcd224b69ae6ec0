"""The page of a job, on a real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_installed import COUNT_LOCKS
from tests.printing import with_a_held_press
from tests.processes import Server
from tests.records import all_pass, record


@pytest.fixture
def slow_server(tmp_path):
    with Server(tmp_path / "data", **with_a_held_press(tmp_path / "press")) as server:
        yield server


def test_a_long_pdf_shows_its_progress_and_can_be_stopped_or_reloaded(phone, slow_server, tmp_path):
    keep, _watch = slow_server.store(record(all_pass(2, 3, 5)))
    phone.add_init_script(COUNT_LOCKS)
    phone.goto(keep)
    phone.goto(f"{keep}print/")
    phone.get_by_role("button", name="Download the PDF").tap()
    expect(phone.get_by_role("heading", name="Making the PDF")).to_be_visible()
    phone.wait_for_function("() => locks === 1")
    phone.get_by_role("button", name="Stop").tap()
    expect(phone.get_by_text("It was stopped.")).to_be_visible()
    assert phone.url == f"{keep}print/"

    with phone.expect_download(timeout=90_000) as started:
        phone.get_by_role("button", name="Download the PDF").tap()
        phone.wait_for_url("**job=*")
        phone.reload()
        (tmp_path / "press" / "go").touch()
    assert started.value.path().read_bytes().startswith(b"%PDF")
    expect(phone.get_by_role("button", name="Stop")).to_be_hidden()
    assert phone.evaluate("locks") == 0
    phone.get_by_role("link", name="Back").tap()
    expect(phone).to_have_url(f"{keep}print/")
