import pytest

from referee.cards import Suit, read_card, read_cards
from referee.preference.bids import Bid
from referee.preference.position import Playout, Position, Trick, Unplayable, play
from referee.reasons import Format, Impossible, Invalid
from referee.tricks import Duty, Misdealt

MUST_FOLLOW = Duty.FOLLOW_SUIT(suit=Suit.HEARTS)
MUST_TRUMP = Duty.TRUMP(suit=Suit.HEARTS, trumps=Suit.SPADES)


def ending(**changes):
    data = {"contract": "6S", "declarer": 0, "leader": 0, "hands": ["AH AS", "7H 7D", "7S 8D"]}
    return Position.read(data | changes)


def test_hands_may_be_given_as_cards_that_were_read_already():
    assert ending(hands=[list(hand) for hand in ending().hands]) == ending()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        pytest.param({"hands": ["AH", "AH", "7S"]}, Misdealt.CARD_TWICE(card=read_card("AH")), id="card in two hands"),
        pytest.param(
            {"hands": ["", "AH", "7S"], "trick": ["AH"]},
            Misdealt.CARD_TWICE(card=read_card("AH")),
            id="card both in a hand and on the table",
        ),
        pytest.param({"hands": ["AH", "6H", "7S"]}, Misdealt.NOT_IN_DECK(card=read_card("6H")), id="six in the deck"),
        pytest.param({"hands": ["AH AS", "7H", "7S"]}, Unplayable.UNEQUAL_HANDS(sizes=[2, 1, 1]), id="unequal hands"),
        pytest.param({"trick": ["KH"]}, Unplayable.UNEQUAL_HANDS(sizes=[3, 2, 2]), id="leader keeps a full hand"),
        pytest.param({"hands": ["", "", ""]}, Unplayable.HAND_SIZE(count=0), id="no cards"),
        pytest.param({"taken": 9}, Unplayable.TOO_MANY_TAKEN(taken=9, played=8), id="more tricks taken than played"),
        pytest.param({"contract": "7"}, Unplayable.NO_SUIT(bid=Bid(7)), id="contract without a suit"),
        pytest.param(
            {"hands": ["AS", "7H", "7S 8D"], "trick": ["AH", "7D"]},
            Unplayable.ILLEGAL_CARD(card=read_card("7D"), duty=MUST_FOLLOW),
            id="second hand revokes",
        ),
        pytest.param(
            {"hands": ["AS", "8S", "7S 8D"], "trick": ["AH", "7D"]},
            Unplayable.ILLEGAL_CARD(card=read_card("7D"), duty=MUST_TRUMP),
            id="second hand fails to trump",
        ),
    ],
)
def test_position_that_cannot_happen_is_refused_with_its_cause(changes, reason):
    with pytest.raises(Impossible) as refusal:
        ending(**changes)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("trick", ["AH 7H 8H", ["AH", "7H", "8H"]])
def test_finished_trick_is_not_the_current_one(trick):
    with pytest.raises(Invalid) as refusal:
        ending(hands=["AS", "7D", "8D"], trick=trick)
    assert (refusal.value.reason, refusal.value.key) == (Format.LIST_LENGTH(count=3, low=0, high=2), "trick")


def test_before_any_card_nothing_has_changed():
    assert play(ending(), []) == Playout(ending(), (), 0)


def test_cards_played_leave_the_hands_for_the_table():
    position = play(ending(), read_cards("AH 7H")).position
    assert position == ending(hands=["AS", "7D", "7S 8D"], trick="AH 7H")
    assert (position.to_play, position.tricks_left, position.choice.cards) == (2, 2, read_cards("7S"))


def test_defender_who_trumps_leads_to_the_next_trick():
    playout = play(ending(hands=["AS", "7H 7D", "7S 8D"], trick="AH"), read_cards("7H 7S"))
    assert playout == Playout(ending(hands=["AS", "7D", "8D"], leader=2), (Trick(0, read_cards("AH 7H 7S"), 2),), 0)


def test_trick_won_joins_those_already_taken():
    assert play(ending(taken=5), read_cards("AS 7D 7S")).position.taken == 6


def test_last_card_leaves_no_position():
    tricks = (Trick(0, read_cards("AH 7H 7S"), 2), Trick(2, read_cards("8D AS 7D"), 0))
    assert play(ending(), read_cards("AH 7H 7S 8D AS 7D")) == Playout(None, tricks, 1)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        pytest.param("7H", Unplayable.NOT_IN_HAND(card=read_card("7H")), id="lead out of turn"),
        pytest.param("AH 7D", Unplayable.ILLEGAL_CARD(card=read_card("7D"), duty=MUST_FOLLOW), id="revoke"),
        pytest.param("AH 7H 8D", Unplayable.ILLEGAL_CARD(card=read_card("8D"), duty=MUST_TRUMP), id="trump kept back"),
        pytest.param("AH 7H 7S 8D AS 7D KS", Unplayable.HANDS_EMPTY(card=read_card("KS")), id="card after the end"),
    ],
)
def test_card_that_cannot_be_played_is_named(cards, reason):
    with pytest.raises(Impossible) as refusal:
        play(ending(), read_cards(cards))
    assert refusal.value.reason == reason
