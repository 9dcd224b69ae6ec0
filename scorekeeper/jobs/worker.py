"""One process for jobs, as the server sees it."""

import multiprocessing
import os
import signal
import time
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from threading import Event

from django.conf import settings

from scorekeeper.jobs import process
from scorekeeper.jobs.job import Outcome, Queue, Unfinished

LOOK_EVERY = 0.25  # seconds
# After Stop a job has this long to reach the end of its step. Laying out a PDF is one step.
TIME_TO_STOP = 2


class Worker:
    """A pool of one, since killing any process of a pool fails the jobs of all the others."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        # Forking a process that has threads is unsafe, and Windows cannot fork at all.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(1, context, process.set_up, (settings.LISTENS_ON, queue.memory))
        self._pid = self._pool.submit(os.getpid).result()
        self.idle_since = time.monotonic()

    def is_alive(self) -> bool:
        return any(child.pid == self._pid for child in multiprocessing.active_children())

    def perform(self, order: process.Order, closing: Event) -> Outcome:
        """Raises what the job raises. If the outcome is `Unfinished`, the process may still be at work: `end` it."""
        began = last_wanted = time.monotonic()
        try:
            future = self._pool.submit(process.perform, order)
            while not wait([future], LOOK_EVERY).done:
                now = time.monotonic()
                if closing.is_set():
                    return Unfinished.INTERRUPTED
                if self._queue.seconds is not None and now - began > self._queue.seconds:
                    return Unfinished.BEYOND_LIMITS
                if not order.folder.has("stop"):
                    last_wanted = now
                elif now - last_wanted > TIME_TO_STOP:
                    return Unfinished.STOPPED
            return future.result()
        except BrokenProcessPool:  # a C library that is refused memory aborts, and the system may kill for it
            return Unfinished.BEYOND_LIMITS

    def end(self) -> None:
        if self.is_alive():
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        self._pool.shutdown()
