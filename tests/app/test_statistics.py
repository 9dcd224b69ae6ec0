import pytest

from referee import read_record
from scorekeeper.storage import games
from tests.app.pages import words
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, record

pytestmark = pytest.mark.django_db
END = {"type": "end"}


def play(client, *entries, on="2026-03-13T19:30", record_id="", **set_up):
    game = games.start(read_record(record(*entries, **set_up) | {"started_at": on, "id": record_id}))
    client.get(game.watch_url)
    return game


def anna_wins(whists):
    return adjustment(whists={"Anna": {"Boris": whists}}), END


def test_a_preference_game_shows_contracts_miseres_whists_and_all_passes(client):
    sixes = [contract("Anna", "6S", tricks, Boris="whist", Vera="pass") for tricks in (6, 5, 8)]
    game = play(client, *sixes, misere("Vera", 2), all_pass(0, 3, 7), all_pass(1, 4, 5))
    page = words(client.get(f"{game.watch_url}statistics/"))
    assert "Player 6 All Anna 2/3 2/3 Boris – –" in page
    assert "Vera 1 0 2" in page
    assert "Half-whists Anna 0 0 0 Boris 2 1 0" in page
    assert "Clean Anna 2 1 0.5 1 Boris 2 7 3.5 0" in page


@pytest.mark.parametrize(
    ("kind", "entries", "text"),
    [
        ("hearts", [hearts_round(26, 0, 0), hearts_round(0, 20, 6)], "Clean rounds Anna 1 1 1 Boris 1 0 0"),
        ("bleaktrick", [bleak_round("A9 B7 V10 A8 B9 V8 A10 B10 V9 A5 B8")], "Tricks Anna 1 −12 4 Boris 0 0 4"),
        ("preference", [], "Nothing has been played yet."),
    ],
)
def test_each_game_counts_its_own_things(client, kind, entries, text):
    assert text in words(client.get(f"{play(client, *entries, game=kind).keep_url}statistics/"))


def test_the_company_has_a_table_for_each_kind_of_finished_game(client, start):
    later = play(client, *anna_wins(5), on="2026-03-20", stake=2, currency="€")
    play(client, *anna_wins(30))
    play(client, hearts_round(20, 3, 3), END, game="hearts")
    play(client, all_pass(10, 0, 0))
    games.set_deleted(play(client, *anna_wins(900)), True)
    start(*anna_wins(700))  # another browser's
    response = client.get("/company/")
    page = words(response)
    assert "Anna 2 2 +17.5 +35 +10 €" in page
    assert "20 March 2026 Anna +5 (+35)" in page
    assert "Anna 2 : 0 Boris" in page
    assert "1 Boris 1 1 3 1 Vera 1 1 3 3 Anna 1 0 20" in page
    assert "1 game in progress is not counted." in page
    assert later.keep_token not in response.text


def test_a_game_and_its_copies_count_once_by_the_one_that_went_furthest(client):
    for entries in ([all_pass(0, 5, 5), misere("Anna", 0), END], [all_pass(10, 0, 0), END], []):
        play(client, *entries, record_id="friday", on="2026-03-13T19:00:00.123456")
    page = words(client.get("/company/"))
    assert "Anna 1 1 +" in page
    assert "in progress" not in page


def test_a_period_includes_both_its_days_in_the_phones_time_zone(client):
    for whists, on in [(1, "2026-02-28T20:00"), (2, "2026-02-28T22:00"), (4, "2026-03-31T20:59"), (8, "2026-04-01")]:
        play(client, *anna_wins(whists), on=on)
    client.cookies["zone"] = "Europe%2FMoscow"
    assert "Anna 2 2 +3 +6" in words(client.get("/company/?since=2026-03-01&until=2026-03-31"))


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("since=soon", "Enter a valid date."),
        ("since=2026-05-01&until=2026-04-01", "The last day comes before the first."),
        ("since=0001-01-01&until=9999-12-31", "no finished game in this period"),
    ],
)
def test_an_odd_period_gets_a_clear_answer(client, query, text):
    assert text in words(client.get(f"/company/?{query}"))


@pytest.mark.parametrize(("page", "queries"), [("/company/", 1), ("/data/backup.json", 6)])
def test_more_games_need_no_more_queries(client, django_assert_num_queries, page, queries):
    for whists in range(1, 6):
        play(client, *anna_wins(whists))
    client.get(page)
    with django_assert_num_queries(queries):
        client.get(page)
