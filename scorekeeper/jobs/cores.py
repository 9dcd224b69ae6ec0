"""Sharing a job's many small tasks among the server's cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache, partial
from typing import TypeVar

MOST_HELPERS = 1  # a helper takes 85 MB and the job's own process 95, and a job must stay within 200
BATCH = 8  # tasks

Task = TypeVar("Task")
Result = TypeVar("Result")
# Makes the function that does one task. Each process calls it once, so that function may keep what it learns.
Maker = Callable[[], Callable[[Task], Result]]

# Set in a job's own process. Anywhere else, as on a phone, a job keeps to one core.
allowed = False


@contextmanager
def shared_out(make: Maker[Task, Result], worth_it: bool) -> Iterator[Callable[[Sequence[Task]], Iterable[Result]]]:
    """Gives a function from tasks to their results, in order. The job's own process works too."""
    helpers = min(_cores() - 1, MOST_HELPERS) if allowed and worth_it else 0
    if not helpers:
        yield partial(map, make())
        return
    # A phone's Python has no processes.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(helpers, get_context("spawn"), end_with_parent)
    try:
        yield partial(_results, pool, make, make())
    finally:
        pool.shutdown(cancel_futures=True)


def end_with_parent() -> None:
    """A process that is killed cannot end its pool."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _results(
    pool: Executor, make: Maker[Task, Result], do: Callable[[Task], Result], tasks: Sequence[Task]
) -> Iterator[Result]:
    batches = [tasks[start : start + BATCH] for start in range(0, len(tasks), BATCH)]
    if len(batches) < 2:
        yield from map(do, tasks)
        return
    futures = [pool.submit(_do_batch, make, batch) for batch in batches]
    own: dict[int, list[Result]] = {}
    last = len(batches) - 1
    for at, future in enumerate(futures):
        # Rather than wait, take a batch from the far end.
        while not future.done() and futures[last].cancel():
            own[last] = list(map(do, batches[last]))
            last -= 1
        yield from own[at] if at in own else future.result()


def _do_batch(make: Maker[Task, Result], batch: Sequence[Task]) -> list[Result]:
    return list(map(_made(make), batch))


@cache
def _made(make: Maker[Task, Result]) -> Callable[[Task], Result]:
    return make()
