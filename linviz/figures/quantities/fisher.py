"""Fisher's quantities (PRML §4.1.4, §4.1.6), all of the plotted features."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import geometry, marks, scatter
from linviz.figures.quantities.common import centre, class_means, is_two_class
from linviz.figures.quantities.quantity import Quantity, given, ink, of_class, spare
from linviz.figures.quantities.scatter import as_fitted, slopes
from linviz.figures.quantities.weights import draw_boundary, is_one_line, line
from linviz.figures.shapes import Lines, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.degenerate import NOISE
from linviz.models.fisher import FisherFit, Projection, fisher_direction


def projection(snapshot: Snapshot) -> Projection:
    return snapshot.fit_as(FisherFit).projection


def criterion(snapshot: Snapshot) -> float:
    return projection(snapshot).criterion


def threshold(snapshot: Snapshot) -> float:
    return -line(snapshot)[0]


def angle(snapshot: Snapshot) -> float:
    """Of the axis from x₁, in degrees."""
    w = slopes(snapshot)
    return np.degrees(np.arctan2(w[1], w[0])) % 180


def plotted_axes(snapshot: Snapshot) -> Array:
    """(D, M) weights of the projections, each with unit slopes and no bias."""
    axes = projection(snapshot).axes
    if len(snapshot.linear.weights) == 1:  # the same axis, but this one turns with an animation
        axes = snapshot.linear.scaled_weights[:, 1:]
    weights = snapshot.linear.basis.to_plotted(np.column_stack([np.zeros(len(axes)), axes]))
    lengths = np.hypot.reduce(np.abs(weights[:, 1:]), axis=1, keepdims=True)  # cannot overflow
    if len(snapshot.linear.weights) > 1:  # an eigenvector's sign is arbitrary: point right or up
        largest = np.abs(weights[:, 1:]).argmax(axis=1, keepdims=True)
        weights *= np.sign(np.take_along_axis(weights[:, 1:], largest, axis=1))
    return weights / np.where(lengths > 0, lengths, 1)


def axis_lines(snapshot: Snapshot) -> list[Array]:
    """Through the middle of the points, for linear features."""
    middle = centre(snapshot)
    return [snapshot.viewport.line(middle, way) for way in plotted_axes(snapshot)[:, 1:]]


def on_axis(snapshot: Snapshot, x: Array) -> Array:
    """Where (N, 2) points fall on the first of those lines."""
    middle, way = centre(snapshot), plotted_axes(snapshot)[0, 1:]
    return middle + np.outer((x - middle) @ way, way)


def _draw_axes(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if snapshot.linear.basis.is_linear:
        yield Lines(axis_lines(snapshot), colour, 3)


def _best(snapshot: Snapshot) -> Array:
    """S_W⁻¹(m₁ − m₂), solved in the fit's scaled coordinates, where it is sure to be solvable."""
    fitted = projection(snapshot)
    w = fisher_direction(fitted.within, fitted.means[0], fitted.means[1])
    return snapshot.linear.basis.to_plotted(np.append(0, w))[1:]


def _draw_best(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if snapshot.linear.basis.is_linear:
        yield from marks.pointer(snapshot, centre(snapshot), _best(snapshot), colour)


def _inverse(snapshot: Snapshot) -> Array:
    within = projection(snapshot).within
    forth = snapshot.linear.basis.to_plotted(np.eye(len(within) + 1))[1:, 1:]
    return forth.T @ np.linalg.inv(within) @ forth


def _along(snapshot: Snapshot, matrix: Array) -> float:
    """wᵀSw, for one of the fit's own scatter matrices."""
    w = projection(snapshot).axes[0]
    return float(w @ matrix @ w)


def _gradient(snapshot: Snapshot) -> Array:
    """2(S_B w − J S_W w) / wᵀS_W w, whose zero is (4.29)."""
    (within, between), w = as_fitted(snapshot), slopes(snapshot)
    apart, inside = between @ w, criterion(snapshot) * within @ w
    difference = np.where(np.abs(apart - inside) <= NOISE * np.abs(apart).max(), 0, apart - inside)
    return 2 * difference / _along(snapshot, projection(snapshot).within)


def _projected_mean(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        if is_one_line(snapshot):
            mean = class_means(snapshot)[k]
            landed = on_axis(snapshot, mean[None, :])[0]
            yield Lines(axis_lines(snapshot), snapshot.theme.muted, 1.5)
            yield Lines([np.array([mean, landed])], colour, 2, dashed=True)
            yield marks.class_mark(snapshot, k, landed, colour)

    return Quantity(
        name, symbol, meaning, lambda s: scatter.feature_means(s)[k] @ slopes(s), draw, of_class(k)
    )


def _projected_scatter(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    def compute(snapshot: Snapshot) -> float:
        along = (scatter.features(snapshot) @ slopes(snapshot))[snapshot.fit.data.y == k]
        return len(along) * float(along.var())

    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        data, rows = snapshot.fit.data, marks.sample(snapshot.fit.data)
        if is_one_line(snapshot):
            landed = on_axis(snapshot, data.x[rows[data.y[rows] == k]])
            yield Lines(axis_lines(snapshot), snapshot.theme.muted, 1.5)
            yield Markers(landed, colour, snapshot.theme.paper, 11, snapshot.style(data.classes[k]))

    return Quantity(name, symbol, meaning, compute, draw, of_class(k))


def _draw_threshold(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    yield from draw_boundary(snapshot, colour)
    if is_one_line(snapshot):
        yield Lines(axis_lines(snapshot), snapshot.theme.muted, 1.5)
        yield marks.dot(snapshot, geometry.foot(line(snapshot), centre(snapshot)), colour)


_OF_ONE_AXIS = given(
    is_two_class,
    Quantity(
        "w_fisher", r"\mathbf{S}_\mathrm{W}^{-1}(\mathbf{m}_1 - \mathbf{m}_2)",
        "Fisher's direction before it is scaled, whichever axis is on show",
        _best, _draw_best, spare(2),
    ),
    _projected_mean("projected_m1", "m_1", "The mean of the first class along the axis", 0),
    _projected_mean("projected_m2", "m_2", "The mean of the second class along the axis", 1),
    _projected_scatter("s1_squared", "s_1^2", "The scatter of the first class along the axis", 0),
    _projected_scatter("s2_squared", "s_2^2", "The scatter of the second class along the axis", 1),
    Quantity(
        "between", r"\mathbf{w}^\mathrm{T}\mathbf{S}_\mathrm{B}\mathbf{w}",
        "The scatter between the classes along the axis, which is J's numerator",
        lambda s: _along(s, projection(s).between), None, spare(1),
        brings=("projected_m1", "projected_m2"),
    ),
    Quantity(
        "within", r"\mathbf{w}^\mathrm{T}\mathbf{S}_\mathrm{W}\mathbf{w}",
        "The scatter within the classes along the axis, which is J's denominator",
        lambda s: _along(s, projection(s).within), None, spare(0),
        brings=("s1_squared", "s2_squared"),
    ),
    Quantity("gradient", r"\nabla J", "The gradient of J at w", _gradient),
    Quantity(
        "variances", r"\sigma_k^2", "The variance of each class's Gaussian along the axis",
        lambda s: projection(s).variances,
    ),
    Quantity(
        "threshold", "y_0", "The place along the axis where the choice changes",
        threshold, _draw_threshold, ink,
    ),
    *given(
        is_one_line,
        Quantity("angle", r"\theta", "The axis's angle from x₁, in degrees", angle, _draw_axes),
    ),
)  # fmt: skip

QUANTITIES = (
    *scatter.QUANTITIES,
    *given(
        lambda s: isinstance(s.fit, FisherFit),
        Quantity("J", "J", "Fisher's criterion: the spread between over that within", criterion),
        Quantity(
            "S_W_inv", r"\mathbf{S}_\mathrm{W}^{-1}", "The inverse of the scatter within the "
            "classes", _inverse, None, spare(0), brings=("S_W",), is_answer=False,
        ),
        *_OF_ONE_AXIS,
        Quantity(
            "W", r"\mathbf{W}", "The axes that are kept, each a column of length 1",
            lambda s: plotted_axes(s)[:, 1:].T, _draw_axes,
        ),
        Quantity("kept", "D'", "The number of axes kept", lambda s: len(projection(s).axes)),
        Quantity(
            "eigenvalues", r"\lambda_i",
            "The eigenvalues that need not be zero, largest first, among three classes or more",
            lambda s: projection(s).eigenvalues,
        ),
    ),
)  # fmt: skip
