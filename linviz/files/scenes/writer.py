"""Slides → the text of a `.linviz` file, laid out to be read and compared line by line."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from linviz.errors import InputError
from linviz.files.scenes import schema
from linviz.models import MODELS
from linviz.models.settings import Setting, Values
from linviz.scene.deck import Slide
from linviz.scene.scene import Ghost, Pane, Scene, shared_settings
from linviz.scene.view import View, drawable, is_drawable

LINE_WIDTH = 100


def deck_bytes(slides: Sequence[Slide], shown: int = 0) -> bytes:
    """Refuses a deck that could not be opened again."""
    if not 1 <= len(slides) <= schema.MAX_SCENES:
        raise InputError(f"A scene file holds from 1 to {schema.MAX_SCENES:,} scenes.")
    scenes = [_scene(slide) for slide in slides]
    # The oldest version that holds the deck, so that an older linviz opens whatever it can.
    version = schema.VERSION if any(scene.generated for scene in scenes) else 1
    deck = schema.StoredDeck(format=schema.FORMAT, version=version, shown=shown, scenes=scenes)
    content = b"".join([*_laid_out(_plain(deck), b"\n"), b"\n"])
    if len(content) > schema.MAX_BYTES:
        raise InputError(
            f"The deck is larger than a scene file's limit of {schema.MAX_BYTES // 10**6} MB; "
            "remove some scenes or pinned boundaries."
        )
    return content


def _scene(slide: Slide) -> schema.StoredScene:
    scene = slide.scene
    return schema.StoredScene(
        title=slide.title,
        section=slide.section,
        caption=slide.caption,
        try_this=slide.try_this,
        axes=scene.axes,
        classes=_classes(scene),
        panes=[_pane(pane, scene) for pane in scene.panes],
        shared=_dumped(scene.shared, shared_settings(), scene),
        view=_view(slide.view),
        generated=schema.StoredRecipe(**vars(scene.recipe)) if scene.recipe else None,
        points=_points(scene),
        ghosts=[_ghost(ghost, scene) for ghost in scene.ghosts],
    )


def _ghost(ghost: Ghost, owner: Scene) -> schema.StoredGhost:
    scene = ghost.scene
    unchanged = all(
        np.array_equal(getattr(scene, name), getattr(owner, name))
        for name in ("points", "labels", "ids")
    )
    return schema.StoredGhost(
        step=ghost.step,
        axes=scene.axes,
        classes=_classes(scene),
        pane=_pane(scene.panes[0], scene),
        shared=_dumped(scene.shared, shared_settings(), scene),
        points=schema.NO_POINTS if unchanged else _points(scene),
    )


def _classes(scene: Scene) -> list[schema.StoredClass]:
    return [schema.StoredClass(each.name, each.style) for each in scene.classes]


def _pane(pane: Pane, scene: Scene) -> schema.StoredPane:
    settings = {
        model: _dumped(values, {setting.key: setting for setting in MODELS[model].settings}, scene)
        for model, values in pane.settings.items()
    }
    return schema.StoredPane(pane.model, settings)


def _dumped(values: Values, declared: Mapping[str, Setting], scene: Scene) -> dict[str, Any]:
    return {key: declared[key].dump(values[key], scene.class_names) for key in sorted(values)}


def _view(view: View) -> schema.StoredView | None:
    if view == View():
        return None
    if not is_drawable(view.limits):
        view = replace(view, limits=drawable(view.limits))
    return schema.StoredView(**vars(view))


def _points(scene: Scene) -> msgspec.Raw:
    rows: list[tuple[Any, ...]] = list(
        zip(*scene.points.T.tolist(), scene.labels.tolist(), strict=True)
    )
    for row in np.flatnonzero(np.diff(scene.ids, prepend=-1) != 1).tolist():
        rows[row] += (int(scene.ids[row]),)
    return msgspec.Raw(msgspec.json.encode(rows))


def _plain(value: Any) -> Any:
    """Structs as dictionaries, without the fields that equal their defaults."""
    if isinstance(value, msgspec.Struct):
        return {
            field.name: _plain(content)
            for field in msgspec.structs.fields(value)
            if (content := getattr(value, field.name)) != _default(field)
        }
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _default(field: msgspec.structs.FieldInfo) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def _laid_out(value: Any, newline: bytes, room: int = 0) -> list[bytes]:
    """Whatever fits in the room left on its line stays there; each point has a line of its own."""
    inner = newline + b"  "
    if isinstance(value, msgspec.Raw):
        rows = bytes(value)[1:-1].replace(b"],", b"]," + inner)
        return [b"[", inner, rows, newline, b"]"] if rows else [b"[]"]
    if not (value and isinstance(value, dict | list | tuple)):
        return [_one_line(value)]
    if not _has_points(value) and len(line := _one_line(value)) <= room:
        return [line]
    if isinstance(value, dict):
        brackets, items = b"{}", [(_one_line(key) + b": ", item) for key, item in value.items()]
    else:
        brackets, items = b"[]", [(b"", item) for item in value]
    pieces = [brackets[:1]]
    for key, item in items:
        pieces += [inner, key, *_laid_out(item, inner, LINE_WIDTH - len(inner + key)), b","]
    return [*pieces[:-1], newline, brackets[1:]]


def _has_points(value: Any) -> bool:
    if isinstance(value, dict):
        return _has_points(list(value.values()))
    return isinstance(value, msgspec.Raw) or (
        isinstance(value, list) and any(map(_has_points, value))
    )


def _one_line(value: Any) -> bytes:
    # Half a surrogate pair in a caption must not make the deck impossible to save.
    text = json.dumps(value, ensure_ascii=False, default=np.generic.item)
    return text.encode(errors="replace")
