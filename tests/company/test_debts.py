import pytest

from scorekeeper.company.models import MoneyLine
from scorekeeper.storage import games
from tests.app.pages import stored, words
from tests.companies import opening, owes, paid
from tests.company.pages import correct, debts, games_of, pay, payment, read

pytestmark = pytest.mark.storage


@pytest.fixture
def company(found):
    return found(owes("Anna", "Boris", 100, on="2026-03-13T19:30"))


def test_paid_opens_with_the_whole_debt_and_takes_a_part(client, company):
    form = client.get(f"{company.keep_url}debts/paid/", {"payer": "Anna", "payee": "Boris", "currency": "₽"})
    assert float(form.context["form"]["amount"].value()) == 100
    pay(client, company, payment(client, company, "39,99"))
    assert debts(client, company) == [("Anna", "Boris", 60.01)]
    pay(client, company, payment(client, company, "60.01"))
    assert "Nobody owes anything." in read(client, company, "debts/")


def test_an_opening_balance_from_the_paper_years_stands_at_the_foot_of_the_ledger(client, company):
    pay(client, company, payment(client, company, "1 500 000", "Vera", note="since 1998"), "opening")
    assert debts(client, company) == [("Anna", "Boris", 100), ("Vera", "Boris", 1_500_000)]
    page = read(client, company, "debts/")
    assert page.index("13 March 2026") < page.index("since 1998")


def test_a_double_tap_records_one_payment(client, company):
    fields = payment(client, company, "10")
    assert [pay(client, company, fields).status_code for _tap in range(2)] == [302, 302]
    assert debts(client, company) == [("Anna", "Boris", 90)]


def test_a_second_phone_is_asked_before_it_records_the_same_payment(client, other_phone, company):
    mine, theirs = payment(client, company, "10"), payment(other_phone, company, "10")
    pay(other_phone, company, theirs)
    asked = pay(client, company, mine)
    assert "perhaps on another phone: Paid: Anna → Boris, 10" in words(asked)
    assert debts(client, company) == [("Anna", "Boris", 90)]
    for _tap in range(2):
        assert pay(client, company, mine | {"despite": asked.context["theirs"].pk}).status_code == 302
    assert debts(client, company) == [("Anna", "Boris", 80)]


def test_a_payment_between_two_others_raises_no_question(client, other_phone, company):
    mine = payment(client, company, "10")
    pay(other_phone, company, payment(other_phone, company, "10", "Vera"), "opening")
    assert pay(other_phone, company, payment(other_phone, company, "10", "Vera")).status_code == 302
    assert pay(client, company, mine).status_code == 302


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"amount": "0"}, "must be above zero"),
        ({"amount": "1.005"}, "two decimals at most"),
        ({"amount": "1.500"}, "could mean 1500 or 1.50."),
        ({"amount": "$5"}, "is not in the currency “₽”"),
        ({"amount": "ten"}, "“ten” is not a number."),
        ({"amount": ""}, "This field is required."),
        ({"payee": "Anna"}, "Anna is on both sides."),
        ({"payee": "Nobody"}, "Choose one."),
        ({"day": "0001-01-01"}, "Enter a valid date."),
        ({"day": "03/04/2026"}, "Enter a valid date."),
        ({"currency": "x" * 13}, "too long"),
    ],
)
def test_a_faulty_payment_says_why_and_keeps_what_was_typed(client, company, fields, text):
    response = pay(client, company, payment(client, company, "10", note="by the lift") | fields)
    assert text in words(response)
    assert 'value="by the lift"' in response.text
    assert not MoneyLine.objects.exists()


def test_a_payment_is_undone_and_restored_and_stays_in_the_ledger(client, found):
    company = found(money=[opening("Anna", "Boris", 100), paid("Anna", "Boris", 30)])
    line = f"{company.keep_url}debts/{company.money.get(type='paid').pk}"
    for _tap in range(2):
        client.post(f"{line}/undo/")
    assert debts(client, company) == [("Anna", "Boris", 100)]
    assert "Payment · undone Anna → Boris 30" in read(client, company, "debts/")
    client.post(f"{line}/restore/")
    assert debts(client, company) == [("Anna", "Boris", 70)]


def test_correcting_an_old_deal_corrects_the_debt_and_shows_that_it_did(client, company):
    [game] = games_of(company)
    correct(client, game, 70)
    assert debts(client, company) == [("Anna", "Boris", 70)]
    for page in ("", "debts/"):
        assert "The game of 13 March 2026 was corrected Boris +100 ₽ +70 ₽ Anna −100 ₽ −70 ₽" in read(
            client, company, page
        )
    assert client.get(f"{company.watch_url}debts/").text.count(game.watch_url) == 2


def test_a_change_that_moves_no_money_is_no_correction(client, company):
    [game] = games_of(company)
    correct(client, game, "100.001")
    assert "corrected" not in read(client, company, "debts/")


def test_a_reopened_or_deleted_game_leaves_the_debts_and_says_so(client, company):
    [game] = games_of(company)
    games.set_deleted(game, True)
    assert (debts(client, company), "· deleted" in read(client, company, "debts/")) == ([], True)
    games.set_deleted(game, False)
    client.post(f"{game.keep_url}reopen/", {"uid": stored(game).last_uid, "base": stored(game).rows[-1].stamp})
    assert (debts(client, company), "· reopened" in read(client, company, "debts/")) == ([], True)


def test_a_game_that_is_taken_out_can_be_put_back_and_a_watcher_no_longer_sees_it(client, other_phone, company):
    [game] = games_of(company)
    client.post(f"{company.keep_url}games/{game.pk}/take-out/")
    assert debts(client, company) == []
    assert "taken out of the group" in read(client, company, "debts/")
    assert game.keep_url in client.get("/").text
    assert not any("/g/" in other_phone.get(company.watch_url + page).text for page in ("", "debts/", "games/"))
    client.post(f"{company.keep_url}games/{game.pk}/put-back/")
    assert debts(client, company) == [("Anna", "Boris", 100)]


def test_one_players_ledger_has_only_his_lines(client, found):
    company = found(owes("Anna", "Boris", 5), money=[paid("Vera", "Boris", 7, note="taxi")])
    assert "taxi" in read(client, company, "debts/?name=vera")
    assert "taxi" not in read(client, company, "debts/?name=Anna")


def test_paid_undo_back_paid_records_the_payment(client, company):
    fields = payment(client, company, "100")
    pay(client, company, fields)
    client.post(f"{company.keep_url}debts/{company.money.get().pk}/undo/")
    assert [pay(client, company, fields).status_code for _tap in range(2)] == [302, 302]
    assert (debts(client, company), company.money.count()) == ([], 1)


@pytest.mark.parametrize(("amount", "currency"), [("60", "RUB"), ("60", ""), ("60 руб", "")])
def test_a_payment_takes_the_currency_of_its_debt(client, company, amount, currency):
    pay(client, company, payment(client, company, amount, currency=currency))
    assert (debts(client, company), company.money.get().currency) == ([("Anna", "Boris", 40)], "₽")


def test_with_debts_in_two_currencies_a_payment_must_name_one(client, found):
    company = found(owes("Anna", "Boris", 5), owes("Anna", "Boris", 5, currency="€"))
    assert "Say which currency: €, ₽." in words(pay(client, company, payment(client, company, "5", currency="")))


@pytest.mark.parametrize(
    ("fields", "question"),
    [
        ({"amount": "1000"}, "The debt is only 100 ₽"),
        ({"currency": "€"}, "There is no such debt"),
        ({"payer": "Boris", "payee": "Anna"}, "There is no such debt"),
    ],
)
def test_a_payment_far_above_the_debt_is_questioned_and_then_recorded_once(client, company, fields, question):
    fields = payment(client, company, "100") | fields
    asked = pay(client, company, fields)
    assert (question in words(asked), company.money.count()) == (True, 0)
    meant = fields | {"meant": asked.context["key"]}
    assert pay(client, company, meant | {"amount": "9000"}).status_code == 200
    assert [pay(client, company, meant).status_code for _tap in range(2)] == [302, 302]
    assert company.money.count() == 1


def test_a_game_that_is_deleted_by_its_own_link_is_news_at_the_top_of_the_ledger(client, other_phone, found):
    company = found(owes("Anna", "Boris", 100, on="2020-03-13"), owes("Anna", "Boris", 7, on="2020-04-01"))
    other_phone.post(f"{games_of(company)[0].keep_url}delete/")
    assert "The game of 13 March 2020 was deleted Boris +100 ₽" in words(client.get(company.watch_url))
    assert client.get(f"{company.watch_url}debts/").context["page"][0].state == "deleted"


def test_an_erased_game_stays_in_the_ledger_and_a_keeper_can_keep_its_debt(client, other_phone, company):
    [game] = games_of(company)
    other_phone.post(f"{game.keep_url}delete/")
    other_phone.post(f"{game.keep_url}erase/")
    assert other_phone.get(game.keep_url).status_code == 404
    assert "The game of 13 March 2026 was erased Boris +100 ₽" in words(client.get(company.watch_url))
    assert "(13 March 2026) · erased Boris +100 ₽ Anna −100 ₽ Keep the debt" in read(client, company, "debts/")
    assert "The game of 13 March 2026 was erased" in read(client, company, "games/")
    for _tap in range(2):
        client.post(f"{company.keep_url}debts/erased/{company.erased_games.get().pk}/keep/")
    assert debts(client, company) == [("Anna", "Boris", 100)]


def test_correcting_a_debt_away_before_erasing_the_game_hides_nothing(client, other_phone, company):
    [game] = games_of(company)
    correct(other_phone, game, "0.001")
    for step in ("delete", "erase"):
        other_phone.post(f"{game.keep_url}{step}/")
        assert "was corrected Boris +100 ₽" in read(client, company, "debts/")
