import re

import pytest

from referee.hearts.play import HeartsAllowed, HeartsDuty
from referee.play import Allowed, Illegal, Takes, Undealable
from referee.preference.play import Talon
from referee.tricks import Duty, Misdealt
from scorekeeper.wording import sentences
from tests.app.pages import words


def slots(page):
    return dict(re.findall(r'type="hidden" name="(trick|card|hand|into)" value="([^"]*)"', page.text))


def tap(client, *taps, **set_up):
    """Cards, and the names of slots."""
    state = {}
    for key in taps:
        page = client.get("/play/", set_up | state | {"into" if key.islower() else "pick": key})
        state = slots(page)
    return page


def test_every_reason_in_play_has_words():
    codes = (Allowed, Illegal, Takes, Undealable, Duty, Misdealt, Talon, HeartsAllowed, HeartsDuty)
    assert {reason for code in codes for reason in code} <= set(sentences())


def test_taps_fill_the_trick_then_the_card_then_the_hand(client):
    page = tap(client, "AS", "KS", "9D", "8H", "7C", trumps="H")
    assert slots(page) == {"trick": "AS.KS", "card": "9D", "hand": "7C.8H", "into": "hand"}
    assert "Not allowed. 9♦ may not be played. A hand with no ♠ must play a trump (♥) if it holds one." in words(page)
    assert "Allowed instead: 8♥" in words(page)


def test_a_second_tap_takes_a_card_out(client):
    assert slots(tap(client, "AS", "AS", "KS", "card", "9D", "8H", "8H", trumps="H"))["hand"] == ""


def test_another_card_of_the_hand_can_be_tried(client):
    page = tap(client, "AS", "KS", "9D", "8H", "card", "8H", trumps="H")
    assert (slots(page)["card"], slots(page)["hand"]) == ("8H", "9D")
    assert "The trick goes to whoever played 8♥. 8♥ is the highest trump" in words(page)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("trick=AS&card=7S", "Choose the trumps."),
        ("trumps=NT&trick=AS&card=7S", "Allowed. 7♠ follows suit."),
        ("trumps=NT&trick=AS&card=7H", "Allowed with the hand shown. The hand has no ♠"),
        ("trumps=H&trick=AS&hand=7H.8C.9H", "This hand may play: 7♥, 9♥"),
        ("trumps=talon&players=3&trick=AS.7S.9S&card=8S", "whoever played 9♠"),
        ("trumps=talon&players=4&trick=AS.7S.9S&card=8S", "whoever played A♠"),
        ("game=hearts&card=2H&hand=QS", "Hearts are not broken yet"),
        ("game=hearts&card=2H&hand=QS&moment=broken", "Allowed. Hearts are broken"),
        ("game=hearts&card=2C&moment=first&players=2", "2♣ is not in this game’s deck."),
        ("game=hearts&card=3C&moment=first", "The first trick must be led with 2♣."),
        ("game=hearts&trick=2C&card=QS&hand=3D&moment=first&first_trick_ban=on", "Not allowed."),
        ("game=bleaktrick&players=3&trick=AS.2S&card=10H", "whoever played 2♠"),
    ],
)
def test_the_answer_and_its_reason(client, query, answer):
    assert answer in words(client.get(f"/play/?{query}"))


def test_a_game_is_judged_by_its_own_rules_under_either_link(client, start):
    game = start(game="hearts", players=4, first_trick_ban=True)
    page = client.get(f"/g/{game.watch_token}/play/?moment=first&trick=2C&card=QS&hand=3D&game=preference")
    assert "Not allowed." in words(page)
    assert game.keep_token not in page.text
    lenient = start(game="hearts", players=4)
    assert "Allowed with" in words(client.get(f"{lenient.keep_url}play/?moment=first&trick=2C&card=QS&hand=3D"))


@pytest.mark.parametrize(
    ("set_up", "leads"), [({}, True), ({"players": 2}, False), ({"convention": "rostov"}, False)], ids=str
)
def test_the_talon_leads_only_where_it_is_opened(client, start, set_up, leads):
    assert ("Talon leads" in words(client.get(f"{start(**set_up).keep_url}play/"))) is leads


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("pick=QS", "That makes 4 cards, and a trick here has 3."),
        ("pick=ZZ", "“ZZ” is not a card."),
        ("pick=AS&into=hand", "The card A♠ is there twice."),
        ("game=chess", "“chess” is not one of the choices"),
    ],
)
def test_a_tap_that_cannot_be_is_named_and_the_cards_stay(client, query, message):
    page = client.get(f"/play/?trumps=S&trick=AS.KS&card=7S&{query}")
    assert message in words(page)
    assert (slots(page)["trick"], slots(page)["card"]) == ("AS.KS", "7S")


def test_clearing_the_cards_keeps_the_trumps(client):
    page = client.get("/play/?trumps=S&trick=AS.KS&card=7S&into=hand&clear=1")
    assert slots(page) == {"trick": "", "card": "", "hand": "", "into": "trick"}
    assert 'value="S" checked' in page.text
