"""A linear discriminant y(x) = wᵀx + w₀ drawn by hand (PRML §4.1.1, §4.1.2)."""

import numpy as np

from linviz.models.data import Array
from linviz.models.features import Polynomial
from linviz.models.linear import LinearClassifier
from linviz.models.model import Approach, Fit, Formula, LinearFit, Model, Status, Task
from linviz.models.multiclass import multiclass_settings, two_class
from linviz.models.settings import Rows, never
from linviz.text import tr


def hand_drawn(task: Task, row: int = 0) -> Array:
    """(w₀, w₁, w₂). Until one is drawn, a line through the points' middle, in round numbers."""
    lines, part = task["weights"] or (), task.part or row
    if part < len(lines):
        return np.array(lines[part])
    around = Polynomial.around(task.data.x)
    unit = 10 ** np.round(np.log10(around.scale.min()))
    angle = part * np.pi * 0.37
    w = np.round([np.cos(angle), np.sin(angle)], 1) * unit
    return np.array([-w @ np.round(around.origin / unit) * unit, *w])


def fit(task: Task) -> Fit:
    """Nothing is fitted: the weights are those that were drawn, one row or one for each class."""
    n_rows = 1 if task.data.n_classes == 2 else task.data.n_classes  # (4.4) or (4.9)
    weights = np.array([hand_drawn(task, row) for row in range(n_rows)])
    classifier = LinearClassifier(Polynomial(), weights)
    if not weights[:, 1:].any():
        advice = tr("With w₁ = w₂ = 0 there is no line; type other weights.")
        return LinearFit(task.data, classifier, Status.NO_DIRECTION, advice=advice)
    return LinearFit(task.data, classifier)


MOST_LINES = 120  # one for each pair of 16 classes

LINE = Rows(
    "weights", "Line w", None,
    "The hand-drawn line's w₀, w₁, w₂; drag it on the plot, or type them",
    ("w0", "w1", "w2"), MOST_LINES, shared=True,
)  # fmt: skip
ANCHORS = Rows(
    "anchors", "Anchors", None, "Where the arrow w stands on each line",
    ("x1", "x2"), MOST_LINES, applies=never, shared=True,
)  # fmt: skip

MODEL = Model(
    "manual",
    "Line by hand",
    Approach.DISCRIMINANT,
    two_class(fit),
    Formula("Discriminant", r"y(\mathbf{x}) = \mathbf{w}^\mathrm{T}\mathbf{x} + w_0", "4.4"),
    (LINE, ANCHORS, *multiclass_settings("pair", scores="one score each")),
)
