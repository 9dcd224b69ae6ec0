import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from referee import Refusal, read_record, replay
from referee.table import Table
from scorekeeper.access import Link
from scorekeeper.models import Game
from scorekeeper.storage import entries, memo, revisions, sheets
from tests.app.pages import edit, stored
from tests.hosting.club import at_once
from tests.records import all_pass, misere, record

DEALS = [all_pass(2, 3, 5)] * 20


def test_a_backup_and_its_return_score_no_kept_game(client, start, monkeypatch):
    game = start(*DEALS[:3])
    client.get(game.keep_url)
    memo.forget(game.pk)
    monkeypatch.setattr(sheets, "score", None)
    backup = client.get("/data/backup.json")
    assert len(backup.json()[0]["entries"]) == 3
    assert client.post("/data/", {"file": SimpleUploadedFile("games.json", backup.content)}).url == game.keep_url


def test_a_game_is_scored_while_another_is_still_being_read(monkeypatch):
    both = threading.Barrier(2)
    monkeypatch.setattr(sheets, "load", lambda _game: both.wait(20))
    assert sorted(at_once(*[lambda: Link(Game(), "").scored] * 2)) == [0, 1]


@pytest.mark.django_db(transaction=True)
def test_a_change_that_a_long_game_cannot_take_is_refused_and_leaves_nothing(start):
    game = start({"type": "join", "player": "Gleb"}, *[misere("Gleb", 1, dealer="Anna")] * len(DEALS), pool=1000)
    before = stored(game)
    with pytest.raises(Refusal):
        entries.delete(game, before.rows[0].uid, before.rows[0].stamp)
    assert (stored(game).rows, game.version) == (before.rows, len(DEALS) + 1)


@pytest.mark.storage
@pytest.mark.django_db(transaction=True)
def test_an_early_change_to_a_long_game_is_scored_before_other_tables_have_to_wait(client, start, monkeypatch):
    game = start(misere("Anna", 1), *DEALS, pool=1000)
    under_lock, write = [], Table.write

    def noting(table, entry):
        if connection.in_atomic_block:
            under_lock.append(entry)
        return write(table, entry)

    def check(*first):
        expected = replay(read_record(record(*first, *(line.entry.data() for line in later), pool=1000)))
        assert stored(game).table.results == expected.table.results
        assert len(under_lock) < len(DEALS)
        memo.forget(game.pk)

    later = stored(game).sheet.lines[1:]
    monkeypatch.setattr(sheets, "LONG_GAME", len(DEALS))
    monkeypatch.setattr(Table, "write", noting)
    edit(client, game, 0, who="p1", bid="misere", taken="3")
    check(misere("Anna", 3))
    row = stored(game).rows[0]
    entries.delete(game, row.uid, row.stamp)
    check()
    revisions.take_back(game, game.undo)
    check(misere("Anna", 3))
    revisions.restore(game, 1)
    check(misere("Anna", 1))
