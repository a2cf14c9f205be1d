"""Slides → the text of a `.linviz` file, laid out to be read and compared line by line."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from linviz.errors import refusal
from linviz.files.scenes import measurements, schema
from linviz.jobs import tracked
from linviz.models import MODELS
from linviz.models.data import Ints
from linviz.models.settings import Setting, Values
from linviz.scene.scene import Ghost, Pane, Scene, settings_named, shared_settings
from linviz.scene.slide import Beat, Slide
from linviz.scene.truth import TRUTH
from linviz.scene.view import HOME, Limits, View, drawable, is_drawable

LINE_WIDTH = 100
ROWS_AT_ONCE = 1000  # few enough that the window is not kept waiting for Python


class PointsText:
    """Points as text, in blocks. Kept from one write to the next, it redoes only what changed."""

    def __init__(self) -> None:
        self._last: dict[bytes, bytes] = {}  # by a digest of the block
        self._used: dict[bytes, bytes] = {}

    def of(self, scene: Scene, indent: int, first_id: int | None = 0) -> msgspec.Raw:
        """Each point has a line of its own. The first's id is left out if it is `first_id`."""
        count, newline = len(scene.points), b"\n" + b" " * indent
        inner = newline + b"  "
        pieces = [b"[" + inner]
        for start in tracked(range(0, count, ROWS_AT_ONCE)):
            pieces += [self._block(scene, start, inner, first_id), b"," + inner]
        return msgspec.Raw(b"".join([*pieces[:-1], newline, b"]"]) if count else b"[]")

    def drop_unused(self) -> None:
        self._last, self._used = self._used, {}

    def _block(self, scene: Scene, start: int, newline: bytes, first_id: int | None) -> bytes:
        end = min(start + ROWS_AT_ONCE, len(scene.points))
        digest = hashlib.sha256(newline + repr(first_id).encode())
        for part in (
            scene.points[start:end],
            scene.labels[start:end],
            scene.ids[max(start - 1, 0) : end],
        ):
            digest.update(part.tobytes())
        key = digest.digest()
        if key not in self._used:
            self._used[key] = self._last.get(key) or point_rows(
                scene, np.arange(start, end), first_id
            ).replace(b"],", b"]," + newline)
        return self._used[key]


def deck_bytes(slides: Sequence[Slide], shown: int = 0, points: PointsText | None = None) -> bytes:
    """Refuses a deck that could not be opened again."""
    if not 1 <= len(slides) <= schema.MAX_SCENES:
        raise refusal("A scene file holds from 1 to {most:,} scenes.", most=schema.MAX_SCENES)
    points = points or PointsText()
    scenes = [_scene(slide.at(0), points) for slide in tracked(slides)]
    points.drop_unused()
    deck = schema.StoredDeck(
        format=schema.FORMAT, version=schema.VERSION, shown=shown, scenes=scenes
    )
    content = b"".join([*_laid_out(_plain(deck), b"\n"), b"\n"])
    if len(content) > schema.MAX_BYTES:
        raise refusal(
            "The deck is larger than a scene file's limit of {megabytes} MB; "
            "remove some scenes or pinned boundaries.",
            megabytes=schema.MAX_BYTES // 10**6,
        )
    return content


def _scene(slide: Slide, points: PointsText) -> schema.StoredScene:
    scene = slide.scene
    shared = _dumped(scene.shared, shared_settings(), scene)
    truth = shared.pop(TRUTH.key, None)
    return schema.StoredScene(
        title=slide.title,
        section=slide.section,
        caption=slide.caption,
        try_this=slide.try_this,
        axes=scene.axes,
        classes=_classes(scene),
        panes=[_pane(pane, scene) for pane in scene.panes],
        shared=shared,
        truth=truth,
        view=_view(slide.view, bool(slide.beats)),
        generated=schema.StoredRecipe(**vars(scene.recipe)) if scene.recipe else None,
        beats=[_beat(beat, scene, points) for beat in slide.beats],
        measurements=measurements.stored_measurements(scene),
        projection=measurements.stored_projection(scene),
        measured=measurements.stored_rows(scene),
        points=points.of(scene, 6),
        ghosts=[_ghost(ghost, scene, points) for ghost in scene.ghosts],
        ink=[
            schema.StoredStroke(
                line=each.line, newest=each.is_on_newest, places=each.places.tolist()
            )
            for each in slide.ink
        ],
    )


def _beat(beat: Beat, scene: Scene, points: PointsText) -> schema.StoredBeat:
    changes, moves = beat.changes, beat.changes.moves
    stored = schema.StoredBeat(
        say=beat.say,
        notes=beat.notes,
        clear=beat.clears,
        project=changes.project,
        model=changes.model,
        set=_dumped(changes.settings, {k: settings_named(k)[0] for k in changes.settings}, scene),
        remove=moves.removed.tolist(),
        view=dict(changes.view),
        play=beat.plays,
    )
    if "limits" in changes.view:
        stored.view["limits"] = _drawable(changes.view["limits"])
    if changes.panes:
        stored.panes = [_pane(pane, scene) for pane in changes.panes]
    if changes.ghosts is not None:
        stored.ghosts = [_ghost(ghost, scene, points) for ghost in changes.ghosts]
    if len(moves.ids):
        placed = replace(scene, points=moves.points, labels=moves.labels, ids=moves.ids)
        stored.points = points.of(placed, 10, first_id=None)
    return stored


def has_own_points(ghost: Ghost, owner: Scene) -> bool:
    return not all(
        np.array_equal(getattr(ghost.scene, name), getattr(owner, name))
        for name in ("points", "labels", "ids")
    )


def _ghost(ghost: Ghost, owner: Scene, points: PointsText) -> schema.StoredGhost:
    scene = ghost.scene
    return schema.StoredGhost(
        step=ghost.step,
        axes=scene.axes,
        classes=_classes(scene),
        pane=_pane(scene.panes[0], scene),
        shared=_dumped(scene.shared, shared_settings(), scene),
        points=points.of(scene, 10) if has_own_points(ghost, owner) else schema.NO_POINTS,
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


def _view(view: View, has_beats: bool) -> schema.StoredView | None:
    """With beats, limits that are left out mean those that frame the points."""
    if view == View() and not has_beats:
        return None
    limits = None if view.limits == HOME and not has_beats else _drawable(view.limits)
    return msgspec.structs.replace(schema.StoredView(**vars(view)), limits=limits)


def _drawable(limits: Limits) -> Limits:
    return limits if is_drawable(limits) else drawable(limits)


def point_rows(scene: Scene, chosen: Ints, first_id: int | None = 0) -> bytes:
    """`[x,y,class],…`. An id is written only where it does not follow on from the one before."""
    rows: list[tuple[Any, ...]] = list(
        zip(*scene.points[chosen].T.tolist(), scene.labels[chosen].tolist(), strict=True)
    )
    ids = scene.ids[chosen]
    expected = np.where(chosen > 0, scene.ids[chosen - 1] + 1, -1 if first_id is None else first_id)
    for row in np.flatnonzero(ids != expected).tolist():
        rows[row] += (int(ids[row]),)
    return msgspec.json.encode(rows)[1:-1]


def _plain(value: Any) -> Any:
    """Structs as dictionaries, without the fields that equal their defaults."""
    if isinstance(value, msgspec.Struct):
        return {
            name: _plain(content)
            for name, default in _defaults(type(value)).items()
            if (content := getattr(value, name)) != default
        }
    return [_plain(item) for item in value] if isinstance(value, list) else value


@cache  # msgspec works out every field's type each time that it is asked
def _defaults(kind: type[msgspec.Struct]) -> dict[str, Any]:
    return {
        each.name: each.default
        if each.default_factory is msgspec.NODEFAULT
        else each.default_factory()
        for each in msgspec.structs.fields(kind)
    }


def _laid_out(value: Any, newline: bytes, room: int = 0) -> list[bytes]:
    """Whatever fits in the room left on its line stays there."""
    inner = newline + b"  "
    if isinstance(value, msgspec.Raw):
        return [bytes(value)]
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
