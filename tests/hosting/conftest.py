import pytest

from tests.app.conftest import start  # noqa: F401
from tests.hosting.club import empty_database


@pytest.fixture
def database():
    """The environment in which a server has an empty database, of the kind that this run is for."""
    with empty_database() as environment:
        yield environment
