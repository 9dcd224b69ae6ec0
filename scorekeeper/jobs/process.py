"""Inside a job's process."""

import gc
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import tzinfo
from typing import Any, NamedTuple

import django
from django.conf import settings
from django.db import connections
from django.utils import timezone, translation

from scorekeeper.jobs import cores
from scorekeeper.jobs.folder import JobFolder
from scorekeeper.jobs.job import Done, Outcome, Progress, Steps, Unfinished, stopped_at

REPORT_EVERY = 0.25  # seconds


class Order(NamedTuple):
    work: Callable[[], Steps[Any]]
    folder: JobFolder
    language: str | None
    zone: tzinfo


def set_up(listens_on: str, most_memory: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    cores.end_with_parent()
    cores.allowed = True
    if sys.platform != "win32":
        os.nice(5)
    if sys.platform == "linux" and most_memory:
        import resource

        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    gc.set_threshold(10_000)
    django.setup()
    settings.LISTENS_ON = listens_on


def perform(order: Order) -> Outcome:
    try:
        with translation.override(order.language), timezone.override(order.zone), closing(order.work()) as steps:
            return _follow(steps, order.folder)
    except MemoryError:
        return Unfinished.BEYOND_LIMITS
    finally:
        connections.close_all()


def _follow(steps: Steps[Any], folder: JobFolder) -> Outcome:
    reported, progress = 0.0, Progress()
    while not folder.has("stop"):
        try:
            progress = next(steps)
        except StopIteration as end:
            return Done(end.value)
        # The first step is always reported, since a long one may follow it.
        if time.monotonic() - reported > REPORT_EVERY:
            folder.write("progress", progress)
            reported = time.monotonic()
    return stopped_at(progress)
