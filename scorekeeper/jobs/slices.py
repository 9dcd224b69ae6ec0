"""Jobs on a phone, which has no threads and no processes. Each poll of a job's page runs its next slice.

Between two slices the service worker stores what has changed and answers other pages. A browser stops a worker that
is busy for 30 seconds on end.
"""

import logging
import time
from dataclasses import dataclass, field
from typing import Any

from django.db import connection

from scorekeeper.jobs.job import Done, Job, Outcome, Progress, Steps, Unfinished, run_to_end, stopped_at
from scorekeeper.jobs.runner import KEPT_FOR, Page
from scorekeeper.tickets import new_token

SLICE = 0.5  # seconds
MOST_JOBS = 3  # one that was left halfway may hold a whole backup in memory

logger = logging.getLogger(__name__)


@dataclass
class _Begun:
    page: Page
    steps: Steps[Any]
    progress: Progress = field(default_factory=Progress)
    outcome: Outcome | None = None
    last_write: int = 0  # the number of its last slice that changed the database
    asked_at: float = field(default_factory=time.monotonic)


class Slices:
    def __init__(self) -> None:
        self._jobs: dict[str, _Begun] = {}

    def run(self, job: Job[Any]) -> Outcome:
        return Done(run_to_end(job.work()))

    def start(self, job: Job[Any], page: Page) -> Outcome | str:
        begun = _Begun(page, job.work())
        _run_slice(begun)
        if begun.outcome:
            return begun.outcome
        if len(self._jobs) >= MOST_JOBS:
            del self._jobs[min(self._jobs, key=lambda token: self._jobs[token].asked_at)]
        token = new_token()
        self._jobs[token] = begun
        return token

    def page(self, token: str) -> Page | None:
        begun = self._jobs.get(token)
        if begun is None or time.monotonic() - begun.asked_at > KEPT_FOR:
            return None
        return begun.page

    def advance(self, token: str) -> None:
        begun = self._jobs[token]
        begun.asked_at = time.monotonic()
        if self.progress(token) is None:
            return
        try:
            _run_slice(begun)
        except Exception:
            logger.exception("A job failed.")
            begun.outcome = Unfinished.FAILED

    def progress(self, token: str) -> Progress | None:
        begun = self._jobs[token]
        if begun.last_write > _writes_stored():
            _end(begun, Unfinished.NOT_STORED)
        return None if begun.outcome else begun.progress

    def outcome(self, token: str) -> Outcome:
        return self._jobs[token].outcome or Unfinished.INTERRUPTED

    def stop(self, token: str) -> None:
        if (progress := self.progress(token)) is not None:
            _end(self._jobs[token], stopped_at(progress))


def _end(begun: _Begun, outcome: Outcome) -> None:
    begun.steps.close()
    begun.outcome = outcome


def _run_slice(begun: _Begun) -> None:
    changes, ends = _rows_changed(), time.monotonic() + SLICE
    try:
        begun.progress = next(begun.steps)
        while time.monotonic() < ends:
            begun.progress = next(begun.steps)
    except StopIteration as end:
        begun.outcome = Done(end.value)
    if _rows_changed() != changes:
        begun.last_write = _writes_stored() + 1
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {begun.last_write}")


def _writes_stored() -> int:
    """The worker takes back a change that the browser has no room for, and with it this count of slices."""
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA user_version").fetchone()[0])


def _rows_changed() -> int:
    connection.ensure_connection()
    return int(connection.connection.total_changes)
