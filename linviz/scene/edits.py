"""Every change to a scene. Each returns a new scene, or the same one if nothing changed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linviz.errors import refusal
from linviz.models import MODELS, find_model
from linviz.models.data import Array, Ints
from linviz.models.features import Polynomial
from linviz.models.settings import Number, Picks, Renumbering, Rows, Setting, Values
from linviz.scene import projecting
from linviz.scene.datasets import generate, sample
from linviz.scene.limits import MAX_CLASSES, MAX_PANES, MAX_POINTS, bounded
from linviz.scene.scene import (
    FROM_TRUTH,
    MAX_GHOSTS,
    Ghost,
    Pane,
    PointClass,
    Recipe,
    Scene,
    next_class,
    shared_settings,
)
from linviz.scene.truth import TRUTH, is_sound

# Points


def add_points(scene: Scene, points: Array, label: int) -> Scene:
    if len(scene.points) + len(points) > MAX_POINTS:
        raise refusal("A scene holds at most {most:,} points.", most=MAX_POINTS)
    if not len(points):
        return scene
    projecting.check_room_for(scene, len(points))
    scene = replace(
        scene,
        points=np.vstack([scene.points, bounded(points)]),
        labels=np.append(scene.labels, np.full(len(points), label)),
        ids=np.append(scene.ids, scene.next_id + np.arange(len(points))),
        recipe=None,
    )
    return projecting.without_leak(scene)


def move_points(scene: Scene, rows: Ints, to: Array) -> Scene:
    if (scene.points[rows] == to).all():
        return scene
    points = scene.points.copy()
    points[rows] = bounded(to)
    return replace(scene, points=points, recipe=None)


def relabel_points(scene: Scene, rows: Ints, label: int) -> Scene:
    if (scene.labels[rows] == label).all():
        return scene
    labels = scene.labels.copy()
    labels[rows] = label
    return replace(scene, labels=labels, recipe=None)


def remove_points(scene: Scene, rows: Ints) -> Scene:
    if not len(rows):
        return scene
    points = np.delete(scene.points, rows, axis=0)
    labels, ids = np.delete(scene.labels, rows), np.delete(scene.ids, rows)
    # Points chosen by number would now be other points.
    scene = _map_settings(
        scene, lambda setting, value: None if isinstance(setting, Picks) else value
    )
    scene = replace(scene, points=points, labels=labels, ids=ids, recipe=None)
    if scene.measurements and not len(ids):
        return replace(scene, axes=scene.measurements.axes, measurements=None, projection=None)
    return projecting.without_leak(scene)


def replace_data(scene: Scene, data: Scene) -> Scene:
    """New points and classes under the same models, less the settings about the old ones."""
    scene = _map_settings(scene, lambda setting, value: None if setting.default is None else value)
    return replace(data, panes=scene.panes, shared={**scene.shared, **data.shared})


def generate_points(scene: Scene, recipe: Recipe) -> Scene:
    """A new set from the scene's seed, with classes of its own."""
    return replace_data(scene, _generated(scene, recipe))


def regenerate_points(scene: Scene, recipe: Recipe) -> Scene:
    """Another draw, in which the classes keep their names and the settings about them."""
    data = _generated(scene, recipe)
    if len(data.classes) != len(scene.classes):
        return replace_data(scene, data)
    emptied = remove_points(scene, np.arange(len(scene.points)))
    drawn = {name: getattr(data, name) for name in ("points", "labels", "ids", "recipe")}
    return replace(emptied, **drawn, shared={**emptied.shared, **data.shared})


def _generated(scene: Scene, recipe: Recipe) -> Scene:
    seed, n_classes = scene.shared.get("seed", 0), len(scene.classes)
    if recipe.dataset == FROM_TRUTH and scene.truth:
        return replace(sample(scene.truth, recipe.size, seed), recipe=recipe)
    data = generate(recipe.dataset, recipe.size, recipe.noise, seed, n_classes)
    return replace(data, recipe=recipe)


def standardise(scene: Scene) -> Scene:
    if not len(scene.points):
        return scene
    if scene.measurements:
        return in_new_units(projecting.with_z_scores(scene))
    x, y = (name if name.endswith(" (z)") else f"{name} (z)" for name in scene.axes)
    basis = Polynomial.around(scene.points)
    points = np.ascontiguousarray(basis(scene.points)[:, 1:])
    return in_new_units(replace(scene, points=points, axes=(x, y)), basis)


def project(scene: Scene, method: str) -> Scene:
    """On Fisher's axes or PCA's, found from the points as they are now, or on two plain columns."""
    if scene.measurements is None:
        raise refusal("This scene has no measurements to project, only its two axes.")
    if method == "fisher" and scene.n_present < 2:
        raise refusal("Fisher's axes need points of two classes or more; PCA's need no classes.")
    projected = projecting.projected(scene, method)
    return scene if projecting.have_same_axes(scene, projected) else in_new_units(projected)


def in_new_units(scene: Scene, basis: Polynomial | None = None) -> Scene:
    """What is in the old units goes; what is about the classes stays. The truth follows `basis`."""

    def converted(setting: Setting, value: Any) -> Any:
        if setting is TRUTH and basis:
            truth = tuple(source.in_units(basis.origin, basis.scale) for source in value)
            return truth if is_sound(truth) else None
        has_units = setting.default is None and isinstance(setting, Number | Rows)
        return None if has_units or setting is TRUTH else value

    return replace(_map_settings(scene, converted), ghosts=(), recipe=None)


# Classes


def add_class(scene: Scene) -> Scene:
    if len(scene.classes) == MAX_CLASSES:
        raise refusal("A scene holds at most {most} classes.", most=MAX_CLASSES)
    return with_classes(scene, (*scene.classes, next_class(scene.classes)))


def rename_class(scene: Scene, label: int, name: str) -> Scene:
    name = " ".join(name.split())
    if not name or name == scene.classes[label].name:
        return scene
    if name in scene.class_names:
        raise refusal("Another class is already called {name}.", name=name)
    classes = list(scene.classes)
    classes[label] = PointClass(name, classes[label].style)
    return replace(scene, classes=tuple(classes))


def remove_class(scene: Scene, label: int) -> Scene:
    if len(scene.classes) == 2:
        raise refusal("A scene keeps at least two classes; erase this one's points instead.")
    return with_classes(scene, scene.classes[:label] + scene.classes[label + 1 :])


def swap_classes(scene: Scene) -> Scene:
    """Of two classes, the other comes first, and so gets the positive scores."""
    return with_classes(scene, scene.classes[::-1])


def with_classes(scene: Scene, classes: tuple[PointClass, ...]) -> Scene:
    """A class is known by its style. The points of one that is gone go too."""
    numbers, labels = renumbering(scene.classes, classes), new_labels(scene.classes, classes)
    if (labels != np.arange(len(labels))).any():
        scene = remove_points(scene, np.flatnonzero(labels[scene.labels] < 0))
        scene = replace(scene, labels=labels[scene.labels], recipe=None)
    scene = _map_settings(scene, lambda setting, value: renumbered_value(setting, value, numbers))
    return replace(scene, classes=classes, recipe=scene.recipe if scene.truth else None)


def renumbering(old: tuple[PointClass, ...], new: tuple[PointClass, ...]) -> Renumbering:
    numbers = {each.style: k for k, each in enumerate(old)}
    return [numbers.get(each.style) for each in new]


def new_labels(old: tuple[PointClass, ...], new: tuple[PointClass, ...]) -> Ints:
    """For each old class, its number now, or −1."""
    return np.array([-1 if k is None else k for k in renumbering(new, old)])


def renumbered_value(setting: Setting, value: Any, classes: Renumbering) -> Any:
    if setting.key == "weights" and list(classes) == [1, 0]:  # each class keeps its side of a line
        return tuple(tuple(0.0 - weight for weight in line) for line in value)
    return setting.renumbered(value, classes)


# Models and settings


def choose_model(scene: Scene, pane: int, model_id: str) -> Scene:
    if scene.panes[pane].model == model_id:
        return scene
    return with_pane(scene, pane, replace(scene.panes[pane], model=find_model(model_id).id))


def change_settings(scene: Scene, pane: int, changes: Mapping[str, Any]) -> Scene:
    """The values may be typed text."""
    declared, model_id = scene.declared(pane), scene.panes[pane].model
    for key in changes.keys() - declared.keys():
        known = ", ".join(declared)
        raise refusal(
            "{model} has no setting '{key}'. Its settings are {known}.",
            model=model_id,
            key=key,
            known=known,
        )
    values = {key: declared[key].parse(raw, scene.class_names) for key, raw in changes.items()}
    return with_values(scene, pane, values, declared)


def with_values(scene: Scene, pane: int, values: Values, declared: Mapping[str, Setting]) -> Scene:
    """They have been parsed already."""
    values = {**{reset: None for key in values for reset in declared[key].resets}, **values}
    if values.items() <= scene.settings(pane).items():
        return scene
    model_id = scene.panes[pane].model
    own, shared = dict(scene.panes[pane].settings.get(model_id, {})), dict(scene.shared)
    for key, value in values.items():
        store = shared if declared[key].shared else own
        store[key] = value
        if value == declared[key].default:
            del store[key]
    settings = {**scene.panes[pane].settings, model_id: own}
    recipe = scene.recipe if shared.get(TRUTH.key) == scene.truth else None
    scene = projecting.without_leak(replace(scene, shared=shared, recipe=recipe))
    return with_pane(scene, pane, Pane(model_id, settings))


def add_pane(scene: Scene, model_id: str) -> Scene:
    if len(scene.panes) == MAX_PANES:
        raise refusal("At most {most} models can be compared; remove one first.", most=MAX_PANES)
    return replace(scene, panes=(*scene.panes, Pane(find_model(model_id).id)))


def copy_pane(scene: Scene, pane: int) -> Scene:
    """The same model with the same settings, as the last pane."""
    added = add_pane(scene, scene.panes[pane].model)
    return with_pane(added, len(scene.panes), scene.panes[pane])


def remove_pane(scene: Scene, pane: int) -> Scene:
    panes = scene.panes[:pane] + scene.panes[pane + 1 :]
    return replace(scene, panes=panes) if panes else scene


def pin_ghost(scene: Scene, pane: int, step: int | None) -> Scene:
    if len(scene.ghosts) == MAX_GHOSTS:
        raise refusal("At most {most} boundaries can be pinned; clear them first.", most=MAX_GHOSTS)
    shared = {key: value for key, value in scene.shared.items() if key != TRUTH.key}
    ghost = Ghost(scene.only(scene.panes[pane], shared), step)
    return replace(scene, ghosts=(*scene.ghosts, ghost))


def clear_ghosts(scene: Scene) -> Scene:
    return replace(scene, ghosts=()) if scene.ghosts else scene


def with_pane(scene: Scene, index: int, pane: Pane) -> Scene:
    return replace(scene, panes=(*scene.panes[:index], pane, *scene.panes[index + 1 :]))


def _map_settings(scene: Scene, change: Callable[[Setting, Any], Any]) -> Scene:
    """Change every stored setting of every model; None puts one back to its default."""

    def mapped(values: Values, declared: Mapping[str, Setting]) -> Values:
        changed = {key: change(declared[key], value) for key, value in values.items()}
        return {key: value for key, value in changed.items() if value is not None}

    def mapped_pane(pane: Pane) -> Pane:
        settings = {
            model: mapped(values, {setting.key: setting for setting in MODELS[model].settings})
            for model, values in pane.settings.items()
        }
        return Pane(pane.model, settings)

    panes = tuple(map(mapped_pane, scene.panes))
    return replace(scene, panes=panes, shared=mapped(scene.shared, shared_settings()))
