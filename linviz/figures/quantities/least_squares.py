"""The quantities of least squares (PRML §4.1.3, §4.1.5)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linviz.figures.quantities import marks, scatter
from linviz.figures.quantities.common import MISTAKEN, is_two_class
from linviz.figures.quantities.probe import at_probe, place
from linviz.figures.quantities.quantity import Quantity, given, of_class
from linviz.figures.quantities.weights import ALL_WEIGHTS, DESIGN, design
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array, Mask
from linviz.models.degenerate import RIDGE_NOTE
from linviz.models.least_squares import LeastSquaresFit, fisher_targets
from linviz.text import tr

LARGEST_DISC = 3


def _fit(snapshot: Snapshot) -> LeastSquaresFit:
    return snapshot.fit_as(LeastSquaresFit)


def is_one_hot(snapshot: Snapshot) -> bool:
    return len(_fit(snapshot).outputs) > 1


def targets(snapshot: Snapshot) -> Array:
    """(N, K), or (N, 1) with Fisher's coding."""
    data = snapshot.fit.data
    return data.one_hot().T if snapshot.is_vote or is_one_hot(snapshot) else fisher_targets(data)


def outputs(snapshot: Snapshot, x: Array) -> Array:
    """(K, N) y_k(x), or (1, N) with Fisher's coding."""
    return _fit(snapshot).outputs @ snapshot.linear.basis(x).T


def at_points(snapshot: Snapshot) -> Array:
    """(N, K) X̃W̃."""
    return outputs(snapshot, snapshot.fit.data.x).T


def at_the_probe(snapshot: Snapshot) -> Array:
    return outputs(snapshot, place(snapshot))[:, 0]


def error(snapshot: Snapshot) -> float:
    return _fit(snapshot).error


def leave_the_range(rows: Array) -> Mask:
    """Which points have an output outside [0, 1], by more than rounding."""
    return (rows.min(axis=1) < -1e-9) | (rows.max(axis=1) > 1 + 1e-9)


def _output_weights(snapshot: Snapshot) -> Array:
    if snapshot.is_vote:
        return snapshot.linear.weights.T
    return snapshot.linear.basis.to_plotted(_fit(snapshot).outputs).T


def _gram(snapshot: Snapshot) -> Array:
    x = design(snapshot)
    return x.T @ x


def _pseudo_inverse(snapshot: Snapshot) -> Array | None:
    """Worked out in scaled coordinates. Each of its columns turns back as weights do."""
    if tr(RIDGE_NOTE) in snapshot.fit.notes:
        return None
    basis = snapshot.linear.basis
    phi = basis(snapshot.fit.data.x)
    return basis.to_plotted(phi @ np.linalg.pinv(phi.T @ phi, hermitian=True)).T


def _draw_residuals(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """A disc whose area is the point's term of E_D, on one scale so that fits can be compared."""
    data, rows = snapshot.fit.data, marks.sample(snapshot.fit.data)
    wanted = data.one_hot(rows) if is_one_hot(snapshot) else fisher_targets(data)[rows].T
    squares = ((outputs(snapshot, data.x[rows]) - wanted) ** 2).sum(axis=0)
    return marks.discs(data.x[rows], np.minimum(squares, LARGEST_DISC), colour)


def _draw_outside(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    data, rows = snapshot.fit.data, marks.sample(snapshot.fit.data)
    outside = leave_the_range(outputs(snapshot, data.x[rows]).T)
    return marks.rings(snapshot, data.rows[rows[outside]], colour)


_X = r"\tilde{\mathbf{X}}"
_XT, _W = _X + r"^\mathrm{T}", ALL_WEIGHTS.symbol

_OF_ONE_FIT = given(
    lambda s: not s.is_vote,
    replace(DESIGN, name="X_tilde", symbol=_X, meaning="The points in rows, each after a 1"),
    Quantity(
        "XtX", _XT + _X, "The left side's matrix in the normal equations", _gram, is_answer=False
    ),
    Quantity(
        "XtT", _XT + r"\mathbf{T}", "The right side of the normal equations",
        lambda s: design(s).T @ targets(s), is_answer=False,
    ),
    Quantity(
        "X_dagger", _X + r"^\dagger", "The pseudo-inverse, which turns targets into weights",
        _pseudo_inverse, is_answer=False,
    ),
    Quantity("Y", _X + _W, "The outputs, with a row for each point", at_points),
    Quantity(
        "residuals", _X + _W + r" - \mathbf{T}", "The outputs less the targets",
        lambda s: at_points(s) - targets(s), _draw_residuals, MISTAKEN,
    ),
    Quantity("E_D", "E_D", "The sum-of-squares error", error, _draw_residuals, MISTAKEN),
    Quantity("y_min", r"\min y_k", "The lowest output at any point", lambda s: at_points(s).min()),
    Quantity("y_max", r"\max y_k", "The highest output at any point", lambda s: at_points(s).max()),
    *given(
        is_one_hot,
        Quantity(
            "outside", r"\text{outside}", "The number of points with an output outside [0, 1]",
            lambda s: int(leave_the_range(at_points(s)).sum()), _draw_outside,
        ),
        at_probe("y_k", r"y_k(\mathbf{x})", "Each class's output at the probe", at_the_probe),
        at_probe(
            "y_sum", r"\sum_k y_k(\mathbf{x})", "The sum of the outputs at the probe",
            lambda s: at_the_probe(s).sum(),
        ),
    ),
    *given(
        is_two_class,
        Quantity(
            "t1", "N / N_1", "Fisher's target for the first class",
            lambda s: len(s.fit.data) / s.fit.data.counts[0], None, of_class(0), is_answer=False,
        ),
        Quantity(
            "t2", "-N / N_2", "Fisher's target for the second class",
            lambda s: -len(s.fit.data) / s.fit.data.counts[1], None, of_class(1), is_answer=False,
        ),
        Quantity(
            "projected_m", r"\mathbf{w}^\mathrm{T}\mathbf{m}", "The mean of all the points along w",
            lambda s: scatter.features(s).mean(axis=0) @ scatter.slopes(s), brings=("m",),
        ),
    ),
    *scatter.QUANTITIES,
)  # fmt: skip

QUANTITIES = (
    Quantity(
        "T", r"\mathbf{T}", "The targets, with a row for each point", targets, is_answer=False
    ),
    replace(
        ALL_WEIGHTS, meaning="The weights, bias first, with a column for each output",
        compute=_output_weights,
    ),
    *_OF_ONE_FIT,
)  # fmt: skip
