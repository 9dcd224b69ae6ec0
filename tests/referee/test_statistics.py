from fractions import Fraction

from referee.bleaktrick import statistics as bleaktrick
from referee.hearts import statistics as hearts
from referee.preference import statistics as preference
from referee.results import result_of
from referee.roster import Roster
from referee.standings.company import Standings
from tests.records import adjustment, all_pass, bleak_round, contract, hearts_round, misere, ruling, sheet

END = {"type": "end"}


def company(*sheets):
    roster = Roster()
    return Standings(sheets[0].table.game, [roster.applied(result_of(one.table)) for one in sheets])


def owes(payer, payee, whists, **set_up):
    return sheet(adjustment(whists={payee: {payer: whists}}), END, **set_up)


def test_contracts_that_fail_are_given_up_or_forfeited_were_bid_but_not_made():
    anna = preference.tally(
        sheet(
            contract("Anna", "6S", 6, Boris="whist", Vera="pass"),
            contract("Anna", "6H", 5, Boris="whist", Vera="pass"),
            contract("Anna", "7", Boris="pass", Vera="pass"),
            {"type": "without-three", "declarer": "Anna", "bid": "8C"},
            ruling("refused-to-play", "Anna", bid="9D"),
            ruling("looked-at-talon", "Anna", bid="10"),
        )
    )["Anna"]
    assert anna.bid == {6: 2, 7: 1, 8: 1, 9: 1}
    assert +anna.made == {6: 1, 7: 1}


def test_only_the_whister_who_is_short_has_failed_also_when_the_deal_is_doubled():
    both = contract("Anna", "6S", {"Anna": 7, "Boris": 2}, Boris="whist", Vera="whist", blind=True)
    tallies = preference.tally(sheet(both, contract("Anna", "6C", Boris="pass", Vera="half"), blind=True))
    assert [(own.whists_made, own.whists_failed, own.half_whists) for own in tallies.values()] == [
        (0, 0, 0),
        (1, 0, 0),
        (0, 1, 1),
    ]


def test_a_deal_counts_for_those_who_held_cards_under_its_own_dealer():
    tallies = preference.tally(
        sheet(
            all_pass(4, 0, 6, dealer="Gleb"),
            misere("Gleb", 2),
            misere("Gleb", 0),
            {"type": "join", "player": "Dina"},
            players=4,
            convention="rostov",
        )
    )
    assert {name: (own.all_passes, own.all_pass_tricks, own.clean_all_passes) for name, own in tallies.items()} == {
        "Anna": (1, 4, 0),
        "Boris": (1, 0, 1),
        "Vera": (1, 6, 0),
        "Gleb": (0, 0, 0),
        "Dina": (0, 0, 0),
    }
    assert tallies["Gleb"] == preference.Tally(miseres=2, miseres_made=1, misere_tricks=2)


def test_taking_nothing_under_another_players_moon_is_no_clean_round():
    rounds = [hearts_round(20, 6, 0, jack="Vera"), hearts_round(0, 26, 0, sun=True), hearts_round(13, 13, 0)]
    assert hearts.tally(sheet(*rounds, ruling("revoke", "Anna"), game="hearts")) == {
        "Anna": hearts.Tally(queens=1),
        "Boris": hearts.Tally(queens=1, moons=1, suns=1, jacks=1),
        "Vera": hearts.Tally(clean_rounds=2, jacks=1),
    }


def test_the_bleak_card_counts_once_for_its_last_owner_and_not_in_an_unfinished_round():
    entries = [
        bleak_round("A9 B7 V10 A8 B9 V8 A10 B10 V9 A5 B8"),
        adjustment(points={"Anna": 1}),
        bleak_round("V1", unfinished=True),
    ]
    assert bleaktrick.tally(sheet(*entries, game="bleaktrick")) == {
        "Anna": bleaktrick.Tally(bleak_cards=1, bleak_points=-(2 + 3 + 1 + 6), tricks=4),
        "Boris": bleaktrick.Tally(tricks=4),
        "Vera": bleaktrick.Tally(tricks=3),
    }


def test_the_lowest_wins_at_hearts_and_tied_winners_all_count():
    made = company(*(sheet(hearts_round(*points), END, game="hearts") for points in [(20, 3, 3), (14, 12, 0)]))
    assert [(one.name, one.wins, one.average) for one in made.players] == [
        ("Vera", 2, Fraction(3, 2)),
        ("Boris", 1, Fraction(15, 2)),
        ("Anna", 0, 17),
    ]
    assert {(pair.one.name, pair.other.name): (pair.ahead, pair.behind, pair.level) for pair in made.rivalries} == {
        ("Boris", "Anna"): (2, 0, 0),
        ("Vera", "Anna"): (2, 0, 0),
        ("Vera", "Boris"): (1, 0, 1),
    }


def test_the_highest_wins_at_bleaktrick():
    made = company(sheet(adjustment(points={"Vera": 5, "Anna": -2}), END, game="bleaktrick"))
    assert [(one.name, one.wins) for one in made.players] == [("Vera", 1), ("Boris", 0), ("Anna", 0)]


def test_the_balance_runs_on_under_any_spelling_of_a_name():
    made = company(owes("Boris", "Anna", 30), owes("ANNA", "Gleb", 50, players=["Gleb", "ANNA"]))
    assert made.running(made.by_name["Anna"], [1, 2]) == [30, -20]
    assert sum(member.total for member in made.players) == 0


def test_money_is_added_up_only_within_one_currency():
    stakes = [{"stake": "0.5", "currency": "eur"}, {"stake": 1, "currency": "EUR"}, {"stake": 5, "currency": "₽"}, {}]
    anna = company(*(owes("Boris", "Anna", 10, **stake) for stake in stakes)).players[0]
    assert (anna.total, anna.coins) == (40, {"eur": 1500, "₽": 5000})
