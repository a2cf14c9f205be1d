"""Whether a deck would still fit in a file, told quickly enough to ask at every edit."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from linviz.errors import refusal
from linviz.files.scenes import schema
from linviz.files.scenes.measurements import row_lines
from linviz.files.scenes.writer import deck_bytes, has_own_points, point_rows
from linviz.scene.changes import Changes, Moves
from linviz.scene.measurements import Measurements
from linviz.scene.scene import Ghost, Scene
from linviz.scene.slide import WORDS, Slide
from linviz.scene.view import View
from linviz.text import message

SHARE = 0.97  # of the file's limit, which leaves room for the error of measuring a sample
SAMPLE = 2000  # points measured in each scene
# The most bytes that a point, a letter, and all the rest of a scene can take.
MOST_PER_POINT, MOST_PER_LETTER, MOST_PER_SCENE = 100, 6, 1_000_000
MOST_PER_BEAT, MOST_PER_ID = 100_000, 32
MOST_PER_VALUE = 26  # of a measurement
MOST_PER_VIEW = 2000  # counted in full, so that a zoom or a step is never refused
INDENT = len("\n        ")  # before each point; a pinned boundary's have four spaces more

_bounds: WeakKeyDictionary[Slide, int] = WeakKeyDictionary()
_sizes: WeakKeyDictionary[Slide, float] = WeakKeyDictionary()


def check_room(before: Sequence[Slide], after: Sequence[Slide]) -> None:
    """Refuses a change that makes a deck too large to save. A full one may still shrink."""
    if len(after) > schema.MAX_SCENES:
        raise refusal("A deck holds at most {most:,} scenes.", most=schema.MAX_SCENES)
    room = SHARE * schema.MAX_BYTES
    if sum(map(_at_most, after)) <= room:
        return
    size = sum(map(_size, after))
    if size > room and size > sum(map(_size, before)):
        text = message(
            "This would make the deck too large to save: a file holds {megabytes} MB. "
            "Remove some scenes or points, or start another deck."
        )
        raise refusal(text, megabytes=schema.MAX_BYTES // 10**6)


def _at_most(slide: Slide) -> int:
    if slide not in _bounds:
        scenes = [slide.scene, *(ghost.scene for ghost in _pinned(slide))]
        texts = [getattr(slide, name) for name in WORDS]
        texts += [text for scene in scenes for text in (*scene.class_names, *scene.axes)]
        texts += [text for beat in slide.beats for text in (beat.say, beat.notes)]
        # A point that a beat removes is written twice: in the scene, and by its id.
        points = sum(len(scene.points) for scene in scenes)
        points += sum(2 * len(beat.changes.moves) for beat in slide.beats)
        points += sum(len(stroke.places) + 1 for stroke in slide.ink)
        rest = MOST_PER_SCENE + MOST_PER_BEAT * len(slide.beats)
        if table := slide.scene.measurements:
            # Points that were added get measurements as soon as a beat changes the axes.
            rows = len(table.ids) + points
            rest += MOST_PER_SCENE + rows * (MOST_PER_ID + MOST_PER_VALUE * len(table.names))
        _bounds[slide] = MOST_PER_POINT * points + MOST_PER_LETTER * sum(map(len, texts)) + rest
    return _bounds[slide]


def _pinned(slide: Slide) -> list[Ghost]:
    return [*slide.scene.ghosts, *(g for beat in slide.beats for g in beat.changes.ghosts or ())]


def _size(slide: Slide) -> float:
    if slide not in _sizes:
        stored = slide.at(0)
        scene = stored.scene
        bare = replace(scene.without_points(), ghosts=_emptied(scene.ghosts))
        if table := scene.measurements:
            first = replace(table, values=table.values[:1], ids=table.ids[:1])
            bare = replace(bare, measurements=first)
        beats = tuple(replace(beat, changes=_bare(beat.changes)) for beat in stored.beats)
        rest = deck_bytes([replace(stored, scene=bare, view=View(), beats=beats)])
        inner = [ghost.scene for ghost in _pinned(stored) if has_own_points(ghost, scene)]
        moves = [beat.changes.moves for beat in stored.beats]
        inner += [replace(scene, points=m.points, labels=m.labels, ids=m.ids) for m in moves]
        points = _points_size(scene, INDENT) + sum(_points_size(each, INDENT + 4) for each in inner)
        points += _measured_size(table) if table else 0
        removed = MOST_PER_ID * sum(len(each.removed) for each in moves)
        _sizes[slide] = len(rest) + points + removed + MOST_PER_VIEW
    return _sizes[slide]


def _bare(changes: Changes) -> Changes:
    return replace(changes, moves=Moves(), ghosts=changes.ghosts and _emptied(changes.ghosts))


def _emptied(ghosts: tuple[Ghost, ...]) -> tuple[Ghost, ...]:
    return tuple(replace(ghost, scene=ghost.scene.without_points()) for ghost in ghosts)


def _measured_size(table: Measurements) -> float:
    count = len(table.ids)
    sample = np.random.default_rng(0).choice(
        count, min(count, 10 * SAMPLE // len(table.names)), replace=False
    )
    return len(row_lines(table, sample)) / len(sample) * count


def _points_size(scene: Scene, indent: int) -> float:
    count = len(scene.points)
    rows = np.random.default_rng(0).choice(count, min(count, SAMPLE), replace=False)
    return (len(point_rows(scene, rows)) / max(len(rows), 1) + indent) * count
