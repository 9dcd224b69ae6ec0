"""Deals as books, forums and programs write them."""

import random
from textwrap import dedent

import pytest

from referee.cards import read_cards
from referee.preference.pasted import TwoReadings, Unreadable, read_deal
from referee.preference.position import Position, Unplayable
from referee.reasons import Format, Refusal
from referee.tricks import Misdealt
from tests.notations import random_deal, random_prose, random_text

# Kovalevskaya's misère: West, East and South.
WEST, EAST, SOUTH = (
    "QS JS 9C 7C KD QD JD 10D JH 7H",
    "AS KS QC JC 10C AD AH KH QH 10H",
    "10S 9S 8S 7S 8C 9D 8D 7D 9H 8H",
)
ENDING = ["AS QS 7H", "KS JS AH", "10D 9D 8C"]
PLAYERS = ["Anna", "Пётр Ильич", "Jack"]


def hands(text, *players, **known):
    return [set(hand) for hand in read_deal(dedent(text), *players, **known).hands]


def cards(*written):
    return [set(read_cards(hand)) for hand in written]


def position(hands, **more):
    return Position.read({"contract": "6NT", "declarer": 0, "leader": 0, "hands": hands, **more})


FULL_DEALS = {
    "initials with no colons": """
        П Д В Т 9 7 Б К Д В 10 Ч В 7
        П Т К Т Д В 10 Б Т Ч Т К Д 10
        П 10 9 8 7 Т 8 Б 9 8 7 Ч 9 8
        """,
    "small initials": "пДВ т97 бКДВ10 чВ7\nпТК тДВ10 бТ чТКД10\nп10987 т8 б987 ч98",
    "capitals throughout": "ПДВ Т97 БКДВ10 ЧВ7\nПТК ТДВ10 БТ ЧТКД10\nП10987 Т8 Б987 Ч98",
    "initials after the ranks": "ДВп 97т КДВ10б В7ч\nТКп ДВ10т Тб ТКД10ч\n10987п 8т 987б 98ч",
    "a Latin T for clubs and for the ace": "П:ДB T:97 Б:KДB10 Ч:B7\nП:TK T:ДB10 Б:T Ч:TKД10\nП:10987 T:8 Б:987 Ч:98",
    "signs after the ranks": "QJ♠ 97♣ KQJ10♦ J7♥\nA K ♠ Q J 10 ♣ A ♦ A K Q 10 ♥\n10-9-8-7♠, 8♣, 9-8-7♦, 9-8♥",
    "from the bottom up": "♠ВД ♣79 ♦10ВДК ♥7В\n♠КT ♣10ВД ♦T ♥10ДКT\n♠78910 ♣8 ♦789 ♥89",
    "Russian with T for the ten": "♠ДВ ♣97 ♦КДВT ♥В7\n♠ТК ♣ДВT ♦Т ♥ТКДT\n♠T987 ♣8 ♦987 ♥98",
    "Russian in Latin letters": "♠DV ♣97 ♦KDV10 ♥V7\n♠TK ♣DV10 ♦T ♥TKD10\n♠10987 ♣8 ♦987 ♥98",
    "a language to a hand": "♠QJ ♣97 ♦KQJT ♥J7\n♠TK ♣ДB10 ♦T ♥TKД10\nTS 9S 8S 7S 8C 9D 8D 7D 9H 8H",
    "no spaces": "♠QJ♣97♦KQJ10♥J7♠AK♣QJ10♦A♥AKQ10♠10987♣8♦987♥98",
    "one line with semicolons": "♠QJ ♣97 ♦KQJ10 ♥J7; ♠AK ♣QJ10 ♦A ♥AKQ10; ♠10987 ♣8 ♦987 ♥98.",
    "slashes between suits": "♠QJ / ♣97 / ♦KQJ10 / ♥J7\n♠AK / ♣QJ10 / ♦A / ♥AKQ10\n♠10987 / ♣8 / ♦987 / ♥98",
    "twelve lines": "♠QJ\n♣97\n♦KQJ10\n♥J7\n♠AK\n♣QJ10\n♦A\n♥AKQ10\n♠10987\n♣8\n♦987\n♥98",
    "Bridge Base": "SQJHJ7DKQJTC97,SAKHAKQTDACQJT,ST987H98D987C8",
    "PBN": '[Deal "S:T987.98.987.8 QJ.J7.KQJT.97 - AK.AKQT.A.QJT"]',
    "S for South and for spades": "S: S:T987 H:98 D:987 C:8\nW: S:QJ H:J7 D:KQJT C:97\nE: S:AK H:AKQT D:A C:QJT",
    "В for East and for the jack": "Ю ♠10987 ♣8 ♦987 ♥98\nВ ♠ТК ♣ДВ10 ♦Т ♥ТКД10\nЗ ♠ДВ ♣97 ♦КДВ10 ♥В7",
    "names in one line": f"South: {SOUTH} West: {WEST} East: {EAST}",
    "only the first hand named": f"South - {SOUTH}\n{WEST}\n{EAST}",
    "numbered hands": f"2-я рука: {EAST}\n1) {WEST}\nHand 3: {SOUTH}",
    "strangers with no game open": f"Sofia: {WEST}\nАнна Васильевна — {EAST}\nVladimir {SOUTH}",
    "North in East's place": f"North: {EAST}\nSouth: {SOUTH}\nWest: {WEST}",
    "North with the talon": f"North: AC KC\nWest: {WEST}\nEast: {EAST}\nSouth: {SOUTH}",
    "the discard with no name": f"{WEST}\n{EAST}\n{SOUTH}\nAC KC",
    "twelve cards and the discard": f"Юг: {SOUTH} AC KC\nЗапад: {WEST}\nВосток: {EAST}\nПрикуп: 7S 8S\nСнос: Тт Кт",
    "before the talon was taken": f"{WEST}\n{EAST}\n{SOUTH.replace('8S 7S', 'AC KC')}\nTalon: 7S 8S\nDiscard: AC KC",
    "a forum's post": """
        [b]Этюд № 5[/b]
        Вот какой расклад вышел у нас в пятницу с друзьями.
        Контракт: мизер. Ход Запада.
        **Юг** (играет мизер): [s]10987 [c]8 [d]987 [h]98 (снос: ТК треф)
        Запад, вистующий: &spades;ДВ &clubs;97 &diams;КДВ10 &hearts;В7
        Восток: :spades: ТК :clubs: ДВ10 :diamonds: Т :hearts: ТКД10
        """,
    "a diagram": """
        Запад          Восток
        ♠ Д В          ♠ Т К
        ♣ 9 7          ♣ Д В 10
        ♦ К Д В 10     ♦ Т
        ♥ В 7          ♥ Т К Д 10
               Юг
               ♠ 10 9 8 7
               ♣ 8
               ♦ 9 8 7
               ♥ 9 8
        """,
    "a diagram with no names and its spaces lost": """
        ♠QJ ♠AK
        ♣97 ♣QJ10
        ♦KQJ10 ♦A
        ♥J7 ♥AKQ10
        ♠10987
        ♣8
        ♦987
        ♥98
        """,
    "three columns": "W\tS\tE\n♠QJ\t♠10987\t♠AK\n♣97\t♣8\t♣QJ10\n♦KQJ10\t♦987\t♦A\n♥J7\t♥98\t♥AKQ10",
    "columns under names with colons": """
        West:   East:   South:
        S QJ    S AK    S T987
        C 97    C QJT   C 8
        D KQJT  D A     D 987
        H J7    H AKQT  H 98
        """,
    "a table with a suit to a row": """
        |   | Юг       | Запад    | Восток   |
        |---|----------|----------|----------|
        | П | 10 9 8 7 | Д В      | Т К      |
        | Т | 8        | 9 7      | Д В 10   |
        | Б | 9 8 7    | К Д В 10 | Т        |
        | Ч | 9 8      | В 7      | Т К Д 10 |
        """,
    "a table with a hand to a row": """
        \t♠\t♣\t♦\t♥
        South\t10 9 8 7\t8\t9 8 7\t9 8
        West\tQ J\t9 7\tK Q J 10\tJ 7
        East\tA K\tQ J 10\tA\tA K Q 10
        """,
}


@pytest.mark.parametrize("notation", FULL_DEALS)
def test_kovalevskayas_misere_is_the_same_deal_in_every_notation(notation):
    assert hands(FULL_DEALS[notation]) == cards(WEST, EAST, SOUTH)


@pytest.mark.parametrize(
    "text",
    [
        "туз, дама пик, семёрка червей\nкороль и валет пик, туз червей\nдесятка, девятка бубен, восьмёрка треф",
        "ace and queen of spades, 7 of hearts\nKing, Jack of Spades, Ace of Hearts\nten, nine of diamonds, 8 of clubs",
        "в пиках Т Д, в червах 7\nв пиках К В, в червах Т\nв бубнах 10 9, в трефах 8",
        "🂡🂭🂷\n🂮🂫🂱\n🃊🃉🃘",
        "ªAQ ©7\nªKJ ©A\n¨109 §8",
        "SA SQ H7\nSK SJ HA\nDT D9 C8",
        "♠A ♠Q ♥7\n♠K ♠J ♥A\n♦10 ♦9 ♣8",
        "♠AQ 7♥\nKS ♠J Тч\n109♦ C8",
        "AQ.7..\nKJ.A.-.-\n..T9.8",
        "♠ AQ ♣ ♦ ♥ 7\n♠ KJ ♣ void ♦ — ♥ A\n♠ ♣ 8 ♦ 10 9 ♥",
        "♠ТД ♥7\r\n\r\n♠КВ ♥Т\r\n\r\n♦1\u200b09\u00a0♣8\r\n",
        '["AS QS 7H", "KS JS AH", "10D 9D 8C"]',
        "- West: ♠AQ ♥7\n- East: ♠KJ ♥A\n- South: ♦109 ♣8",
        "♦109 ♣8 - South\n♠AQ ♥7 - West\n♠KJ ♥A - East",
        "♦109 ♣8 South\n♠KJ ♥A East\n♠AQ ♥7 West",
        "♦109 ♣8 (South)\n♠AQ ♥7\n♠KJ ♥A",
        "♦109 ♣8 (3rd hand) / ♠AQ ♥7 (1st hand) / ♠KJ ♥A (2nd hand)",
        "♦109 ♣8 (Юг, играет)\n♠ТД ♥7 (Запад)\n♠КВ ♥Т (Восток)",
        "♦109 ♣8 (S)\n♠AQ ♥7 (W)\n♠KJ ♥A (E)",
        "Vera (South): ♦109 ♣8\nAnna (West): ♠AQ ♥7\nBob (East): ♠KJ ♥A",
        "South (West leads): ♦109 ♣8\nWest: ♠AQ ♥7\nEast: ♠KJ ♥A",
        "III: ♦109 ♣8\nI: ♠AQ ♥7\nII: ♠KJ ♥A",
        "♦109 ♣8 (III)\n♠AQ ♥7 (I)\n♠KJ ♥A (II)",
        "Discard: 8♦ 8♥\n♦109 ♣8 (South)\n♠AQ ♥7 (West)\n♠KJ ♥A (East)",
        "♠ — ♣ 8 ♦ 10 9 ♥ — (South)\n♠ AQ ♣ — ♦ — ♥ 7 (West)\n♠ KJ ♣ — ♦ — ♥ A (East)",
        "10♦ 9♦ 8♣ — South\nA♠ Q♠ 7♥ — West\nK♠ J♠ A♥ — East",
        "♠AQ ♥7\n♠KJ ♥A\n♦109 ♣8, declarer West",
        "♠AQ ♥7\n♠KJ ♥A\n♦109 ♣8. Ход Запад",
        "♠AQ ♥7\n♠KJ ♥A\n♦109 ♣8\nDeclarer: South",
        "♦109 ♣8 (3)\n♠AQ ♥7 (1, declarer)\n♠KJ ♥A (2)",
        "♠КВ ♥Т — В\n♦109 ♣8 — Ю\n♠ТД ♥7 — З",
        "Seat 2: TD 9D 8C\nSeat 0: AS QS 7H\nSeat 1: KS JS AH",
        "♠AQ    ♠KJ\n♥7     ♥A\n\n   ♦109\n   ♣8",
    ],
)
def test_an_ending_is_read_with_its_voids(text):
    assert hands(text) == cards(*ENDING)


@pytest.mark.parametrize("text", ["♦109 ♣8\nSouth\n♠AQ ♥7\nWest\n♠KJ ♥A\nEast", "♠К — В\n♦10 — Ю\n♠Т — З\nХод: В"])
def test_names_under_their_hands_and_initials_that_may_be_cards_are_refused(text):
    with pytest.raises(Refusal) as raised:
        hands(text)
    assert raised.value.reason.code is Unreadable.UNCLEAR_SEATS


@pytest.mark.parametrize("seed", range(6))
def test_a_deal_in_any_mix_of_notations_is_read_or_asked_about_and_never_misread(seed):
    dice = random.Random(seed)
    for _deal in range(50):
        size = dice.choice([10, dice.randint(1, 9)])
        dealt, discard = random_deal(dice, size)
        players = dice.choice([(), (), PLAYERS, ["A", "B", "C"]])
        text = random_text(dice, dealt, discard, players)
        try:
            readings = [read_deal(text, players)]
        except TwoReadings as doubt:
            readings = doubt.readings if size < 10 else []
        assert dealt in [[sorted(hand, reverse=True) for hand in reading.hands] for reading in readings], text


@pytest.mark.parametrize("seed", range(4))
def test_hands_that_change_notation_from_suit_to_suit_come_back_or_are_refused(seed):
    dice, read = random.Random(seed), 0
    for _deal in range(150):
        dealt, _discard = random_deal(dice, dice.choice([1, 2, 3, 3, 5, 10]))
        text = random_prose(dice, dealt)
        try:
            reading = read_deal(text)
        except Refusal:
            continue
        assert [sorted(hand, reverse=True) for hand in reading.hands] == dealt, text
        read += 1
    assert read > 50


@pytest.mark.parametrize(
    ("third", "held"),
    [
        ("South: no spades, 7 8 9 of diamonds", "7D 8D 9D"),
        ("пик нет, 7, 8, 9 бубен", "7D 8D 9D"),
        ("без пик и треф, бубны 7 8 9", "7D 8D 9D"),
        ("void in spades, diamonds 7, 8, 9", "7D 8D 9D"),
        ("♠ —, 7 8 9 ♦", "7D 8D 9D"),
        ("пики ТД, 7 червей", "AS QS 7H"),
        ("пики Т, трефы 7, бубны нет, 7 червей", "AS 7C 7H"),
        ("Vera's hand: 7D 8D 9D", "7D 8D 9D"),
        ("Vera’s hand: 7D 8D 9D", "7D 8D 9D"),
        ("South has a seven of hearts, an eight of hearts and a nine of clubs", "7H 8H 9C"),
        ("♦98 (and ♣7)", "9D 8D 7C"),
        ("South, dealer: ♦987", "7D 8D 9D"),
        ("♠ A Q ♣  ♦ 7 ♥ ", "AS QS 7D"),
    ],
)
def test_a_suit_keeps_the_ranks_that_were_written_for_it(third, held):
    assert hands(f"KS JS AH\nKH QH JH\n{third}")[2] == set(read_cards(held))


@pytest.mark.parametrize(
    ("third", "named"),
    [
        ("1D 8D 9D", "1D"),
        ("A1.9..", "A1.9.."),
        ("пики Т, Д, 7 червей", "пики Т, Д, 7 червей"),
        ("♠ A Q 7 ♥", "♠ A Q 7 ♥"),
        ("Vera S: 7D 8D 9D", "S : 7D 8D 9D"),
        ("пикушки ТД, 7 червей", "пикушки"),
        ("Юг: пикушки: ТД, 7 червей", "пикушки"),
        ("a 7 of hearts, 8 of clubs", "a"),
        ("♦987 (he also kept ♣7)", "also"),
        ("♦987\nЕще там остался один туз пик, кажется", "Еще"),
    ],
)
def test_what_cannot_be_read_for_certain_is_named(third, named):
    with pytest.raises(Refusal) as refusal:
        hands(f"KS JS AH\nKH QH JH\n{third}")
    assert named in refusal.value.reason.facts.values()


class TestSeats:
    @pytest.mark.parametrize("names", ["East West North", "E W N", "В З С", "Восток Запад Север"])
    def test_west_north_and_east_sit_in_that_order(self, names):
        text = "\n".join(f"{name}: {hand}" for name, hand in zip(names.split(), ["♠Q", "♠A", "♠K"], strict=True))
        assert hands(text) == cards("AS", "KS", "QS")

    @pytest.mark.parametrize(
        "names",
        [
            ("Jack", "Anna", "Пётр Ильич"),
            ("JACK", "anna", "петр ильич"),
            ("South", "West", "East"),
            ("Jack", "Ann", "Пётр"),
        ],
    )
    def test_in_a_game_the_players_names_decide(self, names):
        text = "\n".join(f"{name}: {ENDING[seat]}" for name, seat in zip(names, (2, 0, 1), strict=True))
        assert hands(text, PLAYERS) == cards(*ENDING)

    def test_one_initial_is_enough_to_seat_all_three(self):
        assert hands("S: ♠Q\n♠A\n♠K") == cards("AS", "KS", "QS")

    def test_a_player_called_south_keeps_his_own_seat(self):
        assert hands("Anna: KS\nSouth: AS\nBoris: QS", ["South", "Anna", "Boris"]) == cards("AS", "KS", "QS")

    @pytest.mark.parametrize("text", ["D: 7D\nC: 7C\nA: AS", "D: ♦7\nA: ♠A\nC: ♣7", "C ♣7\nD ♦7\nA ♠A"])
    def test_players_may_go_by_letters_that_are_also_cards(self, text):
        assert hands(text, ["A", "C", "D"]) == cards("AS", "7C", "7D")

    def test_the_declarer_is_seated_and_the_defenders_follow_him_clockwise(self):
        assert hands("Играющий: AS\nВистующий: KS\nВистующий: QS", declarer=1) == cards("QS", "AS", "KS")


class TestTenOrAce:
    @pytest.mark.parametrize(
        ("text", "first"),
        [
            ("T♦ Д♦\n7♠ 8♠\n7♣ 8♣", "AD QD"),
            ("Д♦ T♦\n8♠ 7♠\n8♣ 7♣", "AD QD"),
            ("T♦ 7♦\nВ♠ 8♠\n7♣ 8♣", "AD 7D"),
            ("TD QD\n7S 8S\n7C 8C", "10D QD"),
            ("TD KD\n10S 8S\n7C 8C", "10D KD"),
            ("Запад: TD 7D\nВосток: 9S 8S\nЮг: 7C 8C", "10D 7D"),
            ("♦T7\n♠98\n♣87", "10D 7D"),
            ("♦TK\n♠108\n♣87", "AD KD"),
            ("♦T7\n♦А ♠В\n♣87", "10D 7D"),
            ("♦AТ\n♠QJ\n♣87", "AD 10D"),
            ("♦КТ\n♠ДВ\n♣87", "KD AD"),
        ],
    )
    def test_the_rest_of_the_text_shows_which(self, text, first):
        assert hands(text)[0] == set(read_cards(first))

    @pytest.mark.parametrize("text", ["♦T7\n♠ДВ\n♣QJ", "Запад: ♦T7\nВосток: ♠98\nЮг: ♣87", "♦ДT\n♠98\n♣87"])
    def test_where_it_does_not_both_readings_are_offered(self, text):
        with pytest.raises(TwoReadings) as doubt:
            hands(text)
        readings = doubt.value.readings
        assert [set(reading.own_cards(readings)[0]) for reading in readings] == cards("10D", "AD")

    def test_hands_in_a_list_and_the_trick_are_read_by_the_same_rule(self):
        read = position([["T♦"], "Д♦ В♦", "7♦ 8♦"], trick=["T♠"])
        assert (read.hands[0], read.trick) == (read_cards("AD"), read_cards("AS"))

    def test_so_is_one_hand_by_itself(self):
        assert (read_cards("T♦ Д♦"), read_cards("TD QD")) == (read_cards("AD QD"), read_cards("10D QD"))
        with pytest.raises(Refusal) as refusal:
            read_cards("T♦ Д♦ Q♠")
        assert refusal.value.reason.code is Format.TEN_OR_ACE


def test_hands_with_no_suits_may_be_in_either_order():
    with pytest.raises(TwoReadings) as doubt:
        hands("AQ 7 - -\nKJ A - -\n- - 109 8")
    assert [set(reading.hands[0]) for reading in doubt.value.readings] == cards("AS QS 7C", "AS QS 7H")


@pytest.mark.parametrize(
    "text",
    [
        "QS 7H\nKS JS AH\n10D 9D 8C\nAS",
        "На столе: Т♠\n♠Д ♥7\n♠КВ ♥Т\n♦109 ♣8",
        "AS QS 7H\nKS JS AH\n10D 9D 8C\nWest leads A♠",
    ],
)
def test_the_current_trick_may_be_in_the_text(text):
    assert position(text) == position(["QS 7H", *ENDING[1:]], trick="AS")


def test_the_current_trick_may_come_beside_the_text():
    assert position("♠Q ♥7 / ♠KJ ♥A / ♦109 ♣8", trick=["AS"]).to_play == 1


@pytest.mark.parametrize(
    ("text", "players", "code"),
    [
        ("", (), Unreadable.HAND_COUNT),
        ("AS KS\nQS JS", (), Unreadable.HAND_COUNT),
        ("AS KS QS\nAH KH QH\nAD KD QD\nAC KC QC", (), Unreadable.HAND_COUNT),
        ("AS K\nQS JS\n7D 8D", (), Unreadable.NO_SUIT),
        ("AS KZ\nQS JS\n7D 8D", (), Format.NOT_A_CARD),
        ("♠AKx\n♠QJ7\n♦987", (), Unreadable.SMALL_CARD),
        ("TD\n10D\nAS", (), Misdealt.CARD_TWICE),
        (f"{WEST}\n{EAST}\n{SOUTH}\nСнос: AC 7S", (), Misdealt.CARD_TWICE),
        ("West: AS\nЗапад: KS\nSouth: QS", (), Unreadable.SEAT_TWICE),
        ("West: AS\nNorth: KS\nQS", (), Unreadable.UNCLEAR_SEATS),
        ("    ♠A\n    ♥A\n\n♠K   ♠Q\n♥K   ♥Q", (), Unreadable.UNCLEAR_SEATS),
        ("Anna: AS\nGleb: KS\nJack: QS", PLAYERS, Unreadable.UNKNOWN_NAME),
        ("Gleb\nAS\n\nDina\nKS\n\nEgor\nQS", PLAYERS, Unreadable.UNKNOWN_NAME),
        ("S: " * 600, (), Unreadable.TOO_MANY_CARDS),
        ("AS " * 1000, (), Format.TEXT_TOO_LONG),
    ],
    ids=lambda value: getattr(value, "name", None) or str(value)[:20],
)
def test_a_text_that_is_no_deal_is_refused_with_its_cause(text, players, code):
    with pytest.raises(Refusal) as refusal:
        hands(text, players)
    assert refusal.value.reason.code is code


@pytest.mark.parametrize(
    ("text", "more", "code"),
    [
        ("♠AK ♥7\n♠QJ\n♦987", {}, Unplayable.UNEQUAL_HANDS),
        (["1D", "KS", "7C"], {}, Format.NOT_A_CARD),
        ("♠A6\n♠QJ\n♦98", {}, Misdealt.NOT_IN_DECK),
        ("—\nKS\n7D\nAS", {"trick": "QS"}, Unreadable.TRICK_TWICE),
    ],
)
def test_a_text_that_reads_but_cannot_be_played_is_refused_too(text, more, code):
    with pytest.raises(Refusal) as refusal:
        position(text, **more)
    assert refusal.value.reason.code is code


def test_a_mangled_text_is_read_or_refused_and_breaks_nothing():
    dice, texts = random.Random(0), list(FULL_DEALS.values())
    outcomes = set()
    for _text in range(300):
        letters = list(dice.choice(texts))
        for _slip in range(dice.randint(1, 6)):
            place = dice.randrange(len(letters))
            letters[place : place + dice.randint(0, 9)] = dice.choice(["", dice.choice(dice.choice(texts)), "\n"])
        try:
            outcomes.add(type(position("".join(letters))))
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {Position, Refusal}
