"""The solver as a server uses it: a few solves at once, each for a limited time, giving way to other requests."""

import threading
import time
from functools import lru_cache

from referee.preference import solver
from referee.preference.claims import Outcomes
from referee.preference.position import Position

SECONDS = 10
AT_ONCE = 2  # of the server's eight threads
# A sheet's poll gives up the GIL at every query and socket call, and would wait 5 ms each time to get it back.
PAUSE = 0.0005

_places = threading.BoundedSemaphore(AT_ONCE)


class Busy(Exception):
    """Every place for a solve is taken. Waiting for one would hold a thread that the sheets need."""


@lru_cache(maxsize=2048)
def outcomes(position: Position) -> Outcomes:
    """May raise `Busy` or `TooHard`. Remembered, because stepping back and forth asks about the same positions."""
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        return solver.outcomes(position, seconds=SECONDS, pause=lambda: time.sleep(PAUSE))
    finally:
        _places.release()
