"""The quantities of k nearest neighbours (PRML §2.5.2)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.points import MOST_RINGS
from linviz.figures.quantities import marks
from linviz.figures.quantities.geometry import CIRCLE
from linviz.figures.quantities.probe import has_probe, place
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.shapes import Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Ints
from linviz.models.nearest import nearest
from linviz.models.neighbours import Neighbours


def k(snapshot: Snapshot) -> int:
    assert isinstance(snapshot.classifier, Neighbours)
    return snapshot.classifier.k


def _found(snapshot: Snapshot) -> Ints:
    """The probe's neighbours, as positions among the fit's points."""
    return nearest(snapshot.fit.data, place(snapshot), k(snapshot))[0][0]


def counts(snapshot: Snapshot) -> Ints:
    data = snapshot.fit.data
    return np.bincount(data.y[_found(snapshot)], minlength=data.n_classes)


def radius(snapshot: Snapshot) -> float:
    return float(np.hypot(*(snapshot.fit.data.x[_found(snapshot)] - place(snapshot)).T).max())


def draw_circle(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    yield Lines([place(snapshot) + radius(snapshot) * CIRCLE], colour, 3)


def draw_neighbours(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if k(snapshot) <= MOST_RINGS:
        x = snapshot.fit.data.x[_found(snapshot)]
        yield Lines([np.vstack([place(snapshot), point]) for point in x], colour, 1.5)
        yield marks.halos(snapshot, x, colour)


QUANTITIES = (
    Quantity("k", "k", "The number of neighbours that have a say", k, is_answer=False),
    *given(
        has_probe,
        Quantity(
            "counts", "k_j", "The number of the probe's neighbours in each class",
            counts, draw_neighbours, spare(2), brings=("x",),
        ),
        Quantity(
            "radius", r"\text{radius}", "The distance from the probe to its farthest neighbour",
            radius, draw_circle, spare(0), brings=("x",),
        ),
        Quantity(
            "V", "V", "The area of the circle that just holds the probe's neighbours",
            lambda s: np.pi * radius(s) ** 2, draw_circle, spare(0), brings=("x",),
        ),
    ),
)  # fmt: skip
