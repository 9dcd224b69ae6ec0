"""A game with its history, between a phone and a server; and a game in a link."""

import base64
import copy
import json
import random
import re
import zlib
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from benchmarks.server.club import evening
from referee import read_record, replay
from referee.sheet import as_stored
from scorekeeper.copies import moving
from scorekeeper.models import Game
from scorekeeper.phone import handover, release
from scorekeeper.storage import entries, games, rates, set_up, sheets
from scorekeeper.storage.revisions import current_revision
from scorekeeper.tickets import Ticket
from tests.app.pages import stored, words, write
from tests.app.test_reading import ALL_PASS
from tests.companies import company_file, owes
from tests.company.pages import debts, games_of
from tests.copies.bringing import by_link, store_company
from tests.random_games import random_game, random_hearts
from tests.records import all_pass, contract, record

# As the first release with links wrote it.
OLD_LINK = (
    "#game=ePlZk1TII1hglmSWgOJb6cL8i_0Xmy7svbDjYtuFDWjlYl5eIqhozC_KBHs2tShx"
    "tIQcLSFHS0h6lpBIBR1SEQDKmeDiDZw3wUUcKHeCSrnYWgBs42qr"
)


@pytest.fixture
def game():
    game = games.start(read_record(record(all_pass(2, 3, 5), contract("Anna", "6S", 6, Boris="whist"))))
    last = sheets.load(game).rows[-1]
    entries.delete(game, last.uid, last.stamp)
    return games.as_it_stands(game)


def from_a_phone(game):
    parcel = moving.parcel(game)
    game.delete()
    return parcel


def send(client, whole):
    return client.post("/app/games/", json.dumps(whole), "application/json").status_code


def test_a_watcher_learns_neither_the_keepers_link_nor_anyones_browser(client, game):
    game.revisions.update(author="b" * 22)
    watched = client.get(f"{game.watch_url}whole/").content.decode()
    assert not any(secret in watched for secret in (game.keep_token, game.start_key, "b" * 22))
    assert client.get(f"{game.keep_url}whole/").json()["game"]["keep_token"] == game.keep_token
    assert client.get(f"{game.keep_url}whole/?version={game.version}").status_code == 204
    client.get("/")
    assert set(client.get("/app/hello/").json()) == {"csrftoken"}


def test_a_server_that_offers_no_app_takes_no_games(client, game, monkeypatch):
    monkeypatch.setattr(release, "offered", lambda: None)
    assert client.get("/app-worker.js").status_code == send(client, from_a_phone(game)) == 404


def test_only_the_builds_own_files_are_served(client, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / "notes.txt").write_text("private")
    assert client.get("/app/notes.txt").status_code == client.get("/app/../app/notes.txt").status_code == 404


@pytest.mark.storage
def test_a_moved_game_keeps_its_links_and_history_and_is_taken_once(client, game):
    shorter = moving.parcel(game)
    write(client, game, **ALL_PASS)
    longer, history = from_a_phone(games.as_it_stands(game)), None
    # The answer to the first was lost, and the phone played on.
    for parcel in (shorter, longer, shorter, longer):
        assert send(client, parcel) == 200
        history = history or words(client.get(f"{game.keep_url}history/"))
    moved = Game.objects.get()
    assert (moved.keep_token, moved.watch_token, len(sheets.load(moved).rows)) == (game.keep_token, game.watch_token, 2)
    assert "Deleted" in history
    for _undo in range(2):
        client.post(f"{moved.keep_url}undo/{games.as_it_stands(moved).undo}/")
    assert [line.entry.type for line in stored(moved).sheet.lines] == ["all-pass", "contract"]
    assert moved.keep_token in client.get("/").content.decode()


def test_a_watch_link_cannot_be_used_to_change_its_game(client, game):
    parcel = moving.parcel(game)
    for links in ({"keep": "k" * 22}, {"keep": game.watch_token, "watch": "w" * 22}):
        assert send(client, parcel | links) == 400
    assert Game.objects.get().keep_token == game.keep_token


@pytest.mark.parametrize("link", ["keep", "watch"])
def test_a_rematch_that_began_offline_joins_the_company_and_leads_the_watchers_on(client, link):
    company = store_company(company_file(owes("Anna", "Boris", 50)))
    [first] = games_of(company)
    rematch = games.start(read_record(owes("Anna", "Boris", 7)))
    Game.objects.filter(pk=first.pk).update(rematch=rematch)
    parcel = from_a_phone(rematch)
    assert parcel["follows"] == [first.keep_token]
    assert send(client, parcel | {"follows": [first.token_for(keeper=link == "keep")]}) == 200
    assert debts(client, company) == [("Anna", "Boris", 57 if link == "keep" else 50)]
    assert games.rematch_token(games.as_it_stands(first), keeper=False) == (parcel["watch"] if link == "keep" else None)


@pytest.mark.parametrize("is_second", [False, True])
def test_a_rematch_that_another_phone_has_started_too_moves_with_a_warning(client, is_second):
    first, rematch = (games.start(read_record(owes("Anna", "Boris", whists))) for whists in (50, 7))
    parcel = from_a_phone(rematch) | {"follows": [first.keep_token]}
    if is_second:
        games.start_rematch(first)
    send(client, parcel)
    assert ("started this rematch too" in client.get(f"/g/{parcel['keep']}/share/").text) == is_second


def parts_of(data):
    """Every list and object in it."""
    inside = data.values() if isinstance(data, dict) else data
    return [data, *(part for one in inside if one and isinstance(one, dict | list) for part in parts_of(one))]


@pytest.mark.storage
def test_a_damaged_game_is_refused_or_else_every_page_of_it_opens(client, game, settings):
    settings.RATE_LIMITS = {"games": 1000}
    set_up.change(game, current_revision(game, None).stamp, "Friday", game.playing, stored(game).table.rules)
    parcel, dice, answers = from_a_phone(games.as_it_stands(game)), random.Random(13), set()
    for _attempt in range(120):
        damaged = copy.deepcopy(parcel)
        history = damaged["game"]["history"]
        part = dice.choice([damaged, damaged["game"], history, history, *parts_of(history)])
        key = dice.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = dice.choice([None, "", "x/y", "{}", "[1]", -1, 0, 1, 2, 7, 10**20, [], ["A"], {}, True])
        answers.add(status := send(client, damaged))
        assert Game.objects.count() == (status == 200), damaged
        for taken in Game.objects.all():
            client.post(f"{taken.keep_url}undo/{taken.undo or 1}/")
            for page in ("", "history/", "record.json"):
                assert client.get(taken.keep_url + page).status_code == 200, damaged
            taken.delete()
    assert answers == {200, 400}


def played_at_a_table(data):
    """With a time for each deal, and a correction to every twelfth."""
    dice, game = random.Random(1), games.start(read_record(data | {"entries": []}))
    for number, entry in enumerate(as_stored(replay(read_record(data)))):
        for _correction in range(1 + (number % 12 == 0)):
            rows = stored(game).rows[number:]
            ticket = Ticket(rows[0].uid, base=rows[0].stamp) if rows else Ticket(after=stored(game).last_uid)
            entries.save(game, ticket, entry)
        written_at = game.started_at + timedelta(seconds=240 * number + dice.randrange(200))
        game.places.filter(position=number + 1).update(written_at=written_at)
    return games.as_it_stands(game)


@pytest.mark.parametrize(
    "data",
    [random_game(random.Random(1), "sochi", 4, 60) | {"title": "Пятница у Лёвы"}, random_hearts(random.Random(3), 60)],
    ids=["sochi", "hearts"],
)
def test_a_game_of_sixty_deals_fits_a_qr_code_and_reads_back(client, data):
    game = played_at_a_table(data)
    link = handover.link("https://some-owner.github.io/scorekeeper/", game)
    assert int(re.search(r'viewBox="0 0 (\d+)', handover.qr_code(link))[1]) <= 137
    assert handover.carried_by(handover.in_digits(link)) == handover.carried_by(f"Here it is: {link}. Enjoy")
    by_link(client, game)
    assert stored(Game.objects.latest("pk")).record == stored(game).record


def test_a_game_too_long_for_a_chat_message_gets_no_link():
    lengths = [len(handover.link("https://a.org/", games.start(read_record(evening(deals))))) for deals in (130, 400)]
    assert 2000 < lengths[0] <= 4000
    assert lengths[1] == 0


def test_a_link_from_an_earlier_release_still_opens(client):
    assert "Пятница" in client.post("/receive/", {"link": OLD_LINK}).content.decode()
    assert not Game.objects.exists()


def test_looking_at_a_link_does_not_count_as_a_new_game(client, settings):
    settings.RATE_LIMITS = {"games": 3}
    client.post("/receive/", {"link": OLD_LINK[:-9]})
    for _look in range(2):
        assert client.post("/receive/", {"link": OLD_LINK}).status_code == 200
    refused = client.post("/receive/", {"link": OLD_LINK})
    assert (refused.status_code, "has sent 3 files" in refused.text) == (429, True)
    rates.spend(refused.wsgi_request, "games", 3)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("https://example.org/g/abc/", "not a link with a game"),
        (OLD_LINK[:-9], "cut short"),
        ("#game=" + base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode(), "cut short or damaged"),
    ],
    ids=["another link", "cut", "a bomb"],
)
def test_a_bad_link_is_refused_with_its_cause_and_stays_in_the_field(client, pasted, cause):
    with pytest.raises(ValidationError, match=cause):
        handover.carried_by(pasted)
    page = client.post("/receive/", {"link": pasted}).content.decode()
    assert cause in page
    assert pasted in page
