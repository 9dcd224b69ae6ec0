"""The pages that teach each game, and the sample games."""

import re

import pytest

from referee import replay
from referee.games import GAMES
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game
from tests.app.pages import words
from tests.app.test_claim import follow
from tests.printing import pages
from tests.records import hearts_round

TABLES = [(game, count) for game in GAMES for count in GAMES[game].seat_counts]


@pytest.mark.parametrize(("game", "count"), TABLES)
def test_every_table_is_taught_in_the_order_of_play(client, game, count):
    page = words(client.get("/how-to-play/", {"game": game, "players": count}))
    assert re.search("The goal.+The cards and the deal.+(A trick|Tricks).+(Scoring|The bullet).+The end", page)
    assert not re.search("[{}]|Not played here|Our default", page)


@pytest.mark.parametrize(
    ("set_up", "said", "unsaid"),
    [
        ({"game": "hearts", "players": 4}, ["Each gets 13 cards", "9♣ Anna", "Boris takes the trick"], ["J♦"]),
        ({"game": "hearts", "players": 2, "jack_of_diamonds": -10}, ["Anna takes the trick", "scores −10"], []),
        (
            {"game": "hearts", "moon": "none", "passes": ["none"], "rounds": 5},
            ["after 5 rounds"],
            ["moon", "pass three"],
        ),
        ({"game": "hearts", "players": 4, "removed": "9C KC 7C AH"}, ["throws the K♥"], ["9♣ Anna"]),
        ({"game": "bleaktrick"}, ["Each gets 12", "discards one", "Later Vera wins with 5"], []),
        ({"game": "bleaktrick", "players": 4, "threshold": 5}, ["Vera wins with 5 and gets"], ["discards", "Later"]),
        ({}, ["half-whist", "Anna: 2 to the pool", "Vera has no clubs, and wins with the 7♥"], ["dummy", "holds no"]),
        ({"players": 2}, ["dummy"], ["half-whist", "Vera"]),
        ({"players": 4, "convention": "rostov"}, ["dealer holds no cards", "fewest earns 5 whists"], ["of five"]),
    ],
)
def test_the_lesson_follows_the_games_own_rules_and_players(client, start, set_up, said, unsaid):
    page = words(client.get(start(**set_up).watch_url + "how-to-play/"))
    assert [text for text in said if text not in page] == []
    assert [text for text in unsaid if text in page] == []


def test_the_lesson_is_offered_on_the_first_round_and_in_a_sample(client, start):
    assert "how-to-play/" in client.post("/sample/hearts/", {"key": "1"}, follow=True).text
    assert "how-to-play/" in client.get(start(game="hearts").watch_url).text
    assert "how-to-play/" not in client.get(start(hearts_round(13, 6, 7), game="hearts").watch_url).text


@pytest.mark.parametrize(
    "set_up",
    [
        {"players": 5, "convention": "mailru", "five_seats": "code", "blind": True, "bombs": True, "half_whist": True},
        {"game": "hearts", "players": 4, "variant": "black-maria", "jack_of_diamonds": -10, "no_trick_bonus": -5},
        {"game": "bleaktrick", "rounds": 5, "target": 50},
    ],
)
def test_the_longest_lessons_print_on_one_sheet_of_the_shorter_paper(client, start, set_up):
    printed = client.get(start(**set_up).watch_url + "how-to-play.pdf?paper=letter", headers={"Accept-Language": "ru"})
    [page] = pages(printed.content)
    assert "Конец партии" in page


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_a_lawful_game_half_played(game):
    sheet = replay(KINDS[game].sample())
    assert (sheet.warnings, sheet.table.finished) == ([], False)
    assert sheet.table.deals > 1


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_and_its_rematch_leave_nothing_in_the_next_game(client, db, game):
    def offered():
        context = client.get(f"/new/{game}/").context
        return context["rules_form"].initial, context["names"]

    before = offered()
    client.post(f"/sample/{game}/", {"key": "1"})
    client.post(Game.objects.get().keep_url + "rematch/")
    assert Game.objects.count() == 2
    assert offered() == before


def test_bleaktricks_screen_says_what_to_take_out_and_what_the_threshold_means(client, start):
    page = words(client.get(start(game="bleaktrick").keep_url))
    assert "Take out the jacks, queens and kings" in page
    assert "Win a trick with 7 or lower" in page


def test_a_games_rules_leave_out_what_is_not_played_in_it(client, start):
    def rules(**set_up):
        return words(client.get(start(**set_up).keep_url + "rules/")).partition("All options")[0]

    assert not re.search(
        "Not played here|Hussar, for|bombs:|At a table of f|Stalingrad|dealer who sits out may", rules()
    )
    assert "Hussar, for two" in rules(players=2)
    assert "dealer who sits out may" in rules(players=4)
    assert "Stalingrad" in rules(stalingrad=True)
    assert not re.search("Black Maria|Jack of diamonds|Partners", rules(game="hearts"))


@pytest.mark.django_db
def test_a_lesson_teaches_the_game_that_it_then_starts(client):
    lesson = client.get("/how-to-play/", {"game": "preference", "players": 5, "convention": "rostov"})
    form = follow(client, lesson, "New game").context["rules_form"]
    taught = lesson.context["reader"].table(KINDS["preference"]).rules
    assert (form["convention"].value(), form["five_seats"].value()) == ("rostov", taught.five_seats)
