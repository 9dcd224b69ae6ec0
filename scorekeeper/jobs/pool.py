"""Jobs on a server. They run in other processes: in a thread, one would hold the GIL against every table's save."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db import OperationalError
from django.utils import timezone, translation

from scorekeeper.jobs import runner
from scorekeeper.jobs.folder import JobFolder, remove_old
from scorekeeper.jobs.job import Busy, Done, Job, Outcome, Progress, Queue, Unfinished
from scorekeeper.jobs.process import Order
from scorekeeper.jobs.runner import Page
from scorekeeper.jobs.worker import Worker
from scorekeeper.tickets import new_token

# In seconds.
MOMENT = 2.0  # that a browser waits before it is shown the progress
LONGEST_WAIT = 30  # of a request for its job's turn
HEAVY_JOB = 10  # Python seldom gives memory back, so the process of such a job is not used again
LONGEST_IDLE = 15 * 60
TEND_EVERY = 2

MOST_REQUESTS_WAITING = 5  # of the server's eight threads; the others stay free for the sheets

logger = logging.getLogger(__name__)


@contextmanager
def running(root: Path) -> Iterator["Pool"]:
    """Processes are started only when a job needs one."""
    runner.current = pool = Pool(root)
    try:
        yield pool
    finally:
        runner.current = None
        pool.close()


class Pool:
    """Each queue has as many threads as it runs jobs at once. A thread hands its job to a `Worker` and watches it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = threading.Lock()
        self._threads: dict[Queue, ThreadPoolExecutor] = {}
        self._idle: defaultdict[Queue, list[Worker]] = defaultdict(list)
        self._in_hand: dict[Queue, WeakSet[Future[Outcome]]] = {}  # weak, to let go of results
        self._followed: set[JobFolder] = set()
        self._requests_waiting = threading.Semaphore(MOST_REQUESTS_WAITING)
        self._closing = threading.Event()
        threading.Thread(target=self._tend, daemon=True).start()

    def run(self, job: Job[Any]) -> Outcome:
        if not self._requests_waiting.acquire(blocking=False):
            raise Busy
        try:
            future = self._submit(job, JobFolder(self._root, new_token()))
            wait([future], LONGEST_WAIT)
            if future.cancel():  # only a job that has not begun can be cancelled
                raise Busy
            return future.result()
        finally:
            self._requests_waiting.release()

    def start(self, job: Job[Any], page: Page) -> Outcome | str:
        token = new_token()
        folder = JobFolder(self._root, token)
        if not folder.create(page):  # a full disk must not keep anyone from printing his game
            return self.run(job)
        try:
            future = self._submit(job, folder)
        except Busy:
            folder.remove()
            raise
        if self._requests_waiting.acquire(blocking=False):
            wait([future], MOMENT)
            self._requests_waiting.release()
        if future.done():
            folder.remove()
            return future.result()
        with self._lock:
            self._followed.add(folder)
        future.add_done_callback(partial(self._keep_outcome, folder))
        return token

    def page(self, token: str) -> Page | None:
        try:
            page: Page | None = JobFolder(self._root, token).read("page")
        except ValueError:
            return None
        return page

    def advance(self, token: str) -> None:
        """The job goes on by itself."""

    def progress(self, token: str) -> Progress | None:
        folder = JobFolder(self._root, token)
        if folder.has("outcome") or not folder.is_alive():
            return None
        return folder.read("progress") or Progress()

    def outcome(self, token: str) -> Outcome:
        return JobFolder(self._root, token).read("outcome") or Unfinished.INTERRUPTED

    def stop(self, token: str) -> None:
        JobFolder(self._root, token).ask_to_stop()

    def close(self) -> None:
        with self._lock:
            self._closing.set()
        for threads in self._threads.values():
            threads.shutdown()
        self._end_idle(longer_than=-1)

    def _submit(self, job: Job[Any], folder: JobFolder) -> Future[Outcome]:
        queue = job.queue
        order = Order(job.work, folder, translation.get_language(), timezone.get_current_timezone())
        with self._lock:
            in_hand = [future for future in self._in_hand.get(queue, ()) if not future.done()]
            if self._closing.is_set() or len(in_hand) >= queue.at_once + queue.waiting:
                raise Busy
            if queue not in self._threads:
                self._threads[queue] = ThreadPoolExecutor(queue.at_once)
            future = self._threads[queue].submit(self._perform_or_fall_back, job, order)
            self._in_hand[queue] = WeakSet([*in_hand, future])
        return future

    def _perform_or_fall_back(self, job: Job[Any], order: Order) -> Outcome:
        outcome = self._perform(job.queue, order)
        if outcome is Unfinished.BEYOND_LIMITS and job.fallback:
            return self._perform(job.queue, order._replace(work=job.fallback))
        return outcome

    def _perform(self, queue: Queue, order: Order) -> Outcome:
        if self._closing.is_set():
            return Unfinished.INTERRUPTED
        worker = self._idle_worker(queue) or Worker(queue)
        began, outcome = time.monotonic(), None
        try:
            outcome = worker.perform(order, self._closing)
            return outcome
        finally:
            worker.idle_since = time.monotonic()
            if isinstance(outcome, Done) and worker.idle_since - began < HEAVY_JOB:
                with self._lock:
                    self._idle[queue].append(worker)
            else:
                worker.end()

    def _idle_worker(self, queue: Queue) -> Worker | None:
        """The one that worked last, which still remembers what it scored or solved."""
        with self._lock:
            worker = self._idle[queue].pop() if self._idle[queue] else None
        if worker and not worker.is_alive():
            worker.end()
            return None
        return worker

    def _keep_outcome(self, folder: JobFolder, future: Future[Outcome]) -> None:
        try:
            outcome = future.result()
        except Exception as error:
            logger.exception("A job failed.")
            outcome = Unfinished.DATABASE_TROUBLE if isinstance(error, OperationalError) else Unfinished.FAILED
        folder.write("outcome", outcome)
        with self._lock:
            self._followed.discard(folder)

    def _tend(self) -> None:
        while not self._closing.wait(TEND_EVERY):
            with self._lock:
                followed = list(self._followed)
            for folder in followed:
                folder.keep_alive()
            remove_old(self._root)
            self._end_idle(longer_than=LONGEST_IDLE)

    def _end_idle(self, longer_than: float) -> None:
        ended = []
        with self._lock:
            for workers in self._idle.values():
                while workers and time.monotonic() - workers[0].idle_since > longer_than:
                    ended.append(workers.pop(0))
        for worker in ended:
            worker.end()
