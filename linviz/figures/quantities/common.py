"""The quantities that every model has: of the points, and of how they are classified."""

from collections.abc import Callable, Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.points import MOST_RINGS, class_markers, point_size
from linviz.figures.quantities import marks
from linviz.figures.quantities.quantity import Quantity, given, ink, of_class, spare
from linviz.figures.shapes import Arrow, Fill, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.classifier import UNDECIDED
from linviz.models.data import Array

MISTAKEN = spare(2)

Means = Callable[[Snapshot], Array]


def is_two_class(snapshot: Snapshot) -> bool:
    return snapshot.fit.data.n_classes == 2


def centre(snapshot: Snapshot) -> Array:
    """m."""
    return np.array([axis.mean() for axis in snapshot.fit.data.x.T])  # quicker than by axis=0


def class_means(snapshot: Snapshot) -> Array:
    """(K, 2)."""
    return snapshot.fit.data.means


def held_out_accuracy(snapshot: Snapshot) -> float | None:
    return snapshot.test_tally.accuracy if snapshot.scene.held_out.any() else None


def mistakes(snapshot: Snapshot) -> int:
    return len(snapshot.tally.wrong_rows)


def draw_undecided(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if rings := regions.partition(snapshot.classifier, snapshot.grid).regions.get(UNDECIDED):
        yield Fill(rings, colour, hatched=True)


def draw_gap(snapshot: Snapshot, colour: Colour, means: Means = class_means) -> Iterator[Shape]:
    first, second = means(snapshot)[:2]
    yield Arrow(second, first, colour, width=marks.BOLD)


def draw_means(snapshot: Snapshot, colour: Colour, means: Means = class_means) -> Iterator[Shape]:
    for k, mean in enumerate(means(snapshot)):
        yield marks.class_mark(snapshot, k, mean, colour)


def mean_of(k: int, name: str, symbol: str, meaning: str, means: Means = class_means) -> Quantity:
    return Quantity(
        name, symbol, meaning, lambda s: means(s)[k],
        lambda s, colour: [marks.class_mark(s, k, means(s)[k], colour)], of_class(k),
        is_answer=False,
    )  # fmt: skip


def _class_count(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        data = snapshot.fit.data
        rows = marks.sample(data)
        x = data.x[rows[data.y[rows] == k]]
        yield from class_markers(
            snapshot, x, np.full(len(x), data.classes[k]), point_size(snapshot)
        )

    return Quantity(
        name, symbol, meaning, lambda s: int(s.fit.data.counts[k]), draw, of_class(k),
        is_answer=False, needs_fit=False, conditions=(lambda s: k < s.fit.data.n_classes,),
    )  # fmt: skip


QUANTITIES = (
    Quantity(
        "N", "N", "The number of points that are fitted",
        lambda s: len(s.fit.data), is_answer=False, needs_fit=False,
    ),
    _class_count("N1", "N_1", "The number of those points in the first class", 0),
    _class_count("N2", "N_2", "The number of those points in the second class", 1),
    Quantity(
        "K", "K", "The number of classes that are fitted",
        lambda s: s.fit.data.n_classes, is_answer=False, needs_fit=False,
    ),
    Quantity(
        "T", r"\mathbf{T}", "The one-hot targets, with a row for each point",
        lambda s: s.fit.data.one_hot().T, is_answer=False,
    ),
    *given(
        lambda s: len(s.fit.data) > 0,
        Quantity(
            "m", r"\mathbf{m}", "The mean of all the points",
            centre, lambda s, colour: [marks.dot(s, centre(s), colour, 18)], ink,
            is_answer=False, needs_fit=False,
        ),
    ),
    mean_of(0, "m1", r"\mathbf{m}_1", "The mean of the first class"),
    mean_of(1, "m2", r"\mathbf{m}_2", "The mean of the second class"),
    Quantity(
        "means", r"\mathbf{m}_k", "The means, with a column for each class",
        lambda s: class_means(s).T, draw_means, spare(2), is_answer=False,
    ),
    Quantity(
        "accuracy", r"\text{accuracy}", "The share of the points that are classified correctly",
        lambda s: s.tally.accuracy,
    ),
    Quantity(
        "held_out_accuracy", r"\text{held-out accuracy}",
        "The share of the held-out points that are classified correctly", held_out_accuracy,
    ),
    Quantity(
        "mistakes", r"\text{mistakes}", "The number of points that are given a wrong class",
        mistakes, lambda s, colour: marks.rings(s, s.wrong_rows(MOST_RINGS), colour), MISTAKEN,
    ),
    Quantity(
        "undecided", r"\text{undecided}",
        "The number of points that are given no class, by a tied vote or by rejection",
        lambda s: s.tally.undecided, draw_undecided, spare(0),
    ),
    Quantity(
        "confusion", r"\text{confusion}",
        "The counts of points, with a row for each true class and a column for each choice",
        lambda s: s.tally.confusion[:, :-1],
    ),
)  # fmt: skip
