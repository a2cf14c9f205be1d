"""Whether a deck would still fit in a file, told quickly enough to ask at every edit."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from linviz.errors import InputError
from linviz.files.scenes import schema
from linviz.files.scenes.writer import deck_bytes, has_own_points, point_rows
from linviz.scene.deck import WORDS, Slide
from linviz.scene.scene import Scene
from linviz.scene.view import View
from linviz.text import tr

SHARE = 0.97  # of the file's limit, which leaves room for the error of measuring a sample
SAMPLE = 2000  # points measured in each scene
# The most bytes that a point, a letter, and all the rest of a scene can take.
MOST_PER_POINT, MOST_PER_LETTER, MOST_PER_SCENE = 100, 6, 1_000_000
MOST_PER_VIEW = 2000  # counted in full, so that a zoom or a step is never refused
INDENT = len("\n        ")  # before each point; a pinned boundary's have four spaces more

_sizes: WeakKeyDictionary[Slide, float] = WeakKeyDictionary()


def check_room(before: Sequence[Slide], after: Sequence[Slide]) -> None:
    """Refuses a change that makes a deck too large to save. A full one may still shrink."""
    if len(after) > schema.MAX_SCENES:
        raise InputError(tr("A deck holds at most {most:,} scenes.", most=schema.MAX_SCENES))
    room = SHARE * schema.MAX_BYTES
    if sum(map(_at_most, after)) <= room:
        return
    size = sum(map(_size, after))
    if size > room and size > sum(map(_size, before)):
        message = (
            "This would make the deck too large to save: a file holds {megabytes} MB. "
            "Remove some scenes or points, or start another deck."
        )
        raise InputError(tr(message, megabytes=schema.MAX_BYTES // 10**6))


def _at_most(slide: Slide) -> int:
    scenes = [slide.scene, *(ghost.scene for ghost in slide.scene.ghosts)]
    texts = [getattr(slide, name) for name in WORDS]
    texts += [text for scene in scenes for text in (*scene.class_names, *scene.axes)]
    points = sum(len(scene.points) for scene in scenes)
    return MOST_PER_POINT * points + MOST_PER_LETTER * sum(map(len, texts)) + MOST_PER_SCENE


def _size(slide: Slide) -> float:
    if slide not in _sizes:
        scene = slide.scene
        ghosts = tuple(replace(ghost, scene=_emptied(ghost.scene)) for ghost in scene.ghosts)
        rest = deck_bytes(
            [replace(slide, scene=replace(_emptied(scene), ghosts=ghosts), view=View())]
        )
        pinned = [ghost.scene for ghost in scene.ghosts if has_own_points(ghost, scene)]
        points = _points_size(scene, INDENT) + sum(
            _points_size(each, INDENT + 4) for each in pinned
        )
        _sizes[slide] = len(rest) + points + MOST_PER_VIEW
    return _sizes[slide]


def _emptied(scene: Scene) -> Scene:
    return replace(scene, points=scene.points[:0], labels=scene.labels[:0], ids=scene.ids[:0])


def _points_size(scene: Scene, indent: int) -> float:
    count = len(scene.points)
    rows = np.random.default_rng(0).choice(count, min(count, SAMPLE), replace=False)
    return (len(point_rows(scene, rows)) / max(len(rows), 1) + indent) * count
