"""The margin of a two-class score: the band where |wᵀφ| ≤ 1 (PRML §7.1)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import marks
from linviz.figures.shapes import Fill, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, translucent
from linviz.figures.viewport import Grid
from linviz.models.data import Array, Data
from linviz.models.linear import LinearClassifier


def leads(classifier: LinearClassifier, data: Data) -> Array:
    """(N,) t·wᵀφ."""
    return classifier.scores(data.x)[0] * data.signs()


def half_width(classifier: LinearClassifier) -> float | None:
    """1/‖w‖, which is a distance among the features."""
    length = float(np.hypot.reduce(np.abs(classifier.weights[0, 1:])))
    return 1 / length if length > 1e-300 else None


def band(snapshot: Snapshot, classifier: LinearClassifier, colour: Colour) -> Iterator[Shape]:
    if not classifier.scaled_weights[0, 1:].any():
        return
    view = snapshot.viewport
    # The view's corners are enough to place a straight edge exactly.
    grid = Grid(view, np.inf) if classifier.basis.is_linear else snapshot.grid
    scores = classifier.scores(grid.points)[0]
    if rings := [*grid.above(scores + 1), *grid.above(scores - 1)]:
        yield Fill(rings, translucent(colour, 0.1))
    edges = [*grid.contours(scores, 1), *grid.contours(scores, -1)]
    yield from marks.lines(edges, colour, 2, dashed=True)
