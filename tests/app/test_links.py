import pytest
from django.test import Client

from scorekeeper.phone import release
from tests.app.pages import stored, ticket, words
from tests.app.routes import (
    IN_A_COMPANY,
    IN_A_TOURNAMENT,
    IN_EVERY_GAME,
    ONLY_IN_PREFERENCE,
    OUTSIDE,
    outside,
    routes,
    under_link,
)
from tests.records import all_pass, bleak_round, hearts_round, misere

NASTY = ["<b>&\"'</b>", "{player} %s", "items"]
LAST_TRICK = {"contract": "misere", "declarer": 2, "leader": 0, "hands": ["7S", "8S", "9S"]}
ENTRIES = {
    "preference": misere("Anna", 1, position=LAST_TRICK),
    "hearts": hearts_round(20, 6, 0),
    "bleaktrick": bleak_round("A10 B7 V9 A8 B2 V5 A6 B10 V9 A1 B1"),
}


@pytest.fixture(autouse=True)
def _the_app_for_phones_is_offered(monkeypatch, tmp_path):
    (tmp_path / release.WORKER).touch()
    (tmp_path / release.LIST).parent.mkdir(exist_ok=True)
    (tmp_path / release.LIST).write_text('{"files": {}, "roles": {"install": "app/install.js"}, "download": 0}')
    monkeypatch.setattr(release, "offered", lambda: tmp_path)


def test_every_route_with_an_expected_status_still_exists():
    assert {*IN_EVERY_GAME, *ONLY_IN_PREFERENCE, *IN_A_COMPANY, *IN_A_TOURNAMENT, *OUTSIDE} <= {
        route.name for route in routes()
    }


@pytest.mark.usefixtures("_pdfs_stay_html")
@pytest.mark.parametrize("kind", ENTRIES)
def test_nothing_under_the_watch_link_reveals_the_keepers_or_changes_the_game(client, start, kind):
    game = start(ENTRIES[kind], game=kind)
    client.get(game.keep_url)
    for address, statuses in under_link(game, game.watch_token).items():
        got, posted = client.get(address), client.post(address, ticket(game))
        assert (got.status_code, posted.status_code) == (statuses.watcher, statuses.watcher_posting), address
        assert game.keep_token.encode() not in got.serialize() + posted.serialize(), address
    assert (stored(game).game.version, game.deleted_at, game.keep_url in client.get("/").text) == (1, None, True)


def test_no_route_answers_to_a_wrong_link(client, start):
    for address, statuses in under_link(start(all_pass(2, 3, 5)), "x" * 22).items():
        ask = client.post if statuses.keeper == 405 else client.get
        assert ask(address).status_code == 404, address


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("kind", ENTRIES)
def test_names_stay_text_on_every_page(client, start, kind, language, request):
    if language == "en":  # each PDF is laid out once, in the language with the longer words
        request.getfixturevalue("_pdfs_stay_html")
    game = start(ENTRIES[kind] | {"note": "<b>&"}, game=kind)
    game.names, game.title = NASTY, "<b>&"
    game.save()
    pages = {address: statuses.keeper for address, statuses in under_link(game, game.keep_token).items()}
    for address, status in (pages | {"/": 200, "/company/": 200, f"/new/{kind}/": 200}).items():
        response = client.get(address, headers={"Accept-Language": language})
        assert response.status_code == status, address
        if response["Content-Type"].startswith("text/html"):
            assert '<b>&"' not in response.text, address
            assert "<b>&<" not in response.text, address
            assert "&amp;lt;" not in response.text, address
    assert all(name in words(client.get(f"{game.keep_url}result/")) for name in NASTY[1:])


def test_no_page_outside_a_game_shows_its_links_to_a_stranger(client, start):
    game = start(all_pass(2, 3, 5))
    for address, status in outside().items():
        response = client.get(address)
        assert response.status_code == status, address
        shown = response.serialize_headers() + response.getvalue()
        assert game.keep_token.encode() not in shown, address
        assert game.watch_token.encode() not in shown, address


def test_the_home_page_lists_only_this_browsers_games_with_those_in_progress_first(client, start):
    playing, finished, _unseen = start(), start({"type": "end"}), start()
    client.get(playing.watch_url)
    client.get(finished.keep_url)
    home = client.get("/")
    assert [game.link.url for game in (home.context["latest"], *home.context["finished"])] == [
        playing.watch_url,
        finished.keep_url,
    ]
    assert "/g/" not in Client().get("/").text


def test_a_replaced_link_stops_working_and_other_phones_only_watch(client, start):
    game, other = start(), Client()
    old = game.keep_url
    other.get(old)
    other.get(f"{old}live/")
    client.post(f"{old}share/replace/")
    game.refresh_from_db()
    assert other.get(old).status_code == 404
    assert game.keep_token not in other.get("/").text
    assert game.watch_url in other.get("/").text
    assert game.keep_url in client.get("/").text
