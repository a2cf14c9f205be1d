"""Gaussian class densities, fitted by maximum likelihood (PRML §4.2.1, §4.2.2).

With one covariance Σ for all classes the quadratic terms cancel, and for two classes

    p(C₁ | x) = σ(wᵀx + w₀)                                               (4.65)
    w = Σ⁻¹(μ₁ − μ₂)                                                      (4.66)
    w₀ = −½μ₁ᵀΣ⁻¹μ₁ + ½μ₂ᵀΣ⁻¹μ₂ + ln p(C₁)/p(C₂)                          (4.67)

Means are (K, 2), with a row for each class. A row of weights starts with its bias.
"""

from dataclasses import dataclass, replace

import numpy as np

from linviz.models import degenerate
from linviz.models.blocks import blockwise
from linviz.models.data import Array, Data, solve
from linviz.models.decision import DECISION_SETTINGS
from linviz.models.features import LINEAR, QUADRATIC, Polynomial
from linviz.models.generative import (
    PRIORS,
    Densities,
    GenerativeFit,
    class_priors,
    posterior_classifier,
)
from linviz.models.model import Approach, Fit, Formula, Model, Task
from linviz.models.settings import Choice


def two_class_weights(means: Array, covariance: Array, priors: Array) -> Array:
    """(1, 3): w₀ and w."""
    mu1, mu2 = means
    w = solve(covariance, mu1 - mu2)  # (4.66)
    w0 = -0.5 * w @ (mu1 + mu2) + np.log(priors[0] / priors[1])  # (4.67), factorised
    return np.array([[w0, *w]])


def class_weights(means: Array, covariances: Array, priors: Array) -> Array:
    """(K, 3): w_k0 and w_k, for a_k = w_kᵀx + w_k0 (4.68)."""
    w = solve(covariances, means[:, :, None])[:, :, 0]  # Σ⁻¹μ_k (4.69)
    w0 = -0.5 * (w * means).sum(axis=1) + np.log(priors)  # (4.70)
    return np.column_stack([w0, w])


def quadratic_weights(means: Array, covariances: Array, priors: Array) -> Array:
    """(K, 6). With a Σ_k for each class, −½ ln|Σ_k| and −½ xᵀΣ_k⁻¹x no longer cancel."""
    linear = class_weights(means, covariances, priors)
    linear[:, 0] -= 0.5 * np.log(np.linalg.det(covariances))
    squares = -np.linalg.inv(covariances)[:, [0, 0, 1], [0, 1, 1]] * [0.5, 1, 0.5]
    return np.column_stack([linear, squares])


def class_covariances(data: Data, x: Array, means: Array) -> Array:
    """(K, 2, 2) S_k, the mean of (x_n − μ_k)(x_n − μ_k)ᵀ over each class (4.79)."""
    d1, d2 = (x - means[data.y]).T
    return data.class_means(np.array([d1 * d1, d1 * d2, d1 * d2, d2 * d2]).T).reshape(-1, 2, 2)


def count_parameters(n_classes: int, dimensions: int, kind: str) -> int:
    """In π, μ and Σ. For two classes with a shared Σ that is D(D + 5)/2 + 1 (§4.3.2)."""
    each = dimensions if kind == "diagonal" else dimensions * (dimensions + 1) // 2
    return n_classes - 1 + n_classes * dimensions + each * (1 if kind == "shared" else n_classes)


def fit(task: Task) -> Fit:
    """(N, 2) points → π, μ and Σ, and (R, 3) weights; or (R, 6) with a Σ for each class."""
    data, kind = task.data, task["covariance"]
    basis = Polynomial.around(data.x, LINEAR if kind == "shared" else QUADRATIC)
    phi = basis(data.x)
    x = phi[:, 1:3]
    priors = class_priors(data, task.settings)  # (4.73)
    means = data.class_means(x)  # (4.75)
    spreads = class_covariances(data, x, means)
    if kind == "shared":
        spreads[:] = np.tensordot(data.counts / len(data), spreads, axes=1)  # (4.78)
    elif kind == "diagonal":
        spreads *= np.eye(2)
    checked = [degenerate.invertible(spread, np.ones(2)) for spread in spreads]
    covariances = np.array([covariance for covariance, _ in checked])
    flat = degenerate.same_means(data, phi[:, [1, 2, 3, 5]] if kind == "diagonal" else phi[:, 1:])
    status, notes = degenerate.status_and_notes(flat, any(singular for _, singular in checked))
    return replace(
        fit_of(data, basis, priors, means, covariances, flat), status=status, notes=notes
    )


def fit_of(
    data: Data,
    basis: Polynomial,
    priors: Array,
    means: Array,
    covariances: Array,
    flat: bool = False,
) -> Fit:
    """π, μ and Σ in the basis's scaled coordinates → the weights. A linear basis means one Σ."""
    if not basis.is_linear:
        weights = quadratic_weights(means, covariances, priors)
    elif data.n_classes == 2:
        weights = two_class_weights(means, covariances[0], priors)
    else:
        weights = class_weights(means, covariances, priors)
    classifier = posterior_classifier(basis, weights, _left_out(basis, covariances[0]), flat)
    gaussians = Gaussians(
        priors, basis.origin + basis.scale * means, covariances * np.outer(basis.scale, basis.scale)
    )
    return GenerativeFit(data, classifier, densities=gaussians)


@dataclass(frozen=True, eq=False)
class Gaussians(Densities):
    means: Array  # (K, 2) μ_k, in the plotted coordinates
    covariances: Array  # (K, 2, 2) Σ_k

    @blockwise
    def log_density(self, x: Array) -> Array:
        roots = np.linalg.cholesky(self.covariances)
        z = np.linalg.inv(roots) @ (x.T - self.means[:, :, None])
        log_area = np.log(2 * np.pi * roots[:, 0, 0] * roots[:, 1, 1])
        return -0.5 * (z**2).sum(axis=1) - log_area[:, None]  # (4.64)


def _left_out(basis: Polynomial, covariance: Array) -> Array:
    """The plotted weights that working in scaled coordinates takes out of every class's row."""
    if not basis.is_linear:
        return -np.log(2 * np.pi * basis.scale.prod()) * np.eye(6)[0]
    centre = basis.origin / basis.scale
    w = solve(covariance, centre)
    return np.append(-0.5 * w @ centre, w / basis.scale)


COVARIANCE = Choice(
    "covariance", "Covariance", "shared",
    "One covariance for all classes gives straight boundaries; one each gives curved ones",
    {"shared": "shared", "per-class": "per class", "diagonal": "diagonal"},
)  # fmt: skip

MODEL = Model(
    "gaussian",
    "Gaussian",
    Approach.GENERATIVE,
    fit,
    Formula(
        "Scores",
        r"a_k = \ln \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}_k, \boldsymbol{\Sigma}_k)"
        r" + \ln p(\mathcal{C}_k)",
        "4.63",
    ),
    (COVARIANCE, PRIORS, *DECISION_SETTINGS),
)
