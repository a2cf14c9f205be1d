"""Writing a slide's beats. Each of these returns a new slide, and is about the beat on show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from linviz.errors import refusal
from linviz.scene import projecting
from linviz.scene.changes import Changes
from linviz.scene.limits import MAX_BEATS, MAX_LETTERS
from linviz.scene.slide import Beat, Slide


def unrecorded(slide: Slide) -> Changes:
    """What has been changed since coming to this beat."""
    return Changes.between(slide.arrival, slide.setup) if slide.arrival else Changes()


def record(slide: Slide) -> Slide:
    """Those changes become the next beat."""
    return _followed_by(_as_on_arrival(slide), Beat(changes=unrecorded(slide)))


def record_again(slide: Slide) -> Slide:
    """This beat comes to the picture as it is now."""
    before = _as_on_arrival(slide).at(slide.number - 1)
    changes = Changes.between(before.setup, slide.setup)
    return reworded(before, slide.number, changes=changes).at(slide.number)


def reworded(slide: Slide, number: int, **parts: Any) -> Slide:
    beat = replace(slide.beats[number - 1], **parts)
    check_length(beat.say, beat.notes)
    return replace(slide, beats=(*slide.beats[: number - 1], beat, *slide.beats[number:]))


def set_playing(slide: Slide, plays: bool) -> Slide:
    before = _settled(slide).at(slide.number - 1)
    return reworded(before, slide.number, plays=plays).at(slide.number)


def duplicate(slide: Slide) -> Slide:
    return _followed_by(slide, replace(slide.beats[slide.number - 1]))


def move(slide: Slide, by: int) -> Slide:
    beats = list(slide.at(0).beats)
    beats.insert(slide.number - 1 + by, beats.pop(slide.number - 1))
    return _with_beats(slide, beats, slide.number + by)


def delete(slide: Slide) -> Slide:
    beats = list(slide.at(0).beats)
    del beats[slide.number - 1]
    return _with_beats(slide, beats, max(slide.number - 1, 1))


def check_length(*texts: str) -> None:
    if max(map(len, texts)) > MAX_LETTERS:
        raise refusal("A beat's text or notes hold at most {most:,} characters.", most=MAX_LETTERS)


def _followed_by(slide: Slide, beat: Beat) -> Slide:
    if len(slide.beats) == MAX_BEATS:
        raise refusal("A scene holds at most {most} beats.", most=MAX_BEATS)
    beats = (*slide.beats[: slide.number], beat, *slide.beats[slide.number :])
    return _settled(replace(slide, beats=beats)).at(slide.number + 1)


def _with_beats(slide: Slide, beats: Sequence[Beat], number: int) -> Slide:
    return replace(slide.at(0), beats=tuple(beats)).at(number)


def _settled(slide: Slide) -> Slide:
    """With nothing left to record."""
    return replace(slide, arrival=slide.arrival and slide.setup, unfinished=None)


def _as_on_arrival(slide: Slide) -> Slide:
    """The classes and the axes' names are the whole slide's, so they stay as they are now."""
    if slide.arrival is None:
        return slide
    scene = projecting.with_table_of(slide.arrival.scene, slide.scene)
    # A projection names its own axes.
    axes = (scene if scene.projection is not slide.scene.projection else slide.scene).axes
    scene = replace(scene, classes=slide.scene.classes, axes=axes)
    return _settled(replace(slide, scene=scene, view=slide.arrival.view))
