"""What each screen offers, and in which order."""

import posixpath
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from tests.app.pages import stored, words
from tests.records import all_pass, hearts_round


def test_the_page_that_inserts_a_deal_says_where_it_goes_and_who_dealt(client, start):
    game = start(all_pass(2, 3, 5), all_pass(2, 3, 5))
    page = words(client.get(f"{game.keep_url}write/deal/?before={stored(game).rows[1].uid}"))
    assert "This goes in as No. 2, and everything after it is rescored. Dealer: Boris." in page


def test_the_menu_leads_with_the_rules_and_ends_with_deleting(client, start):
    page = words(client.get(f"{start().keep_url}menu/"))
    rows = ["Rules", "How to play", "End the game", "Adjustment", "Русский", "History of changes", "Delete the game"]
    assert sorted(rows, key=page.index) == rows


@pytest.mark.parametrize("has_server", [True, False])
def test_watching_is_offered_only_where_there_is_a_server(client, start, settings, has_server):
    game = start()
    settings.ON_PHONE, settings.HAS_SERVER = True, has_server
    page = words(client.get(f"{game.keep_url}menu/"))
    assert ("Watch on another phone" in page, "Hand the game" in page) == (has_server, not has_server)


def test_housekeeping_is_in_settings(client, db):
    home, settings = words(client.get("/")), words(client.get("/settings/"))
    for row in ("150%", "Import and backup", "Bring in a spreadsheet", "Move to a new phone", "Open a link"):
        assert (row in home, row in settings) == (False, True), row


def test_the_ending_the_stake_and_its_currency_are_not_folded_away(client, db):
    in_view, _, folded = client.get("/new/preference/").text.partition('id="house-rules"')
    for name in ("stake", "currency", "ends", "minutes", "deals"):
        assert (f'name="{name}"' in in_view, f'name="{name}"' in folded) == (True, False), name


def test_each_phone_chooses_running_totals_and_a_hidden_result_hides_them(client, start):
    game = start(hearts_round(20, 6, 0), hearts_round(13, 13, 0), game="hearts")
    live, pad = f"{game.watch_url}live/?version=0", "19 +13 0 0"
    client.post("/display/", {"running_totals": "on"})
    assert pad in words(client.get(live))
    assert pad not in words(Client().get(live))
    client.post(f"{game.keep_url}result/hide/", {"hidden": "1"})
    assert pad not in words(client.get(game.watch_url))


def test_the_game_screen_preloads_what_its_deal_form_imports(client, start):
    def imported_by(name):
        paths = re.findall(r'^import .*"(\..*)";', Path(finders.find(name)).read_text("utf-8"), re.MULTILINE)
        names = {posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in paths}
        return names.union(*map(imported_by, names))

    preloaded = re.findall(r'rel="modulepreload" href="/static/(.*?)"', client.get(start().keep_url).text)
    form = "scorekeeper/js/deal-form.js"
    assert set(preloaded) == {form, *imported_by(form)}
