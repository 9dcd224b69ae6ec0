"""Long work: in a server's pool of processes, and in slices on a phone."""

import json
import os
import pickle
import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path

from benchmarks.knocks import measures
from benchmarks.server.club import evening
from benchmarks.server.phone import Phone
from scorekeeper import middleware
from scorekeeper.company.models import Company
from scorekeeper.company.storage import sizes
from scorekeeper.jobs import folder, pages, pool, runner, slices, whole_requests, worker
from scorekeeper.jobs.job import Done, Job, Progress, Queue, Unfinished
from scorekeeper.jobs.remembered import Remembered
from scorekeeper.models import Game
from scorekeeper.responses import printing
from scorekeeper.storage import rates
from scorekeeper.views import importing
from tests.app.pages import words
from tests.hosting import slow_work
from tests.records import all_pass, record

QUEUE = Queue("tests", waiting=0)
TOO_LONG = "too long for the server to make a PDF of"
HANDS = "10S 9S 8S 7S 8C 9D 8D 7D 9H 8H\nAS KS QC JC 10C AD AH KH QH 10H\nQS JS 9C 7C KD QD JD 10D JH 7H"
HARD = "/claim/verdict/?" + urlencode({"bid": "misere", "declarer": 0, "leader": 2, "taken": 0, "text": HANDS})

asked = []
urlpatterns = [path("work/", lambda request: pages.respond(request, asked[-1])), path("", include("scorekeeper.urls"))]
pytestmark = pytest.mark.urls(__name__)


def job(work, *arguments, queue=QUEUE, **more):
    asked.append(Job(queue, "Counting", partial(work, *arguments), slow_work.as_text, **more))
    return asked[-1]


def wait_for(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def poll(browser, address):
    return browser.post(address, {"job-action": "poll"}, headers={"HX-Request": "true"})


def result(browser, address):
    wait_for(lambda: 'class="ended"' in poll(browser, address).text)
    assert browser.post(address, {"job-action": "open"})["HX-Refresh"] == "true"
    return browser.get(address)


@pytest.fixture
def browser(db):
    browser = Client(headers={"Accept": "text/html,*/*"})
    browser.cookies["browser"] = "b" * 22
    return browser


@pytest.fixture(scope="module")
def shared_pool(tmp_path_factory):
    with closing(pool.Pool(tmp_path_factory.mktemp("data") / "jobs")) as jobs:
        yield jobs


@pytest.fixture
def jobs(shared_pool, monkeypatch):
    monkeypatch.setattr(pool, "MOMENT", 0)
    monkeypatch.setattr(pool, "HEAVY_JOB", 1000)
    monkeypatch.setattr(runner, "current", shared_pool)
    return shared_pool


@pytest.fixture
def _on_a_phone(monkeypatch):
    monkeypatch.setattr(slices, "SLICE", 0)
    monkeypatch.setattr(runner, "current", slices.Slices())


def test_a_program_waits_for_the_result_and_one_process_serves_many_jobs(jobs, client, db):
    job(slow_work.own_pid)
    assert client.get("/work/").text == client.get("/work/").text != str(os.getpid())


def test_a_browser_follows_the_progress_in_its_language_through_any_server_process(
    jobs, browser, tmp_path, monkeypatch
):
    job(slow_work.until, tmp_path / "flag")
    address = browser.get("/work/?kept=1", headers={"Accept-Language": "ru"}).url
    assert address.startswith("/work/?kept=1&job=")
    assert browser.get("/work/")["Retry-After"] == "5"
    with closing(pool.Pool(jobs._root)) as other_process:
        monkeypatch.setattr(runner, "current", other_process)
        wait_for(lambda: 'value="3" max="8"' in poll(browser, address).text)
        page = browser.get(address)
        assert (page.status_code, "Counting Отменено Stop" in words(page)) == (202, True)
        (tmp_path / "flag").touch()
        assert result(browser, address).text == "the result"
    assert Client().get(address).status_code == 410
    assert browser.get(address.replace("/work/", "/data/")).status_code == 410
    assert browser.get("/work/?job=../other").status_code == 410


def test_stop_ends_even_a_job_that_is_in_one_long_step(jobs, browser, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "TIME_TO_STOP", 0)
    job(slow_work.one_long_step, tmp_path / "pid", if_cut_short="Half is done.")
    address = browser.get("/work/", headers={"Referer": "http://testserver/data/"}).url
    pid = int(wait_for(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text()))
    stopped = browser.post(address, {"job-action": "stop"}, follow=True)
    assert (stopped.redirect_chain, "It was stopped. Half is done." in words(stopped)) == (
        [("http://testserver/data/", 303)],
        True,
    )
    assert "It was stopped." in words(result(browser, address))
    assert pid not in [child.pid for child in worker.multiprocessing.active_children()]


def test_a_job_that_fails_says_so_and_is_logged(jobs, browser, caplog):
    job(slow_work.call, int, "seven")
    assert result(browser, browser.get("/work/").url).status_code == 500
    assert "seven" in caplog.text


def test_a_job_beyond_its_time_gives_up(jobs):
    assert jobs.run(job(slow_work.call, time.sleep, 600, queue=replace(QUEUE, seconds=0))) is Unfinished.BEYOND_LIMITS


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_job_beyond_its_memory_falls_back(jobs):
    fallback = partial(slow_work.call, str, "less")
    assert jobs.run(job(slow_work.call, bytearray, 400_000_000, queue=printing.PDFS, fallback=fallback)) == Done("less")


def test_a_job_whose_server_has_died_is_told_as_interrupted_and_later_removed(jobs, browser, monkeypatch):
    left = folder.JobFolder(jobs._root, "t" * 22)
    left.create(runner.Page("b" * 22, "/work/", "/", "Counting", "", slow_work.as_text))
    assert browser.get(f"/work/?job={'t' * 22}").status_code == 202
    monkeypatch.setattr(folder, "DEAD_AFTER", 0)
    assert "The server was stopped before this was done." in words(browser.get(f"/work/?job={'t' * 22}"))
    monkeypatch.setattr(folder, "KEPT_FOR", -1)
    folder.remove_old(jobs._root)
    assert not left.path.exists()


def test_with_no_room_for_the_progress_a_browser_still_gets_the_result(browser, tmp_path):
    (tmp_path / "file").touch()
    job(slow_work.call, str, "printed")
    with pool.running(tmp_path / "file" / "jobs"):
        assert browser.get("/work/").text == "printed"


def test_a_pdf_and_a_hard_hand_come_back_from_their_processes(jobs, browser, monkeypatch):
    monkeypatch.setattr("scorekeeper.games.preference.claims.solving._remembered", Remembered(most=2048))
    sheet, verdict = browser.get("/blank.pdf").url, browser.get(HARD).url
    assert result(browser, sheet).content.startswith(b"%PDF")
    assert words(result(browser, verdict)) == words(browser.get(HARD))


def test_a_very_large_game_is_opened_and_written_to_through_a_job(server):
    keep, _watch = server.store(evening(middleware.MANY_CHANGES + 1))
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        phone = Phone(line)
        assert phone.open(urlsplit(keep).path).headers["Content-Encoding"] == "gzip"
        assert phone.save(phone.next_deal("through a job")).status == 200
        assert json.loads(phone.ask(f"{phone.link}record.json").text)["entries"][-1]["note"] == "through a job"


def test_only_what_is_very_large_is_served_by_a_job(client, start, monkeypatch):
    monkeypatch.setattr(runner, "current", slices.Slices())
    monkeypatch.setattr(middleware, "serve_as_job", lambda *_request: HttpResponse(status=299))
    monkeypatch.setattr(middleware, "MANY_CHANGES", 1)
    monkeypatch.setattr(sizes, "MANY_NAMES", 0)
    small, large = start(all_pass(2, 3, 5)), start(all_pass(2, 3, 5), all_pass(1, 1, 8))
    nobody, crowd = (Company.objects.create(name=name) for name in ("Nobody", "A crowd"))
    crowd.names.create(text="Anna")
    assert [client.get(one.watch_url).status_code for one in (small, large, nobody, crowd)] == [200, 299, 200, 299]


def test_a_very_large_game_whose_queue_is_full_says_so_in_the_readers_language(jobs, client, start, monkeypatch):
    monkeypatch.setattr(middleware, "MANY_CHANGES", 0)
    monkeypatch.setattr(whole_requests, "LARGE_PAGES", Queue("full", at_once=0, waiting=0))
    response = client.get(start(all_pass(2, 3, 5)).watch_url, headers={"Accept-Language": "ru"})
    assert (response.status_code, response["X-Scorekeeper"], "Сервер занят" in words(response)) == (503, "1", True)


@pytest.mark.usefixtures("_on_a_phone")
def test_an_import_that_is_stopped_keeps_its_games_and_the_same_file_adds_the_rest(browser, monkeypatch):
    monkeypatch.setattr(importing, "SMALL_FILE", 0)
    content = json.dumps([record(all_pass(2, 3, 5)) | {"id": name} for name in "abc"]).encode()

    def upload():
        return browser.post("/data/", {"file": SimpleUploadedFile("games.json", content)}).url

    address = upload()
    assert "Checking the games: 1 of 3" in words(browser.get(address))
    wait_for(lambda: "Storing the games: 1 of 3" in poll(browser, address).text)
    assert "Import the same file again" in words(browser.post(address, {"job-action": "stop"}, follow=True))
    assert Game.objects.count() == 1
    page = words(browser.get(result(browser, upload()).url))
    assert "2 games were imported. 1 game was here already" in page
    backup = result(browser, browser.get("/data/backup.json").url)
    assert [game["id"] for game in backup.json()] == list("abc")


def test_an_import_comes_back_from_its_process_with_a_refusal_its_questions_or_its_games(server):
    def upload(*games):
        return measures.upload(phone, json.dumps(games).encode().ljust(importing.SMALL_FILE + 1))

    game = record(all_pass(2, 3, 5)) | {"id": "one"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        phone = Phone(line)
        phone.open("/data/")
        assert "Game 2 in the file is refused" in upload(game, record(all_pass(9))).text
        assert upload(game).headers["Location"].startswith("/g/")
        assert "The copies differ" in upload(record(all_pass(1, 1, 8)) | {"id": "one"}).text
        assert [one["id"] for one in json.loads(phone.ask("/data/backup.json").text)] == ["one"]


def test_a_refusal_for_the_hourly_rate_can_come_back_from_a_process():
    refusal = rates.TooOften("games", 7, at_once=True)
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


def write_games(games):
    for number in range(games):
        Game.objects.update(title=str(number + 1))
        yield Progress(number + 1, games)
    return "all"


@pytest.mark.usefixtures("_on_a_phone")
def test_on_a_phone_each_poll_runs_a_slice_until_the_end_or_stop(browser, start):
    start()
    job(write_games, 3)
    address = browser.get("/work/").url
    assert browser.get(address).status_code == 202
    assert 'value="2" max="3"' in poll(browser, address).text
    browser.post(address, {"job-action": "stop"})
    assert (result(browser, address).status_code, Game.objects.get().title) == (503, "2")
    assert (result(browser, browser.get("/work/").url).text, Game.objects.get().title) == ("all", "3")


@pytest.mark.usefixtures("_on_a_phone")
@pytest.mark.skipif(connection.vendor != "sqlite", reason="a phone has SQLite")
def test_a_slice_that_the_phone_had_no_room_for_ends_the_job(browser, start):
    start()
    job(write_games, 3)
    address = browser.get("/work/").url
    with transaction.atomic():
        poll(browser, address)
        transaction.set_rollback(True)
    assert "The phone could not store any more." in words(result(browser, address))


def test_a_long_game_gets_every_deal_on_a_page_to_print_and_is_told_so(client, start):
    game = start(*[all_pass(2, 3, 5)] * printing.MOST_ENTRIES_LISTED, all_pass(1, 1, 8, note="the very last"))
    page = words(client.get(f"{game.watch_url}record.pdf"))
    assert TOO_LONG in page
    assert "the very last" in page


def test_so_does_whatever_else_is_too_long(client, db, monkeypatch):
    monkeypatch.setattr(printing, "LONGEST_HTML", 100)
    assert TOO_LONG in words(client.get("/blank.pdf"))
