"""What the server benchmark counts rather than times. This also keeps its tools in step with the app."""

import pytest

from benchmarks.server import targets
from benchmarks.server.club import evening, open_club


@pytest.fixture(scope="module")
def club():
    with open_club() as club:
        yield club


def test_an_unchanged_poll_is_one_query_through_the_whole_stack(club):
    phone = club.phone(club.start(evening(3))[1])
    answer = phone.ask(f"/traced{phone.link}live/?version=3")
    assert (answer.status, answer.headers["X-Queries"]) == (204, "1")


def test_every_games_first_load_is_within_its_size(club):
    assert [figure.holds for figure in targets.first_load(club)] == [True, True, True]
