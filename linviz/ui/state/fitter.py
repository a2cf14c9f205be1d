"""Schedules every fit that the window shows: the latest wins, and a slow one can be stopped."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from linviz.jobs import Job
from linviz.scene.fit_cache import FitCache
from linviz.scene.fitting import Outcome, fit_pane, is_same_problem, unfitted
from linviz.scene.scene import Scene
from linviz.text import message, tr
from linviz.ui.state.worker import ALLOWANCE, PATIENCE, Worker

TICK_MS = 100
# Seconds behind, after which the picture fades and then progress shows. Sooner would flicker.
STALE_AFTER, PROGRESS_AFTER = 0.15, 0.4
CROWD = 50_000  # among more points, the panels and the paint leave less of a frame to wait in
WAITING = message("Fitting…")
FAILED = message("This fit failed; undo, or try another model.")


class _Slot(QObject):
    """One pane or pinned boundary: its last fit, and the job that is making the next."""

    def __init__(self, parent: QObject, cache: FitCache, landed: Callable[["_Slot"], None]) -> None:
        super().__init__(parent)
        self.outcome: Outcome | None = None
        self.is_current = False
        self.worker = Worker(self, self._land, self._fail)
        self._cache, self._landed = cache, landed
        self._asked: Outcome | None = None  # what is being fitted

    def request(self, scene: Scene, pane: int, preview: bool, playhead: int | None) -> None:
        self._wanted = scene, pane
        if self.outcome and self._answers(self.outcome, preview):
            self._adopt(self.outcome)
        elif not preview and (found := self._cache.find(scene, pane)):
            self._adopt(found)
        elif not (self.worker.job and self._asked and self._answers(self._asked, preview)):
            last = self.outcome if preview else None
            self.is_current = False
            self._asked = unfitted(scene, pane, tr(WAITING), last is not None)
            work = (
                partial(fit_pane, scene, pane, last, True, playhead)
                if last
                else partial(self._cache.fit, scene, pane)
            )
            self.worker.run(work, in_motion=preview)

    def shown(self) -> Outcome:
        """The last fit, if it can stand in for the one that is wanted."""
        scene, pane = self._wanted
        if self.outcome and self.outcome.pane == pane:
            return self.outcome
        return unfitted(scene, pane, tr(WAITING))

    def _answers(self, outcome: Outcome, preview: bool) -> bool:
        scene, pane = self._wanted
        return (preview or not outcome.is_preview) and is_same_problem(
            outcome, scene, scene.model(pane), scene.settings(pane)
        )

    def _adopt(self, outcome: Outcome) -> None:
        """A class may have been renamed since, say, which needs no new fit."""
        scene, pane = self._wanted
        self.worker.cancel()
        self.outcome = Outcome(scene, pane, scene.settings(pane), outcome.best, outcome.is_preview)
        self.is_current = True

    def _land(self, outcome: Outcome) -> None:
        if self.worker.job:  # a later move is being fitted already
            self.outcome = outcome
        else:
            self._adopt(outcome)
        self._landed(self)

    def _fail(self) -> None:
        """The lecture goes on, with the points and no boundary."""
        self._land(unfitted(*self._wanted, tr(FAILED)))


class Fitter(QObject):
    changed = Signal()  # a fit landed late, or the picture became stale or fresh
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cache = FitCache()
        self.is_stale = False  # what is on show has been out of date for long enough to say so
        self._slots: dict[object, _Slot] = {}  # by the pane's number, or the pinned boundary
        self._request: tuple[Scene, bool, int | None] | None = None
        self._is_requesting = False
        self._behind_since = 0.0
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def outcomes(self) -> list[Outcome]:
        """Of each pane, then each pinned boundary. Those that are behind are of an older scene."""
        return [slot.shown() for slot in self._slots.values()]

    @property
    def is_current(self) -> bool:
        return all(slot.is_current for slot in self._slots.values())

    @property
    def jobs(self) -> list[Job[Any]]:
        return [slot.worker.job for slot in self._slots.values() if slot.worker.job]

    @property
    def is_stopped(self) -> bool:
        return not (self.is_current or self.jobs)

    @property
    def progress(self) -> float | None:
        """From 0 to 1, once a fit has taken long enough to be worth watching."""
        jobs = self.jobs
        if jobs and time.monotonic() - self._behind_since >= PROGRESS_AFTER:
            return min(job.progress for job in jobs)
        return None

    def request(self, scene: Scene, preview: bool = False, playhead: int | None = None) -> None:
        """Waits a little, so that a quick fit is ready on return."""
        if self._request and self._request[0] is scene and (preview or not self._request[1]):
            return  # only the view has changed, which must not restart a fit that was stopped
        if len(scene.points) > CROWD and not preview:
            is_new = not self._request or self._request[0].classes != scene.classes
            ALLOWANCE.spend(PATIENCE if is_new else PATIENCE / 2)  # new classes rebuild the panels
        self._request = scene, preview, playhead
        self._fit()

    def resume(self) -> None:
        """Takes up again whatever was stopped."""
        self._fit()
        self.changed.emit()

    def _fit(self) -> None:
        assert self._request
        scene, preview, playhead = self._request
        wanted: dict[object, tuple[Scene, int, bool]] = {
            **{pane: (scene, pane, preview) for pane in range(len(scene.panes))},
            **{ghost: (ghost.scene, 0, False) for ghost in scene.ghosts},
        }
        for key in self._slots.keys() - wanted.keys():
            self._slots[key].worker.cancel()
            self._slots[key].deleteLater()
        self._slots = {
            key: self._slots.get(key) or _Slot(self, self.cache, self._landed) for key in wanted
        }
        began = time.monotonic()
        self._is_requesting = True
        for key, problem in wanted.items():
            self._slots[key].request(*problem, playhead)
        self._is_requesting = False
        if self.is_current:
            self._rest()
        elif not self._timer.isActive():
            self._behind_since = began
            self._timer.start()

    def forget(self) -> None:
        """Another slide is coming, for which the last boundaries would mean nothing."""
        for slot in self._slots.values():
            slot.worker.cancel()
            slot.outcome = None
        self._request = None
        self._rest()

    def stop(self) -> None:
        if self.jobs:
            for slot in self._slots.values():
                slot.worker.cancel()
            self._timer.stop()
            self.is_stale = True
            self.changed.emit()

    def collect(self) -> None:
        for slot in list(self._slots.values()):
            slot.worker.collect()

    def _landed(self, slot: _Slot) -> None:
        if self._is_requesting:
            return
        if self.is_current:
            self._rest()
        elif slot.worker.last_seconds < STALE_AFTER and self.jobs == [slot.worker.job]:
            self._behind_since, self.is_stale = time.monotonic(), False  # it keeps up with a drag
        self.changed.emit()

    def _rest(self) -> None:
        self._timer.stop()
        self.is_stale = False

    def _tick(self) -> None:
        if not self.is_stale and time.monotonic() - self._behind_since >= STALE_AFTER:
            self.is_stale = True
            self.changed.emit()
        self.progressed.emit()
