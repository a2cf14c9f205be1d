"""The perceptron's margin beside the widest one, which is the support vector machine's.

Both are distances among the features. The γ of convergence.py counts the bias in ‖w‖; these do not.
"""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from linviz.figures import regions
from linviz.figures.quantities import margin, marks
from linviz.figures.quantities.convergence import has_margin
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.quantities.weights import has_one_score
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.features import choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.model import Fit
from linviz.models.svm import hard_margin

_found: WeakKeyDictionary[Fit, LinearClassifier | None] = WeakKeyDictionary()


def may_exist(snapshot: Snapshot) -> bool:
    return has_one_score(snapshot) and has_margin(snapshot)


def _best(snapshot: Snapshot) -> LinearClassifier | None:
    """Kept, as it is asked for at every step and every pan."""
    fit = snapshot.fit
    if fit not in _found:
        _found[fit] = hard_margin(fit.data, choose_basis(fit.data.x, snapshot.outcome.settings))
    return _found[fit]


def widest(snapshot: Snapshot) -> float | None:
    best = _best(snapshot)
    return None if best is None else margin.half_width(best)


def own(snapshot: Snapshot) -> float | None:
    unit = margin.half_width(snapshot.linear)
    return unit and unit * float(margin.leads(snapshot.linear, snapshot.fit.data).min())


def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if best := _best(snapshot):
        yield from margin.band(snapshot, best, colour)
        yield from marks.lines(regions.boundaries(best, snapshot.grid), colour, 2.5)


QUANTITIES = given(
    has_one_score,
    Quantity(
        "margin", r"\text{margin}",
        "The least distance of a point from the boundary; negative if there is a mistake", own,
    ),
    *given(
        has_margin,
        Quantity(
            "widest_margin", r"\text{widest margin}",
            "The largest margin that any boundary has, which a support vector machine finds",
            widest, draw, spare(1),
        ),
    ),
)  # fmt: skip
