"""A finished game stays finished when it is corrected, and goes on when the table says so."""

import pytest

from tests.app.pages import edit, stored, words, write
from tests.app.test_corrections import delete
from tests.app.test_history import set_up, step
from tests.records import all_pass, bleak_round, hearts_round, misere

pytestmark = pytest.mark.storage

CAUGHT = {"who": "p1", "bid": "misere", "taken": "1"}
ROUND = bleak_round("A10 B7 V9 G8 B2 V5 A6 G10 V9")
# The entries, and the rules by which the last of them ends the game.
PLAYED_OUT = {
    "pools": ([all_pass(2, 3, 5), misere("Anna", 0)], {"pool": 3}),
    "total": ([all_pass(2, 3, 5), misere("Anna", 0)], {"pool": 3, "ends": "total"}),
    "first": ([all_pass(2, 3, 5), misere("Anna", 0)], {"pool": 3, "ends": "first"}),
    "deals": ([all_pass(2, 3, 5)] * 8, {"ends": "deals", "deals": 8}),
    "hearts target": ([hearts_round(20, 6, 0)] * 2, {"game": "hearts", "target": 40}),
    "hearts rounds": ([hearts_round(20, 6, 0)] * 2, {"game": "hearts", "rounds": 2}),
    "bleaktrick": ([ROUND] * 2, {"game": "bleaktrick", "players": 4, "rounds": 2, "target": 26}),
}


@pytest.fixture
def played_out(start):
    def played_out(ending):
        entries, rules = PLAYED_OUT[ending]
        game = start(*entries, **rules)
        assert is_over(game)
        return game

    return played_out


def is_over(game):
    finished = stored(game).table.finished
    assert game.finished == finished
    return finished


@pytest.mark.parametrize("ending", PLAYED_OUT)
def test_deleting_a_deal_leaves_the_game_finished_and_one_undo_takes_all_of_it_back(client, played_out, ending):
    game = played_out(ending)
    before = stored(game).record.entries
    assert "The game stays finished." in words(delete(client, game, -1))
    assert is_over(game)
    step(client, game, "undo")
    assert stored(game).record.entries == before
    step(client, game, "redo")
    assert (is_over(game), stored(game).table.deals) == (True, len(before) - 1)


def test_a_misere_that_closed_the_pools_is_corrected_and_restored(client, played_out):
    game = played_out("pools")
    edit(client, game, 1, **CAUGHT)
    assert (is_over(game), stored(game).table.bullet.pool["Anna"]) == (True, 0)
    assert "The game stays finished." in words(client.get(game.keep_url))
    corrected = game.version - 1
    step(client, game, "undo")
    assert "The game stays finished." in words(client.post(f"{game.keep_url}history/{corrected}/restore/", follow=True))
    assert is_over(game)


def test_an_adjustment_does_not_reopen_the_game(client, played_out):
    game = played_out("hearts target")
    write(client, game, "adjustment", points_p1="-5")
    assert is_over(game)


def test_a_correction_that_leaves_the_game_played_out_adds_nothing(client, played_out):
    game = played_out("deals")
    edit(client, game, 1, **CAUGHT)
    assert len(stored(game).rows) == 8
    assert "stays finished" not in words(client.get(game.keep_url))


@pytest.mark.parametrize("play_on", [{}, {"play_on": "on"}])
@pytest.mark.parametrize(("ending", "rule"), [("pools", {"pool": 20}), ("hearts target", {"target": 100})])
def test_a_change_of_rules_reopens_the_game_only_if_the_user_says_so(client, played_out, ending, rule, play_on):
    game = played_out(ending)
    preview = set_up(client, game, **rule)
    assert "Rescore, and play on" in words(preview)
    set_up(client, game, seen=preview.context["seen"], **rule, **play_on)
    assert is_over(game) != bool(play_on)
    assert dict(stored(game).table.rules).items() >= rule.items()


def test_undoing_the_last_deal_raising_the_pool_or_deleting_the_stop_plays_on(client, start, played_out):
    undone, raised, stopped = start(pool=3), played_out("pools"), start({"type": "end"})
    write(client, undone, **CAUGHT | {"taken": "0"})
    assert is_over(undone)
    step(client, undone, "undo")
    write(client, raised, "pool", pool="10")
    delete(client, stopped, 0)
    assert [is_over(game) for game in (undone, raised, stopped)] == [False] * 3


def reopen(client, game):
    return client.post(f"{game.keep_url}reopen/", follow=True)


def test_a_game_that_was_only_stopped_goes_on_at_once(client, start):
    game = start(misere("Anna", 1), {"type": "end"}, {"type": "end"})
    assert reopen(client, game).request["PATH_INFO"] == game.keep_url
    assert not is_over(game)


@pytest.mark.parametrize(
    ("ending", "offered"),
    [
        ("pools", {"pool": 5}),
        ("total", {"pool": 5}),
        ("deals", {"deals": 11}),
        ("hearts target", {"target": 50}),
        ("hearts rounds", {"rounds": 5}),
        ("bleaktrick", {"rounds": 6, "target": 35}),
    ],
)
def test_reopen_offers_what_lets_that_game_go_on(client, played_out, ending, offered):
    game = played_out(ending)
    write(client, game, "end")
    before = stored(game)
    assert reopen(client, game).context["form"].initial == offered
    assert stored(game).rows == before.rows
    assert client.post(f"{game.keep_url}play-on/", offered).url == game.keep_url
    assert (is_over(game), stored(game).table.results) == (False, before.table.results)
    step(client, game, "undo")
    assert (stored(game).record.entries, stored(game).table.rules) == (before.record.entries, before.table.rules)


def test_a_limit_that_the_game_has_passed_is_refused_and_stays_in_the_form(client, start):
    game = start(*[hearts_round(20, 6, 0)] * 3, game="hearts", target=40)
    page = client.post(f"{game.keep_url}play-on/", {"target": "55"})
    assert ("61" in words(page), 'value="55"' in page.text, is_over(game)) == (True, True, True)


def test_a_target_that_changes_earlier_scores_shows_them_first(client, start):
    rounds = [hearts_round(20, 6, 0)] * 2 + [hearts_round(0, 25, 1), hearts_round(0, 13, 13, queen="Vera")]
    game = start(*rounds, game="hearts", target=40, exact_target_halves=True)
    preview = client.post(f"{game.keep_url}play-on/", {"target": "100"})
    assert ("Anna 20 40" in words(preview), is_over(game)) == (True, True)
    client.post(f"{game.keep_url}play-on/", {"target": "100", "seen": preview.context["seen"]})
    assert not is_over(game)
