"""Newer options and seats, through the forms that set them."""

import pytest

from referee.cards import read_cards
from scorekeeper.copies.reader import Reader
from scorekeeper.models import Game, new_token
from tests.app.pages import edit, stored, words, write
from tests.records import NAMES, all_pass, hearts_round, record, ruling


def begin(client, game, players, **rules):
    names = {f"name_{seat}": name for seat, name in enumerate(NAMES[:players], 1)}
    return client.post(f"/new/{game}/", {"key": new_token()} | names | rules)


def test_a_new_game_seats_five_by_the_code_and_an_old_one_stays_as_it_was(client, start):
    old = start()
    assert client.get(old.keep_url).status_code == 200
    assert client.get("/new/preference/").context["rules_form"]["five_seats"].value() == "code"
    assert client.get(f"{old.keep_url}set-up/").context["rules_form"]["five_seats"].value() == "left"


def test_a_game_of_so_many_deals_needs_their_number(client, db):
    assert "Say after how many deals" in words(begin(client, "preference", 3, ends="deals"))


@pytest.mark.parametrize("passes", ["right, scatter none", "Направо всем нет"])
def test_a_family_types_its_own_deck_and_passes(client, db, passes):
    begin(client, "hearts", 6, variant="black-maria", removed="2♠ 2c 2D 2ч", passes=passes)
    game = Game.objects.get()
    rules = stored(game).table.rules
    assert (rules.removed, rules.passes, rules.sun) == (read_cards("2S 2C 2D 2H"), ("right", "scatter", "none"), 84)
    page = client.get(f"{game.keep_url}set-up/")
    assert 'value="2♠, 2♣, 2♦, 2♥"' in page.text
    assert 'value="right, scatter, none"' in page.text
    assert page.context["rules_form"]["sun"].value() is None


@pytest.mark.parametrize(
    ("rules", "said"),
    [({"removed": "2D"}, "51 cards, which 4 players cannot share"), ({"passes": "left up"}, "“up” is not a way")],
)
def test_a_deck_or_a_cycle_that_cannot_be_played_is_explained(client, db, rules, said):
    assert said in words(begin(client, "hearts", 4, **rules))


@pytest.mark.parametrize(("kind", "deal"), [("preference", all_pass(2, 3, 5)), ("hearts", hearts_round(13, 9, 4))])
def test_a_newcomers_seat_is_stored_and_survives_an_edit(client, start, kind, deal):
    game = start(deal, game=kind)
    write(client, game, "join", player_name="Gleb")
    assert stored(game).sheet.lines[1].entry.after == "Anna"
    edit(client, game, 1, "join", player_name="Gleb", neighbour="p3")
    edit(client, game, 1, "join", player_name="Gleb", note="Came late")
    assert stored(game).table.seats == ("Anna", "Boris", "Vera", "Gleb")


@pytest.mark.parametrize(
    ("kind", "known"),
    [("preference", "85f9b957-25cf-716f-18af-25a1f755b4d2"), ("hearts", "898e84b9-f779-df4e-8cf6-b5a292a4a4d7")],
)
def test_a_record_without_an_id_is_known_by_the_one_that_the_first_release_gave_it(kind, known):
    assert Reader().read(record(game=kind)).record.id == known


def test_an_old_export_that_names_a_rulings_dealer_is_the_same_game():
    old, new = (Reader().read(record(ruling("advice", "Vera", **more))) for more in ({"dealer": "Anna"}, {}))
    assert old.things() == new.things()


def test_legal_play_follows_the_variant_and_the_deck_of_those_now_seated(client, start):
    asked = "play/?moment=first&trick=3C&card=KS&hand=5D"
    game = start(game="hearts", players=4, variant="black-maria", first_trick_ban=True)
    assert "K♠ may not be played" in words(client.get(game.keep_url + asked))
    assert "K♠ may not be played" in words(client.get(f"/{asked}&game=hearts&variant=black-maria&first_trick_ban=on"))
    game = start({"type": "leave", "player": "Egor"}, game="hearts", players=6, removed="2S 2C 2D 2H")
    assert len(client.get(game.keep_url + "play/").context["form"].situation.deck) == 50


def test_a_game_prints_a_blank_sheet_with_its_own_rules(client, start):
    response = client.get(start(game="hearts", variant="spot").watch_url + "blank.pdf")
    assert response.content.startswith(b"%PDF")


@pytest.mark.parametrize("page", ["", "deals/", "result/", "figures/", "statistics/", "record.csv", "record.pdf"])
def test_every_view_of_hearts_shows_who_came_and_who_went(client, start, page):
    comings = [{"type": "join", "player": "Gleb"}, hearts_round(0, 20, 1, 5), {"type": "leave", "player": "Boris"}]
    last = {"type": "round", "points": {"Anna": 13, "Vera": 6, "Gleb": 7}}
    game = start(hearts_round(15, 0, 11), *comings, last, {"type": "end"}, game="hearts")
    response = client.get(game.watch_url + page)
    assert response.status_code == 200
    if page != "record.pdf":
        assert all(name in response.text for name in ("Boris", "Gleb"))


def test_the_sheet_says_which_cards_to_take_out_after_a_leave(client, start):
    game = start(hearts_round(15, 0, 11, 0), {"type": "leave", "player": "Boris"}, game="hearts", players=4)
    assert "Take out 2♦. Each gets 17 cards" in words(client.get(game.watch_url))
