import pytest

from referee.bleaktrick import play as bleaktrick
from referee.cards import Suit, read_card, read_cards
from referee.hearts import play as hearts
from referee.hearts.play import HeartsAllowed, HeartsDuty
from referee.hearts.rules import LAYOUTS
from referee.play import Allowed, Illegal, Takes, Undealable
from referee.preference import play as preference
from referee.preference.position import Unplayable
from referee.reasons import Impossible, Invalid
from referee.tricks import Duty, Misdealt
from tests.cases import cases


def ask(game, trick="", card=None, hand="", **facts):
    return game.Situation.read(facts).judge(read_cards(trick), card and read_card(card), read_cards(hand))


def duty(answer):
    assert answer.allowed is False
    assert answer.reason.code is Illegal.AGAINST_DUTY
    return answer.reason.facts["duty"]


def texts(cards):
    return " ".join(map(str, cards))


ENDING = {"contract": "6S", "leader": 0, "hands": ["AH 7C", "7S KD", "KH 8C"], "plays": []}


def ending(**changes):
    return preference.Deal.read(ENDING | changes)


def suit_each():
    return [texts(card for card in LAYOUTS[4].deck if card.suit is suit) for suit in Suit]


def played_out(hands, **rules):
    """A Hearts deal in which everybody plays his first legal card."""
    plays = []
    while len(plays) < sum(len(read_cards(hand)) for hand in hands):
        probe = hearts.Deal.read({"hands": hands, "rules": rules, "plays": [*plays, "AS"]})
        plays.append(probe.check().legal[-1][0])
    return hearts.Deal.read({"hands": hands, "rules": rules, "plays": plays}).check()


@pytest.mark.parametrize("case", cases("hearts-deals"))
def test_outside_hearts_deal_has_the_same_legal_cards_and_points(case):
    plays = [card for card, _ in case["plays"]]
    checked = hearts.Deal.read({"rules": case["rules"], "hands": case["hands"], "plays": plays}).check()
    assert checked.fault is None
    assert [texts(cards) for cards in checked.legal] == [legal for _, legal in case["plays"]]
    assert list(checked.points) == case["points"]


@pytest.mark.parametrize("game", [preference, hearts, bleaktrick])
class TestEveryGame:
    def test_player_who_holds_the_suit_must_follow(self, game):
        answer = ask(game, "9D", "10C", "7D 8S")
        assert duty(answer) == Duty.FOLLOW_SUIT(suit=Suit.DIAMONDS)
        assert texts(answer.legal) == "7D"

    def test_nobody_has_to_overtake(self, game):
        answer = ask(game, "9D", "7D", "7D 10D")
        assert (answer.allowed, answer.reason.code) == (True, Allowed.FOLLOWS_SUIT)
        assert (answer.taker.place, answer.complete) == (0, False)

    def test_discard_is_allowed_and_never_takes_the_trick(self, game):
        answer = ask(game, "7D 8D", "10C", "8S")
        assert answer.reason.code is Allowed.VOID
        assert answer.taker.reason == Takes.HIGHEST_OF_THE_SUIT_LED(card=read_card("8D"), suit=Suit.DIAMONDS)

    def test_leader_chooses_freely(self, game):
        assert ask(game, "", "7S", "8D").reason.code is Allowed.ANY_LEAD

    def test_empty_table_has_no_answer_yet(self, game):
        answer = ask(game)
        assert (answer.allowed, answer.reason, answer.taker) == (None, None, None)

    def test_card_cannot_be_on_the_table_and_in_the_hand(self, game):
        with pytest.raises(Impossible) as refusal:
            ask(game, "7D", "8D", "7D")
        assert refusal.value.reason == Misdealt.CARD_TWICE(card=read_card("7D"))

    def test_trick_has_no_fifth_card(self, game):
        with pytest.raises(Impossible) as refusal:
            ask(game, "7D 8D 9D 10D", "7S")
        assert refusal.value.reason.code is Undealable.TRICK_TOO_LONG


class TestPreference:
    def test_void_player_must_trump(self):
        assert duty(ask(preference, "AH", "7D", "7S", trumps="S")) == Duty.TRUMP(suit=Suit.HEARTS, trumps=Suit.SPADES)

    def test_lowest_trump_beats_the_ace_led(self):
        answer = ask(preference, "AH KH", "7S", trumps="♠")
        assert (answer.reason.code, answer.complete) == (Allowed.TRUMPS, True)
        assert (answer.taker.place, answer.taker.reason.code) == (2, Takes.HIGHEST_TRUMP)

    def test_nobody_has_to_overtrump(self):
        answer = ask(preference, "AH 9C", "7C", "AC", trumps="C")
        assert (answer.allowed, answer.taker.place) == (True, 1)

    def test_player_without_suit_or_trumps_plays_anything(self):
        assert ask(preference, "AH", "7D", "8C", trumps="S").reason.code is Allowed.VOID_AND_NO_TRUMPS

    def test_dealers_talon_card_can_take_an_all_pass_trick(self):
        answer = ask(preference, "AH 7H KH 8S", talon="dealer")
        assert (answer.taker.place, answer.complete) == (0, True)

    def test_with_three_players_the_talon_only_names_the_suit(self):
        assert ask(preference, "AH AS 7H KH", talon="names-suit").taker.place == 3
        assert ask(preference, "AH AS", talon="names-suit").taker is None
        assert duty(ask(preference, "AH AS", "KS", "7H", talon="names-suit")).facts == {"suit": Suit.HEARTS}

    def test_all_pass_has_no_trumps(self):
        with pytest.raises(Impossible):
            ask(preference, talon="dealer", trumps="S")

    def test_unknown_trumps_are_refused(self):
        with pytest.raises(Invalid):
            ask(preference, trumps="stars")

    def test_taker_of_a_trick_leads_the_next(self):
        checked = ending(plays="AH 7S KH KD 8C 7C").check()
        assert [texts(cards) for cards in checked.legal] == ["AH 7C", "7S", "KH", "KD", "8C", "7C"]
        assert [(trick.leader, trick.taker) for trick in checked.tricks] == [(0, 1), (1, 1)]
        assert (checked.fault, checked.finished, checked.points) == (None, True, None)

    @pytest.mark.parametrize("contract", ["misere", "7NT"])
    def test_no_trumps_leave_a_void_player_free(self, contract):
        checked = ending(contract=contract, plays="AH 7S KH").check()
        assert (texts(checked.legal[1]), checked.tricks[0].taker, checked.finished) == ("7S KD", 0, False)

    def test_replay_stops_at_the_revoke(self):
        checked = ending(plays="AH KD KH").check()
        assert (checked.fault.play, checked.fault.seat, len(checked.legal)) == (1, 1, 2)
        assert checked.fault.reason.facts["duty"].code is Duty.TRUMP

    def test_card_from_another_hand_is_a_fault(self):
        assert ending(plays="KH").check().fault.reason == Illegal.NOT_HELD(card=read_card("KH"))

    def test_card_played_twice_is_a_fault(self):
        assert ending(plays="AH 7S KH 7S").check().fault[:2] == (3, Illegal.ALREADY_PLAYED(card=read_card("7S")))

    @pytest.mark.parametrize(
        ("changes", "code"),
        [
            ({"hands": ["AH", "AH", "KH"]}, Misdealt.CARD_TWICE),
            ({"hands": ["AH", "6H", "KH"]}, Misdealt.NOT_IN_DECK),
            ({"plays": ["2C"]}, Misdealt.NOT_IN_DECK),
            ({"hands": ["AH", "QH JH", "KH"]}, Undealable.UNEQUAL_HANDS),
            ({"hands": ["", "", ""]}, Undealable.HAND_SIZE),
            ({"hands": ["AH", "KH"]}, Undealable.HAND_COUNT),
            ({"hands": []}, Undealable.HAND_COUNT),
            ({"plays": "AH 7S KH KD 8C 7C AS"}, Undealable.TOO_MANY_PLAYS),
            ({"contract": "7"}, Unplayable.NO_SUIT),
        ],
    )
    def test_impossible_deal_is_refused_with_its_cause(self, changes, code):
        with pytest.raises(Impossible) as refusal:
            ending(**changes)
        assert refusal.value.reason.code is code


class TestHearts:
    @pytest.mark.parametrize(("players", "first"), [(2, "6C"), (3, "2C"), (4, "2C"), (5, "3C"), (6, "4C")])
    def test_lowest_club_opens_and_the_points_add_up(self, players, first):
        assert duty(ask(hearts, "", "AC", players=players, first_trick=True)).facts == {"card": read_card(first)}
        assert ask(hearts, "", first, players=players, first_trick=True).reason.code is HeartsAllowed.FIRST_LEAD
        layout = LAYOUTS[players]
        checked = played_out([texts(layout.deck[seat::players]) for seat in range(players)])
        assert (texts(checked.legal[0]), len(checked.tricks)) == (first, layout.cards_each)
        assert sum(checked.points) == layout.points

    def test_heart_may_not_be_led_until_one_is_played(self):
        assert duty(ask(hearts, "", "2H", "3C")).code is HeartsDuty.HEARTS_NOT_BROKEN
        assert ask(hearts, "", "2H", "3C", hearts_broken=True).reason.code is HeartsAllowed.HEARTS_BROKEN

    def test_hand_of_hearts_may_lead_one(self):
        assert ask(hearts, "", "2H", "3H").reason.code is HeartsAllowed.ONLY_HEARTS

    def test_hand_of_hearts_and_the_queen_leads_the_queen(self):
        assert texts(ask(hearts, hand="2H QS AH").legal) == "QS"

    @pytest.mark.parametrize("breaks", [True, False])
    def test_queen_breaks_hearts_only_by_agreement(self, breaks):
        situation = hearts.Situation.read({"rules": {"queen_breaks_hearts": breaks}}).after(read_cards("2S QS 3S 4S"))
        assert situation.judge((), read_card("2H"), read_cards("3C")).allowed is breaks

    @pytest.mark.parametrize("card", ["QS", "2H"])
    def test_points_on_the_first_trick_are_barred_only_by_agreement(self, card):
        ban = {"rules": {"first_trick_ban": True}}
        assert ask(hearts, "2C", card, "3D", first_trick=True).allowed
        assert ask(hearts, "2C", card, "3D", **ban).allowed
        answer = ask(hearts, "2C", card, "3D", first_trick=True, **ban)
        assert duty(answer).code is HeartsDuty.NO_POINTS_ON_THE_FIRST_TRICK
        assert ask(hearts, "2C", card, "AH", first_trick=True, **ban).reason.code is HeartsAllowed.ONLY_POINTS

    def test_holder_of_every_club_shoots_the_sun(self):
        assert played_out(suit_each()).points == (52, 0, 52, 52)

    def test_unfinished_deal_has_no_points(self):
        assert hearts.Deal.read({"hands": suit_each(), "plays": ["2C"]}).check().points is None

    def test_hands_must_be_whole(self):
        with pytest.raises(Impossible) as refusal:
            hearts.Deal.read({"hands": ["2C", "3C", "4C", "5C"], "plays": []})
        assert refusal.value.reason == Undealable.HAND_SIZE(count=1, low=13, high=13)

    def test_seven_cannot_play(self):
        with pytest.raises(Impossible) as refusal:
            hearts.Deal.read({"hands": [""] * 7, "plays": []})
        assert refusal.value.reason == Undealable.HAND_COUNT(count=7, low=2, high=6)

    def test_three_play_without_the_two_of_diamonds(self):
        with pytest.raises(Impossible) as refusal:
            ask(hearts, "2D", players=3)
        assert refusal.value.reason.code is Misdealt.NOT_IN_DECK


class TestBleaktrick:
    def test_two_beats_the_ace(self):
        checked = bleaktrick.Deal.read({"hands": ["2S", "10H", "AS"], "leader": 2, "plays": "AS 2S 10H"}).check()
        assert (checked.tricks[0].taker, checked.finished) == (0, True)

    @pytest.mark.parametrize(("players", "each"), [(3, 11), (3, 12), (4, 9), (4, 2)])
    def test_whole_hands_and_endings_are_accepted(self, players, each):
        hands = [texts(bleaktrick.DECK[seat::players][:each]) for seat in range(players)]
        assert bleaktrick.Deal.read({"hands": hands, "leader": 0, "plays": ["AS"]}).check().fault is None

    @pytest.mark.parametrize(
        ("hands", "leader", "code"),
        [
            ([texts(bleaktrick.DECK[seat::4]) for seat in range(4)], 0, Undealable.HAND_SIZE),
            (["2S", "JS", "3S"], 0, Misdealt.NOT_IN_DECK),
            (["2S", "4S", "3S"], 3, Undealable.NO_SUCH_SEAT),
        ],
    )
    def test_impossible_deal_is_refused_with_its_cause(self, hands, leader, code):
        with pytest.raises(Impossible) as refusal:
            bleaktrick.Deal.read({"hands": hands, "leader": leader, "plays": []})
        assert refusal.value.reason.code is code
