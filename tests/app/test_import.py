import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.test import Client

from referee import read_record
from scorekeeper.imports.limits import LIMITS, MEGABYTE
from scorekeeper.models import Bookmark, Game
from scorekeeper.storage import games
from tests.app.pages import stored, words
from tests.copies.bringing import upload
from tests.records import all_pass, contract, misere, record

pytestmark = pytest.mark.django_db

FRIDAY = record(all_pass(2, 3, 5), stake="0.50") | {"id": "friday", "title": "Пятница"}
LONGER = FRIDAY | {"entries": [all_pass(2, 3, 5), misere("Vera", 0)]}
TEXT = json.dumps(FRIDAY, ensure_ascii=False, indent=1)


def deals_kept():
    return [stored(game).table.deals for game in Game.objects.filter(deleted_at=None).order_by("pk")]


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"0.50"', '" 0,50 "').encode(),
        TEXT.replace("\n", "\r").encode(),
    ],
    ids=range(7),
)
def test_a_file_is_read_however_it_was_saved(client, raw):
    response = upload(client, raw)
    game = Game.objects.get()
    assert response.redirect_chain == [(game.keep_url, 302)]
    assert (game.title, game.rules["stake"], deals_kept()) == ("Пятница", "0.50", [1])


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b" \n", "The input is empty."),
        (TEXT.encode("cp1251"), "Save the file as UTF-8."),
        (TEXT[:-20].encode(), "The file may be incomplete."),
        (TEXT.replace('"game"', "“game”").encode(), "straight double quotes: see line 3"),
        (TEXT.replace('"Anna": 2', '"Anna": 2, "Anna": 4').encode(), "Entry 1, “tricks”: “Anna” and “Anna”"),
        (TEXT.replace('"Anna": 2', '"Anna": 2e999999').encode(), "Entry 1, “tricks.Anna”: “2E+999999” is out of"),
        (b'{\r"stake": 0,50}', "see line 2, column 12"),
        (b'{\n"players": ["Anna",\n]}', "not valid JSON: see line"),
        (b"{\n// stopped by mistake\n}", "see line 2, column 1"),
        (TEXT.replace("0.50", "1,250").encode(), "could mean 1250 or 1.250"),
        (b"%PDF-1.7", "not a Scorekeeper record: it is a PDF file."),
        (b"[" * 100_000, "nested far deeper"),
        (b'{"format":\n' + b"9" * 5000 + b"}", "A number in line 2 is far too long"),
        ([FRIDAY, record(misere("Anna", 0), all_pass(5, 5, 1))], "Game 2 in the file is refused. Entry 2: That makes"),
    ],
    ids=range(14),
)
def test_a_bad_file_names_the_cause_and_imports_nothing(client, raw, message):
    assert message in words(upload(client, raw))
    assert not Game.objects.exists()


def test_a_form_without_a_file_asks_for_one(client):
    assert "Choose a file." in words(client.post("/data/", {"held": "damaged"}))


@pytest.mark.parametrize("data", [FRIDAY, record(all_pass(2, 3, 5))], ids=["with an id", "without"])
def test_importing_twice_keeps_one_game(client, data):
    upload(client, data)
    game = Game.objects.get()
    for again in (data, client.get(f"{game.keep_url}record.json").content):
        response = upload(client, again)
        assert "was here already" in words(response)
        assert response.redirect_chain == [(game.keep_url, 302)]
    assert deals_kept() == [1]


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_moment_start_one_game():
    def tap(_number):
        client = Client()
        client.cookies["browser"] = "b" * 22
        try:
            return upload(client, record(all_pass(2, 3, 5))).redirect_chain
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(tap, range(4)))
    assert answers == [[(Game.objects.get().keep_url, 302)]] * 4


def test_a_watchers_download_makes_a_copy_and_never_touches_the_original(client, start):
    game = start(all_pass(2, 3, 5))
    client.get(game.watch_url)
    response = upload(client, client.get(f"{game.watch_url}record.json").content)
    assert game.keep_token not in f"{response.redirect_chain} {response.text}"
    assert (deals_kept(), Bookmark.objects.get(game=game).keeper) == ([1, 1], False)


def test_a_backup_of_more_games_than_the_hourly_rate_is_restored_on_another_phone(client, settings):
    settings.RATE_LIMITS = {"games": 8}
    upload(client, [FRIDAY | {"id": str(number)} for number in range(30)])
    backup, other_phone = client.get("/data/backup.json").content, Client()
    assert "30 games were imported." in words(upload(other_phone, backup))
    assert other_phone.get("/data/backup.json").content == backup
    assert upload(Client(), backup).status_code == 429
    assert Game.objects.count() == 60


def test_a_disk_that_fills_up_midway_keeps_what_arrived_and_the_same_file_adds_the_rest(client, monkeypatch):
    real = games.insert

    def insert_only_one(*arguments):
        if Game.objects.exists():
            raise OperationalError("database or disk is full")
        return real(*arguments)

    client.get("/")
    with monkeypatch.context() as patch:
        patch.setattr(games, "insert", insert_only_one)
        assert upload(client, [FRIDAY, record()]).status_code == 503
    assert "1 game was imported. 1 game was here already" in words(upload(client, [FRIDAY, record()]))


def test_a_game_of_two_thousand_deals_with_long_names_exports_under_the_limit_and_comes_back(client):
    one, two, three = names = ["Анна Константиновна", "Борис Вячеславович", "Вера Александровна"]
    deal = contract(one, "10NT", {one: 8, two: 1, three: 1}) | {"defence": {two: "whist", three: "whist"}}
    game = games.start(read_record(record(*[deal] * 2000, players=names)))
    exported = client.get(f"{game.watch_url}record.json").content
    assert len(exported) < 1_000_000
    upload(client, exported)
    assert stored(Game.objects.latest("pk")).sheet.summary() == stored(game).sheet.summary()
    assert deals_kept() == [2000, 2000]


def test_a_backup_may_be_larger_than_one_game_but_has_limits_too(client, monkeypatch):
    padded = TEXT.encode() + b" " * MEGABYTE
    monkeypatch.setitem(LIMITS, "entries", 2)
    for raw in (padded, b"[" + padded * 16, [{}] * (LIMITS["games"] + 1), [FRIDAY, LONGER]):
        assert "The file is too large. A game’s file can be 1 MB at most." in words(upload(client, raw))
    upload(client, b"[" + padded + b"]")
    assert deals_kept() == [1]
