"""Words around a pasted deal place its hands, are passed over, or are refused. They never change it unseen."""

import pytest

from referee.cards import read_cards
from referee.preference.pasted import Unreadable, read_deal
from referee.reasons import Refusal

HANDS = {"w": "♠AQ ♥7", "e": "♠KJ ♥A", "s": "♦98 ♣8"}
DEAL = "West: {w}\nEast: {e}\nSouth: {s}\n"


def read(text, players=()):
    return read_deal(text.format(**HANDS), players, declarer=2)


@pytest.mark.parametrize(
    "text",
    [
        "На Юге: {s}\nНа Востоке: {e}\nНа Западе: {w}",
        "Southern hand: {s}\nEastern hand: {e}\nWestern hand: {w}",
        "Rearhand: {s}\nMiddlehand: {e}\nForehand: {w}",
        "На третьей руке: {s}\nНа второй руке: {e}\nНа первой руке: {w}",
        "Declarer: {s}\nRHO: {e}\nLHO: {w}",
        "Справа: {e}\nСлева: {w}\nЮг: {s}",
        "Левый вистующий: {w}\nИграющий: {s}\nПравый вистующий: {e}",
        "{s} (declarer South)\n{e} (defender East)\n{w} (defender West)",
        "South plays misere:\n" + DEAL,
        "West to play:\n{w}\n{e}\n{s}",
        "Расклад №8\n" + DEAL,
        DEAL + "Any ideas?",
        DEAL + "Играю 7♥, мой ход",
        DEAL + "Three tricks left",
        DEAL + "West leads in 7♥",
        DEAL + "In 6♠, West is on lead",
        "Süd: {s}\nOst: {e}\nWest: {w}",
        "Sud: {s}\nEst: {e}\nOuest: {w}",
        "Південь: {s}\nСхід: {e}\nЗахід: {w}",
        "South: {s}\nEest: {e}\nWest: {w}",
        "Weston: {w}\nEsther: {e}\nRuth: {s}",
        "{w} (3)\n{e} (3)\n{s} (3)",
        "South [3]: {s}\nEast [3]: {e}\nWest [3]: {w}",
        "{s} (3)\n{e} (2)\n{w} (1)",
        "♠AQ ♣0 ♥7\n♠KJ ♦0 ♥A\n{s}",
        "S:AQ C:0 D:0 H:7\nS:KJ C:0 D:0 H:A\nS:0 D:98 C:8 H:0",
    ],
)
def test_the_deal_is_as_if_plainly_written(text):
    assert read(text) == read(DEAL)


@pytest.mark.parametrize("text", ["У Веры: {s}\nУ Игоря: {e}\nУ Ани: {w}", "{s} (у Веры)\n{e} (у Игоря)\n{w} (у Ани)"])
def test_a_russian_name_may_stand_after_u(text):
    assert read(text, ["Аня", "Игорь", "Вера"]) == read(DEAL)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("♠J-7\n♥AKQ ♦87\n♦AK ♣987", "♠J10987\n♥AKQ ♦87\n♦AK ♣987"),
        ("♠7..J\n♥AKQ ♦87\n♦AK ♣987", "♠78910J\n♥AKQ ♦87\n♦AK ♣987"),
        ("♠Т–10\n♥ТКД ♦87\n♦ТК ♣9–7", "♠AKQJ10\n♥AKQ ♦87\n♦AK ♣987"),
        ("♠A-Q ♥7\n♠K-J ♥A\n♦9-8 ♣8", DEAL),
        ("♠A-Q-7\n♥A-Q-7\n♦A-Q-7", "♠AQ7\n♥AQ7\n♦AQ7"),
        ("♠A0 ♣0\n♥K9 ♦0\n♦98 ♥0", "♠A10 ♣10\n♥K9 ♦10\n♦98 ♥10"),
        ("♠AKQJ ♥AKQ (7)\n♣AKQJ ♦AKQ (7)\n♠1098 ♦J109 ♣10 (7)", "♠AKQJ ♥AKQ\n♣AKQJ ♦AKQ\n♠1098 ♦J109 ♣10"),
        ("♠AK (7)\n♥AK (7)\n♦AK (7)", "♠AK7\n♥AK7\n♦AK7"),
    ],
)
def test_a_dash_a_zero_and_a_bracket_mean_what_the_hands_have_room_for(text, plainly):
    assert read(text) == read(plainly)


def test_a_form_of_one_name_that_is_another_is_the_other():
    assert read("Юг: {s}\nАлександра: {w}\nАлександр: {e}", ["Александра", "Александр", "Вера"]) == read(DEAL)


@pytest.mark.parametrize(
    "line",
    ["West leads 7♥", "Opening lead: 7♥", "Anna Petrova led the 7♥", "Lead by West: 7♥", "Ход с 7♥", "Played: 7♥"],
)
def test_a_plain_word_on_the_lead_plays_the_card(line):
    assert read(DEAL + line).trick == tuple(read_cards("7H"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (DEAL + "7♥, West leads", Unreadable.MAY_BE_A_REMARK),
        (DEAL + "Ход Запада, 7 червей", Unreadable.MAY_BE_A_REMARK),
        (DEAL + "Should I lead the ace of spades?", Unreadable.MAY_BE_A_REMARK),
        (DEAL + "Best lead: ♠A", Unreadable.MAY_BE_A_REMARK),
        (DEAL + "Solution: ♠A", Unreadable.MAY_BE_A_REMARK),
        ("South plays misere:\n{s}\nDefenders:\n{w}\n{e}", Unreadable.UNCLEAR_SEATS),
        ("Soth: {s}\nEest: {e}\nWesst: {w}", Unreadable.UNCLEAR_SEATS),
        ("Юг: {s}\nВасток: {e}\nЗапд: {w}", Unreadable.UNCLEAR_SEATS),
        ("♠AQ ♣0 ♥7\n♠KJ ♦0 ♥A\n♦98 ♣8 ♥0", Unreadable.WITH_OR_WITHOUT),
        ("♠AQ ♣0 ♥7\n{e}\n{s}", Unreadable.WITH_OR_WITHOUT),
        ("♠A-Q\n♠9 ♣7 ♦K\n♠J-10 ♥A", Unreadable.WITH_OR_WITHOUT),
        ("♠J-7\n♥A-10\n♦K-9", Unreadable.WITH_OR_WITHOUT),
        ("Me: {s}\nRight: {e}\nLeft: {w}", Unreadable.UNCLEAR_SEATS),
    ],
)
def test_what_has_two_readings_is_refused(text, code):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.reason.code is code
