import csv
import json

from tests.app.pages import words
from tests.commands import call, call_on
from tests.copies.bringing import upload
from tests.printing import pages
from tests.tournaments.files import table, tournament_file
from tests.tournaments.pages import Night, misere

CUP = tournament_file(
    [table(Anna=40, Boris=-15, Vera=-25)],
    scoring={"by": "places", "places": {"3": [3, 2, 1]}},
    adjustments=[{"player": "Vera", "points": -1, "reason": "late"}],
)


def test_the_command_scores_a_tournament():
    assert json.loads(call("score", "-", "--json", stdin=CUP).stdout)["standings"] == [
        {"name": "Anna", "place": 1, "points": 3, "total": 40, "wins": 1, "rounds": 1},
        {"name": "Boris", "place": 2, "points": 2, "total": -15, "wins": 0, "rounds": 1},
        {"name": "Vera", "place": 3, "points": 0, "total": -25, "wins": 0, "rounds": 1},
    ]
    assert "1. Anna: 3 (sum of results: +40; wins: 1 of 1)" in call("score", "-", stdin=CUP).stdout


def test_the_protocol_has_the_standings_the_rule_the_judges_points_and_every_table(tmp_path):
    assert call("pdf", "-", "-o", tmp_path / "cup.pdf", stdin=CUP).returncode == 0
    [page] = pages((tmp_path / "cup.pdf").read_bytes())
    for line in ("3 Vera 1 −1 0 −25 0", "table of 3: 3 – 2 – 1", "number of wins", "Vera · late −1", "Boris −15 2"):
        assert line in page


def test_the_commands_store_list_and_export_a_tournament(tmp_path):
    link = json.loads(call_on(tmp_path, "import", "-", "--json", stdin=CUP).stdout)["keep"]
    assert link in call_on(tmp_path, "links").stdout
    exported = call_on(tmp_path, "export").stdout.encode()
    assert call("score", "-", "--json", stdin=exported).stdout == call("score", "-", "--json", stdin=CUP).stdout
    assert json.loads(call_on(tmp_path, "import", "-", "--json", stdin=exported).stdout)["keep"] == link


def test_the_cards_carry_the_rooms_link_and_each_tables_own(client):
    night = Night.start(client)
    poster, cards = (page.replace(" ", "") for page in pages(client.get(f"{night.url}cards.pdf").content))
    assert night.stored.watch_url in poster
    assert cards.index(night.card(1)) < cards.index("Table2") < cards.index(night.card(2))


def test_the_seating_lists_the_rounds_ahead(client):
    night = Night.start(client)
    [page] = pages(client.get(f"{night.url}seating.pdf").content)
    assert f"Round 3 Table 1 {night.overview.planned[1][0][0]}" in page


def test_the_csv_counts_only_finished_tables_and_keeps_names_as_text(client):
    night = Night.start(client, ["=SUM(A1)", "Boris", "Vera"])
    night.type_in(1, 1, 0, 0), night.give("=SUM(A1)", "1.5"), night.seat(), misere(client, night.game(2, 1))
    rows = list(csv.reader(client.get(f"{night.url}standings.csv").content.decode("utf-8-sig").splitlines()))
    assert rows[0][-3:] == ["Round 1", "Round 2", "From the judge"]
    assert rows[1] == ["1", "'=SUM(A1)", "1.5", "0", "1", "1", "0", "", "1.5"]


def test_a_leaver_is_marked_and_the_csv_shows_what_was_carried_into_the_final(client):
    final = {"tables": [table(Boris=10, Vera=-4, Gleb=-6)], "final": True}
    cup = tournament_file(
        [table(Anna=40, Boris=20, Vera=-25, Gleb=-35)], final, scoring={"carry": 0.5}, absent=["Anna"]
    )
    url = upload(client, cup).redirect_chain[-1][0]
    assert "4 Anna left" in words(client.get(f"{url}standings/"))
    assert "4 Anna left" in pages(client.get(f"{url}protocol.pdf").content)[0]
    rows = list(csv.reader(client.get(f"{url}standings.csv").content.decode("utf-8-sig").splitlines()))
    assert [(row[1], row[-1]) for row in rows[:2]] == [("Player", "Carried"), ("Boris", "10")]
