import json

import pytest
from django.test import Client

from scorekeeper.company.models import Company
from scorekeeper.company.storage import company_games
from scorekeeper.imports.limits import LIMITS
from scorekeeper.models import Game
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import tournaments
from tests.app.pages import stored, words
from tests.companies import company_file
from tests.copies.bringing import answer, questions, store_company, upload
from tests.tournaments.files import table, tournament_file
from tests.tournaments.pages import Night, misere, settings_fields

pytestmark = pytest.mark.storage


def copied(night, phone):
    return Night(phone, upload(phone, night.file()).request["PATH_INFO"])


def send(source, target):
    return upload(target.client, source.file())


def state(night):
    overview = night.overview
    return overview.record.data(rounds=()), night.seating, night.points, overview.planned


@pytest.fixture
def pair(client, other_phone):
    """One night on two phones, after its first round."""
    night = Night.start(client)
    night.finish_round()
    return night, copied(night, other_phone)


def test_the_file_brings_everything_and_again_changes_nothing(client, other_phone):
    night = Night.start(client, 9, by="places", finalists=4, minutes=30)
    night.finish_round(), night.type_in(1, 1, 3, -3), night.give("Anna", -1), night.come_and_go(without=["Vera"])
    night.post("players/one/?name=Boris", new="Bob"), night.seat(), misere(client, night.game(2, 1))
    copy = copied(night, other_phone)
    assert (copy.url != night.url, state(copy)) == (True, state(night))
    assert "Corrected on" in copy.read("rounds/?round=1")
    assert "stay as they are: 1" in words(send(copy, night))
    assert "Undo" not in night.read()


def test_what_each_copy_changed_alone_is_taken_with_no_question(pair):
    night, copy = pair
    night.give("Anna", 5), night.post("players/one/?name=Boris", new="Bob"), night.type_in(1, 1, 1, 2, 3)
    copy.come_and_go(more="Oleg"), copy.seat(), copy.finish_round(), copy.give("Boris", -1)
    assert not questions(send(copy, night))
    assert not questions(send(night, copy))
    assert (copy.seating, copy.points) == (night.seating, night.points)
    assert ("Bob" in night.points, "Boris" in night.points, len(night.seating)) == (True, False, 2)


def test_copies_that_seat_a_round_alike_share_its_games(pair):
    night, copy = pair
    night.seat(), copy.seat(), night.type_in(2, 1, 5, 0, 0), copy.type_in(2, 2, 7, 0, 0)
    assert not questions(send(copy, night))
    assert (night.overview.current.finished, Game.objects.count()) == (True, 8)


def test_a_swap_travels_though_it_changes_two_games(pair):
    night, copy = pair
    night.seat(), send(night, copy)
    copy.swap(*(table[0] for table in copy.seating[1]))
    assert not questions(send(copy, night))
    assert night.seating == copy.seating


def test_two_swaps_that_would_put_a_player_at_two_tables_are_refused_whole(client, other_phone):
    night = Night.start(client, 14)
    copy = copied(night, other_phone)
    first, second, third, _fourth = (table[0] for table in night.seating[0])
    night.swap(first, second), copy.swap(first, third)
    seating, page = night.seating, send(copy, night)
    assert "would also sit at table" in words(answer(client, page, *["mine"] * len(questions(page))))
    assert night.seating == seating


@pytest.mark.parametrize("choice", ["mine", "theirs"])
def test_a_round_that_was_seated_two_ways_is_asked_about_and_the_choice_can_be_undone(pair, choice):
    night, copy = pair
    night.seat(), copy.come_and_go(more="Oleg"), copy.seat(), night.finish_round(), copy.finish_round()
    mine, before, page = night.seating, state(night), send(copy, night)
    assert "The copies differ on who played where Here Round 2" in words(page)
    assert state(night) == before
    answer(night.client, page, choice)
    assert night.seating == (mine if choice == "mine" else copy.seating)
    after = state(night)
    night.post("merge/undo/")
    assert state(night) == before
    night.post("merge/restore/")
    assert state(night) == after
    assert not questions(send(night, copy))
    assert (copy.seating, copy.points) == (night.seating, night.points)


def test_a_merge_is_not_undone_over_a_later_deal(pair):
    night, copy = pair
    copy.seat(), send(copy, night), misere(night.client, night.game(2, 1))
    assert "changed since" in night.post("merge/undo/")
    assert stored(night.game(2, 1)).table.deals == 1


def test_a_round_that_one_copy_took_back_is_asked_about_if_the_other_has_played_it(pair):
    night, copy = pair
    night.seat(), send(night, copy), copy.take_back()
    misere(night.client, night.game(2, 1))
    assert "Play has begun" in words(send(copy, night))


def test_settings_that_both_changed_are_asked_about(pair):
    for one, rounds in zip(pair, (4, 5), strict=True):
        one.post(
            "settings/", key=one.client.get(f"{one.url}settings/").context["key"], **settings_fields(rounds=rounds)
        )
    assert "Here Club night Rounds: 4 In the other copy Club night Rounds: 5" in words(send(pair[1], pair[0]))


def test_withdrawn_points_do_not_come_back_from_an_older_copy(pair):
    night, copy = pair
    night.give("Anna", 5), send(night, copy), night.post("points/0/of/1/withdraw/"), send(copy, night)
    assert night.overview.record.adjustments == ()


def test_a_file_merges_only_into_what_this_browser_keeps(client, other_phone):
    night = Night.start(client, 4)
    game = night.game(1, 1)
    table_phone = Client()
    for phone in (other_phone, table_phone):
        phone.get(night.card(1), follow=True)
    data = json.loads(other_phone.get(f"{night.stored.watch_url}tournament.json").content)
    data["rounds"][0]["tables"][0]["entries"] = [{"type": "end"}]
    upload(other_phone, data)
    assert (Tournament.objects.count(), stored(game).rows) == (2, ())
    upload(table_phone, data["rounds"][0]["tables"][0])
    assert stored(game).rows == ()


@pytest.mark.parametrize("most_games", [2000, 2])
def test_a_backup_has_each_game_once_and_restores_the_night_inside_its_company(client, monkeypatch, most_games):
    company = store_company(company_file(table(A=1, B=0, C=-1)))
    night = Night.start(client, at=company.keep_url)
    night.finish_round()
    with monkeypatch.context() as patch:
        patch.setitem(LIMITS, "games", most_games)
        count = 1 if most_games > 2 else len(client.get("/data/backup.json").context["numbers"])
        parts = [client.get(f"/data/backup.json?part={number}").content for number in range(1, count + 1)]
    assert count > 1 or parts[0].count(b'"entries":[{') == 3
    new_phone = Client()
    for part in parts * 2:
        assert not questions(upload(new_phone, part))
    restored, its_company = Tournament.objects.last(), Company.objects.last()
    assert Night(new_phone, restored.keep_url).points == night.points
    assert (tournaments.company_of(restored), company_games.counted(its_company).count()) == (its_company, 3)
    assert (Game.objects.count(), Tournament.objects.count()) == (6, 2)


def test_a_file_written_by_hand_is_known_again_and_can_be_played_on(client):
    data = tournament_file([table(A=1, B=0, C=-1)], [table(A=1, B=0, C=-1)], settings={"rounds": 3})
    night = Night(client, upload(client, data).request["PATH_INFO"])
    upload(client, data), night.seat()
    assert (Tournament.objects.count(), night.points["A"], len(night.seating)) == (1, 2, 3)


def test_a_corrected_result_in_a_file_with_an_id_is_asked_about(client):
    night = Night(client, upload(client, tournament_file([table(A=1, B=0, C=-1)], id="cup")).request["PATH_INFO"])
    answer(client, upload(client, tournament_file([table(A=4, B=0, C=-4)], id="cup")), "theirs")
    assert night.points == {"A": 4, "B": 0, "C": -4}


@pytest.mark.parametrize(
    "history", [{"check": 5}, {"check": "x", "plan": 7}, {"check": "x", "corrections": {"a": [{}]}}, []]
)
def test_a_damaged_history_is_refused(client, history):
    assert "“history” is damaged" in words(upload(client, tournament_file([table(A=1, B=0, C=-1)], history=history)))


def test_a_bad_file_is_refused_with_its_place_and_nothing_is_stored(client):
    page = upload(client, tournament_file([table(A=1, B=0, C=-1)], [table(A=9, B=0, C=0)]))
    assert "Round 2, table 1: Entry 1: The figures add up to +9" in words(page)
    assert Game.objects.count() == 0


def test_one_copys_deals_are_not_merged_into_the_others_swap(pair):
    night, copy = pair
    night.seat(), send(night, copy), night.swap(*(table[1] for table in night.seating[1]))
    misere(copy.client, copy.game(2, 1))
    for source, target in (pair, pair[::-1]):
        assert "Round 2, table 1: One copy has swapped" in words(send(source, target))


def test_the_same_file_again_leaves_the_merge_to_be_undone(pair):
    night, copy = pair
    before = state(night)
    copy.give("Anna", 5), send(copy, night), send(copy, night)
    night.post("merge/undo/")
    assert state(night) == before


def test_undoing_a_merge_leaves_a_game_that_was_here_before_it(client, other_phone):
    company = store_company(company_file())
    night = Night.start(client, 4, at=company.keep_url)
    night.finish_round()
    copy = copied(night, other_phone)
    copy.seat(), misere(copy.client, copy.game(2, 1))
    upload(night.client, json.dumps(json.loads(copy.file())["rounds"][1]["tables"][0]).encode())
    own = Game.objects.latest("pk")
    send(copy, night)
    assert night.game(2, 1) == own
    for _time in range(2):
        night.post("merge/undo/")
        assert (len(night.seating), stored(own).game.deleted_at, company_games.counted(company).count()) == (1, None, 1)
        night.post("merge/restore/")
        assert (night.game(2, 1), company_games.counted(company).count()) == (own, 2)


def test_the_file_of_a_companys_deleted_night_restores_it(client):
    night = Night.start(client, 4, at=store_company(company_file()).keep_url)
    night.finish_round()
    file = night.file()
    night.post("delete/"), upload(client, file)
    assert (Tournament.objects.get().deleted_at, Game.objects.count()) == (None, 1)
