"""The quantities of a scene that knows the distribution that its points came from."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from linviz.figures import regions
from linviz.figures.quantities import marks
from linviz.figures.quantities.quantity import Quantity, given, ink, spare
from linviz.figures.quantities.weights import draw_boundary
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import QUICK, Snapshot
from linviz.figures.theme import Colour
from linviz.figures.viewport import Grid, Viewport
from linviz.models.data import Array
from linviz.models.truth import ROUGH, Bayes, Truth, bayes_error, priors

BAYES_INK = spare(0)


def truth_of(snapshot: Snapshot) -> Truth:
    assert snapshot.scene.truth
    return snapshot.scene.truth


def is_known(snapshot: Snapshot) -> bool:
    return snapshot.scene.known_truth is not None


def least_error(snapshot: Snapshot) -> float:
    """A drag of a point leaves it as it was; only a drag of the truth gets a rough one."""
    truth = truth_of(snapshot)
    is_drawn = snapshot.in_motion and snapshot.view.layers.get("draw-truth")
    return bayes_error(truth, ROUGH) if is_drawn else bayes_error(truth)


def truth_grid(snapshot: Snapshot) -> Grid:
    """The truth is smooth, and may be slow, so one grid does for rest and motion alike."""
    return _grid(snapshot.viewport)


@lru_cache(maxsize=4)
def _grid(viewport: Viewport) -> Grid:
    return Grid(viewport, 0.7 * QUICK)


@lru_cache(maxsize=4)
def bayes_boundary(truth: Truth, grid: Grid) -> list[Array]:
    return regions.boundaries(Bayes(truth), grid)


def draw_bayes(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.lines(bayes_boundary(truth_of(snapshot), truth_grid(snapshot)), colour, 4, True)


QUANTITIES = given(
    is_known,
    Quantity(
        "bayes_error", r"p_\text{Bayes}", "The least true error that any classifier can have",
        least_error, draw_bayes, BAYES_INK, is_answer=False, needs_fit=False,
    ),
    Quantity(
        "true_error", r"p(\text{mistake})", "The chance of a mistake on a new point from the truth",
        lambda s: s.true_error, draw_boundary, ink,
    ),
    Quantity(
        "true_priors", r"p^*(\mathcal{C}_k)", "The true prior of each class",
        lambda s: priors(truth_of(s)), is_answer=False, needs_fit=False,
    ),
    *given(
        lambda s: all(source.shape == "gaussian" for source in truth_of(s)),
        Quantity(
            "true_means", r"\boldsymbol{\mu}^*_k", "The true means, with a column for each class",
            lambda s: np.transpose([source.mean for source in truth_of(s)]),
            is_answer=False, needs_fit=False,
        ),
    ),
)  # fmt: skip
