"""The quantities of the perceptron's convergence theorem, all measured on φ with its constant."""

from collections.abc import Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.quantities import marks
from linviz.figures.quantities.common import is_two_class
from linviz.figures.quantities.geometry import CIRCLE
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.shapes import Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.linear import LinearClassifier
from linviz.models.model import Status
from linviz.models.perceptron_run import PerceptronFit

MOST_IN_A_DRAG = 1000  # points among which the margin is quick enough to find at every move


def starts_at_zero(snapshot: Snapshot) -> bool:
    return not snapshot.fit_as(PerceptronFit).run.unit_path[0].any()


def has_margin(snapshot: Snapshot) -> bool:
    fit = snapshot.fit_as(PerceptronFit)
    if snapshot.outcome.is_preview:  # which knows the classes to be separable only by converging
        return fit.run.converged and len(fit.data) <= MOST_IN_A_DRAG
    return fit.status != Status.NOT_SEPARABLE


def radius(snapshot: Snapshot) -> float:
    return snapshot.fit_as(PerceptronFit).radius()


def margin(snapshot: Snapshot) -> float:
    """0 if it is too small to resolve."""
    return snapshot.fit_as(PerceptronFit).widest_margin[1]


def bound(snapshot: Snapshot) -> float | None:
    reach, gamma = radius(snapshot), margin(snapshot)
    return (reach / gamma) ** 2 if gamma > 1e-150 * reach else None


def _draw_radius(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """Where ‖φ‖ = R: the circle about the origin that just holds the points."""
    if snapshot.linear.basis.is_linear:
        x = snapshot.fit.data.x
        yield Lines([np.sqrt(np.einsum("ni,ni->n", x, x).max()) * CIRCLE], colour, 3)


def _draw_margin(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """The best unit weights' boundary, and the band where their score is within γ of zero."""
    w, gamma = snapshot.fit_as(PerceptronFit).widest_margin
    if gamma:
        levels = w + np.outer([0, -gamma, gamma], np.eye(len(w))[0])
        band = LinearClassifier(snapshot.linear.basis, levels)
        middle, first, second = regions.zero_lines(band, snapshot.grid)
        yield from marks.lines(middle, colour, 1.5, dashed=True)
        yield from marks.lines([*first, *second], colour)


QUANTITIES = given(
    is_two_class,
    Quantity(
        "R", "R", "The length of the longest feature vector",
        radius, _draw_radius, spare(3), is_answer=False,
    ),
    *given(
        has_margin,
        Quantity(
            "gamma", r"\gamma", "The widest margin that weights of length 1 can have",
            lambda s: margin(s) or None, _draw_margin, spare(0),
        ),
        *given(
            starts_at_zero,
            Quantity(
                "bound", r"(R / \gamma)^2", "The most updates that a run from zero can take", bound
            ),
        ),
    ),
)  # fmt: skip
