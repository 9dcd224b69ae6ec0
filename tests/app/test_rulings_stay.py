"""A ruling in play stays with the deal that it was made in."""

import pytest

from tests.app.pages import choose, stored, ticket, words, write
from tests.records import contract, misere, ruling

pytestmark = pytest.mark.storage

REVOKE = ruling("revoke", "Boris", in_play=True)
SIX = contract("Boris", "6S", 6, Vera="whist")
SIX_TAPPED = {"who": "p2", "bid": "6S", "defence": "whist:p3", "taken": 6}


def delete(client, game, index):
    row = stored(game).rows[index]
    return client.post(f"{game.keep_url}deals/{row.uid}/delete/", {"base": row.stamp}, follow=True)


def types(game):
    return [line.entry.type for line in stored(game).sheet.lines]


def test_a_deal_cannot_be_deleted_from_under_its_ruling(client, start):
    game = start(REVOKE, SIX, SIX)
    assert "would pass to another deal" in words(delete(client, game, 1))
    assert types(game) == ["ruling", "contract", "contract"]
    delete(client, game, 0)
    delete(client, game, 0)
    assert types(game) == ["contract"]


def test_when_the_last_deal_is_deleted_its_ruling_waits_in_plain_view(client, start):
    game = start(REVOKE, SIX)
    assert "Boris: revoke (Code 3.9.16.2)" in words(delete(client, game, 1))


def test_restoring_a_deleted_deal_does_not_take_the_ruling_from_the_deal_that_replaced_it(client, start):
    game = start(REVOKE)
    write(client, game, **SIX_TAPPED)
    written = stored(game).game.version
    delete(client, game, 1)
    write(client, game, **SIX_TAPPED | {"taken": 7})
    assert "would pass to another deal" in words(client.post(f"{game.keep_url}history/{written}/restore/", follow=True))


def test_an_inserted_deal_goes_in_front_of_the_next_deals_rulings(client, start):
    game = start(REVOKE, SIX)
    opened = client.get(f"{game.keep_url}write/deal/?before={stored(game).last_uid}").context["ticket"]
    sent = {field.name: field.value() or "" for field in opened}
    client.post(f"{game.keep_url}write/deal/", sent | {"who": "p1", "bid": "misere", "taken": 0})
    assert types(game) == ["misere", "ruling", "contract"]


@pytest.mark.parametrize(("way", "order"), [("Yes", ["ruling", "contract"]), ("No", ["contract", "ruling"])])
def test_a_deal_that_waited_on_a_phone_asks_whose_an_unseen_ruling_is(client, start, way, order):
    game = start(misere("Anna", 0))
    waiting = ticket(game, **SIX_TAPPED)
    write(client, game, "ruling", infraction="revoke", offender="p2", in_play="on")
    asked = client.post(f"{game.keep_url}write/deal/", waiting)
    assert "Was this ruling made in your deal?" in words(asked)
    choose(client, asked, way)
    assert types(game)[1:] == order
