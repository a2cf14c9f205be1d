"""The distribution that the points came from, and the errors that only it can tell (PRML §1.5.1).

    p(mistake) = Σ_k p(C_k) ∫ [x is not put in C_k] p(x | C_k) dx         (1.78)

No classifier has a smaller one than Bayes's, which takes the largest p(x | C_k) p(C_k). Each
integral is the mean over an evenly spread sample of its class, so it is the same on every run.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from linviz.caching import cached
from linviz.models.blocks import blocks, blockwise
from linviz.models.classifier import Classifier
from linviz.models.data import Array, Ints
from linviz.models.export import Code

Matrix = tuple[tuple[float, float], tuple[float, float]]

MOST_CENTRES = 240  # along a ring or an arc
ROUGH = 4096  # points, which give an error to within about 0.005


def circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


# For t spread evenly from 0 to 1, the (N, 2) places about which a class scatters.
SHAPES: dict[str, Callable[[Array], Array]] = {
    "gaussian": lambda t: np.outer(t, [0, 0]),
    "pair": lambda t: np.outer(np.where(t < 0.5, -1, 1), [1.0, 0]),
    "outliers": lambda t: np.outer(t >= 0.8, [1.0, 0]),
    "ring": lambda t: circle(2 * np.pi * t),
    "arc": lambda t: circle(np.pi * t),
    "folded": lambda t: np.outer(np.ones_like(t), [1.0, 0]),  # and see `_mirrored`
}
_CENTRES = {"gaussian": 1, "folded": 1, "pair": 2, "outliers": 5}


@dataclass(frozen=True)
class Source:
    """Where one class's points come from: x = mean + reach · place + Gaussian scatter."""

    mean: tuple[float, float]
    covariance: Matrix  # of the scatter
    prior: float = 1.0  # only the ratios between the classes matter
    shape: str = "gaussian"
    reach: Matrix = ((1.0, 0.0), (0.0, 1.0))

    @staticmethod
    def of(
        mean: Any, covariance: Any, prior: float, shape: str = "gaussian", reach: Any = None
    ) -> "Source":
        """From arrays."""
        x, y = map(float, mean)
        (a, b), (_, d) = np.array(covariance, float).tolist()
        (p, q), (r, s) = np.array(np.eye(2) if reach is None else reach, float).tolist()
        return Source((x, y), ((a, b), (b, d)), float(prior), shape, ((p, q), (r, s)))

    def in_units(self, origin: Array, scale: Array) -> "Source":
        """The same source of (x − origin) / scale."""
        reach = None if self.shape == "gaussian" else self.reach / scale[:, None]
        covariance = self.covariance / np.outer(scale, scale)
        return Source.of((self.mean - origin) / scale, covariance, self.prior, self.shape, reach)

    def points(self, t: Array, scatter: Array) -> Array:
        """From (N,) numbers between 0 and 1, and (N, 2) standard normal ones."""
        x = self._places(t) + scatter @ self._root.T
        if self.shape == "folded":
            x = np.where(self._depth(x)[:, None] < 0, self._mirrored(x), x)
        return x + self.mean

    def log_density(self, x: Array) -> Array:
        """(N,) ln p(x | C_k)."""
        x = x - self.mean
        if self.shape != "folded":
            return self._scattered(x)
        # Past the fold there is nothing. Falling steeply, it leaves a boundary to draw in a gap.
        past = np.minimum(self._depth(x), 0)
        return np.logaddexp(self._scattered(x), self._scattered(self._mirrored(x))) + 1e6 * past

    @cached
    def _root(self) -> Array:
        return np.asarray(np.linalg.cholesky(self.covariance), dtype=float)

    @cached
    def _whitening(self) -> Array:
        (a, _), (b, c) = self._root
        return np.array([[1 / a, 0], [-b / a / c, 1 / c]])

    def _places(self, t: Array) -> Array:
        return SHAPES[self.shape](t) @ np.transpose(self.reach)

    @cached
    def _centres(self) -> Array:
        """Whitened. Along a curve they are half a standard deviation apart, which is smooth."""
        radius = np.abs(self._whitening @ self.reach).sum(axis=1).max()
        count = _CENTRES.get(self.shape) or int(min(16 + 13 * radius, MOST_CENTRES))
        count //= 2 if self.shape == "arc" else 1
        return self._places((np.arange(count) + 0.5) / count) @ self._whitening.T

    def _scattered(self, x: Array) -> Array:
        z1, z2 = self._whitening @ x.T
        exponents = -0.5 * ((z1 - self._centres[:, :1]) ** 2 + (z2 - self._centres[:, 1:]) ** 2)
        largest = exponents.max(axis=0)
        if len(exponents) > 1:
            largest += np.log(np.exp(np.maximum(exponents - largest, -50)).mean(axis=0))
        return largest - np.log(2 * np.pi) - np.log(self._root.diagonal()).sum()

    def _depth(self, x: Array) -> Array:
        """Positive on the side of the fold that has the points."""
        return x @ np.linalg.inv(self.reach)[0]

    def _mirrored(self, x: Array) -> Array:
        return x - 2 * np.outer(self._depth(x), np.transpose(self.reach)[0])


Truth = tuple[Source, ...]  # one for each class of the scene


def priors(truth: Truth) -> Array:
    shares = np.array([source.prior for source in truth])
    return shares / shares.sum()


def classes_of(truth: Truth) -> list[int]:
    """Those that have any points at all."""
    return [k for k, source in enumerate(truth) if source.prior > 0]


@dataclass(frozen=True, eq=False)
class Bayes(Classifier):
    """The best classifier there is. It chooses among `classes_of` the truth."""

    truth: Truth

    @property
    def n_classes(self) -> int:
        return len(classes_of(self.truth))

    @blockwise
    def log_joint(self, x: Array) -> Array:
        """(K, N) ln p(x | C_k) p(C_k)."""
        shares = priors(self.truth)
        return np.array(
            [self.truth[k].log_density(x) + np.log(shares[k]) for k in classes_of(self.truth)]
        )

    def scores(self, x: Array) -> Array:
        a = self.log_joint(x)
        return a[:1] - a[1:] if len(a) == 2 else a

    def code(self) -> Code:
        raise NotImplementedError("The truth is not fitted, so it is never exported.")


def true_error(truth: Truth, classifier: Classifier, classes: tuple[int, ...], size: int) -> float:
    """(1.78) from `size` points. `classes` are the classifier's; no decision is a mistake too."""
    right = 0.0
    for position, k in enumerate(classes):
        if (prior := priors(truth)[k]) > 0:
            x = _even_sample(replace(truth[k], prior=1), max(round(size * prior), 256))
            with np.errstate(all="ignore"):  # a truth may lie far beyond the points
                hits = sum((classifier.labels(x[b]) == position).sum() for b in blocks(len(x)))
            right += prior * hits / len(x)
    return max(float(1 - right), 0.0)


def enough_for(n_points: int) -> int:
    """The size that gives an error to within 0.002. More points can make a longer boundary."""
    return 2**16 if n_points <= 400 else 2**17 if n_points <= 2000 else 2**19


@lru_cache(maxsize=16)
def bayes_error(truth: Truth, size: int = enough_for(0)) -> float:
    return true_error(truth, Bayes(truth), tuple(classes_of(truth)), size)


def fresh_sample(truth: Truth, size: int, random: np.random.Generator) -> tuple[Array, Ints]:
    """Points and labels. The classes take turns, each with its prior's share, and at least one."""
    shares = priors(truth)
    counts = np.maximum(np.diff(np.round(size * shares.cumsum()), prepend=0), shares > 0)
    while counts.sum() > size and counts.max() > 1:
        counts[counts.argmax()] -= 1
    labels = np.repeat(np.arange(len(truth)), counts.astype(np.int64))
    turns = (np.arange(len(labels)) - (counts.cumsum() - counts)[labels]) / counts[labels]
    labels, x = labels[np.argsort(turns, kind="stable")], np.empty((len(labels), 2))
    for k in classes_of(truth):
        count = int(counts[k])
        x[labels == k] = truth[k].points(random.random(count), random.standard_normal((count, 2)))
    return x, labels


@lru_cache(maxsize=48)
def _even_sample(source: Source, size: int) -> Array:
    """A lattice that fills the unit cube, turned into normal scatter by Box and Muller's rule."""
    n = np.arange(size) + 0.5
    is_plain = source.shape in ("gaussian", "folded")  # which leave the third side unused
    angle, t = np.outer([0.6180339887, 0] if is_plain else [0.7548776662, 0.5698402910], n) % 1
    return source.points(t, np.sqrt(-2 * np.log(n / size))[:, None] * circle(2 * np.pi * angle))
