"""Exponential-family class densities with a shared scale (PRML §4.2.4).

p(x | λ_k, s) = s⁻² h(x/s) g(λ_k) exp(λ_kᵀx/s)                        (4.84)
a_k = λ_kᵀx/s + ln g(λ_k) + ln p(C_k), linear for every family        (4.86)
"""

from dataclasses import dataclass, replace

import numpy as np

from linviz.models import degenerate
from linviz.models.blocks import blockwise
from linviz.models.data import Array, Data, Mask
from linviz.models.decision import DECISION_SETTINGS
from linviz.models.features import LEAST_SPREAD, Polynomial
from linviz.models.generative import (
    PRIORS,
    Densities,
    GenerativeFit,
    class_priors,
    posterior_classifier,
)
from linviz.models.model import Approach, Fit, Formula, Model, Status, Task
from linviz.models.settings import Choice, Number, when
from linviz.text import message, tr


def nonnegative(x: Array) -> Mask:
    """Which of the (N, 2) points the exponential and Poisson families allow."""
    return (x[:, 0] >= 0) & (x[:, 1] >= 0)


@dataclass(frozen=True, eq=False)
class Family(Densities):
    name: str
    natural: Array  # (K, 2) λ_k
    scale: float  # s

    @property
    def means(self) -> Array:
        if self.name == "gaussian":
            return self.scale * self.natural
        return -self.scale / self.natural if self.name == "exponential" else np.exp(self.natural)

    @property
    def log_g(self) -> Array:
        if self.name == "gaussian":
            return -0.5 * (self.natural**2).sum(axis=1)
        if self.name == "exponential":
            return np.log(-self.natural).sum(axis=1)
        return -np.exp(self.natural).sum(axis=1)

    @property
    def weights(self) -> Array:
        """(K, 3) a_k = λ_kᵀx/s + ln g(λ_k) + ln p(C_k) (4.86)."""
        return np.column_stack([self.log_g + np.log(self.priors), self.natural / self.scale])

    @blockwise
    def log_density(self, x: Array) -> Array:
        """Poisson's x! is continued between the whole numbers, so that contours can be drawn."""
        u = x.T / self.scale
        if self.name == "gaussian":
            distance2 = ((u - self.natural[:, :, None]) ** 2).sum(axis=1)
            return -0.5 * distance2 - np.log(2 * np.pi * self.scale**2)
        log_h = np.where((u >= 0).all(axis=0), 0.0, -np.inf)
        if self.name == "poisson":
            from scipy.special import gammaln

            log_h -= gammaln(np.abs(u) + 1).sum(axis=0)
        return self.natural @ u + self.log_g[:, None] + log_h - 2 * np.log(self.scale)  # (4.84)


def fit(task: Task) -> Fit:
    """(N, 2) points → (K, 2) λ_k and the scale s, and (R, 3) weights."""
    data, notes = _within_support(task.data, task["family"])
    if data.n_classes < 2:
        advice = tr(
            "Fewer than two classes have points where x ≥ 0; move points there, or try Gaussian."
        )
        return Fit(data, None, Status.TOO_FEW_CLASSES, notes, advice=advice)
    around = Polynomial.around(data.x)
    flat = degenerate.same_means(data, around(data.x)[:, 1:])
    fit_family = _fit_gaussian if task["family"] == "gaussian" else _fit_nonnegative
    result = fit_family(task, data, around, flat)
    return replace(result, notes=notes + result.notes)


def _fit_gaussian(task: Task, data: Data, around: Polynomial, flat: bool) -> Fit:
    """Σ = s²I and λ_k = m_k/s."""
    means = around.origin + data.class_means(data.x - around.origin)
    pooled = np.mean((data.x - means[data.y]) ** 2, keepdims=True)
    variance, singular = degenerate.invertible(pooled, np.mean(around.scale**2, keepdims=True))
    deviation = float(np.sqrt(variance.item()))
    priors = class_priors(data, task.settings)
    densities = Family(priors, "gaussian", means / deviation, deviation * task["scale"])

    # Measured from the data's centre, the posteriors are the same and no digits are lost.
    centre = around.origin / deviation
    basis = Polynomial(origin=centre * densities.scale, scale=np.full(2, densities.scale))
    weights = replace(densities, natural=densities.natural - centre, scale=1.0).weights
    shared_weights = np.append(-0.5 * centre @ centre, centre / densities.scale)
    classifier = posterior_classifier(basis, weights, shared_weights, flat)
    status, notes = degenerate.status_and_notes(flat, singular)
    return GenerativeFit(data, classifier, status, notes, densities=densities)


def _fit_nonnegative(task: Task, data: Data, around: Polynomial, flat: bool) -> Fit:
    """Exponential, with λ_ki = −1/m_ki, or Poisson, with λ_ki = ln m_ki."""
    unit = np.where(around.origin > LEAST_SPREAD, around.origin, 1)
    zero = data.means <= 1e-12 * unit
    means = np.where(zero, degenerate.RIDGE * unit, data.means)
    priors = class_priors(data, task.settings)
    if task["family"] == "exponential":
        densities = Family(priors, "exponential", -1 / means, task["scale"])
    else:
        densities = Family(priors, "poisson", np.log(means), 1.0)

    basis = Polynomial(scale=means.max(axis=0))
    classifier = posterior_classifier(
        basis, basis.from_plotted(densities.weights), np.zeros(3), flat
    )
    status, _ = degenerate.status_and_notes(flat, bool(zero.any()))
    notes = (tr("A zero mean was raised to 10⁻⁶ times the axis's mean."),) if zero.any() else ()
    advice = ""
    if status == Status.SINGULAR:
        advice = tr(
            "A class has a mean of zero, so it was raised a little; move a point off the axis."
        )
    return GenerativeFit(data, classifier, status, notes, advice, nonnegative, densities=densities)


def _within_support(data: Data, family: str) -> tuple[Data, tuple[str, ...]]:
    if family == "gaussian":
        return data, ()
    inside, notes = data.where(nonnegative(data.x)), []
    if left_out := len(data) - len(inside):
        sentence = message("Left out {count} of {total} points, outside x ≥ 0.")
        notes.append(tr(sentence, count=left_out, total=len(data)))
    if family == "poisson" and (moved := np.logical_or(*(inside.x != np.round(inside.x)).T).sum()):
        sentence = message("Rounded {count} of {total} points to whole numbers.")
        notes.append(tr(sentence, count=moved, total=len(inside)))
        inside = replace(inside, x=np.round(inside.x))
    return inside, tuple(notes)


SETTINGS = (
    Choice(
        "family", "Family", "gaussian", "The form of each class's density",
        {"gaussian": "Gaussian, s²I", "exponential": "exponential", "poisson": "Poisson"},
    ),
    Number(
        "scale", "Scale ×", 1.0, "Multiplies the shared scale s while every λ stays as fitted",
        (1e-6, 1e6), slider=(0.25, 4), log=True, applies=when("family", "gaussian", "exponential"),
    ),
)  # fmt: skip

MODEL = Model(
    "exponential-family",
    "Exponential family",
    Approach.GENERATIVE,
    fit,
    Formula(
        "Scores",
        r"a_k = \frac{1}{s}\boldsymbol{\lambda}_k^\mathrm{T}\mathbf{x}"
        r" + \ln g(\boldsymbol{\lambda}_k) + \ln p(\mathcal{C}_k)",
        "4.86",
    ),
    (*SETTINGS, PRIORS, *DECISION_SETTINGS),
)
