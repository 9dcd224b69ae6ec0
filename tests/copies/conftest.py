import pytest
from django.test import Client

from scorekeeper.phone import release
from tests.copies.model import asked  # noqa: F401


@pytest.fixture(autouse=True)
def _a_server_with_the_app(db, settings, monkeypatch, tmp_path):
    settings.RATE_LIMITS = {"games": 10_000}
    monkeypatch.setattr(release, "offered", lambda: tmp_path)
    monkeypatch.setattr(release, "listed", lambda _folder: {"files": {}, "roles": {"install": "x"}, "download": 0})


@pytest.fixture
def other_phone():
    return Client()
