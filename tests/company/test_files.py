import json
import random

import pytest

from referee import read_record
from referee.company_record import read_company
from scorekeeper.company.models import Company
from scorekeeper.models import Game
from tests.app.pages import words
from tests.commands import call, call_on
from tests.companies import company_file, owes, paid, random_company
from tests.company.pages import correct, debts, games_of, pay, payment, read
from tests.copies.bringing import upload
from tests.records import all_pass, record

FRIDAYS = company_file(owes("Anna", "Boris", 50), owes("Anna", "Boris", 50), money=[paid("Anna", "Boris", 10)] * 2)


def lines(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_score_prints_a_companys_standings_and_debts():
    [scored] = lines(call("score", "-", "--json", stdin=FRIDAYS))
    assert scored["standings"]["preference"][0] == {"name": "Boris", "games": 2, "wins": 2, "total": 100}
    assert scored["debts"] == [{"from": "Anna", "to": "Boris", "amount": "80.00", "currency": "₽"}]
    text = call("score", "-", stdin=FRIDAYS).stdout
    assert "1. Boris: +100 (wins: 2 of 2)" in text
    assert "Anna → Boris: 80" in text


@pytest.mark.storage
@pytest.mark.parametrize("seed", range(5))
def test_debts_and_standings_survive_export_and_import(db, client, other_phone, seed):
    data = random_company(random.Random(seed))
    expected = read_company(data).settle()[1].transfers
    upload(client, data)
    file = client.get(f"{Company.objects.get().watch_url}company.json").content
    upload(other_phone, client.get("/data/backup.json").content if seed % 2 else file)
    first, second = Company.objects.order_by("pk")
    for company in (first, second):
        assert client.get(f"{company.watch_url}debts/").context["debts"] == expected
    assert client.get(f"{second.watch_url}company.json").content == file
    assert call("score", "-", stdin=file).stdout == call("score", "-", stdin=data).stdout


def test_an_export_lists_every_game_once_and_imports_without_doubling(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir(), second.mkdir()
    faulty = company_file(owes("Anna", "Boris", 1), record(all_pass(9)))
    stored = call_on(first, "import", "-", "--json", stdin=[record(all_pass(2, 3, 5)), FRIDAYS, faulty])
    _game, links, refused = map(json.loads, stored.stdout.splitlines())
    assert (links["keep"][:3], "game 2 is refused" in refused["error"]) == ("/c/", True)
    exported = call_on(first, "export")
    *games, company = lines(exported)
    assert [len(read_record(game).entries) for game in games] == [1, 2, 2]
    assert company["games"] == [game["id"] for game in games[1:]]
    assert lines(call("score", "-", "--json", stdin=exported.stdout.encode()))[-1]["debts"][0]["amount"] == "80.00"
    lines(call_on(second, "import", "-", "--json", stdin=exported.stdout.encode()))
    assert call_on(second, "export").stdout == exported.stdout
    listed = lines(call_on(first, "links", "--json"))[-1]
    assert (listed["company"], listed["keep"]) == ("Fridays", links["keep"])


def test_a_backup_holds_a_companys_games_once(client, found, keep):
    client.get(found(*FRIDAYS["games"]).keep_url)
    keep(record())
    *games, company = client.get("/data/backup.json").json()
    assert (len(games), company["games"]) == (3, [game["id"] for game in games[1:]])
    assert "Fridays" in words(client.get("/data/"))


def test_a_file_imported_twice_doubles_nothing(db, client):
    for _tap in range(2):
        assert "Anna → pays Boris 80" in words(upload(client, FRIDAYS))
    assert (Company.objects.count(), Game.objects.count()) == (1, 2)


def test_a_second_keepers_own_backup_doubles_no_game_that_he_never_opened(client, found):
    client.get(found(*FRIDAYS["games"]).keep_url)
    upload(client, client.get("/data/backup.json").content)
    assert (Company.objects.count(), Game.objects.count()) == (1, 2)


def test_a_watchers_import_is_his_own_copy(client, found):
    company = found(*FRIDAYS["games"])
    client.get(company.watch_url)
    page = upload(client, client.get(f"{company.watch_url}company.json").json() | {"money": FRIDAYS["money"]})
    assert company.keep_token not in page.text
    assert (Game.objects.count(), debts(client, company)) == (4, [("Anna", "Boris", 100)])


def test_a_later_file_brings_its_new_payment_and_its_correction(client, other_phone, found):
    theirs = found(owes("Anna", "Boris", 50, on="2026-03-13"), money=[paid("Anna", "Boris", 10)])
    upload(client, other_phone.get(f"{theirs.keep_url}company.json").content)
    mine = Company.objects.latest("pk")
    correct(other_phone, games_of(theirs)[0], 70)
    pay(other_phone, theirs, payment(other_phone, theirs, "5"))
    upload(client, other_phone.get(f"{theirs.keep_url}company.json").content)
    assert debts(client, mine) == [("Anna", "Boris", 55)]
    assert "The game of 13 March 2026 was corrected" in read(client, mine, "debts/")


def test_a_game_that_another_company_has_is_copied_and_not_taken(db, client):
    for name in ("Fridays", "Sundays"):
        upload(client, FRIDAYS | {"company": name})
    assert [debts(client, company) for company in Company.objects.all()] == [[("Anna", "Boris", 80)]] * 2


def test_one_fault_in_a_company_stops_the_whole_file(db, client):
    page = words(upload(client, [record(), company_file(record(), record(all_pass(9)))]))
    assert "The group’s game 2 is refused. Entry 1" in page
    assert not Game.objects.exists()


def test_results_keep_the_groups_name_without_its_slash_and_refuse_an_unknown_separator(client, found):
    company = found()
    Company.objects.update(name="Anna/Boris")
    assert "annaboris-preference.csv" in client.get(f"{company.watch_url}results.csv")["Content-Disposition"]
    assert client.get(f"{company.watch_url}results.csv?separator=pipe").status_code == 400
