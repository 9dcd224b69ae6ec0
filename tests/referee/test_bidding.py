from fractions import Fraction
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.preference.bidding import AllPassed, Auction, Barred, Won
from referee.preference.bids import CONTRACTS, MISERE, read_game
from referee.preference.calls import CALLS, PASS, read_call, write_calls
from referee.preference.questions import Naming, Whisting, may_name, whisting
from referee.preference.rules import Rules
from referee.reasons import Impossible, Invalid

THREE = ("Anna", "Boris", "Vera")
BLIND = {"blind": True}


def auction(calls="", *, bidders=THREE, stage=0, blind_passes=0, barred=(), **rules):
    return Auction(Rules.read(rules), bidders, stage, blind_passes, frozenset(barred)).after(calls.split())


def allowed(*args, **table):
    return " ".join(map(str, auction(*args, **table).allowed))


def test_first_hand_may_pass_or_open_with_six_spades_or_misere():
    assert (auction().turn, allowed(), auction().result) == ("Anna", "pass 6S misere", None)


def test_three_bidders_climb_the_whole_ladder_one_step_at_a_time():
    table = auction()
    for step, bid in enumerate(CONTRACTS):
        assert table.turn == THREE[step % 3]
        assert [call.bid for call in table.allowed if call.level] == [bid]
        table = table.say(str(bid))
    assert table.allowed == (PASS,)
    assert table.after(["pass", "pass"]).result.lowest_contract == read_game("10NT")


def test_earlier_hand_holds_every_bid_up_the_ladder():
    table = auction("6S pass")
    for bid in CONTRACTS[1:]:
        table = table.say(str(bid), "Vera").say("here", "Anna")
    won = table.say("pass").result
    assert (won.player, str(won.bid)) == ("Anna", "10NT")


def test_second_hand_is_the_earlier_once_first_hand_has_passed():
    assert auction("6S 6C 6D pass here pass").result.player == "Boris"


def test_last_hand_wins_at_once_after_two_passes():
    assert auction("pass pass 6S").result == Won("Vera", read_call("6S"), read_game("6S"))


def test_three_passes_are_an_all_pass():
    assert auction("pass pass pass").result == AllPassed(blind=False, factor=1)


def test_jump_bids_allow_any_higher_bid():
    assert allowed("10C", jump_bids=True) == "pass 10D 10H 10NT"


def test_hussar_has_two_bidders_from_the_start():
    assert auction("6S 6C here pass", bidders=THREE[:2]).result.player == "Anna"
    assert auction("pass pass", bidders=THREE[:2]).result == AllPassed()


@pytest.mark.parametrize("bidders", [("Anna",), (*THREE, "Gleb")])
def test_only_two_or_three_bid(bidders):
    with pytest.raises(Impossible):
        auction(bidders=bidders)


def test_barred_player_is_skipped_and_leaves_two_bidders():
    assert auction(barred=["Anna"]).turn == "Boris"
    assert auction("6S 6C here pass", barred=["Anna"]).result.player == "Boris"
    assert auction(barred=THREE).result == AllPassed()


@pytest.mark.parametrize(("stage", "calls"), [(0, "pass 6S misere"), (1, "pass 7S misere"), (5, "pass 8S misere")])
def test_all_passes_raise_the_opening_bid(stage, calls):
    assert allowed(convention="mailru", stage=stage) == calls


def test_misere_and_nine_overcall_each_other_up_to_ten():
    assert allowed("6S misere pass") == "pass 9S"
    assert allowed("misere 9S pass") == "pass misere-no-talon"
    assert allowed("misere 9S pass misere-no-talon") == "pass 9-no-talon 10S"
    assert allowed("misere 9S pass misere-no-talon 9-no-talon") == "pass"


def test_nine_without_the_talon_may_be_played_in_any_strain():
    won = auction("misere 9S pass misere-no-talon 9-no-talon pass").result
    assert (won.player, won.no_talon, str(won.lowest_contract)) == ("Boris", True, "9S")


def test_second_misere_gives_up_the_talon():
    won = auction("misere misere-no-talon pass pass").result
    assert (won.player, won.no_talon, won.lowest_contract) == ("Boris", True, MISERE)


def test_blind_play_adds_three_opening_calls():
    assert allowed(**BLIND) == "pass 6S misere pass-blind 6S-blind misere-blind"


def test_lowest_open_bid_overcalls_any_blind_one():
    won = auction("6S-blind 6C-blind 6S pass pass", **BLIND).result
    assert (won.player, won.blind) == ("Vera", False)


def test_blind_bid_is_held_blind():
    won = auction("6S-blind 6C-blind pass here-blind pass", **BLIND).result
    assert (won.player, won.blind, str(won.bid)) == ("Anna", True, "6C")


@pytest.mark.parametrize("calls", ["misere-blind", "6S misere-blind"])
def test_blind_misere_yields_only_to_a_blind_nine_or_an_open_ten(calls):
    assert allowed(calls, **BLIND) == "pass 10S 9S-blind"


def test_blind_nine_over_a_blind_misere_still_needs_an_open_ten():
    assert allowed("misere-blind 9S-blind", **BLIND) == "pass 10S 9C-blind"


@pytest.mark.parametrize(("before", "bid", "factor"), [(0, "7S", 2), (1, "8S", 4), (2, "8S", 4)])
def test_blind_pass_raises_the_bid_and_the_all_pass(before, bid, factor):
    table = auction("pass-blind", blind_passes=before, **BLIND)
    assert [str(call) for call in table.allowed if not call.blind] == ["pass", bid, "misere"]
    assert table.after(["pass", "pass"]).result == AllPassed(blind=True, factor=factor)


BARRED = [
    ("pass pass pass", "6S", {}, Barred.BIDDING_IS_OVER()),
    ("6S 6C", "6C", {}, Barred.TOO_LOW(high=read_call("6C"))),
    ("misere 9S", "misere", {}, Barred.TOO_LOW(high=read_call("9S"))),
    ("9S-blind", "misere-blind", {"jump_bids": True, **BLIND}, Barred.TOO_LOW(high=read_call("9S-blind"))),
    ("6S", "6D", {}, Barred.ONE_STEP(step=read_call("6C"))),
    ("", "6S", {"convention": "leningrad", "stage": 1}, Barred.BELOW_THE_EXIT(level=7)),
    ("pass-blind", "6S", BLIND, Barred.BELOW_A_BLIND_PASS(level=7)),
    ("pass", "here", {}, Barred.NOTHING_TO_HOLD()),
    ("6S 6C 6D", "here", {}, Barred.HERE_NEEDS_TWO_LEFT()),
    ("6S pass", "here", {}, Barred.HERE_IS_FOR_THE_EARLIER_HAND(player="Anna")),
    ("6S 6C pass here", "here", {}, Barred.HERE_IS_FOR_THE_EARLIER_HAND(player="Anna")),
    ("6S pass", "here", {"stalingrad": True}, Barred.STALINGRAD()),
    ("6S misere pass", "here", {}, Barred.MISERE_IS_NOT_HELD()),
    ("6S-blind 6C-blind pass", "here", BLIND, Barred.BLIND_BID_IS_OVERCALLED(step=read_call("6S"))),
    ("6S 6C pass", "misere", {}, Barred.MISERE_ONLY_FIRST(bid=read_call("6S"))),
    ("misere 9S pass", "9C", {}, Barred.BOUND_TO_MISERE()),
    ("misere 9S pass", "here", {}, Barred.BOUND_TO_MISERE()),
    ("6S", "misere-no-talon", {}, Barred.NO_TALON_ANSWERS_NINE()),
    ("misere", "9-no-talon", {}, Barred.NO_TALON_ANSWERS_MISERE()),
    ("", "6S-blind", {}, Barred.NO_BLIND_PLAY()),
    ("6S misere-blind pass", "9S-blind", BLIND, Barred.HAS_SEEN_HIS_CARDS()),
    ("pass", "pass-blind", BLIND, Barred.BLIND_PASS_COMES_FIRST()),
    ("6S", "6C-blind", BLIND, Barred.BLIND_AFTER_AN_OPEN_BID(high=read_call("6S"))),
    ("6S-blind 6S pass", "here-blind", BLIND, Barred.BLIND_AFTER_AN_OPEN_BID(high=read_call("6S"))),
    ("misere-blind", "9S", BLIND, Barred.BELOW_A_BLIND_MISERE()),
]
OUT_OF_TURN = [
    ("", {}, "Boris", Barred.OUT_OF_TURN(player="Boris", turn="Anna")),
    ("pass 6S", {}, "Anna", Barred.PASS_IS_FINAL(player="Anna")),
    ("", {"barred": ["Anna"]}, "Anna", Barred.MAY_NOT_BID(player="Anna")),
]


@pytest.mark.parametrize(("calls", "call", "table", "reason"), BARRED, ids=[row[-1].code.name for row in BARRED])
def test_barred_call_is_refused_with_its_reason(calls, call, table, reason):
    before = auction(calls, **table)
    assert before.refused[read_call(call)] == reason
    with pytest.raises(Impossible) as refusal:
        before.say(call)
    assert refusal.value.reason == reason


@pytest.mark.parametrize(("calls", "table", "player", "reason"), OUT_OF_TURN)
def test_player_may_speak_only_in_his_turn(calls, table, player, reason):
    assert auction(calls, **table).why_barred(PASS, player) == reason


def test_every_reason_to_bar_a_call_has_a_situation():
    assert {row[-1].code for row in BARRED + OUT_OF_TURN} == set(Barred)


def test_calls_survive_an_address():
    text = write_calls(CALLS)
    assert (quote(text), tuple(map(read_call, text.split(".")))) == (text, CALLS)


@pytest.mark.parametrize("text", ["5S", "7", "", "pass-no-talon"])
def test_unknown_call_is_refused(text):
    with pytest.raises(Invalid):
        read_call(text)


@settings(derandomize=True, deadline=None, database=None)
@given(st.data(), st.booleans(), st.booleans(), st.integers(0, 4), st.integers(0, 1), st.integers(2, 3))
def test_any_auction_ends_in_a_contract_that_may_be_named(data, blind, jumps, stage, blind_passes, count):
    rules = {"blind": blind, "jump_bids": jumps, "all_pass_exit": [6, 7, 8, 9, 10]}
    table = auction(bidders=THREE[:count], stage=stage, blind_passes=blind_passes, **rules)
    while table.turn:
        assert PASS in table.allowed
        assert all(None not in reason.facts.values() for reason in table.refused.values())
        table = table.say(data.draw(st.sampled_from(table.allowed)))
    if isinstance(won := table.result, Won):
        assert table.still_in == (won.player,)
        assert may_name(won.lowest_contract, won.bid, table.rules, stage=stage).allowed


@pytest.mark.parametrize(
    ("contract", "bid", "facts", "verdict", "code"),
    [
        ("6D", "6D", {}, True, Naming.AT_OR_ABOVE),
        ("7S", "6NT", {}, True, Naming.AT_OR_ABOVE),
        ("7", "7H", {}, True, Naming.AT_OR_ABOVE),
        ("6C", "6D", {}, False, Naming.BELOW_THE_BID),
        ("6NT", "6S", {"stage": 1}, False, Naming.BELOW_THE_EXIT),
        ("misere", "misere", {"stage": 2}, True, Naming.MISERE_AS_BID),
        ("misere", "6S", {}, False, Naming.MISERE_AFTER_A_BID),
        ("8NT", "misere", {}, False, Naming.BELOW_THE_BID),
        ("9S", "misere", {}, True, Naming.ABOVE_MISERE),
        ("misere", "6S", BLIND, True, Naming.BLIND_CHANGED_TO_MISERE),
        ("misere", "9S", BLIND, False, Naming.MISERE_AFTER_A_BID),
        ("misere", "6S", {"talon_taken": True, **BLIND}, False, Naming.MISERE_AFTER_THE_TALON),
    ],
)
def test_winner_names_a_contract(contract, bid, facts, verdict, code):
    answer = may_name(read_game(contract), read_game(bid), Rules.read({"convention": "mailru"}), **facts)
    assert (answer.allowed, answer.reason.code) == (verdict, code)


def owed(bid, rules=None, **facts):
    return {reason.code: reason.facts for reason in whisting(read_game(bid), Rules.read(rules or {}), **facts)}


def test_whisters_owe_two_each_on_a_sochi_six():
    assert owed("6H") == {
        Whisting.QUOTA: {"bid": read_game("6H"), "tricks": 4},
        Whisting.EACH_OWES: {"tricks": 2},
        Whisting.LONE_WHISTER_OWES_ALL: {"tricks": 4},
        Whisting.OWN_HAND_OWES: {"tricks": 2},
        Whisting.MISSING_TRICK: {"price": 2},
        Whisting.WHIST_PRICE: {"price": 2},
        Whisting.CONSOLATION: {"price": 2},
        Whisting.MAY_PASS: {},
        Whisting.HALF_WHIST: {"tricks": 2, "whists": 4},
    }


def test_leningrad_doubles_whists_and_halves_the_responsibility():
    answer = owed("7S", {"convention": "leningrad"})
    assert (answer[Whisting.WHIST_PRICE], answer[Whisting.MISSING_TRICK]) == ({"price": 8}, {"price": 4})


@pytest.mark.parametrize(
    ("liability", "code"),
    [("last", Whisting.SECOND_ANSWERS), ("both", Whisting.BOTH_ANSWER), ("shared", Whisting.EACH_ANSWERS_FOR_HALF)],
)
def test_table_agrees_who_answers_for_a_single_trick(liability, code):
    answer = owed("8S", {"high_whist_liability": liability})
    assert code in answer
    assert Whisting.HALF_WHIST not in answer


def test_rule_of_thumb_quotas_split_a_seven_and_free_a_ten():
    rules = {"whist_quotas": [4, 3, 2, 1, 0]}
    assert owed("7S", rules)[Whisting.EACH_OWES] == {"tricks": Fraction(3, 2)}
    assert Whisting.NOTHING_OWED in owed("10S", rules)
    assert Whisting.MISSING_TRICK not in owed("10S", rules)


def test_nobody_may_pass_in_stalingrad():
    rules = {"stalingrad": True}
    assert {Whisting.STALINGRAD, Whisting.MAY_PASS, Whisting.HALF_WHIST} & set(owed("6S", rules)) == {
        Whisting.STALINGRAD
    }
    assert Whisting.MAY_PASS in owed("6C", rules)
    assert Whisting.STALINGRAD_IF_SPADES in owed("6", rules)


def test_blind_six_on_a_bomb_must_be_whisted_at_eight_times_the_price():
    answer = owed("6H", blind=True, bomb=4)
    assert Whisting.BLIND_SIX in answer
    assert (answer[Whisting.MISSING_TRICK], answer[Whisting.MULTIPLIED]) == ({"price": 16}, {"factor": 8})


def test_nobody_answers_for_a_checked_ten_or_a_misere():
    assert list(owed("10S", {"ten": "checked"})) == [Whisting.TEN_IS_CHECKED, Whisting.CONSOLATION]
    assert owed("misere") == {Whisting.MISERE_IS_NOT_WHISTED: {"price": 10}}


def test_hussar_opponent_answers_for_the_whole_quota():
    answer = owed("6H", hussar=True)
    assert answer[Whisting.LONE_WHISTER_OWES_ALL] == {"tricks": 4}
    assert Whisting.EACH_OWES not in answer
