"""The quantities that every model has: of the points, of the weights and of the probe."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities.quantity import Quantity, Value, of_class
from linviz.figures.shapes import Arrow, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.linear import LinearClassifier

ARROW = 0.26  # the length of an arrow that shows only a direction, as a share of the plot's side


def class_means(snapshot: Snapshot) -> Array:
    """(K, 2)."""
    data = snapshot.fit.data
    return data.class_means(data.x)


def class_mean(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        style = snapshot.style(snapshot.fit.data.classes[k])
        yield Markers(class_means(snapshot)[[k]], colour, snapshot.theme.paper, 22, style, 2)

    return Quantity(
        name, symbol, meaning, lambda s: class_means(s)[k], draw, of_class(k), is_answer=False
    )


def weights(snapshot: Snapshot) -> Array | None:
    """(R, M), with the bias first."""
    classifier = snapshot.classifier
    return classifier.weights if isinstance(classifier, LinearClassifier) else None


def _slopes(snapshot: Snapshot) -> Value | None:
    rows = weights(snapshot)
    return None if rows is None else rows[0, 1:] if len(rows) == 1 else rows[:, 1:].T


def _bias(snapshot: Snapshot) -> Value | None:
    rows = weights(snapshot)
    return None if rows is None else rows[0, 0] if len(rows) == 1 else rows[:, 0]


def _normal(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """It stands on the boundary, as near as it can to the middle of the points."""
    rows, view = snapshot.linear.weights, snapshot.viewport
    length = np.hypot.reduce(np.abs(rows[0, 1:]))
    if len(rows) == 1 and snapshot.linear.basis.is_linear and length > 1e-150 * abs(rows[0, 0]):
        unit, middle = rows[0, 1:] / length, snapshot.fit.data.x.mean(axis=0)
        foot = middle - (unit @ middle + rows[0, 0] / length) * unit
        pixels = ARROW * min(view.width, view.height)
        yield Arrow(foot, foot + unit * pixels / np.hypot(*unit / view.pixel), colour, width=4.5)


QUANTITIES = (
    Quantity(
        "N", "N", "The number of points that are fitted",
        lambda s: len(s.fit.data), is_answer=False, needs_fit=False,
    ),
    Quantity(
        "accuracy", r"\text{accuracy}", "The share of those points that are classified correctly",
        lambda s: s.tally.accuracy,
    ),
    Quantity(
        "w", r"\mathbf{w}", "The weights without the bias; a column for each score if there are "
        "several", _slopes, _normal,
    ),
    Quantity("w0", "w_0", "The bias; one for each score if there are several", _bias),
    class_mean("m1", r"\mathbf{m}_1", "The mean of the first class", 0),
    class_mean("m2", r"\mathbf{m}_2", "The mean of the second class", 1),
)  # fmt: skip
