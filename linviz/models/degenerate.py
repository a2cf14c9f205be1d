"""Care for data that the book's formulas do not allow for. Nothing here happens silently."""

import numpy as np

from linviz.models.data import Array, Data
from linviz.models.model import Status
from linviz.text import message, tr

RIDGE = 1e-6
RIDGE_NOTE = message("A singular matrix was given a ridge of 10⁻⁶ times each feature's variance.")
NOISE = 1e-10  # relative differences below this are rounding
LARGEST_ROUNDING = 1e-3  # however far the points are from the origin
NO_VARIANCE = 1e-12  # a relative variance below this counts as none


def feature_variances(features: Array) -> Array:
    """Each feature's variance, against which "small" is judged, so that units do not matter.

    The features are in scaled coordinates, so 1 serves for one that is constant but for rounding.
    """
    variance = features.var(axis=0)
    return np.where(variance > NO_VARIANCE, variance, 1.0)


def invertible(covariance: Array, variance: Array) -> tuple[Array, bool]:
    """The covariance, with a ridge if it is singular, and whether it was."""
    deviation = np.sqrt(variance)
    smallest = np.linalg.eigvalsh(covariance / np.outer(deviation, deviation))[0]
    singular = bool(smallest < NO_VARIANCE)
    return (covariance + RIDGE * np.diag(variance) if singular else covariance), singular


def same_means(data: Data, features: Array) -> bool:
    """Whether the class means of the features differ by rounding at most."""
    gaps = np.ptp(data.class_means(features), axis=0)
    if gaps.max() > LARGEST_ROUNDING * max(features.max(), -features.min(), 1):
        return False  # the usual case, known without any variance
    return bool(np.all(gaps <= rounding(data) * np.sqrt(feature_variances(features))))


def rounding(data: Data) -> float:
    """The relative error of the coordinates, which grows with their distance from the origin."""
    axes = np.ascontiguousarray(data.x.T)
    spread = np.ptp(axes, axis=1)
    offset = np.abs(axes[:, 0]) / np.where(spread > 0, spread, np.inf)
    return float(min(NOISE + 1e-15 * offset.max(), LARGEST_ROUNDING))


def without_noise(weights: Array, flat: bool = False) -> Array:
    """Make rows that differ only by rounding equal, so that no boundary is drawn between them.

    `flat` says that every slope is rounding. Slopes are compared with one another, so the weights
    must be in scaled coordinates.
    """
    weights = weights.copy()
    if flat:
        weights[:, 1:] = 0
    last_digits = 1e-14 * np.abs(weights).max()
    if len(weights) == 1:
        return np.where(np.abs(weights) <= (NOISE if flat else last_digits), 0.0, weights)
    # Each row copies the slopes of the first row parallel to it, and the bias of the first equal.
    gaps = np.abs(weights[:, None] - weights)
    parallel = gaps[:, :, 1:].max(axis=2) <= NOISE * np.abs(weights[:, 1:]).max()
    equal = parallel & (gaps[:, :, 0] <= NOISE)
    weights[:, 1:] = weights[parallel.argmax(axis=1), 1:]
    weights[:, 0] = weights[equal.argmax(axis=1), 0]
    # Single weights likewise, so that a symmetric problem has exact zeros and exact ties.
    first_alike = (np.abs(weights[:, None] - weights) <= last_digits).argmax(axis=1)
    return np.take_along_axis(weights, first_alike, axis=0)


def one_row_for_two(weights: Array) -> Array:
    """For two classes only the difference of the scores matters."""
    return weights[:1] - weights[1:] if len(weights) == 2 else weights


def status_and_notes(flat: bool, singular: bool) -> tuple[Status, tuple[str, ...]]:
    status = Status.NO_DIRECTION if flat else Status.SINGULAR if singular else Status.OK
    return status, (tr(RIDGE_NOTE),) if singular else ()
