import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.cli import last_address
from scorekeeper.company.models import Move
from scorekeeper.hosting import addresses
from scorekeeper.storage import saved_rules
from tests.app.pages import words
from tests.commands import call
from tests.companies import owes
from tests.records import record

pytestmark = pytest.mark.django_db


def browser(client):
    client.get("/")
    return client.cookies["browser"].value


def move_link(client):
    return client.post("/move/", follow=True).context["move"].url


@pytest.mark.storage
def test_one_link_brings_games_companies_and_saved_rules_with_their_rights(client, other_phone, keep, found):
    kept, keeps, watches = keep(record()), found(), found(company="Sundays")
    client.get(keeps.keep_url), client.get(watches.watch_url)
    other_phone.get(kept.watch_url)
    saved_rules.save(browser(client), "hearts", "Dacha", {"target": 50})
    saved_rules.save(browser(other_phone), "hearts", "Dacha", {"target": 70})
    link = move_link(client)
    offer = other_phone.get(link)
    assert "1 game" in words(offer)
    assert "“Fridays” as a keeper, who can change it The group “Sundays” watching" in words(offer)
    assert not any(secret in offer.text + link for secret in ("/g/", "/c/", browser(client)))
    assert "/c/" not in other_phone.get("/").text
    for _tap in range(2):
        home = other_phone.post(link, follow=True).text
    assert [address in home for address in (kept.keep_url, keeps.keep_url, watches.watch_url)] == [True] * 3
    assert watches.keep_url not in home
    assert [saved.name for saved in saved_rules.of_browser(browser(other_phone), "hearts")] == ["Dacha", "Dacha 2"]
    assert kept.keep_url in client.get("/").text


def test_a_link_that_is_withdrawn_or_a_day_old_brings_nothing(client, other_phone, keep):
    keep(record())
    withdrawn = move_link(client)
    client.post("/move/", {"withdraw": ""})
    expired = move_link(client)
    Move.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert [other_phone.post(link).status_code for link in (withdrawn, expired)] == [404, 404]
    assert move_link(client) != expired


def test_a_pasted_link_opens_whatever_is_round_it_and_whichever_address_it_names(client, other_phone, keep, found):
    game, company = keep(record()), found()
    for path in (game.watch_url, game.keep_url, company.watch_url, company.keep_url, move_link(client)):
        for text in (f"Join us: http://192.168.0.7:8000{path}result/.", path.split("/")[2]):
            assert other_phone.post("/open/", {"link": text}).url == path
    assert 'name="link"' in other_phone.get("/").text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Friday", "This is not a link."),
        ("javascript:alert(1)", "This is not a link."),
        ("http://[broken/g/x/", "Nothing here has this link."),
        ("http://testserver/g/cut-off", "Nothing here has this link."),
        (f"https://score.example.org/c/{'x' * 22}/", "Open it at score.example.org"),
    ],
)
def test_a_pasted_text_that_opens_nothing_is_explained_and_kept(client, text, answer):
    response = client.post("/open/", {"link": text})
    assert answer in words(response)
    assert f'value="{text}"' in response.text


@pytest.fixture
def network(settings, tmp_path, monkeypatch):
    """The machine's own addresses, which a test changes as a router would."""
    settings.DATA_FOLDER, own = tmp_path, ["192.168.0.7"]
    monkeypatch.setattr(addresses, "lan_addresses", lambda: list(own))
    return own


def notice(port=8000):
    return " ".join(last_address.notice_change(addresses.EVERYWHERE, port))


def test_a_new_address_is_noticed_once_and_leads_only_its_owner_to_a_code_for_each_phone(
    client, other_phone, keep, network, monkeypatch
):
    monkeypatch.setattr("scorekeeper.cli.links.prepare_database", lambda: None)
    game = keep(owes("Anna", "Boris", 5))
    assert [notice(), notice()] == ["", ""]
    network[:] = ["192.168.1.20"]
    news = notice()
    assert "from http://192.168.0.7:8000 to http://192.168.1.20:8000" in news
    assert notice() == ""
    assert ("scorekeeper links --phones" in news, "/m/" in news) == (True, False)
    page = other_phone.get(re.search(r"/m/[\w-]+/", call("links", "--phones").stdout)[0])
    [(_belongings, move)] = page.context["offers"]
    assert "Anna, Boris, Vera" in words(page)
    assert game.keep_url in other_phone.post(move.url, follow=True).text


def test_a_lost_network_or_a_second_adapter_is_no_new_address_and_a_new_port_loses_no_cookie(network):
    notice()
    for own in ([], ["10.0.0.2", "192.168.0.7"], ["192.168.0.7"]):
        network[:] = own
        assert notice() == ""
    assert "only need to open the new one" in notice(8001)


def test_a_public_address_is_remembered_for_a_shell_that_was_not_told_it(network, settings):
    notice()
    settings.PUBLIC_URL = "https://score.example.org"
    notice()
    settings.PUBLIC_URL = ""
    assert last_address.present() == "https://score.example.org"


def test_links_prints_whole_addresses_at_which_the_server_is_now(keep, found, network, monkeypatch):
    monkeypatch.setattr("scorekeeper.cli.links.prepare_database", lambda: None)
    game, company = keep(record()), found()
    notice(8123)
    network[:] = ["192.168.1.20"]
    printed = call("links").stdout
    for path in (game.keep_url, game.watch_url, company.keep_url, company.watch_url):
        assert f"http://192.168.1.20:8123{path}" in printed
    assert json.loads(call("links", "--phones", "--json").stdout)["phones"].startswith("http://192.168.1.20:8123/m/")
