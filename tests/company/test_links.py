import logging

import pytest
from django.apps import apps
from django.urls import get_resolver, reverse

from scorekeeper.company.models import Company
from scorekeeper.hosting.logs import HideLinks
from scorekeeper.storage import bookmarks
from tests.app.pages import words
from tests.app.routes import under_company_link, under_link
from tests.companies import END, opening, owes, paid
from tests.company.pages import correct, games_of
from tests.records import all_pass, record

# Whatever a form of the company may take, so that a write that is let through would change something.
FIELDS = {"key": "k", "name": "Anna", "new": "Anya", "members": "Egor", "one": "Anna", "other": "Dina", "after": 0}
FIELDS |= {"payer": "Anna", "payee": "Boris", "amount": "1", "name_1": "Anna", "name_2": "Boris", "season_starts": 3}


@pytest.fixture(autouse=True)
def _pages_to_print(monkeypatch):
    """Their text can be searched, and they are many times quicker than PDFs."""
    monkeypatch.setattr("scorekeeper.exports.pdf._weasyprint", lambda: None)


@pytest.fixture
def company(found, client):
    games = [owes("Anna", "Boris", 5), owes("Anna", "Boris", 7), record(all_pass(2, 3, 5))]
    company = found(*games, members=["Anna", "Boris", "Dina"], money=[paid("Anna", "Boris", 2, note="by the lift")])
    correct(client, games_of(company)[0], 6)
    return company


def addresses(company, token):
    """Every route under a company's link."""
    included = [part for app in get_resolver().url_patterns for part in getattr(app, "url_patterns", [])]
    routes = [route for part in included if str(part.pattern).startswith("c/") for route in part.url_patterns]
    assert len(routes) > 30
    for route in routes:
        number = company.money.get().pk if str(route.pattern).startswith("debts/") else games_of(company)[0].pk
        parts = {"number": number, "kind_name": "preference"}
        yield reverse(route.name, args=[token, *(parts[part] for part in route.pattern.converters)]) + "?name=Anna"


def everything_stored():
    bookkeeping = ("Usage", "LastSent")
    kept = [model for model in apps.get_models() if "Bookmark" not in model.__name__]
    return {model: list(model.objects.order_by("pk").values()) for model in kept if model.__name__ not in bookkeeping}


def test_a_watcher_can_write_nothing_and_learns_no_keepers_link(other_phone, company):
    secrets, before = [company.keep_token, *(game.keep_token for game in games_of(company))], everything_stored()
    outside = ["/", "/company/", "/company/new/", f"/company/{company.pk}/", "/move/", "/data/", "/data/backup.json"]
    for address in [*addresses(company, company.watch_token), *outside]:
        answers = [other_phone.get(address), *([] if address in outside else [other_phone.post(address, FIELDS)])]
        assert answers[0].status_code < 500, address
        assert all(answer.status_code in (403, 405) for answer in answers[1:]), address
        for answer in answers:
            assert not any(secret.encode() in answer.serialize() for secret in secrets), address
    assert everything_stored() == before


def test_every_route_answers_the_keeper_and_a_watcher_with_its_own_status(client, other_phone, company):
    for address, statuses in under_company_link(company.keep_token).items():
        watched = address.replace(company.keep_token, company.watch_token)
        answers = client.get(address), other_phone.get(watched), other_phone.post(watched, FIELDS)
        assert tuple(answer.status_code for answer in answers) == statuses, address


def test_no_route_answers_to_a_wrong_link_or_to_a_games(client, company):
    for token in ("x" * 22, games_of(company)[0].keep_token):
        for address in addresses(company, token):
            assert 404 in (client.get(address).status_code, client.post(address, FIELDS).status_code), address


def test_a_games_links_reveal_nothing_of_the_company(other_phone, company):
    game, *others = games_of(company)
    hidden = ["Fridays", "by the lift", "/c/", f"/company/{company.pk}/"]
    hidden += [token for other in others for token in (other.keep_token, other.watch_token)]
    for address in [*under_link(game, game.keep_token), "/", "/company/", "/data/backup.json"]:
        answer = other_phone.get(address).serialize()
        assert [words for words in hidden if words.encode() in answer] == [], address
    assert other_phone.get(f"/company/{company.pk}/").status_code == 404


def test_a_browser_that_knows_the_company_finds_its_way_back_from_a_game(client, company):
    client.get(company.watch_url)
    page = client.get(f"{games_of(company)[0].keep_url}result/").text
    assert (f"/company/{company.pk}/" in page, "/c/" in page) == (True, False)
    assert client.get(f"/company/{company.pk}/").url == company.watch_url


def test_one_companys_link_reaches_nothing_of_anothers(client, company, found):
    mine, before = found(), everything_stored()
    for page in (f"debts/{company.money.get().pk}/undo/", f"games/{games_of(company)[0].pk}/take-out/"):
        assert client.post(mine.keep_url + page).status_code == 404
    assert [rows for model, rows in everything_stored().items() if model is not Company] == [
        rows for model, rows in before.items() if model is not Company
    ]


def test_a_replaced_keepers_link_takes_those_of_the_games_with_it(client, other_phone, company):
    game = games_of(company)[0]
    for phone in (client, other_phone):
        phone.get(company.keep_url)
        phone.get(game.keep_url)
    taps = [
        client.post(f"{company.keep_url}share/replace-keep/", {"seen": company.watch_token, "games": "on"})
        for _tap in range(2)
    ]
    new = Company.objects.get()
    assert {tap.url for tap in taps} == {f"{new.keep_url}share/"}
    assert (
        other_phone.post(
            f"{company.keep_url}share/replace-keep/", {"seen": company.watch_token, "games": "on"}
        ).status_code
        == 404
    )
    assert {other_phone.get(old).status_code for old in (company.keep_url, game.keep_url)} == {404}
    game.refresh_from_db()
    mine, theirs = client.get("/").text, other_phone.get("/").text
    assert [address in mine for address in (new.keep_url, game.keep_url)] == [True, True]
    assert [address in theirs for address in (new.keep_url, game.keep_url, new.watch_url)] == [False, False, True]


def test_a_replaced_watchers_link_is_not_handed_to_those_who_had_the_old(client, other_phone, company):
    other_phone.get(company.watch_url)
    links = set()
    for _tap in range(2):
        client.post(f"{company.keep_url}share/replace-watch/", {"seen": company.watch_token})
        links.add(Company.objects.get().watch_url)
    assert (len(links), other_phone.get(company.watch_url).status_code) == (1, 404)
    assert "/c/" not in other_phone.get("/").text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_stay_text_on_every_page(client, found, language):
    tag, others = "<b>&\"'</b>", ["{player} %s", "items"]
    games = [owes(tag, "items", 5, players=[tag, *others], currency="<b>&<") | {"title": "<b>&"}] * 2
    members = [{"name": tag, "aliases": ["Anna"]}, "items", "Items K."]
    company = found(*games, record(END), members=members, money=[opening(tag, "items", 1, note=tag)], company="<b>&")
    for address in [*addresses(company, company.keep_token), "/", "/move/", "/data/"]:
        response = client.get(address, headers={"Accept-Language": language})
        assert response.status_code in (200, 405), address
        if response["Content-Type"].startswith("text/html"):
            assert not any(slip in response.text for slip in ('<b>&"', "<b>&<", "<b>& ", "&amp;lt;")), address
    assert all(name in words(client.get(company.keep_url)) for name in [tag, *others])


def test_links_stay_out_of_logs_search_engines_and_compressed_pages(client, company):
    line = logging.makeLogRecord({"msg": f"Failed: {company.keep_url}debts/ /m/abc/"})
    assert HideLinks().format(line) == "Failed: /c/…/debts/ /m/…/"
    assert "Disallow: /c/\nDisallow: /m/" in client.get("/robots.txt").text
    pages = {
        page: client.get(company.keep_url + page, headers={"Accept-Encoding": "gzip"})
        for page in ("menu/", "share/", "")
    }
    assert [page for page, answer in pages.items() if answer.has_header("Content-Encoding")] == ["menu/"]
    assert "noindex" in pages[""]["X-Robots-Tag"]
    assert not client.get("/", headers={"Accept-Encoding": "gzip"}).has_header("Content-Encoding")


@pytest.mark.parametrize("way_back", ["put back", "brought in", "by way of another company"])
def test_a_game_that_was_out_when_the_links_were_replaced_comes_back_with_a_new_one(
    client, other_phone, company, found, way_back
):
    game = games_of(company)[0]
    other_phone.get(game.keep_url)
    client.post(f"{company.keep_url}games/{game.pk}/take-out/")
    if way_back == "by way of another company":
        another = found()
        client.post(f"{another.keep_url}games/add/", {"games": game.pk})
        client.post(f"{another.keep_url}games/{game.pk}/take-out/")
    client.post(f"{company.keep_url}share/replace-keep/", {"seen": company.watch_token, "games": "on"})
    company.refresh_from_db()
    back = f"games/{game.pk}/put-back/" if way_back == "put back" else "games/add/"
    client.post(company.keep_url + back, {"games": game.pk})
    assert other_phone.get(game.keep_url).status_code == 404
    game.refresh_from_db()
    assert game in games_of(company)
    assert [game.keep_url in phone.get("/").text for phone in (client, other_phone)] == [True, False]


def test_a_game_that_is_put_back_keeps_its_link_if_none_was_replaced(client, company):
    game = games_of(company)[0]
    for step in ("take-out", "put-back"):
        client.post(f"{company.keep_url}games/{game.pk}/{step}/")
    assert client.get(game.keep_url).status_code == 200


def test_whoever_lost_the_watchers_link_cannot_follow_a_game_to_its_rematch(client, other_phone, found):
    company = found(owes("Anna", "Boris", 5))
    [game] = games_of(company)
    client.post(f"{company.keep_url}share/replace-watch/", {"seen": company.watch_token})
    client.post(f"{game.keep_url}rematch/", {"key": "k"})
    rematch, way = games_of(company)[-1], reverse("to-rematch", args=[game.watch_token])
    assert other_phone.get(way).url == f"{game.watch_url}result/"
    assert other_phone.post(f"{game.watch_url}rematch/", {"key": "k"}).url != rematch.watch_url
    other_phone.get(Company.objects.get().watch_url)
    assert other_phone.get(way).url == rematch.watch_url


def test_a_page_from_before_another_keepers_replacement_does_not_claim_to_replace(client, other_phone, company):
    address, form = f"{company.keep_url}share/replace-watch/", {"seen": company.watch_token}
    other_phone.post(address, form)
    assert "had been replaced already" in words(client.post(address, form, follow=True))


def test_a_visit_that_began_before_the_link_was_replaced_gains_nothing(client, company):
    client.post(f"{company.keep_url}share/replace-keep/")
    bookmarks.remember("b" * 22, company, keeper=True)
    assert not Company.kept_by("b" * 22).exists()


def test_a_form_under_a_replaced_link_does_not_claim_to_replace_the_games_links(client, company):
    address, form = f"{company.keep_url}share/replace-keep/", {"seen": company.watch_token}
    client.post(address, form, follow=True)
    assert "had been replaced already" in words(client.post(address, form | {"games": "on"}, follow=True))
