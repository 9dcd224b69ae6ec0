"""Entering, editing and deleting entries through the forms, as a browser without JavaScript sends them."""

import random

import pytest

from referee import read_record
from scorekeeper.storage import games
from tests.app.pages import edit, stored, ticket, words, write
from tests.random_games import TABLES, random_game
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, ruling

SIX = {"who": "p1", "bid": "6S", "defence": "whist:p2", "taken": "6"}
PASSED = {"who": "all-pass", "tricks_p1": "2", "tricks_p2": "3"}


def test_a_deal_is_stored_with_its_dealer_and_explained(client, start):
    game = start()
    assert write(client, game, **SIX).url == game.keep_url
    assert stored(game).record.data()["entries"] == [
        contract("Anna", "6S", 6, Boris="whist", Vera="pass", dealer="Anna")
    ]
    assert "Boris: 8 whists on Anna, 4 tricks at 2" in words(client.get(f"{game.watch_url}deals/"))


def test_a_moved_deal_keeps_its_dealer_if_its_whister_would_sit_out(client, start):
    game = start(players=4)
    assert write(client, game, **SIX, dealer="p2", dealt_by="p4").url == game.keep_url
    assert stored(game).record.data()["entries"] == [
        contract("Anna", "6S", 6, Boris="whist", Vera="pass", dealer="Gleb")
    ]


@pytest.mark.parametrize(("counts", "dealer"), [({"tricks_p2": "0"}, "Gleb"), ({"tricks_p3": "0"}, "Boris")])
def test_a_moved_deal_keeps_its_dealer_if_a_whister_with_no_tricks_would_sit_out(client, start, counts, dealer):
    game = start(players=4)
    write(client, game, **SIX | {"defence": "both", "taken": "10"}, **counts, dealer="p2", dealt_by="p4")
    assert stored(game).sheet.lines[0].dealer == dealer


def test_the_last_count_is_worked_out(client, start):
    game = start()
    write(client, game, **PASSED)
    assert stored(game).sheet.lines[0].entry.tricks == {"Anna": 2, "Boris": 3, "Vera": 5}


def test_a_preview_writes_nothing(client, start):
    game = start()
    assert "Anna: 2 to the pool, 6♠ made" in words(client.post(f"{game.keep_url}write/deal/preview/", SIX))
    assert not stored(game).rows


@pytest.mark.parametrize(
    ("set_up", "fields", "message"),
    [
        ({}, PASSED | {"tricks_p3": "6"}, "That makes 11 tricks, and a deal has 10."),
        ({"players": 4}, SIX, "Anna holds no cards in this deal."),
        ({}, {"who": "p1", "bid": "7H"}, "Choose one."),
        (
            {"game": "hearts"},
            {"queen": "p1", "hearts_p1": "4", "hearts_p2": "4", "hearts_p3": "4"},
            "That makes 25 points, and a round has 26.",
        ),
        (
            {"game": "bleaktrick"},
            {"way": "piles", "pile_p1": "9 9 9 9 9 1", "pile_p2": "2 3 4 5 6", "bleak": "p1", "last_trick": "p2"},
            "5 cards of the value 9",
        ),
    ],
)
def test_an_impossible_entry_names_its_cause_and_stays_in_the_form(client, start, set_up, fields, message):
    game = start(**set_up)
    response = write(client, game, **fields)
    assert (response.status_code, stored(game).rows) == (422, ())
    assert message in words(response)
    for name, value in fields.items():
        assert f'name="{name}" value="{value}"' + ("" if "pile_" in name else " checked") in response.text


def test_editing_an_old_deal_rescores_everything_after_it(client, start):
    game = start(all_pass(2, 3, 5), all_pass(2, 3, 5))
    assert stored(game).table.bullet.mountain["Vera"] == 3 + 6
    edit(client, game, 0, **SIX)
    assert stored(game).table.bullet.mountain["Vera"] == 3


def test_inserting_and_deleting_shift_no_other_deals_dealer(client, start):
    game = start(all_pass(2, 3, 5), misere("Anna", 0))
    first, second = stored(game).rows
    write(client, game, before=second.uid, after=first.uid, **SIX)
    assert [(line.entry.type, line.dealer) for line in stored(game).sheet.lines] == [
        ("all-pass", "Anna"),
        ("contract", "Boris"),
        ("misere", "Boris"),
    ]
    client.post(f"{game.keep_url}deals/{first.uid}/delete/", {"base": first.stamp})
    assert [line.dealer for line in stored(game).sheet.lines] == ["Boris", "Boris"]


def test_a_change_that_makes_a_later_deal_impossible_is_refused_with_that_deals_number(client, start):
    game = start({"type": "join", "player": "Gleb"}, misere("Anna", 0))
    join = stored(game).rows[0]
    response = client.post(f"{game.keep_url}deals/{join.uid}/delete/", {"base": join.stamp}, follow=True)
    assert "it would make “Deal 1, Anna: misère” impossible. Gleb is not at the table" in words(response)
    assert f'href="{game.keep_url}deals/#entry-{stored(game).rows[1].uid}"' in response.text
    assert len(stored(game).rows) == 2


def resave(client, game, index):
    """Open an entry for editing and send its form back untouched."""
    page = client.get(f"{game.keep_url}deals/{stored(game).rows[index].uid}/").context
    shown = {field.name: field.value() for form in (page["form"], page["ticket"]) for field in form}
    fields = {name: value for name, value in shown.items() if value is not None and value is not False}
    response = client.post(f"{game.keep_url}write/{page['form_name']}/", fields)
    assert response.status_code == 302, words(response)


@pytest.mark.django_db
@pytest.mark.parametrize(("convention", "players"), TABLES[::3])
def test_every_kind_of_deal_opens_and_saves_back_with_the_same_score(client, convention, players):
    game = games.start(read_record(random_game(random.Random(players), convention, players, length=15)))
    before = stored(game).sheet.lines
    for index in range(len(before)):
        resave(client, game, index)
    assert [line.postings for line in stored(game).sheet.lines] == [line.postings for line in before]


@pytest.mark.parametrize(
    ("entry", "set_up"),
    [
        (contract("Anna", "7", Boris="pass", Vera="pass", note="No suit known"), {}),
        (adjustment(pool={"Anna": 1.125}, whists={"Boris": {"Vera": -3}}), {}),
        ({"type": "new-pool", "pool": 30}, {}),
        ({"type": "new-dealer", "dealer": "Vera"}, {}),
        ({"type": "end"}, {}),
        (
            hearts_round(13, 13, 0, queen="Boris", jack="Anna", no_tricks=["Vera"]),
            {"game": "hearts", "jack_of_diamonds": -5, "no_trick_bonus": -5},
        ),
        (hearts_round(0, 26, 0, queen="Boris", sun=True, moon="subtract"), {"game": "hearts", "moon": "choice"}),
        (hearts_round(0, 26, 0, queen="Boris", jack="Anna", moon="subtract"), {"game": "hearts"}),
        (adjustment(points={"Anna": -5}), {"game": "hearts"}),
        (bleak_round("A10 B7 V9 G8 B2 V5 A6 G10 V9"), {"game": "bleaktrick", "players": 4}),
        (bleak_round("A10 B7", unfinished=True), {"game": "bleaktrick"}),
    ],
)
def test_an_entry_saves_back_unchanged(client, start, entry, set_up):
    game = start(entry, **set_up)
    before = stored(game).record.entries
    resave(client, game, 0)
    assert stored(game).record.entries == before


def test_the_evenings_events_are_written_from_their_forms(client, start):
    game = start(misere("Anna", 0))
    write(client, game, "join", player_name="Gleb")
    write(client, game, "adjustment", mountain_p4="− 2,5", note="Spilt the tea")
    write(client, game, "pool", pool="30")
    write(client, game, "leave", leaver="p2")
    write(client, game, "dealer", dealer="p3")
    table = stored(game).table
    assert (table.seats, table.dealer, table.target) == (("Anna", "Gleb", "Vera"), "Vera", 30)
    assert table.bullet.mountain["Gleb"] == -2.5
    assert write(client, game, "end").url == f"{game.keep_url}result/"


def test_a_repeated_request_is_recorded_once_even_after_it_was_undone(client, start):
    game = start()
    request = ticket(game, **SIX)
    for _ in range(2):
        assert client.post(f"{game.keep_url}write/deal/", request).status_code == 302
    assert len(stored(game).rows) == 1
    client.post(f"{game.keep_url}undo/{game.undo}/")
    client.post(f"{game.keep_url}write/deal/", request)
    assert not stored(game).rows


def test_a_repeated_join_is_not_refused_for_having_worked(client, start):
    game = start()
    request = ticket(game, player_name="Gleb")
    assert [client.post(f"{game.keep_url}write/join/", request).status_code for _ in range(2)] == [302, 302]


def test_a_form_that_was_changed_after_back_is_not_taken_for_a_repeat(client, start):
    game = start()
    request = ticket(game, **SIX)
    client.post(f"{game.keep_url}write/deal/", request)
    assert client.post(f"{game.keep_url}write/deal/", request | {"taken": "7"}).status_code == 409


@pytest.mark.parametrize(("choice", "types"), [("replace", ["all-pass"]), ("both", ["contract", "all-pass"])])
def test_the_second_phone_is_shown_the_firsts_deal_and_chooses(client, start, choice, types):
    game = start()
    late = ticket(game, **PASSED)
    write(client, game, **SIX)
    response = client.post(f"{game.keep_url}write/deal/", late)
    assert (response.status_code, len(stored(game).rows)) == (409, 1)
    assert "On the sheet: Deal 1 Anna: 6♠" in words(response)
    client.post(f"{game.keep_url}write/deal/", response.context[choice].dict())
    assert [line.entry.type for line in stored(game).sheet.lines] == types


def test_an_edit_never_overwrites_an_edit_or_a_deletion_unseen(client, start):
    game = start(misere("Anna", 0))
    old = stored(game).rows[0]
    edit(client, game, 0, **SIX)
    assert write(client, game, uid=old.uid, base=old.stamp, **PASSED).status_code == 409
    client.post(f"{game.keep_url}deals/{old.uid}/delete/", {"base": old.stamp})
    assert stored(game).sheet.lines[0].entry.type == "contract"
    client.post(f"{game.keep_url}deals/{old.uid}/delete/", {"base": stored(game).rows[0].stamp})
    assert "The entry was deleted." in words(write(client, game, uid=old.uid, base=old.stamp, **PASSED))


def test_an_adjustment_from_another_phone_does_not_stand_in_a_deals_way(client, start):
    game = start()
    late = ticket(game, **SIX)
    write(client, game, "adjustment", pool_p1="1")
    assert client.post(f"{game.keep_url}write/deal/", late).status_code == 302


def test_a_deal_that_waited_while_somebody_joined_goes_in_front_with_its_own_seats(client, start):
    game = start()
    late = ticket(game, dealer="p1", **PASSED)
    write(client, game, "join", player_name="Gleb")
    client.post(f"{game.keep_url}write/deal/", late)
    table = stored(game).table
    assert (table.dealer, table.bullet.mountain) == ("Gleb", {"Anna": 0, "Boris": 1, "Vera": 3, "Gleb": 2})


def test_a_round_conflicts_with_the_ruling_that_ended_it(client, start):
    game = start(ruling("revoke", "Boris"), game="hearts")
    assert write(client, game, after="", queen="p1", hearts_p1="13").status_code == 409


def test_keeping_both_deals_moves_the_deal_on(client, start):
    game = start(misere("Anna", 0))
    conflict = write(client, game, after="", dealer="p1", **SIX)
    client.post(f"{game.keep_url}write/deal/", conflict.context["both"].dict())
    assert stored(game).table.dealer == "Vera"


def test_a_rule_that_was_switched_off_strips_nothing_from_a_waiting_deal(client, start):
    game = start()
    write(client, game, blind="on", **SIX)
    assert stored(game).table.bullet.pool["Anna"] == 4
