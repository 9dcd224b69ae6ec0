import pytest
from django.test import Client

from scorekeeper.forms.rules import RulesForm
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, HouseRules
from scorekeeper.storage import saved_rules
from scorekeeper.wording.options import house_rules
from tests.app.pages import stored, words
from tests.records import NAMES

pytestmark = pytest.mark.django_db


def as_shown(form):
    """What a browser would send for an untouched form."""
    shown = {field.name: field.value() for field in form}
    return {name: value for name, value in shown.items() if value is not None and value is not False}


def submit(client, names=NAMES[:3], kind="preference", **fields):
    seats = {f"name_{seat}": name for seat, name in enumerate(names, 1)}
    return client.post(f"/new/{kind}/", as_shown(RulesForm(KINDS[kind])) | {"key": "first"} | seats | fields)


def test_names_convention_pool_and_stake_start_a_game(client):
    response = submit(client, ["  Anna ", "", "Boris", "Vera"], convention="leningrad", pool="10", stake="1 000,5")
    game = Game.objects.get()
    rules = stored(game).table.rules
    assert (response.url, game.names) == (game.keep_url, ["Anna", "Boris", "Vera"])
    assert (rules.convention, rules.pool, str(rules.stake), rules.differences(3)) == ("leningrad", 10, "1000.5", [])


def test_a_house_rule_survives_a_change_of_convention_without_the_script(client):
    submit(client, convention="rostov", talon_bonus="on", all_pass_exit="6-7-8")
    assert stored(Game.objects.get()).table.rules.differences(3) == ["all_pass_exit", "talon_bonus"]
    assert "Lowest bid: 6, 7, 8; Talon bonus: Yes" in words(client.get(Game.objects.get().keep_url))


def test_sending_the_same_form_twice_starts_one_game(client):
    assert submit(client).url == submit(client).url
    assert submit(client, pool="10").url != submit(client).url
    assert Game.objects.count() == 2


def test_another_browser_that_sends_the_same_form_gets_a_game_of_its_own(client):
    assert submit(client).url != submit(Client()).url


@pytest.mark.parametrize(
    ("names", "fields", "message"),
    [
        (["Anna Maria", "anna  MARIA", "Vera"], {}, "are the same name"),
        (["Anna"], {}, "for 2 to 5 players, not 1"),
        (["Anna", "B" * 41], {}, "the limit is 40 characters"),
        (["Anna", "Boris"], {"stake": "1,000"}, "could mean 1000 or 1.00."),
        (["Anna", "Boris"], {"stake": "1.500"}, "could mean 1500 or 1.50."),
        (["Anna", "Boris"], {"stake": "−2"}, "out of range"),
        (["Anna", "Boris"], {"pool": "ten"}, "“ten” is not a number"),
        (["Anna", "Boris"], {"ends": "time"}, "needs its minutes"),
        (["Anna", "Boris"], {"whist_quotas": "4, 2"}, "length is 2"),
        (["Anna", "Boris"], {"all_pass_prices": "1, -2"}, "holds a negative number"),
        (["Anna", "Boris"], {"drew_1": "7S"}, "no card for: Boris"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_what_was_typed(client, names, fields, message):
    response = submit(client, names, **fields)
    assert message in words(response)
    assert all(f'value="{typed}"' in response.text for typed in [*names, *fields.values()])
    assert not Game.objects.exists()


def test_the_draw_decides_the_seats_and_the_first_deal(client):
    submit(client, drew_1="KS", drew_2="AH", drew_3="7C")
    table = stored(Game.objects.get()).table
    assert (table.seats, table.dealer) == (("Boris", "Vera", "Anna"), "Boris")


def test_the_last_rules_and_names_are_offered_again(client):
    submit(client, convention="rostov", pool="12", jump_bids="on")
    response = client.get("/new/preference/")
    offered = response.context["rules_form"].initial
    assert (offered["convention"], offered["pool"], offered["jump_bids"]) == ("rostov", 12, True)
    assert response.context["names"] == NAMES[:3]


def test_defaults_that_followed_from_the_last_tables_size_are_not_offered(client):
    submit(client, NAMES[:2], "hearts")
    submit(client, NAMES[:3], "bleaktrick")
    assert client.get("/new/hearts/").context["rules_form"].initial["sun"] is None
    assert client.get("/new/bleaktrick/").context["rules_form"].initial["rounds"] is None


def test_saved_rules_are_loaded_without_losing_the_names_and_can_be_forgotten(client):
    submit(client, stalingrad="on", save_as="Dacha")
    loaded = submit(client, ["Dina", "Egor"], load="Dacha")
    assert loaded.context["rules_form"].initial["stalingrad"] is True
    assert 'value="Egor"' in loaded.text
    assert 'name="load"' not in submit(client, forget="Dacha").text
    assert "Bring back Dacha" in words(client.get("/new/preference/"))
    assert 'name="load" value="Dacha"' in submit(client, recall="Dacha").text
    assert Game.objects.count() == 1


def test_saved_rules_are_replaced_only_when_asked(client):
    submit(client, stalingrad="on", save_as="Dacha")
    assert submit(client, key="same", stalingrad="on", save_as="Dacha").status_code == 302
    assert "Other rules are saved under this name" in words(submit(client, key="other", save_as="Dacha"))
    assert (Game.objects.count(), HouseRules.objects.get().rules["stalingrad"]) == (2, True)
    submit(client, key="other", save_as="Dacha", replace="Dacha")
    assert (Game.objects.count(), HouseRules.objects.get().rules["stalingrad"]) == (3, False)


def test_saved_rules_are_not_pushed_out_by_newer_ones(client, monkeypatch):
    monkeypatch.setattr(saved_rules, "MOST_SAVED", 1)
    submit(client, save_as="Dacha")
    assert "no room" in words(submit(client, key="second", save_as="Train"))
    submit(client, forget="Dacha")
    submit(client, key="second", save_as="Train")
    assert HouseRules.objects.get().name == "Train"


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"deals": "8"}, ("deals", 8, None)),
        ({"minutes": "90"}, ("time", None, 90)),
        ({"ends": "deals", "deals": "8", "untyped": "deals", "minutes": "90"}, ("time", None, 90)),
        ({"ends": "pools", "deals": "8", "untyped": "deals"}, ("pools", None, None)),
    ],
)
def test_typing_a_number_of_deals_or_minutes_chooses_that_ending(client, fields, ending):
    submit(client, **fields)
    rules = stored(Game.objects.get()).table.rules
    assert (rules.ends, rules.deals, rules.minutes) == ending


def test_a_number_that_a_game_ignores_is_neither_listed_nor_offered_again(client, start):
    game = start(deals=8, minutes=90)
    client.get(game.keep_url)
    assert house_rules(KINDS["preference"], stored(game).table.rules, 3) == []
    offered = client.get("/new/preference/").context["rules_form"].initial
    assert (offered["deals"], offered["minutes"]) == (None, None)


def test_the_hearts_set_up_says_which_cards_to_take_out(client):
    assert "5 players. Take out 2♣, 2♦. Each gets 10 cards; 3♣ leads." in words(client.get("/new/hearts/"))


def test_the_bleaktrick_points_table_is_editable_and_said_to_be_ours(client):
    assert "the default is our own" in words(client.get("/new/bleaktrick/"))
    submit(client, kind="bleaktrick", card_points="5 5 4 4 3 3 2 2 1 1")
    assert Game.objects.get().rules["card_points"] == [5, 5, 4, 4, 3, 3, 2, 2, 1, 1]


def test_a_rematch_has_the_same_players_and_rules_and_starts_once(client, start):
    old = start({"type": "end"}, convention="rostov", stake="2")
    urls = {client.post(f"{old.keep_url}rematch/", {"key": "again"}).url for _ in range(2)}
    new = Game.objects.exclude(pk=old.pk).get()
    assert (urls, new.names, new.rules, stored(new).rows) == ({new.keep_url}, old.names, old.rules, ())
