import html
import random
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from referee.preference.bidding import Auction, Barred
from referee.preference.calls import write_calls
from referee.preference.questions import Naming, Whisting
from referee.preference.rules import Rules
from scorekeeper.wording import sentences
from tests.app.pages import words, write
from tests.records import all_pass, ruling


def offered(page):
    return re.findall(r'name="say" value="([^"]+)"', page.text)


def handed_over(page):
    found = re.search(r'id="hand-over"[^>]* href="([^"]+)"', page.text)
    return found and {name: value for name, value in parse_qsl(urlsplit(html.unescape(found[1])).query) if name != "at"}


def test_every_reason_in_the_bidding_has_words():
    assert {*Barred, *Naming, *Whisting} <= set(sentences())


def test_first_hand_may_pass_or_bid_six_spades_or_misere_and_is_told_why_nothing_else(client):
    page = client.get("/auction/")
    assert set(offered(page)) == {"pass", "6S", "misere"}
    assert "First hand speaks" in words(page)
    assert "6♣ to 10NT No jumps" in words(page)
    assert "Blind calls This game’s rules have no blind play." in words(page)


def test_the_earlier_of_two_hands_may_say_here(client):
    page = client.get("/auction/", {"calls": "6S.6C", "say": "pass"})
    assert set(offered(page)) == {"pass", "here", "6D"}
    assert "Third hand is out of the bidding: a pass is final." in words(page)
    assert "Misère can only be a player’s first bid, and this player’s was 6♠." in words(page)


def test_back_takes_one_call_back_and_a_new_auction_all(client):
    assert 'name="calls" value="6S"' in client.get("/auction/?calls=6S.6C&undo=last").text
    assert 'name="calls" value=""' in client.get("/auction/?calls=6S.6C&undo=all").text


def test_without_a_game_the_convention_bidders_and_stage_are_chosen(client):
    page = client.get("/auction/", {"convention": "mailru", "stage": 2, "bidders": 2})
    assert set(offered(page)) == {"pass", "8S", "misere"}
    assert "Third hand" not in words(page)
    assert "Third hand" not in words(client.get("/auction/?game=preference&players=2"))


@pytest.mark.parametrize("convention", ["sochi", "classic", "mailru"])
def test_the_keys_are_exactly_the_calls_that_the_referee_allows(client, convention):
    chance = random.Random(convention)
    for jumps in (False, True) * 4:
        auction = Auction(Rules.read({"convention": convention, "jump_bids": jumps}), ("a", "b", "c"))
        while auction.turn:
            query = {"convention": convention, "jump_bids": jumps, "calls": write_calls(auction.calls)}
            page = client.get("/auction/", query)
            assert sorted(offered(page)) == sorted(map(str, auction.allowed))
            assert not re.search(r"None|-blind|-no-talon", words(page))
            auction = auction.say(chance.choice(auction.allowed))


def test_a_game_supplies_its_seats_exit_level_and_barred_player(client, start):
    game = start(all_pass(2, 3, 5, 0), ruling("looked-at-talon", "Vera"), players=4, convention="leningrad")
    page = client.get(f"{game.keep_url}auction/")
    assert "Gleb speaks" in words(page)
    assert "Dealer: Boris" in words(page)
    assert "Vera may not bid in this deal." in words(page)
    assert set(offered(page)) == {"pass", "7S", "misere"}


@pytest.mark.parametrize(
    ("calls", "fields"),
    [
        ("6S.6C.pass.here.pass", {"who": "p2", "lowest": "6C"}),
        ("pass.6S-blind.pass", {"who": "p3", "lowest": "6S", "blind": "on"}),
        ("pass.pass.misere", {"who": "p1", "lowest": "misere", "bid": "misere"}),
        ("misere.9S.pass.misere-no-talon.pass", {"who": "p2", "lowest": "misere", "bid": "misere", "no_talon": "on"}),
        ("misere.9S.pass.misere-no-talon.9-no-talon.pass", {"who": "p3", "lowest": "9S"}),
        ("pass.pass.pass", {"who": "all-pass"}),
        ("pass-blind.pass.pass", {"who": "all-pass", "blind": "on"}),
    ],
)
def test_the_result_is_handed_to_the_deal_form(client, start, calls, fields):
    page = client.get(f"{start(convention='classic').keep_url}auction/", {"calls": calls})
    assert handed_over(page) == {"dealer": "p1"} | fields


def test_another_dealer_moves_first_hand_and_is_handed_over(client, start):
    page = client.get(f"{start().keep_url}auction/", {"dealer": "p3", "calls": "6S.pass.pass"})
    assert handed_over(page) == {"dealer": "p3", "who": "p1", "lowest": "6S"}


def test_an_auction_that_outlives_its_deal_gives_the_next_one_neither_its_dealer_nor_its_result(client, start):
    game = start()
    old = client.get(f"{game.keep_url}auction/", {"calls": "6S.pass.pass"})
    write(client, game, who="p2", bid="6S", defence="whist:p3", taken=6)

    again = client.get(f"{game.keep_url}auction/", {"calls": "6S.pass.pass", "dealer": "p1", "at": old.context["at"]})
    assert "Dealer: Boris" in words(again)
    assert "No bid yet" in words(again)
    sheet = client.get(old.context["hand_over"], follow=True)
    assert sheet.context["given"] == "{}"
    assert "That was for an earlier deal" in words(sheet)


def test_a_watcher_follows_the_auction_but_gets_no_way_to_the_deal_form(client, start):
    game = start(players=["Anna", "<i>Boris</i>", "Vera"])
    page = client.get(f"/g/{game.watch_token}/auction/?calls=6S.pass.pass")
    assert "&lt;i&gt;Boris&lt;/i&gt; wins the bidding: 6♠" in page.text
    assert handed_over(page) is None
    assert game.keep_token not in page.text + client.get(f"/g/{game.watch_token}/questions/").text


def test_hearts_has_no_auction(client, start):
    assert client.get(f"{start(game='hearts', players=4).keep_url}auction/").status_code == 404


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("say=7H", "the next step is 6♣"),
        ("say=%00", "is not a contract"),
        ("convention=paris", "“paris” is not one of the choices for “Convention”."),
        ("stage=-1", "“-1” is not one of the choices"),
    ],
)
def test_a_wrong_call_or_choice_is_named_and_the_auction_stands(client, query, message):
    page = client.get(f"/auction/?calls=6S&{query}")
    assert message in words(page)
    assert "Second hand speaks" in words(page)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("won=7H&contract=7D", "No, 7♦ may not be named. 7♦ stands below the winning bid, which is 7♥."),
        ("won=7H&contract=8S", "Yes, 8♠ may be named."),
        ("won=6S&contract=misere", "No, misère may not be named."),
        ("won=misere&contract=9S", "Yes, 9♠ may be named."),
        ("won=misere&contract=9S", "Many tables forbid changing a misère"),
        ("won=6S&contract=misere&convention=classic&blind=on", "That cancels the doubling."),
        ("won=6S&contract=misere&convention=classic&blind=on&talon_taken=on", "only before taking the talon"),
    ],
)
def test_may_this_contract_be_named(client, query, answer):
    assert answer in words(client.get(f"/questions/?question=name&{query}"))


def test_the_whisters_are_told_what_they_owe_at_this_games_prices(client, start):
    game = start(convention="leningrad", whist_quotas=[4, 3, 2, 1, 0])
    page = words(client.get(f"{game.keep_url}questions/?contract=7H"))
    assert "Against 7♥ the defense must take 3 tricks." in page
    assert "Each missing trick costs 4 to the mountain." in page
    assert "Each trick taken earns 8 whists on the declarer." in page


def test_the_winners_bomb_and_blind_bid_go_on_to_the_whisters_question(client, start):
    game = start(all_pass(2, 3, 5), convention="classic")
    page = client.get(f"{game.keep_url}auction/?calls=6S-blind.pass.pass")
    address = html.unescape(re.search(r'href="([^"]+question=whist[^"]+)"', page.text)[1])
    assert "Each missing trick costs 8 to the mountain." in words(client.get(address))
