"""Seeded point sets. Each generator gets the labels and returns their points."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from linviz.models.data import Array, Ints
from linviz.models.settings import Number
from linviz.scene.limits import MAX_POINTS
from linviz.scene.scene import Scene

SIZE = Number(
    "size", "Points", 60, "How many points a generated set has",
    (4, MAX_POINTS), slider=(4, 10_000), log=True, whole=True,
)  # fmt: skip
NOISE = Number(
    "noise", "Noise", 1.0, "How far a generated set's points scatter", (0, 10), slider=(0, 3)
)


@dataclass(frozen=True)
class Dataset:
    title: str
    place: Callable[[Ints, Array, Generator], Array]  # labels, standard scatter × noise, generator
    n_classes: int | None = 2  # None takes as many as the scene has


def _circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _side(y: Ints) -> Array:
    return np.where(y == 0, 1.0, -1.0)[:, None]


def _blobs(y: Ints, scatter: Array, random: Generator) -> Array:
    n_classes = y.max() + 1
    radius = max(2.0, 0.55 * n_classes)
    return radius * _circle(2.6 - 2 * np.pi * y / n_classes) + 0.9 * scatter


def _separable(y: Ints, scatter: Array, random: Generator) -> Array:
    across = _side(y) * (0.3 + np.abs(1 + 0.8 * scatter[:, :1]))  # never crosses the gap
    return across * [0.6, 0.8] + (0.4 + 1.3 * scatter[:, 1:]) * [0.8, -0.6] + [0.3, 0.4]


def _overlapping(y: Ints, scatter: Array, random: Generator) -> Array:
    return _side(y) * [-0.9, 0.5] + 1.1 * scatter


def _elongated(y: Ints, scatter: Array, random: Generator) -> Array:
    return _side(y) * [-1.4, 0] + scatter @ [[1.5, 1.2], [-0.2, 0.25]]


def _outliers(y: Ints, scatter: Array, random: Generator) -> Array:
    far = (y == 1) & (np.cumsum(y) % 5 == 0)
    return np.where(far[:, None], [8, -8], _side(y) * [-1, 1]) + scatter @ [
        [0.7, 0.5],
        [-0.3, 0.35],
    ]


def _in_a_row(y: Ints, scatter: Array, random: Generator) -> Array:
    return (y[:, None] - 1) * [2.8, 2.0] + scatter @ [[0.45, -0.6], [0.4, 0.3]]


def _xor(y: Ints, scatter: Array, random: Generator) -> Array:
    flip = 1 - 2 * (np.arange(len(y)) // 2 % 2)
    return 2 * np.column_stack([flip, flip * _side(y)[:, 0]]) + 0.6 * scatter


def _rings(y: Ints, scatter: Array, random: Generator) -> Array:
    return (1 + 2 * y[:, None]) * _circle(random.uniform(0, 2 * np.pi, len(y))) + 0.3 * scatter


def _moons(y: Ints, scatter: Array, random: Generator) -> Array:
    arc = 2.4 * _circle(random.uniform(0, np.pi, len(y))) - [1.2, 0.6]
    return _side(y) * arc + 0.25 * scatter


DATASETS = {
    "blobs": Dataset("Blobs", _blobs, None),
    "separable": Dataset("Separable", _separable),
    "overlapping": Dataset("Overlapping", _overlapping),
    "elongated": Dataset("Elongated", _elongated),
    "outliers": Dataset("Outliers", _outliers),
    "three-in-a-row": Dataset("Three in a row", _in_a_row, 3),
    "xor": Dataset("XOR", _xor),
    "rings": Dataset("Rings", _rings),
    "moons": Dataset("Moons", _moons),
}


def generate(
    name: str, size: int = 60, noise: float = 1.0, seed: int = 0, n_classes: int = 3
) -> Scene:
    dataset, random = DATASETS[name], np.random.default_rng(seed)
    n_classes = dataset.n_classes or n_classes
    labels = np.arange(max(size, n_classes)) % n_classes
    points = dataset.place(labels, noise * random.standard_normal((len(labels), 2)), random)
    decimals = 2 if size <= 200 else 5  # short numbers make the perceptron's sums readable
    return Scene.of(
        points.round(decimals) + 0.0, labels, [f"Class {k + 1}" for k in range(n_classes)]
    )
