import html
import re
from contextlib import suppress

import pytest

from referee.games import GAMES
from referee.hearts.rules import LAYOUTS
from referee.preference.rules import CONVENTIONS
from referee.reasons import Refusal
from scorekeeper.games.kind import KINDS, chapters
from scorekeeper.games.preference.rulebook import lesson
from scorekeeper.rulebook import glossary, search
from scorekeeper.rulebook.parts import Chapter, Rule, Source
from tests.app.pages import words
from tests.records import sheet

PAGES = ("rules/", "rules/glossary/", "rules/conventions/", "rules/bullet/")
# These name the evening's terms, which the page states in its heading and its list of options.
TERMS = ("stake", "currency", "whole_units", "minutes")
NEEDS = {"ends": {"deals": 24}, "deals": {"ends": "deals", "deals": 24}}
OTHER_VALUES = {
    "pool": 33,
    "whist_quotas": [4, 3, 2, 1, 0],
    "all_pass_prices": [3, 7],
    "all_pass_exit": [7, 8],
    "refused_talon": 2,
    "pool_prize": 300,
    "mountain_prize": 200,
    "deals": 12,
    "flat_consolation": 15,
    "queen_points": 26,
    "removed": "2S 2C 2D 2H",
    "passes": ["scatter"],
    "target": 55,
    "rounds": 6,
    "sun": 39,
    "threshold": 4,
    "card_points": [20, 9, 8, 7, 6, 5, 4, 3, 2, 0],
}


def other_values(game, name):
    usual = getattr(sheet(game=game, players=4).table.rules, name)
    if isinstance(usual, bool):
        return [not usual]
    return [value for value in KINDS[game].options[name].choices if value != usual] or [OTHER_VALUES[name]]


@pytest.mark.parametrize(("game", "count"), [(game, count) for game in GAMES for count in GAMES[game].seat_counts])
def test_the_examples_of_the_rules_and_the_lesson_can_be_played_under_any_option(game, count):
    kind = KINDS[game]
    changes = [{name: value} for name in kind.options if name not in TERMS for value in other_values(game, name)]
    tables = []
    for change in changes:
        with suppress(Refusal):  # not for this number of players
            tables.append(sheet(game=game, players=count, **NEEDS.get(*change, {}) | change).table)
    assert len(tables) > len(changes) / 2
    assert all(chapters(table) and list(kind.lesson(table)) for table in tables)


def text_of(game, **rules):
    book = chapters(sheet(game=game, players=4, **rules).table)
    return [(part.title, part.text, getattr(part, "rows", ())) for chapter in book for part in chapter.parts]


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES for name in KINDS[game].options if name not in TERMS]
)
def test_every_value_of_every_option_changes_what_the_rules_say(game, name):
    for value in other_values(game, name):
        base = NEEDS.get(name, {})
        assert text_of(game, **base | {name: value}) != text_of(game, **base)


@pytest.mark.parametrize(("game", "count"), [(game, count) for game in GAMES for count in GAMES[game].seat_counts])
def test_every_table_has_its_rules_and_all_its_infractions(client, game, count):
    page = words(client.get("/rules/", {"game": game, "players": count}))
    assert not re.search("[{}]", page)
    for name in KINDS[game].rulings.keys() - {"other"}:
        assert str(KINDS[game].infractions[name]) in page


def test_prices_are_those_of_the_chosen_convention_and_table(client):
    assert "Each undertrick: to the mountain 2 4 6 8 10" in words(client.get("/rules/"))
    assert "Each undertrick: to the mountain 4 8 12 16 20" in words(client.get("/rules/?convention=leningrad"))
    assert "for an undertrick: whists 10 10 10 10 10" in words(client.get("/rules/?convention=rostov"))
    assert "52 for a nine" in words(client.get("/rules/?players=4"))


@pytest.mark.parametrize("count", LAYOUTS)
def test_hearts_is_laid_out_for_the_number_of_players(client, count):
    page = words(client.get("/rules/", {"game": "hearts", "players": count}))
    assert f"Each gets {LAYOUTS[count].cards_each} cards" in page
    assert f"{LAYOUTS[count].points} in a round" in page


def test_a_game_shows_its_own_prices_and_marks_its_house_rules(client, start):
    page = words(client.get(start(responsibility="half", pool=10).watch_url + "rules/?convention=leningrad"))
    assert "Sochi · pool 10" in page
    assert "House rules Responsibility: Half (usually: Full)" in page
    assert "whisters miss: to the mountain 1 2 3 4 5 Tricks owed 4 2 1 1 1 House rule" in page
    assert "House rule" not in words(client.get(start(pool=10).watch_url + "rules/"))


def test_the_rules_follow_a_latecomer_and_a_new_pool(client, start):
    game = start({"type": "join", "player": "Gleb"}, {"type": "new-pool", "pool": 31})
    page = words(client.get(game.keep_url + "rules/"))
    assert "everyone has 31 in the pool" in page
    assert "52 for a nine" in page


def test_rules_say_in_words_who_stands_behind_them(client):
    page = words(client.get("/rules/"))
    assert "the dealer holds no cards. Not played here Rulebook" in page
    assert "even one who passed. Varies by table" in page
    assert "everyone else’s as it was. Our default" in page
    assert "moves on as usual. Varies by table" in page
    assert "same player deals again. Rulebook" in words(client.get("/rules/?convention=mailru"))
    assert "Bombs: No" in page
    assert "blind doubling included. Not played here" in page


def test_bleaktricks_points_table_is_ours_and_its_threshold_the_publishers():
    parts = {part.title: part for chapter in chapters(sheet(game="bleaktrick").table) for part in chapter.parts}
    assert parts["Points table"].source is Source.OURS
    assert parts["Threshold: 7"].source is Source.PUBLISHER


@pytest.mark.parametrize(
    "set_up",
    [
        {"pool": 1, "all_pass_exit": [10], "whist_quotas": [0] * 5, "all_pass_prices": [0], "count_down": True},
        {"players": 2, "convention": "rostov", "hussar_divided": False, "stake": "0.5", "currency": "<b>{x}"},
        {"players": 5, "convention": "mailru", "ends": "time", "minutes": 30},
        {"game": "hearts", "players": 4, "partners": True, "target": 1, "sun": 0},
        {"game": "bleaktrick", "threshold": 1, "card_points": [0] * 10},
    ],
)
def test_odd_tables_get_every_page_and_a_watcher_never_sees_the_keepers_link(client, start, set_up):
    game = start(**set_up)
    for page in (*PAGES, "rules/?q=trick", "rules/?game=hearts"):
        response = client.get(game.watch_url + page)
        assert response.status_code == 200
        assert game.keep_token not in response.text
        assert "<b>{x}" not in response.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=chess", "“chess” is not known"),
        ("convention=paris", "“paris” is not known"),
        ("game=bleaktrick&players=6", "it must be from 3 to 4"),
        ("players=many", "“many” is not a number"),
    ],
)
def test_an_impossible_table_is_named_and_the_usual_rules_are_shown(client, query, cause):
    page = words(client.get(f"/rules/?{query}"))
    assert cause in page
    assert "All options" in page


def test_a_search_covers_the_three_games_and_the_glossary(client):
    page = words(client.get("/rules/", {"q": "REVOKES", "game": "hearts"}))
    assert "Glossary: 1 · Hearts: 1 · Preference: 2 · Bleaktrick: 1" in page


def test_a_search_in_a_game_finds_its_prices_and_leads_to_the_chapter(client, start):
    response = client.get(start(convention="leningrad").watch_url + "rules/", {"q": "misere mountain"})
    assert "or else 20 to the mountain" in words(response)
    assert "<mark>Misère</mark>" in response.text
    link = html.unescape(re.search(r'href="([^"]+)#end"', client.get("/rules/?q=settle+stake").text)[1])
    assert '<details id="end" open>' in client.get(link).text


@pytest.mark.parametrize("query", ["<script>alert(1)</script>", "???", "\x00", "я" * 5000])
def test_a_search_that_finds_nothing_says_so(client, query):
    response = client.get("/rules/", {"q": query})
    assert "Nothing was found" in words(response)
    assert "<script>alert" not in response.text


@pytest.mark.parametrize(("query", "hits"), [("ПРИКУП", 1), ("втемную", 1), ("Взятками", 1), ("мизер", 0), ("1", 0)])
def test_a_russian_search_ignores_case_endings_and_the_dots_on_yo(query, hits):
    book = [Chapter("", "", [Rule("Игра втёмную", ["Без прикупа, 10 взяток и одна взятка."])])]
    assert len(search.find(book, search.terms_of(query))) == hits


def test_the_glossary_is_sorted_by_the_translated_terms(monkeypatch):
    monkeypatch.setattr(glossary, "TERMS", [(term, "") for term in ("Пуля", "ёрш", "Жлобский", "висты", "Гора")])
    monkeypatch.setattr(glossary.BaseKind, "all", dict)
    assert [entry.title for entry in glossary.glossary()] == ["висты", "Гора", "ёрш", "Жлобский", "Пуля"]


def test_the_conventions_stand_side_by_side(client):
    page = words(client.get("/rules/conventions/"))
    assert "Sochi Leningrad Rostov Classic Mail.ru" in page
    assert "Consolation for an undertrick: whists 2 4 10 2 2" in page
    assert "Whist: Gentleman’s No Yes Yes No No" in page
    assert "Jump bids: No" in page.partition("The same in all of them")[2]
    assert "only second-hand" in page


def test_the_codes_rulings_are_listed_with_their_articles_and_our_readings(client):
    page = words(client.get("/rules/?convention=sport"))
    assert page.rindex("Infractions by the Code") < page.rindex("Infractions and penalties")
    assert "A look at a turned trick · 3.9.11.2, 3.9.12" in page
    assert "the quota is judged on the real tricks. Our default" in page
    assert "only second-hand" in page


def test_the_rules_of_hearts_follow_the_variant_and_a_player_who_has_left(client, start):
    game = start({"type": "leave", "player": "Egor"}, game="hearts", players=6, variant="spot", removed="2S 2C 2D 2H")
    page = words(client.get(game.keep_url + "rules/"))
    assert "Take out 2♣, 2♦" in page
    assert "That makes 117 in a round" in page
    assert client.post(game.keep_url + "rematch/", follow=True).status_code == 200


def test_a_newcomer_is_walked_from_the_figures_to_the_result(client):
    response = client.get("/rules/bullet/")
    assert "Anna would have “2.8”, which means 8." in words(response)
    assert "Boris: 6 whists on Anna, 3 tricks at 2" in words(response)
    assert "Who pays whom" in words(response)
    assert "Boris: 12 whists on Anna, 3 tricks at 4" in words(client.get("/rules/bullet/?convention=leningrad"))


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_example_game_breaks_no_rule(convention):
    assert lesson.example_game(sheet(convention=convention).table.rules).warnings == []
