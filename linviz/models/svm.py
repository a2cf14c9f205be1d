"""The support vector machine (PRML §7.1), with t = +1 for the first class and −1 for the second.

    ξ_n = max(0, 1 − t_n wᵀφ_n)      a point's slack, which is its hinge loss
    E = C Σ ξ_n + ½‖w‖²              with the bias left out of ‖w‖        (7.21)

The margin is the band where |wᵀφ| ≤ 1, and reaches 1/‖w‖ to either side of the boundary. Only the
points on its edge or with slack hold w in place: they are the support vectors.
interior_point.py finds the minimum.
"""

import numpy as np

from linviz.models import degenerate
from linviz.models.active_set import resumed_hinge
from linviz.models.data import Array, Data, Mask
from linviz.models.features import FEATURE_SETTINGS, Basis, choose_basis
from linviz.models.interior_point import minimise_hinge
from linviz.models.likelihood import penalty_matrix
from linviz.models.linear import LinearClassifier
from linviz.models.model import Approach, Fit, Formula, LinearFit, Model, Status, Task
from linviz.models.multiclass import multiclass_settings, two_class
from linviz.models.settings import Number
from linviz.text import message, tr

ON_THE_EDGE = 1e-5  # a t·wᵀφ this near to 1 is 1, as far as the solver can tell


def slacks(leads: Array) -> Array:
    """(N,) t·wᵀφ → (N,) ξ."""
    return np.maximum(1 - leads, 0)


def objective(w: Array, leads: Array, cost: float) -> float:
    """E (7.21) for any (M,) weights in the plotted coordinates, and their (N,) t·wᵀφ."""
    return float(cost * slacks(leads).sum() + w[1:] @ w[1:] / 2)


def is_support(leads: Array) -> Mask:
    return leads <= 1 + ON_THE_EDGE


def middle_bias(scores: Array, t: Array) -> float:
    """The middle of the biases that leave the least slack, given the (N,) scores without one.

    Σξ has a corner at each w₀ = t_n − score_n. Its slope starts at −N₁ and gains 1 at every
    corner, so it is level from corner N₁ to the next.
    """
    n_first = np.count_nonzero(t > 0)
    ends = np.lexsort((-scores, t - scores))[n_first - 1 : n_first + 1]
    return float(t[ends].mean() - scores[ends].mean())  # apart, as 1 would swallow a tiny score


def fit(task: Task) -> Fit:
    """(N, 2) points of two classes → (1, M) weights."""
    data = task.data
    basis = choose_basis(data.x, task.settings)
    phi, t = basis(data.x), data.signs()
    w, status, advice = np.zeros(phi.shape[1]), Status.NO_DIRECTION, ""
    if not degenerate.same_means(data, phi[:, 1:]):
        w, converged = _minimise(task, phi, t, penalty_matrix(basis, 1 / task["cost"], True))
        status, advice = (Status.OK, "") if converged else (Status.STEP_LIMIT, tr(_UNFINISHED))
        if t.sum() and np.ptp(phi @ w) < ON_THE_EDGE:
            w, status, advice = 0 * w, Status.NO_DIRECTION, tr(_OUTNUMBERED)
    if basis.is_linear:  # so that a symmetric problem has exact zeros
        w[np.abs(w) < degenerate.NOISE * np.abs(w[1:]).max()] = 0
    w[0] = middle_bias(phi[:, 1:] @ w[1:], t)
    return LinearFit(data, LinearClassifier(basis, w[None, :]), status, advice=advice)


def _minimise(task: Task, phi: Array, t: Array, penalty: Array) -> tuple[Array, bool]:
    last = task.preview
    if isinstance(last, LinearFit) and len(last.data) == len(t):
        leads = t * last.classifier.scores(last.data.x)[0]
        if (w := resumed_hinge(t[:, None] * phi, penalty @ penalty.T, leads)) is not None:
            return w, True
    return minimise_hinge(phi, t, penalty)


def hard_margin(data: Data, basis: Basis) -> LinearClassifier | None:
    """The shortest w that needs no slack (7.6), so the widest margin; None if there is none."""
    phi, t = basis(data.x), data.signs()
    penalty = penalty_matrix(basis, 1, spare_bias=True)
    # Once C is above ‖w‖², slack never pays. This C allows gaps down to 10⁻⁷ of the points' spread.
    w, converged = minimise_hinge(phi, t, 1e-7 * penalty / np.abs(penalty).max())
    separates = converged and slacks(t * (phi @ w)).max() <= ON_THE_EDGE
    return LinearClassifier(basis, w[None, :]) if separates else None


_UNFINISHED = message(
    "Rounding kept the solver from the minimum; standardise the points, or lower C."
)
_OUTNUMBERED = message(
    "No boundary costs less than choosing the larger class everywhere; raise C, or try other "
    "features."
)

COST = Number(
    "cost", "Cost C", 1.0, "The price of slack; a larger C gives a narrower margin",
    (1e-12, 1e12), slider=(0.001, 1000), log=True,
)  # fmt: skip

MODEL = Model(
    "svm",
    "Support vector machine",
    Approach.CONTRAST,
    two_class(fit),
    Formula(
        "Objective",
        r"C \sum_n \max(0,\, 1 - t_n \mathbf{w}^\mathrm{T}\boldsymbol{\phi}_n)"
        r" + \tfrac{1}{2}\|\mathbf{w}\|^2",
        "7.21",
        "A wide margin, at the price C for each unit of slack.",
    ),
    (*FEATURE_SETTINGS, *multiclass_settings(), COST),
)
