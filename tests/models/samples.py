"""Points, settings and shortcuts that the tests of the models share."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from linviz.models import MODELS
from linviz.models.guessing import GuessedRows
from linviz.models.settings import (
    Choice,
    ClassMatrix,
    ClassPair,
    Number,
    Picks,
    Rows,
    Setting,
    Shares,
    Toggle,
)
from linviz.scene import edits
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.truth import TruthSetting

Sample = tuple[np.ndarray, np.ndarray]  # (N, 2) points and their (N,) class numbers
Settings = dict[str, Any]

NAMES = "ABCDEFGHIJKLMNOP"
S = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])


def classes(*groups: Any) -> Sample:
    """One group of points for each class."""
    arrays = [np.reshape(group, (-1, 2)).astype(float) for group in groups]
    return np.vstack(arrays), np.repeat(np.arange(len(arrays)), [len(a) for a in arrays])


def square(x1: float, x2: float = 0) -> np.ndarray:
    return S + np.array([x1, x2])


BASE = classes(S, square(4))
XOR = classes([(1, 1), (-1, -1)], [(1, -1), (-1, 1)])


def blobs(n_classes: int = 2, seed: int = 0, size: int = 30, radius: float = 1.0) -> Sample:
    """Shuffled classes of unequal size and shape, off the origin. By default they overlap."""
    random = np.random.default_rng(seed)
    groups = []
    for k in range(n_classes):
        angle = 0.5 + 2 * np.pi * k / n_classes
        centre = radius * np.array([np.cos(angle), np.sin(angle)]) + [1.5, -0.5]
        shape = np.diag([1.3, 1.0]) + random.uniform(-0.35, 0.35, (2, 2))
        groups.append(centre + random.standard_normal((size + size * (k % 3) // 4, 2)) @ shape)
    x, y = classes(*groups)
    order = random.permutation(len(y))
    return x[order], y[order]


def counts_sample(n_classes: int = 2) -> Sample:
    """Whole numbers of 0 or more, which every family supports."""
    random = np.random.default_rng(1)
    return classes(*(random.poisson([2 + 2 * k, 7 - k], (20 + 5 * k, 2)) for k in range(n_classes)))


PROBES = np.random.default_rng(7).uniform(-3, 4, (40, 2))


def scene_of(model: str, sample: Sample, **settings: Any) -> Scene:
    x, y = sample
    scene = Scene.of(x, y, NAMES[: y.max(initial=1) + 1])
    return edits.change_settings(edits.choose_model(scene, 0, model), 0, settings)


def fitted(model: str, sample: Sample, **settings: Any) -> Outcome:
    return fit_pane(scene_of(model, sample, **settings))


def design(x: np.ndarray, features: str = "linear") -> np.ndarray:
    """Φ, written out."""
    a, b = x.T
    columns = {
        "linear": [],
        "product": [a * b],
        "quadratic": [a * a, a * b, b * b],
        "cubic": [a * a, a * b, b * b, a**3, a * a * b, a * b * b, b**3],
    }
    if features == "rbf":
        bumps = [np.exp(-((x - c) ** 2).sum(axis=1) / (2 * WIDTH**2)) for c in CENTRES]
        return np.column_stack([np.ones(len(x)), *bumps])
    return np.column_stack([np.ones(len(x)), a, b, *columns[features]])


CENTRES, WIDTH = [[0.0, -1], [2.5, 0], [1, 1]], 1.5
FEATURES = ("linear", "product", "quadratic", "cubic", "rbf")


def with_features(features: str) -> Settings:
    """The settings that give the same Φ as `design`."""
    return {"features": features} | (
        {"centres": CENTRES, "width": WIDTH} if features == "rbf" else {}
    )


def table(name: str, skip: int = 0, delimiter: str | None = None) -> tuple[np.ndarray, np.ndarray]:
    """A published data set that is kept beside the repository, not in it."""
    path = Path(__file__).resolve().parents[3] / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not here")
    rows = np.loadtxt(path, skiprows=skip, delimiter=delimiter)
    return rows[:, :2], rows[:, 2].astype(int)


# Variants of every model, derived from its declared settings

LONG_RUNS = ("max_steps", "max_updates")


def short_runs(model: str, steps: int = 25) -> Settings:
    return {setting.key: steps for setting in MODELS[model].settings if setting.key in LONG_RUNS}


def gaussian_truth(n_classes: int) -> list[Settings]:
    """Round classes of unit spread, two apart along x₁."""
    return [{"mean": [2 * k, 0], "covariance": [[1, 0], [0, 1]]} for k in range(n_classes)]


def other_values(setting: Setting, n_classes: int, extreme: bool = False) -> list[Any]:
    """Values besides the default: ordinary ones, or the ends of what may be typed."""
    match setting:
        case Choice():
            return [] if extreme else [key for key in setting.options if key != setting.default]
        case Toggle():
            return [] if extreme else [not setting.default]
        case Number() if extreme:
            return list(setting.limits[: 1 if setting.key in LONG_RUNS else 2])
        case Number():
            low, high = setting.slider or (0, 1)
            value = low**0.4 * high**0.6 if setting.log else 0.4 * low + 0.6 * high
            zero = [0] if setting.limits[0] == 0 != setting.default else []
            return [round(value) if setting.whole else value, *zero]
        case Picks():
            return [[(1, 1e100), (1e100, 1)]] if extreme else [[(1, 3), (2, 2)]]
        case TruthSetting():
            return [] if extreme else [gaussian_truth(n_classes)]
        case GuessedRows(most=1):
            return [[[1e100] * 4], [[0, 0, 1e-300, 0]]] if extreme else [[[1, -0.5, 2, 0.7]]]
        case GuessedRows():
            rows = np.array([[k + 1, k, -k, 2, 0.5, 1 + k] for k in range(n_classes)])
            return [rows * 0, rows * 1e98, rows * [1, 1, 1, 1, 9, 1]] if extreme else [rows]
        case Rows():
            row = np.array([0.5, -1, 2][: len(setting.columns)])
            return [[row * 5e99], [row * 1e-300], [row * 0] * 2] if extreme else [[row, row[::-1]]]
        case Shares():
            return [[1e100] + [1e-100] * (n_classes - 1) if extreme else range(1, n_classes + 1)]
        case ClassMatrix():
            loss = (1 - np.eye(n_classes)) * np.arange(1, n_classes + 1)
            return [loss * 0, np.minimum(loss, 1) * 1e100] if extreme else [loss]
        case ClassPair():
            return [] if extreme else [(NAMES[n_classes - 1], NAMES[0])]
    raise TypeError(f"No sample values for a {type(setting).__name__}")


def variants(model: str, n_classes: int, extreme: bool = False) -> Iterator[Settings]:
    """The defaults, then each other value of each setting, with whatever choice reveals it."""
    declared = MODELS[model].settings
    defaults = {setting.key: setting.default for setting in declared}
    choices = [
        {setting.key: option}
        for setting in declared
        if isinstance(setting, Choice)
        for option in other_values(setting, n_classes)
    ]
    if not extreme:
        yield short_runs(model)
    for setting in declared:
        if setting.applies(defaults, n_classes):
            contexts = [{}]
        else:
            contexts = [c for c in choices if setting.applies(defaults | c, n_classes)]
        if setting.key == "centres":  # set by dragging, so no choice reveals it
            contexts = [{"features": "rbf"}]
        for context in contexts or [{}]:
            for value in other_values(setting, n_classes, extreme):
                yield short_runs(model) | context | {setting.key: value}


def mixtures(model: str, n_classes: int, random: np.random.Generator, extreme: bool) -> Settings:
    """Several settings changed at once."""
    settings: Settings = {}
    for setting in MODELS[model].settings:
        values = other_values(setting, n_classes)
        values += other_values(setting, n_classes, extreme=True) if extreme else []
        if random.random() < 0.55:
            settings[setting.key] = values[random.integers(len(values))]
    return settings | short_runs(model)


def _awkward() -> dict[str, Sample]:
    x, y = blobs(3, size=5)
    line = np.arange(6)[:, None] * [0.1, 0.3]
    return {
        "none": classes([]),
        "one point": classes([(1, 2)]),
        "one class": classes([], S),
        "a point each": classes([(0, 0)], [(2, 1)]),
        "three lone points": classes([(0, 0)], [(2, 1)], [(1, 3)]),
        "collinear": classes(line[::2], line[1::2]),
        "on an axis": classes([(0, 0), (1, 0)], [(2, 0), (3, 0)], [(0.5, 0), (5, 0)]),
        "duplicates": classes([(1, 2)] * 3, [(3, 1)] * 4),
        "one place, two labels": classes([(0.1, 0.7)] * 3, [(0.1, 0.7)]),
        "all at the origin": classes([(0, 0)], [(0, 0)], [(0, 0)]),
        "equal means": classes(S, 2 * S),
        "an empty class": classes(S, [], square(4)),
        "all negative": classes(square(-9, -9), square(-5, -5)),
        "huge": (x / np.abs(x).max() * 1e30, y),
        "huge and separable": classes(square(-3) * 2e29, square(3) * 2e29),
        "one huge outlier": classes([*S, (1e30, -1e30)], square(4), square(0, 4)),
        "far away": (x + 1e15, y),
        "tiny": (x * 1e-28, y),
        "tinier": (x * 1e-55, y),
        "subnormal": (x * 1e-310, y),
        "unlike units": (x * [1e-25, 1e29], y),
        "a tiny pair beside a huge class": classes(S * 1e-29, square(1) * 1e-29, S * 1e30),
    }


AWKWARD = _awkward()
