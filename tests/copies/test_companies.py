"""A company that travels as a file."""

import json

import pytest

from referee import read_record
from scorekeeper.company.models import Company
from scorekeeper.company.storage import company_games, members, money, summaries
from scorekeeper.models import Game
from scorekeeper.storage import games
from tests.app.pages import words
from tests.cases import FOLDER
from tests.commands import call
from tests.companies import company_file, owes, paid
from tests.company.pages import correct, debts, games_of, pay, payment, read
from tests.copies.bringing import answer, as_two_games, questions, upload
from tests.records import NAMES

FRIDAYS = company_file(owes("Anna", "Boris", 100) | {"id": "g1"}, id="fridays")
TIGER_WON = owes("Anna", "Tiger", 100, players=["Anna", "Tiger", "Vera"]) | {"id": "g2"}


def send(client, company):
    return upload(client, client.get(f"{company.watch_url}company.json").content)


def aliases(company):
    return {name: list(others) for name, others in members.roster(company).aliases.items() if others}


@pytest.fixture
def two_copies(client, other_phone):
    def make(data=FRIDAYS):
        upload(client, data)
        mine = Company.objects.get()
        send(other_phone, mine)
        return mine, Company.objects.latest("pk")

    return make


def test_a_payment_that_was_undone_and_retyped_counts_once(client, other_phone, two_copies):
    mine, theirs = two_copies(FRIDAYS | {"money": [paid("Anna", "Boris", 50)]})
    money.set_undone(theirs, theirs.money.get().pk, True)
    pay(other_phone, theirs, payment(other_phone, theirs, "5"))
    assert not questions(send(client, theirs))
    assert debts(client, mine) == [("Anna", "Boris", 95)]


def test_all_settled_in_both_copies_counts_once(client, two_copies):
    mine, theirs = two_copies()
    for company, note in ((mine, "All settled · 23:51:15"), (theirs, "Все рассчитались · 23:51:16")):
        pay(client, company, payment(client, company, "100") | {"note": note})
    assert not questions(send(client, theirs))
    assert (debts(client, mine), mine.money.get().note) == ([], "All settled · 23:51:15")


def test_an_export_keeps_both_copies_of_a_company_that_have_parted(client, other_phone, two_copies):
    for phone, company, amount in zip((client, other_phone), two_copies(), ("50", "5"), strict=True):
        pay(phone, company, payment(phone, company, amount))
    exported = call("export").stdout
    Company.objects.all().delete()
    Game.objects.all().delete()
    assert call("import", "-", stdin=exported.encode()).returncode == 0
    assert sorted(debts(client, company) for company in Company.objects.all()) == [
        [("Anna", "Boris", 50)],
        [("Anna", "Boris", 95)],
    ]


@pytest.mark.parametrize(("choice", "debt"), [("theirs", 95), ("mine", 50), ("both", 45)])
def test_files_without_marks_ask_which_payment_stands(client, choice, debt):
    before, after = (FRIDAYS | {"money": [paid("Anna", "Boris", amount)]} for amount in (50, 5))
    upload(client, before)
    page = upload(client, after)
    assert debts(client, Company.objects.get()) == [("Anna", "Boris", 50)]
    answer(client, page, choice)
    assert not questions(upload(client, before)) + questions(upload(client, after))
    assert debts(client, Company.objects.get()) == [("Anna", "Boris", debt)]


def test_a_payment_recorded_on_both_copies_counts_once_and_different_ones_are_asked_about(client, two_copies):
    mine, theirs = two_copies()
    for company in (mine, theirs):
        pay(client, company, payment(client, company, "10"))
    client.cookies.clear(), client.get(mine.keep_url)
    assert not questions(send(client, theirs))
    assert debts(client, mine) == [("Anna", "Boris", 90)]
    for company, amount in ((mine, "20"), (theirs, "2")):
        pay(client, company, payment(client, company, amount))
    client.cookies.clear(), client.get(mine.keep_url)
    answer(client, send(client, theirs), "mine")
    assert debts(client, mine) == [("Anna", "Boris", 70)]


def test_a_merge_of_two_names_travels_and_so_does_its_undoing(client, two_copies):
    mine, theirs = two_copies(FRIDAYS | {"games": [owes("Boris", "Anna", 100), TIGER_WON]})
    members.merge(theirs, "Tiger", into="Boris")
    send(client, theirs)
    assert debts(client, mine) == []
    members.separate(theirs, "Tiger")
    assert not questions(send(client, theirs))
    assert debts(client, mine) == [("Boris", "Tiger", 100)]


def test_a_merge_travels_in_files_without_marks_in_either_order(client, other_phone):
    played = [owes("Boris", "Anna", 100), TIGER_WON]
    before = company_file(*played, members=[*NAMES[:3], "Tiger"], id="merge")
    after = company_file(*played, members=["Anna", {"name": "Boris", "aliases": ["Tiger"]}, "Vera"], id="merge")
    for phone, files in ((client, (before, after)), (other_phone, (after, before))):
        assert not [question for file in files for question in questions(upload(phone, file))]
        assert debts(phone, Company.objects.latest("pk")) == []


def test_a_member_who_is_renamed_here_while_he_plays_there_stays_one_person(client, two_copies):
    mine, theirs = two_copies(company_file(members=[*NAMES[:3], "Tiger"]))
    members.rename(mine, "Tiger", "Tigran")
    company_games.add(theirs, [games.start(read_record(TIGER_WON)).pk])
    send(client, theirs)
    assert debts(client, mine) == [("Anna", "Tigran", 100)]


def test_a_member_who_was_renamed_on_both_copies_keeps_both_names(client, other_phone, two_copies):
    mine, theirs = two_copies()
    members.rename(mine, "Boris", "Borya")
    members.rename(theirs, "Boris", "Bob")
    answer(client, send(client, theirs), "mine")
    assert not questions(send(other_phone, mine))
    assert [sorted(aliases(company)["Borya"]) for company in (mine, theirs)] == [["Bob", "Boris"]] * 2


def test_two_names_that_sat_at_one_table_elsewhere_are_two_people_again(client, two_copies):
    mine, theirs = two_copies(company_file(members=[*NAMES[:3], "Tiger"]))
    members.merge(mine, "Tiger", into="Vera")
    company_games.add(theirs, [games.start(read_record(TIGER_WON)).pk])
    send(client, theirs)
    assert (aliases(mine), debts(client, mine)) == ({}, [("Anna", "Tiger", 100)])


def test_a_game_deleted_on_one_copy_is_taken_out_of_the_other_and_not_destroyed(client, other_phone, two_copies):
    mine, theirs = two_copies()
    old_file, [game] = client.get(f"{mine.watch_url}company.json").content, games_of(mine)
    games.set_deleted(games_of(theirs)[0], True)
    upload(other_phone, old_file)
    send(client, theirs)
    assert debts(client, mine) == debts(client, theirs) == []
    assert client.get(game.keep_url).status_code == 200


def test_the_ledger_undoes_and_restores_all_that_a_merge_brought(client, other_phone, two_copies):
    mine, theirs = two_copies()
    correct(other_phone, games_of(theirs)[0], 70)
    company_games.add(theirs, [games.start(read_record(owes("Anna", "Boris", 8))).pk])
    pay(other_phone, theirs, payment(other_phone, theirs, "5"))
    members.rename(theirs, "Boris", "Borya")
    send(client, theirs)
    assert "From another copy Games: 2 · payments and balances: 1 · names: 2" in read(client, mine, "debts/")
    address = f"{mine.keep_url}debts/merge/{mine.merges.get().pk}"
    for page, owed in (("undo", ("Boris", 100)), ("undo", ("Boris", 100)), ("restore", ("Borya", 73))):
        client.post(f"{address}/{page}/")
        assert debts(client, mine) == [("Anna", *owed)]
    correct(client, games_of(mine)[0], 60)
    assert "changed since" in words(client.post(f"{address}/undo/", follow=True))
    assert debts(client, mine) == [("Anna", "Borya", 63)]


def test_two_different_games_with_one_id_both_count(client):
    both = FRIDAYS | {"games": [owes("Anna", "Boris", whists) | {"id": "g1"} for whists in (100, 7, 100)]}
    assert json.loads(call("score", "-", "--json", stdin=both).stdout)["debts"][0]["amount"] == "107.00"
    for file in (both, both, both | {"games": both["games"][1:]}):
        assert not questions(upload(client, file))
        assert debts(client, Company.objects.get()) == [("Anna", "Boris", 107)]


def test_two_stored_games_with_one_id_both_count_in_a_browsers_standings(client):
    for whists in (100, 7):
        client.get(games.start(read_record(owes("Anna", "Boris", whists) | {"id": "g1"})).keep_url)
    assert len(summaries.once_each(summaries.of_games(Game.objects.all(), summaries.token_for(False)))) == 2


@pytest.mark.parametrize(("is_a_correction", "debt"), [(True, 7), (False, 107)])
def test_a_game_without_an_id_that_has_changed_in_the_file_is_asked_about(client, is_a_correction, debt):
    upload(client, FRIDAYS | {"games": [owes("Anna", "Boris", 100)]})
    page = upload(client, later := FRIDAYS | {"games": [owes("Anna", "Boris", 7)]})
    answer(client, page, "theirs") if is_a_correction else as_two_games(client, page)
    assert not questions(upload(client, later))
    assert debts(client, Company.objects.get()) == [("Anna", "Boris", debt)]


def report(name):
    if not (path := FOLDER / "reports" / f"{name}.json").exists():
        pytest.skip(f"no outside cases at {path}")
    return path.read_bytes()


def test_the_reported_files(client):
    upload(client, report("undo-1-before"))
    answer(client, upload(client, report("undo-2-after")), "theirs")
    assert debts(client, Company.objects.get()) == [("Bob", "Ann", 95)]
    upload(client, report("merge-1-before"))
    upload(client, report("merge-2-after"))
    assert debts(client, Company.objects.latest("pk")) == []
