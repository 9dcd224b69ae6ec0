"""The app as a server offers it. The phone's network goes and comes back, while the server stays up."""

import json
import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from referee import read_record, replay
from tests.browser.reading import edit, headings
from tests.browser.table import enter, results, shows_nothing_waiting, start_game, tap, wait_for_version
from tests.phone import imitations
from tests.phone.handset import A_START, press, says, visit
from tests.processes import Server, direct
from tests.records import all_pass, misere, record


class Signal(socketserver.ThreadingTCPServer):
    """Passes connections on to the server. `state` is "on", "refusing", or "silent" as in a tunnel."""

    daemon_threads, request_queue_size, state = True, 64, "on"

    def finish_request(self, phone, _address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as server:
            other = {phone: server, server: phone}
            while True:
                for end in select.select(other, [], [])[0]:
                    data = end.recv(65536)
                    if not data or self.state == "refusing":
                        return
                    if self.state == "silent":
                        other = {phone: server}
                    elif len(other) == 1:
                        return
                    else:
                        other[end].sendall(data)


@pytest.fixture(scope="module")
def server(built, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), SCOREKEEPER_APP=str(built)) as server:
        yield server


@pytest.fixture
def club(server):
    with Signal(("127.0.0.1", 0), None) as signal:
        signal.target, signal.url = server.port, f"http://127.0.0.1:{signal.server_address[1]}/"
        threading.Thread(target=signal.serve_forever, args=[0.05], daemon=True).start()
        yield server, signal
        signal.shutdown()


def on_the_server(server, game):
    return json.load(direct.open(f"{server.url}/g/{game.split('/g/')[1]}record.json"))


def as_played(exported):
    """A deal's time is when it was written, which is later on the server."""
    return {name: value for name, value in exported.items() if name != "history"}


def counted(page, number):
    expect(page.locator("#outbox p")).to_have_text(
        [f"Counted, not yet sent: {number}"], use_inner_text=True, timeout=A_START
    )


def with_the_app(signal, new_handset, game):
    """A phone that has the app, and a copy of the game. The app comes by itself to an iPhone's home screen."""
    handset = new_handset(signal.url, user_agent=imitations.IPHONE)
    page = visit(handset, imitations.IOS_HOME_SCREEN)
    says(page, "Ready offline")
    page.goto(game)
    handset.wait_until(lambda: handset.in_storage("copies", "count"), "a copy")
    handset.wait_until(lambda: page.evaluate("caches.match(location.pathname).then(Boolean)"), "the last sheet")
    return handset


def test_what_an_earlier_worker_kept_with_a_copy_is_sent_once_and_without_python_the_sheet_opens(club, new_handset):
    server, signal = club
    game, watch = (link.replace(f"{server.url}/", signal.url) for link in server.store(record()))
    handset, key = with_the_app(signal, new_handset, game), watch.split("/")[-2]
    deal = {"uid": "u" * 32, "stamp": "s" * 32, "who": "p2", "bid": "6S", "defence": "none"}
    dealer = {"uid": "v" * 32, "stamp": "t" * 32, "after": deal["uid"], "dealer": "p1"}
    waiting = {"id": deal["stamp"], "form": "deal", "fields": [*map(list, deal.items())]}
    taken = {"id": dealer["stamp"], "form": "dealer", "fields": [*map(list, dealer.items())], "label": "Anna deals"}
    signal.state = "refusing"
    copy = handset.in_storage("copies", "get", key) | {"waiting": [waiting], "taken": [taken]}
    handset.in_storage("copies", "put", copy, key)
    page = handset.restart("about:blank")
    page.goto(game, wait_until="commit")
    says(page, "Starting the app on this phone")
    counted(page, 2)
    assert {"waiting", "taken"}.isdisjoint(handset.in_storage("copies", "get", key))

    handset.in_storage("blocks", "delete", 1)
    page = handset.restart(f"{game}?never-drawn")
    tap(page, "Vera", "7♠", "Both pass", "Save")
    expect(page.locator(".pending")).to_have_count(3)
    signal.state = "on"
    shows_nothing_waiting(page)
    assert [entry["type"] for entry in on_the_server(server, game)["entries"]] == ["contract", "new-dealer", "contract"]


def test_with_the_server_away_the_copy_deletes_restores_undoes_renames_reopens_and_hides(club, new_handset):
    server, signal = club
    game = server.store(record(misere("Anna", 1), misere("Boris", 2)))[0].replace(f"{server.url}/", signal.url)
    handset = with_the_app(signal, new_handset, game)
    page, signal.state = handset.page, "refusing"
    tap(page, "Vera", "Misère", "3", "Save")
    counted(page, 1)
    for number, (key, said) in enumerate([("Undo", "Undone: Vera"), ("Redo", "Redone: Vera")], 2):
        page.get_by_role("button", name=key).tap()
        counted(page, number)
        says(page, said)
    with page.expect_navigation():
        edit(page)
    press(page, "Delete")
    says(page, "Deleted.")
    page.goto(f"{game}history/")
    press(page, "Restore")
    says(page, "Restored.")
    page.goto(f"{game}set-up/")
    page.locator("[name=name_1]").fill("Anya")
    press(page, "Save")
    page.goto(f"{game}write/end/")
    press(page, "End the game now")
    page.goto(game)
    press(page, "Reopen")
    tap(page, "Anya", "Misère", "4", "Save")
    counted(page, 9)
    page.goto(f"{game}menu/")
    press(page, "Hide the result")
    counted(page, 10)
    offline = json.loads(handset.read(f"{game}record.json"))
    assert [(deal["declarer"], deal["tricks"]) for deal in offline["entries"]] == list(
        zip(["Anya", "Boris", "Vera", "Anya"], [1, 2, 3, 4], strict=True)
    )

    other = new_handset(f"{server.url}/")
    other.open(f"{game.replace(signal.url, other.url)}set-up/").locator("[name=name_1]").fill("Ann")
    press(other.page, "Save")
    signal.state = "on"
    expect(page.locator(".conflict dd")).to_have_text(["Ann, Boris, Vera", "Anya, Boris, Vera"], timeout=A_START)
    page.get_by_role("button", name="Make my change anyway").tap()
    wait_for_version(page, 13)
    shows_nothing_waiting(page)
    assert as_played(on_the_server(server, game)) == as_played(offline)
    other.page.goto(f"{game.replace(signal.url, other.url)}menu/")
    says(other.page, "Show the running result")


def test_a_shared_game_goes_offline_for_ten_deals_and_back_and_a_new_one_moves_to_the_server(club, new_handset):
    server, signal = club
    game = server.store(record(all_pass(2, 3, 5), pool=100))[0].replace(f"{server.url}/", signal.url)
    handset = new_handset(signal.url)
    page = handset.open(game)
    page.goto("")
    assert page.evaluate("caches.keys()") in ([], ["last-sheet"])
    press(page, "Make it work offline")
    says(page, "Ready offline")
    page.goto(game)
    enter(page, "Anna", "7♠", "Both pass")

    signal.state = "silent"
    tap(page, "Boris", "6♠", "Both pass", "Save")
    counted(page, 1)
    signal.state = "refusing"
    for number in range(2, 11):
        tap(page, "Vera", "6♣", "Both pass")
        expect(page.locator("#deal .preview")).to_contain_text("Vera")
        tap(page, "Save")
        counted(page, number)
        if number == 5:
            page = handset.restart(game)
            counted(page, 5)
    figures = results(page).all_inner_texts()
    tap(page, "Anna", "9♠", "Both pass", "Save")
    counted(page, 11)
    page.get_by_role("button", name="Undo").tap()
    counted(page, 12)
    expect(results(page)).to_have_text(figures)

    page.goto(f"{game}dispute/")
    press(page, "A look at the talon", "Boris", "Write it on the sheet")
    counted(page, 13)
    says(page, "Boris may neither bid nor whist")
    tap(page, "Anna", "8♠", "Both pass", "Save")
    counted(page, 14)
    figures = results(page).all_inner_texts()
    page.goto(f"{game}result/")
    says(page, "Counted, not yet sent: 14")
    offline = json.loads(handset.read(f"{game}record.json"))
    page.goto(f"{game}share/")
    expect(page.locator(".address a").last).to_have_text(page.url.removesuffix("share/"))
    page.goto(f"{game}menu/")
    press(page, "Delete the game")
    says(page, "Not done: that needs the server")
    assert len(on_the_server(server, game)["entries"]) == 2

    start_game(page)
    page.wait_for_load_state()
    own = page.url
    enter(page, "Anna", "6♠", "Both pass")
    page.get_by_role("button", name="Undo").tap()
    wait_for_version(page, 2)
    enter(page, "Boris", "9♠", "Both pass")
    page.goto(f"{own}share/")
    press(page, "Move it to the server")
    says(page, "The server does not answer")

    page.goto(game)
    signal.state = "on"
    shows_nothing_waiting(page, timeout=A_START)
    expect(page.locator("#connection")).to_be_hidden()
    expect(results(page)).to_have_text(figures)
    assert as_played(on_the_server(server, game)) == as_played(offline)
    assert replay(read_record(offline)).table.deals == 13

    handed_back = json.loads(handset.read(f"{own}record.json"))
    assert handset.bring(handed_back) == own

    page.goto("")
    press(page, "Open them")
    expect(page.locator(f"a[href='/g/{own.split('/g/')[1]}']").first).to_be_visible()
    page.goto(f"{own}share/")
    press(page, "Move it to the server")
    says(page, "Watch on another phone")
    assert "Undone" in direct.open(f"{server.url}/g/{own.split('/g/')[1]}history/").read().decode()
    page.goto(own)
    enter(page, "Vera", "6♠", "Both pass")
    assert [deal["declarer"] for deal in on_the_server(server, own)["entries"]] == ["Boris", "Vera"]

    # Offline again: a correction, a deal that another phone's will conflict with, and a round played trick by trick.
    live = server.store(record(game="bleaktrick", players=4))[0].replace(f"{server.url}/", signal.url)
    page.goto(live)
    tap(page, "Anna", "10")
    wait_for_version(page, 1)
    signal.state = "refusing"
    for number, trick in enumerate([("Boris", "7"), ("Gleb", "3")], 1):
        tap(page, *trick)
        counted(page, number)
    expect(page.locator(".round dd")).to_have_text(["3", "Gleb", "6"], use_inner_text=True)
    page.goto(own)
    with page.expect_navigation():
        edit(page)
    page.locator(".chips button").nth(1).tap()
    with page.expect_navigation():
        tap(page, "7♠", "Save")
    expect(headings(page).first).to_contain_text("7♠")
    page.goto(own)
    tap(page, "Anna", "6♦", "Both pass", "Save")
    counted(page, 2)
    other = new_handset(f"{server.url}/")
    enter(other.open(own.replace(signal.url, other.url)), "Boris", "8♥", "Both pass")
    signal.state = "on"
    page.locator("#outbox form button").first.tap()
    shows_nothing_waiting(page)
    assert [deal["bid"] for deal in on_the_server(server, own)["entries"]] == ["9S", "7S", "8H", "6D"]
    page.goto(live)
    shows_nothing_waiting(page)
    wait_for_version(page, 3)
    assert on_the_server(server, live)["entries"][0]["tricks"] == [["Anna", 10], ["Boris", 7], ["Gleb", 3]]


def test_the_app_is_not_offered_in_a_messenger(server, new_handset):
    page = visit(new_handset(f"{server.url}/"), imitations.TELEGRAM)
    says(page, "Open in Safari or Chrome")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_role("button", name="Make it work offline")).to_be_hidden()
