import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.company.models import Company
from scorekeeper.company.storage import companies
from scorekeeper.company.views import games as views
from scorekeeper.models import Game
from scorekeeper.storage import games
from tests.app.pages import stored, words, write
from tests.companies import END, company_file, owes
from tests.company.pages import debts, games_of, read
from tests.records import all_pass, record, result

pytestmark = pytest.mark.storage


def make(client, *joining, **fields):
    given = {"key": "k", "name": "Fridays", "games": [game.pk for game in joining], "as_members": "on"}
    return client.post("/company/new/", given | fields)


def start(client, company, *names, kind="preference", **fields):
    seats = {f"name_{seat}": name for seat, name in enumerate(names, 1)}
    form = client.get(f"{company.keep_url}new/{kind}/").context["rules_form"]
    rules = {field.name: field.initial for field in form if field.initial not in (None, False)}
    rules = {name: " ".join(map(str, value)) if isinstance(value, tuple) else value for name, value in rules.items()}
    return client.post(f"{company.keep_url}new/{kind}/", {"key": "k", **rules, **seats, **fields})


def test_old_games_make_a_company_in_one_step_with_their_players_and_rules(client, keep):
    old = [keep(owes("Anna", "Boris", 5)), keep(owes("ANNA", "Gleb", 7, players=["ANNA", "Gleb"], pool=35))]
    keep(owes("Anna", "Boris", 900))
    answers = [make(client, *old, members="Dina") for _tap in range(2)]
    company = Company.objects.get()
    assert {answer.url for answer in answers} == {company.keep_url}
    assert debts(client, company) == [("ANNA", "Boris", 5), ("ANNA", "Gleb", 7)]
    assert "Members ANNA Boris Dina Gleb Vera" in read(client, company, "members/")
    assert company.rules["preference"]["pool"] == 35
    assert company.keep_url in client.get("/").text


def test_only_games_that_the_browser_keeps_and_no_company_has_can_join(client, keep, found):
    theirs = games_of(found(owes("Anna", "Boris", 1)))[0]
    client.get(theirs.keep_url)
    watched, unseen = (games.start(stored(theirs).record) for _game in range(2))
    client.get(watched.watch_url)
    make(client, theirs, watched, unseen)
    assert games_of(Company.objects.latest("pk")) == []


def test_the_form_sent_again_after_a_reload_makes_no_second_company(client, keep):
    answers, game = {"key": "same", "name": "Fridays"}, keep(owes("Anna", "Boris", 5))
    first = client.post("/company/new/", answers | {"games": game.pk, "as_members": "on"})
    assert client.post("/company/new/", answers).url == first.url
    assert debts(client, Company.objects.get()) == [("Anna", "Boris", 5)]


def test_a_game_and_its_copy_join_once(client, keep):
    first, copy = (keep(owes("Anna", "Boris", 5) | {"id": "friday"}) for _game in range(2))
    make(client, first, copy)
    company = Company.objects.get()
    client.post(f"{company.keep_url}games/add/", {"games": [first.pk, copy.pk]})
    assert debts(client, company) == [("Anna", "Boris", 5)]


def test_a_game_that_is_put_back_beside_its_copy_counts_once(client, found, keep):
    company = found(owes("Anna", "Boris", 5) | {"id": "friday"})
    [game] = games_of(company)
    client.post(f"{company.keep_url}games/{game.pk}/take-out/")
    client.post(f"{company.keep_url}games/add/", {"games": keep(stored(game).record.data()).pk})
    client.post(f"{company.keep_url}games/{game.pk}/put-back/")
    assert (len(games_of(company)), debts(client, company)) == (2, [("Anna", "Boris", 5)])


def test_games_beyond_the_list_join_by_one_tick(client, keep, monkeypatch):
    monkeypatch.setattr(views, "MOST_LISTED", 1)
    *_older, latest = (keep(owes("Anna", "Boris", whists)) for whists in (1, 2, 4))
    assert "And 2 older games" in words(client.get("/company/new/"))
    make(client, latest, older="on")
    assert debts(client, Company.objects.get()) == [("Anna", "Boris", 7)]


def test_a_company_needs_a_name_and_keeps_the_ticks_meanwhile(client, keep):
    ticked, _unticked = keep(owes("Anna", "Boris", 1)), keep(owes("Anna", "Boris", 2))
    response = make(client, ticked, name=" ")
    assert "This field is required." in words(response)
    assert [is_ticked for *_game, is_ticked in response.context["offer"].choices] == [False, True]


def test_a_new_game_has_the_house_rules_seats_a_guest_and_starts_once(client, found):
    members = ["Anna", {"name": "Lyova", "aliases": ["Leva"]}]
    company = found(members=members, rules={"preference": {"convention": "leningrad", "stake": "2", "pool": 30}})
    answers = {start(client, company, "leva", "Anna", "Guest", same_person="leva").url for _tap in range(2)}
    [game] = games_of(company)
    assert (answers, game.names) == ({game.keep_url}, ["Lyova", "Anna", "Guest"])
    assert (game.rules["convention"], game.rules["stake"], game.rules["pool"]) == ("leningrad", "2", 30)
    assert "Guests Guest" in read(client, company, "members/")


def test_a_guest_under_a_members_former_name_is_asked_about(client, found):
    company = found(members=["Anna", {"name": "Robert", "aliases": ["Bob"]}])
    assert "Here Bob is another name of a member: Robert." in words(start(client, company, "Bob", "anna"))
    assert not Game.objects.exists()
    start(client, company, "Bob K.", "anna", same_person="Bob")
    assert Game.objects.get().names == ["Bob K.", "Anna"]


def test_one_member_cannot_take_two_seats_under_two_names(client, found):
    company = found(members=[{"name": "Lyova", "aliases": ["Leva"]}])
    assert "are the same name" in words(start(client, company, "Leva", "Lyova", "Anna"))
    assert not Game.objects.exists()


def test_the_first_game_sets_the_house_rules_and_a_later_one_only_if_asked(client, found):
    company, pools = found(), []
    for fields in ({"pool": 10}, {"pool": 50}, {"pool": 30, "from_now_on": "on"}):
        start(client, company, "Anna", "Boris", **fields)
        pools.append(Company.objects.get().rules["preference"]["pool"])
    assert pools == [10, 10, 30]


def test_changing_the_house_rules_rescores_no_game(client, found):
    company = found(owes("Anna", "Boris", 5))
    client.post(f"{company.keep_url}rules/preference/", {"convention": "rostov", "stake": "100"})
    assert "Rostov" in read(client, company, "menu/")
    assert debts(client, company) == [("Anna", "Boris", 5)]


def test_a_watcher_sees_tonights_game_change(client, other_phone, found):
    company = found(record(all_pass(0, 5, 5)))
    [game] = games_of(company)
    page = other_phone.get(company.watch_url)
    poll = f"{company.watch_url}live/?stamp={page.context['stamp']}"
    assert (game.watch_url in page.text, other_phone.get(poll).status_code) == (True, 204)
    write(client, game, "end")
    assert other_phone.get(poll).status_code == 200
    assert "Anna 1 1 +" in words(other_phone.get(company.watch_url))


def test_a_result_that_the_table_hides_is_hidden_from_the_company_too(client, found):
    company = found(record(all_pass(0, 5, 5)))
    assert "+" in read(client, company)
    Game.objects.update(result_hidden=True)
    assert "+" not in read(client, company)


def test_a_keepers_rematch_stays_in_the_company_and_a_watchers_does_not(client, other_phone, found):
    company = found(record(all_pass(0, 5, 5), END))
    [game] = games_of(company)
    other_phone.post(f"{game.watch_url}rematch/", {"key": "k"})
    assert games_of(company) == [game]
    new = client.post(f"{game.keep_url}rematch/", {"key": "k"}).url
    assert [one.keep_url for one in games_of(company)] == [game.keep_url, new]


def test_the_rematch_of_a_bare_result_is_by_the_house_rules(client, found):
    company = found(record(result(40, -15, -25)))
    companies.set_house_rules(company, "preference", {"convention": "rostov", "pool": 15})
    client.post(f"{games_of(company)[0].keep_url}rematch/")
    assert [games_of(company)[1].rules[name] for name in ("convention", "pool")] == ["rostov", 15]


def test_a_deleted_company_comes_back_and_an_erased_one_leaves_its_games(client, other_phone, found):
    company = found(owes("Anna", "Boris", 5))
    [game] = games_of(company)
    client.post(f"{company.keep_url}erase/")
    client.post(f"{company.keep_url}delete/")
    assert other_phone.get(company.watch_url).status_code == 410
    assert "A deleted group" in words(client.get("/settings/"))
    client.post(f"{company.keep_url}undelete/")
    assert debts(client, company) == [("Anna", "Boris", 5)]
    client.post(f"{company.keep_url}delete/")
    client.post(f"{company.keep_url}erase/")
    assert not Company.objects.exists()
    assert game.keep_url in client.get("/").text


def test_a_game_started_outside_is_offered_to_the_company_from_its_result(client, found, keep):
    company, _other, game = found(), keep(owes("Anna", "Boris", 1)), keep(owes("Anna", "Boris", 2))
    client.get(company.keep_url)
    assert "Count this game in “Fridays”" in words(client.get(f"{game.keep_url}result/"))
    assert "Fridays" not in client.get(f"{game.watch_url}result/").text
    offer = client.get(f"/company/{company.pk}/?games={game.pk}", follow=True).context["offer"]
    assert [evening.pk for evening, _names, ticked in offer.choices if ticked] == [game.pk]


def test_a_servers_app_makes_no_company_on_the_phone_while_the_server_is_away(db, client, settings):
    settings.ON_PHONE = settings.HAS_SERVER = True
    file = SimpleUploadedFile("company.json", json.dumps(company_file()).encode())
    for answer in (make(client), client.get(f"/c/{'x' * 22}/"), client.post("/data/", {"file": file})):
        assert "Groups are kept on the server" in words(answer)
    assert not Company.objects.exists()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sample_game_is_not_offered_to_a_company_and_sets_no_rules(db, client, language):
    client.post("/sample/preference/", {"key": "k"}, headers={"Accept-Language": language})
    assert client.get("/company/new/").context["offer"].choices == []
    make(client, Game.objects.get())
    assert Company.objects.get().rules == {}


def test_a_page_that_follows_is_told_to_draw_itself_again_or_to_reload(client, found):
    company, htmx = found(owes("Anna", "Boris", 5)), {"HX-Request": "true"}
    [game] = games_of(company)
    assert "company-changed" in client.get(f"{company.watch_url}live/?stamp=old", headers=htmx)["HX-Trigger"]
    follow = f"{game.watch_url}live/?version={game.version}&refresh=1"
    assert client.get(follow, headers=htmx).status_code == 204
    for step in ("delete", "undelete"):
        client.post(f"{game.keep_url}{step}/")
        assert client.get(follow, headers=htmx)["HX-Refresh"] == "true"
    client.post(f"{company.keep_url}delete/")
    assert client.get(f"{company.watch_url}live/", headers=htmx)["HX-Refresh"] == "true"


def test_tonight_shows_every_game_in_progress(client, found):
    company = found(*(record(all_pass(0, 5, 5)) | {"id": str(number)} for number in range(14)))
    page = client.get(company.watch_url).text
    assert [game.watch_url in page for game in games_of(company)] == [True] * 14
