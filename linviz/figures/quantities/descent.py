"""The quantities of a way down the error E, which is the cross-entropy plus the penalty.

Like the book's w in §4.3, the gradient and the weights before and after include the bias.
"""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import marks, steps
from linviz.figures.quantities.quantity import Quantity, columns, given, spare
from linviz.figures.quantities.steps import BEFORE, CHOSEN, UPDATE
from linviz.figures.quantities.weights import draw_boundary
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.likelihood import DescentFit
from linviz.models.objective import kron


def _fit(snapshot: Snapshot) -> DescentFit:
    return snapshot.fit_as(DescentFit)


def _has_step(snapshot: Snapshot) -> bool:
    """A drag's Newton fit moves only the end of the path, unless the playhead is set."""
    is_resumed = snapshot.outcome.is_preview and snapshot.view.step is None
    return snapshot.step > 0 and not (is_resumed and _fit(snapshot).descent.rate is None)


def _scaled(snapshot: Snapshot, back: int) -> Array:
    """(R, M) weights in the fit's own coordinates, so many steps before the playhead."""
    return _fit(snapshot).descent.path[snapshot.step - back]


def weights(snapshot: Snapshot, back: int = 0) -> Array:
    return snapshot.linear.basis.to_plotted(_scaled(snapshot, back))


def update(snapshot: Snapshot) -> Array:
    return weights(snapshot) - weights(snapshot, 1)


def error(snapshot: Snapshot, back: int = 0) -> float:
    return _fit(snapshot).objective().value(_scaled(snapshot, back))


def _penalty(snapshot: Snapshot) -> float:
    return 0.5 * float(((_scaled(snapshot, 0) @ _fit(snapshot).penalty) ** 2).sum())


def _chain(snapshot: Snapshot) -> Array:
    """(M, M) derivatives of the fit's own weights by the plotted ones, for the chain rule."""
    basis = snapshot.linear.basis
    return basis.from_plotted(np.eye(len(basis.names)))


def _gradient(snapshot: Snapshot, back: int = 0) -> Array:
    gradient = _fit(snapshot).objective().gradient(_scaled(snapshot, back))
    return columns(gradient @ _chain(snapshot).T)


def _hessian(snapshot: Snapshot, back: int = 0) -> Array:
    w = _scaled(snapshot, back)
    chain = kron(np.eye(len(w)), _chain(snapshot))
    return chain @ _fit(snapshot).objective().expansion(w)[2] @ chain.T


def _curvatures(snapshot: Snapshot) -> Array | None:
    hessian = _hessian(snapshot)
    if not np.isfinite(hessian).all():
        return None
    return np.asarray(np.linalg.eigvalsh(hessian)[::-1], dtype=float)


def rate(snapshot: Snapshot) -> float | None:
    """Stochastic descent lowers it on each pass over the points."""
    descent = _fit(snapshot).descent
    if descent.rate is None or descent.points is None:
        return descent.rate
    return descent.rate / (max(snapshot.step - 1, 0) // len(snapshot.fit.data) + 1) ** 0.5


def _chosen(snapshot: Snapshot) -> int | None:
    """The position of the point behind this step, if it is a stochastic one."""
    points = _fit(snapshot).descent.points
    return None if points is None else int(points[snapshot.step - 1])


def point_number(snapshot: Snapshot) -> int | None:
    n = _chosen(snapshot)
    return None if n is None else int(snapshot.fit.data.rows[n]) + 1


def draw_point(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if (n := _chosen(snapshot)) is not None:
        yield marks.chosen_ring(snapshot, snapshot.fit.data.x[n], colour)


def draw_before(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.boundary(snapshot, snapshot.fit.at(snapshot.step - 1), colour, dashed=True)


def _is_descent(snapshot: Snapshot) -> bool:
    return isinstance(snapshot.fit, DescentFit)


QUANTITIES = (
    *steps.QUANTITIES,
    *given(
        _is_descent,
        Quantity("E", "E", "The error that is minimised: cross-entropy plus penalty", error),
        Quantity(
            "penalty", r"E_W", "The part of the error that is due to the size of the weights",
            _penalty, brings=("w",),
        ),
        Quantity("gradient", r"\nabla E", "The gradient of the error, bias first", _gradient),
        Quantity("H", r"\mathbf{H}", "The Hessian of the error, bias first", _hessian),
        Quantity(
            "curvatures", r"\lambda_i(\mathbf{H})",
            "The Hessian's eigenvalues, which are far apart in a narrow valley", _curvatures,
        ),
        *given(
            _has_step,
            Quantity(
                "w_before", r"\mathbf{w}^\text{old}", "The weights before this step, bias first",
                lambda s: columns(weights(s, 1)), draw_before, BEFORE,
            ),
            Quantity(
                "w_after", r"\mathbf{w}^\text{new}", "The weights after this step, bias first",
                lambda s: columns(weights(s)), draw_boundary,
            ),
            Quantity(
                "update", r"\Delta\mathbf{w}", "What this step adds to the weights",
                lambda s: columns(update(s)), None, UPDATE, brings=("w_before", "w_after"),
            ),
            Quantity(
                "E_before", r"E^\text{old}", "The error before this step",
                lambda s: error(s, 1), None, BEFORE,
            ),
            Quantity(
                "gradient_before", r"\nabla E^\text{old}", "The gradient that this step began from",
                lambda s: _gradient(s, 1), None, UPDATE,
            ),
            Quantity(
                "H_before", r"\mathbf{H}^\text{old}", "The Hessian that this step began from",
                lambda s: _hessian(s, 1), None, spare(2),
            ),
        ),
    ),
)  # fmt: skip

# For a model that offers gradient and stochastic descent besides Newton's method.
OF_OTHER_SOLVERS = given(
    _is_descent,
    Quantity("eta", r"\eta", "The learning rate of this step", rate, None, UPDATE),
    *given(
        _has_step,
        Quantity(
            "n", "n", "The number of the point behind this stochastic step",
            point_number, draw_point, CHOSEN,
        ),
    ),
)  # fmt: skip
