"""The giver's copy of a game that went to another phone."""

import pytest

from referee import read_record
from scorekeeper.storage import games
from tests.app.pages import stored, words
from tests.records import misere, record


def test_a_game_that_was_handed_over_says_so_until_the_keeper_plays_on(client, start):
    game = start(misere("Anna", 1))
    client.get(game.keep_url)
    pages = (game.keep_url, "/", f"{game.keep_url}write/adjustment/", f"{game.keep_url}live/?version={game.version}")

    def telling():
        return ["handed to another phone" in words(client.get(page)).lower() for page in pages]

    client.post(f"{game.keep_url}hand-over/")
    assert telling() == [True] * 4
    client.post(f"{game.keep_url}play-here/")
    assert telling() == [False] * 4


def test_handing_over_twice_keeps_the_first_time(client, start):
    game, times = start(), []
    for _tap in range(2):
        client.post(f"{game.keep_url}hand-over/")
        times.append(stored(game).game.handed_over_at)
    assert times[0] == times[1] is not None


@pytest.mark.django_db
def test_two_copies_in_one_list_say_how_far_each_has_gone(client):
    for deals, name in ((1, "friday"), (2, "friday"), (3, "monday"), (4, "tuesday")):
        client.get(games.start(read_record(record(*[misere("Anna", 1)] * deals) | {"id": name})).keep_url)
    page = words(client.get("/"))
    told = [f"played: {deals} · last changed" in page for deals in ("1 deal", "2 deals", "3 deals")]
    assert told == [True, True, False]
