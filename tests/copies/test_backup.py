"""A backup is whole, and the command merges as the page does."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.company.models import Company
from scorekeeper.company.storage import money
from scorekeeper.models import Game, HouseRules
from scorekeeper.storage import games, saved_rules
from tests.app.pages import stored, words
from tests.app.test_fixtures import FIXTURES
from tests.commands import call, call_on
from tests.companies import company_file, owes, paid
from tests.company import pages
from tests.copies.bringing import answer, questions, upload
from tests.copies.test_games import FRIDAY, correct, delete, play, rename, written
from tests.records import all_pass, misere


def backup(client):
    return client.get("/data/backup.json").content


def browser(client):
    return client.cookies["browser"].value


@pytest.mark.storage
def test_a_restored_game_has_its_history_its_undo_its_times_and_its_hidden_result(client, other_phone):
    upload(client, FRIDAY)
    game = Game.objects.get()
    play(game, {"type": "join", "player": "Gleb"})
    delete(game, 1)
    play(game, misere("Vera", 0))
    correct(game, 0, all_pass(3, 3, 4))
    rename(game, ["Anya", "Boris", "Vera"], pool=30)
    client.post(f"{game.keep_url}undo/{stored(game).game.undo}/", follow=True)
    games.hide_result(game, True)

    upload(other_phone, backup(client))
    restored = Game.objects.latest("pk")
    assert backup(other_phone) == backup(client)
    for page in ("history/", "deals/"):
        theirs, mine = (
            re.sub(r"\d\d:\d\d", "time", words(client.get(one.watch_url + page))) for one in (restored, game)
        )
        assert theirs == mine
    assert (restored.result_hidden, restored.playing) == (True, ["Anna", "Boris", "Vera"])
    other_phone.post(f"{restored.keep_url}redo/{restored.redo}/")
    assert stored(restored).record.players[0] == "Anya"
    for _undo in range(4):
        other_phone.post(f"{restored.keep_url}undo/{stored(restored).game.undo}/")
    assert written(restored) == ["235", "join"]


@pytest.mark.storage
def test_a_restored_company_has_its_whole_ledger(client, other_phone):
    played = [owes("Anna", "Boris", whists, on=f"2026-03-{whists}") for whists in (10, 20)]
    upload(client, company_file(*played, money=[paid("Anna", "Boris", 5, date="2026-03-21")]))
    company = Company.objects.get()
    corrected, erased = pages.games_of(company)
    pages.correct(client, corrected, 70)
    money.set_undone(company, company.money.get().pk, True)
    games.set_deleted(erased, True)
    games.erase(erased)
    upload(other_phone, backup(client))
    ledger = pages.read(client, company, "debts/")
    assert all(word in ledger for word in ("was corrected", "erased", "undone"))
    assert pages.read(other_phone, Company.objects.latest("pk"), "debts/") == ledger


def test_saved_rules_come_with_a_backup_and_merge_like_anything_else(client, other_phone):
    def pools(phone):
        return {
            saved.name: saved.rules["pool"]
            for saved in HouseRules.objects.filter(browser=browser(phone), forgotten=False)
        }

    client.get("/data/")
    for name in ("Dacha", "Train", "Office"):
        saved_rules.save(browser(client), "preference", name, {"pool": 10})
    upload(other_phone, backup(client))
    saved_rules.save(browser(client), "preference", "Dacha", {"pool": 20})
    saved_rules.set_forgotten(browser(client), "preference", "Train", True)
    assert not questions(upload(other_phone, backup(client)))
    assert pools(other_phone) == {"Dacha": 20, "Office": 10}
    for phone, pool in ((client, 30), (other_phone, 40)):
        saved_rules.save(browser(phone), "preference", "Office", {"pool": pool})
    answer(other_phone, upload(other_phone, backup(client)), "theirs")
    assert pools(other_phone) == pools(client) == {"Dacha": 20, "Office": 30}
    assert json.loads(call("score", "-", "--json", stdin=backup(client)).stdout) == {"skipped": "saved_rules"}


def imported(folder, *inputs):
    done = call_on(folder, "import", "-", "--json", stdin=list(inputs))
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def exported(folder):
    return [json.loads(line) for line in call_on(folder, "export").stdout.splitlines()]


def test_the_command_merges_by_id_and_refuses_where_the_page_would_ask(tmp_path):
    longer, other = (FRIDAY | {"entries": [all_pass(2, 3, 5), misere(name, 0)]} for name in ("Vera", "Anna"))
    without_an_id = FRIDAY | {"id": ""}
    status, (first, second, refused, *new) = imported(tmp_path, FRIDAY, longer, other, without_an_id, without_an_id)
    assert (status, first) == (1, second)
    assert all(word in refused["error"] for word in ("Deal 2, Vera: misère", "Deal 2, Anna: misère"))
    assert len({links["keep"] for links in (first, *new)}) == 3
    assert [len(game["entries"]) for game in exported(tmp_path)] == [2, 1, 1]


def test_the_command_stores_nothing_of_a_company_that_it_has_to_refuse(tmp_path):
    before = company_file(owes("Anna", "Boris", 100), money=[paid("Anna", "Boris", 50)], id="undo")
    after = before | {"money": [paid("Anna", "Boris", 5)], "games": [*before["games"], owes("Vera", "Anna", 3)]}
    assert imported(tmp_path, before, before)[0] == 0
    stored_before = exported(tmp_path)
    status, [refused] = imported(tmp_path, after)
    assert (status, exported(tmp_path)) == (1, stored_before)
    assert re.search(r"Here: Paid: Anna → Boris, 50.*In the other copy: Paid: Anna → Boris, 5\b", refused["error"])


@pytest.mark.parametrize("name", ["preference-2", "hearts-1"])
def test_two_copies_of_a_database_from_before_the_marks_merge_with_no_change(tmp_path, name):
    first, second = folders = tmp_path / "first", tmp_path / "second"
    for folder in folders:
        folder.mkdir()
        with closing(sqlite3.connect(folder / "games.sqlite3")) as database:
            database.executescript((FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
    before = exported(second)
    assert "!" in before[0]["history"]["entries"], "its deleted entry travels"
    assert imported(second, *exported(first))[0] == 0
    assert exported(second) == before
