"""The app on a phone, in Safari's engine."""

import json

from tests.phone.imitations import EMPTY_UPLOADS
from tests.records import record
from tests.webkit import page as webkit_page
from tests.webkit.conftest import iphone, new_iphone, screen  # noqa: F401
from tests.webkit.table import enter, expect_results, start_game, tap


def test_a_game_to_its_end_with_the_host_switched_off_and_an_import(host, iphone, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.setattr(webkit_page, "PATIENCE", 90)
    iphone.base_url = host.url
    with host.serving():
        iphone.goto("")
        iphone.expect_words("body", "Ready offline")
    iphone.set_offline(True)

    start_game(iphone)
    tap(iphone, "Anna", "6♠")
    iphone.reload()
    enter(iphone, "Boris whists", "6")
    enter(iphone, "Vera", "Misère", "0")
    iphone.reload()
    expect_results(iphone, "−28", "−32", "+60")
    iphone.goto(f"{iphone.url}write/end/")
    iphone.tap("End the game now")
    iphone.expect_words("h1", "Vera")

    (tmp_path / "backup.json.txt").write_text(json.dumps(record() | {"title": "From a file"}))
    iphone.goto("data/")
    iphone.driver.execute_script(EMPTY_UPLOADS)
    iphone.pick(tmp_path / "backup.json.txt")
    iphone.tap("Import", within="form")
    iphone.expect_words("body", "From a file")
