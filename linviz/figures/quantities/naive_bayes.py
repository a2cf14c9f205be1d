"""The quantities of naive Bayes (PRML §4.2.3). The cells are b = (0, 0), (1, 0), (0, 1), (1, 1)."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.quantities import generative
from linviz.figures.quantities.probe import PROBED, features, has_probe
from linviz.figures.quantities.quantity import Ink, Quantity, given, of_class, spare
from linviz.figures.shapes import Fill, Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour, translucent
from linviz.models.data import Array, Ints
from linviz.models.generative import GenerativeFit
from linviz.models.naive_bayes import BitDensities, cell_probabilities


def densities(snapshot: Snapshot) -> BitDensities:
    return snapshot.fit_as(GenerativeFit).densities


def bits(snapshot: Snapshot) -> Ints:
    """At the probe."""
    return features(snapshot)[1:].astype(np.int64)


def mu(snapshot: Snapshot) -> Array:
    """(K, 2)."""
    return densities(snapshot).mu


def counts(snapshot: Snapshot) -> Ints:
    """(K, 4)."""
    return densities(snapshot).counts.astype(np.int64)


def observed(snapshot: Snapshot) -> Array:
    """(K, 4)."""
    return counts(snapshot) / snapshot.fit.data.counts[:, None]


def products(snapshot: Snapshot) -> Array:
    """(K, 4)."""
    return cell_probabilities(mu(snapshot))


def threshold_line(snapshot: Snapshot, axis: int) -> Array:
    """Its ends, on the edges of the view."""
    ends = np.reshape(snapshot.viewport.limits, (2, 2)).T.astype(float)
    ends[:, axis] = densities(snapshot).bits.thresholds[axis]
    return ends


def _threshold(name: str, symbol: str, meaning: str, axis: int, colour: Ink) -> Quantity:
    return Quantity(
        name, symbol, meaning, lambda s: densities(s).bits.thresholds[axis],
        lambda s, colour: [Lines([threshold_line(s, axis)], colour, 3.5, dashed=True)], colour,
        is_answer=False,
    )  # fmt: skip


def _draw_cell(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    view = snapshot.viewport
    x, y = np.clip(densities(snapshot).bits.thresholds, view.low, view.low + view.span)
    far_x, far_y = view.low + bits(snapshot) * view.span
    outline = np.array([[x, y], [far_x, y], [far_x, far_y], [x, far_y]])
    yield Fill([outline], translucent(colour, 0.2))


QUANTITIES = (
    _threshold("threshold1", r"\theta_1", "The x₁ beyond which the first bit is 1", 0, spare(0)),
    _threshold("threshold2", r"\theta_2", "The x₂ beyond which the second bit is 1", 1, spare(2)),
    *given(
        has_probe,
        Quantity(
            "b", r"\mathbf{b}", "The two bits at the probe",
            bits, _draw_cell, PROBED, is_answer=False,
        ),
    ),
    Quantity(
        "mu", r"\boldsymbol{\mu}_k", "The chance that each bit is 1, with a column for each class",
        lambda s: mu(s).T, is_answer=False,
    ),
    Quantity(
        "mu1", r"\boldsymbol{\mu}_1", "The chance that each bit is 1 in the first class",
        lambda s: mu(s)[0], None, of_class(0), is_answer=False,
    ),
    Quantity(
        "mu2", r"\boldsymbol{\mu}_2", "The chance that each bit is 1 in the second class",
        lambda s: mu(s)[1], None, of_class(1), is_answer=False,
    ),
    Quantity(
        "alpha", r"\alpha", "The imagined extra count of each bit value in each class",
        lambda s: float(s.outcome.settings["smoothing"]), is_answer=False,
    ),
    Quantity(
        "counts", r"\text{counts}", "The points in each cell, with a column for each class",
        lambda s: counts(s).T, is_answer=False,
    ),
    Quantity(
        "observed", r"\text{observed}", "The share of each class's points that is in each cell",
        lambda s: observed(s).T, is_answer=False,
    ),
    Quantity(
        "product", r"p(\mathbf{b} \mid \mathcal{C}_k)",
        "The chance of each cell in each class, if the bits are independent",
        lambda s: products(s).T,
    ),
    *generative.QUANTITIES,
)  # fmt: skip
