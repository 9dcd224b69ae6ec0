import html
import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.template.loader import render_to_string

from scorekeeper.games.preference.claims import solving
from scorekeeper.jobs.remembered import Remembered
from tests.app.pages import stored, words
from tests.cases import cases
from tests.records import all_pass, contract

# The declarer takes two, but only by throwing the second hand in with 7♥.
HANDS = ["AS QS 7H", "KS JS AH", "7D 8D 9D"]
ENDING = {"bid": "6NT", "declarer": 0, "leader": 0, "taken": 4} | {f"hand{seat}": HANDS[seat] for seat in range(3)}
POSITION = {"contract": "6NT", "declarer": 0, "leader": 0, "hands": HANDS, "taken": 4}


@pytest.fixture(autouse=True)
def _nothing_remembered(monkeypatch):
    monkeypatch.setattr(solving, "_remembered", Remembered(most=2048))


def verdict(client, under="/", **changes):
    return client.get(f"{under}claim/verdict/", ENDING | changes)


def address(response, label):
    """Where the link with this text, or this name for a screen reader, leads."""
    for link in re.finditer(r'<a [^>]*href="([^"]*)".*?</a>', response.text, re.DOTALL):
        if label in link[0]:
            return html.unescape(link[1])
    return None


def follow(client, response, *labels):
    for label in labels:
        response = client.get(address(response, label))
    return response


def test_verdict_counts_the_tricks_already_taken_and_names_the_only_card(client):
    text = words(verdict(client))
    assert "West takes 6 tricks The contract of 6NT is made. Already taken: 4. Still to come: 2." in text
    assert "Best: 7♥." in text
    assert "assumes that everyone sees all the cards" in text


def test_verdict_names_no_best_card_when_all_are_alike(client):
    text = words(verdict(client, hand0="AS KS QS", hand1="7S 8S 9S"))
    assert "West plays next. Every card gives the same result." in text
    assert "Best:" not in text


def test_card_on_the_table_is_counted_and_the_next_hand_plays(client):
    text = words(verdict(client, hand0="QS 7H", trick="AS"))
    assert "West takes 5 tricks The contract of 6NT fails: 1 undertrick." in text
    assert "East plays next. Best: J♠." in text


def test_wrong_card_is_answered_and_can_be_taken_back(client):
    tried = follow(client, verdict(client), "A♠: 5 tricks")
    assert "A♠ led takes J♠ 7♦ Played this way, West takes 5 tricks." in words(tried)
    assert words(follow(client, tried, "Take the card back")) == words(verdict(client))


def test_right_cards_keep_the_verdict_to_the_last_trick(client):
    end = follow(client, verdict(client), "7♥: 6 tricks (best)", "(best)", "(best)")
    assert "The verdict stands: 6 tricks." in words(end)
    assert "Try any card" not in words(end)


def test_doubter_who_plays_the_defence_meets_the_best_lead(client):
    text = words(follow(client, verdict(client), "Play for the defense"))
    assert "7♥ led East plays. Try any card: A♥" in text
    assert "Take the card back" not in text


@pytest.mark.parametrize(
    "text",
    ["AS QS 7H\r\nKS JS AH\r\n7D 8D 9D", "Запад: ♠ТД ♥7\nВосток: Кп Вп Тч\n\n♦: 7 8 9", "a♠q♠7♥ / ♠KJ ♥A / 7б,8б,9б"],
)
def test_pasted_hands_take_the_place_of_the_grid(client, text):
    assert words(verdict(client, hand0="10C", text=text)) == words(verdict(client))


@pytest.mark.parametrize("case", cases("hand-texts"))
def test_every_outside_text_gets_its_known_verdict_in_the_box(client, case):
    given = case["position"]
    seats = {"declarer": given["declarer"], "leader": given["leader"]}
    found = verdict(client, bid=given["contract"], taken=0, text=given["hands"], **seats).context["verdict"]
    assert (found.tricks, sorted(map(str, found.best))) == (case["tricks"], sorted(case["best"]))


@pytest.mark.parametrize("names", ["South West East", "Юг Запад Восток", "Anna Boris Vera"])
def test_names_in_front_of_the_lines_decide_the_seats_in_a_game(client, start, names):
    game = start().keep_url
    text = "\n".join(f"{name}: {HANDS[seat]}" for name, seat in zip(names.split(), (2, 0, 1), strict=True))
    assert words(verdict(client, game, text=text)) == words(verdict(client, game))


def test_hand_of_the_dealer_who_sits_out_is_not_given_to_another(client, start):
    response = verdict(client, start(players=4).keep_url, text="Anna: AS\nBoris: KS\nVera: QS")
    assert "“Anna” holds no hand in this deal. The hands are: Boris, Vera, Gleb." in words(response)


def test_t_that_may_be_the_ten_or_the_ace_is_asked_about_and_the_answer_holds_only_for_that_text(client):
    text = "Запад: ♦T7\nВосток: ♦K9\nЮг: ♣87"
    asked = verdict(client, text=text)
    assert (asked.status_code, "Which cards are meant? West: 10♦ West: A♦" in words(asked)) == (400, True)
    ten, ace = re.findall('name="reading" value="([^"]*)"', asked.text)
    assert [verdict(client, text=text, reading=one).context["total"] for one in (ten, ace)] == [4, 5]
    assert verdict(client, text=text.replace("♣", "♠"), reading=ace).status_code == 400


def test_a_zero_that_may_be_a_void_is_asked_about(client):
    asked = verdict(client, text="♠A ♣0\n♠K ♦0\n♠Q ♥0")
    assert "West: 10♣ · East: 10♦ · South: 10♥ Without those cards" in words(asked)


def test_fourth_pasted_line_is_the_current_trick(client):
    assert "West takes 5 tricks" in words(verdict(client, text="—\nKS\n7D\nAS"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"text": "AS\nAS\n7D"}, "A♠ is there twice"),
        ({"text": "AS KS\nQS\n7D"}, "their lengths are 2, 1, 1"),
        ({"text": "KS\nQS\n8D 9D\nAS 7D"}, "7♦ cannot be played to this trick"),
        ({"text": "AS\n<b>\n7D"}, "is not a card"),
        ({"text": "AS KS"}, "Hands found: 1"),
        ({"text": "AS K\nQS JS\n7D 8D"}, "Some cards in “AS K” have no suit"),
        ({"taken": ""}, "Say how many tricks the declarer has already taken"),
        ({"taken": 8}, "cannot have taken 8"),
        ({"bid": ""}, "Choose one"),
    ],
)
def test_fault_is_named_and_nothing_entered_is_lost(client, changes, message):
    response = verdict(client, **changes)
    assert response.status_code == 400
    assert message in words(response)
    assert 'value="AS QS 7H"' in response.text
    assert html.escape(changes.get("text", "")) in response.text


def test_address_with_an_unplayable_card_names_it_and_leads_back(client):
    response = verdict(client, play="KS")
    assert (response.status_code, "K♠ is not in the hand" in words(response)) == (400, True)
    assert follow(client, response, "Try again").status_code == 200


def recorded(response, label):
    fields = dict(parse_qsl(urlsplit(address(response, label)).query))
    del fields["at"]
    return fields | {"position": json.loads(fields["position"])}


def test_keeper_carries_the_verdict_and_the_position_to_the_deal_form(client, start):
    response = verdict(client, start().keep_url, dealer="p2")
    assert "Vera takes 6 tricks" in words(response)
    expected = {"dealer": "p2", "who": "p3", "bid": "6NT", "taken": "6", "position": POSITION}
    assert recorded(response, "Record 6") == expected


def test_mistake_that_was_really_made_can_be_recorded(client, start):
    fields = recorded(follow(client, verdict(client, start().keep_url), "A♠: 5"), "It was played this way")
    assert (fields["taken"], fields["position"]["taken"], fields["position"]["hands"][0]) == ("5", 5, "QS 7H")


def test_watcher_gets_the_verdict_but_cannot_record_it(client, start):
    game = start()
    response = verdict(client, game.watch_url, play="AS")
    assert "Boris takes 6 tricks" in words(response)
    assert "position=" not in response.text
    assert game.keep_token not in response.text


def test_dummy_changes_sides_between_the_dealers_two_hussar_deals(client, start):
    first, second = start(players=2), start(all_pass(4, 6), players=2)
    assert "Whose lead is it? Dummy Boris Anna" in words(client.get(f"{first.keep_url}claim/"))
    assert "Whose lead is it? Boris Dummy Anna" in words(client.get(f"{second.keep_url}claim/"))
    assert verdict(client, first.keep_url, declarer=0).status_code == 400


def test_kept_position_is_drawn_and_reopens_with_the_seats_of_its_own_deal(client, start):
    game = start(contract("Boris", "6NT", 6, Vera="whist", Anna="pass", position=POSITION), all_pass(2, 3, 5))
    kept, plain = stored(game).items()
    response = client.get(f"{game.keep_url}deals/{kept.uid}/claim/", follow=True)
    assert "Boris takes 6 tricks" in words(response)
    assert address(response, "Record") is None
    assert "Played this way, Boris" in words(follow(client, response, "A♠: 5"))
    assert "♠&nbsp;A Q" in render_to_string("preference/claim/diagram.html", {"item": kept})
    assert not render_to_string("preference/claim/diagram.html", {"item": plain}).strip()
    assert client.get(f"{game.keep_url}deals/{plain.uid}/claim/").status_code == 404


def test_hearts_table_has_no_claims(client, start):
    assert client.get(f"{start(game='hearts', players=4).keep_url}claim/").status_code == 404


def test_notes_ask_whose_misere_it_is_and_then_for_the_other_two_hands(client, start):
    response = follow(client, client.get(f"{start().watch_url}misere-notes/"), "Vera")
    assert "1 Boris 2 Anna" in words(response)


def test_solve_beyond_the_time_limit_says_so_and_keeps_the_cards(client, monkeypatch):
    monkeypatch.setattr(solving, "SECONDS", 0)
    hands = "10S 9S 8S 7S 8C 9D 8D 7D 9H 8H\nAS KS QC JC 10C AD AH KH QH 10H\nQS JS 9C 7C KD QD JD 10D JH 7H"
    response = verdict(client, bid="misere", leader=2, taken=0, text=hands)
    assert (response.status_code, "No verdict within the limit of 0 s" in words(response)) == (503, True)
    assert 'value="QS JS 9C 7C KD QD JD 10D JH 7H"' in follow(client, response, "Change the cards").text
