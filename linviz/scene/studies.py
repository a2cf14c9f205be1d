"""Questions that take many fits: other samples, more or fewer points, another degree or penalty."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from linviz.jobs import tracked
from linviz.models.model import Task
from linviz.models.settings import Values
from linviz.models.truth import ROUGH, Truth, classes_of, fresh_sample
from linviz.scene.fitting import Outcome, training_data, without_guess
from linviz.scene.limits import bounded
from linviz.scene.scene import Scene

T = TypeVar("T")

SAMPLES, LARGEST_SAMPLE = 30, 20_000
SIZES_PER_CLASS, REPEATS = (2, 3, 5, 10, 20, 50, 100, 250), 30  # of the learning curve
MOST_KEPT = 32  # studies


@dataclass(frozen=True)
class Study(Generic[T]):
    """A list of results that come one at a time. Two with the same key have the same results."""

    key: Hashable
    subject: Hashable = field(compare=False)  # stays the same while a point is dragged
    count: int = field(compare=False)
    result: Callable[[int], T] = field(compare=False)
    is_paced: bool = field(default=False, compare=False)  # each is to be seen arriving


class Studies:
    """Keeps results. Safe to use from any thread."""

    def __init__(self) -> None:
        self._results: dict[Study[Any], dict[int, Any]] = {}  # the least recently used first
        self._lock = threading.Lock()

    def results(self, study: Study[T], in_motion: bool = False) -> list[T]:
        """All of them, however long that takes."""
        for _ in tracked(range(len(self.so_far(study)), study.count)):
            self.advance(study)
        return self.so_far(study)

    def so_far(self, study: Study[T]) -> list[T]:
        return list(self._kept(study).values())

    def advance(self, study: Study[T]) -> bool:
        """Adds a result. Returns whether more are to come."""
        kept = self._kept(study)
        if (index := len(kept)) < study.count:
            kept[index] = study.result(index)
        return len(kept) < study.count

    def _kept(self, study: Study[T]) -> dict[int, T]:
        with self._lock:
            kept = self._results[study] = self._results.pop(study, {})
            while len(self._results) > MOST_KEPT:
                del self._results[next(iter(self._results))]
        return kept


STUDIES = Studies()


def sample_size(scene: Scene) -> int:
    return min(len(scene.points) - int(scene.held_out.sum()), LARGEST_SAMPLE)


def many_samples(scene: Scene, pane: int) -> Study[Outcome]:
    """The pane's model on fresh samples of this size."""
    size, bare = sample_size(scene), scene.without_points()
    key = "samples", size, _problem(scene, pane)
    return Study(key, (key[0], pane), SAMPLES, lambda n: _on_sample(bare, pane, size, n), True)


def learning_sizes(truth: Truth) -> list[int]:
    return [size * len(classes_of(truth)) for size in SIZES_PER_CLASS]


def learning_curve(scene: Scene, pane: int) -> Study[float]:
    """True errors, at each size in turn and then round again. All panes get the same samples."""
    assert scene.truth
    sizes, bare = learning_sizes(scene.truth), scene.without_points()

    def error(index: int) -> float:
        outcome = _on_sample(bare, pane, sizes[index % len(sizes)], SAMPLES + index)
        return errors_of(outcome).true

    key = "learning", _problem(scene, pane)
    return Study(key, (key[0], pane), REPEATS * len(sizes), error)


class Errors(NamedTuple):
    """NaN where there is nothing to measure on."""

    training: float
    held_out: float
    true: float


def errors_against(scene: Scene, pane: int, key: str, values: Sequence[float]) -> Study[Errors]:
    """With each of these values for a setting, on the scene's own points."""

    def errors(index: int) -> Errors:
        settings = {**scene.settings(pane), key: values[index]}
        return errors_of(_fitted(scene, pane, settings), 4 * ROUGH)

    points = id(scene.points), id(scene.labels)  # which stay theirs while the study holds them
    return Study((key, points, _problem(scene, pane, key)), (key, pane), len(values), errors)


def errors_of(outcome: Outcome, size: int = ROUGH) -> Errors:
    if (classifier := outcome.classifier()) is None:
        return Errors(np.nan, np.nan, np.nan)
    tallies = outcome.training_tally(classifier), outcome.test_tally(classifier)
    training, held_out = (np.nan if t.accuracy is None else 1 - t.accuracy for t in tallies)
    true = outcome.true_error(classifier, size)
    return Errors(training, held_out, np.nan if true is None else true)


def _problem(scene: Scene, pane: int, varied: str = "") -> Hashable:
    settings = without_guess(scene.settings(pane)).items()
    return scene.panes[pane].model, tuple(item for item in settings if item[0] != varied)


def _on_sample(bare: Scene, pane: int, size: int, number: int) -> Outcome:
    assert bare.truth
    settings = bare.settings(pane)
    x, labels = fresh_sample(
        bare.truth, size, np.random.default_rng([settings["seed"], number + 1])
    )
    shared = {**bare.shared, "holdout": 0.0}
    scene = replace(bare, points=bounded(x), labels=labels, ids=np.arange(len(x)), shared=shared)
    return _fitted(scene, pane, settings)


def _fitted(scene: Scene, pane: int, settings: Values) -> Outcome:
    """Without the hints that a fit on show gets, which take more fits."""
    fit = scene.model(pane).fit(Task(training_data(scene), settings))
    return Outcome(scene, pane, without_guess(settings), fit)
