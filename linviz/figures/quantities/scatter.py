"""The scatter of the plotted features, for Fisher and for least squares (PRML §4.1.4–4.1.6)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import marks
from linviz.figures.quantities.common import centre, class_means, draw_gap, is_two_class
from linviz.figures.quantities.geometry import ORIGIN, ellipse
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.quantities.weights import design, line
from linviz.figures.shapes import Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.fisher import FisherFit, between_scatter, within_scatter
from linviz.models.model import Status


def features(snapshot: Snapshot) -> Array:
    """(N, M − 1), without the constant."""
    return design(snapshot)[:, 1:]


def feature_means(snapshot: Snapshot) -> Array:
    return snapshot.fit.data.class_means(features(snapshot))


def slopes(snapshot: Snapshot) -> Array:
    return line(snapshot)[1:]


def gap(snapshot: Snapshot) -> Array:
    first, second = feature_means(snapshot)[:2]
    return first - second


def as_fitted(snapshot: Snapshot) -> tuple[Array, Array]:
    """S_W and S_B as Fisher's fit used them, so with a ridge in an S_W that was singular."""
    projection = snapshot.fit_as(FisherFit).projection
    back = snapshot.linear.basis.from_plotted(np.eye(len(projection.within) + 1))[1:, 1:]
    return back @ projection.within @ back.T, back @ projection.between @ back.T


def _within(snapshot: Snapshot) -> Array:
    if isinstance(snapshot.fit, FisherFit) and snapshot.fit.status == Status.OK:
        return as_fitted(snapshot)[0]
    return within_scatter(features(snapshot), snapshot.fit.data.y, feature_means(snapshot))


def _between(snapshot: Snapshot) -> Array:
    """The book defines it one way for two classes (4.27), and another for more (4.46)."""
    if isinstance(snapshot.fit, FisherFit):
        return as_fitted(snapshot)[1]
    if is_two_class(snapshot):
        way = gap(snapshot)
        return way[:, None] * way
    return between_scatter(feature_means(snapshot), snapshot.fit.data.counts)


def _about_the_mean(values: Array) -> Array:
    deviations = values - values.mean(axis=0)
    return deviations.T @ deviations


def _draw_within(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """The pooled spread, round each mean, out to two standard deviations."""
    data, means = snapshot.fit.data, class_means(snapshot)
    outline = ellipse(ORIGIN, within_scatter(data.x, data.y, means) / len(data), 2)
    yield Lines([mean + outline for mean in means], colour, 3)


def _draw_between(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if is_two_class(snapshot):
        yield from draw_gap(snapshot, colour)
    else:
        middle = centre(snapshot)
        yield Lines([np.array([middle, mean]) for mean in class_means(snapshot)], colour, 4)


def _draw_total(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    x = snapshot.fit.data.x
    yield Lines([ellipse(centre(snapshot), _about_the_mean(x) / len(x), 2)], colour, 3)


def _draw_between_w(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if snapshot.linear.basis.is_linear:
        first, second = class_means(snapshot)
        way = (first - second) * np.sign((first - second) @ slopes(snapshot))
        yield from marks.pointer(snapshot, (first + second) / 2, way, colour)


QUANTITIES = (
    Quantity(
        "S_W", r"\mathbf{S}_\mathrm{W}", "The within-class scatter",
        _within, _draw_within, spare(0), is_answer=False,
    ),
    Quantity(
        "S_B", r"\mathbf{S}_\mathrm{B}", "The between-class scatter",
        _between, _draw_between, spare(1), is_answer=False,
    ),
    Quantity(
        "S_T", r"\mathbf{S}_\mathrm{T}", "The scatter of all the points about their mean",
        lambda s: _about_the_mean(features(s)), _draw_total, spare(2), is_answer=False,
    ),
    Quantity(
        "gap", r"\mathbf{m}_1 - \mathbf{m}_2", "The way from the second mean to the first",
        gap, draw_gap, spare(1), brings=("m1", "m2"), is_answer=False,
    ),
    *given(
        is_two_class,
        Quantity(
            "projected_gap", r"(\mathbf{m}_1 - \mathbf{m}_2)^\mathrm{T}\mathbf{w}",
            "The distance between the two means along the axis", lambda s: gap(s) @ slopes(s),
        ),
        Quantity(
            "S_B_w", r"\mathbf{S}_\mathrm{B}\mathbf{w}",
            "The scatter between the classes times w, which lies along the gap",
            lambda s: _between(s) @ slopes(s), _draw_between_w, spare(2),
        ),
    ),
)  # fmt: skip
