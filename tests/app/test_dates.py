"""A game's date, which can be changed."""

from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from referee import read_record
from scorekeeper.models import Game
from scorekeeper.storage import games, revisions
from tests.app.pages import stored, words
from tests.copies.bringing import by_file, questions, upload
from tests.records import all_pass, record

pytestmark = pytest.mark.django_db


def set_date(client, game, day):
    page = client.get(f"{game.keep_url}set-up/").context
    fields = {one.html_name: one.value() for form in (page["form"], page["rules_form"]) for one in form}
    sent = {name: value for name, value in fields.items() if value not in (None, False)}
    assert client.post(f"{game.keep_url}set-up/", sent | {"day": day}).status_code == 302


def test_a_changed_date_is_shown_printed_and_undone(client, start):
    game = start(all_pass(2, 3, 5), {"type": "end"})
    set_date(client, game, "2019-03-14")
    for page in ("result/", "history/"):
        assert "14 March 2019" in words(client.get(game.keep_url + page))
    assert client.get(f"{game.keep_url}record.json").json()["date"] == "2019-03-14"
    assert "2019-03-14" in client.get(f"{game.keep_url}record.csv").headers["Content-Disposition"]
    revisions.take_back(game, stored(game).game.undo)
    assert stored(game).game.played_on == timezone.localdate()


def test_saving_the_form_as_it_is_changes_nothing(client, start):
    game = start()
    set_date(client, game, timezone.localdate().isoformat())
    assert stored(game).game.version == 0


@pytest.mark.parametrize("key", ["date", "started_at"])
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_date_with_no_time_is_one_day_for_every_reader(key, zone):
    game = games.start(read_record(record() | {key: "14.03.2019"}))
    with timezone.override(zone):
        assert stored(game).game.played_on == date(2019, 3, 14)


def test_a_changed_date_travels_to_the_other_copy_with_no_question(client):
    upload(client, record(all_pass(2, 3, 5)) | {"id": "friday"})
    mine, other_phone = Game.objects.get(), Client()
    by_file(other_phone, mine)
    theirs = Game.objects.exclude(pk=mine.pk).get()
    set_date(other_phone, theirs, "2019-03-14")
    assert not questions(by_file(client, theirs))
    assert (Game.objects.count(), stored(mine).game.day) == (2, date(2019, 3, 14))
    by_file(Client(), mine)
    restored = Game.objects.latest("pk")
    revisions.take_back(restored, restored.undo)
    assert stored(restored).game.day is None


@pytest.mark.parametrize(
    ("languages", "chosen", "shown", "other"),
    [
        ("en-US,en;q=0.9", "", "March 14, 2019", "Русский"),
        ("en-GB,en-US;q=0.9", "", "14 March 2019", "Русский"),
        ("ru,en-US;q=0.9", "", "14 марта 2019", "English"),
        ("ru,en-US;q=0.9", "en", "March 14, 2019", "Русский"),
        ("en-US", "ru", "14 марта 2019", "English"),
    ],
)
def test_a_date_is_written_as_the_reader_writes_it(client, start, languages, chosen, shown, other):
    game = start()
    Game.objects.update(day=date(2019, 3, 14))
    client.cookies["django_language"] = chosen
    assert shown in words(client.get(f"{game.keep_url}result/", headers={"Accept-Language": languages}))
    menu = words(client.get(f"{game.keep_url}menu/", headers={"Accept-Language": languages}))
    assert [name for name in ("English", "Русский") if name in menu] == [other]
