"""A game that is handed over and comes back."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from referee.record import read_entry
from referee.sheet import with_dealer
from scorekeeper.models import Game
from scorekeeper.phone import handover
from scorekeeper.storage import entries, games, homes, revisions, set_up, times
from scorekeeper.tickets import Ticket
from tests.app.pages import stored, words
from tests.copies.bringing import answer, as_two_games, by_file, by_link, questions, upload
from tests.records import adjustment, all_pass, bleak_round, hearts_round, misere, record, ruling

FRIDAY = record(all_pass(2, 3, 5), pool=50) | {"id": "friday"}
ROUTES = pytest.mark.parametrize("bring", [by_link, by_file])


def as_entered(table, deal):
    return with_dealer(table.write(read_entry(table.game, deal)))


def play(game, *deals):
    for deal in deals:
        entries.save(game, Ticket(after=stored(game).last_uid), as_entered(stored(game).table, deal))


def correct(game, index, deal):
    row = stored(game).rows[index]
    entries.save(game, Ticket(uid=row.uid, base=row.stamp), as_entered(stored(game).sheet.before(index), deal))


def delete(game, index):
    row = stored(game).rows[index]
    entries.delete(game, row.uid, row.stamp)


def rename(game, names, **rules):
    new_rules = stored(game).table.rules.model_copy(update=rules)
    set_up.change(game, revisions.current_revision(game, None).stamp, game.title, names, new_rules)


def written(game):
    """Each entry in a word: an all-pass as its tricks, a misère as its declarer."""
    return [
        "".join(map(str, data["tricks"].values())) if data["type"] == "all-pass" else data.get("declarer", data["type"])
        for data in stored(game).record.data()["entries"]
    ]


@pytest.fixture
def hand_over(client, other_phone):
    def hand(data=FRIDAY):
        upload(client, data)
        mine = Game.objects.get()
        by_link(other_phone, mine)
        return mine, Game.objects.latest("pk")

    return hand


@ROUTES
def test_a_game_that_comes_back_corrected_and_played_on_is_taken_in_place_unasked(client, hand_over, bring):
    mine, theirs = hand_over()
    watcher = Client()
    watcher.get(mine.watch_url)
    correct(theirs, 0, all_pass(3, 3, 4))
    play(theirs, misere("Vera", 0), all_pass(0, 5, 5))
    page = bring(client, theirs)
    assert page.redirect_chain == [(mine.keep_url, 302)]
    assert written(mine) == ["334", "Vera", "055"]
    assert mine.watch_token in watcher.get("/").text
    assert "From another copy" in words(client.get(f"{mine.keep_url}history/"))


def test_one_undo_takes_a_merge_back_and_one_redo_brings_it_again(client, hand_over):
    mine, theirs = hand_over()
    correct(theirs, 0, all_pass(3, 3, 4))
    play(theirs, misere("Vera", 0))
    rename(theirs, ["Anya", "Boris", "Vera"])
    by_link(client, theirs)
    client.post(f"{mine.keep_url}undo/{stored(mine).game.undo}/")
    assert (written(mine), mine.names[0]) == (["235"], "Anna")
    client.post(f"{mine.keep_url}redo/{mine.redo}/")
    assert (written(mine), mine.names[0]) == (["334", "Vera"], "Anya")


def test_both_sides_are_told_of_a_deal_that_an_undone_merge_takes_out(client, other_phone, hand_over):
    mine, theirs = hand_over()
    play(theirs, misere("Vera", 0))
    assert "deleted" not in words(by_file(client, theirs))
    revisions.take_back(mine, stored(mine).game.undo)
    assert "1 entry of the other copy was deleted or undone here" in words(by_file(client, theirs))
    assert "1 entry was deleted, as in the other copy" in words(by_file(other_phone, mine))
    assert "deleted" not in words(by_file(other_phone, mine))


def test_an_older_copy_does_not_bring_a_handed_over_game_back(client, other_phone, hand_over):
    mine, theirs = hand_over()
    play(mine, misere("Vera", 0))
    homes.set_handed_over(mine, True)
    by_link(client, theirs)
    assert stored(mine).game.handed_over_at
    by_link(other_phone, mine)
    by_link(client, theirs)
    assert not stored(mine).game.handed_over_at


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("mine_then_theirs", ["235", "Anna", "055", "Vera"]),
        ("theirs_then_mine", ["235", "055", "Vera", "Anna"]),
        ("mine", ["235", "Anna"]),
        ("theirs", ["235", "055", "Vera"]),
    ],
)
def test_when_both_played_on_the_choice_is_asked_once_and_travels_back(client, other_phone, hand_over, choice, kept):
    mine, theirs = hand_over()
    play(mine, misere("Anna", 0))
    play(theirs, all_pass(0, 5, 5), misere("Vera", 1))
    page = by_link(client, theirs)
    assert "Deal 2, Anna: misère" in words(page).replace("\u2068", "").replace("\u2069", "")
    assert "file" not in words(page)
    assert written(mine) == ["235", "Anna"]
    for _tap in range(2):
        answer(client, page, choice)
    assert not questions(by_link(other_phone, mine))
    assert written(mine) == written(theirs) == kept


def test_a_deal_that_was_turned_down_can_be_restored_from_the_history(client, hand_over):
    mine, theirs = hand_over()
    play(mine, misere("Anna", 0))
    play(theirs, misere("Vera", 1))
    answer(client, by_link(client, theirs), "mine")
    client.post(f"{mine.keep_url}history/{revisions.newest_first(mine).first().replaces}/restore/")
    assert written(mine) == ["235", "Vera", "Anna"]


def test_an_answer_does_not_apply_to_a_deal_that_was_written_after_the_question(client, hand_over):
    mine, theirs = hand_over()
    play(mine, misere("Anna", 0))
    play(theirs, misere("Vera", 1))
    page = by_link(client, theirs)
    play(mine, all_pass(1, 1, 8))
    assert questions(answer(client, page, "theirs"))
    assert written(mine) == ["235", "Anna", "118"]


def test_an_evening_kept_on_both_phones_asks_only_about_the_round_on_which_they_differ(client, hand_over):
    mine, theirs = hand_over(record(game="hearts"))
    play(mine, hearts_round(26, 0, 0, queen="Anna"), hearts_round(20, 6, 0), hearts_round(1, 12, 13))
    play(theirs, hearts_round(26, 0, 0), hearts_round(19, 7, 0), hearts_round(1, 12, 13), hearts_round(0, 6, 20))
    answer(client, by_link(client, theirs), "mine")
    assert stored(mine).table.totals == {"Anna": 21, "Boris": 50, "Vera": 59}


def test_a_round_in_progress_gives_way_to_the_same_round_further_on(client, hand_over):
    mine, theirs = hand_over(record(game="bleaktrick"))
    play(mine, bleak_round("A9", unfinished=True))
    play(theirs, bleak_round("A9 B7", unfinished=True))
    assert not questions(by_link(client, theirs))
    assert stored(mine).record.entries == stored(theirs).record.entries


def test_a_correction_made_under_an_old_name_meets_a_rename(client, hand_over):
    mine, theirs = hand_over(record({"type": "join", "player": "Gleb"}, pool=50))
    rename(mine, ["Boris", "Anna", "Vera", "Glebushka"])
    play(theirs, adjustment(mountain={"Anna": 5, "Gleb": 7}))
    assert not questions(by_link(client, theirs))
    assert stored(mine).sheet.summary()["mountain"] == {"Boris": 5, "Anna": 0, "Vera": 0, "Glebushka": 7}


def test_changes_that_cannot_stand_together_are_one_question_about_the_whole_game(client, other_phone, hand_over):
    mine, theirs = hand_over(record({"type": "join", "player": "Gleb"}, pool=50))
    delete(mine, 0)
    play(theirs, adjustment(mountain={"Gleb": 7}))
    page = by_link(client, theirs)
    assert "does not fit the other" in words(page)
    answer(client, page, "theirs")
    assert not questions(by_link(other_phone, mine))
    assert written(mine) == written(theirs) == ["join", "adjustment"]


def test_a_ruling_in_play_never_slides_onto_another_deal_unasked(client, hand_over):
    mine, theirs = hand_over(record(ruling("revoke", "Anna", in_play=True), misere("Boris", 0), pool=50))
    delete(mine, 1)
    play(theirs, misere("Anna", 0))
    assert questions(by_link(client, theirs))


def test_two_corrections_that_each_left_a_game_finished_do_not_reopen_it_together(client, hand_over):
    mine, theirs = hand_over(record(*[hearts_round(20, 6, 0)] * 2, game="hearts", target=38))
    correct(mine, 0, hearts_round(18, 8, 0))
    correct(theirs, 1, hearts_round(18, 8, 0))
    by_link(client, theirs)
    assert (stored(mine).table.totals["Anna"], mine.finished) == (36, True)


@ROUTES
def test_a_hand_back_keeps_the_times_and_a_hidden_result(client, other_phone, bring):
    upload(client, FRIDAY)
    mine = Game.objects.get()
    games.hide_result(mine, True)
    play(mine, misere("Anna", 0))
    mine.places.exclude(written_at=None).update(written_at=mine.started_at + timedelta(minutes=5))
    bring(other_phone, mine)
    theirs = Game.objects.latest("pk")
    play(theirs, misere("Vera", 1))
    theirs.places.filter(position=3).update(written_at=mine.started_at + timedelta(minutes=9))
    Game.objects.filter(pk=mine.pk).update(handed_over_at=mine.started_at)
    bring(client, theirs)
    for game in (mine, theirs):
        minutes = [f"{mine.started_at + timedelta(minutes=later):%H:%M}" for later in (5, 9)]
        assert [f"{time:%H:%M}" for time in sorted(times.first_written(game).values())] == minutes
        assert (stored(game).game.result_hidden, game.handed_over_at) == (True, None)
    games.hide_result(theirs, False)
    bring(client, theirs)
    assert not stored(mine).game.result_hidden


def test_the_preview_of_a_link_keeps_a_hidden_result_hidden(client, other_phone):
    upload(client, record(adjustment(whists={"Anna": {"Vera": 45}})))
    games.hide_result(Game.objects.get(), True)
    link = handover.link("https://example.org/", Game.objects.get())
    assert "45" not in words(other_phone.post("/receive/", {"link": link}))


def test_a_phones_copy_of_a_servers_game_takes_no_merge_that_would_be_lost(client, hand_over):
    mine, theirs = hand_over()
    homes.mark_as_copy(mine, "mark")
    play(theirs, misere("Vera", 1))
    assert "kept on the server" in words(by_link(client, theirs))
    assert (written(mine), Game.objects.count()) == (["235"], 2)


class TestFilesWithoutMarks:
    def test_one_that_goes_on_is_taken_and_an_older_one_takes_nothing_away(self, client):
        upload(client, FRIDAY)
        upload(client, FRIDAY | {"entries": [all_pass(2, 3, 5), misere("Vera", 0)]})
        assert "1 entry here is not in the other copy, and stays." in words(upload(client, FRIDAY))
        assert written(Game.objects.get()) == ["235", "Vera"]

    def test_one_that_was_imported_does_not_undo_what_was_corrected_since(self, client):
        upload(client, FRIDAY)
        correct(Game.objects.get(), 0, all_pass(3, 3, 4))
        assert not questions(upload(client, FRIDAY))
        assert written(Game.objects.get()) == ["334"]

    def test_an_entry_missing_from_the_middle_is_asked_about(self, client):
        middle, last = adjustment(mountain={"Anna": 5}), misere("Vera", 0)
        upload(client, FRIDAY | {"entries": [all_pass(2, 3, 5), middle, last]})
        answer(client, upload(client, FRIDAY | {"entries": [all_pass(2, 3, 5), last]}), "theirs")
        assert written(Game.objects.get()) == ["235", "Vera"]

    def test_a_deal_that_was_deleted_here_does_not_come_back_unasked(self, client):
        upload(client, FRIDAY)
        game = Game.objects.get()
        play(game, misere("Vera", 0))
        old_export = stored(game).record.data()
        delete(game, 1)
        answer(client, upload(client, old_export), "mine")
        assert not questions(upload(client, old_export))
        assert written(game) == ["235"]

    def test_an_export_that_was_edited_by_hand_is_compared_by_content(self, client):
        upload(client, FRIDAY)
        game = Game.objects.get()
        edited = client.get(f"{game.keep_url}record.json").json() | {"entries": [all_pass(3, 3, 4)]}
        answer(client, upload(client, edited), "theirs")
        assert written(game) == ["334"]

    def test_other_rules_are_named_and_asked_about(self, client):
        upload(client, FRIDAY)
        page = upload(client, FRIDAY | {"rules": {"pool": 5}})
        assert [one.theirs[0].details for one in questions(page)] == [["Pool: 5"]]
        answer(client, page, "theirs")
        assert Game.objects.get().rules["pool"] == 5

    @pytest.mark.parametrize("other", [record(misere("Anna", 1)), record(game="hearts")], ids=["alike", "another kind"])
    def test_another_game_with_the_same_id_can_be_kept_beside_it(self, client, other):
        upload(client, FRIDAY)
        page = upload(client, other | {"id": "friday"})
        for _tap in range(2):
            answer(client, page, "both") if other["game"] == "hearts" else as_two_games(client, page)
        assert not questions(upload(client, other | {"id": "friday"}))
        assert sorted(Game.objects.values_list("record_id", flat=True)) == ["friday", "friday~2"]

    def test_a_backup_with_a_game_and_its_differing_copy_restores_both_once(self, client):
        game = FRIDAY | {"started_at": "2026-03-13T19:00:00.123456+00:00"}
        for _time in range(2):
            assert not questions(upload(client, [game, game | {"entries": [misere("Vera", 0)]}]))
        assert [written(game) for game in Game.objects.order_by("pk")] == [["235"], ["Vera"]]


def test_a_file_too_large_to_wait_on_the_page_is_asked_for_again(client, settings):
    upload(client, FRIDAY)
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1100
    page = upload(client, other := FRIDAY | {"entries": [misere("Vera", 0)]})
    assert "Choose it once more." in words(page)
    upload(client, other, **{f"answer-{questions(page)[0].key}": "theirs"})
    assert written(Game.objects.get()) == ["Vera"]


def test_a_damaged_history_is_refused_by_name(client, hand_over):
    mine, _theirs = hand_over()
    data = client.get(f"{mine.keep_url}record.json").json()
    data["history"]["entries"] += ",abc"
    assert "The key “history” is damaged." in words(upload(Client(), json.dumps(data).encode()))


def test_a_game_still_travels_when_a_newcomer_who_took_nothing_is_deleted(client, other_phone):
    upload(client, record({"type": "join", "player": "Gleb"}, hearts_round(20, 6, 0, 0), game="hearts"))
    delete(Game.objects.get(), 0)
    assert "1 game was imported." in words(by_file(other_phone, Game.objects.get()))
