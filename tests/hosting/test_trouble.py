"""A database that is locked, full or gone for a while."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from tests.app.pages import stored, words, write
from tests.hosting.club import POSTGRESQL, administer, notes, on_postgresql, on_sqlite, phone_at
from tests.processes import Server
from tests.records import record

pytestmark = pytest.mark.storage
IMPATIENT = """
from scorekeeper.hosting import environment
environment.DATABASE_PATIENCE = 1
import runpy
runpy.run_module("scorekeeper", run_name="__main__")
"""


@pytest.fixture
def server(tmp_path, database):
    with Server(tmp_path, [sys.executable, "-c", IMPATIENT], **database) as server:
        yield server


@pytest.fixture
def phone(server):
    return phone_at(server, server.store(record(pool=1000))[0])


@contextmanager
def locked_by_another_program(server):
    if POSTGRESQL:
        with psycopg.connect(server.env["DATABASE_URL"]) as other:
            yield other.execute("LOCK scorekeeper_game IN EXCLUSIVE MODE")
    else:
        with closing(sqlite3.connect(server.data / "games.sqlite3")) as other:
            yield other.execute("BEGIN EXCLUSIVE")


def test_a_locked_database_is_named_as_the_cause_while_the_sheet_still_reads(server, phone):
    deal = phone.next_deal("waited")
    with locked_by_another_program(server):
        answer = phone.save(deal)
        assert (answer.status, answer.text) == (
            503,
            "The database is locked by another program. Try again in a moment.",
        )
        assert (phone.open(phone.link).status, phone.poll().status) == (200, 204)
    assert phone.save(deal).status == 200
    assert notes(server) == ["waited"]


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_disk_that_takes_no_more_is_named_as_the_cause_while_the_sheet_still_reads(server, phone):
    import resource

    phone.save(phone.next_deal("before"))
    deal, unlimited = phone.next_deal("waited"), resource.getrlimit(resource.RLIMIT_FSIZE)
    full = (server.data / "games.sqlite3-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, unlimited[1]))
    answer = phone.save(deal)
    assert answer.status == 503
    assert "disk is full" in answer.text
    assert "before" in phone_at(server).open(phone.link).text

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert phone.save(deal).status == 200
    assert notes(server) == ["before", "waited"]


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_full_database_gives_a_plain_form_back_with_what_was_typed(client, start):
    game, note = start(), "long " * 99 + "note"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # raised by SQLite to the present size
    try:
        for saved in range(50):
            response = write(client, game, who="all-pass", tricks_p1=2, tricks_p2=3, tricks_p3=5, note=note)
            if response.status_code != 302:
                assert len(stored(game).rows) == saved
                break
        assert response.status_code == 503
        assert "disk is full" in words(response)
        assert note in response.text
        assert client.get(game.keep_url).status_code == 200
    finally:
        connection.connection.execute("PRAGMA max_page_count = 1000000000")


@on_postgresql
def test_the_server_reports_a_lost_postgresql_and_recovers_by_itself(server, phone):
    name = urlsplit(server.env["DATABASE_URL"]).path[1:]

    def cut_connections():
        administer("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", name)

    assert {phone.poll().status for _each_thread in range(30)} == {204}
    cut_connections()
    assert {phone.poll().status for _each_thread in range(30)} == {204}

    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    cut_connections()
    deal = phone.next_deal("waited")
    answer = phone.save(deal)
    assert (answer.status, phone.ask("/health/").status) == (503, 503)
    assert "cannot use its database" in answer.text
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert (phone.save(deal).status, phone.ask("/health/").status) == (200, 200)
    assert notes(server) == ["waited"]
    assert phone.link not in server.log.read_text()
