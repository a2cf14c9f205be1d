"""The text of a `.linviz` file → slides, with everything checked."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from linviz.errors import InputError
from linviz.files.reading import naming, read_limited
from linviz.files.scenes import schema
from linviz.files.tables.wording import quoted
from linviz.files.versioned import decode, decode_versioned
from linviz.models import MODELS
from linviz.models.data import Array, Ints
from linviz.models.model import Model
from linviz.models.settings import Setting, Values
from linviz.scene.datasets import DATASETS, NOISE, SIZE
from linviz.scene.deck import Deck, Slide
from linviz.scene.limits import MAX_POINTS
from linviz.scene.scene import Ghost, Pane, PointClass, Recipe, Scene, shared_settings
from linviz.scene.view import View, is_drawable
from linviz.text import tr

Points = tuple[Array, Ints, Ints]  # coordinates, labels and ids


def read_deck(path: Path) -> Deck:
    with naming(path):
        return parse_deck(read_limited(path, schema.MAX_BYTES), path)


def parse_deck(content: bytes, path: Path | None = None) -> Deck:
    if len(content) > schema.MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {schema.MAX_BYTES // 10**6} MB.")
    deck = decode_versioned(content, schema.StoredDeck, schema.FORMAT, schema.VERSION, "scene")
    slides = []
    for number, stored in enumerate(deck.scenes, start=1):
        with naming(f"Scene {number}"):
            slides.append(_slide(stored))
    if deck.shown >= len(slides):
        raise InputError("The file is damaged: the scene on show is not in its deck.")
    return Deck(slides, path, deck.shown)


def _slide(stored: schema.StoredScene) -> Slide:
    points = _points(stored.points or msgspec.Raw(b"[]"))
    scene = _scene(stored, points, stored.panes or [schema.StoredPane()])
    with naming("Pinned boundary"):
        ghosts = tuple(
            Ghost(
                _scene(each, _points(each.points) if each.points else points, [each.pane]),
                each.step,
            )
            for each in stored.ghosts
        )
    view = View(**msgspec.structs.asdict(stored.view or schema.StoredView()))
    if not is_drawable(view.limits):
        raise InputError("The view's limits (left, right, bottom, top) cannot be drawn.")
    if view.pane >= len(scene.panes):
        raise InputError("The view's pane is not one of the scene's.")
    return Slide(
        replace(scene, ghosts=ghosts, recipe=_recipe(stored.generated)),
        view,
        title=stored.title,
        caption=stored.caption,
        section=stored.section,
        try_this=stored.try_this,
    )


def _recipe(stored: schema.StoredRecipe | None) -> Recipe | None:
    if stored is None:
        return None
    if stored.dataset not in DATASETS:
        raise InputError(tr("There is no generated set {name}.", name=quoted(stored.dataset)))
    return Recipe(stored.dataset, SIZE.parse(stored.size, ()), NOISE.parse(stored.noise, ()))


def _scene(
    stored: schema.StoredScene | schema.StoredGhost, points: Points, panes: list[schema.StoredPane]
) -> Scene:
    classes = tuple(PointClass(each.name, each.style) for each in stored.classes)
    names = tuple(each.name for each in classes)
    if len(set(names)) < len(classes):
        raise InputError("Two classes have the same name.")
    if len({each.style for each in classes}) < len(classes):
        raise InputError("Two classes have the same style.")
    if (highest := points[1].max(initial=0)) >= len(classes):
        raise InputError(f"A point has class {highest}, but the classes are 0 to {len(names) - 1}.")
    return Scene(
        *points,
        classes,
        stored.axes,
        tuple(_pane(pane, names) for pane in panes),
        _parsed(stored.shared, shared_settings(), names, "shared"),
    )


def _points(raw: msgspec.Raw) -> Points:
    if bytes(raw).count(b"[") > MAX_POINTS + 1:
        raise InputError(f"There are more points than the limit of {MAX_POINTS:,}.")
    rows = decode(raw, list[schema.StoredPoint], "list of points")
    points = np.column_stack([[row.x for row in rows], [row.y for row in rows]])
    labels = np.array([row.label for row in rows], dtype=np.int64)
    last = -1
    ids = [last := last + 1 if row.id == schema.NEXT_ID else row.id for row in rows]
    if len(set(ids)) < len(ids):
        raise InputError("Two points have the same id.")
    return points, labels, np.array(ids, dtype=np.int64)


def _pane(stored: schema.StoredPane, names: tuple[str, ...]) -> Pane:
    settings = {}
    for model, values in stored.settings.items():
        own = {setting.key: setting for setting in _model(model).settings if not setting.shared}
        settings[model] = _parsed(values, own, names, model)
    return Pane(_model(stored.model).id, settings)


def _model(model_id: str) -> Model:
    if model_id not in MODELS:
        raise InputError(f"There is no model {quoted(model_id)}.")
    return MODELS[model_id]


def _parsed(
    raw: Mapping[str, Any], declared: Mapping[str, Setting], names: tuple[str, ...], owner: str
) -> Values:
    for key in raw:
        if key not in declared:
            raise InputError(f"{quoted(key)} is not among the {owner} settings.")
    values = {key: declared[key].parse(value, names) for key, value in raw.items()}
    return {key: value for key, value in values.items() if value != declared[key].default}
