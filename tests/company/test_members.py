import pytest

from scorekeeper.company.storage.members import admit
from tests.app.pages import stored, words
from tests.companies import owes, paid
from tests.company.pages import debts, games_of, pay, payment, read

pytestmark = pytest.mark.storage


@pytest.fixture
def company(found):
    games = [owes("Anna", name, whists, players=["Anna", name]) for name, whists in (("Лёва", 10), ("Лева", 5))]
    return found(*games, members=["Anna", "Лёва", "Лева"], money=[paid("Anna", "Лева", 1)])


def merge(client, company, one="Лёва", other="Лева", keep="one"):
    return client.post(f"{company.keep_url}members/merge/", {"one": one, "other": other, "keep": keep}, follow=True)


def rename(client, company, old, new):
    return client.post(f"{company.keep_url}members/one/", {"new": new}, query_params={"name": old}, follow=True)


def members(client, company):
    return dict(client.get(f"{company.keep_url}members/").context["members"])


def test_a_doubtful_pair_is_put_to_the_keeper_until_he_answers(client, company):
    assert "Are Лева and Лёва one person?" in read(client, company)
    assert "one person?" not in words(client.get(company.watch_url))
    merge(client, company, keep="both")
    assert "one person?" not in read(client, company)
    assert len(debts(client, company)) == 2


def test_a_merge_joins_results_and_debts_and_its_undoing_parts_them_and_no_game_changes(client, company):
    def sheets():
        return [(game.version, game.names, stored(game).sheet.summary()) for game in games_of(company)]

    before = sheets()
    for _tap in range(2):
        merge(client, company)
    assert debts(client, company) == [("Anna", "Лёва", 14)]
    assert "Лёва 2 2 +7.5 +15" in read(client, company)
    assert "Also written as: Лева" in read(client, company, "player/?name=Лева")
    assert sheets() == before
    for _tap in range(2):
        client.post(f"{company.keep_url}members/separate/", {"name": "Лева"})
    assert debts(client, company) == [("Anna", "Лева", 4), ("Anna", "Лёва", 10)]
    assert "one person?" not in read(client, company)


def test_two_phones_that_merge_in_opposite_directions_leave_one_member(client, other_phone, company):
    merge(client, company)
    merge(other_phone, company, keep="other")
    assert members(client, company) == {"Anna": (), "Лёва": ("Лева",)}


def test_undoing_a_merge_gives_back_the_names_that_came_with_it(client, company):
    rename(client, company, "Лева", "Лев")
    merge(client, company, other="Лев")
    assert members(client, company)["Лёва"] == ("Лева", "Лев")
    client.post(f"{company.keep_url}members/separate/", {"name": "Лев"})
    assert members(client, company) == {"Anna": (), "Лев": ("Лева",), "Лёва": ()}


def test_two_who_played_at_one_table_are_not_merged(client, company):
    assert "have played at one table" in words(merge(client, company, "Anna"))
    assert len(members(client, company)) == 3


def test_a_renamed_member_keeps_his_games_and_can_go_back_to_the_old_name(client, company):
    for _tap in range(2):
        rename(client, company, "Anna", "Аня")
    assert debts(client, company)[0] == ("Аня", "Лева", 4)
    rename(client, company, "Аня", "Anna")
    assert members(client, company)["Anna"] == ("Аня",)


def test_a_name_that_no_game_has_is_simply_corrected(client, found):
    company = found(members=[])
    admit(company, ["Vrea"])
    for _tap in range(2):
        assert "No player" not in words(rename(client, company, "Vrea", "Vera"))
    assert members(client, company) == {"Vera": ()}


@pytest.mark.parametrize("taken", ["anna", "Boris"])
def test_a_rename_never_merges_with_a_member_or_a_guest(client, found, taken):
    company = found(owes("Anna", "Boris", 5), members=["Anna", "Dina"])
    assert "Somebody here is already called" in words(rename(client, company, "Dina", taken))


def test_a_payment_typed_before_another_phone_merged_goes_to_the_merged_member(client, other_phone, company):
    fields = payment(client, company, "4", payee="Лева")
    merge(other_phone, company)
    pay(client, company, fields)
    assert debts(client, company) == [("Anna", "Лёва", 10)]


def test_members_come_and_go_and_guests_stay_in_the_standings(client, found):
    company = found(owes("Anna", "Boris", 5), members=["Anna"])
    client.post(f"{company.keep_url}members/", {"members": "Gleb, dina\nANNA"})
    client.post(f"{company.keep_url}members/admit/", {"name": "boris"})
    client.post(f"{company.keep_url}members/remove/", {"name": "Anna"})
    assert list(members(client, company)) == ["Boris", "dina", "Gleb"]
    assert "Anna guest 1 0" in read(client, company)


def test_a_doubtful_pair_is_asked_about_where_it_splits_a_debt(client, company):
    assert "one person?" in read(client, company, "debts/")
    assert "one person?" not in words(client.get(f"{company.watch_url}debts/"))
    answer = {"one": "Лёва", "other": "Лева", "keep": "one", "from": "debts"}
    assert client.post(f"{company.keep_url}members/merge/", answer).url == f"{company.keep_url}debts/"


def test_the_menu_says_that_deleting_a_game_changes_the_debts_only_to_those_who_know_the_company(client, company):
    menu = f"{games_of(company)[0].keep_url}menu/"
    assert "standings and debts, until" not in words(client.get(menu))
    read(client, company)
    assert "standings and debts, until" in words(client.get(menu))


def test_a_renamed_member_retires_as_one_guest_and_the_file_says_so(client, found):
    company = found(owes("Anna", "Boris", 10), money=[paid("Anna", "Boris", 4)])
    rename(client, company, "Boris", "Bob")
    client.post(f"{company.keep_url}members/remove/", {"name": "Bob"})
    file = client.get(f"{company.keep_url}company.json").json()
    assert {"name": "Bob", "aliases": ["Boris"], "retired": True} in file["members"]
    copy = found(*file["games"], members=file["members"], money=file["money"])
    for one in (company, copy):
        assert list(members(client, one)) == ["Anna", "Vera"]
        assert debts(client, one) == [("Anna", "Bob", 6)]
        assert "Bob guest 1 1" in read(client, one)
    client.post(f"{company.keep_url}members/admit/", {"name": "Bob"})
    assert members(client, company)["Bob"] == ("Boris",)
