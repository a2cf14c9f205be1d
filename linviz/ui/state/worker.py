"""Keeps slow work off the window's thread, while quick work still lands in the same frame."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from linviz.jobs import Cancelled, Job, any_running, jobs_paused, time_limit
from linviz.ui.state.garbage import collect_here_while

PATIENCE = 0.035  # seconds that a frame may wait for results
# In a drag, work younger than this may finish: if every move cancelled it, none would ever land.
WORTH_FINISHING = 0.3


class Allowance:
    """The waiting that is left before the next paint, which all workers share."""

    def __init__(self) -> None:
        self._spent = self._since = 0.0

    @property
    def left(self) -> float:
        if time.monotonic() > self._since + 10 * PATIENCE:  # nothing may be painting
            self.renew()
        return PATIENCE - self._spent

    def spend(self, seconds: float) -> None:
        self._spent = PATIENCE - self.left + seconds  # by way of `left`, which may renew it first

    def wait_for(self, job: Job[Any], patience: float = PATIENCE) -> bool:
        """Whether it ended in the time that could be spared."""
        began = time.monotonic()
        has_ended = job.wait(max(min(patience, self.left), 0))
        self.spend(time.monotonic() - began)
        return has_ended

    def renew(self) -> None:
        self._spent, self._since = 0.0, time.monotonic()


ALLOWANCE = Allowance()


class Worker(QObject):
    """Does one kind of work, of which only the latest request matters."""

    _ended = Signal()

    def __init__(
        self,
        parent: QObject,
        deliver: Callable[[Any], object],
        fail: Callable[[], object] = lambda: None,
    ) -> None:
        """`deliver` gets each result, on the window's thread. A fault is reported, then `fail`."""
        super().__init__(parent)
        self.job: Job[Any] | None = None
        self.last_seconds = 0.0  # how long the last job ran
        self._deliver, self._fail = deliver, fail
        self._next: Callable[[], Any] | None = None
        self._ended.connect(self.collect, Qt.ConnectionType.QueuedConnection)

    def run(
        self, work: Callable[[], Any], patience: float = PATIENCE, in_motion: bool = False
    ) -> None:
        """If the work takes no longer than `patience`, it is delivered before this returns."""
        if in_motion and self.job and self.job.age < WORTH_FINISHING:
            self._next = work
            return
        self.cancel()
        patience = min(patience, ALLOWANCE.left)
        if in_motion and self.last_seconds > patience:
            patience = 0  # waiting would only slow the point down
        elif in_motion and patience > 0:
            # The last move was quick, and a change of thread would cost as much as the work.
            with suppress(Cancelled):
                self._hand_over(partial(self._do_here, work, patience))
                return
            patience = 0
        if patience > 0:
            with jobs_paused():
                ALLOWANCE.wait_for(self._start(work), patience)
            self.collect()
        else:
            self._start(work)

    @property
    def rest_ms(self) -> int:
        """For work that only follows a drag: a pause that leaves most of the time to the plot."""
        return round(1000 * 5 * min(self.last_seconds, WORTH_FINISHING))

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.last_seconds = max(self.last_seconds, self.job.age)
        self.job = self._next = None

    def collect(self) -> None:
        """Delivers the result, if it is ready. That of a cancelled job is never looked at."""
        job, waiting = self.job, self._next
        if job is None or not job.has_ended:
            return
        self.job, self._next, self.last_seconds = None, None, job.age
        if waiting:
            self._start(waiting)
        self._hand_over(job.result)

    def _do_here(self, work: Callable[[], Any], seconds: float) -> Any:
        began = time.monotonic()
        try:
            with jobs_paused(), time_limit(seconds):
                return work()
        finally:
            self.last_seconds = time.monotonic() - began
            ALLOWANCE.spend(self.last_seconds)

    def _hand_over(self, outcome: Callable[[], Any]) -> None:
        try:
            result = outcome()
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            self._fail()
        else:
            self._deliver(result)

    def _start(self, work: Callable[[], Any]) -> Job[Any]:
        collect_here_while(any_running)
        self.job = Job(work, self._announce)
        return self.job

    def _announce(self) -> None:
        with suppress(RuntimeError):  # the window has gone
            self._ended.emit()
