import io
import json
from itertools import combinations

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from referee import read_record
from scorekeeper.company.models import Summary
from scorekeeper.company.storage import summaries
from scorekeeper.storage import games, sheets, whole_games
from tests.app.pages import words
from tests.companies import END, owes
from tests.company.pages import correct, games_of, read
from tests.printing import pages
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, record

SEASONS = [
    owes("Boris", "Anna", 20, on="2025-08-31T22:00"),
    owes("Vera", "Anna", 19, on="2025-12-01"),
    owes("Anna", "Boris", 500, on="2026-03-13"),
]


def order(response, table="preference"):
    [league] = [league for league in response.context["leagues"] if league.kind.name == table]
    return [row[0].text for row in league.table.rows]


def test_whists_rank_preference_in_a_company_and_in_a_browsers_own_standings(client, found):
    company = found(*SEASONS)
    for game in games_of(company):
        client.get(game.watch_url)
    for address in (company.watch_url, f"{company.watch_url}standings/", "/company/"):
        response = client.get(address)
        assert order(response) == ["Boris", "Vera", "Anna"]
        assert "3 Anna 3 2 −153.7 −461" in words(response)
    assert "The balance, game by game" in words(response)


@pytest.mark.parametrize(
    ("sort", "names"),
    [("wins", "ABV"), ("-wins", "VBA"), ("name", "ABV"), ("-total", "AVB"), ("average", "BVA"), ("nonsense", "BVA")],
)
def test_a_table_sorts_by_any_column_either_way(client, found, sort, names):
    response = client.get(f"{found(*SEASONS).watch_url}standings/?preference={sort}")
    assert "".join(name[0] for name in order(response)) == names


def test_a_season_begins_in_the_companys_month_by_the_phones_clock(client, found):
    company = found(*SEASONS)
    assert "All time 2026 2025 Other dates" in read(client, company, "standings/")
    client.post(f"{company.keep_url}set-up/", {"name": "Fridays", "season_starts": 9})
    assert "All time 2025/26 2024/25 Other dates" in read(client, company, "standings/")
    season = "standings/?since=2025-09-01&until=2026-08-31"
    assert "Preference 2 games" in read(client, company, season)
    client.cookies["zone"] = "Europe%2FMoscow"
    assert "Preference 3 games" in read(client, company, season)


def test_the_records_name_their_holders_and_evenings(client, found):
    page = read(client, found(*SEASONS, record(misere("Vera", 0), END)), "standings/")
    assert "Best game Boris · 13 March 2026 +500" in page
    assert "Worst game Anna · 13 March 2026 −500" in page
    assert "Most wins in a row Anna 2" in page
    assert "Most misères made Vera 1" in page


def test_a_players_page_adds_up_his_contracts_and_miseres_under_all_his_names(client, found):
    def evening(name, tricks):
        deals = contract(name, "7H", tricks, Boris="whist"), misere(name, 0)
        return record(*deals, END, players=[name, "Boris", "Vera"])

    company = found(evening("Лёва", 7), evening("Лева", 6), members=[{"name": "Лёва", "aliases": ["Лева"]}])
    page = read(client, company, "player/?name=лева")
    assert "Place 1 Games 2 Wins 2" in page
    assert "Contracts 7 1/2 All 1/2" in page
    assert "Misères Bid 2 Made 2" in page
    assert "Wins in a row now 2" in page
    assert "Boris guest 2 2 0 +" in page
    assert client.get(f"{company.watch_url}player/?name=Nobody").status_code == 404


def test_every_kind_has_its_own_table_and_fractions_survive_the_cache(client, found):
    bleak = record(bleak_round("A9 B7 V10 A8 B9 V8 A10 B10 V9 A5 B8"), END, game="bleaktrick")
    hearts = record(hearts_round(26, 0, 0), adjustment(points={"Anna": "2.5"}), END, game="hearts")
    page = read(client, found(bleak, hearts), "player/?name=Anna")
    assert "Hearts Place 1 Games 1 Wins 1 Average 2.5" in page
    assert "Bleak cards 1 Points in those rounds −12" in page


def test_a_season_prints_as_a_pdf(client, found):
    response = client.get(f"{found(*SEASONS).watch_url}season.pdf?since=2025-01-01&until=2025-12-31&paper=letter")
    pages = PdfReader(io.BytesIO(response.content)).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "fridays-2025.pdf" in response["Content-Disposition"]
    assert (round(pages[0].mediabox.height), "Fridays · 2025" in text) == (792, True)
    assert "Anna 2 2 +19.5 +39 +39 ₽" in text
    assert "2026" not in text.replace(str(response.context["today"].year), "", 1)


@pytest.mark.parametrize("query", ["since=soon", "paper=a0"])
def test_a_pdf_of_no_known_period_or_paper_is_refused(client, found, query):
    assert client.get(f"{found().watch_url}season.pdf?{query}").status_code == 400


@pytest.mark.parametrize("page", ["", "standings/", "player/?name=Anna", "debts/", "games/"])
def test_more_games_need_no_more_queries_and_no_replay(client, found, monkeypatch, page):
    def queries(company):
        client.get(company.keep_url)
        with CaptureQueriesContext(connection) as made:
            read(client, company, page)
        return len(made)

    client.get("/")
    few, many = (found(*(owes("Anna", "Boris", whists) for whists in range(1, last))) for last in (3, 12))
    monkeypatch.setattr(sheets, "score", None)
    assert queries(many) == queries(few)


@pytest.mark.storage
@pytest.mark.parametrize("change", [{"version": 0}, {"format": summaries.FORMAT + 1}, None])
def test_a_summary_that_is_outdated_or_missing_is_made_again(client, found, change):
    company = found(*SEASONS)
    before = read(client, company, "standings/")
    Summary.objects.update(result="", counts="", **change) if change else Summary.objects.all().delete()
    assert read(client, company, "standings/") == before
    assert Summary.objects.exclude(result="").count() == 3


def test_the_browsers_standings_follow_a_correction(client, keep):
    game = keep(owes("Anna", "Boris", 5))
    client.get("/company/")
    correct(client, game, 8)
    assert "Boris 1 1 +8 +8" in words(client.get("/company/"))


def test_a_phones_copy_that_is_put_in_place_at_the_same_version_is_counted_anew(client, keep):
    copy, servers = keep(owes("Anna", "Boris", 5)), games.start(read_record(owes("Anna", "Boris", 8)))
    client.get("/company/")
    whole = whole_games.dump(servers, keeper=False)
    del whole["game"]["watch_token"]
    whole_games.put(whole, copy)
    assert "Boris 1 1 +8 +8" in words(client.get("/company/"))


def test_the_standings_open_while_no_summary_can_be_stored(client, keep, monkeypatch):
    def full(*_rows, **_options):
        raise OperationalError("database or disk is full")

    keep(owes("Anna", "Boris", 5))
    monkeypatch.setattr(Summary.objects, "bulk_create", full)
    assert "Boris 1 1 +5 +5" in words(client.get("/company/"))


def test_a_summary_changes_only_with_its_format_number(found):
    """If this fails, raise `summaries.FORMAT`: stored summaries were made the old way."""
    found(record(contract("Anna", "6S", 6, Boris="whist"), misere("Vera", 1), all_pass(0, 4, 6), END, stake=1))
    summary = Summary.objects.get()
    assert (summary.format, json.loads(summary.result), json.loads(summary.counts)["Anna"]) == (
        2,
        [
            "",
            ["Anna", 1, True, "236/3", 79, 7867],
            ["Boris", 2, False, "74/3", 25, 2467],
            ["Vera", 3, False, "-310/3", -104, -10334],
        ],
        {"bid.6": 1, "made.6": 1, "all_passes": 1, "clean_all_passes": 1},
    )


def test_the_chart_has_the_leader_however_little_he_played_and_the_pdf_owns_up_to_its_cuts(client, found):
    regulars = [f"Player{letter}" for letter in "ABCDEFGHI"]
    tables = [list(three) for three in combinations(regulars, 3)][::3]
    games = [owes(table[0], table[1], 10, players=table) for table in tables]
    company = found(*games, owes("PlayerA", "Zoe", 900, players=["PlayerA", "PlayerB", "Zoe"]))
    assert (
        ">Zoe<"
        in client.get(company.keep_url + "standings/").text.partition('class="drawing chart"')[2].partition("</svg>")[0]
    )
    printed = " ".join(pages(client.get(company.keep_url + "season.pdf").content))
    assert "whoever leads, and those who played most" in printed
    assert "met most often are listed: 28 of" in printed
