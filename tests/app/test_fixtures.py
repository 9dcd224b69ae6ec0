"""Files that earlier releases wrote. Never change one: a new format or schema adds files with the next number."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from referee import read_record, replay
from scorekeeper.models import Game
from tests.app.pages import words
from tests.commands import call, call_on
from tests.copies.bringing import upload
from tests.processes import Server, direct

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIGURES = {
    "preference": {
        "pool": {"Anna": 4, "Boris": 0, "Вера": 0},
        "mountain": {"Anna": 0, "Boris": 5, "Вера": 3},
        "net": {"Anna": 61.3333, "Boris": -48.6667, "Вера": -12.6667},
        "winners": ["Anna"],
    },
    "hearts": {"totals": {"Anna": 42, "Boris": 33, "Вера": 5, "Gleb": 55}, "winners": ["Вера"]},
    "bleaktrick": {"totals": {"Anna": 14, "Boris": -14, "Вера": -10}, "winners": []},
}
# The entry that was deleted from each game.
IN_THE_HISTORY = {"preference": "Вера: misère", "hearts": "Q♠: Boris", "bleaktrick": "Adjustment"}


def fixtures(suffix):
    return pytest.mark.parametrize("file", sorted(FIXTURES.glob(f"*.{suffix}")), ids=lambda file: file.name)


def assert_known_figures(text):
    summary = replay(read_record(json.loads(text))).summary()
    expected = FIGURES[summary["game"]]
    assert {key: summary[key] for key in expected} == expected


@fixtures("json")
def test_an_old_export_scores_as_it_did(file):
    assert_known_figures(file.read_bytes())


@fixtures("sql")
def test_an_old_database_is_migrated_and_keeps_its_links_figures_and_history(file, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript(file.read_text(encoding="utf-8"))
    with Server(tmp_path) as server:

        def page(path):
            with direct.open(server.url + path) as response:
                return response.read().decode()

        assert_known_figures(page("/g/watch/record.json"))
        assert "Пятница" in page("/g/keep/")
        assert IN_THE_HISTORY[file.name.partition("-")[0]] in strip_tags(page("/g/keep/history/"))


def test_a_stored_company_keeps_its_debts(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript((FIXTURES / "preference-2.sql").read_text(encoding="utf-8"))
    scored = call("score", "-", "--json", stdin=call_on(tmp_path, "export").stdout.encode())
    debts = json.loads(scored.stdout.splitlines()[-1])["debts"]
    assert [(debt["from"], debt["to"], debt["amount"]) for debt in debts] == [
        ("Anna", "Boris", "41.50"),
        ("Gleb", "Boris", "27.50"),
        ("Лёва", "Boris", "10.50"),
    ]


def test_a_phones_copy_a_rematch_and_the_times_of_deals_outlast_the_marks_migration(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        database.executescript((FIXTURES / "preference-2.sql").read_text(encoding="utf-8"))
        first, second = (pk for (pk,) in database.execute("SELECT id FROM scorekeeper_game ORDER BY id LIMIT 2"))
        database.executescript(f"""
            UPDATE scorekeeper_game SET start_key = 'copy:abc:', rematch_id = {second} WHERE id = {first};
            UPDATE scorekeeper_game SET start_key = 'rematch of {first}' WHERE id = {second};
            UPDATE scorekeeper_revision SET made_at = '2026-03-13 19:00:00' WHERE game_id = {first};
            UPDATE scorekeeper_revision SET made_at = '2026-03-13 19:05:00' WHERE game_id = {first} AND number > 1;
        """)
        assert call_on(tmp_path, "export").returncode == 0
        games = database.execute("SELECT copy_mark, rematch_keep_token, keep_token FROM scorekeeper_game ORDER BY id")
        (mark, handed_on, _link), (no_mark, _none, link), *_others = games
        times = database.execute(f"SELECT written_at FROM scorekeeper_entry WHERE game_id = {first} ORDER BY id")
        assert (mark, no_mark, handed_on) == ("abc:", "", link)
        assert [time for (time,) in times][:2] == [None, "2026-03-13 19:05:00"]


def test_an_export_with_marks_restores_its_history(client, db):
    upload(client, (FIXTURES / "preference-2.json").read_bytes())
    assert IN_THE_HISTORY["preference"] in words(client.get(f"{Game.objects.get().keep_url}history/"))
