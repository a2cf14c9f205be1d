"""Finished fits, kept so that undo, a pinned boundary and an export need not repeat them."""

import threading
from collections.abc import Iterator
from dataclasses import is_dataclass, replace

import numpy as np

from linviz.scene.fitting import Outcome, fit_pane, is_same_problem
from linviz.scene.scene import Scene

MOST_BYTES = 256 * 2**20
MOST_FITS, LEAST_FITS = 200, 3  # the newest few stay whatever their size


class FitCache:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self._sizes: dict[Outcome, int] = {}  # the least recently used comes first
        self._lock = threading.Lock()

    def find(self, scene: Scene, pane: int) -> Outcome | None:
        settings, model = scene.settings(pane), scene.model(pane)
        with self._lock:
            for outcome in reversed(self._sizes):
                if is_same_problem(outcome, scene, model, settings):
                    self._sizes[outcome] = self._sizes.pop(outcome)
                    return replace(outcome, scene=scene, pane=pane, settings=settings)
        return None

    def fit(self, scene: Scene, pane: int = 0) -> Outcome:
        """The one that is kept, or else a new one."""
        if found := self.find(scene, pane):
            return found
        outcome = fit_pane(scene, pane)
        size = sum(array.nbytes for array in _arrays(outcome.best, set()))
        with self._lock:
            sizes = self._sizes
            sizes[outcome] = size
            while len(sizes) > LEAST_FITS and (
                len(sizes) > MOST_FITS or sum(sizes.values()) > MOST_BYTES
            ):
                del sizes[next(iter(sizes))]
        return outcome


def _arrays(value: object, seen: set[int]) -> Iterator[np.ndarray]:
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        yield value
    elif is_dataclass(value) or isinstance(value, tuple):
        for part in value if isinstance(value, tuple) else list(vars(value).values()):
            yield from _arrays(part, seen)
