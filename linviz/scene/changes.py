"""What a beat changes: how to find it between two pictures, make it, and take it back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from linviz.errors import InputError
from linviz.models.data import Array, Ints
from linviz.models.settings import Values
from linviz.scene import edits, projecting
from linviz.scene.limits import MAX_POINTS
from linviz.scene.scene import (
    FROM_TRUTH,
    Ghost,
    Pane,
    PointClass,
    Scene,
    settings_named,
    shared_settings,
)
from linviz.scene.view import View

_PARTS = ("shared", "ghosts", "recipe")  # of a scene, which are taken back as they were
_NO_IDS: Ints = np.zeros(0, dtype=np.int64)


class Setup(NamedTuple):
    """All that decides a picture, and so all that a beat can change."""

    scene: Scene
    view: View


@dataclass(frozen=True, eq=False)
class Moves:
    """Points put in their places, whether or not they were there before, and others removed."""

    points: Array = field(default_factory=lambda: np.zeros((0, 2)))
    labels: Ints = field(default_factory=lambda: _NO_IDS)
    ids: Ints = field(default_factory=lambda: _NO_IDS)
    removed: Ints = field(default_factory=lambda: _NO_IDS)  # ids

    def __len__(self) -> int:
        return len(self.ids) + len(self.removed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves):
            return NotImplemented
        return self is other or all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def as_in(self, scene: Scene) -> "Moves":
        """With its points where that scene has them, less any that it has lost."""
        if not len(self.ids):
            return self
        rows = scene.rows_of(self.ids)
        rows, lost = rows[rows >= 0], self.ids[rows < 0]
        removed = np.union1d(self.removed, lost) if len(lost) else self.removed
        moves = Moves(scene.points[rows], scene.labels[rows], scene.ids[rows], removed)
        return self if moves == self else moves

    @staticmethod
    def between(before: Scene, after: Scene) -> "Moves":
        if before.points is after.points and before.labels is after.labels:
            return Moves()
        rows = before.rows_of(after.ids)
        is_same = rows >= 0
        old = rows[is_same]
        is_same[is_same] = (before.labels[old] == after.labels[is_same]) & (
            before.points[old] == after.points[is_same]
        ).all(axis=1)
        removed = before.ids[after.rows_of(before.ids) < 0]
        return Moves(after.points[~is_same], after.labels[~is_same], after.ids[~is_same], removed)

    def made(self, scene: Scene) -> Scene:
        if not self:
            return scene
        rows = scene.rows_of(self.ids)
        points, labels, is_old = scene.points.copy(), scene.labels.copy(), rows >= 0
        points[rows[is_old]], labels[rows[is_old]] = self.points[is_old], self.labels[is_old]
        points = np.vstack([points, self.points[~is_old]])
        labels = np.append(labels, self.labels[~is_old])
        ids = np.append(scene.ids, self.ids[~is_old])
        kept = np.flatnonzero(~np.isin(ids, self.removed))[:MAX_POINTS]
        # The perceptron visits the points in order, so one that comes back takes its old place.
        if (np.diff(scene.ids) > 0).all():
            kept = kept[np.argsort(ids[kept], kind="stable")]
        return replace(scene, points=points[kept], labels=labels[kept], ids=ids[kept])

    def renumbered(self, old: tuple[PointClass, ...], new: tuple[PointClass, ...]) -> "Moves":
        labels = edits.new_labels(old, new)[self.labels]
        kept = labels >= 0
        return Moves(self.points[kept], labels[kept], self.ids[kept], self.removed)


@dataclass(frozen=True)
class Changes:
    """In the order in which they are made. As on the command line, a model is the first pane's."""

    panes: tuple[Pane, ...] | None = None
    model: str | None = None
    settings: Values = field(default_factory=dict)
    moves: Moves = field(default_factory=Moves)
    ghosts: tuple[Ghost, ...] | None = None
    view: Mapping[str, Any] = field(default_factory=dict)  # its layers join those already set
    project: str | None = None  # one of PROJECTIONS; it is made before all the others

    def __bool__(self) -> bool:
        whole = (self.panes, self.model, self.ghosts, self.project)
        return bool(self.settings or self.moves or self.view) or whole != (None,) * len(whole)

    @staticmethod
    def between(before: Setup, after: Setup) -> "Changes":
        """The two must have the same classes, which settings and points refer to by number."""
        before = Setup(projecting.with_table_of(before.scene, after.scene), before.view)
        project = _projection_between(before.scene, after.scene)
        before = Changes(project=project).made(before)
        old, new = before.scene, after.scene
        panes = new.panes if _tidied(old.panes[1:]) != _tidied(new.panes[1:]) else None
        model = new.panes[0].model if not panes and old.model(0) is not new.model(0) else None
        had = {**_shared(old), **Changes(panes, model).made(before).scene.settings(0)}
        has = {**_shared(new), **new.settings(0)}
        settings = {key: value for key, value in has.items() if value != had[key]}
        reset = (key for changed in settings for key in settings_named(changed)[0].resets)
        settings |= {key: has[key] for key in list(reset) if has.get(key) is not None}
        view = {k: v for k, v in vars(after.view).items() if v != getattr(before.view, k)}
        layers = dict(sorted(view.pop("layers", {}).items() - before.view.layers.items()))
        ghosts = None if old.ghosts == new.ghosts else new.ghosts
        view |= {"layers": layers} if layers else {}
        if old.projection:  # whose points go elsewhere when others are held out
            old = _with_settings(old, settings)
        return Changes(panes, model, settings, Moves.between(old, new), ghosts, view, project)

    def made(self, setup: Setup) -> Setup:
        scene, view = setup
        if self.project is not None:
            with suppress(InputError):  # as a setting is passed over
                scene = edits.project(scene, self.project)
                view = view if scene is setup.scene else view.on_new_axes(scene.points)
        if self.panes is not None:
            scene = replace(scene, panes=self.panes)
        if self.model is not None:
            scene = edits.choose_model(scene, 0, self.model)
        scene = self.moves.made(unmoved := _with_settings(scene, self.settings))
        if projecting.has_leak(scene):  # the places are on the axes that the beat comes to
            with suppress(InputError):
                scene = self.moves.made(projecting.with_axes_for(scene, unmoved))
        if self.ghosts is not None:
            scene = replace(scene, ghosts=self.ghosts)
        layers = view.layers | self.view.get("layers", {})
        return _consistent(scene, replace(view, **{**self.view, "layers": layers}))

    def renumbered(self, scene: Scene, classes: tuple[PointClass, ...]) -> "Changes":
        """For these classes in place of the scene's."""
        numbers = edits.renumbering(scene.classes, classes)
        panes = self.panes and edits.with_classes(replace(scene, panes=self.panes), classes).panes
        settings = {
            key: value and edits.renumbered_value(settings_named(key)[0], value, numbers)
            for key, value in self.settings.items()
        }
        moves = self.moves.renumbered(scene.classes, classes)
        return replace(self, panes=panes, settings=settings, moves=moves)


@dataclass(frozen=True, eq=False)
class MadeChanges:
    """Changes that were made, kept so that they alone can be taken back."""

    before: Setup  # both without their points, which may be many
    after: Setup
    moves_back: Moves

    @staticmethod
    def between(before: Setup, after: Setup) -> "MadeChanges":
        ends = (Setup(each.scene.without_points(), each.view) for each in (before, after))
        moves_back = Moves.between(after.scene, projecting.on_axes_of(before.scene, after.scene))
        return MadeChanges(next(ends), next(ends), moves_back)

    def taken_back(self, now: Setup) -> Setup:
        pictures = now, self.before, self.after
        scene, scenes = now.scene, [each.scene for each in pictures]
        if self.moves_back:
            scene = self.moves_back.made(projecting.on_axes_of(scene, self.after.scene))
        if projecting.method_of(self.before.scene) != projecting.method_of(self.after.scene):
            # A truth or a line that was made since would be in the wrong units.
            scene = scenes[0] = edits.in_new_units(scene)
        has_projected = self.before.scene.projection is not self.after.scene.projection
        scene = projecting.on_axes_of(scene, self.before.scene if has_projected else now.scene)
        view = View(**_restored(*(vars(each.view) for each in pictures)))
        parts = _restored(*({name: getattr(each, name) for name in _PARTS} for each in scenes))
        if len({len(each.panes) for each in scenes}) == 1:
            triples = zip(*(each.panes for each in scenes), strict=True)
            parts["panes"] = tuple(Pane(**_restored(*map(vars, panes))) for panes in triples)
        elif scenes[1].panes != scenes[2].panes:
            parts["panes"] = scenes[1].panes
        if any(part != getattr(scene, name) for name, part in parts.items()):
            scene = replace(scene, **parts)
        return _consistent(scene, view)

    def renumbered(self, old: tuple[PointClass, ...], new: tuple[PointClass, ...]) -> "MadeChanges":
        before, after = (
            Setup(edits.with_classes(scene, new), view) for scene, view in (self.before, self.after)
        )
        return MadeChanges(before, after, self.moves_back.renumbered(old, new))


def _restored(*versions: Mapping[str, Any]) -> dict[str, Any]:
    """The first, with each entry that differs between the other two as the second has it."""
    now, before, after = versions
    result = dict(now)
    for key in before.keys() | after.keys():
        if isinstance(before.get(key, after.get(key)), dict):
            result[key] = _restored(*(each.get(key, {}) for each in versions))
            if not result[key] and key not in before:
                del result[key]
        elif key not in before:
            result.pop(key, None)
        elif key not in after or before[key] != after[key]:
            result[key] = before[key]
    return result


def _with_settings(scene: Scene, settings: Values) -> Scene:
    """One that does not suit the model on show is passed over, so that the lecture goes on."""
    declared = {**shared_settings(), **scene.declared(0)}
    values = {}
    for key in settings.keys() & declared.keys():
        with suppress(InputError):
            setting, names = declared[key], scene.class_names
            values[key] = setting.parse(setting.dump(settings[key], names), names)
    with suppress(InputError):
        scene = edits.with_values(scene, 0, values, declared)
    return scene


def _projection_between(old: Scene, new: Scene) -> str | None:
    """None where the same points on other axes come only of holding others out."""
    if not projecting.have_same_table(old, new):
        return None
    is_same = projecting.method_of(old) == projecting.method_of(new) and (
        projecting.have_same_axes(old, new)
        or not np.array_equal(projecting.held_out_ids(old), projecting.held_out_ids(new))
    )
    return None if is_same else projecting.method_of(new)


def _shared(scene: Scene) -> Values:
    return {key: scene.shared.get(key, each.default) for key, each in shared_settings().items()}


def _tidied(panes: tuple[Pane, ...]) -> list[tuple[str, dict[str, Values]]]:
    return [(pane.model, {k: own for k, own in pane.settings.items() if own}) for pane in panes]


def _consistent(scene: Scene, view: View) -> Setup:
    with suppress(InputError):  # too many points to measure
        scene = projecting.without_leak(scene)
    if scene.recipe and scene.recipe.dataset == FROM_TRUTH and not scene.truth:
        scene = replace(scene, recipe=None)  # the truth that the points were drawn from has gone
    return Setup(scene, replace(view, pane=min(view.pane, len(scene.panes) - 1)))
