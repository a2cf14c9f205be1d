"""The quantities of Gaussian classes (PRML §4.2.1, §4.2.2)."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from linviz.figures.quantities import generative
from linviz.figures.quantities.common import class_means, draw_gap, draw_means, mean_of
from linviz.figures.quantities.geometry import ellipse
from linviz.figures.quantities.probe import at_probe, place
from linviz.figures.quantities.quantity import Draw, Quantity, given, of_class, spare
from linviz.figures.shapes import Lines, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.gaussian import Gaussians, class_covariances, count_parameters
from linviz.models.generative import GenerativeFit


def _gaussians(snapshot: Snapshot) -> Gaussians:
    return snapshot.fit_as(GenerativeFit).densities


def is_shared(snapshot: Snapshot) -> bool:
    return snapshot.outcome.settings["covariance"] == "shared"


def means(snapshot: Snapshot) -> Array:
    """(K, 2) μ_k."""
    return _gaussians(snapshot).means


def covariances(snapshot: Snapshot) -> Array:
    """(K, 2, 2) Σ_k."""
    return _gaussians(snapshot).covariances


def ellipses(mean: Array, covariance: Array, colour: Colour) -> Iterator[Shape]:
    """At 1σ and 2σ."""
    inner = ellipse(mean, covariance)
    yield Lines([inner], colour, 2.5)
    yield Lines([2 * inner - mean], colour, 1.25)


def _spreads(snapshot: Snapshot) -> Array:
    """(K, 2, 2) S_k (4.79)."""
    data = snapshot.fit.data
    return class_covariances(data, data.x, class_means(snapshot))


def _pooled(snapshot: Snapshot) -> Array:
    """S (4.78)."""
    data = snapshot.fit.data
    return np.tensordot(data.counts / len(data), _spreads(snapshot), axes=1)


def _precisions(snapshot: Snapshot) -> Array:
    """(K, 2, 2) Σ_k⁻¹."""
    roots = np.linalg.inv(np.linalg.cholesky(covariances(snapshot)))
    return roots.swapaxes(1, 2) @ roots


def _round_every_mean(covariance: Callable[[Snapshot], Array]) -> Draw:
    def draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
        spread = covariance(snapshot)
        for mean in means(snapshot):
            yield from ellipses(mean, spread, colour)

    return draw


def _covariance(
    name: str, symbol: str, meaning: str, k: int, of_each: Callable[[Snapshot], Array]
) -> Quantity:
    return Quantity(
        name, symbol, meaning, lambda s: of_each(s)[k],
        lambda s, colour: ellipses(means(s)[k], of_each(s)[k], colour), of_class(k),
        is_answer=False,
    )  # fmt: skip


def _parameters(snapshot: Snapshot) -> int:
    return count_parameters(snapshot.fit.data.n_classes, 2, snapshot.outcome.settings["covariance"])


_MU, _SIGMA = r"\boldsymbol{\mu}", r"\boldsymbol{\Sigma}"

QUANTITIES = (
    Quantity(
        "mu", _MU + "_k", "The Gaussians' means, with a column for each class",
        lambda s: means(s).T, partial(draw_means, means=means), spare(2), is_answer=False,
    ),
    mean_of(0, "mu1", _MU + "_1", "The mean of the first class's Gaussian", means),
    mean_of(1, "mu2", _MU + "_2", "The mean of the second class's Gaussian", means),
    Quantity(
        "gap", f"{_MU}_1 - {_MU}_2", "The way from the second mean to the first",
        lambda s: means(s)[0] - means(s)[1], partial(draw_gap, means=means), spare(1),
        brings=("mu1", "mu2"), is_answer=False,
    ),
    *given(
        is_shared,
        Quantity(
            "Sigma", _SIGMA, "The covariance that the classes share",
            lambda s: covariances(s)[0], _round_every_mean(lambda s: covariances(s)[0]), spare(0),
            is_answer=False,
        ),
        Quantity(
            "Sigma_inv", _SIGMA + "^{-1}", "The inverse of the shared covariance",
            lambda s: _precisions(s)[0], None, spare(0), brings=("Sigma",), is_answer=False,
        ),
    ),
    _covariance("Sigma1", _SIGMA + "_1", "The first class's fitted covariance", 0, covariances),
    _covariance("Sigma2", _SIGMA + "_2", "The second class's fitted covariance", 1, covariances),
    _covariance("S1", r"\mathbf{S}_1", "The covariance of the first class's points", 0, _spreads),
    _covariance("S2", r"\mathbf{S}_2", "The covariance of the second class's points", 1, _spreads),
    Quantity(
        "S", r"\mathbf{S}", "The classes' covariances, averaged by their numbers of points",
        _pooled, _round_every_mean(_pooled), spare(0), is_answer=False,
    ),
    at_probe(
        "quadratic_term", r"-\tfrac{1}{2}\mathbf{x}^\mathrm{T}" + _SIGMA + r"_k^{-1}\mathbf{x}",
        "Each class's term that is quadratic in x, at the probe",
        lambda s: -0.5 * _precisions(s) @ place(s)[0] @ place(s)[0],
    ),
    Quantity(
        "parameters", r"\text{parameters}", "The number of free parameters in π, μ and Σ",
        _parameters, is_answer=False,
    ),
    *generative.QUANTITIES,
)  # fmt: skip
