"""When a phone reminds its owner to save a backup. No browser is needed."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.company.models import Company
from scorekeeper.models import Game
from tests.app.pages import write
from tests.company.pages import pay, payment
from tests.records import all_pass, record

pytestmark = pytest.mark.django_db
ASKED = "data-backup-made>"


@pytest.fixture(autouse=True)
def _on_a_phone(settings):
    settings.ON_PHONE, settings.ROOT_URLCONF = True, "scorekeeper.phone.inside.urls"
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "scorekeeper.phone.reminder.ReminderMiddleware"]


def reminded(client):
    return "only on this phone" in client.get("/").text


def bring(client, content):
    answer = client.post("/data/", {"file": SimpleUploadedFile("backup.json", json.dumps(content).encode())})
    assert answer.status_code in (302, 303)


def play(client):
    assert write(client, Game.objects.first(), "adjustment", whists_p2_p1=10).status_code == 302


def back_up(client):
    client.get("/data/backup.json")
    client.post("/phone/backup-saved/")


def test_a_restored_backup_raises_no_reminder_but_the_next_deal_of_an_unfinished_game_does(client):
    assert not reminded(client)
    bring(client, [record(), record(all_pass(2, 3, 5), {"type": "end"})])
    assert not reminded(client)
    play(client)
    assert reminded(client)
    bring(client, record() | {"title": "Another"})
    assert reminded(client)


def test_only_the_users_word_clears_it_and_only_for_what_the_backup_held(client):
    bring(client, record())
    play(client)
    assert ASKED not in client.get("/").text
    client.get("/data/backup.json")
    assert (reminded(client), ASKED in client.get("/").text) == (True, True)
    play(client)
    client.post("/phone/backup-saved/")
    assert (reminded(client), ASKED in client.get("/").text) == (True, False)
    back_up(client)
    assert not reminded(client)


def test_a_payment_raises_it(client):
    debt = {"type": "opening", "from": "Anna", "to": "Boris", "amount": "5", "currency": "₽"}
    bring(client, {"company": "Fridays", "members": [{"name": "Anna"}, {"name": "Boris"}], "money": [debt]})
    assert not reminded(client)
    company = Company.objects.get()
    assert pay(client, company, payment(client, company, "5")).status_code == 302
    assert reminded(client)
