"""No automatic backup destroys another, and `restore` goes by what each holds."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from scorekeeper.hosting import backups, holdings, sqlite_file
from tests.commands import call_on
from tests.hosting.club import notes, on_sqlite, phone_at
from tests.processes import Server
from tests.records import all_pass, record

pytestmark = on_sqlite


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    assert call_on(folder, "import", "-", stdin=record(all_pass(2, 3, 5))).returncode == 0
    return folder / "games.sqlite3"


@pytest.fixture
def file(played, tmp_path, settings):
    settings.DATA_FOLDER = tmp_path
    return shutil.copyfile(played, tmp_path / "games.sqlite3")


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        time = datetime(2030, 1, 1, 20)

        @classmethod
        def now(cls):
            return cls.time

    monkeypatch.setattr(backups, "datetime", Clock)
    return Clock


def play(file, title=""):
    assert call_on(file.parent, "import", "-", stdin=record(all_pass(2, 3, 5)) | {"title": title}).returncode == 0


def games_in_copies(file):
    return [holdings.of(copy).games for copy in backups.newest_first(file)]


def titles(file):
    with sqlite_file.reading(file) as database:
        return {title for [title] in database.execute("SELECT title FROM scorekeeper_game")}


@pytest.mark.parametrize("left", [None, "a database with no tables"])
def test_a_database_that_is_gone_stops_every_command_until_it_is_restored(file, left):
    backups.refresh(file)
    file.unlink()
    if left:
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA journal_mode=WAL")
    for command in (["links"], ["import", "-"], ["serve", "--host", "127.0.0.1", "--port", 70000]):
        done = call_on(file.parent, *command, stdin=record())
        assert (done.returncode, done.stdout) == (1, "")
        assert "is gone" in done.stderr
        assert "scorekeeper restore" in done.stderr
    assert file.exists() == bool(left)
    assert call_on(file.parent, "restore").returncode == 0
    assert len(call_on(file.parent, "export").stdout.splitlines()) == 1


def test_the_last_copy_of_each_of_five_days_is_kept_and_a_damaged_one_is_passed_over(file, clock):
    for _half_day in range(14):
        clock.time += timedelta(hours=12)
        play(file)
        backups.refresh(file)
    kept = backups.newest_first(file)
    assert [copy.name for copy in kept] == [f"games-2030-01-0{day}-200000.sqlite3" for day in (8, 7, 6, 5, 4)]
    os.truncate(kept[0], 5000)
    file.unlink()
    printed = call_on(file.parent, "restore").stdout
    assert f"{kept[0]}\n    Damaged" in printed
    assert f"Restored from {kept[1]}" in printed


def test_idle_days_make_no_copies(file, clock):
    for _day in range(3):
        clock.time += timedelta(days=1)
        backups.refresh(file)
    assert [copy.name for copy in backups.newest_first(file)] == ["games-2030-01-02-200000.sqlite3"]


def test_the_fuller_copy_outlasts_the_restore_of_an_older_one(file, played, clock):
    play(file, "only in the fuller copy")
    backups.refresh(file)
    [fuller] = backups.newest_first(file)
    content = fuller.read_bytes()
    assert call_on(file.parent, "restore", played).returncode == 0
    for _day in range(8):
        play(file)
        backups.refresh(file)
        clock.time += timedelta(days=1)
    assert fuller.read_bytes() == content
    assert games_in_copies(file) == [9, 8, 7, 6, 5, 2]

    done = call_on(file.parent, "restore")
    assert done.returncode == 1
    assert "Name one" in done.stderr
    assert f"{fuller}\n    Games: 2. Entries: 2. Groups: 0. Money lines: 0. Last played: 20" in done.stdout
    assert done.stdout == call_on(file.parent, "restore", "--list").stdout
    assert holdings.of(file).games == 9


def test_a_copy_with_more_deals_of_the_same_game_is_the_fuller_one(file, clock):
    backups.refresh(file)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("DELETE FROM scorekeeper_revision WHERE entry_id IS NOT NULL")
        database.execute("DELETE FROM scorekeeper_entry")
    backups.refresh(file)
    assert [holdings.of(copy).entries for copy in backups.newest_first(file)] == [0, 1]


def test_restore_does_not_put_an_emptier_copy_in_place_of_a_sound_database_unasked(file):
    backups.refresh(file)
    play(file)
    assert call_on(file.parent, "restore").returncode == 1
    assert holdings.of(file).games == 2


def test_wrong_dates_stop_no_backup_and_mislead_no_restore(file, clock):
    clock.time += timedelta(days=365)
    backups.refresh(file)
    [ahead] = backups.newest_first(file)
    os.utime(ahead, (2**32, 2**32))
    clock.time -= timedelta(days=365)
    for _day in range(5):
        clock.time += timedelta(days=1)
        play(file)
        backups.refresh(file)
    assert games_in_copies(file) == [1, 6, 5, 4, 3, 2]
    file.unlink()
    assert call_on(file.parent, "restore").returncode == 0
    assert holdings.of(file).games == 6


def test_a_copy_that_an_older_release_named_by_its_day_is_pruned_like_any(file, clock):
    backups.folder_of(file).mkdir()
    shutil.copyfile(file, backups.folder_of(file) / "games-2030-01-01.sqlite3")
    play(file)
    backups.refresh(file)
    assert games_in_copies(file) == [2]


def test_whatever_is_restored_and_however_the_clock_jumps_every_game_stays_in_some_copy(file, clock):
    chance, everything = random.Random(1), {""}
    backups.refresh(file)
    for step in range(30):
        clock.time += timedelta(hours=chance.choice([0, 1, 24, 24, 48, -100, 9000]))
        if chance.random() < 0.25:
            for part in file.parent.glob("games.sqlite3*"):
                part.unlink()
            backups.restore(file, chance.choice(backups.newest_first(file)))
        else:
            play(file, f"game {step}")
            everything.add(f"game {step}")
        chance.choice([backups.refresh, backups.refresh, backups.before_upgrade])(file)
        assert set().union(*map(titles, backups.newest_first(file))) == everything


@pytest.mark.parametrize("fate", ["moved", "deleted", "replaced"])
def test_a_server_whose_file_goes_copies_its_last_deal_and_stops(file, played, fate):
    link = json.loads(call_on(file.parent, "links", "--json").stdout)["keep"]
    moved = file.with_name("moved.sqlite3")
    with Server(file.parent) as server:
        phone = phone_at(server, link)
        assert phone.save(phone.next_deal("last deal")).status == 200
        if fate == "moved":
            file.rename(moved)
        elif fate == "deleted":
            file.unlink()
        else:
            shutil.copyfile(played, moved).replace(file)
        assert server.process.wait(60) == 1
    assert "is gone" in server.log.read_text()
    assert file.exists() == (fate == "replaced")
    if fate == "moved":
        assert holdings.of(moved).entries == 2
    assert call_on(file.parent, "restore").returncode == 0
    assert notes(server) == [None, "last deal"]


def test_an_erased_game_leaves_the_replaced_files_too(file, played):
    play(file, "Conspirators")
    with closing(sqlite3.connect(file)) as database:
        pk, record_id = database.execute("SELECT id, record_id FROM scorekeeper_game WHERE title != ''").fetchone()
        database.execute("UPDATE scorekeeper_game SET version = version + 1")
        database.commit()
        # As a killed server leaves it, with the game in the log too.
        for ending in ("", "-wal"):
            shutil.copyfile(f"{file}{ending}", file.with_name(f"games-replaced-1.sqlite3{ending}"))
    garbled = file.with_name("games-replaced-2.sqlite3")
    garbled.write_bytes(bytes(4096))
    aside = backups.restore(file, played)

    assert backups.erase(file, "scorekeeper_game", pk, record_id) == [garbled]
    assert [part for part in file.parent.glob("games-*") if b"Conspirators" in part.read_bytes()] == []
    assert holdings.of(aside).games == 1
