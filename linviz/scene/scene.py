"""The document: an immutable value, so undo only has to keep old ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linviz.caching import cached
from linviz.models import DEFAULT_MODEL, MODELS
from linviz.models.data import Array, Ints, Mask
from linviz.models.model import Model
from linviz.models.settings import Number, Setting, Values
from linviz.models.truth import Truth
from linviz.scene.measurements import Measurements, Projection
from linviz.scene.truth import TRUTH
from linviz.text import tr

MAX_GHOSTS = 4
DEFAULT_AXES = ("x₁", "x₂")
FROM_TRUTH = "truth"

SCENE_SETTINGS = (
    Number(
        "holdout", "Hold out", 0.0, "The share of the points kept from the fit, to test it on",
        (0, 0.9), slider=(0, 0.9), shared=True,
    ),
    Number(
        "seed", "Seed", 0, "Decides every random choice: held-out points, shuffles and samples",
        (0, 2**32 - 1), whole=True, shared=True,
    ),
    TRUTH,
)  # fmt: skip


@dataclass(frozen=True)
class PointClass:
    name: str
    style: int  # picks its colour and marker, which it keeps when other classes go


@dataclass(frozen=True)
class Pane:
    model: str = DEFAULT_MODEL
    # Model → the settings that differ from its defaults, so that each model remembers its own.
    settings: dict[str, Values] = field(default_factory=dict)


@dataclass(frozen=True)
class Recipe:
    """How a scene's points were generated, so that they can be drawn again."""

    dataset: str  # a key of DATASETS, or FROM_TRUTH
    size: int
    noise: float


@dataclass(frozen=True, eq=False)
class Ghost:
    """A pinned boundary, kept as the one-pane scene that gave it."""

    scene: "Scene"
    step: int | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    points: Array  # (N, 2)
    labels: Ints  # (N,) positions in `classes`
    ids: Ints  # (N,) a point keeps its own, so removing one does not redraw the held-out set
    classes: tuple[PointClass, ...]
    axes: tuple[str, str] = DEFAULT_AXES
    panes: tuple[Pane, ...] = (Pane(),)
    shared: Values = field(default_factory=dict)  # settings that all models see alike
    ghosts: tuple[Ghost, ...] = ()
    recipe: Recipe | None = None  # only while the points are as they were generated
    measurements: Measurements | None = None  # all of a table's, if they were kept
    projection: Projection | None = None  # of those on the two axes

    def __post_init__(self) -> None:
        for array in (self.points, self.labels, self.ids):
            array.flags.writeable = False

    @staticmethod
    def of(
        points: Any, labels: Any, names: Sequence[str], axes: tuple[str, str] = DEFAULT_AXES
    ) -> "Scene":
        classes = tuple(PointClass(name, style) for style, name in enumerate(names))
        while len(classes) < 2:
            classes += (next_class(classes),)
        points = np.array(points, dtype=float).reshape(-1, 2)
        return Scene(
            points, np.array(labels, dtype=np.int64), np.arange(len(points)), classes, axes
        )

    @staticmethod
    def empty() -> "Scene":
        return Scene.of([], [], [])

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(point_class.name for point_class in self.classes)

    @property
    def truth(self) -> Truth | None:
        return self.shared.get(TRUTH.key)

    @cached
    def known_truth(self) -> Truth | None:
        """None too if there are points of a class that it never gives, as one added by hand."""
        absent = [k for k, source in enumerate(self.truth or ()) if not source.prior]
        return None if absent and np.isin(absent, self.labels).any() else self.truth

    @cached
    def n_present(self) -> int:
        """How many classes have points."""
        return int(np.count_nonzero(np.bincount(self.labels)))

    @property
    def next_id(self) -> int:
        """An id that has measurements is never used again, even if its point has gone."""
        return int(self.ids.max(initial=self.measurements.ids[-1] if self.measurements else -1)) + 1

    def rows_of(self, ids: Ints) -> Ints:
        """Where the points with these ids are; −1 for each that is not."""
        if not len(self.ids):
            return np.full(len(ids), -1)
        order = np.argsort(self.ids, kind="stable")
        rows = order[np.minimum(self.ids.searchsorted(ids, sorter=order), len(order) - 1)]
        return np.where(self.ids[rows] == ids, rows, -1)

    def keeping(self, rows: Ints) -> "Scene":
        return replace(self, points=self.points[rows], labels=self.labels[rows], ids=self.ids[rows])

    def without_points(self) -> "Scene":
        return self.keeping(np.arange(0))

    def only(self, pane: Pane, shared: Values) -> "Scene":
        """The points and classes under one model, with nothing else."""
        return Scene(self.points, self.labels, self.ids, self.classes, self.axes, (pane,), shared)

    def model(self, pane: int) -> Model:
        return MODELS[self.panes[pane].model]

    def declared(self, pane: int) -> dict[str, Setting]:
        return {setting.key: setting for setting in (*self.model(pane).settings, *SCENE_SETTINGS)}

    def settings(self, pane: int) -> Values:
        """Every setting of the pane's model, defaults included."""
        return self._settings[pane]

    @cached
    def _settings(self) -> list[Values]:
        return [self._with_defaults(pane) for pane in range(len(self.panes))]

    def _with_defaults(self, pane: int) -> Values:
        own = self.panes[pane].settings.get(self.panes[pane].model, {})
        return {
            key: (self.shared if setting.shared else own).get(key, setting.default)
            for key, setting in self.declared(pane).items()
        }

    @cached
    def held_out(self) -> Mask:
        held = np.zeros(len(self.ids), dtype=bool)
        if count := round(self.shared.get("holdout", 0) * len(held)):
            tickets = _lottery(self.ids, self.shared.get("seed", 0))
            held[np.argpartition(tickets, count - 1)[:count]] = True
        return held


def shared_settings() -> dict[str, Setting]:
    declared = (setting for model in MODELS.values() for setting in model.settings)
    return {setting.key: setting for setting in (*declared, *SCENE_SETTINGS) if setting.shared}


def settings_named(key: str) -> list[Setting]:
    """Several models may each have one."""
    declared = (setting for model in MODELS.values() for setting in model.settings)
    return [setting for setting in (*declared, *SCENE_SETTINGS) if setting.key == key]


def next_class(classes: Sequence[PointClass]) -> PointClass:
    style = min(set(range(len(classes) + 1)) - {existing.style for existing in classes})
    names, number = {existing.name for existing in classes}, style + 1
    while (name := tr("Class {number}", number=number)) in names:
        number += 1
    return PointClass(name, style)


def _lottery(ids: Ints, seed: int) -> Any:
    """A random ticket for each id that does not depend on which other ids there are."""
    tickets = ids.astype(np.uint64) + np.uint64(1)
    for multiplier in np.random.default_rng(seed).integers(2**64, size=3, dtype=np.uint64):
        tickets *= multiplier | np.uint64(1)
        tickets ^= tickets >> np.uint64(29)
    return tickets
