"""Logistic regression, and softmax regression for more classes (PRML §4.3.2–4.3.4).

    y = σ(wᵀφ)                       the posterior, modelled directly     (4.87)
    E = −Σ_n Σ_k t_nk ln y_nk        the cross-entropy                    (4.90, 4.108)
    ∇E = Σ_n (y_n − t_n) φ_n         each point's error times its φ       (4.91, 4.109)

Scores a, posteriors y and targets t have a column for each point. The design matrix phi is (N, M).
solvers.py has the ways down the error.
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


def sigmoid(a: Array) -> Array:
    """σ(a) = 1 / (1 + exp(−a)) (4.59)."""
    with np.errstate(over="ignore"):  # 1/∞ = 0 is right
        return 1 / (1 + np.exp(-a))


def softmax(a: Array) -> Array:
    """y_k = exp(a_k) / Σ_j exp(a_j) (4.104)."""
    y = np.exp(a - a.max(axis=0))  # the shift cancels, and exp cannot overflow
    y /= y.sum(axis=0)
    return y


def cross_entropy(log_y: Array, t: Array) -> float:
    """E = −Σ_n Σ_k t_nk ln y_nk (4.108), which for two classes is (4.90)."""
    return -float(np.einsum("kn,kn", t, log_y))


def gradient(y: Array, t: Array, phi: Array) -> Array:
    """∇E = Σ_n (y_n − t_n) φ_n (4.91), with a row for each class under softmax (4.109)."""
    return (y - t) @ phi


def hessian(y: Array, phi: Array) -> Array:
    """H = ΦᵀRΦ, where R is diagonal with R_nn = y_n (1 − y_n) (4.97)."""
    return (phi.T * (y * (1 - y))) @ phi


def softmax_hessian(y: Array, phi: Array) -> Array:
    """Block (k, j) is Σ_n y_nk (I_kj − y_nj) φ_n φ_nᵀ (4.110)."""
    (n_classes, n), m = y.shape, phi.shape[1]
    y_phi = (y[:, None, :] * phi.T).reshape(n_classes * m, n)
    blocks = -(y_phi @ y_phi.T).reshape(n_classes, m, n_classes, m)
    k = np.arange(n_classes)
    blocks[k, :, k] += (y_phi @ phi).reshape(n_classes, m, m)
    return blocks.reshape(n_classes * m, -1)


def fit(task: Task) -> Fit:
    """(N, 2) points → (1, M) weights for two classes, or (K, M) whose rows sum to zero."""
    return maximise_likelihood(task, logistic_link(task.data.n_classes))


# The equations above, as the links that the solvers and the classifier call.


class Sigmoid(Link):
    name, greatest_curvature = "sigmoid", 0.25
    code = Code(
        posteriors=(
            "a = scores(X)[:, 0]",
            "return np.exp(-np.logaddexp(0, np.column_stack([-a, a])))  # sigmoid of a and of -a",
        )
    )

    def posteriors(self, a: Array) -> Array:
        return sigmoid(np.concatenate([a, -a]))  # 1 − σ(a) = σ(−a) (4.60)

    def log_posteriors(self, a: Array) -> Array:
        return np.minimum(np.concatenate([a, -a]), 0) - np.log1p(np.exp(-np.abs(a)))

    def error(self, a: Array, t: Array) -> float:
        return cross_entropy(self.log_posteriors(a), t)

    def gradient(self, a: Array, t: Array, phi: Array) -> Array:
        return self._gradient(a, sigmoid(-np.abs(a)), t, phi)

    def expansion(self, a: Array, t: Array, phi: Array) -> Expansion:
        smaller = sigmoid(-np.abs(a))  # of y and 1 − y
        log_y = np.minimum(signs(t) * a, 0) + np.log1p(-smaller)  # of each point's own class
        return -float(log_y.sum()), self._gradient(a, smaller, t, phi), hessian(smaller, phi)

    @staticmethod
    def _gradient(a: Array, smaller: Array, t: Array, phi: Array) -> Array:
        # A y that is nearly 1 has lost the digits of y − t. So where y > ½, take 1 from both.
        return gradient(np.copysign(smaller, -a), t[:1] - np.signbit(-a), phi)

    def point_slope(self, a: Array, label: int) -> float:
        sign = 1 - 2 * label
        return -sign / (1 + math.exp(min(sign * a.item(), 709)))  # y − t; exp overflows past 709


class Softmax(Link):
    name, greatest_curvature = "softmax", 0.5
    code = Code(
        posteriors=(
            "a = scores(X)",
            "p = np.exp(a - a.max(axis=1, keepdims=True))",
            "return p / p.sum(axis=1, keepdims=True)",
        )
    )

    def posteriors(self, a: Array) -> Array:
        return softmax(a)

    def log_posteriors(self, a: Array) -> Array:
        a = a - a.max(axis=0)
        return a - np.log(np.exp(a).sum(axis=0))

    def error(self, a: Array, t: Array) -> float:
        return cross_entropy(self.log_posteriors(a), t)

    def gradient(self, a: Array, t: Array, phi: Array) -> Array:
        return gradient(softmax(a), t, phi)

    def expansion(self, a: Array, t: Array, phi: Array) -> Expansion:
        y = softmax(a)
        log_y = a - a.max(axis=0) + np.log(y.max(axis=0))  # ln y, even where y has rounded to 0
        return cross_entropy(log_y, t), gradient(y, t, phi), softmax_hessian(y, phi)

    def point_slope(self, a: Array, label: int) -> Array:
        y = softmax(a)
        y[label] -= 1
        return y[:, None]


SIGMOID, SOFTMAX = Sigmoid(), Softmax()


def logistic_link(n_classes: int) -> Link:
    return SIGMOID if n_classes == 2 else SOFTMAX


MODEL = Model(
    "logistic",
    "Logistic / softmax",
    Approach.DISCRIMINATIVE,
    two_class(fit),
    Formula(
        "Posterior",
        r"p(\mathcal{C}_1 \mid \boldsymbol{\phi}) = \sigma(\mathbf{w}^\mathrm{T}\boldsymbol{\phi})",
        "4.87",
    ),
    (
        *FEATURE_SETTINGS,
        *multiclass_settings(softmax="softmax"),
        *LIKELIHOOD_SETTINGS,
        *PAIR_DECISION_SETTINGS,
    ),
    two_class_title="Logistic",
)
