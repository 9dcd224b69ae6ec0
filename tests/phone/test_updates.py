"""From one build to the next, which has a migration."""

import tarfile

from playwright.sync_api import expect

from scorekeeper.hosting.paths import PACKAGE
from scorekeeper.phone.builder import archives, site
from tests.browser.table import enter, tap
from tests.phone.handset import A_START, press, says
from tests.records import all_pass, record

MIGRATION = """
from django.db import migrations

def mark_titles(apps, _schema):
    for game in apps.get_model("scorekeeper", "Game").objects.order_by("pk"):
        if game.title == "Poison":
            raise ValueError("This migration cannot take that game.")
        game.title += " migrated"
        game.save()

class Migration(migrations.Migration):
    atomic = False
    dependencies = [("scorekeeper", "{last}")]
    operations = [migrations.RunSQL("CREATE TABLE added (id integer)"), migrations.RunPython(mark_titles)]
"""
# Resolves to what becomes of the new worker.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update().catch(() => {});
    const worker = registration.installing;
    if (!worker) return registration.waiting ? "installed" : "redundant";
    return new Promise((resolve) => { worker.onstatechange = () => resolve(worker.state); });
}"""


def in_zstandard(content):
    """One frame with one block that is not compressed, by RFC 8878."""
    return bytes.fromhex("28b52ffd 0038") + (len(content) << 3 | 1).to_bytes(3, "little") + content


def build_the_next(built, folder, monkeypatch):
    """The migration goes in front of the built archive, since compiling a new one is nearly all of a build."""
    last = max(path.stem for path in (PACKAGE / "migrations").glob("0*.py"))
    added = archives.tar({"scorekeeper/migrations/9999_next.py": MIGRATION.format(last=last).encode()}).rstrip(b"\0")
    added += bytes(-len(added) % tarfile.BLOCKSIZE)
    (archive,) = built.glob("app/app-*.bin")
    monkeypatch.setattr(archives, "app", lambda _sources: in_zstandard(added) + archive.read_bytes())
    site.build(folder)
    return folder


def title(handset, game):
    return handset.page.evaluate("async (url) => (await (await fetch(url)).json()).title", f"{game}record.json")


def delete_for_good(handset, game):
    handset.page.goto(f"{game}menu/")
    press(handset.page, "Delete the game")
    handset.page.goto(game)
    handset.page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
    press(handset.page, "Erase")


def test_an_update_waits_for_the_next_start_and_one_that_fails_changes_nothing(
    built, host, handset, tmp_path, monkeypatch
):
    assert host.bytes_sent <= 10_000_000
    newer = build_the_next(built, tmp_path / "newer", monkeypatch)
    game = handset.bring(record(all_pass(2, 3, 5)) | {"title": "Friday"})
    poison = handset.bring(record() | {"title": "Poison"})

    with host.serving(newer):
        assert handset.page.evaluate(UPDATE) == "redundant"
        assert host.bytes_sent <= 1_500_000
    assert title(handset, game) == "Friday"
    delete_for_good(handset, poison)
    handset.in_storage("state", "delete", "refused")  # as a day later

    page = handset.page
    page.goto(game)
    tap(page, "Boris", "7♠")
    with host.serving(newer):
        assert page.evaluate(UPDATE) == "installed"
    page.reload()
    enter(page, "Both pass")
    assert title(handset, game) == "Friday"

    # The trial has passed, but the real migration will meet this game.
    poison = handset.bring(record() | {"title": "Poison"})
    page.goto("")
    says(page, "A new version has arrived")
    press(page, "Start it now")
    expect(page.get_by_text("A new version has arrived")).to_be_hidden(timeout=A_START)
    assert title(handset, game) == "Friday"
    page.goto(game)
    enter(page, "Anna", "6♠", "Both pass")
    delete_for_good(handset, poison)

    page = handset.restart(game)
    says(page, "Friday migrated")
    assert len(handset.entries(game)) == 3
    assert len(page.evaluate("caches.keys()")) == 1

    # A host that goes back to the older build must not take the migrated games with it.
    with host.serving(built):
        assert page.evaluate(UPDATE) == "redundant"
    assert title(handset, game) == "Friday migrated"
