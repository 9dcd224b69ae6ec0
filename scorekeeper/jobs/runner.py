"""What the pages need of whoever runs the jobs: `pool` on a server, `slices` on a phone."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from django.http import HttpRequest, HttpResponse

from scorekeeper.jobs.job import Job, Outcome, Progress

KEPT_FOR = 15 * 60  # seconds after a job's end, for a phone that was locked meanwhile


class Page(NamedTuple):
    """The page that follows a job, and whose it is."""

    browser: str
    path: str
    back: str  # where Stop leads
    title: str
    if_cut_short: str
    finish: Callable[[HttpRequest, Any], HttpResponse]
    early_template: str = ""


class Runner(Protocol):
    def run(self, job: Job[Any]) -> Outcome:
        """Wait for the job's end. Raises `Busy`."""

    def start(self, job: Job[Any], page: Page) -> Outcome | str:
        """The outcome if it comes in a moment, or else a token by which to follow the job. Raises `Busy`."""

    def page(self, token: str) -> Page | None:
        """None if there is no such job, or no longer."""

    def advance(self, token: str) -> None:
        """The page has polled."""

    def progress(self, token: str) -> Progress | None:
        """None once the job has ended."""

    def outcome(self, token: str) -> Outcome:
        """Of a job that has ended."""

    def stop(self, token: str) -> None:
        """The job ends at its next step."""


# With none, as under another WSGI server or inside a job, the work is done in the request.
current: Runner | None = None
