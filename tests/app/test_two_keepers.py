"""Two phones keep one game. Each sends what a waiting entry would: its own uids, and what it had seen."""

import html
import json
import re

import pytest
from django.test import Client

from scorekeeper.copies.waiting import Change, Step
from scorekeeper.storage import waiting
from scorekeeper.storage.just_now import JUST_NOW
from scorekeeper.tickets import new_token
from tests.app.pages import choose, edit, stored, ticket, words, write
from tests.app.test_disputes import post
from tests.records import hearts_round, misere

pytestmark = pytest.mark.storage

BY_CARDS = {"queen": "p1", "hearts_p1": "13", "hearts_p2": "0", "hearts_p3": "0"}
BY_POINTS = {"way": "points", "points_p1": "26", "points_p2": "0", "points_p3": "0"}
TRICKS = ["p1:10", "p2:7", "p3:9", "p4:8", "p2:2", "p3:5", "p1:6", "p4:10", "p3:9"]
PILES = {"way": "piles", "pile_p1": "10 6", "pile_p2": "7 2", "pile_p3": "9 5 9", "pile_p4": "8 10"}
PILES |= {"bleak": "p3", "last_trick": "p3"}
SHUFFLED = PILES | {"pile_p1": "6 10", "pile_p3": "9 9 5"}
FAILED_SEVEN = {"who": "p1", "bid": "7H", "defence": "whist:p2", "taken": "6"}
REVOKE = {"infraction": "revoke", "offender": "p2", "in_play": "on"}


@pytest.fixture
def sit_down(start):
    def sit_down(*entries, **set_up):
        game, phones = start(*entries, **set_up), (Client(), Client())
        for phone in phones:
            phone.get(game.keep_url)
        return game, *phones

    return sit_down


def caught(tricks, **more):
    return {"who": "p1", "bid": "misere", "taken": str(tricks), **more}


def send(phone, game, request, form="deal", **options):
    return phone.post(f"{game.keep_url}write/{form}/", request, **options)


def correction(request, **fields):
    return {"uid": request["uid"], "base": request["stamp"], "stamp": new_token(), **fields}


def trick(phone, game, text):
    """On a screen that is up to date."""
    fields = phone.get(game.keep_url).context["form"].initial
    winner, value = text.split(":")
    known = {name: fields[name] for name in ("uid", "base", "played") if name in fields}
    return write(phone, game, way="tricks", winner=winner, value=value, **known)


def let_time_pass(game):
    game.revisions.update(made_at=stored(game).game.changed_at - 2 * JUST_NOW)


def misere_tricks(game):
    return [line.entry.tricks for line in stored(game).sheet.lines]


def types(game):
    return [line.entry.type for line in stored(game).sheet.lines]


WAYS = [("hearts", BY_CARDS, BY_POINTS), ("hearts", BY_POINTS, BY_CARDS), ("bleaktrick", PILES, SHUFFLED)]


@pytest.mark.parametrize(("kind", "one", "other"), WAYS)
def test_a_round_begun_on_both_phones_is_written_once_however_it_was_tapped(sit_down, kind, one, other):
    game, first, second = sit_down(game=kind, players=4)
    late = ticket(game, dealer="p1", **other)
    write(first, game, **one)
    assert "written once" in words(send(second, game, late, follow=True))
    assert stored(game).table.deals == 1


@pytest.mark.parametrize(("kind", "one", "other"), WAYS)
def test_the_round_that_the_other_phone_just_wrote_in_another_way_is_asked_about(sit_down, kind, one, other):
    game, first, second = sit_down(game=kind, players=4)
    write(first, game, **one)
    assert "has just written the same" in words(write(second, game, **other))


def test_piles_after_the_other_phones_tricks_are_asked_about(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    for text in TRICKS:
        trick(first, game, text)
    assert "has just written the same" in words(write(second, game, **SHUFFLED))


def test_a_trick_of_the_round_that_the_other_phone_just_wrote_by_piles_is_asked_about(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    write(first, game, **PILES)
    assert "has just written the same" in words(trick(second, game, "p4:10"))
    assert trick(second, game, "p4:3").status_code == 302


def test_piles_complete_the_round_that_the_other_phone_had_begun_by_tricks(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    late = ticket(game, dealer="p1", **PILES)
    for text in TRICKS[:4]:
        trick(first, game, text)
    send(second, game, late)
    assert (len(stored(game).rows), stored(game).table.totals["Vera"]) == (1, -10)


def test_tricks_that_waited_for_a_round_written_by_piles_begin_no_other_round(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    write(first, game, **PILES)
    uid, base, places = new_token(), "", []
    for number, text in enumerate(TRICKS):
        winner, value = text.split(":")
        request = {"uid": uid, "stamp": new_token(), "base": base, "played": " ".join(TRICKS[:number])}
        request |= {"way": "tricks", "winner": winner, "value": value, "dealer": "p1"}
        answer = send(second, game, request, headers={"HX-Request": "true"})
        places.append(json.loads(html.unescape(re.search(r'data-then="(.*?)"', answer.text)[1])))
        base = request["stamp"]
    assert places[:-1] == [None] * 8
    assert (places[-1]["fields"]["after"], len(stored(game).rows)) == (stored(game).last_uid, 1)


@pytest.mark.parametrize("played", [3, 10])
def test_a_keeper_who_is_one_trick_behind_is_asked(sit_down, played):
    game, first, second = sit_down(game="bleaktrick", players=4)
    tricks = [*TRICKS, "p2:4"][:played]
    for text in tricks:
        trick(first, game, text)
    assert "has just written the same" in words(trick(second, game, tricks[-2]))


def test_a_keeper_is_not_behind_a_trick_that_came_before_his_own(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    assert [trick(*step).status_code for step in ((first, game, "p1:9"), (second, game, "p2:8"))] == [302, 302]
    assert trick(second, game, "p1:9").status_code == 302


def test_a_keeper_who_is_one_deal_behind_is_asked_once(sit_down):
    game, first, second = sit_down()
    for tricks in (1, 2):
        write(first, game, **caught(tricks))
    choose(second, write(second, game, **caught(1)), "It happened again")
    assert misere_tricks(game) == [1, 2, 1]


def test_tricks_taken_off_a_live_round_are_not_passed_over_when_it_has_gone_on(sit_down):
    game, first, second = sit_down(game="bleaktrick", players=4)
    for text in TRICKS[:2]:
        trick(first, game, text)
    [row] = stored(game).rows
    trick(first, game, TRICKS[2])
    assert write(second, game, "tricks", uid=row.uid, base=row.stamp, winner_1="p1", value_1="10").status_code == 409


@pytest.mark.parametrize("seen", [False, True])
@pytest.mark.parametrize(("label", "mountain"), [("Score it with: Deal 1", 0), ("Score it with the next: Deal 2", 4)])
def test_a_ruling_in_play_asks_whether_it_belongs_to_the_deal_that_was_just_saved(sit_down, seen, label, mountain):
    game, first, second = sit_down()
    ruling = ticket(game, **REVOKE)
    write(first, game, **FAILED_SEVEN)
    asked = send(second, game, ticket(game, **REVOKE) if seen else ruling, "ruling")
    assert "In which deal was your ruling made? On the sheet: Deal 1 Anna: 7♥" in words(asked)
    assert choose(second, asked, label).status_code == 302
    assert (stored(game).table.bullet.mountain["Anna"], len(stored(game).table.in_play)) == (mountain, bool(mountain))


def test_a_long_hearing_stays_with_the_deal_in_which_it_began(sit_down):
    game, first, second = sit_down()
    begun = second.get(f"{game.keep_url}dispute/looked-at-talon/")
    write(first, game, **FAILED_SEVEN)
    let_time_pass(game)
    [vera] = [key for key in begun.context["keys"] if key.label == "Vera"]
    asked = post(second, second.get(f"{game.keep_url}dispute/looked-at-talon/{vera.address}"))
    choose(second, asked, "Mine goes in front of: Deal 1")
    assert types(game) == ["ruling", "contract"]


def test_one_revoke_that_ends_the_round_from_both_phones_is_written_once(sit_down):
    game, *phones = sit_down(game="hearts", players=4)
    for phone, request in [(phone, ticket(game, infraction="revoke", offender="p1")) for phone in phones]:
        assert send(phone, game, request, "ruling").status_code == 302
    assert stored(game).table.totals["Anna"] == 26


def test_a_ruling_that_ends_the_round_can_take_the_place_of_the_round_that_was_just_saved(sit_down):
    game, first, second = sit_down(game="hearts", players=4)
    write(first, game, **BY_CARDS)
    choose(second, write(second, game, "ruling", infraction="revoke", offender="p1"), "Write mine in its place")
    assert (list(stored(game).table.totals.values()), stored(game).table.dealer) == ([26, 0, 0, 0], "Boris")


def test_one_ruling_from_both_phones_is_written_once(sit_down):
    game, first, second = sit_down()
    late = ticket(game, **REVOKE)
    write(first, game, "ruling", **REVOKE)
    write(first, game, **FAILED_SEVEN)
    send(second, game, late, "ruling")
    assert types(game) == ["ruling", "contract"]


def test_a_change_of_dealer_that_passed_a_deal_is_asked_about(sit_down):
    game, first, second = sit_down()
    late = ticket(game, dealer="p3")
    write(first, game, dealer="p3", **caught(1))
    choose(second, send(second, game, late, "dealer"), "Mine goes in front of: Deal 1")
    assert stored(game).table.dealer == "Anna"


def test_a_deal_that_waited_behind_a_penalty_still_meets_the_other_phones(sit_down):
    game, first, second = sit_down(hearts_round(13, 13), game="hearts", players=4)
    penalty = ticket(game, infraction="other", offender="p2", points_p2="5")
    write(first, game, **BY_CARDS)
    let_time_pass(game)
    send(second, game, penalty, "ruling")
    send(second, game, ticket(game, after=penalty["uid"], **BY_POINTS))
    assert types(game) == ["round", "ruling", "round"]


@pytest.fixture
def apart(sit_down):
    """Deals 2 and 3 wait on a phone, while the other writes its own deal 2."""

    def apart(others_tricks):
        game, phone, other = sit_down(misere("Anna", 9))
        second = ticket(game, dealer="p2", **caught(2))
        third = ticket(game, after=second["uid"], dealer="p3", **caught(3))
        write(other, game, **caught(others_tricks))
        return game, phone, other, second, third

    return apart


def test_a_correction_follows_its_deal_though_the_other_phone_wrote_it_first(apart):
    game, phone, _other, second, third = apart(2)
    requests = [second, second, third, correction(second, **caught(5))]
    assert [send(phone, game, request).status_code for request in requests] == [302] * 4
    assert misere_tricks(game) == [9, 5, 3]
    assert send(phone, game, correction(requests[-1], **caught(6))).status_code == 302
    assert misere_tricks(game) == [9, 6, 3]


def test_a_deletion_follows_its_deal_though_the_other_phone_wrote_it_first(apart):
    game, phone, _other, second, third = apart(2)
    for request in (second, third):
        send(phone, game, request)
    phone.post(f"{game.keep_url}deals/{second['uid']}/delete/", {"base": second["stamp"]})
    assert misere_tricks(game) == [9, 3]


def test_a_correction_does_not_overwrite_the_other_phones_correction(apart):
    game, phone, other, second, _third = apart(2)
    send(phone, game, second)
    edit(other, game, 1, **caught(4))
    assert "On the sheet: Deal 2" in words(send(phone, game, correction(second, **caught(5))))
    phone.post(f"{game.keep_url}deals/{second['uid']}/delete/", {"base": second["stamp"]})
    assert misere_tricks(game) == [9, 4]


@pytest.mark.parametrize(
    ("label", "asked_about", "sheet"),
    [(None, 2, [9, 5]), ("Write mine in its place", None, [9, 5]), ("Add mine as the next", 3, [9, 7, 5])],
)
def test_a_correction_goes_where_the_user_sent_its_deal(apart, label, asked_about, sheet):
    game, phone, _other, second, _third = apart(7)
    question = send(phone, game, second)
    if label:
        choose(phone, question, label)
    answer = send(phone, game, correction(second, dealer="p2", **caught(5)))
    if asked_about:
        assert f"On the sheet: Deal {asked_about}" in words(answer)
        choose(phone, answer, "Write mine in its place")
    assert misere_tricks(game) == sheet


def test_a_correction_of_a_deal_that_never_arrived_is_offered_against_no_other(apart):
    game, phone, _other, second, _third = apart(7)
    question = send(phone, game, correction(second, **caught(5)))
    assert "never written here" in words(question)
    assert "in its place" not in words(question)
    choose(phone, question, "Add mine as the next")
    assert misere_tricks(game) == [9, 7, 5]


def test_deals_that_waited_go_in_front_of_a_stop_that_their_phone_had_not_seen(sit_down):
    game, offline, online = sit_down(misere("Anna", 0))
    first = ticket(game, **caught(1))
    write(online, game, "end")
    for request in (first, ticket(game, **caught(2), after=first["uid"])):
        assert send(offline, game, request).status_code == 302
    assert [line.entry.type for line in stored(game).sheet.lines] == ["misere", "misere", "misere", "end"]


def test_a_waiting_deal_that_was_moved_behind_anothers_is_still_taken_back_unasked(sit_down):
    game, offline, online = sit_down()
    request = ticket(game, **caught(1), dealer="p1")
    write(online, game, **caught(3))
    choose(offline, send(offline, game, request), "Add mine as the next")
    waiting.make(game, Change(steps=[Step(uid=request["uid"], base=request["stamp"])]), new_token())
    assert [line.entry.tricks for line in stored(game).sheet.lines] == [3]
