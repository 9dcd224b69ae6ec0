"""Writers that meet in one server process."""

from functools import partial

import pytest
from django.test import RequestFactory

from referee import read_record
from referee.reasons import Refusal
from referee.record import read_entry
from scorekeeper.models import Game
from scorekeeper.storage import entries, games, rates, revisions
from scorekeeper.storage.clashes import Conflict
from scorekeeper.tickets import Ticket
from tests.app.pages import stored
from tests.hosting.club import at_once
from tests.records import all_pass, record

pytestmark = [pytest.mark.storage, pytest.mark.django_db(transaction=True)]
PHONES = 6


def saving(game, ticket, note=""):
    return partial(entries.save, game, ticket, read_entry("preference", all_pass(2, 3, 5, note=note)))


def notes(game):
    return [line.entry.note for line in stored(game).sheet.lines]


def only_winner(outcomes, losers):
    [winner] = [phone for phone, outcome in enumerate(outcomes) if not isinstance(outcome, losers)]
    assert not isinstance(outcomes[winner], Exception)
    return winner


def test_a_deal_sent_many_times_at_once_is_written_once(start):
    game = start()
    outcomes = at_once(*[saving(game, Ticket(), "once")] * PHONES)
    assert [type(outcome) for outcome in outcomes] == [entries.Saved] * PHONES
    assert (notes(game), game.version) == (["once"], 1)


def test_of_different_deals_for_one_place_the_first_is_written_and_shown_to_the_rest(start):
    game = start()
    outcomes = at_once(*(saving(game, Ticket(), f"phone {phone}") for phone in range(PHONES)))
    assert notes(game) == [f"phone {only_winner(outcomes, Conflict)}"]
    assert {outcome.uid for outcome in outcomes if isinstance(outcome, Conflict)} == {stored(game).last_uid}


def test_edits_of_one_deal_never_overwrite_each_other(start):
    game = start(all_pass(1, 1, 8))
    [row] = stored(game).rows
    outcomes = at_once(*(saving(game, Ticket(row.uid, base=row.stamp), f"phone {phone}") for phone in range(PHONES)))
    assert notes(game) == [f"phone {only_winner(outcomes, Conflict)}"]


def test_edits_of_different_deals_are_all_kept(start):
    game = start(*[all_pass(1, 1, 8)] * PHONES)
    rows = stored(game).rows
    at_once(*(saving(game, Ticket(row.uid, base=row.stamp), row.uid) for row in rows))
    assert (notes(game), game.version) == ([row.uid for row in rows], 2 * PHONES)


def test_undo_tapped_on_every_phone_takes_back_one_deal(start):
    game = start()
    for note in ("first", "second"):
        saving(game, Ticket(after=stored(game).last_uid), note)()
    only_winner(at_once(*[partial(revisions.take_back, game, 2)] * PHONES), Refusal)
    assert notes(game) == ["first"]


def test_a_deal_edited_and_deleted_at_once_gets_only_one_of_the_two(start):
    game = start(all_pass(1, 1, 8))
    [row] = stored(game).rows
    edit, delete = saving(game, Ticket(row.uid, base=row.stamp), "edited"), partial(entries.delete, game, *row[:2])
    winner = only_winner(at_once(edit, delete), (Conflict, Refusal))
    assert notes(game) == [["edited"], []][winner]


def test_a_game_started_many_times_at_once_is_one_game():
    started = at_once(*[partial(games.start, read_record(record()), "the same form")] * PHONES)
    assert started == [Game.objects.get()] * PHONES


def test_a_rate_is_not_passed_by_asking_all_at_once(settings):
    settings.RATE_LIMITS = {"games": 2}
    outcomes = at_once(*[partial(rates.spend, RequestFactory().get("/"), "games")] * PHONES)
    assert sorted(isinstance(outcome, rates.TooOften) for outcome in outcomes) == [False] * 2 + [True] * (PHONES - 2)
