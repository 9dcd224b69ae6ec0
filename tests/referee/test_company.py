import pytest

from referee import Refusal
from referee.company_record import read_company, summary
from referee.preference import statistics
from referee.results import counts_of, tallies_of
from referee.roster import Roster, doubtful_pairs, look_alike
from scorekeeper.wording import refusal_message
from tests.companies import END, company_file, opening, owes, paid
from tests.records import adjustment, all_pass, contract, hearts_round, misere, record, sheet


def settled(*games, **more):
    return read_company(company_file(*games, **more)).settle()[0]


def standings(*games, **more):
    found = summary(*read_company(company_file(*games, **more)).settle())["standings"]
    return {game: [tuple(row.values()) for row in rows] for game, rows in found.items()}


def test_preference_is_ranked_by_whists_and_not_by_wins():
    games = [owes("Boris", "Anna", 20), owes("Vera", "Anna", 19), owes("Anna", "Boris", 500)]
    assert standings(*games) == {"preference": [("Boris", 3, 1, 480), ("Vera", 3, 0, -19), ("Anna", 3, 2, -461)]}


def test_thirds_are_added_exactly_and_rounded_once():
    games = [record(adjustment(mountain={"Vera": 1}), END)] * 3
    assert standings(*games, owes("Vera", "Boris", 1))["preference"] == [
        ("Boris", 4, 4, 11),
        ("Anna", 4, 3, 10),
        ("Vera", 4, 0, -21),
    ]


def test_equal_results_share_a_place_whoever_sat_first():
    made = settled(*[record(adjustment(mountain={"Vera": 1}), END)] * 4)["preference"]
    assert {player.name: place for player, place in made.places.items()} == {"Anna": 1, "Boris": 1, "Vera": 3}
    assert made.running(made.by_name["Anna"], range(5)) == [0, 3, 7, 10, 13]


def test_hearts_is_ranked_by_wins_in_a_table_of_its_own():
    hearts = [record(hearts_round(*points), END, game="hearts") for points in [(0, 1, 25), (0, 1, 25), (25, 0, 1)]]
    assert standings(*hearts, owes("Anna", "Vera", 1))["hearts"] == [
        ("Anna", 3, 2, 25),
        ("Boris", 3, 1, 2),
        ("Vera", 3, 0, 51),
    ]


def test_an_alias_is_the_member_and_anyone_else_a_guest():
    games = [owes(name, "Anna", 10, players=["Anna", name]) for name in ("leva", "Lyova", "Gleb")]
    assert standings(*games, members=[{"name": "Lyova", "aliases": ["Leva"]}, "Anna", "Dina"]) == {
        "preference": [("Anna", 3, 3, 30), ("Gleb", 1, 0, -10), ("Lyova", 2, 0, -20)]
    }


def test_a_member_who_sat_in_one_game_under_two_names_played_it_once():
    game = owes("Anna", "Leva", 10, players=["Anna", "Leva", "Lyova"])
    rows = standings(game, members=[{"name": "Lyova", "aliases": ["Leva"]}])["preference"]
    assert rows == [("Lyova", 1, 1, 10), ("Anna", 1, 0, -10)]


def test_unfinished_games_games_never_begun_and_second_copies_do_not_count():
    twice = [owes("Anna", "Boris", 5) | {"id": "friday"}] * 2
    assert standings(record(all_pass(2, 3, 5)), record(END), *twice)["preference"][0] == ("Boris", 1, 1, 5)


def test_streaks_run_over_a_players_own_games_and_his_best_and_worst_are_found():
    games = [owes("Boris", "Anna", 5), owes("Vera", "Boris", 9, players=["Boris", "Vera"]), owes("Boris", "Anna", 8)]
    company = settled(*games, *(owes("Anna", "Vera", whists) for whists in (1, 30, 2)))["preference"]
    anna = company.by_name["Anna"]
    assert anna.streaks == (2, 3, -3)
    assert (company.best_game(anna), company.worst_game(anna)) == (2, 4)
    assert company.running(anna, [0, 2, 6]) == [0, 5, -20]
    assert {pair.other.name: (pair.games, pair.ahead, pair.total) for pair in company.rivals_of(anna)} == {
        "Boris": (5, 2, -20),
        "Vera": (5, 2, -20),
    }


def test_at_hearts_the_best_evening_is_the_lowest():
    company = settled(*(record(hearts_round(*points), END, game="hearts") for points in [(20, 3, 3), (1, 12, 13)]))
    assert company["hearts"].best_game(company["hearts"].by_name["Anna"]) == 1


def test_a_tally_survives_being_flattened():
    tallies = statistics.tally(sheet(contract("Anna", "7H", 7, Boris="whist"), misere("Vera", 1), all_pass(0, 5, 5)))
    assert tallies_of(statistics.Tally, counts_of(tallies)) == tallies


@pytest.mark.parametrize(
    "pair",
    [
        "Лёва/Лева",
        "Lyova/Leva",
        "Лёва/Lyova",
        "Лев/Лёва",
        "Саша/Александр",
        "Вова/Володя",
        "Макс/Максим",
        "Аня/Анна К.",
        "Иван П./Иван Петров",
        "Вeра/Вера",
        "Наталья/Наталия",
        "Аркадий/Аркадй",
        "José/Jose",
        "Bob/Robert",
        "Yuri/Юрий",
    ],
)
def test_names_that_may_be_one_persons_look_alike(pair):
    assert look_alike(*pair.split("/"))


@pytest.mark.parametrize(
    "pair", ["Анна/Алла", "Саша/Маша", "Иван П./Иван С.", "Марина/Карина", "Олег/Ольга", "Al/Alice", "♠/♥", "Vera/Gleb"]
)
def test_other_names_do_not(pair):
    assert not look_alike(*pair.split("/"))


def test_two_who_sat_at_one_table_are_never_in_doubt():
    roster = Roster({"Лёва": [], "Саша": [], "Анна": ["Нюра"]})
    tables = [("Саша", "Александр", "Лёва"), ("Лева", "Аня")]
    assert list(doubtful_pairs(roster, tables)) == [("Лёва", "Лева"), ("Анна", "Аня")]


def test_a_company_reads_back_as_it_was_written():
    data = company_file(
        owes("Anna", "Boris", 5),
        members=[{"name": "Лёва", "aliases": ["Лева"]}],
        money=[opening("Anna", "Лёва", "2 500 000"), paid("Anna", "Лёва", "0,5", date="14.03.2026", note="cash")],
        rules={"Hearts": {"target": "50"}},
        different=[["Саша", "Саня"]],
        season_starts=9,
        id="fridays",
    )
    company = read_company(data)
    assert read_company(company.data()) == company
    assert company.data()["rules"] == {"hearts": {"target": 50}}
    assert company.data()["money"][1] == paid("Anna", "Лёва", "0.50", date="2026-03-14", note="cash")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"company": " "}, "A name is empty."),
        ({"membres": []}, "The key “membres” is not known."),
        ({"format": 2, "later": 1}, "format 2"),
        ({"games": {}}, "Expected a list"),
        ({"games": ["friday"]}, "game 1 is refused. No game before it in the file has the id “friday”."),
        ({"games": [record(), record(all_pass(9))]}, "game 2 is refused. Entry 1"),
        ({"members": [{"name": "Anna"}, {"name": "Vera", "aliases": ["ANNA"]}]}, "already belongs to a member: Anna"),
        ({"members": [{"name": "Anna", "alias": []}]}, "member 1 is refused. The key “alias” is not known."),
        ({"money": [paid("Anna", "Vera", 1) | {"type": "gift"}]}, "“gift” is not known; it can be: opening, paid."),
        ({"money": [{"type": "paid", "to": "Anna", "amount": 1}]}, "“from” is missing."),
        ({"money": [paid("Anna", "anna", 1)]}, "Anna is on both sides."),
        ({"money": [paid("Anna", "Vera", "-5")]}, "must be above zero"),
        ({"money": [paid("Anna", "Vera", "0.005")]}, "two decimals at most"),
        ({"money": [paid("Anna", "Vera", "1,250")]}, "could mean 1250 or 1.25."),
        ({"money": [paid("Anna", "Vera", 1, date="soon")]}, "“soon” is not a date"),
        ({"rules": {"chess": {}}}, "“chess” is not known"),
        ({"rules": {"hearts": {"pool": 10}}}, "“rules.hearts”: The key “pool” is not known."),
        ({"different": [["Anna"]]}, "length is 1"),
    ],
)
def test_a_faulty_company_is_refused_with_the_place_and_the_cause(change, words):
    with pytest.raises(Refusal) as refusal:
        read_company(company_file() | change).settle()
    assert words in refusal_message(refusal.value)
