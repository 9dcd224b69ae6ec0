"""Two server processes on one database, and a server that is killed."""

import threading
from functools import partial
from http.client import HTTPException

import pytest
from django.db import connection
from django.utils import timezone

from scorekeeper.models import Usage
from scorekeeper.storage import health
from tests.hosting.club import NEW_GAME, at_once, empty_database, exported, new_game_form, notes, phone_at, running
from tests.processes import Server
from tests.records import record

pytestmark = pytest.mark.storage


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """They start together on an empty data folder and an empty database."""
    folder = tmp_path_factory.mktemp("club")
    from_nothing = partial(Server, folder, collects=True, migrates=True)
    with empty_database() as database, running(from_nothing(**database), from_nothing(**database)) as both:
        yield both
    for log in (server.log.read_text() for server in both):
        assert "Traceback" not in log, log


@pytest.fixture
def phones(servers):
    keep, _watch = servers[0].store(record(pool=1000))
    return [phone_at(server, keep) for server in servers]


def test_each_process_sees_what_the_other_wrote(servers, phones):
    for number in range(6):
        writer, reader = phones[number % 2], phones[1 - number % 2]
        assert writer.save(writer.next_deal(f"deal {number}")).status == 200
        assert (reader.poll().status, reader.poll().status) == (200, 204)
        assert reader.state == writer.state
    assert notes(servers[0]) == [f"deal {number}" for number in range(6)]


@pytest.mark.django_db(transaction=True)
def test_health_holds_when_another_process_makes_the_first_check_at_the_same_moment(client, monkeypatch):
    monkeypatch.setattr(health, "TRUSTED_FOR", 0)
    others = [Usage(key="health", hour=timezone.now())]

    def let_the_other_in_first(execute, sql, *rest):
        if sql.startswith("INSERT") and others:
            others.pop().save(force_insert=True)
        return execute(sql, *rest)

    with connection.execute_wrapper(let_the_other_in_first):
        assert client.get("/health/").status_code == 200
    assert not others


def test_a_deal_sent_to_both_processes_is_written_once(servers, phones):
    for number in range(10):
        deal = phones[0].next_deal(f"deal {number}")
        assert [answer.status for answer in at_once(*(partial(phone.save, deal) for phone in phones))] == [200, 200]
    assert notes(servers[0]) == [f"deal {number}" for number in range(10)]


def race(phones, deals):
    """Each phone saves its deal. Returns the note of the one that won, which the other must have been shown."""
    answers = at_once(*(partial(phone.save, deal) for phone, deal in zip(phones, deals, strict=True)))
    statuses = [answer.status for answer in answers]
    assert sorted(statuses) == [200, 409]
    won = deals[statuses.index(200)]
    assert won["note"] in answers[statuses.index(409)].text
    for phone in phones:
        phone.poll()
    return won


def test_of_two_deals_for_one_place_the_second_is_shown_the_first(servers, phones):
    winners = [race(phones, [phone.next_deal(f"{turn} by {id(phone)}") for phone in phones]) for turn in range(10)]
    assert notes(servers[0]) == [deal["note"] for deal in winners]


def test_of_two_edits_of_one_deal_the_second_is_shown_the_first(servers, phones):
    deal = phones[0].next_deal()
    phones[0].save(deal)
    for turn in range(10):
        marks = [f"edit-{turn}-by-{seat}" for seat in range(2)]
        deal = race(phones, [deal | {"base": deal["stamp"], "stamp": mark, "note": mark} for mark in marks])
    assert notes(servers[0]) == [deal["note"]]


def test_undo_sent_to_both_processes_takes_back_one_deal(servers, phones):
    for note in ("first", "second"):
        phones[0].save(phones[0].next_deal(note))
    answers = at_once(*(partial(phone.ask, f"{phone.link}undo/2/", {}, script=True) for phone in phones))
    assert sorted("Undone" in answer.text for answer in answers) == [False, True]
    assert notes(servers[0]) == ["first"]


def test_a_new_game_form_sent_to_both_processes_starts_one_game(servers):
    first, second = map(phone_at, servers)
    form, before = new_game_form(first.ask(NEW_GAME)), len(exported(servers[0]))
    second.cookies = first.cookies
    one, other = at_once(partial(first.ask, NEW_GAME, form), partial(second.ask, NEW_GAME, form))
    assert (one.status, other.status, one.headers["Location"]) == (302, 302, other.headers["Location"])
    assert len(exported(servers[0])) == before + 1


def test_a_server_killed_during_writes_keeps_every_confirmed_deal(tmp_path, database):
    with Server(tmp_path, **database) as server:
        phones = [phone_at(server, server.store(record(pool=1000))[0]) for _table in range(3)]
        confirmed, saves = {phone: [] for phone in phones}, threading.Semaphore(0)

        def score_until_cut_off(phone):
            while True:
                deal = phone.next_deal(f"deal {len(confirmed[phone])}")
                try:
                    assert phone.save(deal).status == 200
                except (OSError, HTTPException):
                    return deal
                confirmed[phone].append(deal["note"])
                saves.release()

        def kill_after(deals):
            try:
                return all(saves.acquire(timeout=60) for _deal in range(deals))
            finally:
                server.kill()

        for deals in (7, 11, 16):
            busy, *waiting = at_once(partial(kill_after, deals), *(partial(score_until_cut_off, one) for one in phones))
            assert busy is True
            server.start()
            for phone, deal, game in zip(phones, waiting, exported(server), strict=True):
                # The deal that got no answer may have been written or not. The phone sends it again.
                found = [entry["note"] for entry in game["entries"]]
                assert found in (confirmed[phone], [*confirmed[phone], deal["note"]])
                assert phone.save(deal).status == 200
                confirmed[phone].append(deal["note"])
        assert [[entry["note"] for entry in game["entries"]] for game in exported(server)] == list(confirmed.values())
