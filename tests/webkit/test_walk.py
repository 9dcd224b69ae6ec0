import pytest

from tests.browser.conftest import HOME_NETWORK
from tests.walk import SEEDS, Phone, Walk
from tests.walk_by_tricks import WalkByTricks


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_evening_loses_and_doubles_nothing(server, new_iphone, seed):
    def phone(url):
        page = new_iphone()
        return Phone(page, page.set_offline, url.replace("127.0.0.1", HOME_NETWORK))

    walk, kind = [(Walk, "preference"), (Walk, "hearts"), (WalkByTricks, "bleaktrick")][seed % 3]
    walk(server, kind, f"webkit {seed}", phone).go()
