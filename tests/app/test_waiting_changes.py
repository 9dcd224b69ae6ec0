"""A change is made on a phone's copy of a game, waits, and is made on the server, where others may have written."""

import json
from contextlib import contextmanager
from urllib.parse import unquote

import pytest
from django.db import transaction

from scorekeeper.copies.waiting import Change
from scorekeeper.storage import games, homes, set_up
from scorekeeper.storage.revisions import current_revision
from scorekeeper.tickets import new_token
from tests.app.pages import choose, edit, stored, ticket, words, write
from tests.records import all_pass, hearts_round, misere

SCRIPT = {"HX-Request": "true"}
DEALS = (misere("Anna", 1), misere("Boris", 2))


class Copy:
    """The game as a phone has it with the server away. What is posted to it waits, as the worker arranges it."""

    def __init__(self, client, game):
        self.client, self.game, self.waiting = client, game, []

    def post(self, page, fields=None, **options):
        response = self.client.post(f"{self.game.keep_url}{page}", fields, **options)
        if "X-Waits" in response:
            self.waiting.append(json.loads(unquote(response["X-Waits"])))
            assert send(self.client, self.game, self.waiting[-1]).status_code == 200
        return response

    def deal(self, **answers):
        self.post("write/deal/", ticket(self.game, bid="misere", **answers))

    def delete(self, index):
        row = stored(self.game).rows[index]
        return self.post(f"deals/{row.uid}/delete/", {"base": row.stamp})

    def take_back(self, stack):
        self.post(f"{stack}/{getattr(stored(self.game).game, stack)}/")

    def set_up(self, **answers):
        game = stored(self.game).game
        names = {f"name_{seat}": name for seat, name in enumerate(game.playing, 1)}
        form = self.client.get(f"{game.keep_url}set-up/").context["rules_form"]
        rules = {field.html_name: field.value() for field in form if field.value() not in (None, False)}
        fields = rules | names | {"key": current_revision(game, None).stamp} | answers
        if (first := self.post("set-up/", fields)).status_code == 200:
            assert self.post("set-up/", fields | {"seen": first.context["seen"]}).status_code == 302


@pytest.fixture
def away(client, settings):
    """What happens inside is gone afterwards, but for the copy's `waiting` and the `record` that it showed."""
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "scorekeeper.phone.inside.waiting.CopyMiddleware"]

    @contextmanager
    def on_the_phone(game):
        with transaction.atomic():
            homes.mark_as_copy(game, "mark:")
            yield (copy := Copy(client, game))
            copy.record = stored(game).record
            transaction.set_rollback(True)
        game.refresh_from_db()

    return on_the_phone


def send(client, game, item):
    return client.post(f"{game.keep_url}write/{item['form']}/", dict(item["fields"]), headers=SCRIPT)


def send_all(client, game, copy):
    """Each twice, as when an answer is lost."""
    for item in copy.waiting:
        assert [send(client, game, item).status_code for _time in range(2)] == [200, 200], item["label"]


def taken(game):
    return [line.entry.data()["tricks"] for line in stored(game).sheet.lines]


def test_every_kind_of_change_reaches_the_server_once_though_its_numbers_differ(client, start, away):
    game = start(*DEALS, pool=50)
    with away(game) as copy:
        copy.deal(who="p3", taken="3")
        copy.take_back("undo")
        copy.take_back("redo")
        copy.delete(0)
        copy.post("history/1/restore/")
        copy.delete(1)
        copy.take_back("undo")
        copy.set_up(name_1="Anya", title="Friday", pool="30")
        copy.post("write/end/", ticket(game))
        copy.post("reopen/")
        copy.post("result/hide/", {"hidden": "1"})
    assert [item["form"] for item in copy.waiting] == ["deal", *["change"] * 7, "end", "change", "change"]
    for hidden in (True, False):
        games.hide_result(game, hidden)
    send_all(client, game, copy)
    assert stored(game).record == copy.record
    assert (game.names[0], game.title, game.rules["pool"], game.result_hidden) == ("Anya", "Friday", 30, True)
    assert (game.revisions.count(), taken(game), game.finished) == (3 + 10, [1, 2, 3], False)


@pytest.mark.parametrize(
    ("last", "set_up", "limit"),
    [
        (misere("Anna", 0), {"pool": 3}, {"pool": "30"}),
        (hearts_round(20, 3, 3), {"game": "hearts", "target": 20}, {"target": "50"}),
    ],
)
def test_a_game_that_was_played_out_goes_on_with_a_higher_limit(client, start, away, last, set_up, limit):
    game = start(last, {"type": "end"}, **set_up)
    with away(game) as copy:
        asked = copy.post("play-on/", limit)
        if asked.status_code == 200:
            copy.post("play-on/", limit | {"seen": asked.context["seen"]})
        copy.take_back("undo")
        assert stored(game).table.finished
        copy.take_back("redo")
    send_all(client, game, copy)
    assert (stored(game).record, game.finished) == (copy.record, False)


def test_a_correction_follows_an_undo_that_waited_with_it(client, start, away):
    game = start(*DEALS)
    with away(game) as copy:
        copy.delete(0)
        copy.take_back("undo")
        row = stored(game).rows[0]
        copy.deal(uid=row.uid, base=row.stamp, after="", who="p1", taken="5")
    send_all(client, game, copy)
    assert taken(game) == [5, 2]


def test_undo_takes_back_its_own_deal_and_not_one_that_another_phone_wrote_since(client, start, away):
    game = start(*DEALS)
    write(client, game, who="p3", bid="misere", taken="3")
    with away(game) as copy:
        copy.take_back("undo")
    write(client, game, who="p1", bid="misere", taken="4")
    send_all(client, game, copy)
    assert taken(game) == [1, 2, 4]


def test_deleting_a_deal_that_another_phone_has_corrected_is_asked_about(client, start, away):
    game = start(*DEALS)
    with away(game) as copy:
        copy.delete(0)
    edit(client, game, 0, who="p1", bid="misere", taken="7")
    question = send(client, game, copy.waiting[0])
    assert (question.status_code, taken(game)) == (409, [7, 2])
    assert "Delete this entry" in words(question)
    edit(client, game, 0, who="p1", bid="misere", taken="8")
    question = choose(client, question, "Make my change")
    assert (question.status_code, taken(game)) == (409, [8, 2])
    choose(client, question, "Make my change")
    assert taken(game) == [2]


def test_what_both_phones_deleted_is_deleted_once_and_can_be_brought_back(client, start, away):
    game = start(*DEALS)
    with away(game) as copy:
        copy.delete(0)
        copy.take_back("undo")
    row = stored(game).rows[0]
    client.post(f"{game.keep_url}deals/{row.uid}/delete/", {"base": row.stamp})
    send_all(client, game, copy)
    assert taken(game) == [1, 2]


def test_undoing_a_deal_that_was_dropped_leaves_the_other_phones(client, start, away):
    game = start()
    with away(game) as copy:
        copy.deal(who="p1", taken="1")
        copy.take_back("undo")
        copy.take_back("redo")
    write(client, game, who="p2", bid="misere", taken="2")
    assert [send(client, game, item).status_code for item in copy.waiting] == [409, 200, 422]
    assert taken(game) == [2]


def test_names_merge_one_by_one_and_only_the_same_one_is_asked_about(client, start, away):
    game = start(*DEALS)
    with away(game) as copy:
        copy.set_up(name_1="Anya")
        copy.set_up(name_2="Borya")
    rules = set_up.rules_in_force(stored(game))
    set_up.change(game, current_revision(game, None).stamp, "Friday", ["Anna", "Bob", "Vera"], rules)
    first, second = (send(client, game, item) for item in copy.waiting)
    assert (first.status_code, second.status_code) == (200, 409)
    assert "On the sheet Anya, Bob, Vera Yours Anya, Borya, Vera" in words(second)
    choose(client, second, "Make my change")
    assert (stored(game).game.names, game.title) == (["Anya", "Borya", "Vera"], "Friday")


def test_a_page_that_the_copy_drew_never_undoes_the_servers_revision_of_that_number(client, start, away):
    game = start(all_pass(2, 3, 5))
    with away(game) as copy:
        copy.deal(who="p1", taken="1")
        undo = client.get(game.keep_url).text.split('formaction="')[1].split('"')[0]
    write(client, game, who="p2", bid="misere", taken="2")
    assert "/undo/2/" in undo
    assert "The sheet has changed" in words(client.post(undo, follow=True))
    assert len(stored(game).rows) == 2


def test_nothing_says_deleted_of_what_the_copy_refused(client, start, away):
    game = start(*DEALS)
    with away(game) as copy:
        row = stored(game).rows[0]
        behind = copy.post(f"deals/{row.uid}/delete/", {"base": row.stamp}, headers={"X-Behind": "1"}, follow=True)
        for refused in (copy.post("delete/", follow=True), behind):
            assert "Not done" in words(refused)
            assert "deleted" not in (words(refused) + words(client.get(game.keep_url))).lower()
        assert (copy.waiting, taken(game), game.deleted_at) == ([], [1, 2], None)


@pytest.mark.parametrize("change", ["", "[]", '{"steps": [{"uid": "a b", "base": "c"}]}', '{"set_up": [{}, {}]}'])
def test_a_change_that_no_phone_wrote_is_refused(client, start, change):
    item = {"form": "change", "fields": {"stamp": new_token(), "change": change}}
    assert send(client, start(), item).status_code == 400


def test_a_change_as_the_first_release_of_it_was_stored_is_read():
    stored_change = '{"steps":[{"uid":"u","base":"b"}],"taking_back":{"stack":"undo","top":"t"},"result_hidden":true}'
    change = Change.model_validate_json(stored_change)
    assert (change.steps[0].like, change.taking_back.top, change.result_hidden) == (None, "t", True)
