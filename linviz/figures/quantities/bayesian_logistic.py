"""The quantities of the Laplace posterior and the predictive distribution (PRML §4.4, §4.5)."""

from collections.abc import Callable, Iterator

import numpy as np

from linviz.figures import regions
from linviz.figures.quantities import descent, likelihood, marks
from linviz.figures.quantities.probe import at_probe, has_probe, place, posteriors, scores
from linviz.figures.quantities.quantity import Quantity, given, spare
from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.figures.viewport import Grid
from linviz.models import bayesian_logistic
from linviz.models.bayesian_logistic import Predictive
from linviz.models.data import Array
from linviz.models.linear import LinearClassifier

SAMPLES = 16
LEVELS = (0.1, 0.25, 0.75, 0.9)  # of the first class's probability, where contours are drawn


def posterior(snapshot: Snapshot) -> Predictive:
    assert isinstance(snapshot.classifier, Predictive)
    return snapshot.classifier


def deviations(snapshot: Snapshot) -> Array:
    return np.sqrt(posterior(snapshot).covariance.diagonal())


def variance(snapshot: Snapshot) -> float:
    """σ_a² at the probe."""
    return posterior(snapshot).variance(place(snapshot))[0]


def kappa(snapshot: Snapshot) -> float:
    return float(bayesian_logistic.kappa(np.array(variance(snapshot))))


def moderated_score(snapshot: Snapshot) -> float:
    return posterior(snapshot).activations(place(snapshot))[0, 0]


def samples(snapshot: Snapshot) -> LinearClassifier:
    """A row of weights for each draw from the posterior."""
    random = np.random.default_rng(snapshot.outcome.settings["seed"])
    return LinearClassifier(snapshot.linear.basis, posterior(snapshot).sample(SAMPLES, random))


def sampled_boundaries(snapshot: Snapshot) -> list[Array]:
    grid = Grid(snapshot.viewport, (3 if snapshot.in_motion else 2) * snapshot.grid.cell)
    lines = regions.zero_lines(samples(snapshot), grid)
    return [path for paths in lines for path in paths]


def _contours(snapshot: Snapshot, log_odds: Callable[[Array], Array]) -> list[Array]:
    grid = Grid(snapshot.viewport, 2 * snapshot.grid.cell)
    return regions.iso_lines(grid, log_odds(grid.points)[0], LEVELS)


def _draw_predictive(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    return marks.lines(_contours(snapshot, snapshot.linear.activations), colour)


QUANTITIES = (
    Quantity(
        "alpha", r"\alpha", "The precision of the prior on the weights",
        lambda s: float(s.outcome.settings["precision"]), is_answer=False,
    ),
    *given(
        lambda s: isinstance(s.classifier, Predictive),
        Quantity(
            "S_N", r"\mathbf{S}_N", "The posterior covariance of the weights, bias first",
            lambda s: posterior(s).covariance,
            lambda s, colour: marks.lines(sampled_boundaries(s), colour, 1.5), spare(0),
        ),
        Quantity(
            "deviations", r"\sqrt{(\mathbf{S}_N)_{ii}}",
            "The posterior standard deviation of each weight, bias first",
            deviations, None, spare(0), brings=("S_N",),
        ),
        at_probe("mu_a", r"\mu_a", "The mean of the score at the probe", lambda s: scores(s)[0]),
        at_probe(
            "sigma_a_squared", r"\sigma_a^2", "The variance of the score at the probe", variance
        ),
        at_probe("kappa", r"\kappa", "The factor by which doubt shrinks the probe's score", kappa),
        at_probe("kappa_mu", r"\kappa\mu_a", "The probe's score, once shrunk", moderated_score),
        Quantity(
            "predictive", r"\sigma(\kappa\mu_a)",
            "The first class's probability at the probe, averaged over the weights",
            lambda s: posteriors(s)[0] if has_probe(s) else None, _draw_predictive, spare(2),
        ),
        Quantity(
            "y_map", r"\sigma(\mu_a)",
            "The first class's probability at the probe, from the most probable weights alone",
            lambda s: likelihood.predictions(s, place(s))[0, 0] if has_probe(s) else None,
            lambda s, colour: marks.lines(_contours(s, s.linear.scores), colour, 2, True), spare(3),
        ),
    ),
    *likelihood.OF_THE_LIKELIHOOD,
    likelihood.POINT_WEIGHTS,
    *descent.QUANTITIES,
)  # fmt: skip
