import pytest
from django.test import Client


@pytest.fixture(autouse=True)
def _no_rate_limits(db, settings):
    settings.RATE_LIMITS = {"games": 10_000, "pdfs": 10_000}


@pytest.fixture
def other_phone():
    return Client()
