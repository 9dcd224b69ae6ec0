"""Backups beyond one file, interrupted imports, names that cannot be seen, and links that only a robot opens."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client

from scorekeeper.company.models import Company, CompanyBookmark
from scorekeeper.company.storage import copies
from scorekeeper.copies.reader import Reader
from scorekeeper.exports import parts
from scorekeeper.imports.limits import LIMITS, MEGABYTE
from scorekeeper.jobs.job import run_to_end
from scorekeeper.models import Bookmark, Game
from scorekeeper.storage import games
from tests.app.pages import words, write
from tests.app.test_import import FRIDAY, TEXT, upload
from tests.hosting.club import NEW_GAME, new_game_form
from tests.records import NAMES, all_pass

pytestmark = pytest.mark.django_db
EVENINGS = [FRIDAY | {"id": f"evening {number}"} for number in range(5)]
PAID = {"type": "paid", "from": "Anna", "to": "Boris", "amount": 5}
CLUB = {"company": "Club", "id": "club", "members": NAMES[:3], "games": EVENINGS[1:], "money": [PAID]}


def downloaded_parts(client, address):
    links = re.findall(r'href="(\?part=\d+)"', client.get(address).text)
    assert len(links) > 1
    return [client.get(address + link).content for link in links]


@pytest.mark.parametrize(("limit", "most"), [("games", 2), ("entries", 2), ("backup_mb", 4000 / MEGABYTE)])
@pytest.mark.parametrize("whole", ["backup", "company"])
def test_what_is_too_much_for_one_file_comes_in_parts_that_restore_all_of_it(client, monkeypatch, limit, most, whole):
    upload(client, [EVENINGS[0], CLUB])
    monkeypatch.setitem(LIMITS, limit, most)
    original, other_phone = Company.objects.get(), Client()
    for part in downloaded_parts(
        client, "/data/backup.json" if whole == "backup" else f"{original.keep_url}company.json"
    ):
        assert "too large" not in words(upload(other_phone, part))
    copy = Company.objects.exclude(pk=original.pk).get()
    assert run_to_end(copies.copy_of(copy, {})).data() == run_to_end(copies.copy_of(original, {})).data()
    assert Game.objects.count() == 5 + (5 if whole == "backup" else 4)


def test_2001_games_make_two_files():
    game = Reader().read(FRIDAY)
    written = parts.backup_parts(parts.Backup([replace(game) for _game in range(LIMITS["games"] + 1)]))
    assert [len(json.loads(part)) for part in written] == [1000, 1001]


def test_a_game_whose_notes_make_it_larger_than_a_megabyte_comes_back(client, start):
    game = start(*[all_pass(2, 3, 5, note="я" * 500)] * 1050)
    exported = client.get(f"{game.watch_url}record.json").content
    assert len(exported) > MEGABYTE
    assert "1 game was imported." in words(upload(client, exported))


def test_an_import_that_is_killed_midway_lists_what_arrived_and_can_be_finished(client, monkeypatch):
    real = games.insert

    def killed_after_two(*arguments, **more):
        if Game.objects.count() == 2:
            raise SystemExit
        return real(*arguments, **more)

    client.get("/")
    with monkeypatch.context() as patch:
        patch.setattr(games, "insert", killed_after_two)
        with pytest.raises(SystemExit):
            upload(client, EVENINGS)
    assert [game.keep_url in client.get("/").text for game in Game.objects.all()] == [True, True]
    assert "3 games were imported. 2 games were here already" in words(upload(client, EVENINGS))


def test_a_refused_import_leaves_the_hour_s_games_unspent(client, settings):
    settings.RATE_LIMITS = {"games": 4}
    upload(client, FRIDAY)
    assert "not valid JSON" in words(upload(client, b"{junk"))
    refused = upload(client, [FRIDAY | {"id": str(number)} for number in range(40)])
    assert (refused.status_code, "more games than this address may still add" in words(refused)) == (429, True)
    assert [client.post(NEW_GAME, new_game_form(client.get(NEW_GAME))).status_code for _game in range(3)] == [302] * 3


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u2800 \ufe0f", "\u115f\u1160"], ids=ascii)
def test_a_name_that_nobody_can_see_is_refused_when_typed_but_opens_when_stored(client, start, name):
    upload(client, CLUB | {"games": []})
    answers = [
        client.post(NEW_GAME, new_game_form(client.get(NEW_GAME)) | {"name_1": name}),
        write(client, start(), "join", player_name=name),
        client.post(f"{Company.objects.get().keep_url}members/", {"members": name}),
    ]
    assert ["only invisible characters" in words(answer) for answer in answers] == [True] * 3
    assert client.get(start(players=[name, "Boris", "Vera"]).watch_url).status_code == 200


@pytest.mark.parametrize("pasted", ["\u2068Аня\u2069", "\u202aАня\u202c"], ids=ascii)
def test_a_name_pasted_from_a_chat_loses_the_marks_round_it(client, pasted):
    client.post(NEW_GAME, new_game_form(client.get(NEW_GAME)) | {"name_1": pasted, "name_2": "👨‍👩‍👧"})
    assert Game.objects.get().names[:2] == ["Аня", "👨‍👩‍👧"]


def test_json_indented_with_no_break_spaces_is_refused_with_its_place(client):
    assert "see line 2, column 1" in words(upload(client, TEXT.replace(" ", "\xa0").encode()))


def test_a_link_s_preview_leaves_no_bookmark_and_a_new_phone_s_next_request_does(client):
    upload(client, CLUB)
    game, company = Game.objects.first(), Company.objects.get()

    def rows():
        return Bookmark.objects.count(), CompanyBookmark.objects.count()

    games_before, companies_before = rows()
    for link in (game.keep_url, game.watch_url, company.keep_url, company.watch_url):
        assert Client().get(link).status_code == 200
    assert rows() == (games_before, companies_before)

    watcher, keeper, member = Client(), Client(), Client()
    watcher.get(game.watch_url)
    assert watcher.get(f"{game.watch_url}live/").status_code == 200
    assert watcher.cookies["opened"].value == ""
    keeper.get(game.keep_url)
    assert game.keep_url in keeper.get("/").text
    member.get(company.watch_url)
    assert "Club" in member.get("/").text
    assert rows() == (games_before + 2, companies_before + 1)
    assert game.keep_token not in watcher.get("/").text
