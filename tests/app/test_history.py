import pytest

from scorekeeper.forms.rules import RulesForm
from scorekeeper.games.kind import KINDS
from scorekeeper.models import Game, Revision
from tests.app.pages import edit, stored, words, write
from tests.app.test_new_game import as_shown
from tests.records import adjustment, all_pass, contract, misere

pytestmark = pytest.mark.storage


def caught(game):
    return [line.entry.tricks for line in stored(game).sheet.lines]


def step(client, game, way):
    game.refresh_from_db()
    return client.post(f"{game.keep_url}{way}/{getattr(game, way)}/", follow=True)


def set_up(client, game, **fields):
    page = client.get(f"{game.keep_url}set-up/").context
    return client.post(f"{game.keep_url}set-up/", as_shown(page["form"]) | as_shown(page["rules_form"]) | fields)


def test_undo_and_redo_walk_through_every_kind_of_change(client, start):
    game = start()
    write(client, game, who="p1", bid="misere", taken="1")
    write(client, game, who="p1", bid="misere", taken="2")
    edit(client, game, 0, who="p1", bid="misere", taken="3")
    row = stored(game).rows[1]
    client.post(f"{game.keep_url}deals/{row.uid}/delete/", {"base": row.stamp})
    states = [[], [1], [1, 2], [3, 2], [3]]
    for state in states[-2::-1]:
        assert "Undone: " in words(step(client, game, "undo"))
        assert caught(game) == state
    assert game.undo is None
    for state in states[1:]:
        step(client, game, "redo")
        assert caught(game) == state
    assert game.redo is None


def test_a_double_tap_undoes_one_deal_and_a_new_deal_ends_redo(client, start):
    game = start()
    for tricks in "12":
        write(client, game, who="p1", bid="misere", taken=tricks)
    address = f"{game.keep_url}undo/{stored(game).game.undo}/"
    client.post(address)
    assert "The sheet has changed" in words(client.post(address, follow=True))
    write(client, game, who="p1", bid="misere", taken="5")
    assert (caught(game), game.redo) == ([1, 5], None)


def test_the_history_shows_an_edit_and_restores_what_it_replaced(client, start):
    game = start(misere("Anna", 1))
    edit(client, game, 0, who="p1", bid="misere", taken="4")
    assert "Anna: misère · 4 tricks Before: Anna: misère · 1 trick" in words(client.get(f"{game.keep_url}history/"))
    client.post(f"{game.keep_url}history/1/restore/")
    assert caught(game) == [1]
    assert game.revisions.exclude(place=None).count() == 3


def test_names_can_be_corrected_and_even_swapped(client, start):
    game = start(misere("Anna", 1))
    set_up(client, game, name_1="Boris", name_2="Анна")
    assert stored(game).table.bullet.mountain == {"Boris": 10, "Анна": 0, "Vera": 0}
    assert "are the same name" in words(set_up(client, game, name_1="vera"))
    step(client, game, "undo")
    assert stored(game).table.seats == ("Anna", "Boris", "Vera")


def test_a_rule_is_corrected_only_after_its_effect_was_shown(client, start):
    game = start(contract("Anna", "6S", 8, Boris="whist"))
    preview = set_up(client, game, responsibility="half")
    assert "Boris −29 −16" in words(preview)
    assert stored(game).table.rules.responsibility == "full"
    set_up(client, game, responsibility="half", seen=preview.context["seen"])
    assert stored(game).table.bullet.mountain["Boris"] == 2
    assert "Responsibility: Half Before: Responsibility: Full" in words(client.get(f"{game.keep_url}history/"))


def test_a_rule_that_an_old_deal_cannot_fit_is_refused(client, start):
    game = start(adjustment(), all_pass(1, 3, 3, 3), players=4)
    assert "“Deal 1, All-pass” impossible. Anna holds no cards in this deal." in words(
        set_up(client, game, all_pass="whists")
    )


def test_a_set_up_from_a_stale_page_is_not_saved_unseen(client, start):
    game = start()
    stale = as_shown(client.get(f"{game.keep_url}set-up/").context["form"]) | as_shown(RulesForm(KINDS["preference"]))
    set_up(client, game, title="Friday")
    assert "The sheet has changed" in words(client.post(f"{game.keep_url}set-up/", stale | {"name_1": "Anya"}))
    assert stored(game).game.title == "Friday"


def test_a_deleted_game_can_be_restored_or_erased(client, start):
    game = start(misere("Anna", 0))
    client.post(f"{game.keep_url}erase/")
    home = client.post(f"{game.keep_url}delete/", follow=True)
    assert (home.context["latest"], home.context["playing"]) == (None, [])
    assert f'href="{game.keep_url}"' in client.get("/settings/").text
    assert client.get(game.watch_url).status_code == 410
    client.post(f"{game.keep_url}undelete/")
    assert caught(game) == [0]
    client.post(f"{game.keep_url}delete/")
    client.post(f"{game.keep_url}erase/")
    assert not Game.objects.exists()
    assert not Revision.objects.exists()


def test_undo_gets_past_a_name_that_a_newcomer_took_over(client, start):
    game = start()
    set_up(client, game, name_3="Dina")
    write(client, game, "join", player_name="Vera")
    step(client, game, "undo")
    step(client, game, "undo")
    assert stored(game).table.seats == ("Anna", "Boris", "Vera")
