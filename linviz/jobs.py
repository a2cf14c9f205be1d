"""Work on a thread of its own, which can be watched and cancelled.

The work itself needs to know little of this: it calls `checkpoint` often, or loops over
`tracked(...)`. Outside a job or a time limit, both do nothing.
"""

import atexit
import math
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# Threads share Python's one lock, so a busy job would slow the window's drawing. It pauses
# instead, but for no longer than this at a time, and then has a turn so that it cannot starve.
LONGEST_PAUSE, TURN = 0.03, 0.003  # seconds
GAP = 0.0005  # a move, its fit and its paint follow each other within this, and make one pause
# A thread that keeps dropping the lock and taking it back, as calls to Qt do, is never made to
# hand it over. So every job sleeps for a moment this often.
BREATH_EVERY, BREATH = 0.01, 0.0001


class Cancelled(BaseException):
    """Not an Exception, so that nothing on its way out mistakes it for a fault."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T], on_end: Callable[[], object] | None = None) -> None:
        """Starts at once. `on_end` is called on the job's thread, unless it was cancelled."""
        self.progress = 0.0  # from 0 to 1
        self._started, self._finished = time.monotonic(), 0.0
        self.is_cancelled = False
        self._span = 0.0, 1.0  # the start and width of the progress that the present loop covers
        self._is_awaited, self._turn_ends, self._breath_due = False, 0.0, 0.0
        self._ended = threading.Event()
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work, on_end), daemon=True)
        _running.add(self)
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return self._ended.is_set()

    @property
    def age(self) -> float:
        """Seconds since it started, up to its end."""
        return (self._finished or time.monotonic()) - self._started

    def cancel(self) -> None:
        """Returns at once; the work stops at its next checkpoint."""
        self.is_cancelled = True

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it ended in that time."""
        self._is_awaited = True
        _wake_jobs()  # it may have paused already
        try:
            return self._ended.wait(seconds)
        finally:
            self._is_awaited = False

    def result(self) -> T:
        """What the work returned; or it raises what the work raised."""
        self.wait()
        if self._error:
            raise self._error
        return self._result

    def _run(self, work: Callable[[], T], on_end: Callable[[], object] | None) -> None:
        _here.job = self
        try:
            self._result = work()
        except BaseException as error:
            self._error = error
        self._finished = time.monotonic()
        self._ended.set()
        try:
            if on_end and not self.is_cancelled:
                on_end()
        finally:
            _running.discard(self)


class _Here(threading.local):
    job: Job[Any] | None = None
    deadline = math.inf


_here = _Here()
_running: set[Job[Any]] = set()
_is_paused = False
_waking = threading.Condition()


def checkpoint(share: float | None = None) -> None:
    """A place where the job may pause or be cancelled. `share` says how far the work has come."""
    job = _here.job
    if job is None:
        if time.monotonic() > _here.deadline:
            raise Cancelled
        return
    if share is not None:
        start, width = job._span
        job.progress = max(job.progress, start + share * width)
    if not job._is_awaited:
        _give_way(job)
    if job.is_cancelled:
        raise Cancelled


def _give_way(job: Job[Any]) -> None:
    now = time.monotonic()
    if not _is_paused or now < job._turn_ends:
        if now > job._breath_due:
            time.sleep(BREATH)
            job._breath_due = now + BREATH_EVERY
        return
    until = now + LONGEST_PAUSE
    while _is_paused and not job._is_awaited:
        with _waking:
            if not _waking.wait_for(
                lambda: job._is_awaited or not _is_paused, until - time.monotonic()
            ):
                job._turn_ends = time.monotonic() + TURN
                return
        if not job._is_awaited:
            time.sleep(GAP)


def _wake_jobs() -> None:
    with _waking:
        _waking.notify_all()


def tracked(items: Collection[T]) -> Iterator[T]:
    """The items, with a checkpoint before each. A tracked loop inside fills its item's share."""
    job = _here.job
    if job is None:
        for item in items:
            checkpoint()
            yield item
        return
    start, width = outer = job._span
    try:
        for done, item in enumerate(items):
            job._span = start + width * done / len(items), width / len(items)
            checkpoint(0)
            yield item
    finally:
        job._span = outer


def any_running() -> bool:
    return bool(_running)


def wait_for(jobs: Collection[Job[Any]]) -> None:
    """For a job that only follows others: their progress is its own, and it can be cancelled."""
    for job in tracked(jobs):
        while not job.wait(0.02):
            checkpoint(job.progress)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For work done here and now, which is cancelled at a checkpoint if it takes longer."""
    _here.deadline = time.monotonic() + seconds
    try:
        yield
    finally:
        _here.deadline = math.inf


class jobs_paused:
    """Every job gives way at its next checkpoint, except one that is being waited for."""

    def __enter__(self) -> None:
        global _is_paused
        self._is_outermost = bool(_running) and not _is_paused
        _is_paused |= self._is_outermost

    def __exit__(self, *_: object) -> None:
        global _is_paused
        if self._is_outermost:
            _is_paused = False
            _wake_jobs()


@atexit.register
def stop_all(seconds: float | None = None) -> bool:
    """Whether every job stopped in that time.

    Python can abort if it shuts down under a thread that is inside a compiled library.
    """
    jobs = list(_running)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job._thread.join(seconds and seconds / len(jobs))
    return not any(job._thread.is_alive() for job in jobs)
