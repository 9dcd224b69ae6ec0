"""What a job is: a function that works in short steps, and what to answer when it is done."""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse

S = TypeVar("S")
T = TypeVar("T")


class Progress(NamedTuple):
    done: int = 0
    total: int = 0  # 0 if it is not known
    text: str = ""
    so_far: Any = None  # an early result; it becomes the result if the job is stopped


# A job may be stopped or put aside at any `yield`, so it holds no transaction and no cursor there.
Steps = Generator[Progress, None, T]


@dataclass(frozen=True)
class Queue:
    """The limits of one sort of job in one server process. A long job of one sort never holds up another sort."""

    name: str
    at_once: int = 1
    waiting: int = 2
    seconds: float | None = None
    memory: int | None = None  # bytes; only Linux enforces it


@dataclass(frozen=True)
class Job(Generic[T]):
    """The functions, with their arguments and the result, must be fit for `pickle`."""

    queue: Queue
    title: str
    work: Callable[[], Steps[T]]
    finish: Callable[[HttpRequest, T], HttpResponse]
    # Done instead, if `work` goes beyond the queue's time or memory.
    fallback: Callable[[], Steps[T]] | None = None
    # Known to take a moment only, which is less than a process takes to start.
    small: bool = False
    # What the user should know if it ends halfway.
    if_cut_short: str = ""
    # Its partials `head` and `so_far` show `Progress.so_far` on the job's page.
    early_template: str = ""


class Done(NamedTuple):
    result: Any


class Unfinished(Enum):
    STOPPED = auto()
    BEYOND_LIMITS = auto()
    INTERRUPTED = auto()  # by the end of the server
    NOT_STORED = auto()  # a phone had no room for what it wrote
    DATABASE_TROUBLE = auto()  # locked, full or gone
    FAILED = auto()


Outcome = Done | Unfinished


def stopped_at(progress: Progress) -> Outcome:
    return Unfinished.STOPPED if progress.so_far is None else Done(progress.so_far)


class Busy(Exception):
    """The job's queue is full."""


def with_progress(
    steps: Generator[S, None, T],
    progress_after: Callable[[S], Progress],
    around_each: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> Steps[T]:
    """The steps of code that knows nothing of jobs, as a job's. `progress_after` is given what each one yields."""
    with closing(steps):
        while True:
            try:
                with around_each():
                    step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            yield progress_after(step)


def run_to_end(steps: Generator[object, None, T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
