"""What the table decided stays decided through later corrections, and the result names its doubts."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.test import Client

from scorekeeper.models import Game
from scorekeeper.storage.just_now import JUST_NOW
from tests.app.pages import stored, ticket, words, write
from tests.app.test_fixtures import FIXTURES
from tests.app.test_history import set_up, step
from tests.app.test_new_game import submit
from tests.commands import call_on
from tests.records import adjustment, all_pass, bleak_round, hearts_round, misere, ruling

pytestmark = pytest.mark.storage

CAUGHT = {"who": "p1", "bid": "misere", "taken": "1"}
JOIN = {"type": "join", "player": "Gleb"}


def keeper(game):
    phone = Client()
    phone.get(game.keep_url)
    return phone


def delete(client, game, index):
    row = stored(game).rows[index]
    return client.post(f"{game.keep_url}deals/{row.uid}/delete/", {"base": row.stamp}, follow=True)


def test_deleting_or_inserting_a_deal_reseats_no_newcomer(client, start):
    game = start(all_pass(2, 3, 5), misere("Anna", 1))
    write(client, game, "join", player_name="Gleb")
    write(client, game, dealer="p3", who="p1", bid="9S", defence="both", taken="10")
    scored = stored(game)
    seats, postings = scored.table.seats, scored.sheet.lines[-1].postings
    assert [(posting.player, posting.amount) for posting in postings] == [("Anna", 8), ("Gleb", 8)]
    delete(client, game, 1)
    assert (stored(game).table.seats, stored(game).sheet.lines[-1].postings) == (seats, postings)
    write(client, game, before=scored.rows[2].uid, after=scored.rows[0].uid, dealer="p3", **CAUGHT)
    assert (stored(game).table.seats, stored(game).sheet.lines[-1].postings) == (seats, postings)


def test_a_join_that_the_first_release_stored_gets_its_seat(tmp_path):
    entries = [
        {"type": "misere", "dealer": "p2", "declarer": "p1", "tricks": 1},
        {"type": "ruling", "dealer": "p3", "infraction": "advice", "offender": "p1"},
        {"type": "join", "player": "p4"},
    ]
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database, database:
        database.executescript((FIXTURES / "preference-1.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE scorekeeper_game SET names = ?", [json.dumps(["Anna", "Boris", "Vera", "Gleb"])])
        current = "SELECT id FROM scorekeeper_revision WHERE current AND entry_id ORDER BY entry_id"
        for place, (revision,) in enumerate(database.execute(current).fetchall()):
            data = json.dumps(entries[place], separators=(",", ":")) if place < len(entries) else ""
            database.execute("UPDATE scorekeeper_revision SET data = ? WHERE id = ?", [data, revision])
    assert json.loads(call_on(tmp_path, "export").stdout)["entries"] == [
        misere("Anna", 1, dealer="Boris"),
        ruling("advice", "Anna"),
        JOIN | {"after": "Boris"},
    ]


def test_a_ruling_from_a_file_of_the_first_release_does_not_hold_the_turn_back(client, start):
    game = start(misere("Anna", 1, dealer="Anna"), ruling("advice", "Anna", dealer="Boris"))
    first, advice = stored(game).rows
    write(client, game, before=advice.uid, after=first.uid, dealer="p2", **CAUGHT)
    assert stored(game).table.dealer == "Vera"
    assert stored(start(ruling("advice", "Anna", dealer="Vera"))).table.dealer == "Vera"


def test_an_undone_join_leaves_no_name_behind(client, start):
    game = start()
    write(client, game, "join", player_name="gleb")
    step(client, game, "undo")
    client.get(game.keep_url)
    for address in (f"{game.keep_url}set-up/", "/new/preference/", "/company/new/"):
        page = client.get(address).text
        assert ("Vera" in page, "gleb" in page) == (True, False), address
    write(client, game, "join", player_name="Gleb")
    assert stored(game).table.seats[-1] == "Gleb"
    step(client, game, "undo")
    set_up(client, game, name_1="Gleb")
    assert stored(game).table.seats == ("Gleb", "Boris", "Vera")


def test_undone_joins_use_up_no_seats(client, start):
    game = start()
    for number in range(9):
        assert write(client, game, "join", player_name=f"Guest {number}").status_code == 302
        step(client, game, "undo")


def test_names_and_rules_shows_and_changes_the_pool_that_is_being_played_to(client, start):
    game = start(misere("Anna", 0), {"type": "new-pool", "pool": 15}, pool=10)
    assert client.get(f"{game.keep_url}set-up/").context["rules_form"]["pool"].value() == 15
    set_up(client, game, name_1="Anya")
    assert (stored(game).table.target, stored(game).table.rules.pool) == (15, 10)
    set_up(client, game, pool=20, seen=set_up(client, game, pool=20).context["seen"])
    assert (stored(game).table.target, stored(game).table.rules.pool) == (20, 10)


def test_the_preview_of_a_rule_says_when_it_ends_the_game_or_reopens_it(client, start):
    game = start(hearts_round(20, 6, 0), game="hearts")
    assert "This ends the game." not in words(set_up(client, game, target=50))
    preview = set_up(client, game, target=20)
    assert "This ends the game." in words(preview)
    set_up(client, game, target=20, seen=preview.context["seen"])
    assert "not over yet" in words(set_up(client, game, target=50))


def test_restoring_a_name_leaves_later_changes_alone(client, start):
    game = start()
    set_up(client, game, name_1="Anya")
    set_up(client, game, name_2="Borya", pool=30, title="Friday")
    client.post(f"{game.keep_url}history/0/restore/")
    table = stored(game).table
    assert (table.seats, table.target, game.title) == (("Anna", "Borya", "Vera"), 30, "Friday")


def test_saved_rules_do_not_replace_the_pool_and_stake_just_typed(client, db):
    submit(client, pool="30", stake="2", stalingrad="on", save_as="Dacha")
    loaded = submit(client, pool="12", stake="0,5", load="Dacha").context["rules_form"]
    assert [loaded[name].value() for name in ("pool", "stake", "stalingrad")] == ["12", "0,5", True]


def test_only_another_phones_fresh_twin_is_asked_about(start):
    game = start()
    first, second = keeper(game), keeper(game)
    assert [write(phone, game, **CAUGHT).status_code for phone in (first, first, second)] == [302, 302, 409]
    game.revisions.update(made_at=game.changed_at - JUST_NOW - timedelta(seconds=1))
    assert write(second, game, **CAUGHT).status_code == 302
    assert [write(phone, game, "adjustment", pool_p1="1").status_code for phone in (first, second)] == [302, 409]


def test_an_equal_deal_in_the_same_place_is_written_once_with_all_that_either_says(client, start):
    game = start(misere("Anna", 1))
    assert write(client, game, after="", dealer="p1", **CAUGHT).status_code == 302
    assert write(client, game, after="", dealer="p1", note="Caught on the clubs", **CAUGHT).status_code == 302
    assert write(client, game, after="", dealer="p1", note="Caught on the hearts", **CAUGHT).status_code == 409
    assert write(client, game, after="", dealer="p2", **CAUGHT).status_code == 409
    assert [line.entry.note for line in stored(game).sheet.lines] == ["Caught on the clubs"]


def test_a_dead_deal_is_never_offered_in_place_of_the_penalty_that_ended_it(start):
    game = start()
    phone, late = keeper(game), ticket(game, **CAUGHT)
    write(phone, game, "ruling", infraction="refused-to-play", offender="p2", bid="7S")
    conflict = words(phone.post(f"{game.keep_url}write/deal/", late))
    assert "The sheet has changed" in conflict
    assert "Another phone" not in conflict
    assert "in its place" not in conflict


def test_two_phones_start_one_rematch(start):
    game = start(misere("Anna", 0), {"type": "end"})
    first, second = (keeper(game).post(f"{game.keep_url}rematch/", {"key": key}).url for key in "ab")
    rematch = Game.objects.exclude(pk=game.pk).get()
    assert first == second == rematch.keep_url
    assert Client().get(f"{game.watch_url}rematch/open/").url == rematch.watch_url
    keeper(rematch).post(f"{rematch.keep_url}share/replace/")
    assert Client().get(f"{game.keep_url}rematch/open/").url == rematch.watch_url


def test_a_double_tap_replaces_the_link_once_and_tells_nobody_else_the_new_one(start):
    game = start()
    phone, other, address = keeper(game), keeper(game), f"{game.keep_url}share/replace/"
    first, second = (phone.post(address, {"seen": game.watch_token}).url for _tap in range(2))
    assert first == second == f"{stored(game).game.keep_url}share/"
    assert other.post(address, {"seen": game.watch_token}).status_code == 404


def test_the_result_says_that_rounds_after_the_end_changed_the_winner(client, start):
    game = start(hearts_round(20, 6, 0), hearts_round(0, 6, 20), game="hearts", target=20)
    page = client.get(f"{game.watch_url}result/")
    assert "has changed the winner. At the end it was: Vera." in words(page)
    assert "Played after the end of the game." in words(page)
    assert f"#entry-{stored(game).rows[1].uid}" in page.text


def test_stopping_in_the_middle_of_a_round_says_that_it_does_not_count(client, start):
    game = start(bleak_round("A10 B7", unfinished=True), game="bleaktrick")
    assert "Round 1 is not played out, and does not count." in words(client.get(f"{game.keep_url}write/end/"))
    write(client, game, "end")
    result = words(client.get(f"{game.keep_url}result/"))
    assert "Round 1 is not played out" in result
    assert "Winner" not in result


def test_a_newcomer_to_a_finished_game_is_warned(client, start):
    game = start(adjustment(pool={"Anna": 2}), {"type": "end"})
    assert "This game is over." in words(client.get(f"{game.keep_url}write/join/"))


def test_a_count_for_somebody_whose_join_was_undone_is_not_passed_over(client, start):
    game = start()
    response = write(client, game, who="all-pass", tricks_p1="2", tricks_p2="3", tricks_p4="5")
    assert "no longer fits" in words(response)
    assert not stored(game).rows


def test_changing_the_seats_under_a_ruling_in_play_is_warned_of(client, start):
    game = start(ruling("revoke", "Boris", in_play=True))
    warned = [
        name
        for name in ("join", "leave", "dealer", "pool")
        if "A ruling waits" in words(client.get(f"{game.keep_url}write/{name}/"))
    ]
    assert warned == ["join", "leave", "dealer"]


@pytest.mark.parametrize("page", ["result/", "deals/"])
def test_a_game_that_was_opened_at_its_result_or_its_deals_is_on_the_home_page(client, start, page):
    game = start(misere("Anna", 0))
    client.get(game.watch_url + page)
    assert game.watch_url in client.get("/").text
