"""Bayesian logistic regression by the Laplace approximation (PRML §4.4, §4.5).

q(w) = N(w | w_MAP, S_N), where S_N⁻¹ is the Hessian of −ln p(w | t)     (4.143, 4.144)
p(C₁ | φ, t) = σ(κ(σ_a²) μ_a), with μ_a = w_MAPᵀφ and σ_a² = φᵀS_Nφ      (4.149–4.155)
"""

from dataclasses import dataclass, field, replace

import numpy as np

from linviz.models import degenerate, likelihood, solvers
from linviz.models.data import Array
from linviz.models.export import Code, matrix
from linviz.models.features import FEATURE_SETTINGS, choose_basis
from linviz.models.likelihood import DescentFit
from linviz.models.linear import LinearClassifier
from linviz.models.logistic import SIGMOID
from linviz.models.model import Approach, Fit, Formula, LinearFit, Model, Status, Task
from linviz.models.multiclass import PAIR_DECISION_SETTINGS, multiclass_settings, two_class
from linviz.models.objective import Objective, to_whitened
from linviz.models.settings import Number


def covariance_root(hessian: Array) -> Array:
    """A matrix whose square is S_N = H⁻¹ (4.143)."""
    curvatures, axes = np.linalg.eigh(hessian)
    deviations = np.maximum(curvatures, 1e-16 * curvatures[-1] + 1e-300) ** -0.5
    return (axes * deviations) @ axes.T


def kappa(variance: Array) -> Array:
    """κ(σ²) = (1 + πσ²/8)^(−1/2) (4.154)."""
    return 1 / np.sqrt(1 + np.pi / 8 * variance)


def fit(task: Task) -> Fit:
    """(N, 2) points of two classes → (1, M) w_MAP and the (M, M) S_N, at each Newton step."""
    if preview := _resumed(task):
        return preview
    data = task.data
    basis = choose_basis(data.x, task.settings)
    phi = basis(data.x)
    prior = likelihood.penalty_matrix(basis, task["precision"], spare_bias=False)
    objective = Objective(SIGMOID, phi, data.one_hot(), prior)  # −ln p(w | t) (4.142)
    descent = solvers.newton(objective)

    def root_at(w: Array) -> Array:
        return covariance_root(objective.whitened_expansion(w)[2]) @ objective.whitening

    # With equal means but unequal counts a slope can be real: it relieves the prior on the bias.
    w = objective.zero if data.counts[0] == data.counts[1] else descent.path[-1]
    if np.abs(w[:, 1:]).max() <= degenerate.NOISE and degenerate.same_means(data, phi[:, 1:]):
        w = degenerate.without_noise(w, flat=True)
        return LinearFit(data, Predictive(basis, w, SIGMOID, root=root_at(w)), Status.NO_DIRECTION)
    roots = np.array([root_at(w) for w in descent.path])
    final = Predictive(basis, descent.path[-1], SIGMOID, root=roots[-1])
    advice = likelihood.convergence_advice(descent)
    status = Status.STEP_LIMIT if advice else Status.OK
    return LaplaceFit(data, final, status, (), advice, penalty=prior, descent=descent, roots=roots)


@dataclass(frozen=True, eq=False)
class Predictive(LinearClassifier):
    """Averages σ(wᵀφ) over the posterior q(w) (4.145)."""

    root: Array = field(kw_only=True)  # S_N = rootᵀ root, in scaled coordinates

    def variance(self, x: Array) -> Array:
        """(N,) σ_a² = φᵀS_Nφ (4.150)."""
        return self._variance(self.basis(x))

    def activations(self, x: Array) -> Array:
        """κ(σ_a²) μ_a (4.155)."""
        phi = self.basis(x)
        return kappa(self._variance(phi)) * (self.scaled_weights @ phi.T)

    def _variance(self, phi: Array) -> Array:
        spread = self.root @ phi.T
        return np.einsum("mn,mn->n", spread, spread)

    @property
    def covariance(self) -> Array:
        """S_N, in the plotted coordinates."""
        root = self.basis.to_plotted(self.root)
        return root.T @ root

    def sample(self, count: int, random: np.random.Generator) -> Array:
        """(count, M) scaled weights drawn from the posterior."""
        return self.scaled_weights + random.standard_normal((count, len(self.root))) @ self.root

    def exported(self) -> dict[str, object]:
        return super().exported() | {"covariance": self.covariance.tolist()}

    def code(self) -> Code:
        code = super().code()
        moderated = (
            "phi = features(X)",
            "variance = ((phi @ COVARIANCE) * phi).sum(axis=1)",
            "a = scores(X)[:, 0] / np.sqrt(1 + np.pi * variance / 8)",
            code.posteriors[-1],
        )
        constants = (*code.constants, matrix("COVARIANCE", self.covariance))
        return replace(code, constants=constants, posteriors=moderated)


@dataclass(frozen=True, eq=False, kw_only=True)
class LaplaceFit(DescentFit):
    roots: Array  # (T + 1, M, M): Predictive.root at each step

    def at(self, step: int) -> LinearClassifier:
        if step >= self.steps:
            return self.classifier
        weights = self.descent.path[step]
        return Predictive(self.classifier.basis, weights, SIGMOID, root=self.roots[step])


def _resumed(task: Task) -> LaplaceFit | None:
    last = task.preview
    if not isinstance(last, LaplaceFit):
        return None
    mode = likelihood.resumed(task, SIGMOID, task["precision"], spare_bias=False)
    if mode is None:
        return None
    descent = mode.descent
    assert descent.whitening is not None
    if not descent.drift:  # the Hessian is from before a whole Newton step
        whitened = mode.objective().whitened_by(descent.whitening)
        hessian = whitened.expansion(to_whitened(descent.path[-1], descent.whitening))[2]
        descent = replace(descent, hessian=hessian)
    assert descent.hessian is not None and descent.whitening is not None
    root = covariance_root(descent.hessian) @ descent.whitening
    final = Predictive(mode.classifier.basis, descent.path[-1], SIGMOID, root=root)
    return LaplaceFit(task.data, final, penalty=mode.penalty, descent=descent, roots=last.roots)


PRECISION = Number(
    "precision", "Precision α", 1.0, "The prior is N(0, α⁻¹I) on all weights, the bias too",
    (1e-12, 1e12), slider=(0.001, 1000), log=True,
)  # fmt: skip

MODEL = Model(
    "bayesian-logistic",
    "Bayesian logistic",
    Approach.DISCRIMINATIVE,
    two_class(fit),
    Formula(
        "Predictive",
        r"p(\mathcal{C}_1 \mid \boldsymbol{\phi}, \mathbf{t}) = "
        r"\sigma\left(\frac{\mu_a}{\sqrt{1 + \pi\sigma_a^2/8}}\right)",
        "4.155",
    ),
    (*FEATURE_SETTINGS, *multiclass_settings(), PRECISION, *PAIR_DECISION_SETTINGS),
)
