"""Disputes at a table that plays by the Preference Code."""

import re

import pytest

from tests.app.pages import stored, words, write
from tests.app.test_disputes import RulingFields, hear, last, post, tap
from tests.records import contract, ruling

CODE = [
    ("Revoke|In the same|Vera", "stays on the table.*3.9.16.1", ruling("revoke", "Vera", by="code")),
    ("Revoke|Later|Vera", "are replayed.*3.9.16.2", ruling("revoke", "Vera", in_play=True)),
    ("Revoke|By the rulebook|Vera|5", "rulebook sets no penalty for", ruling("revoke", "Vera", mountain={"Vera": 5})),
    ("Cards shown|Vera", "first legal chance.*3.9.14, 3.9.15", ruling("showed-cards", "Vera", by="code")),
    ("A lead out|A defender|Vera", "order or forbid that suit", ruling("lead-out-of-turn", "Vera", by="code")),
    ("A lead out|The declarer|Vera", "when a defender asks", ruling("lead-out-of-turn", "Vera", by="code")),
    ("A lead out|It is an all|Vera", "all the remaining tricks", ruling("lead-out-of-turn", "Vera", in_play=True)),
    ("A look at a turned|Another|Anna", "nobody gains.*Our reading", ruling("looked-at-trick", "Anna", in_play=True)),
    ("Wrong number|During|Gleb", "always fails", ruling("wrong-card-count", "Gleb", in_play=True)),
    (
        "Wrong number|During|By the rulebook|The declarer|Vera|7♦",
        "Vera: 8 to the mountain",
        ruling("wrong-card-count", "Vera", bid="7D", dealer="Anna"),
    ),
    ("Declarer refuses|Vera|8♣", "564 whists.*3.4.4", ruling("refused-to-play", "Vera", bid="8C", in_play=True)),
    (
        "Declarer refuses|Vera|Misère",
        "Vera: 20 to the mountain.*Our reading",
        ruling("refused-to-play", "Vera", bid="misere", dealer="Anna"),
    ),
    ("Wrong suit|At once|Vera", "costs nothing.*3.4.7", ruling("misnamed-suit", "Vera", by="code")),
    ("Wrong suit|After a pause|Vera", "only to a higher level", ruling("misnamed-suit", "Vera", by="code")),
    ("Wrong suit|After some|Vera|8♣", "564 whists", ruling("misnamed-suit", "Vera", bid="8C", by="code")),
    ("A bid out|Vera", "if the offender becomes declarer.*3.3.18", ruling("bid-out-of-turn", "Vera", by="code")),
    ("A bid off|Vera", "made sufficient.*3.3.8", ruling("bid-off-ladder", "Vera", by="code")),
    ("A look at another|Vera", "no penalty.*3.2.22", ruling("looked-at-cards", "Vera", by="code")),
    ("Misdeal|No cut", "a warning the first time.*3.2.17", ruling("misdeal", "Anna", by="code")),
]


@pytest.mark.parametrize(("taps", "said", "entry"), CODE, ids=[case[0] for case in CODE])
def test_the_codes_ruling_comes_first_with_its_article(client, start, taps, said, entry):
    game = start(players=4, penalties="code")
    page = hear(client, game, *taps.split("|"))
    assert re.search(said, words(page).partition("The rule ")[0])
    assert post(client, page).status_code == 302
    assert last(game) == entry


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        ("Revoke|After the cards", "no revoke can be claimed.*3.9.17"),
        ("A lead out|The trick is complete", "costs nothing"),
        ("A look at a turned|The last trick", "costs nothing"),
        ("Advice|An onlooker", "nearest opponent names the card.*3.9.20"),
    ],
)
def test_a_ruling_with_nothing_to_write_offers_nothing_to_write(client, start, taps, said):
    page = hear(client, start(penalties="code"), *taps.split("|"))
    assert re.search(said, words(page).partition("The rule ")[0])
    assert RulingFields(page).action is None


def test_a_second_misdeal_is_priced_and_passes_the_deal_on(client, start):
    game = start(ruling("misdeal", "Anna"), penalties="code")
    post(client, hear(client, game, "Misdeal", "No cut", "5"))
    table = stored(game).table
    assert (table.bullet.mountain["Anna"], table.dealer, table.deals) == (5, "Boris", 0)


def test_a_look_at_a_talon_that_stays_closed_costs_all_ten_tricks(client, start):
    game = start(convention="rostov", penalties="code")
    post(client, hear(client, game, "A look at the talon", "Vera"))
    assert "If all pass, Vera takes all ten tricks" in words(client.get(game.keep_url))


def test_under_the_rulebook_the_code_is_offered_before_the_tables_own_price(client, start):
    assert re.search(
        "By the Preference Code 3.9.16.1, 3.9.16.2, 3.9.17 With an agreed penalty",
        words(hear(client, start(), "Revoke")),
    )


def test_a_ruling_in_play_stands_on_every_phone_until_its_deal_explains_it(client, start):
    game = start(ruling("revoke", "Boris", in_play=True))
    for address in (game.keep_url, game.watch_url):
        assert "Boris: revoke (Code 3.9.16.2)" in words(client.get(address))
    write(client, game, who="p2", bid="6S", defence="whist:p3", taken=6)
    assert "Boris: revoke (Code" not in words(client.get(game.keep_url))
    explained = "Boris revoked, so Vera gets one trick from that side (Code 3.9.16.2)"
    assert explained in words(client.get(f"{game.keep_url}deals/"))
    assert explained in client.get(f"{game.keep_url}record.csv").text


def test_editing_a_ruling_in_play_keeps_it_in_play(client, start):
    game = start(ruling("revoke", "Boris", in_play=True), contract("Boris", "6S", 6, Vera="whist"))
    post(client, client.get(f"{game.keep_url}deals/{stored(game).rows[0].uid}/"), offender="p3")
    assert stored(game).table.bullet.whists["Vera", "Boris"] == 6


def test_with_no_game_open_the_sport_convention_rules_by_the_code(client, db):
    assert "3.9.16.2" in words(tap(client, "/referee/", "Sport", "Revoke", "Later"))


def test_the_result_says_that_a_ruling_still_waits_for_its_deal(client, start):
    game = start(contract("Boris", "6S", 6, Vera="whist"), ruling("revoke", "Boris", in_play=True))
    assert "counts only once its deal is entered" in words(client.get(f"{game.keep_url}result/"))


def test_a_contract_that_fails_for_a_wrong_count_is_not_listed_as_made(client, start):
    game = start(ruling("wrong-card-count", "Boris", in_play=True), contract("Boris", "6S", 7, Vera="whist"))
    assert "Boris: 6♠ two down" in words(client.get(game.keep_url))
