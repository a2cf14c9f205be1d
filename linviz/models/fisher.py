"""Fisher's linear discriminant (PRML §4.1.4, §4.1.6).

    J(w) = wᵀS_B w / wᵀS_W w      the spread between classes over that within      (4.26)
    w ∝ S_W⁻¹(m₁ − m₂)            the direction with the largest J                 (4.30)

The book has m₂ − m₁. Here, as in every model, w points towards the first class.
"""

from dataclasses import dataclass

import numpy as np

from linviz.jobs import checkpoint
from linviz.models import degenerate
from linviz.models.data import Array, Ints, solve
from linviz.models.features import FEATURE_SETTINGS, Basis, choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.model import Approach, Fit, Formula, LinearFit, Model, Task
from linviz.models.settings import Choice, Number
from linviz.models.threshold import crossing, pooled_crossing
from linviz.text import plural, tr


def fisher_direction(within: Array, m1: Array, m2: Array) -> Array:
    """w ∝ S_W⁻¹(m₁ − m₂) (4.30)."""
    return solve(within, m1 - m2)


def within_scatter(phi: Array, y: Ints, means: Array) -> Array:
    """S_W = Σ_k Σ_n∈k (φ_n − m_k)(φ_n − m_k)ᵀ (4.28, 4.40)."""
    deviations = phi - means[y]
    return deviations.T @ deviations


def between_scatter(means: Array, counts: Ints) -> Array:
    """S_B = Σ_k N_k (m_k − m)(m_k − m)ᵀ (4.46)."""
    offsets = means - counts @ means / counts.sum()
    return (offsets.T * counts) @ offsets


def criterion(axes: Array, within: Array, between: Array) -> float:
    """J = Tr{(WᵀS_W W)⁻¹ WᵀS_B W} (4.51) for axes in rows, which for one axis is (4.26)."""
    return float(np.trace(np.linalg.pinv(axes @ within @ axes.T) @ (axes @ between @ axes.T)))


def discriminant_axes(within: Array, between: Array) -> tuple[Array, Array]:
    """The solutions λ and v of S_B v = λ S_W v, largest λ first, with each v in a row."""
    whiten = np.linalg.inv(np.linalg.cholesky(within))  # dividing S_W out leaves it symmetric
    eigenvalues, vectors = np.linalg.eigh(whiten @ between @ whiten.T)
    return eigenvalues[::-1], (vectors.T @ whiten)[::-1]


def fit(task: Task) -> Fit:
    """(N, 2) points → (1, M) weights with slopes of length 1, or (K, M) for more classes."""
    data = task.data
    basis = choose_basis(data.x, task.settings)
    phi = basis(data.x)[:, 1:]
    means = data.class_means(phi)
    scatter = within_scatter(phi, data.y, means)
    checkpoint()
    variances = degenerate.feature_variances(phi)
    within, singular = degenerate.invertible(scatter, len(data) * variances)
    if degenerate.same_means(data, phi):
        weights = np.column_stack([np.log(data.counts / len(data)), np.zeros_like(means)])
        classifier = LinearClassifier(basis, degenerate.one_row_for_two(weights))
        return LinearFit(data, classifier, *degenerate.status_and_notes(flat=True, singular=False))
    if data.n_classes == 2:
        weights, projection, notes = _one_axis(task, basis, phi, means, within)
    else:
        weights, projection, notes = _several_axes(task, means, within)
    status, ridge_notes = degenerate.status_and_notes(flat=False, singular=singular)
    classifier = LinearClassifier(basis, weights)
    return FisherFit(data, classifier, status, ridge_notes + notes, projection=projection)


@dataclass(frozen=True, eq=False)
class Projection:
    """All in scaled coordinates, without the constant feature."""

    means: Array  # (K, M) m_k
    within: Array  # S_W (4.28, 4.40)
    between: Array  # S_B (4.27, 4.46)
    axes: Array  # (D, M), one direction in each row
    eigenvalues: Array | None = None  # for K > 2
    variances: Array | None = None  # of the two projected classes

    @property
    def criterion(self) -> float:
        return criterion(self.axes, self.within, self.between)


@dataclass(frozen=True, eq=False, kw_only=True)
class FisherFit(LinearFit):
    projection: Projection


Solution = tuple[Array, Projection, tuple[str, ...]]


def _one_axis(task: Task, basis: Basis, phi: Array, means: Array, within: Array) -> Solution:
    gap = means[0] - means[1]
    notes: tuple[str, ...] = ()
    if task["direction"] == "means":
        mean_gap = task.data.class_means(basis.plotted()(task.data.x))
        w = basis.from_plotted(mean_gap[0] - mean_gap[1])[1:]  # w ∝ m₁ − m₂
    elif task["direction"] == "manual" and basis.is_linear:
        angle = np.radians(task["angle"])
        w = basis.from_plotted(np.round([0, np.cos(angle), np.sin(angle)], 15))[1:]  # cos 90° is 0
    else:
        w = fisher_direction(within, means[0], means[1])
        if task["direction"] == "manual":
            notes = (
                tr("An axis can be turned by hand only with linear features; this is Fisher's."),
            )
    length = np.linalg.norm(basis.to_plotted(np.append(0, w))[1:])
    w = w / (length or 1) * (-1 if w @ gap < 0 else 1)  # the first class is on the positive side

    pooled = float(w @ within @ w) / len(phi)
    variances = task.data.class_means((((phi - means[task.data.y]) @ w) ** 2)[:, None])[:, 0]
    threshold = crossing(task.data, means @ w, variances, pooled)
    if threshold is None:
        variances = np.array([pooled, pooled])
        threshold = pooled_crossing(task.data, means @ w, pooled)
        notes += (tr("The threshold uses the pooled variance: the projected Gaussians do not "
                     "cross between their means."),)  # fmt: skip
    projection = Projection(means, within, np.outer(gap, gap), w[None, :], variances=variances)
    return degenerate.without_noise(np.append(-threshold, w)[None, :]), projection, notes


def _several_axes(task: Task, means: Array, within: Array) -> Solution:
    data = task.data
    between = between_scatter(means, data.counts)
    eigenvalues, axes = discriminant_axes(within, between)
    most = min(data.n_classes - 1, len(within))
    axes = axes[: min(task["dimensions"] or most, most)]

    # Along these axes the shared covariance is I/N, so the Gaussian classifier (4.68) is simple.
    centres = means @ axes.T
    slopes = len(data) * centres @ axes
    biases = -0.5 * len(data) * (centres**2).sum(axis=1) + np.log(data.counts / len(data))
    weights = degenerate.without_noise(np.column_stack([biases, slopes]))

    notes = []
    if (task["dimensions"] or 0) > most:
        notes.append(
            plural(
                "At most {count} axis exists here, so {count} was kept.",
                "At most {count} axes exist here, so {count} were kept.",
                most,
            )
        )
    if task["direction"] != "fisher":
        notes.append(tr("Other directions are for two classes, so Fisher's axes were used."))
    eigenvalues = np.maximum(eigenvalues[:most], 0)
    return weights, Projection(means, within, between, axes, eigenvalues), tuple(notes)


SETTINGS = (
    Choice(
        "direction", "Direction", "fisher", "The axis that the points are projected on",
        {"fisher": "Fisher's", "means": "between the means", "manual": "turned by hand"},
        applies=lambda values, n_classes: n_classes <= 2,
    ),
    Number(
        "angle", "Angle °", 0.0, "The axis's angle from x₁, in degrees; or drag the axis round",
        (-360, 360), slider=(0, 180),
        applies=lambda values, n_classes: n_classes <= 2 and values["direction"] == "manual",
    ),
    Number(
        "dimensions", "Axes kept", None, "How many discriminant axes to keep; auto keeps all",
        (1, 15), slider=(1, 4), whole=True, applies=lambda values, n_classes: n_classes > 2,
    ),
)  # fmt: skip
ORDER_OF_MEANS = "The book has m₂ − m₁; here it is reversed, so w points to the first class."

MODEL = Model(
    "fisher",
    "Fisher",
    Approach.DISCRIMINANT,
    fit,
    Formula(
        "Fisher's direction",
        r"\mathbf{w} \propto \mathbf{S}_\mathrm{W}^{-1}(\mathbf{m}_1 - \mathbf{m}_2)",
        "4.30",
        ORDER_OF_MEANS,
    ),
    (*FEATURE_SETTINGS, *SETTINGS),
)
