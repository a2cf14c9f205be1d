"""Least squares for classification (PRML §4.1.3, §4.1.5).

    E_D = ½ Tr{(ΦW − T)ᵀ(ΦW − T)}                                         (4.15)
    W = (ΦᵀΦ)⁻¹ΦᵀT = Φ†T                                                  (4.16)

The book writes X̃ for the design matrix Φ, which is (N, M). The targets T are (N, K), W is (M, K).
"""

from dataclasses import dataclass

import numpy as np

from linviz.jobs import checkpoint
from linviz.models import degenerate
from linviz.models.blocks import blocks
from linviz.models.data import Array, Data, solve
from linviz.models.features import FEATURE_SETTINGS, choose_basis
from linviz.models.linear import LinearClassifier
from linviz.models.model import Approach, Fit, Formula, LinearFit, Model, Task
from linviz.models.multiclass import SCHEMES, multiclass_settings, two_class
from linviz.models.settings import Choice
from linviz.text import tr


def least_squares(phi: Array, targets: Array, ridge: Array | float = 0.0) -> Array:
    """W = (ΦᵀΦ)⁻¹ΦᵀT (4.16). The ridge is zero unless ΦᵀΦ has no inverse."""
    return solve(phi.T @ phi + ridge, phi.T @ targets)


def sum_of_squares(w: Array, phi: Array, targets: Array) -> float:
    """E_D (4.15)."""
    return 0.5 * float(((phi @ w - targets) ** 2).sum())


def fisher_targets(data: Data) -> Array:
    """(N, 1): N/N₁ for the first class and −N/N₂ for the second (§4.1.5)."""
    return (data.signs() * len(data) / data.counts[data.y])[:, None]


def fit(task: Task) -> Fit:
    """(N, 2) points → (K, M) weights; for two classes one row, the first output less the second."""
    data = task.data
    basis = choose_basis(data.x, task.settings)
    phi = basis(data.x)
    checkpoint()
    fisher_coded = task["coding"] == "fisher" and data.n_classes == 2
    targets = fisher_targets(data) if fisher_coded else data.one_hot().T
    checkpoint()

    # Solve with each feature's mean taken out, so that a ridge cannot touch the bias.
    mean = np.append(0, phi[:, 1:].mean(axis=0))
    centred = phi - mean
    checkpoint()
    ridge = _ridge(centred[:, 1:])
    checkpoint()
    w = least_squares(centred, targets, ridge)
    w[0] -= mean @ w

    flat = degenerate.same_means(data, centred[:, 1:])
    outputs = degenerate.without_noise(w.T, flat)
    error = sum(sum_of_squares(outputs.T, phi[part], targets[part]) for part in blocks(len(data)))
    status, notes = degenerate.status_and_notes(flat, singular=bool(ridge.any()))
    if task["coding"] == "fisher" and not fisher_coded:
        notes += (tr("Fisher's coding is for two classes, so one-hot targets were used."),)
    classifier = LinearClassifier(basis, degenerate.one_row_for_two(outputs))
    return LeastSquaresFit(data, classifier, status, notes, outputs=outputs, error=error)


@dataclass(frozen=True, eq=False, kw_only=True)
class LeastSquaresFit(LinearFit):
    outputs: Array  # the scaled weights of each output y_k(x), one in each row
    error: float  # E_D


def _ridge(centred: Array) -> Array:
    """(M, M), from the features other than the constant: zero unless their spread is singular."""
    variances = degenerate.feature_variances(centred)
    singular = degenerate.invertible(centred.T @ centred / len(centred), variances)[1]
    return np.diag(np.append(0, singular * degenerate.RIDGE * len(centred) * variances))


CODING = Choice(
    "coding", "Targets", "one-hot",
    "One-hot targets, or N/N₁ and −N/N₂, which give Fisher's direction",
    {"one-hot": "one-hot", "fisher": "Fisher's coding"},
    applies=lambda values, n_classes: n_classes <= 2 or values["multiclass"] in SCHEMES,
)  # fmt: skip

MODEL = Model(
    "least-squares",
    "Least squares",
    Approach.DISCRIMINANT,
    two_class(fit),
    Formula(
        "Least squares",
        r"\mathbf{W} = (\mathbf{\Phi}^\mathrm{T}\mathbf{\Phi})^{-1}"
        r"\mathbf{\Phi}^\mathrm{T}\mathbf{T}",
        "4.16",
    ),
    (*FEATURE_SETTINGS, *multiclass_settings(outputs="one output each"), CODING),
)
