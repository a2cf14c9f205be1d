"""Scene → fit, and how well the fit does on the scene's points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from linviz.caching import cached
from linviz.models.blocks import blocks, some_of
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import Data, Ints
from linviz.models.decision import DECISION_SETTINGS, Rule
from linviz.models.features import basis_notes
from linviz.models.guessing import GUESS_KEYS, GUESSING
from linviz.models.model import Fit, LinearFit, Model, Status, Task
from linviz.models.settings import Values
from linviz.models.truth import enough_for, true_error
from linviz.scene.hints import bumps_hint, penalty_hint, rounding_hint
from linviz.scene.scene import Scene
from linviz.scene.truth import TRUTH

_AFTER_THE_FIT = {setting.key for setting in (*DECISION_SETTINGS, TRUTH)} | GUESS_KEYS
_bumps_hints: WeakKeyDictionary[Fit, str] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Tally:
    rows: Ints  # which points of the scene were judged
    truth: Ints  # positions among the fit's classes
    chosen: Ints  # likewise, or UNDECIDED
    n_classes: int

    @cached
    def correct(self) -> int:
        return int(np.count_nonzero(self.chosen == self.truth))

    @property
    def undecided(self) -> int:
        return int(np.count_nonzero(self.chosen == UNDECIDED))

    @property
    def accuracy(self) -> float | None:
        return self.correct / len(self.rows) if len(self.rows) else None

    @property
    def wrong_rows(self) -> Ints:
        return self.rows[(self.chosen != self.truth) & (self.chosen != UNDECIDED)]

    @property
    def confusion(self) -> Ints:
        """(K, K + 1): a row for each true class, a column for each choice, and one for none."""
        width = self.n_classes + 1
        cells = self.truth * width + self.chosen % width
        return np.bincount(cells, minlength=self.n_classes * width).reshape(-1, width)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One pane of a scene, fitted."""

    scene: Scene
    pane: int
    settings: Values
    best: Fit  # the model's own, whatever has been guessed
    is_preview: bool = False

    @cached
    def fit(self) -> Fit:
        """The one on show: a guess, while there is one."""
        guessing = GUESSING.get(self.model.id)
        return (guessing and guessing.fit(self.best, self.settings)) or self.best

    def without_guess(self) -> "Outcome":
        return replace(self, settings=without_guess(self.settings))

    @property
    def model(self) -> Model:
        return self.scene.model(self.pane)

    @property
    def class_names(self) -> list[str]:
        """Of the classes in the fit, in its order."""
        return [self.scene.classes[k].name for k in self.fit.data.classes]

    def bumps_hint(self) -> str:
        """It takes several more fits, so it is made only when it is asked for, and then kept."""
        if self.is_preview:
            return ""
        if self.best not in _bumps_hints:
            task = Task(training_data(self.scene), self.settings)
            _bumps_hints[self.best] = bumps_hint(self.model, task, self.best)
        return _bumps_hints[self.best]

    def clamped(self, step: int | None) -> int:
        return self.fit.steps if step is None else min(step, self.fit.steps)

    def classifier(self, step: int | None = None) -> Classifier | None:
        """At the step, with the decision rule applied."""
        if self.fit.classifier is None:
            return None
        classifier = self.fit.at(self.clamped(step))
        if not classifier.has_posteriors:
            return classifier
        rule = Rule.of(self.settings, self.fit.data.classes)
        return classifier if rule.is_plain else replace(classifier, rule=rule)

    def training_tally(self, classifier: Classifier) -> Tally:
        return self._tally(classifier, self.fit.data.rows)

    def test_tally(self, classifier: Classifier) -> Tally:
        return self._tally(classifier, self.test_rows())

    def true_error(self, classifier: Classifier, size: int | None = None) -> float | None:
        """None unless the scene knows its truth. A smaller size is quicker, and rougher."""
        truth, data = self.scene.known_truth, self.fit.data
        if truth is None:
            return None
        return true_error(truth, classifier, data.classes, size or enough_for(len(data)))

    def test_rows(self) -> Ints:
        """The held-out points that the fit can be judged on."""
        rows = np.flatnonzero(self.scene.held_out)
        rows = rows[np.isin(self.scene.labels[rows], self.fit.data.classes)]
        if self.fit.support:
            rows = rows[self.fit.support(self.scene.points[rows])]
        return rows

    def wrong_rows(self, classifier: Classifier, rows: Ints, most: int) -> Ints:
        """The mistakes among these points. The search stops once it has more than `most`."""
        tallies = (self._tally(classifier, rows[block]) for block in blocks(len(rows), 2048))
        return some_of((tally.wrong_rows for tally in tallies), most)

    def _tally(self, classifier: Classifier, rows: Ints) -> Tally:
        classes = self.fit.data.classes
        position = np.zeros(len(self.scene.classes), dtype=np.int64)
        position[list(classes)] = range(len(classes))
        chosen = classifier.labels(self.scene.points.take(rows, axis=0))
        return Tally(rows, position[self.scene.labels[rows]], chosen, len(classes))


Fitting = Callable[[Scene, int], Outcome]  # `fit_pane`, or a cache in front of it


def fit_pane(
    scene: Scene,
    pane: int = 0,
    last: Outcome | None = None,
    preview: bool = False,
    playhead: int | None = None,
) -> Outcome:
    """Reuses the last fit if nothing that it depends on has changed. A preview may cut corners."""
    settings, model = scene.settings(pane), scene.model(pane)
    if last and last.model is not model:
        last = None
    if last and (preview or not last.is_preview) and is_same_problem(last, scene, model, settings):
        return Outcome(scene, pane, settings, last.best, last.is_preview)

    data = training_data(scene)
    if data.n_classes < 2:
        return Outcome(scene, pane, settings, Fit(data, None, Status.TOO_FEW_CLASSES))
    earlier = last.best if last and preview else None
    task = Task(data, settings, earlier, playhead)
    fit = model.fit(task)
    if isinstance(fit, LinearFit) and (notes := basis_notes(fit.classifier.basis, settings)):
        fit = replace(fit, notes=(*fit.notes, *notes))
    hint = rounding_hint(fit) if isinstance(fit, LinearFit) else ""
    if hint or (earlier is None and (hint := penalty_hint(model, task, fit))):
        fit = replace(fit, notes=(*fit.notes, hint), hint=hint)
    return Outcome(scene, pane, settings, fit, earlier is not None)


def unfitted(scene: Scene, pane: int, advice: str, is_preview: bool = False) -> Outcome:
    """Stands in for a fit that is not there: the pane has its points and no boundary."""
    nothing = Data(scene.points[:0], scene.labels[:0], (), scene.labels[:0])
    return Outcome(scene, pane, scene.settings(pane), Fit(nothing, None, advice=advice), is_preview)


def without_guess(settings: Values) -> Values:
    return {key: None if key in GUESS_KEYS else value for key, value in settings.items()}


def is_same_problem(last: Outcome, scene: Scene, model: Model, settings: Values) -> bool:
    return (
        last.model is model
        and last.scene.points is scene.points
        and last.scene.labels is scene.labels
        and all(last.settings[key] == settings[key] for key in settings.keys() - _AFTER_THE_FIT)
    )


def training_data(scene: Scene) -> Data:
    if not scene.held_out.any():
        return Data.of(scene.points, scene.labels)
    rows = np.flatnonzero(~scene.held_out)
    return Data.of(scene.points.take(rows, axis=0), scene.labels[rows], rows)
