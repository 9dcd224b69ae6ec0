"""What else may be written while a round of Bleaktrick is entered trick by trick."""

import pytest

from referee import replay
from referee.record import read_record
from scorekeeper.exports.printouts import record_printout
from tests.app.pages import stored, words, write
from tests.records import record

CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] * 2


@pytest.fixture
def game(start):
    return start(game="bleaktrick", players=4)


def trick(client, game, winner="p2"):
    """As the game screen's form sends it."""
    given = client.get(game.keep_url).context["form"].initial
    value = CARDS[len(given.get("played", "").split())]
    assert write(client, game, **given, winner=winner, value=value).status_code == 302


def shown(client, game):
    page = client.get(game.keep_url)
    return page.context["table"].dealer, page.context["latest"][0].line.entry.type


def test_changing_the_dealer_corrects_this_round_and_the_last_trick_still_passes_the_deal(client, game):
    trick(client, game)
    page = client.get(f"{game.keep_url}write/dealer/")
    assert "Who dealt this round?" in words(page)
    assert "Delete" not in words(page)
    write(client, game, page.context["form_name"], **page.context["ticket"].initial, dealer="p3")
    assert shown(client, game) == ("Vera", "round")

    while not stored(game).table.deals:
        trick(client, game)
    [line] = stored(game).sheet.lines
    assert (line.dealer, line.table.dealer) == ("Vera", "Boris")


def test_a_new_dealer_written_behind_a_live_round_is_not_shown_as_its_dealer():
    live = {"type": "round", "tricks": [["Boris", 5]], "unfinished": True}
    game = record(live, {"type": "new-dealer", "dealer": "Vera"}, game="bleaktrick", players=4)
    assert replay(read_record(game)).table.dealer == "Anna"


def test_the_printed_record_says_that_a_live_round_does_not_count(client, game):
    trick(client, game)
    assert "Round 1 is not played out, and does not count." in record_printout(stored(game).record, summary=True).html()


def test_the_last_entry_is_the_ruling_until_the_round_goes_on(client, game):
    trick(client, game)
    write(client, game, "ruling", infraction="revoke", offender="p1", points_p1="-3")
    assert shown(client, game) == ("Anna", "ruling")
    trick(client, game)
    assert shown(client, game) == ("Anna", "round")
