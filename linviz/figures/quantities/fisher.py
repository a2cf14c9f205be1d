"""Fisher's quantities (PRML §4.1.4, §4.1.6), all of the plotted features."""

from collections.abc import Iterator

from linviz.figures.by_model import charts
from linviz.figures.quantities.common import class_means
from linviz.figures.quantities.quantity import Quantity, spare
from linviz.figures.shapes import Arrow, Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.fisher import FisherFit, between_scatter, within_scatter


def _features(snapshot: Snapshot) -> Array:
    return snapshot.linear.basis.plotted()(snapshot.fit.data.x)[:, 1:]


def _means(snapshot: Snapshot) -> Array:
    return snapshot.fit.data.class_means(_features(snapshot))


def _gap(snapshot: Snapshot) -> Array:
    first, second = _means(snapshot)[:2]
    return first - second


def _within(snapshot: Snapshot) -> Array:
    return within_scatter(_features(snapshot), snapshot.fit.data.y, _means(snapshot))


def _between(snapshot: Snapshot) -> Array:
    """The book defines it one way for two classes (4.27), and another for more (4.46)."""
    if snapshot.fit.data.n_classes == 2:
        return _gap(snapshot)[:, None] * _gap(snapshot)
    return between_scatter(_means(snapshot), snapshot.fit.data.counts)


def _criterion(snapshot: Snapshot) -> float | None:
    return snapshot.fit.projection.criterion if isinstance(snapshot.fit, FisherFit) else None


def _draw_within(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """The pooled spread, round each mean, out to two standard deviations."""
    data, means = snapshot.fit.data, class_means(snapshot)
    outline = charts.ellipse(0 * means[0], within_scatter(data.x, data.y, means) / len(data), 2)
    yield Lines([mean + outline for mean in means], colour, 3)


def _draw_gap(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    first, second = class_means(snapshot)[:2]
    yield Arrow(second, first, colour, width=4.5)


QUANTITIES = (
    Quantity("J", "J", "Fisher's criterion: the spread between over that within", _criterion),
    Quantity(
        "S_W", r"\mathbf{S}_\mathrm{W}", "The scatter within the classes",
        _within, _draw_within, spare(0), is_answer=False,
    ),
    Quantity(
        "S_B", r"\mathbf{S}_\mathrm{B}", "The scatter between the classes",
        _between, _draw_gap, spare(1), is_answer=False,
    ),
    Quantity(
        "gap", r"\mathbf{m}_1 - \mathbf{m}_2", "The way from the second mean to the first",
        _gap, _draw_gap, spare(1), brings=("m1", "m2"), is_answer=False,
    ),
    Quantity(
        "projected_gap", r"(\mathbf{m}_1 - \mathbf{m}_2)^\mathrm{T}\mathbf{w}",
        "The distance between the two means along the axis",
        lambda s: float(_gap(s) @ s.linear.weights[0, 1:]) if len(s.linear.weights) == 1 else None,
    ),
)  # fmt: skip
