import pytest

from referee import Impossible
from referee.hearts.rules import LAYOUTS
from referee.hearts.scoring import Cannot, Odd
from tests.records import adjustment, hearts_round, ruling, score, sheet

MOON = hearts_round(26, 0, 0, 0)


def totals(*entries, players=4, **rules):
    return list(score(*entries, game="hearts", players=players, **rules)["totals"].values())


@pytest.mark.parametrize(
    ("players", "each", "points", "lead"),
    [(2, 18, 22, "6C"), (3, 17, 26, "2C"), (4, 13, 26, "2C"), (5, 10, 26, "3C"), (6, 8, 26, "4C")],
)
def test_the_deck_fits_the_table(players, each, points, lead):
    layout = LAYOUTS[players]
    assert (len(layout.deck), layout.points, str(layout.first_lead)) == (each * players, points, lead)


def test_passing_and_the_deal_go_round():
    lines = sheet(*[hearts_round(13, 5, 4, 4)] * 4, game="hearts", players=4).lines
    assert [line.table.passing for line in lines] == ["right", "across", "none", "left"]
    assert [line.table.dealer for line in lines] == ["Boris", "Vera", "Gleb", "Anna"]


def test_a_moon_is_added_subtracted_or_chosen():
    assert totals(MOON) == [0, 26, 26, 26]
    assert totals(MOON, moon="subtract") == [-26, 0, 0, 0]
    assert totals(MOON | {"moon": "subtract"}, moon="choice") == [-26, 0, 0, 0]
    assert totals(hearts_round(22, 0), players=2) == [0, 22]


def test_a_moon_is_subtracted_only_when_adding_would_lose_the_game():
    assert totals(adjustment(points={"Anna": 60, "Boris": 80}), MOON, moon="subtract-if-losing") == [34, 80, 0, 0]
    assert totals(adjustment(points={"Anna": 20, "Boris": 80}), MOON, moon="subtract-if-losing") == [20, 106, 26, 26]
    assert totals(adjustment(points={"Anna": 60}), MOON, moon="subtract-if-losing") == [60, 26, 26, 26]


def test_the_sun_is_twice_the_moon_and_takes_the_jack_with_it():
    assert totals(MOON | {"sun": True}, jack_of_diamonds=-10) == [-10, 52, 52, 52]


def test_in_a_moon_the_jack_counts_and_the_no_trick_bonus_does_not():
    deal = MOON | {"jack": "Boris", "no_tricks": ["Vera"]}
    assert totals(deal, jack_of_diamonds=-11, no_trick_bonus=-5) == [0, 15, 26, 26]


def test_the_game_ends_at_the_target_and_tied_winners_rank_1_1_3():
    table = sheet(hearts_round(3, 3, 6, 14), game="hearts", players=4, target=14).table
    assert (table.winners, list(table.ranks.values())) == (["Anna", "Boris"], [1, 1, 3, 4])


def test_partners_add_their_totals_at_the_end():
    assert score(hearts_round(0, 5, 16, 5), game="hearts", players=4, rounds=1, partners=True)["winners"] == [
        "Boris",
        "Gleb",
    ]
    with pytest.raises(Impossible):
        score(game="hearts", players=3, partners=True)


def test_a_round_after_the_end_cannot_reopen_the_game():
    found = score(hearts_round(25, 1, 0, 0), MOON, game="hearts", players=4, target=20, moon="subtract")
    assert (found["finished"], found["totals"]["Anna"]) == (True, -1)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (hearts_round(13, 4, 4, 4), Cannot.WRONG_TOTAL),
        (hearts_round(8, 6, 6, 6), Cannot.NOBODY_HAS_THE_QUEEN),
        (hearts_round(14, 12, 0, 0, queen="Boris"), Cannot.QUEEN_WITH_TOO_FEW),
        (hearts_round(25, 1, 0, 0, sun=True), Cannot.SUN_WITHOUT_MOON),
        (hearts_round(25, 1, 0, 0, no_tricks=["Boris"]), Cannot.NO_TRICKS_BUT_CARDS),
        (MOON | {"sun": True, "jack": "Vera"}, Cannot.JACK_IN_A_SUN),
    ],
)
def test_an_impossible_round_is_refused(entry, cause):
    with pytest.raises(Impossible) as refused:
        totals(entry)
    assert refused.value.reason.code is cause


def test_switching_an_option_on_later_warns_of_what_old_rounds_do_not_say():
    warnings = sheet(MOON, game="hearts", players=4, moon="choice", jack_of_diamonds=-5).warnings
    assert [reason.code for _number, reason in warnings] == [Odd.JACK_NOT_NAMED, Odd.MOON_NOT_CHOSEN]


def test_a_moon_is_added_when_a_halving_or_a_tie_would_keep_the_game_going():
    rules = {"moon": "subtract-if-losing"}
    halved = totals(adjustment(points={"Anna": 60, "Boris": 74}), MOON, exact_target_halves=True, **rules)
    tied = totals(adjustment(points={"Anna": 60, "Boris": 80}), MOON, tie="play-on", **rules)
    assert (halved, tied) == ([60, 50, 26, 26], [60, 106, 26, 26])


def test_a_penalty_that_reaches_the_target_ends_the_game_only_after_its_round():
    penalty = ruling("early-heart", "Anna", points={"Anna": 100})
    lines = sheet(penalty, hearts_round(13, 13, 0, 0), game="hearts", players=4).lines
    assert [(line.table.finished, line.warnings) for line in lines] == [(False, ()), (True, ())]
