"""The quantities of the support vector machine (PRML §7.1)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.points import MOST_RINGS
from linviz.figures.quantities import margin, marks
from linviz.figures.quantities.common import MISTAKEN
from linviz.figures.quantities.geometry import unit_normal
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.quantities.weights import has_one_score, is_one_line, length, line
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models import svm
from linviz.models.data import Array, Ints


def _leads(snapshot: Snapshot) -> Array:
    return margin.leads(snapshot.linear, snapshot.fit.data)


def cost(snapshot: Snapshot) -> float:
    return float(snapshot.outcome.settings["cost"])


def slacks(snapshot: Snapshot) -> Array:
    """(N,) ξ, without what the solver leaves at a point on the edge."""
    xi = svm.slacks(_leads(snapshot))
    return np.where(xi > svm.ON_THE_EDGE, xi, 0.0)


def slack_sum(snapshot: Snapshot) -> float:
    return float(slacks(snapshot).sum())


def penalty(snapshot: Snapshot) -> float:
    return length(snapshot) * length(snapshot) / 2


def objective(snapshot: Snapshot) -> float:
    return cost(snapshot) * slack_sum(snapshot) + penalty(snapshot)


def support(snapshot: Snapshot) -> Ints:
    """The support vectors' positions among the fit's points."""
    return np.flatnonzero(svm.is_support(_leads(snapshot)))


def draw_band(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return margin.band(snapshot, snapshot.linear, colour)


def draw_support(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    if 0 < len(rows := support(snapshot)) <= MOST_RINGS:
        yield marks.halos(snapshot, snapshot.fit.data.x[rows], colour)


def draw_slacks(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    """From each point to its own class's edge of the band; where that is curved, as a disc."""
    data, xi = snapshot.fit.data, slacks(snapshot)
    if not 0 < len(rows := np.flatnonzero(xi)) <= MOST_RINGS:
        return
    if not is_one_line(snapshot):
        yield from marks.discs(data.x[rows], xi[rows] / max(xi.max(), 2), colour)
        return
    distances, normal = xi[rows] / length(snapshot), unit_normal(line(snapshot))
    ends = data.x[rows] + np.outer(distances * data.signs()[rows], normal)
    yield from marks.lines(list(np.stack([data.x[rows], ends], axis=1)), colour, 2)


QUANTITIES = (
    Quantity("C", "C", "The cost of each unit of slack", cost, is_answer=False),
    *given(
        has_one_score,
        Quantity(
            "t", r"\mathbf{t}", "The targets: +1 for the first class and −1 for the second",
            lambda s: s.fit.data.signs(), is_answer=False,
        ),
        Quantity(
            "margin", r"1 / \|\mathbf{w}\|", "The distance from the boundary to the margin's edge",
            lambda s: margin.half_width(s.linear), draw_band, spare(0),
        ),
        Quantity(
            "support_vectors", r"N_\mathcal{S}",
            "The number of points on the margin's edge or on the wrong side of it",
            lambda s: len(support(s)), draw_support, spare(1),
        ),
        Quantity(
            "slacks", r"\boldsymbol{\xi}", "How far each point's t·y falls short of 1",
            slacks, draw_slacks, MISTAKEN,
        ),
        Quantity(
            "slack_sum", r"\sum_n \xi_n", "The sum of the slacks", slack_sum, draw_slacks, MISTAKEN
        ),
        Quantity(
            "penalty", r"\tfrac{1}{2}\|\mathbf{w}\|^2", "The price of a narrow margin",
            penalty, brings=("w",),
        ),
        Quantity("E", "E", "The objective: C times the slacks' sum, plus the penalty", objective),
    ),
)  # fmt: skip
