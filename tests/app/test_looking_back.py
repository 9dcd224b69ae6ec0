"""Looking back at a deal, the advice and the problems."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from referee.cards import read_cards
from referee.preference.analysis import problems
from referee.preference.analysis.choices import Figures
from referee.preference.analysis.inputs import Choice, OneHand
from referee.preference.analysis.odds import Odds
from referee.preference.bids import read_bid
from referee.preference.solver import outcomes
from scorekeeper.exports import pdf
from scorekeeper.games.preference.analysis import work
from scorekeeper.games.preference.analysis.advice import ADVICE
from scorekeeper.games.preference.analysis.wording import headline
from tests.app.pages import stored, words
from tests.app.test_claim import address, follow
from tests.records import contract
from tests.referee.test_analysis import HANDS

pytestmark = pytest.mark.django_db

TWELVE = {"declarer": 0, "hand0": f"{HANDS[0]} 8D AH", "layouts": 2}
PLAYED = TWELVE | {"hand1": HANDS[1], "hand2": HANDS[2], "discard": "7H AH", "bid": "7S", "taken": 7}


def review(client, query):
    return client.get("/look-back/review/", query)


def read(response):
    return " ".join(words(response).split())


def test_a_review_opens_with_one_sentence_and_prices_each_decision(client):
    page = review(client, PLAYED)
    text = read(page)
    assert "7♠ was too modest: 9♠ is made in all 2 layouts tried." in text
    assert "♠ Spades 9 any two of ♦ 7 8 ♥ 7" in text
    assert "The discard 8♠, throwing 7♥ A♥: 8 tricks +28 17.3" in text
    assert "7♠, throwing 7♥ A♥ as played" in text
    assert "assumes open play" in text
    assert "West takes 9 tricks" in words(follow(client, page, "Spades"))


def test_a_lucky_layout_does_not_make_the_bid_right(client):
    hands = "♠98 ♣KQJ ♦AQJ ♥AQ\n♠AKQJ10 ♣A7 ♦K87 ♥K8\n♠7 ♣1098 ♦109 ♥J1097"
    page = review(client, {"declarer": 1, "text": hands, "layouts": 8})
    assert "7♠ was there, but 6♠ was the right bid: 7♠ is made in 25% of layouts." in read(page)
    assert "fails" in words(follow(client, page, "Play it out"))


def odds_of(contract, discard, made, whists):
    return Odds(Choice(read_cards(discard), read_bid(contract)), made, {}, (whists,) * 10, None, None)


@pytest.mark.parametrize(
    ("best", "own", "sentence"),
    [
        (
            [("9C", "7D 8H", 0.99, 49), ("9S", "7D 8H", 0.99, 49)],
            ("9S", "7C 8C", 0, -90),
            "The right discard for 9♠ was 7♦ 8♥: it is then made in 99% of layouts.",
        ),
        (
            [("6S", "7D 8D", 0.94, 8.4)],
            ("6S", "7D 8H", 0.95, 7.2),
            "A better discard for 6♠ was 7♦ 8♦. The gain in whists: +1.2 on average.",
        ),
        (
            [("6C", "7D 8D", 0.54, -11), ("6S", "7D 8D", 0.51, -11)],
            ("6S", "7D 8D", 0.51, -11),
            "There was no sound contract: the best, 6♣, is made in 54% of layouts.",
        ),
        (
            [("7S", "7D 8D", 0.9, 15)],
            ("8S", "7D 8H", 0.4, -5),
            "7♠ was the right bid: 8♠, throwing 7♦ 8♥, is made in 40% of layouts.",
        ),
    ],
)
def test_the_sentence_agrees_with_the_figures_below_it(best, own, sentence):
    figures = Figures(tuple(odds_of(*one) for one in best), odds_of(*own), None)
    assert " ".join(headline(None, figures).split()) == sentence


def test_twelve_typed_cards_are_enough_for_the_odds(client):
    text = read(review(client, {"declarer": 0, "text": TWELVE["hand0"], "layouts": 2, "rules": "leningrad"}))
    assert "9♠ is the right bid" in text
    assert "Whists: +90.7" in text
    assert "What could have been made" not in text


@pytest.mark.parametrize("hands", [[TWELVE["hand0"], *HANDS[1:]], [TWELVE["hand0"]], ["♠AKQJ109 ♣AK ♦87"]])
def test_a_pasted_discard_is_judged_as_his_choice(client, hands):
    page = review(client, {"declarer": 0, "text": "\n".join([*hands, "Discard: 7H AH"]), "bid": "7S", "layouts": 2})
    assert "7♠, throwing 7♥ A♥ as played" in read(page)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"discard": "8S 7H"}, "never held 8♠"),
        ({"hand1": HANDS[1].replace("8S", "AS")}, "A♠"),
        ({"hand2": "9C"}, "Hand 3 has 1."),
        ({"bid": ""}, "Say which contract"),
        ({"layouts": 2001}, "2000"),
        ({"rules": "{"}, "rules in this address are damaged"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_cards(client, changes, message):
    page = review(client, PLAYED | changes)
    assert (page.status_code, message in words(page)) == (400, True)
    assert f'value="{PLAYED["hand0"]}"' in page.text


@pytest.fixture
def kept(start):
    ten = HANDS[0].replace("7H", "8D")
    position = {"contract": "7S", "declarer": 0, "leader": 0, "hands": [ten[3:], *HANDS[1:]], "trick": "AS"}
    deal = contract("Boris", "7", 7, Vera="whist", position=position, blind=True)
    return start(deal, convention="classic", stalingrad=True, stake="5")


def test_a_kept_position_needs_nothing_more_and_is_sent_without_the_games_link(client, kept):
    onward = client.get(address(client.get(f"{kept.keep_url}deals/"), "Look back at this deal")).url
    page = client.get(f"{onward}&layouts=2")
    assert "The declarer is Boris" in words(page)
    assert "8 tricks +56 34.7" in read(page)  # doubled, since it was bid blind
    sent = html.unescape(re.search(r'data-copy="([^"]*)"', page.text)[1])
    assert urlsplit(sent).path == "/look-back/review/"
    assert dict(parse_qsl(urlsplit(sent).query))["rules"] == '{"convention":"classic","stalingrad":true}'
    assert "8 tricks +56 34.7" in read(client.get(sent))
    assert "look-back" not in re.search(r'<form[^>]*id="deal".*?</form>', client.get(kept.keep_url).text, re.DOTALL)[0]


def test_a_review_is_printed_after_the_record(client, kept, monkeypatch):
    monkeypatch.setattr(pdf, "from_html", str.encode)
    page = client.get(f"{kept.watch_url}look-back/review/", PLAYED | {"deal": stored(kept).rows[0].uid})
    text = read(follow(client, page, "Print it with the record"))
    assert text.index("The calculation") < text.index("Looking back at deal 1") < text.index("Best discards")
    client.post(f"{kept.keep_url}result/hide/", {"hidden": "1"})
    assert "Hidden until the end" in read(follow(client, page, "Print it with the record"))


def test_early_figures_come_before_the_last_and_are_not_remembered():
    asked = work.Asked(OneHand.read({"hand": TWELVE["hand0"], "declarer": 0, "at_least": "10NT"}), None)
    early = next(progress.so_far for progress in work.find(asked) if progress.so_far)
    work.remember(early)
    assert (early.figures.layouts, work.remembered(asked)) == (8, None)


def test_every_point_of_advice_has_a_possible_hand(client):
    examples = [example for points in ADVICE.values() for point in points for example in point.examples]
    for twelve, seat, discard, bid in examples:
        assert len(read_cards(twelve)) == 12
        OneHand.read({"hand": twelve, "declarer": seat, "discard": discard, "contract": bid})
    first = address(client.get("/playing-well/"), "on hand 1")
    assert "6♠, throwing 7♥ 8♥ as played" in read(client.get(f"{first}&layouts=1"))


def test_only_one_card_solves_a_problem(client):
    start = problems.problem(1)
    (key,) = (card for card, tricks in outcomes(start).items() if start.taken + tricks >= start.contract.level)
    for card in start.choice.cards:
        text = words(client.get("/playing-well/problem/", {"number": 1, "play": str(card)}))
        assert ("Right so far" if card == key else "lets the defense beat you") in text
