"""Work that may be asked for at every mouse move, and need not be done so often."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from linviz.jobs import jobs_paused

AFTER_THE_FRAME_MS = 2


class Throttle(QObject):
    """Does the work at once if it has rested long enough, and otherwise when it has."""

    def __init__(self, work: Callable[[], None], rest_ms: int, parent: QObject) -> None:
        super().__init__(parent)
        self._work, self.rest_ms = work, rest_ms
        self._rested = QElapsedTimer()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.now)

    def request(self) -> None:
        if not self._rested.isValid() or self._rested.hasExpired(self.rest_ms):
            self.now()
        elif not self._timer.isActive():
            self._timer.start(max(self.rest_ms - self._rested.elapsed(), 0))

    def later(self) -> None:
        """Never at once, so that the frame in hand is painted first."""
        if not self._timer.isActive():
            rested = self._rested.elapsed() if self._rested.isValid() else self.rest_ms
            self._timer.start(max(self.rest_ms - rested, AFTER_THE_FRAME_MS))

    def forget(self) -> None:
        """The next request will not wait."""
        self._rested.invalidate()

    def now(self) -> None:
        self._timer.stop()
        self._rested.start()
        with jobs_paused():
            self._work()
