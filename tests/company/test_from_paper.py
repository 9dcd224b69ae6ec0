"""Results, paper bullets and spreadsheets in a company, and settling its debts."""

import json
import re
from datetime import date
from urllib.parse import urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.company.models import Company, Summary
from scorekeeper.company.storage import summaries
from scorekeeper.models import Game
from tests.app.pages import stored, words
from tests.companies import owes
from tests.company.pages import debts, games_of, read
from tests.records import NAMES, hearts_round, record, result, score

pytestmark = pytest.mark.django_db
SHEET = "Date,Anna,Boris,Vera\n2019-03-14,40,-15,-25\n2019-03-21,-120,73,47\n"
MEMBERS = [{"name": "Anna", "aliases": ["Anya"]}, {"name": "Boris"}, {"name": "Vera"}]


def standings(client, company):
    leagues = client.get(f"{company.keep_url}standings/").context["leagues"]
    return [(one.name, one.games, one.wins, one.total) for league in leagues for one in league.members]


def show(client, text, address="/spreadsheet/", **fields):
    return client.post(address, {"game": "preference", "pasted": text} | fields)


def send_on(client, page, store=True, **fields):
    """The page that showed a sheet, with these answers."""
    shown = {"game": page.context["kind"].name, "held": page.context["held"]}
    shown |= {"store": page.context["preview"].key} if store else {}
    return client.post(page.request["PATH_INFO"], shown | fields, follow=True)


def test_a_result_is_written_down_with_the_last_figure_worked_out(client, found):
    company = found(members=MEMBERS)
    fields = {"key": "k", "day": "2019-03-14", "name_1": "anya", "total_1": "40", "name_2": "Boris", "name_4": "Gleb"}
    for _tap in range(2):
        page = client.post(f"{company.keep_url}result/preference/", fields | {"total_4": "−25"}, follow=True)
    [game] = games_of(company)
    assert (stored(game).table.results, game.day) == ({"Anna": 40, "Boris": -15, "Gleb": -25}, date(2019, 3, 14))
    assert "14 March 2019" in words(page)
    company.refresh_from_db()
    assert (debts(client, company), company.rules) == ([], {})


@pytest.mark.parametrize(("address", "figure"), [("result/preference/", "total_1"), ("/paper/", "whists_1_2")])
def test_a_saved_result_that_is_changed_after_back_is_a_second_game_only_if_saved_once_more(
    client, found, address, figure
):
    company = found(members=MEMBERS)
    client.get(company.keep_url)
    address = urljoin(company.keep_url, address)
    fields = {"key": "k", "day": "2019-03-14", "name_1": "Anna", "name_2": "Boris", "players": 2, "save_to": company.pk}
    client.post(address, fields | {figure: "10"})
    [game] = games_of(company)
    asked = client.post(address, fields | {figure: "15"})
    assert f'<a href="{game.keep_url}">Correct the saved game instead' in asked.text
    assert len(games_of(company)) == 1
    client.post(address, fields | {figure: "15", "key": re.search(r'name="key" value="([^"]+)', asked.text)[1]})
    assert len(games_of(company)) == 2


def test_a_result_that_does_not_add_up_is_refused_and_keeps_what_was_typed(client):
    page = client.post("/result/preference/", {"key": "k", "name_1": "A", "total_1": 40, "name_2": "B", "total_2": 15})
    assert "The figures add up to +55" in words(page)
    assert ('value="40"' in page.text, Game.objects.count()) == (True, 0)


def test_a_paper_bullet_is_saved_to_a_company_finished_and_dated(client, found):
    company = found(members=MEMBERS)
    client.get(company.keep_url)
    assert 'value="Vera" aria-pressed' in client.get(f"/paper/?company={company.pk}").text
    fields = {"key": "k", "players": 3, "day": "2019-03-14", "whists_1_2": "30", "stake": 1, "save_to": company.pk}
    assert "name every player" in words(client.post("/paper/", fields))
    client.post("/paper/", fields | {"name_1": "Anya", "name_2": "Boris", "name_3": "Vera"})
    assert [game.day for game in games_of(company)] == [date(2019, 3, 14)]
    assert debts(client, company) == [("Boris", "Anna", 30)]


def test_a_stranger_cannot_save_a_bullet_to_a_company(other_phone, found):
    company = found(members=MEMBERS)
    other_phone.get(company.watch_url)
    other_phone.post("/paper/", {"key": "k", "players": 2, "name_1": "A", "name_2": "B", "save_to": company.pk})
    assert not games_of(company)


def test_nothing_is_stored_before_the_standings_were_seen(client):
    page = show(client, SHEET + "2019-03-28,5,5,<b>\n", store="1", name="Fridays")
    assert "1. Boris 2 1 +58" in words(page)
    assert "Row 4: “<b>” is not a number" in words(page)
    assert "Give the new group a name" in words(send_on(client, page))
    assert not Game.objects.exists()
    assert "2 games were imported" in words(send_on(client, page, name="Fridays"))
    company = Company.objects.get()
    assert standings(client, company) == [("Boris", 2, 1, 58), ("Vera", 2, 0, 22), ("Anna", 2, 1, -80)]
    assert debts(client, company) == []


def test_the_same_sheet_with_more_rows_finds_its_company_and_adds_only_those(client):
    send_on(client, show(client, SHEET), name="Fridays")
    Game.objects.filter(day="2019-03-14").update(deleted_at="2020-01-01T00:00Z")
    page = show(client, SHEET + "2019-03-21,1,2,-3\n")
    assert (page.context["preview"].new, page.context["preview"].known) == (1, 2)
    send_on(client, page)
    assert (Game.objects.count(), len(games_of(Company.objects.get()))) == (3, 2)


@pytest.mark.parametrize(
    ("change", "answer", "games"),
    [
        (("40,-15", "50,-25"), "corrected", 2),
        (("40,-15", "50,-25"), "new", 3),
        (("03-14", "03-15"), "corrected", 2),
        (("Anna", "Ann"), "corrected", 2),
    ],
)
def test_a_changed_row_is_asked_about(client, change, answer, games):
    send_on(client, show(client, SHEET), name="Fridays")
    page = show(client, SHEET.replace(*change), f"{Company.objects.get().keep_url}spreadsheet/")
    assert "Choose one" in words(send_on(client, page))
    send_on(client, send_on(client, page, store=False, rivals=answer), rivals=answer)
    assert len(games_of(Company.objects.get())) == games


def test_a_pad_with_a_changed_round_is_asked_about_by_the_merge(client):
    pad = "Hand,A,B,C\n1,17,1,8\n2,13,13,0\n"
    send_on(client, show(client, pad, game="hearts"), name="Sundays")
    page = send_on(client, show(client, pad.replace("13,13,0", "0,13,13"), game="hearts"))
    [doubt] = page.context["doubts"]
    answer = {f"answer-{doubt.questions[0].key}": "theirs", "held": page.context["held"]}
    client.post("/spreadsheet/", page.context["carried"] | answer)
    assert stored(Game.objects.get()).table.totals == {"A": 17, "B": 14, "C": 21}


def test_two_pads_that_begin_alike_are_two_games_and_each_can_go_on(client):
    one, other = (
        f"Hand,A,B,C\n1,26,26,0\n2,{two}\n3,{three}\n" for two, three in (("17,1,8", "13,13,0"), ("2,4,20", "5,6,15"))
    )
    for pad in (one, other, f"{one}4,13,13,0\n", f"{other}4,13,13,0\n", other):
        send_on(client, show(client, pad, game="hearts"), name="Sundays")
    assert [stored(game).table.totals["A"] for game in Game.objects.order_by("pk")] == [69, 46]


def test_the_page_names_the_rows_that_it_took_for_totals(client):
    assert "Rows passed over as totals: 4, 5" in words(show(client, SHEET + ",-80,58,22\nAverage,-40,29,11\n"))


def test_names_are_matched_to_members_and_debts_are_made_if_asked_for(client, found):
    company = found(members=MEMBERS)
    page = show(client, SHEET.replace("Anna", "anya"), f"{company.keep_url}spreadsheet/")
    money = {"debts": "on", "stake": "0,5", "currency": "₽"}
    page = send_on(client, page, **money)
    assert "nothing is stored yet" in words(page)
    send_on(client, page, **money)
    assert debts(client, company) == [("Anna", "Boris", 29), ("Anna", "Vera", 11)]
    assert Company.objects.get().name == company.name


def test_a_column_and_the_order_of_a_date_can_be_changed(client):
    page = show(client, "Date,Pool,Boris\n03/04/2019,5,-5\n")
    assert "has the day first" in words(page)
    page = send_on(client, page, store=False, dates="month", role_1="player")
    assert "1 new game · 4 March 2019" in words(page)


def test_a_sheet_that_is_picked_as_a_backup_is_led_to_its_own_page(client):
    page = client.post("/data/", {"file": SimpleUploadedFile("fridays.csv", SHEET.encode())})
    page = client.post("/spreadsheet/", {"game": "preference", "held": page.context["held"]})
    assert page.context["preview"].new == 2


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("kind", ["preference", "hearts"])
def test_the_wide_sheet_comes_back_to_the_same_standings(client, other_phone, found, language, kind):
    names = ["=1+1", "Total", "007", "Ann,=x", "'t Hart", "Дата"]
    games = [
        record({"type": "result", "totals": dict(zip(names[at:], (1250 + at, -1250, -1), strict=False))}, game=kind)
        | {"players": names[at : at + 3], "date": f"2019-04-0{at + 1}"}
        for at in range(4)
    ]
    played = (
        record(hearts_round(13, 8, 5), {"type": "end"}, game="hearts") if kind == "hearts" else owes("Anna", "Boris", 7)
    )
    company = found(*games, played)
    raw = client.get(f"{company.watch_url}results.csv?game={kind}", headers={"accept-language": language}).content
    assert b'"\'=1+1"' in raw

    def upload(browser, address):
        return browser.post(address, {"game": kind, "file": SimpleUploadedFile("a.csv", raw)})

    assert upload(client, f"{company.keep_url}spreadsheet/").context["preview"].known == 5
    send_on(other_phone, upload(other_phone, "/spreadsheet/"), name="Again")
    assert standings(other_phone, Company.objects.get(name="Again")) == standings(client, company)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_partners_and_a_leaver_keep_their_places_through_the_wide_sheet(client, other_phone, found, language):
    end = {"type": "end"}
    partners = record(hearts_round(0, 5, 13, 8), end, game="hearts", players=4, partners=True)
    leaver = record(hearts_round(0, 5, 13, 8), {"type": "leave", "player": "Anna"}, end, game="hearts", players=4)
    company = found(partners, leaver, record(hearts_round(13, 8, 5), end, game="hearts"))
    raw = client.get(f"{company.watch_url}results.csv", headers={"accept-language": language}).content

    page = other_phone.post("/spreadsheet/", {"game": "hearts", "file": SimpleUploadedFile("a.csv", raw)})
    send_on(other_phone, page, name="Again")
    assert standings(other_phone, Company.objects.get(name="Again")) == standings(client, company)


def settle(client, company, seen=None):
    seen = seen or client.get(f"{company.keep_url}debts/").context["seen"]
    return client.post(f"{company.keep_url}debts/settle/", {"seen": seen}, follow=True), seen


def test_all_settled_pays_every_debt_once_and_is_undone_in_one_step(client, found):
    company = found(owes("Anna", "Boris", 5), owes("Vera", "Boris", 7, currency="€"))
    before = debts(client, company)
    _page, seen = settle(client, company)
    settle(client, company, seen)
    assert (debts(client, company), company.money.count()) == ([], 2)
    assert "Undo all" in read(client, company, "debts/")
    client.post(f"{company.keep_url}debts/{company.money.last().pk}/undo/")
    assert debts(client, company) == before
    client.post(f"{company.keep_url}debts/{company.money.first().pk}/restore/")
    assert debts(client, company) == []


def test_all_settled_pays_no_debt_that_was_not_shown(client, found):
    company = found(owes("Anna", "Boris", 5))
    page, _seen = settle(client, company, seen="another")
    assert ("have changed meanwhile" in words(page), company.money.count()) == (True, 0)


def test_a_stake_in_whole_units_still_adds_up():
    payments = score(result(41, -15, -26), stake="0.3", whole_units=True)["payments"]
    assert {one["from"]: one["amount"] for one in payments} == dict(zip(NAMES[1:], ["4.00", "8.00"], strict=False))


def test_a_changed_row_is_asked_about_in_a_sheet_with_no_dates_too(client):
    send_on(client, show(client, "A,B\n1,-1\n2,-2\n"), name="Fridays")
    assert show(client, "A,B\n1,-1\n3,-3\n").context["preview"].rival_rows == [3]
    assert show(client, "A,B\n3,-3\n").context["preview"].rival_rows == []


def test_a_result_does_not_replace_the_rules_that_a_new_game_starts_from(client, keep):
    keep(record(pool=35))
    keep(record(result(1, 2, -3)))
    assert client.get("/new/preference/").context["rules_form"]["pool"].value() == 35


@pytest.mark.parametrize("kind", ["preference", "hearts", "bleaktrick"])
def test_a_sheets_games_are_summed_up_as_if_they_had_been_scored_from_storage(client, kind):
    money = {"debts": "on", "stake": "0,5", "currency": "₽"}
    page = send_on(client, show(client, "Date,A,B,C\n2019-03-14,40.5,-15,-25\n", game=kind), store=False, **money)
    send_on(client, page, name="Fridays", **money)
    [kept] = Summary.objects.all()
    [made] = summaries.keep([stored(Game.objects.get())])
    assert (kept.version, kept.result) == (made.version, made.result)
    assert not any(count for own in json.loads(made.counts).values() for count in own.values())
