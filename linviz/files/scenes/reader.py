"""The text of a `.linviz` file → slides, with everything checked."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from linviz.errors import InputError, refusal
from linviz.figures.board.markdown import escaped
from linviz.files.reading import naming, read_limited
from linviz.files.scenes import measurements, schema, sizes
from linviz.files.versioned import DAMAGE, decode, decode_versioned, reason
from linviz.files.wording import quoted
from linviz.jobs import tracked
from linviz.models import MODELS
from linviz.models.data import Array, Ints
from linviz.models.model import Model
from linviz.models.settings import Setting, Values
from linviz.scene.beat_edits import check_length
from linviz.scene.changes import Changes, Moves
from linviz.scene.datasets import DATASETS, NOISE, SIZE
from linviz.scene.deck import Deck
from linviz.scene.ink import Stroke
from linviz.scene.limits import MAX_POINTS
from linviz.scene.measurements import PROJECTIONS
from linviz.scene.scene import (
    FROM_TRUTH,
    Ghost,
    Pane,
    PointClass,
    Recipe,
    Scene,
    settings_named,
    shared_settings,
)
from linviz.scene.slide import Beat, Slide
from linviz.scene.truth import TRUTH
from linviz.scene.view import HOME, View, is_drawable
from linviz.text import tr

Points = tuple[Array, Ints, Ints]  # coordinates, labels and ids

# Points are decoded a piece at a time, since other threads wait while msgspec works.
_PIECE_BYTES = 200_000
_NEXT_POINT = re.compile(rb"\]\s*,")


def read_deck(path: Path) -> Deck:
    with naming(path):
        return parse_deck(read_limited(path, schema.MAX_BYTES), path)


def parse_deck(content: bytes, path: Path | None = None) -> Deck:
    if len(content) > schema.MAX_BYTES:
        raise refusal("The file is larger than the limit of {mb} MB.", mb=schema.MAX_BYTES // 10**6)
    deck = decode_versioned(content, sizes.Outline, schema.FORMAT, schema.VERSION, "scene")
    scenes, slides = sizes.entries(deck.scenes, "scenes"), []
    for number, raw in enumerate(tracked(scenes), start=1):
        with naming(tr("Scene {number}", number=number)):
            sizes.check_scene(raw)
            slides.append(_slide(decode(raw, schema.StoredScene), deck.version))
    if not slides:
        raise refusal("The file is damaged: it has no scenes.")
    if deck.shown >= len(slides):
        raise refusal("The file is damaged: the scene on show is not in its deck.")
    return Deck(slides, path, deck.shown)


def count_scenes(deck: msgspec.Raw) -> int:
    """Without reading them."""
    return len(sizes.entries(decode(deck, sizes.Outline).scenes, "scenes"))


def _slide(stored: schema.StoredScene, version: int) -> Slide:
    points = _points(stored.points or msgspec.Raw(b"[]"))
    if stored.truth is not None:
        stored.shared = stored.shared | {TRUTH.key: stored.truth}
    scene = _scene(stored, points, stored.panes or [schema.StoredPane()])
    scene = measurements.with_stored(scene, stored, _pieces(bytes(stored.measured) or b"[]"))
    view = _view(stored.view or schema.StoredView())
    if stored.beats and not (stored.view and stored.view.limits):
        view = replace(view, limits=view.framing(scene.points).limits)
    if view.pane >= len(scene.panes):
        raise refusal("The view's pane is not one of the scene's.")
    return Slide(
        replace(
            scene, ghosts=_ghosts(stored.ghosts, scene), recipe=_recipe(stored.generated, scene)
        ),
        view,
        title=stored.title,
        caption=escaped(stored.caption) if version == 1 else stored.caption,
        section=stored.section,
        try_this=stored.try_this,
        ink=tuple(Stroke(np.array(s.places), s.line, s.newest) for s in stored.ink),
        beats=_beats(stored.beats, scene),
    ).at(1)


def _view(stored: schema.StoredView) -> View:
    limits = stored.limits or HOME
    if not is_drawable(limits):
        raise refusal("The view's limits (left, right, bottom, top) cannot be drawn.")
    return View(**msgspec.structs.asdict(msgspec.structs.replace(stored, limits=limits)))


def _ghosts(stored: list[schema.StoredGhost], owner: Scene) -> tuple[Ghost, ...]:
    shared = owner.points, owner.labels, owner.ids
    with naming(tr("Pinned boundary")):
        return tuple(
            Ghost(
                _scene(each, _points(each.points) if each.points else shared, [each.pane]),
                each.step,
            )
            for each in stored
        )


def _beats(stored: list[schema.StoredBeat], scene: Scene) -> tuple[Beat, ...]:
    beats, next_id = [], scene.next_id
    for number, each in enumerate(tracked(stored), start=1):
        with naming(tr("Beat {number}", number=number)):
            check_length(each.say, each.notes)
            changes = _changes(each, scene, next_id)
        beats.append(Beat(each.say, each.notes, changes, each.clear, each.play))
        next_id = int(changes.moves.ids.max(initial=next_id - 1)) + 1
    return tuple(beats)


def _changes(stored: schema.StoredBeat, scene: Scene, next_id: int) -> Changes:
    names, moves = scene.class_names, Moves(removed=np.array(stored.remove, dtype=np.int64))
    if stored.points:
        moves = Moves(*_points(stored.points, next_id), moves.removed)
        _check_labels(moves.labels, len(names))
    if stored.project not in (None, *PROJECTIONS):
        raise refusal('"project" is "fisher", "pca" or "columns".')
    view = _view(decode(msgspec.json.encode(stored.view), schema.StoredView))
    return Changes(
        tuple(_pane(pane, names) for pane in stored.panes or ()) or None,
        None if stored.model is None else _model(stored.model).id,
        {key: _any_models(key, raw, names) for key, raw in stored.set.items()},
        moves,
        None if stored.ghosts is None else _ghosts(stored.ghosts, scene),
        {key: getattr(view, key) for key in stored.view},
        stored.project,
    )


def _any_models(key: str, raw: Any, names: tuple[str, ...]) -> Any:
    """A setting's value. Beats can be reordered, so it need not suit the model of its own beat."""
    error = refusal("No model has a setting {key}.", key=quoted(key))
    for setting in settings_named(key):
        try:
            return setting.parse(raw, names)
        except InputError as fault:
            error = fault
    raise error


def _recipe(stored: schema.StoredRecipe | None, scene: Scene) -> Recipe | None:
    if stored is None:
        return None
    if stored.dataset not in DATASETS and not (stored.dataset == FROM_TRUTH and scene.truth):
        raise refusal("There is no generated set {name}.", name=quoted(stored.dataset))
    return Recipe(stored.dataset, SIZE.parse(stored.size, ()), NOISE.parse(stored.noise, ()))


def _scene(
    stored: schema.StoredScene | schema.StoredGhost, points: Points, panes: list[schema.StoredPane]
) -> Scene:
    classes = tuple(PointClass(each.name, each.style) for each in stored.classes)
    names = tuple(each.name for each in classes)
    if len(set(names)) < len(classes):
        raise refusal("Two classes have the same name.")
    if len({each.style for each in classes}) < len(classes):
        raise refusal("Two classes have the same style.")
    _check_labels(points[1], len(classes))
    return Scene(
        *points,
        classes,
        stored.axes,
        tuple(_pane(pane, names) for pane in panes),
        _parsed(stored.shared, shared_settings(), names),
    )


def _check_labels(labels: Ints, n_classes: int) -> None:
    if (highest := labels.max(initial=0)) >= n_classes:
        raise refusal(
            "A point has class {label}, but the classes are 0 to {last}.",
            label=highest,
            last=n_classes - 1,
        )


def _points(raw: msgspec.Raw, first_id: int = 0) -> Points:
    text = bytes(raw)
    if text.count(b"[") > MAX_POINTS + 1:
        raise refusal("There are more points than the limit of {most:,}.", most=MAX_POINTS)
    try:
        pieces = [_point_arrays(piece) for piece in tracked(_pieces(text))]
    except InputError:
        pieces = [_point_arrays(text)]  # so that the message counts from the first point
    points, labels, ids = map(np.concatenate, zip(*pieces, strict=True))
    # A point without an id counts on from the last that has one, or else from the first id.
    rows, is_given = np.arange(len(ids)), ids != schema.NEXT_ID
    ids = rows + np.append(first_id, (ids - rows)[is_given])[np.cumsum(is_given)]
    if is_given.any() and not np.diff(np.sort(ids)).all():
        raise refusal("Two points have the same id.")
    return points, labels, ids


def _pieces(text: bytes) -> list[bytes]:
    """A JSON list of points, as several shorter lists."""
    pieces, start, opening = [], 0, b""
    while cut := _NEXT_POINT.search(text, start + _PIECE_BYTES):
        pieces.append(opening + text[start : cut.start()] + b"]]")
        start, opening = cut.end(), b"["
    return [*pieces, opening + text[start:]]


def _point_arrays(text: bytes) -> Points:
    try:
        rows = msgspec.json.decode(text, type=list[schema.StoredPoint])
    except DAMAGE as error:
        raise refusal("The list of points is damaged: {reason}.", reason=reason(error)) from None
    x, y = [row.x for row in rows], [row.y for row in rows]
    return (
        np.column_stack([np.array(x, dtype=float), np.array(y, dtype=float)]),
        np.array([row.label for row in rows], dtype=np.int64),
        np.array([row.id for row in rows], dtype=np.int64),
    )


def _pane(stored: schema.StoredPane, names: tuple[str, ...]) -> Pane:
    settings = {}
    for model, values in stored.settings.items():
        own = {setting.key: setting for setting in _model(model).settings if not setting.shared}
        settings[model] = _parsed(values, own, names, model)
    return Pane(_model(stored.model).id, settings)


def _model(model_id: str) -> Model:
    if model_id not in MODELS:
        raise refusal("There is no model {name}.", name=quoted(model_id))
    return MODELS[model_id]


def _parsed(
    raw: Mapping[str, Any],
    declared: Mapping[str, Setting],
    names: tuple[str, ...],
    model: str | None = None,
) -> Values:
    for key in raw:
        if key not in declared:
            if model is None:
                raise refusal("{key} is not among the shared settings.", key=quoted(key))
            raise refusal("{key} is not among the {model} settings.", key=quoted(key), model=model)
    values = {key: declared[key].parse(value, names) for key, value in raw.items()}
    return {key: value for key, value in values.items() if value != declared[key].default}
