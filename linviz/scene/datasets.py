"""Seeded point sets. Each generator gets the labels and returns their points.

Beside each stands the distribution that it draws from, for a noise s, a class k and K classes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from linviz.models.data import Array, Ints
from linviz.models.settings import Number
from linviz.models.truth import Source, Truth, circle, fresh_sample
from linviz.scene.limits import MAX_POINTS, bounded
from linviz.scene.scene import FROM_TRUTH, Scene
from linviz.text import tr, translating

SIZE = Number(
    "size", "Points", 60, "How many points a generated set has",
    (4, MAX_POINTS), slider=(4, 10_000), log=True, whole=True,
)  # fmt: skip
NOISE = Number(
    "noise", "Noise", 1.0, "How far a generated set's points scatter", (0, 10), slider=(0, 3),
    applies=lambda values, n_classes: values.get("dataset") != FROM_TRUTH,
)  # fmt: skip
LEAST_NOISE = 0.002  # of a truth, which must have a density


@translating("title")
@dataclass(frozen=True)
class Dataset:
    title: str
    place: Callable[[Ints, Array, Generator], Array]  # labels, standard scatter × noise, generator
    source: Callable[[float, int, int], Source]
    n_classes: int | None = 2  # None takes as many as the scene has


def _side(y: Ints) -> Array:
    return np.where(y == 0, 1.0, -1.0)[:, None]


def _source(
    mean: Any, scatter: Any, n_classes: int = 2, shape: str = "gaussian", reach: Any = None
) -> Source:
    """`scatter` multiplies standard normal rows, as in the generators."""
    root = scatter * np.eye(2) if np.ndim(scatter) == 0 else np.array(scatter)
    return Source.of(np.ravel(mean), root.T @ root, 1 / n_classes, shape, reach)


def _blobs(y: Ints, scatter: Array, random: Generator) -> Array:
    n_classes = y.max() + 1
    radius = max(2.0, 0.55 * n_classes)
    return radius * circle(2.6 - 2 * np.pi * y / n_classes) + 0.9 * scatter


def _blob_source(s: float, k: int, n: int) -> Source:
    return _source(max(2.0, 0.55 * n) * circle(np.array([2.6 - 2 * np.pi * k / n])), 0.9 * s, n)


def _separable(y: Ints, scatter: Array, random: Generator) -> Array:
    across = _side(y) * (0.3 + np.abs(1 + 0.8 * scatter[:, :1]))  # never crosses the gap
    return across * [0.6, 0.8] + (0.4 + 1.3 * scatter[:, 1:]) * [0.8, -0.6] + [0.3, 0.4]


def _separable_source(s: float, k: int, n: int) -> Source:
    axes = np.array([[0.6, 0.8], [0.8, -0.6]]) * [[1 - 2 * k], [1]]
    edge = np.array([0.3, 0.4]) @ axes + [0.3, 0.4]
    return _source(edge, s * axes * [[0.8], [1.3]], 2, "folded", axes.T)


def _overlapping(y: Ints, scatter: Array, random: Generator) -> Array:
    return _side(y) * [-0.9, 0.5] + 1.1 * scatter


def _overlapping_source(s: float, k: int, n: int) -> Source:
    return _source((1 - 2 * k) * np.array([-0.9, 0.5]), 1.1 * s)


def _elongated(y: Ints, scatter: Array, random: Generator) -> Array:
    return _side(y) * [-1.4, 0] + scatter @ [[1.5, 1.2], [-0.2, 0.25]]


def _elongated_source(s: float, k: int, n: int) -> Source:
    return _source([-1.4 * (1 - 2 * k), 0], s * np.array([[1.5, 1.2], [-0.2, 0.25]]))


def _outliers(y: Ints, scatter: Array, random: Generator) -> Array:
    far = (y == 1) & (np.cumsum(y) % 5 == 0)
    centres = np.where(far[:, None], [8, -8], _side(y) * [-1, 1])
    return centres + scatter @ [[0.7, 0.5], [-0.3, 0.35]]


def _outliers_source(s: float, k: int, n: int) -> Source:
    scatter = s * np.array([[0.7, 0.5], [-0.3, 0.35]])
    if k == 0:
        return _source([-1, 1], scatter)
    return _source([1, -1], scatter, 2, "outliers", [[7, 0], [-7, 1]])


def _in_a_row(y: Ints, scatter: Array, random: Generator) -> Array:
    return (y[:, None] - 1) * [2.8, 2.0] + scatter @ [[0.45, -0.6], [0.4, 0.3]]


def _in_a_row_source(s: float, k: int, n: int) -> Source:
    return _source([2.8 * (k - 1), 2.0 * (k - 1)], s * np.array([[0.45, -0.6], [0.4, 0.3]]), 3)


def _xor(y: Ints, scatter: Array, random: Generator) -> Array:
    flip = 1 - 2 * (np.arange(len(y)) // 2 % 2)
    return 2 * np.column_stack([flip, flip * _side(y)[:, 0]]) + 0.6 * scatter


def _xor_source(s: float, k: int, n: int) -> Source:
    return _source([0, 0], 0.6 * s, 2, "pair", [[2, 0], [2 - 4 * k, 1]])


def _rings(y: Ints, scatter: Array, random: Generator) -> Array:
    return (1 + 2 * y[:, None]) * circle(random.uniform(0, 2 * np.pi, len(y))) + 0.3 * scatter


def _ring_source(s: float, k: int, n: int) -> Source:
    return _source([0, 0], 0.3 * s, 2, "ring", (1 + 2 * k) * np.eye(2))


def _moons(y: Ints, scatter: Array, random: Generator) -> Array:
    arc = 2.4 * circle(random.uniform(0, np.pi, len(y))) - [1.2, 0.6]
    return _side(y) * arc + 0.25 * scatter


def _moon_source(s: float, k: int, n: int) -> Source:
    side = 1 - 2 * k
    return _source([-1.2 * side, -0.6 * side], 0.25 * s, 2, "arc", 2.4 * side * np.eye(2))


DATASETS = {
    "blobs": Dataset("Blobs", _blobs, _blob_source, None),
    "separable": Dataset("Separable", _separable, _separable_source),
    "overlapping": Dataset("Overlapping", _overlapping, _overlapping_source),
    "elongated": Dataset("Elongated", _elongated, _elongated_source),
    "outliers": Dataset("Outliers", _outliers, _outliers_source),
    "three-in-a-row": Dataset("Three in a row", _in_a_row, _in_a_row_source, 3),
    "xor": Dataset("XOR", _xor, _xor_source),
    "rings": Dataset("Rings", _rings, _ring_source),
    "moons": Dataset("Moons", _moons, _moon_source),
}


def generate(
    name: str, size: int = 60, noise: float = 1.0, seed: int = 0, n_classes: int = 3
) -> Scene:
    dataset, random = DATASETS[name], np.random.default_rng(seed)
    n_classes = dataset.n_classes or n_classes
    labels = np.arange(max(size, n_classes)) % n_classes
    points = dataset.place(labels, noise * random.standard_normal((len(labels), 2)), random)
    truth = tuple(dataset.source(max(noise, LEAST_NOISE), k, n_classes) for k in range(n_classes))
    return _scene(points, labels, truth, unit=1)


def sample(truth: Truth, size: int, seed: int) -> Scene:
    points, labels = fresh_sample(truth, size, np.random.default_rng(seed))
    least = min(np.diagonal(source.covariance).min() for source in truth) ** 0.5
    return _scene(bounded(points), labels, truth, 3 * least)


def _scene(points: Array, labels: Ints, truth: Truth, unit: float) -> Scene:
    """Short numbers make the perceptron's sums readable. `unit` is a length that must not blur."""
    decimals = (2 if len(points) <= 200 else 5) + max(0, -int(np.floor(np.log10(unit))))
    names = [tr("Class {number}", number=k + 1) for k in range(len(truth))]
    return replace(Scene.of(points.round(decimals) + 0.0, labels, names), shared={"truth": truth})
