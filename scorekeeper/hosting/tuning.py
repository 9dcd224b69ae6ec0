"""Python's collector and its threads, set for a server that many tables share."""

import gc
import sys


def for_serving() -> None:
    # Every phone waits while the collector runs, so it skips the program itself and comes less often.
    gc.freeze()
    gc.set_threshold(10_000)
    # Beside a busy thread, a save waits this long after each query and each read from its socket. Python's own is 5 ms.
    sys.setswitchinterval(0.001)
