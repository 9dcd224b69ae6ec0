"""A database file that is damaged, and what stays on the disk."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from scorekeeper.cli.backing_up import backed_up
from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies
from scorekeeper.hosting import backups, paths, sqlite_file
from scorekeeper.storage import games, health
from tests.app.pages import words
from tests.commands import call_on
from tests.hosting.club import on_sqlite
from tests.processes import ROOT, Server
from tests.records import all_pass, record

pytestmark = on_sqlite
PAGE = 4096


def overwrite(file, start, content):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(content)


def zero_the_games(file):
    with closing(sqlite3.connect(file)) as database:
        [root] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'scorekeeper_game'").fetchone()
    overwrite(file, (root - 1) * PAGE, bytes(PAGE))


KNOCKS = {
    "its end is cut off": lambda file: os.truncate(file, file.stat().st_size - 100),
    "it is empty": lambda file: os.truncate(file, 0),
    "garbled: a whole page is cut off": lambda file: os.truncate(file, file.stat().st_size - PAGE),
    "garbled: a page of zeros": zero_the_games,
    "garbled: the header": lambda file: overwrite(file, 0, bytes(100)),
    "garbled: inside an entry": lambda file: overwrite(file, file.read_bytes().index(b"last deal"), bytes(4)),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    evening = record(*[all_pass(2, 3, 5)] * 40, all_pass(1, 1, 8, note="last deal"))
    assert call_on(folder, "import", "-", stdin=evening).returncode == 0
    return folder / "games.sqlite3"


@pytest.fixture
def file(played, tmp_path, settings):
    settings.DATA_FOLDER = tmp_path
    return shutil.copyfile(played, tmp_path / "games.sqlite3")


def entries_exported(file):
    done = call_on(file.parent, "export")
    assert done.returncode == 0, done.stderr
    return [len(json.loads(line)["entries"]) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("knock", KNOCKS)
def test_a_damaged_file_stops_every_command_and_is_restored_without_being_written_over(file, knock):
    backups.refresh(file)
    KNOCKS[knock](file)
    damaged = file.read_bytes()
    for command in (["export"], ["serve", "--host", "127.0.0.1", "--port", 70000]):
        done = call_on(file.parent, *command)
        assert (done.returncode, done.stdout) == (1, "")
        assert f"{file} is damaged" in done.stderr
        assert knock.split(":")[0] in done.stderr
        assert "scorekeeper restore" in done.stderr
    assert file.read_bytes() == damaged

    assert call_on(file.parent, "restore").returncode == 0
    assert entries_exported(file) == [41]
    assert [kept.read_bytes() for kept in file.parent.glob("games-replaced-*.sqlite3")] == [damaged]


def test_half_a_page_is_no_damage_while_the_log_has_all_of_it(file, tmp_path):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE more (text); INSERT INTO more VALUES (zeroblob(50000))")
        crashed = shutil.copyfile(file, tmp_path / "crashed.sqlite3")
        shutil.copyfile(sqlite_file.log_of(file), sqlite_file.log_of(crashed))
    os.truncate(crashed, crashed.stat().st_size + 100)
    assert sqlite_file.damage(crashed) == ""


def test_damage_is_never_copied_over_a_good_backup(file):
    backups.refresh(file)
    zero_the_games(file)
    with pytest.raises(sqlite3.DatabaseError, match="garbled"):
        backups.refresh(file)
    assert [sqlite_file.damage(copy) for copy in backups.newest_first(file)] == [""]


def test_restore_refuses_a_running_server_and_a_file_that_is_no_backup(file, tmp_path):
    assert "no usable backup" in call_on(tmp_path, "restore").stderr
    backups.refresh(file)
    with paths.serving(tmp_path):
        assert "Stop it first" in call_on(tmp_path, "restore").stderr
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "not a Scorekeeper database" in call_on(tmp_path, "restore", tmp_path / "other").stderr
    assert not list(tmp_path.glob("games-replaced-*"))


def test_an_older_release_s_database_is_copied_before_it_is_upgraded(tmp_path):
    file = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(min((ROOT / "tests/fixtures").rglob("*.sql")).read_text("utf-8"))
        migrations = database.execute("SELECT * FROM django_migrations").fetchall()
    assert entries_exported(file) == entries_exported(file) != []
    [copy] = backups.newest_first(file)
    assert "before-upgrade" in copy.name
    with sqlite_file.reading(copy) as database:
        assert database.execute("SELECT * FROM django_migrations").fetchall() == migrations


def test_a_server_that_is_stopped_leaves_a_backup_of_its_evening(tmp_path):
    with Server(tmp_path) as server:
        server.store(record(all_pass(2, 3, 5, note="last deal")))
        assert paths.is_served(tmp_path)
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert b"last deal" in backups.newest_first(tmp_path / "games.sqlite3")[0].read_bytes()


@pytest.mark.django_db(transaction=True)
def test_erased_names_are_in_no_file_and_the_backup_keeps_the_rest(start):
    file = backups.database_file()
    kept = start(all_pass(2, 3, 5))
    secret = start({"type": "end", "note": "Zinaida"}, players=["Zinaida", "Boris", "Vera"])
    company, _is_new = companies.make("Conspirators", "key", "id")
    with backed_up(stop=pytest.fail):
        pass
    games.set_deleted(secret, True)
    games.erase(secret)
    companies.set_deleted(company, True)
    companies.erase(company, "browser")
    [copy] = backups.newest_first(file)
    try:
        assert not Company.objects.exists()
        assert sqlite_file.log_of(file).stat().st_size == 0
        connection.close()
        for content in (file.read_bytes(), copy.read_bytes()):
            assert b"Zinaida" not in content
            assert b"Conspirators" not in content
            assert kept.keep_token.encode() in content
        with sqlite_file.reading(copy) as database:
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    finally:
        shutil.rmtree(copy.parent)


@pytest.mark.django_db(transaction=True)
def test_damage_while_serving_is_named_and_nothing_is_called_safe(client, file, monkeypatch):
    link = json.loads(call_on(file.parent, "links", "--json").stdout)["keep"]
    zero_the_games(file)
    connection.close()
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", str(file))
        answers = [client.get(address) for address in (link, f"{link}live/?version=1", "/health/")]
        connection.close()
    for answer in answers:
        assert answer.status_code == 503
        assert "games.sqlite3 is damaged. Stop the server, then run: scorekeeper restore" in words(answer)


@pytest.mark.django_db(transaction=True)
def test_health_fails_while_nothing_can_be_written(client, monkeypatch):
    monkeypatch.setattr(health, "TRUSTED_FOR", 0)
    connection.cursor().execute("PRAGMA query_only=ON")
    answer = client.get("/health/")
    connection.cursor().execute("PRAGMA query_only=OFF")
    assert (answer.status_code, client.get("/health/").status_code) == (503, 200)
    assert "may not write" in words(answer)


@pytest.mark.parametrize("content", [b"", b" \n", bytes(86), b"\xff\xfe"], ids=range(4))
def test_a_spoilt_secret_key_is_made_anew(tmp_path, content):
    (tmp_path / "secret-key").write_bytes(content)
    key = paths.secret_key(tmp_path)
    assert len(key) > 50
    assert paths.secret_key(tmp_path) == key
