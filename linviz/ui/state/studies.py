"""Fills in, a slice at a time, the studies that the pictures on show ask for."""

import time
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linviz.jobs import any_running
from linviz.scene.studies import STUDIES, Study
from linviz.ui.state.worker import Worker

SLICE = 0.15  # seconds of work between two pictures
PAUSE_MS = 45  # between slices, which is also how fast samples are seen to arrive
WANTED_FOR = 0.6  # seconds. What is on show is drawn again after each slice, and so asks again.


def _advance(studies: list[Study[Any]]) -> None:
    """They take turns, so that compared curves fill in together."""
    end = time.monotonic() + SLICE
    while studies and time.monotonic() < end:
        studies = [study for study in studies if STUDIES.advance(study) and not study.is_paced]


class StudyRunner(QObject):
    changed = Signal()
    _asked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.landings, self._landed_at = 0, 0.0
        self._wanted: dict[Hashable, tuple[Study[Any], float]] = {}  # by subject, with since when
        self._complete: dict[Hashable, list[Any]] = {}  # the latest results of each subject
        self._failed: set[Study[Any]] = set()
        self._running: list[Study[Any]] = []
        self._worker = Worker(self, self._land, lambda: self._failed.update(self._running))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.go_on)
        self._asked.connect(self._wake, Qt.ConnectionType.QueuedConnection)

    def results(self, study: Study[Any], in_motion: bool) -> list[Any]:
        """At once, from any thread. In a drag, the last complete ones stand in."""
        results = STUDIES.so_far(study)
        if len(results) == study.count:
            self._complete[study.subject] = results
        elif study not in self._failed:
            self._wanted[study.subject] = study, time.monotonic()
            with suppress(RuntimeError):  # the window has gone
                self._asked.emit()
        return self._complete.get(study.subject, results) if in_motion else results

    def stop(self) -> None:
        self._worker.cancel()
        self._wanted.clear()

    def go_on(self) -> bool:
        """Whether there is anything left to do."""
        since = self._landed_at - WANTED_FOR - self._worker.last_seconds
        wanted = [study for study, asked in list(self._wanted.values()) if asked > since]
        wanted = [s for s in wanted if len(STUDIES.so_far(s)) < s.count and s not in self._failed]
        if wanted and any_running():  # a slice that landed would cancel the picture under way
            self._pause.start()
        elif wanted and not self._worker.job:
            self._running = wanted
            self._worker.run(partial(_advance, wanted), 0)
        return bool(wanted)

    def _wake(self) -> None:
        if not self._pause.isActive():
            self.go_on()

    def _land(self, _: None) -> None:
        for study in self._running:
            if len(results := STUDIES.so_far(study)) == study.count:
                self._complete[study.subject] = results
        self.landings, self._landed_at = self.landings + 1, time.monotonic()
        self._pause.start()
        self.changed.emit()
