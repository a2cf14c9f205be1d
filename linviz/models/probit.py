"""Probit regression (PRML §4.3.5): logistic regression with another link.

    y = Φ(wᵀφ), where Φ(a) = ∫ N(θ | 0, 1) dθ up to a                     (4.114)

With t = ±1 a point's own class has the posterior Φ(z), where z = t wᵀφ, and its error is −ln Φ(z).
scipy is slow to import, so it is imported where it is used.
"""

import math

import numpy as np

from linviz.models.data import Array
from linviz.models.export import Code
from linviz.models.features import FEATURE_SETTINGS
from linviz.models.likelihood import LIKELIHOOD_SETTINGS, maximise_likelihood
from linviz.models.links import Expansion, Link, signs
from linviz.models.model import Approach, Fit, Formula, Model, Task
from linviz.models.multiclass import PAIR_DECISION_SETTINGS, multiclass_settings, two_class

ROOT_2, ROOT_2_OVER_PI = math.sqrt(2), math.sqrt(2 / math.pi)


def probit(a: Array) -> Array:
    """Φ(a) (4.114)."""
    from scipy.special import ndtr

    return ndtr(a)


def log_probit(a: Array) -> Array:
    from scipy.special import log_ndtr

    return log_ndtr(np.clip(a, -1e100, 1e100))


def log_probit_slope(z: Array) -> Array:
    """d ln Φ / dz = N(z | 0, 1) / Φ(z), without dividing one tiny number by another."""
    from scipy.special import erfcx

    return ROOT_2_OVER_PI / erfcx(-z / ROOT_2)


def fit(task: Task) -> Fit:
    """(N, 2) points of two classes → (1, M) weights."""
    return maximise_likelihood(task, PROBIT)


class Probit(Link):
    name, greatest_curvature = "probit", 1.0
    code = Code(
        posteriors=(
            "a = scores(X)[:, 0]",
            "normal_cdf = np.vectorize(lambda z: math.erfc(-z / math.sqrt(2)) / 2, otypes=[float])",
            "return normal_cdf(np.column_stack([a, -a]))",
        ),
        imports=("math",),
    )

    def posteriors(self, a: Array) -> Array:
        smaller = probit(-np.abs(a))  # 1 − Φ(a) would lose a small posterior of the second class
        return np.where(np.concatenate([a, -a]) < 0, smaller, 1 - smaller)

    def log_posteriors(self, a: Array) -> Array:
        return log_probit(np.concatenate([a, -a]))

    def error(self, a: Array, t: Array) -> float:
        return -float(log_probit(signs(t) * a).sum())

    def gradient(self, a: Array, t: Array, phi: Array) -> Array:
        sign = signs(t)
        return -(sign * log_probit_slope(sign * a)) @ phi

    def expansion(self, a: Array, t: Array, phi: Array) -> Expansion:
        sign = signs(t)
        z = sign * a
        slope = log_probit_slope(z)
        curvature = np.clip(slope * (z + slope), 0, 1)
        return -float(log_probit(z).sum()), -(sign * slope) @ phi, (phi.T * curvature) @ phi

    def point_slope(self, a: Array, label: int) -> float:
        sign = 1 - 2 * label
        z = sign * a.item()
        if z < -20:  # both N(z | 0, 1) and Φ(z) are about to round to 0
            return -sign * log_probit_slope(sign * a).item()
        return -sign * ROOT_2_OVER_PI * math.exp(-z * z / 2) / math.erfc(-z / ROOT_2)


PROBIT = Probit()

MODEL = Model(
    "probit",
    "Probit",
    Approach.DISCRIMINATIVE,
    two_class(fit),
    Formula(
        "Posterior",
        r"p(\mathcal{C}_1 \mid \boldsymbol{\phi}) = \int_{-\infty}^{\mathbf{w}^\mathrm{T}"
        r"\boldsymbol{\phi}} \mathcal{N}(\theta \mid 0, 1)\,\mathrm{d}\theta",
        "4.114",
    ),
    (*FEATURE_SETTINGS, *multiclass_settings(), *LIKELIHOOD_SETTINGS, *PAIR_DECISION_SETTINGS),
)
