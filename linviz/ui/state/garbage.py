"""Keeps Python's garbage collector on the window's thread.

It runs on whichever thread happens to allocate. If that destroys a Qt object while the window's
thread is busy with another, each can wait for the other's lock for ever.
"""

import gc
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QTimer

TICK_MS = 200

_busy: list[Callable[[], bool]] = []
_timer: QTimer | None = None


def collect_here_while(is_busy: Callable[[], bool]) -> None:
    """Call it before another thread starts work; `is_busy` is not asked until later."""
    global _timer
    if not (_busy or gc.isenabled()):
        return  # the program that opened the window has its own arrangement
    gc.disable()
    if is_busy not in _busy:
        _busy.append(is_busy)
    if _timer is None:
        _timer = QTimer(QCoreApplication.instance(), interval=TICK_MS)
        _timer.timeout.connect(_tick)
    if not _timer.isActive():
        _timer.start()


def collect_anywhere() -> None:
    if _timer and _timer.isActive():
        _timer.stop()
        _busy.clear()
        gc.enable()


def _tick() -> None:
    _busy[:] = [is_busy for is_busy in _busy if is_busy()]
    if not _busy:
        collect_anywhere()
    elif gc.get_count()[0] > gc.get_threshold()[0]:
        gc.collect(1)  # the oldest objects can wait for a quiet moment
