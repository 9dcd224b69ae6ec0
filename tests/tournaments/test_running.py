import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from referee.seating.plans import repeats
from scorekeeper.company.storage import company_games, members
from scorekeeper.models import Game
from scorekeeper.tournaments.models import Tournament
from scorekeeper.tournaments.storage import clock
from tests.app.pages import edit, stored, words
from tests.companies import company_file
from tests.copies.bringing import store_company
from tests.tournaments.pages import PEOPLE, Night, misere, new_night, settings_fields


def test_one_form_seats_fourteen_and_starts_their_games(client):
    night = Night.start(client, 14, deals=12)
    assert [len(table) for table in night.seating[0]] == [4, 4, 3, 3]
    assert [stored(night.game(1, table)).table.rules.deals for table in (1, 4)] == [16, 12]
    assert [tuple(night.game(1, table).names) for table in range(1, 5)] == list(night.seating[0])
    assert repeats([*night.seating, *night.overview.planned]) == 0


def test_the_form_and_the_seat_button_sent_twice_do_their_work_once(client):
    first, again = (new_night(client, fields={"key": "same"}) for _tap in range(2))
    night = Night(client, first["Location"])
    night.finish_round()
    night.post("rounds/2/seat/"), night.post("rounds/2/seat/")
    assert (again["Location"], Tournament.objects.count(), Game.objects.count()) == (night.url, 1, 4)


def test_a_first_visit_gets_its_cookie_with_the_form(client):
    assert "browser" in client.get("/night/preference/").cookies


@pytest.mark.parametrize(
    "pasted",
    [
        "1. Anna\r\n2) Boris\r\n\r\n3.\tVera\r\n",
        "- Anna,\n- Boris,\n• Vera",
        "Anna; Boris,Vera",
        "1 Anna\n2 Boris\n3 Vera",
        "1\tAnna\n2\tBoris\n3\tVera",
    ],
)
def test_a_list_is_read_as_people_paste_it(client, pasted):
    assert Night.start(client, [pasted]).overview.record.players == ("Anna", "Boris", "Vera")


@pytest.mark.parametrize(
    ("names", "chosen", "message"),
    [
        (["Anna", "Boris", "anna", "Vera"], {}, "Names 1 and 3 in the list are the same: “anna”"),
        (["Anna", "Boris"], {}, "A round needs at least 3 players"),
        (["Orlov, Ivan", "Lis, Anna", "Kot, Oleg"], {}, "Every line has a comma"),
        ([f"P{number}x" for number in range(201)], {}, "200 players at most"),
        (PEOPLE, {"game": "bleaktrick", "finalists": 5}, "no tables that seat just so many"),
        (PEOPLE, {"deals": 10}, "choose a multiple of 3"),
        (PEOPLE, {"by": "places", "places_4": "6 4 2"}, "A table of 4 needs a number for each place; given: 3"),
        (PEOPLE, {"by": "bands", "limit_0": 200}, "Say how much"),
        (PEOPLE, {"game": "hearts", "fields": {"partners": "on"}}, "four"),
    ],
)
def test_a_bad_form_names_the_cause_keeps_the_names_and_stores_nothing(client, names, chosen, message):
    page = new_night(client, names, **chosen)
    assert message in words(page)
    assert (names[-1] in page.text, Tournament.objects.count()) == (True, 0)


@pytest.mark.parametrize("typed", ["5 3 1,5 0", "5, 3, 1.5, 0", "5;3;1,5;0"])
def test_points_by_place_are_read_as_typed(client, typed):
    assert Night.start(client, by="places", places_4=typed).overview.record.scoring.for_places(4) == [5, 3, 1.5, 0]


def test_the_next_round_waits_for_every_table_so_that_nobody_is_at_two(client):
    night = Night.start(client)
    night.type_in(1, 1, 5, 0, 0)
    assert "still playing" in night.seat()
    misere(client, night.game(1, 2))
    night.close()
    assert "Round 2 of 3" in night.seat()
    assert night.points[night.seating[0][1][1]] > 0


def test_a_paper_table_that_was_closed_is_asked_for_its_result(client):
    night = Night.start(client)
    night.close()
    assert "Round 1, table 2 has no result yet" in night.seat()
    assert "table 2 has no result" not in night.type_in(1, 2, 7, -7, 0, 0)
    assert night.points[night.seating[0][1][0]] == 7


def test_a_result_that_does_not_add_up_is_refused(client):
    night = Night.start(client)
    assert "The figures add up to +20" in night.type_in(1, 1, 20, 0, 0, 0)
    assert not night.game(1, 1).finished


def test_a_typed_result_replaces_only_the_deals_that_its_form_showed_and_undo_brings_them_back(client):
    night = Night.start(client)
    game, unseen = night.game(1, 1), night.result_form(1, 1, 9, 0, 0)
    misere(client, game)
    assert "has a sheet with 1 deal" in night.post("rounds/1/1/", **unseen)
    assert stored(game).table.deals == 1
    night.type_in(1, 1, 9, 0, 0)
    assert (stored(game).table.deals, game.finished) == (0, True)
    client.post(f"{game.keep_url}undo/{game.undo}/")
    assert (stored(game).table.deals, game.finished) == (1, False)


def test_a_late_comer_and_a_leaver_change_only_the_rounds_ahead(client):
    night = Night.start(client, 13, rounds=4)
    first, leaver = night.seating, night.seating[0][0][0]
    night.come_and_go(more="Oleg, Pavel", without=[leaver])
    assert night.seating == first
    night.finish_round(), night.seat()
    seated = Counter(player for table in night.seating[1] for player in table)
    assert seated == Counter({*PEOPLE, "Pavel"} - {leaver})
    assert (night.points[leaver], night.points["Pavel"]) == (10, 0)


def test_two_organizers_do_not_undo_each_others_ticks(client):
    night = Night.start(client)
    opened = {"here": PEOPLE[1:8], "was_here": client.get(f"{night.url}players/").context["people"]["was_here"].value()}
    night.come_and_go(more="Oleg", without=["Boris"])
    night.post("players/", **opened)
    assert night.overview.record.present == [*PEOPLE[2:8], "Oleg"]


def test_a_second_player_of_one_name_is_refused(client):
    assert "are the same name" in Night.start(client).come_and_go(more="ANNA")


def test_a_correction_of_round_one_in_round_three_moves_nobody_and_leaves_a_trace(client):
    night = Night.start(client, by_standing_from=2)
    game, declarer = night.game(1, 1), night.seating[0][0][1]
    misere(client, game), night.close(), night.seat(), night.finish_round(), night.seat()
    seating, before = night.seating, night.points[declarer]
    edit(client, game, 0, who="p2", bid="misere", taken=2)
    assert (night.seating, night.points[declarer] < before) == (seating, True)
    assert "Round 1, table 1 was corrected" in night.read()
    assert f"{declarer} 75 −150" in night.read("rounds/?round=1")


def test_by_standing_the_best_sit_at_table_one_and_then_play_the_final(client):
    night = Night.start(client, rounds=2, by_standing_from=2, finalists=3, carry="0.5")
    night.type_in(1, 1, 40, 30, -30), night.type_in(1, 2, 20, 10, -10)
    best = list(night.points)[:4]
    night.seat()
    assert set(night.seating[1][0]) == set(best)
    night.type_in(2, 1, 0, 0, 0), night.type_in(2, 2, 0, 0, 0), night.seat()
    assert [set(table) for table in night.seating[2]] == [set(best[:3])]
    assert f"Winner {best[0]}" in night.type_in(3, 1, 0, 0)
    assert list(night.points.items())[:4] == list(zip(best, [20, 15, 10, 10], strict=True))


def test_the_organizer_hears_of_a_tie_for_the_last_seat_in_the_final(client):
    night = Night.start(client, rounds=1, finalists=3)
    night.type_in(1, 1, 9, 1, -4), night.type_in(1, 2, 9, 1, -4)
    level = [name for name in PEOPLE if name in (night.seating[0][0][1], night.seating[0][1][1])]
    assert f"level with a finalist or ahead of one: {level[1]}." in night.seat()
    assert "ahead of one" not in night.type_in(
        1, *((1, 9, 2, -4) if level[0] in night.seating[0][0] else (2, 9, 2, -4))
    )


def test_two_players_change_places_until_one_of_their_tables_has_a_deal(client):
    night = Night.start(client, 9, table=3, rounds=4)
    (one, *mates), (other, *_), (third, *_) = night.seating[0]
    night.swap(one, other)
    assert night.game(1, 1).names == [other, *mates]
    assert repeats([*night.seating, *night.overview.planned]) == 0
    seating = night.seating
    misere(client, night.game(1, 3))
    night.swap(one, third)
    assert night.seating == seating


def test_a_swap_that_is_sent_again_does_not_swap_back(client):
    night = Night.start(client)
    one, other = (table[0] for table in night.seating[0])
    fields = {"seen": client.get(f"{night.url}swap/").context["seen"], "one": one, "other": other}
    assert all("have changed places" in night.post("swap/", **fields) for _tap in range(2))
    assert [table[0] for table in night.seating[0]] == [other, one]


def test_one_of_five_rests_where_the_game_seats_four_and_can_be_swapped_in(client):
    night = Night.start(client, 5, game="bleaktrick")
    [resting], seated = night.overview.resting, night.seating[0][0][0]
    night.swap(resting, seated)
    assert night.overview.resting == [seated]


def test_a_round_is_taken_back_only_while_nobody_has_begun_it(client):
    night = Night.start(client)
    seating, game = night.seating, night.game(1, 1)
    night.take_back()
    assert (night.seating, "Its round was taken back" in words(client.get(game.keep_url))) == ([], True)
    assert client.get(f"{game.keep_url}room/")["Location"] == night.url
    night.seat()
    misere(client, night.game(1, 2))
    assert "Table 2 has begun" in night.take_back()
    assert night.seating == seating


def test_the_clock_pauses_runs_on_and_shows_at_the_tables(client, monkeypatch):
    night, start = Night.start(client, minutes=40), timezone.now()
    version = night.game(1, 1).version

    def after(minutes, action=None):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        if action:
            [seen] = re.findall(r'clock/">.*?name="seen" value="(\w+)"', client.get(night.url).text, re.DOTALL)
            for _tap in range(2):
                night.post("clock/", clock=action, seen=seen)
        return round(clock.seconds_left(night.stored) / 60)

    assert [after(10, "pause"), after(20, "pause"), after(25, "extend"), after(30, "resume"), after(31)] == [
        30,
        30,
        35,
        35,
        34,
    ]
    game = night.game(1, 1)
    assert game.version > version
    assert "Round 1 · Table 1 0:3" in words(client.get(game.keep_url))
    assert after(99) == 0


def test_the_judges_points_are_given_once_and_can_be_withdrawn(client):
    night = Night.start(client)
    for _tap in range(2):
        night.post("points/", player="Anna", points="−1,5", reason="late", known=0)
    night.give("Anna", "-1.5")
    assert night.points["Anna"] == -3
    for _tap in range(2):
        night.post("points/0/of/2/withdraw/")
    assert night.points["Anna"] == -1.5


def test_a_name_is_corrected_in_every_round(client):
    night = Night.start(client, 4)
    night.finish_round(), night.give("Anna", 1), night.seat()
    points = night.points["Anna"]
    assert "are the same name" in night.post("players/one/?name=Anna", new="boris")
    night.post("players/one/?name=Anna", new="Anya")
    assert night.points["Anya"] == points
    assert all("Anya" in night.game(round, 1).names for round in (1, 2))
    assert "Anya" in night.overview.planned[0][0]
    assert "stays on the list" in night.post("players/one/?name=Anya", remove="1")


def test_new_points_count_for_every_round_and_settings_changed_meanwhile_are_not_overwritten_unseen(client):
    night = Night.start(client, 4)
    night.finish_round()
    key = client.get(f"{night.url}settings/").context["key"]
    night.post("settings/", key=key, **settings_fields(by="places"))
    assert list(night.points.values()) == [6, 3, 3, 0]
    assert "changed in the meantime" in night.post("settings/", key=key, **settings_fields(rounds=5))


def test_a_players_figures_say_how_they_came_about(client):
    night = Night.start(client, 3, game="hearts", by="bands", limit_0=20, percent_0=100, limit_1=30, percent_1=10)
    night.post("rounds/1/1/", as_written="on", **night.result_form(1, 1, 10, 70, 100))
    name = night.seating[0][0][0]
    night.give(name, -2)
    working = "The table’s average 60 minus the player’s 10 = +50 +20 counted at 1 = +20 +10 counted at 0.1 = +1"
    assert f"{working} The last +20 does not count" in night.read(f"player/?name={name}")
    assert "From the judge late −2 Points +19" in night.read(f"player/?name={name}")


def test_a_player_taps_his_name_once_and_sees_his_table_and_place(client, other_phone):
    night = Night.start(client)
    room, name = night.stored.watch_url, night.seating[0][1][1]
    assert "Tap your name" in words(other_phone.get(room))
    misere(client, night.game(1, 2))
    page = words(other_phone.post("/display/", {"seat": name, "next": room}, follow=True))
    assert f"{name} Table 2 Place 1 of 8 Points +75*" in page


def test_a_poll_says_when_a_deal_or_the_organizer_has_changed_anything(client, django_assert_num_queries):
    night = Night.start(client)
    for change in (lambda: misere(client, night.game(1, 1)), lambda: night.give("Anna", 1), night.close):
        poll = f"{night.stored.watch_url}live/?stamp={client.get(night.url).context['tournament'].stamp}"
        with django_assert_num_queries(1):
            assert client.get(poll).status_code == 204
        change()
        assert "tournament-changed" in client.get(poll)["HX-Trigger"]


def test_the_nights_games_count_in_the_company_that_it_was_started_from(client):
    members = [{"name": name} for name in PEOPLE[:5]] + [{"name": "Lev", "aliases": ["Lyova"]}]
    company = store_company(company_file(members=members))
    night = Night.start(
        client, ["Lyova", "Guest"], at=company.keep_url, fields={"here": PEOPLE[:2], "stake": "1"}, deals=3
    )
    assert night.overview.record.players == ("Anna", "Boris", "Lev", "Guest")
    night.finish_round(), night.seat(), night.take_back()
    assert (company_games.counted(company).count(), company_games.not_counted(company).count()) == (1, 0)
    assert len(client.get(f"{company.keep_url}debts/").context["debts"]) == 1
    company.refresh_from_db()
    assert company.rules == {}
    assert night.stored.watch_url in client.get(company.watch_url).text
    assert night.url not in client.get(company.watch_url).text


def test_choosing_another_game_keeps_what_was_typed(client):
    page = new_night(client, 4, game="hearts", fields={"change_game": "1"}, rounds=7)
    assert ("Gleb" in page.text, page.context["form"]["rounds"].value(), Tournament.objects.count()) == (True, "7", 0)


def test_a_night_ends_early_and_without_a_table_that_never_played(client):
    night = Night.start(client, finalists=3)
    night.type_in(1, 1, 9, 0, 0), night.close()
    for _tap in range(2):
        assert "Seat the final" in night.post("rounds/2/skip/")
    assert "Winner" not in night.post("rounds/2/skip/", final="1")
    assert "changed in the meantime" in night.post("rounds/1/1/delete/")
    assert f"Winner {night.seating[0][0][0]}" in night.post("rounds/1/2/delete/")


def test_the_players_of_a_deleted_game_are_not_offered_for_a_swap(client):
    night = Night.start(client)
    playing = night.seating[0][0]
    night.post("rounds/1/2/delete/"), night.come_and_go(more="Oleg")
    choices = client.get(f"{night.url}swap/").context["form"].fields["one"].choices
    assert {name for name, _label in choices if name} == {*playing, "Oleg"}


def test_a_member_whom_the_group_renames_meanwhile_gets_no_second_seat(client):
    company = store_company(company_file(members=[{"name": name} for name in PEOPLE[:4]]))
    night = Night.start(client, [], at=company.keep_url, fields={"here": PEOPLE[:4]})
    members.rename(company, "Anna", "Anya")
    assert client.get(f"{night.url}players/").context["people"].offered == sorted(PEOPLE[:4])
    assert "are the same name" in night.come_and_go(more="Anya")
    assert "counts “Bob” as a guest" in night.post("players/one/?name=Boris", new="Bob")


def test_the_organizers_own_standings_count_the_tables_that_she_never_opened(client):
    Night.start(client, ["Anna", "Boris", "Vera"]).type_in(1, 1, 30, -10, -20)
    [league] = client.get("/company/").context["leagues"]
    assert sorted(player.total for player in league.members) == [-20, -10, 30]


def test_hearts_totals_that_no_rounds_give_are_taken_only_as_written(client):
    night = Night.start(client, 4, "hearts")
    assert "add up to 45, and rounds give a multiple of 26" in night.type_in(1, 1, 10, 10, 20, 5)
    assert not night.game(1, 1).finished
    night.post("rounds/1/1/", as_written="on", **night.result_form(1, 1, 10, 10, 20, 5))
    assert night.game(1, 1).finished
    assert "multiple" not in night.type_in(1, 1, 10, 10, 20, 12)
