import gc

import pytest
from django.http import HttpResponse

from tests import commands, markup
from tests.processes import Server


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # The longest tests go first, so that one worker takes them in turn, on one installed app.
    items.sort(key=lambda item: item.path.parent.name != "phone")


def pytest_collection_finish():
    # The collector would otherwise walk through every imported module again and again.
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _commands_may_use_a_servers_database(django_db_blocker):
    commands.database_blocker = django_db_blocker


@pytest.fixture(autouse=True)
def _no_test_asks_this_machine_for_its_route(monkeypatch):
    monkeypatch.setattr("scorekeeper.hosting.addresses.default_route", lambda: "")


@pytest.fixture(autouse=True)
def _pages_are_read_unwrapped(monkeypatch):
    monkeypatch.setattr(HttpResponse, "text", property(markup.text_of))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server that all tests share. One that stops it, or counts its games, needs a `Server` of its own."""
    with Server(tmp_path_factory.mktemp("server"), SCOREKEEPER_GAMES_PER_HOUR="10000") as server:
        yield server


@pytest.fixture
def _pdfs_stay_html(monkeypatch):
    """For a test that asks for every page. Laying out the few PDFs would take most of its time."""
    monkeypatch.setattr("scorekeeper.exports.pdf.from_html", str.encode)
