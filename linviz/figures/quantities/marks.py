"""Shapes that several quantities are drawn with."""

from collections.abc import Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.points import MOST_RINGS, point_size
from linviz.figures.shapes import Arrow, Lines, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, translucent
from linviz.models.classifier import Classifier
from linviz.models.data import Array, Data, Ints

MOST_POINTS = 400  # that a linked plot or a quantity's shape draws or sums over
ARROW = 0.26  # the length of an arrow that shows only a direction, as a share of the plot's side
BOLD = 4.5  # the width of a linked arrow


def sample(data: Data) -> Ints:
    """Positions of the points to draw; at random, as evenly spaced ones could all be one class."""
    if len(data) <= MOST_POINTS:
        return np.arange(len(data))
    return np.random.default_rng(0).choice(len(data), MOST_POINTS, replace=False)


def dot(snapshot: Snapshot, at: Array, colour: Colour, size: float = 16) -> Markers:
    return Markers(at[None, :], colour, snapshot.theme.paper, size, 0, 2)


def class_mark(snapshot: Snapshot, k: int, at: Array, colour: Colour) -> Markers:
    """A large marker of the fit's first, second… class."""
    style = snapshot.style(snapshot.fit.data.classes[k])
    return Markers(at[None, :], colour, snapshot.theme.paper, 22, style, 2)


def _ring_size(snapshot: Snapshot) -> float:
    return 1.5 * point_size(snapshot) + 5


def rings(snapshot: Snapshot, rows: Ints, colour: Colour, width: float = 3) -> Iterator[Shape]:
    """Round these points of the scene, unless they are too many to tell apart."""
    if 0 < len(rows) <= MOST_RINGS:
        yield Markers(snapshot.scene.points[rows], None, colour, _ring_size(snapshot), 0, width)


def halos(snapshot: Snapshot, x: Array, colour: Colour) -> Markers:
    """For points that matter, as a ring already means a mistake."""
    return Markers(x, translucent(colour, 0.35), None, _ring_size(snapshot))


def chosen_ring(snapshot: Snapshot, at: Array, colour: Colour, growth: int = 0) -> Markers:
    """Round the point behind a step."""
    return Markers(at[None, :], None, colour, point_size(snapshot) + 22 + growth, 0, 3.5)


def discs(x: Array, areas: Array, colour: Colour) -> Iterator[Markers]:
    """An area of 1 is a few markers wide. Few sizes are used, as each is a shape.

    The middle, which the point hides, does not count.
    """
    sizes = 4 * np.round(np.sqrt(324 * areas + 16))
    for size in np.unique(sizes[sizes > 16]).tolist():
        yield Markers(x[sizes == size], translucent(colour, 0.3), None, size)


def pointer(snapshot: Snapshot, tail: Array, direction: Array, colour: Colour) -> Iterator[Arrow]:
    """An arrow of a fixed length on the screen, if there is a direction to show."""
    view, largest = snapshot.viewport, np.abs(direction).max()
    if 0 < largest < np.inf:
        way, pixels = direction / largest, ARROW * min(view.width, view.height)
        yield Arrow(tail, tail + way * pixels / np.hypot(*way / view.pixel), colour, width=BOLD)


def midway(start: Array, end: Array, colour: Colour) -> Lines:
    """A speck to draw last, so that a symbol stands by the middle of a stroke and not its end."""
    return Lines([np.array([(start + end) / 2] * 2)], colour)


def lines(
    paths: list[Array], colour: Colour, width: float = 3, dashed: bool = False
) -> Iterator[Lines]:
    """Nothing where there are no paths, so that the plot is not dimmed for nothing."""
    if paths:
        yield Lines(paths, colour, width, dashed)


def boundary(
    snapshot: Snapshot, classifier: Classifier, colour: Colour, dashed: bool = False
) -> Iterator[Lines]:
    return lines(regions.boundaries(classifier, snapshot.grid), colour, 2 if dashed else 4, dashed)
