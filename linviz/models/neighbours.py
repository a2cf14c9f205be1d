"""K nearest neighbours (PRML §2.5.2).

    p(C_j | x) = k_j / k      where k_j of the k training points nearest x are in C_j   (2.256)

Nothing is fitted and there are no weights: the points are the model. nearest.py finds them.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from linviz.models.blocks import BLOCK, blocks
from linviz.models.classifier import Classifier
from linviz.models.data import Array, Data, Ints
from linviz.models.decision import DECISION_SETTINGS, TINY
from linviz.models.export import Code, matrix
from linviz.models.model import Approach, Fit, Formula, Model, Task
from linviz.models.nearest import nearest
from linviz.models.settings import Number
from linviz.text import tr


def shares(labels: Ints, n_classes: int) -> Array:
    """(N, k) classes of each place's neighbours → (K, N) k_j / k (2.256)."""
    n, k = labels.shape
    cells = labels * n + np.arange(n)[:, None]
    return np.bincount(cells.ravel(), minlength=n_classes * n).reshape(n_classes, n) / k


def fit(task: Task) -> Fit:
    data, k = task.data, min(task["k"], len(task.data))
    note = tr("There are only {k:,} points, so k was lowered to {k:,}.", k=k)
    return Fit(data, Neighbours(data, k), notes=(note,) if k < task["k"] else ())


@dataclass(frozen=True, eq=False)
class Neighbours(Classifier):
    data: Data
    k: int

    @property
    def n_classes(self) -> int:
        return self.data.n_classes

    @property
    def has_posteriors(self) -> bool:
        return True

    @property
    def has_jumps(self) -> bool:
        return True

    def posteriors(self, x: Array) -> Array:
        return self._poll(x)[0].copy()

    def scores(self, x: Array) -> Array:
        """The shares; for two classes, the first less the second."""
        p = self.posteriors(x)
        return p[:1] - p[1:] if len(p) == 2 else p

    # Both of these are scaled by the room before a neighbour changes. That makes them continuous,
    # so that a contour finds the boundary between the samples, and not a staircase.

    def preferences(self, x: Array) -> Array:
        p, room = self._poll(x)
        loss = self.rule.loss
        chosen = p.argmax(axis=0) if loss is None else (p.T @ loss).argmin(axis=1)
        return (chosen == np.arange(len(p))[:, None]) * (room + TINY)

    def doubt(self, x: Array) -> Array | None:
        if not self.rule.reject:
            return None
        p, room = self._poll(x)
        return np.where(self.rule.doubt(np.log(np.maximum(p, TINY))) > 0, 1, -1) * (room + TINY)

    def exported(self) -> dict[str, object]:
        return {"k": self.k, "points": self.data.x.tolist(), "point_classes": self.data.y.tolist()}

    def code(self) -> Code:
        constants = (
            f"K = {self.k}",
            matrix("POINTS", self.data.x),
            f"POINT_CLASSES = np.array({self.data.y.tolist()!r})  # positions in CLASSES",
        )
        return Code(constants, (_SCORES,), ("return scores(X)",))

    def _poll(self, x: Array) -> tuple[Array, Array]:
        if x.flags.writeable:
            return _poll(self.data, self.k, x)
        return _remembered_poll(self.data, self.k, _Same(x))


def _poll(data: Data, k: int, x: Array) -> tuple[Array, Array]:
    """The (K, N) shares, and the (N,) room before they can change."""
    p, room = np.empty((data.n_classes, len(x))), np.empty(len(x))
    for block in blocks(len(x), min(BLOCK, 8 * BLOCK // k + 1)):
        found, room[block] = nearest(data, x[block], k)
        p[:, block] = shares(data.y[found], data.n_classes)
    return p, room


@dataclass(frozen=True)
class _Same:
    """A read-only array as a key."""

    array: Array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.array is self.array

    def __hash__(self) -> int:
        return id(self.array)


@lru_cache(maxsize=4)  # a picture asks about one grid for its boundary, and again for its shading
def _remembered_poll(data: Data, k: int, x: _Same) -> tuple[Array, Array]:
    return _poll(data, k, x.array)


_SCORES = '''def scores(X):
    """Each class's share of the K nearest points. Of two as near, the earlier counts."""
    X = np.asarray(X, dtype=float).reshape(-1, 2)
    shares = np.empty((len(X), len(CLASSES)))
    for row, x in enumerate(X):
        nearest = np.argsort(np.sqrt(((POINTS - x) ** 2).sum(axis=1)), kind="stable")[:K]
        shares[row] = np.bincount(POINT_CLASSES[nearest], minlength=len(CLASSES)) / K
    return shares'''

K = Number(
    "k", "Neighbours k", 5, "How many of the nearest points have a say",
    (1, 100_000), slider=(1, 50), whole=True,
)  # fmt: skip

MODEL = Model(
    "neighbours",
    "Nearest neighbours",
    Approach.CONTRAST,
    fit,
    Formula(
        "Posterior",
        r"p(\mathcal{C}_j \mid \mathbf{x}) = k_j / k",
        "2.256",
        "Each class's share of the k nearest points (kNN).",
    ),
    (K, *DECISION_SETTINGS),
)
