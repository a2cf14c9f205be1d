"""Decision regions, and two points of one with the place halfway between (PRML 4.11, 4.12)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.quantities import marks
from linviz.figures.quantities.quantity import Quantity, given, of_class, spare
from linviz.figures.quantities.weights import has_class_scores
from linviz.figures.shapes import Fill, Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, translucent
from linviz.models.data import Array


def _region(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        if rings := regions.partition(snapshot.classifier, snapshot.grid).regions.get(k):
            yield Fill(rings, translucent(snapshot.colours[k], 0.22))
            middle = rings[0][:-1].mean(axis=0)
            yield marks.midway(middle, middle, colour)

    return Quantity(
        name, symbol, meaning, lambda s: int(s.tally.confusion[:, k].sum()), draw, of_class(k)
    )


def _inside(snapshot: Snapshot) -> Array:
    """The points of the first region that holds two, as a drag can empty any one."""
    x = snapshot.fit.data.x[marks.sample(snapshot.fit.data)]
    labels = snapshot.classifier.labels(x)
    return x[labels == (np.bincount(labels[labels >= 0], minlength=1) > 1).argmax()]


def _places(snapshot: Snapshot) -> Array:
    """The two points of that region that are farthest apart, and their middle."""
    x = _inside(snapshot)
    distances = np.hypot(*(x[:, None] - x).T)
    ends = x[sorted(np.unravel_index(distances.argmax(), distances.shape))]
    return np.vstack([ends, ends.mean(axis=0)])


def _place(name: str, symbol: str, meaning: str, index: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        places = _places(snapshot)
        if index == 2:
            yield Lines([places[:2]], colour, 3)
        yield marks.dot(snapshot, places[index], colour)

    return Quantity(
        name, symbol, meaning, lambda s: _places(s)[index], draw, spare(1 if index < 2 else 2)
    )


def _scores(name: str, place: Quantity, meaning: str, index: int) -> Quantity:
    return Quantity(
        name, rf"\mathbf{{y}}({place.symbol})", meaning,
        lambda s: s.classifier.shown_scores(_places(s))[:, index], None, place.colour,
        brings=(place.name,),
    )  # fmt: skip


_A = _place("inside_A", r"\mathbf{x}_\mathrm{A}", "A point in the first region that has two", 0)
_B = _place("inside_B", r"\mathbf{x}_\mathrm{B}", "Another point in that region", 1)
_HALFWAY = _place("x_hat", r"\hat{\mathbf{x}}", "The place halfway between those two", 2)

QUANTITIES = (
    _region("region1", r"\mathcal{R}_1", "The number of points in the first class's region", 0),
    _region("region2", r"\mathcal{R}_2", "The number of points in the second class's region", 1),
    *given(
        lambda s: has_class_scores(s) and len(_inside(s)) > 1,
        _A,
        _B,
        _HALFWAY,
        _scores("y_A", _A, "The scores at the first of those points", 0),
        _scores("y_B", _B, "The scores at the second of those points", 1),
        _scores("y_hat", _HALFWAY, "The scores halfway between them", 2),
    ),
)
