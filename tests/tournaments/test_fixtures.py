"""A night as a release stored it. Never change one: a new format or schema adds files with the next number."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from tests.copies.bringing import upload
from tests.processes import Server, direct
from tests.tournaments.pages import Night

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tournament"
POINTS = {"Zhanna": 20, "Egor": 10, "Gleb": 0, "Dina": 0, "Oleg": 0, "Anna": -1, "Борис": -10, "Vera": -20}


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.json")), ids=lambda file: file.name)
def test_a_stored_file_keeps_its_points_and_its_running_round(client, file):
    night = Night(client, upload(client, file.read_bytes()).request["PATH_INFO"])
    assert night.points == POINTS
    assert "Table 1 1 deal Oleg −25 Dina +75 Egor −25 Zhanna −25" in night.read()


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.sql")), ids=lambda file: file.name)
def test_a_stored_database_keeps_its_links_and_printed_cards(file, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript(file.read_text(encoding="utf-8"))
    with Server(tmp_path) as server:

        def page(path):
            with direct.open(server.url + path) as response:
                return " ".join(strip_tags(response.read().decode()).split())

        assert "Close all tables" in page("/t/night-keep/")
        assert "Anna 0 0 −1" in page("/t/night-watch/standings/")
        assert "Round 2 · Table 1" in page("/k/table-1/")
