"""A deck being edited: gestures, undo, and the points in hand. It knows nothing of a window."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np

from linviz.errors import InputError
from linviz.models.data import Array, Ints
from linviz.scene.deck import Deck
from linviz.scene.ink import Stroke, with_stroke
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.twins import with_twins_alike
from linviz.scene.view import View

Edit = Callable[[Scene], Scene]
# Given the slides before and after a change, it raises InputError if there is no room for it.
RoomCheck = Callable[[Sequence[Slide], Sequence[Slide]], None]

NOTHING: Ints = np.zeros(0, dtype=np.int64)


class Tool(StrEnum):
    POINT = "point"
    SPRAY = "spray"
    SELECT = "select"
    ERASE = "erase"
    PROBE = "probe"
    PEN = "pen"


@dataclass(frozen=True)
class Listener:
    """What an editor announces."""

    changed: Callable[[], object] = lambda: None
    refused: Callable[[str], object] = lambda reason: None
    # Whatever a gesture has hold of may be gone.
    interrupted: Callable[[], object] = lambda: None
    # What is half typed belongs to the slide on show, and must be entered now.
    leaving: Callable[[], object] = lambda: None


class Editor:
    def __init__(
        self, deck: Deck, listener: Listener, check_room: RoomCheck = lambda before, after: None
    ) -> None:
        self.deck = deck
        self.tool, self.label = Tool.POINT, 0  # `label` is the class that new points get
        self.selected = self.held = NOTHING  # rows of the points; `held` are being dragged
        self._listener, self._check_room = listener, check_room
        self._before: Slide | None = None  # as the gesture under way found it
        self._typing = False

    @property
    def slide(self) -> Slide:
        return self.deck.history.now

    @property
    def scene(self) -> Scene:
        return self.slide.scene

    @property
    def view(self) -> View:
        return self.slide.view

    @property
    def dragging(self) -> bool:
        return self._before is not None and not self._typing

    @property
    def points_at_rest(self) -> Array:
        """Right for every point that is not held, and the same array all through a drag."""
        return (self._before if self._before and len(self.held) else self.slide).scene.points

    # Edits, each of them one step to undo

    def edit(self, change: Edit, **view: Any) -> None:
        """The view changes with the scene, and is undone with it."""
        self._interrupt()
        with self._refusing():
            slide = self._edited(change)
            self.revise(replace(slide, view=replace(self.view, **view)), view)

    def revise(self, slide: Slide, viewed: Collection[str] = ()) -> None:
        self._interrupt()
        with self._refusing():
            self._check_room_for(slide)
            if vars(slide) != vars(self.slide):
                self.deck.record(self.slide, viewed)
            self._show(slide)

    def drag(self, change: Edit, held: Ints = NOTHING) -> None:
        """Part of a gesture. All its parts are one step, which `release` ends."""
        self.held = held
        with self._refusing():
            self._continue(self._edited(change))

    def type_in(self, slide: Slide) -> None:
        """Like a drag, but nothing on the plot is in motion."""
        self._typing = True
        self._continue(slide)

    def draw(self, stroke: Stroke) -> None:
        with self._refusing():
            self.revise(replace(self.slide, ink=with_stroke(self.slide.ink, stroke)))

    def release(self) -> None:
        if self._before or len(self.held):
            self._end_step()
            self._listener.changed()

    def finish(self) -> None:
        """Ends any typing and any gesture."""
        self._listener.leaving()
        self._listener.interrupted()
        self.release()

    def can_travel(self, backwards: bool) -> bool:
        return self.deck.can_travel(backwards) or (backwards and self._before is not None)

    def travel(self, backwards: bool) -> None:
        """Undo, or redo."""
        self._interrupt()
        before, slides = self.slide, self.deck.slides
        self.deck.travel(backwards)
        try:
            self._check_room(slides, self.deck.slides)
        except InputError as error:
            self.deck.travel(not backwards)
            self._refuse(error)
        else:
            self._follow(before)

    # The deck

    def open(self, deck: Deck) -> None:
        self.rearrange(lambda _: setattr(self, "deck", deck))

    def show_slide(self, index: int, beat: int = 1) -> None:
        def turn(deck: Deck) -> None:
            deck.index = index
            deck.history.now = deck.history.now.at(beat)

        self.rearrange(turn)

    def rearrange(self, change: Callable[[Deck], object], adding: Slide | None = None) -> None:
        """Add, remove or reorder slides. Raises InputError if there is no room for the new one."""
        self.finish()
        if adding:
            self._check_room(self.deck.slides, [*self.deck.slides, adding])
        change(self.deck)
        self.selected, self.label = NOTHING, min(self.label, len(self.scene.classes) - 1)
        self._listener.changed()

    # What is not undone

    def show_beat(self, number: int) -> None:
        self.finish()
        self._show(self.slide.at(number))

    def look_at(self, **changes: Any) -> None:
        self._show(replace(self.slide, view=replace(self.view, **changes)))

    def drag_view(self, **changes: Any) -> None:
        self._continue(replace(self.slide, view=replace(self.view, **changes)))

    def show_layer(self, key: str, shown: bool) -> None:
        self.look_at(layers={**self.view.layers, key: shown})

    def choose(self, *, tool: Tool | None = None, label: int | None = None) -> None:
        if tool not in (None, self.tool):
            self._interrupt()
            self.tool, self.selected = tool or self.tool, NOTHING
        self.label = self.label if label is None else label
        self._listener.changed()

    def select(self, rows: Ints) -> None:
        self.selected = rows
        self._listener.changed()

    def _edited(self, change: Edit) -> Slide:
        return self.slide.with_scene(with_twins_alike(self.scene, change(self.scene), self.view))

    def _check_room_for(self, slide: Slide) -> None:
        before, index = self.deck.slides, self.deck.index
        self._check_room(before, [*before[:index], slide, *before[index + 1 :]])

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        self._listener.changed()  # so that a control showing the refused value is put back
        self._listener.refused(error.in_window)

    def _continue(self, slide: Slide) -> None:
        with self._refusing():
            self._check_room_for(slide)
            self._before = self._before or self.slide
            self._show(slide)

    def _end_step(self) -> None:
        before, self._before, self.held, self._typing = self._before, None, NOTHING, False
        if before and vars(replace(before, view=self.view)) != vars(self.slide):
            self.deck.record(before)

    def _interrupt(self) -> None:
        self._end_step()
        self._listener.interrupted()

    def _show(self, slide: Slide) -> None:
        before, self.deck.history.now = self.slide, slide
        self._follow(before)

    def _follow(self, before: Slide) -> None:
        """Keeps the selection, the chosen class and the chosen pane true of the new scene."""
        scene, old = self.scene, before.scene
        if scene.ids is not old.ids:
            self.selected = NOTHING
        if len(scene.classes) != len(old.classes):
            kept = old.classes[self.label] if self.label < len(old.classes) else None
            self.label = scene.classes.index(kept) if kept in scene.classes else 0
        if self.view.pane >= len(scene.panes):
            view = replace(self.view, pane=len(scene.panes) - 1)
            self.deck.history.now = replace(self.slide, view=view)
        self._listener.changed()
