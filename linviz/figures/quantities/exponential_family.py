"""The quantities of the exponential family (PRML §4.2.4)."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from linviz.figures.quantities import generative, marks
from linviz.figures.quantities.geometry import CIRCLE
from linviz.figures.quantities.quantity import Quantity, of_class, spare
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.figures.viewport import Grid
from linviz.jobs import checkpoint
from linviz.models.data import Array
from linviz.models.exponential_family import Family
from linviz.models.generative import GenerativeFit

# Contours lie this far below the peak's log density: 1σ and 2σ, for the bell-shaped families.
DROPS = {"gaussian": (0.5, 2.0), "poisson": (0.5, 2.0), "exponential": (1.0, 2.0, 3.0)}


def family(snapshot: Snapshot) -> Family:
    return snapshot.fit_as(GenerativeFit).densities


def contours(snapshot: Snapshot) -> Iterator[list[Array]]:
    """Of each class's density in turn."""
    fitted = family(snapshot)
    drops = DROPS[fitted.name]
    if fitted.name == "gaussian":
        for mean in fitted.means:
            yield [mean + fitted.scale * np.sqrt(2 * drop) * CIRCLE for drop in drops]
        return
    grid = Grid(snapshot.viewport, 2 * snapshot.grid.cell)
    peaks = np.maximum(fitted.means - 0.5, 0) * (fitted.name == "poisson")
    heights = fitted.log_density(peaks).diagonal()
    outside = grid.points.min(axis=1) < 0
    for field, peak in zip(fitted.log_density(grid.points), heights, strict=True):
        checkpoint()
        yield [path for drop in drops for path in grid.contours(field, peak - drop, outside)]


def _draw_all(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.lines([path for paths in contours(snapshot) for path in paths], colour)


def _natural(name: str, symbol: str, meaning: str, k: int) -> Quantity:
    return Quantity(
        name, symbol, meaning, lambda s: family(s).natural[k],
        lambda s, colour: marks.lines(next(islice(contours(s), k, None)), colour), of_class(k),
    )  # fmt: skip


_LAMBDA = r"\boldsymbol{\lambda}"

QUANTITIES = (
    Quantity(
        "lambda", _LAMBDA + "_k", "The natural parameters, with a column for each class",
        lambda s: family(s).natural.T, _draw_all, spare(2),
    ),
    _natural("lambda1", _LAMBDA + "_1", "The natural parameters of the first class", 0),
    _natural("lambda2", _LAMBDA + "_2", "The natural parameters of the second class", 1),
    Quantity(
        "s", "s", "The scale that the classes share",
        lambda s: float(family(s).scale), _draw_all, spare(0),
    ),
    Quantity(
        "log_g", rf"\ln g({_LAMBDA}_k)", "The logarithm of each class's normalising factor",
        lambda s: family(s).log_g,
    ),
    *generative.QUANTITIES,
)  # fmt: skip
