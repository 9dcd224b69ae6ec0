import pytest
from django.test import Client

from referee import read_record
from scorekeeper.storage import games
from tests.companies import company_file
from tests.copies.bringing import store_company


@pytest.fixture
def found(db):
    """Stores a company: `found(owes("Anna", "Boris", 5), money=[...])`."""

    def store(*records, **more):
        return store_company(company_file(*records, **more))

    return store


@pytest.fixture
def keep(db, client):
    """Stores a game that belongs to no company, and opens it as its keeper."""

    def store(record):
        game = games.start(read_record(record))
        client.get(game.keep_url)
        client.get(f"{game.keep_url}live/")
        return game

    return store


@pytest.fixture
def other_phone():
    return Client()
