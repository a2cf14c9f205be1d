"""The functions that `import linviz` offers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linviz.errors import InputError
from linviz.models import DEFAULT_MODEL
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import Array
from linviz.models.linear import LinearClassifier
from linviz.scene import edits
from linviz.scene.arrays import as_points, scene_from_arrays
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.text import in_english, speak


class Result:
    """A fitted model. With two classes `weights` has one row, and a score ≥ 0 means classes[0]."""

    def __init__(self, outcome: Outcome, labels: dict[str, Any]) -> None:
        self._classifier = outcome.classifier()
        self.classes: list[Any] = [labels[name] for name in outcome.class_names]
        self.weights: Array | None = None
        if isinstance(self._classifier, LinearClassifier):
            self.weights = self._classifier.weights.copy()
        self.standard_errors: Array | None = outcome.fit.standard_errors()
        self.status: str = outcome.fit.status.value
        self.notes: list[str] = list(outcome.fit.notes)
        self.steps: int = outcome.fit.steps

    def __repr__(self) -> str:
        return f"Result(status={self.status!r}, classes={self.classes}, steps={self.steps})"

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(N,) labels, with None where the vote is tied or the point is rejected."""
        chosen = self._fitted().labels(_points(X))
        undecided = [None] if (chosen == UNDECIDED).any() else []
        return np.array([*self.classes, *undecided])[chosen]

    def predict_proba(self, X: ArrayLike) -> Array | None:
        """(N, K) posteriors in the order of `classes`; None for a discriminant or a vote."""
        classifier = self._fitted()
        return classifier.posteriors(_points(X)).T if classifier.has_posteriors else None

    def decision_function(self, X: ArrayLike) -> Array:
        """The scores Wφ(x): (N,) for one row of weights, otherwise (N, rows)."""
        scores = self._fitted().shown_scores(_points(X))
        return scores[0] if len(scores) == 1 else scores.T

    def _fitted(self) -> Classifier:
        if self._classifier is None:
            raise InputError("Nothing was fitted: fewer than two classes have points.")
        return self._classifier


def fit(model: str, X: ArrayLike, y: ArrayLike, **settings: Any) -> Result:
    """Fit a model to (N, 2) points and their N labels. Bad input raises ValueError."""
    with in_english():
        scene, labels = scene_from_arrays(X, y)
        return Result(fit_pane(_configured(scene, model, settings)), labels)


def show(X: ArrayLike, y: ArrayLike, model: str = DEFAULT_MODEL, **settings: Any) -> Any:
    """Open the window on these points, and return it.

    This waits until the window is closed, unless a QApplication was there already.
    """
    from linviz.files.sources import Opened
    from linviz.ui.language import preferred_language
    from linviz.ui.launch import open_window

    with in_english():
        scene = _configured(scene_from_arrays(X, y)[0], model, settings)
    speak(preferred_language())
    return open_window(Opened([Slide.showing(scene)]))


def _points(X: ArrayLike) -> Array:
    with in_english():
        return as_points(X)


def _configured(scene: Scene, model: str, settings: dict[str, Any]) -> Scene:
    return edits.change_settings(edits.choose_model(scene, 0, model), 0, settings)
