from contextlib import ExitStack

import pytest

from tests.walk import SEEDS, Phone, Walk
from tests.walk_by_tricks import WalkByTricks
from tests.webkit.network import Network

WALKS = {"preference": Walk, "hearts": Walk, "bleaktrick": WalkByTricks}


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", WALKS)
def test_a_random_evening_loses_and_doubles_nothing(server, new_phone, kind, seed):
    def phone(url):
        """Playwright's offline mode would not reach the service worker, so the phone's own network is cut."""
        network = networks.enter_context(Network())
        page = new_phone(service_workers="allow", proxy={"server": network.address, "bypass": "<-loopback>"})
        return Phone(page, network.set_offline, url, opens_offline=True)

    with ExitStack() as networks:
        WALKS[kind](server, kind, f"{kind} {seed}", phone).go()
