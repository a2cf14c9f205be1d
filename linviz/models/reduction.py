"""From D measurements to two axes: y = Wᵀ(x − m) (PRML §4.1.6, §12.1).

    S_B v = λ S_W v     Fisher: the directions that best separate the classes        (4.51)
    S u = λ u           PCA: the directions of most variance, whatever the classes   (12.5)

W holds the two with the largest λ, and an axis's share is its λ over the sum of them all.
"""

from dataclasses import dataclass

import numpy as np

from linviz.models import degenerate
from linviz.models.data import Array, Data, Ints
from linviz.models.fisher import between_scatter, discriminant_axes, within_scatter
from linviz.text import message

SMALLEST_SPREAD = 1e-100  # below this a measurement's square would lose its digits
NO_DIRECTION = message(
    "No direction separates the classes' means, so the axes are principal directions."
)
NOTHING_LEFT = message(
    "The measurements vary in fewer than two directions, so an axis is left at 0."
)


@dataclass(frozen=True, eq=False)
class Reduction:
    mean: Array  # (D,) m
    matrix: Array  # (D, 2) W
    eigenvalues: Array  # (D,), the largest first
    notes: tuple[str, ...] = ()  # in English, as a deck keeps them

    def __call__(self, x: Array) -> Array:
        """(N, D) → (N, 2). Summed in order, so a point's digits do not depend on the others."""
        y = np.zeros((2, len(x)))
        for column, mean, weights in zip(x.T, self.mean, self.matrix, strict=True):
            y += weights[:, None] * (column - mean)
        return np.ascontiguousarray(y.T)

    @property
    def shares(self) -> Array:
        return self.eigenvalues[:2] / (self.eigenvalues.sum() or 1)


def principal_axes(covariance: Array) -> tuple[Array, Array]:
    """The solutions λ and u of S u = λ u, largest λ first, with each u in a row."""
    eigenvalues, vectors = np.linalg.eigh(covariance)
    return np.maximum(eigenvalues[::-1], 0), vectors.T[::-1]


def pca(x: Array, labels: Ints) -> Reduction:
    """The columns are centred and not scaled, and each axis has length 1. Labels play no part."""
    mean, spread, z = standardised(x)
    total = z.T @ z / max(len(x), 1)
    eigenvalues, axes = principal_axes(total * np.outer(spread, spread))
    matrix = _upright(axes[:2])
    varies = [_varies(axis * spread, total) for axis in matrix]
    notes = () if all(varies) else (NOTHING_LEFT,)
    return Reduction(mean, matrix.T * varies, eigenvalues, notes)


def fisher(x: Array, labels: Ints) -> Reduction:
    """Each axis is scaled to a pooled variance of 1: vᵀS_W v = N."""
    mean, spread, z = standardised(x)
    within, between = scatters(z, labels)
    total = within + between
    # A constant column has no scatter of any kind: this 1 only keeps it from looking singular.
    within, singular = degenerate.invertible(
        within + max(len(x), 1) * np.diag(spread == 0), np.full(len(mean), max(len(x), 1.0))
    )
    eigenvalues, axes = discriminant_axes(within, between)
    is_rounding = eigenvalues <= degenerate.NO_VARIANCE * max(eigenvalues[0], 1)
    is_rounding[max(len(np.unique(labels)) - 1, 0) :] = True  # S_B has rank K − 1 at most
    eigenvalues = np.where(is_rounding, 0, eigenvalues)

    kept = list(axes[:2][eigenvalues[:2] > 0])
    notes = [degenerate.RIDGE_NOTE] * singular + [NO_DIRECTION] * (not kept)
    while len(kept) < 2:
        kept.append(_principal_of_the_rest(total, spread, kept))
    matrix = _upright(np.array(kept))
    # An axis points away from the class of its number, so that moving a point does not mirror it.
    for k in np.flatnonzero(eigenvalues[:2]):
        matrix[k] *= -np.sign(z[labels == np.unique(labels)[k]].mean(axis=0) @ matrix[k]) or 1
    pooled = np.einsum("ad,de,ae->a", matrix, within, matrix) / max(len(x), 1)
    matrix /= np.sqrt(np.where(pooled > 0, pooled, 1))[:, None]
    matrix = np.divide(matrix, spread, out=np.zeros_like(matrix), where=spread > 0)
    return Reduction(mean, matrix.T, eigenvalues, (*notes, *[NOTHING_LEFT] * (not pooled.all())))


def scatters(x: Array, labels: Ints) -> tuple[Array, Array]:
    """S_W (4.40) and S_B (4.46) of (N, D) measurements."""
    if not len(x):
        return x.T @ x, x.T @ x
    data = Data.of(x, labels)
    means = data.class_means(x)
    return within_scatter(x, data.y, means), between_scatter(means, data.counts)


def standardised(x: Array) -> tuple[Array, Array, Array]:
    """The mean, the standard deviation and the z-scores. A constant column has 0 for both."""
    if not len(x):
        return np.zeros(x.shape[1]), np.zeros(x.shape[1]), x
    z = x - x[0]  # which leaves a constant column exactly 0
    shift = z.mean(axis=0)
    z -= shift
    spread = np.sqrt(np.einsum("nd,nd->d", z, z) / len(x))
    spread[spread < SMALLEST_SPREAD] = 0
    z /= np.where(spread > 0, spread, np.inf)
    return x[0] + shift, spread, z


def _principal_of_the_rest(total: Array, spread: Array, axes: list[Array]) -> Array:
    """Of the measurements, less all that the axes so far predict of them. It is for z-scores.

    Being uncorrelated with Fisher's axis, it solves S_B v = λ S_W v too, with λ = 0.
    """
    rest = np.eye(len(total))
    for axis in filter(np.any, axes):
        rest -= np.outer(axis, total @ axis) / (axis @ total @ axis)
    left = rest.T @ total @ rest
    # Rounding in a column of large units must not pass for what is left of a small one.
    units = spread * (np.diag(left) > degenerate.NO_VARIANCE * np.diag(total))
    axis = rest @ (units * principal_axes(left * np.outer(units, units))[1][0])
    return axis / np.abs(axis).max() if _varies(axis, total) else np.zeros_like(axis)


def _varies(axis: Array, total: Array) -> bool:
    return bool(axis @ total @ axis > degenerate.NO_VARIANCE * (axis**2 @ np.diag(total)))


def _upright(axes: Array) -> Array:
    """An eigenvector's sign is arbitrary, so each row's largest entry is made positive."""
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return np.where(largest < 0, -axes, axes)


METHODS = {"fisher": fisher, "pca": pca}
