"""Naive Bayes on two binary features b_i = [x_i > threshold_i] (PRML §4.2.3).

    p(b | C_k) = Π_i μ_ki^b_i (1 − μ_ki)^(1 − b_i)                        (4.81)
    a_k = Σ_i {b_i ln μ_ki + (1 − b_i) ln(1 − μ_ki)} + ln p(C_k)          (4.82)

μ is (K, 2): how often each bit is 1 in each class.
"""

from dataclasses import dataclass, field

import numpy as np

from linviz.models import degenerate
from linviz.models.data import Array, Ints
from linviz.models.decision import DECISION_SETTINGS
from linviz.models.export import Code, matrix
from linviz.models.features import Basis
from linviz.models.generative import PRIORS, Densities, GenerativeFit, class_priors
from linviz.models.linear import LinearClassifier
from linviz.models.logistic import logistic_link
from linviz.models.model import Approach, Fit, Formula, Model, Status, Task
from linviz.models.settings import LARGEST, Number
from linviz.text import tr

CELLS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])  # (b₁, b₂)
IMPOSSIBLE = -1e200  # stands in for ln 0 where −∞ would turn into NaN


def cell_probabilities(mu: Array) -> Array:
    """(K, 4) p(b | C_k) for each of the CELLS (4.81)."""
    return np.where(CELLS, mu[:, None], 1 - mu[:, None]).prod(axis=2)


def class_weights(mu: Array, priors: Array) -> Array:
    """(K, 3): a_k (4.82), gathered into weights for 1, b₁ and b₂."""
    return np.column_stack([_log(1 - mu).sum(axis=1) + np.log(priors), _log(mu) - _log(1 - mu)])


def fit(task: Task) -> Fit:
    """(N, 2) points → (K, 2) μ, and (R, 3) weights."""
    data, alpha = task.data, task["smoothing"]
    chosen = zip((task["threshold1"], task["threshold2"]), data.x.mean(axis=0), strict=True)
    bits = Bits(np.array([mean if value is None else value for value, mean in chosen]))
    counts = data.class_sums(np.eye(4)[bits.cell(data.x)])
    mu = (counts @ CELLS + alpha) / (data.counts[:, None] + 2 * alpha)
    densities = BitDensities(class_priors(data, task.settings), bits, mu, counts)

    with np.errstate(invalid="ignore"):  # ∞ − ∞, which is exported as null like ∞
        weights = degenerate.one_row_for_two(class_weights(mu, densities.priors))
    weights[np.isnan(weights)] = np.inf
    joint = cell_probabilities(mu) * densities.priors[:, None]
    classifier = CellClassifier(bits, weights, logistic_link(data.n_classes), joint=joint)

    notes: tuple[str, ...] = ()
    if not np.isfinite(weights).all():
        notes += (tr("Without smoothing some weights are infinite; they are exported as null."),)
    if not joint.any(axis=0).all():
        notes += (tr("A cell that is impossible under every class is undefined."),)
    if np.ptp(mu, axis=0).any():
        return GenerativeFit(data, classifier, Status.OK, notes, densities=densities)
    advice = tr(
        "The bits are equally common in every class, so they tell nothing; drag a threshold."
    )
    return GenerativeFit(data, classifier, Status.NO_DIRECTION, notes, advice, densities=densities)


@dataclass(frozen=True, eq=False)
class Bits(Basis):
    thresholds: Array

    @property
    def names(self) -> tuple[str, ...]:
        return ("1", "b1", "b2")

    def __call__(self, x: Array) -> Array:
        return np.column_stack([np.ones(len(x)), x > self.thresholds])

    def cell(self, x: Array) -> Ints:
        return (x > self.thresholds) @ np.array([1, 2])

    def exported(self) -> dict[str, object]:
        return {"thresholds": self.thresholds.tolist()}


@dataclass(frozen=True, eq=False)
class BitDensities(Densities):
    bits: Bits
    mu: Array  # (K, 2) p(b_i = 1 | C_k)
    counts: Array  # (K, 4) points in each cell

    def log_density(self, x: Array) -> Array:
        return _log(cell_probabilities(self.mu))[:, self.bits.cell(x)]


@dataclass(frozen=True, eq=False)
class CellClassifier(LinearClassifier):
    """Scores come from the table, because without smoothing a weight can be infinite."""

    basis: Bits
    joint: Array = field(kw_only=True)  # (K, 4) p(b | C_k) p(C_k)

    def scores(self, x: Array) -> Array:
        table = np.where(self.joint.any(axis=0), _log(self.joint), 0)
        return degenerate.one_row_for_two(table)[:, self.basis.cell(x)]

    def activations(self, x: Array) -> Array:
        return np.clip(self.scores(x), IMPOSSIBLE, -IMPOSSIBLE)

    def doubt(self, x: Array) -> Array:
        undefined, rejected = self.joint.sum(axis=0)[self.basis.cell(x)] == 0, super().doubt(x)
        return np.where(undefined, 1.0, -1.0 if rejected is None else rejected)

    def cuts(self, x: Array) -> Array:
        return (x - self.basis.thresholds).T

    def exported(self) -> dict[str, object]:
        return super().exported() | {"joint": self.joint.tolist()}

    def code(self) -> Code:
        constants = (
            f"THRESHOLDS = {self.basis.thresholds.tolist()!r}",
            "# p(b | class) p(class): a row for each class; b = (0, 0), (1, 0), (0, 1), (1, 1).",
            matrix("JOINT", self.joint),
        )
        impossible = () if self.joint.any(axis=0).all() else ("np.isinf(scores(X)).all(axis=1)",)
        return Code(constants, (_SCORES_CODE,), _POSTERIORS_CODE, undecided=impossible)


_SCORES_CODE = '''def scores(X):
    """ln p(b | class) p(class), where b is the two bits [x > threshold]."""
    bits = np.asarray(X, dtype=float).reshape(-1, 2) > THRESHOLDS
    with np.errstate(divide="ignore"):
        return np.log(JOINT[:, bits @ [1, 2]].T)'''
_POSTERIORS_CODE = (
    "p = np.exp(scores(X))",
    "p[p.sum(axis=1) == 0] = 1  # a cell that is impossible under every class favours none",
    "return p / p.sum(axis=1, keepdims=True)",
)


def _log(p: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log(p)


SETTINGS = (
    *(
        Number(
            f"threshold{i}", f"Threshold {i}", None,
            f"Bit {i} is 1 beyond this; drag it on the plot. auto is the axis's mean",
            (-LARGEST, LARGEST),
        )
        for i in (1, 2)
    ),
    Number(
        "smoothing", "Smoothing α", 1.0, "Imagined extra counts of each bit value in each class",
        (0, 1e12), slider=(0, 10),
    ),
)  # fmt: skip

MODEL = Model(
    "naive-bayes",
    "Naive Bayes",
    Approach.GENERATIVE,
    fit,
    Formula(
        "Class density",
        r"p(\mathbf{b} \mid \mathcal{C}_k) = \prod_i \mu_{ki}^{b_i}(1-\mu_{ki})^{1-b_i}",
        "4.81",
    ),
    (*SETTINGS, PRIORS, *DECISION_SETTINGS),
)
