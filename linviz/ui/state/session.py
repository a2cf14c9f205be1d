"""The one owner of what changes: the deck, the tools in hand, and how it is all being shown."""

import sys
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from linviz.errors import InputError
from linviz.figures.figure import Figure
from linviz.figures.numerals import counted
from linviz.models.data import Data, Ints
from linviz.models.model import Fit
from linviz.scene.deck import Deck, Slide
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.view import View
from linviz.ui.state.appearance import Appearance
from linviz.ui.state.throttle import Throttle

Edit = Callable[[Scene], Scene]

NOTHING: Ints = np.zeros(0, dtype=np.int64)
READING_SECONDS = 5
PANEL_REST_MS = 100  # while something moves, words and numbers follow this often


class Tool(StrEnum):
    POINT = "point"
    SPRAY = "spray"
    SELECT = "select"
    ERASE = "erase"
    PROBE = "probe"


@dataclass(frozen=True)
class Notice:
    """Stands in for the sentence under the plot until the next change."""

    text: str
    warning: bool = False
    offer: str = ""  # the name of a command that may help
    given: float = field(default_factory=time.monotonic)

    @property
    def is_urgent(self) -> bool:
        """A run that is playing must not sweep a warning away before it can be read."""
        return self.warning and time.monotonic() < self.given + READING_SECONDS


class Session(QObject):
    changed = Signal()  # the picture is out of date
    settled = Signal()  # so are the panels
    noticed = Signal()
    restyled = Signal()
    interrupted = Signal()  # whatever a gesture has hold of may be gone
    leaving = Signal()  # what is half typed belongs to the slide on show, and counts now
    recast = Signal()  # another slide or model is on show, so playback has lost its subject

    def __init__(self, deck: Deck, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.deck = deck
        self.look = Appearance.preferred()
        self.tool, self.label = Tool.POINT, 0
        self.selected = self.held = NOTHING
        self.phase: float | None = None
        self.notice: Notice | None = None
        self._before: Slide | None = None  # as the gesture under way found it
        self._typing = False
        self._just_deleted = False  # then Undo brings the scene back
        self._outcomes: tuple[Outcome, ...] = ()
        self._figure: Figure | None = None
        self._panels = Throttle(self.settled.emit, PANEL_REST_MS, self)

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
    def pane(self) -> int:
        return self.view.pane

    @property
    def dragging(self) -> bool:
        return self._before is not None and not self._typing

    @property
    def figure(self) -> Figure:
        """Fitted only when someone looks, so mouse moves that queue up cost one fit."""
        if self._figure is None:
            self._outcomes = tuple(map(self._fit, range(len(self.scene.panes))))
            marked = self.held if len(self.held) else self.selected
            self._figure = Figure(
                self._outcomes,
                self.view,
                self.look.theme,
                self.phase,
                self.dragging,
                marked,
            )
        return self._figure

    def _fit(self, pane: int) -> Outcome:
        scene = self.scene
        last = self._outcomes[pane] if pane < len(self._outcomes) else None
        try:
            return fit_pane(scene, pane, last, self.dragging, self.view.step)
        except Exception as error:  # the lecture goes on, with the points and no boundary
            sys.excepthook(type(error), error, error.__traceback__)
            advice = "This fit failed; undo, or try another model."
            unfitted = Fit(Data.of(scene.points, scene.labels), None, advice=advice)
            return Outcome(scene, pane, scene.settings(pane), unfitted)

    # Edits, each of them one step to undo.

    def edit(self, change: Edit, **view: Any) -> None:
        """The view changes with the scene, and is undone with it."""
        self._finish_gesture()
        if (scene := self._attempt(change)) is not None:
            self.revise(replace(self.slide, scene=scene, view=replace(self.view, **view)), view)

    def revise(self, slide: Slide, viewed: Collection[str] = ()) -> None:
        self._finish_gesture()
        before = self.slide
        if vars(slide) != vars(before):
            self.deck.history.record(before, viewed)
            self._just_deleted = False
        self._show(slide)

    def drag(self, change: Edit, held: Ints = NOTHING) -> None:
        """Part of a gesture. All its parts are one step, which `release` ends."""
        self.held = held
        if (scene := self._attempt(change)) is not None:
            self.drag_slide(replace(self.slide, scene=scene))

    def drag_slide(self, slide: Slide) -> None:
        is_first, self._before = self._before is None, self._before or self.slide
        self._show(slide)
        if is_first:
            self._panels.now()  # so that Undo is ready

    def type_in(self, slide: Slide) -> None:
        """Like a drag, but nothing on the plot is in motion."""
        self._typing = True
        self.drag_slide(slide)

    def release(self) -> None:
        if self._before or len(self.held):
            self._end_step()
            self._announce()

    @property
    def can_undo(self) -> bool:
        return self._just_deleted or self.deck.history.can_undo or bool(self._before)

    def undo(self) -> None:
        self._finish_gesture()
        if self._just_deleted:
            self.rearrange(Deck.restore)
        else:
            self._travel(self.deck.history.undo)

    def redo(self) -> None:
        self._finish_gesture()
        self._travel(self.deck.history.redo)

    def _attempt(self, change: Edit) -> Scene | None:
        try:
            return change(self.scene)
        except InputError as error:
            self._announce()  # which puts a refused value back
            self.tell(str(error), warning=True)
            return None

    def _end_step(self) -> None:
        before, self._before, self.held, self._typing = self._before, None, NOTHING, False
        if before and vars(replace(before, view=self.view)) != vars(self.slide):
            self.deck.history.record(before)
            self._just_deleted = False

    def _finish_gesture(self) -> None:
        self._end_step()
        self.interrupted.emit()

    def _travel(self, move: Callable[[], None]) -> None:
        before = self.slide
        move()
        self._follow(before)

    def _show(self, slide: Slide) -> None:
        before, self.deck.history.now = self.slide, slide
        self._follow(before)

    def _follow(self, before: Slide) -> None:
        """Keep what points into the scene true of the new one."""
        scene, old = self.scene, before.scene
        if scene.ids is not old.ids:
            self.selected = NOTHING
        if len(scene.classes) != len(old.classes):
            kept = old.classes[self.label] if self.label < len(old.classes) else None
            self.label = scene.classes.index(kept) if kept in scene.classes else 0
        if self.pane >= len(scene.panes):
            view = replace(self.view, pane=len(scene.panes) - 1)
            self.deck.history.now = replace(self.slide, view=view)
        if [pane.model for pane in scene.panes] != [pane.model for pane in old.panes]:
            self.stop_run()
        elif scene is not old and self.phase == 1:
            self.phase = None
        if scene is not old or not (self.notice and self.notice.is_urgent):
            self.notice = None
        self._announce()

    # The deck.

    def open(self, deck: Deck) -> None:
        self.rearrange(lambda _: setattr(self, "deck", deck))

    def rearrange(self, change: Callable[[Deck], object]) -> None:
        """Add, remove, reorder or move among the slides."""
        self.finish_editing()
        change(self.deck)
        self.selected, self.notice, self._just_deleted = NOTHING, None, False
        self.label = min(self.label, len(self.scene.classes) - 1)
        self.stop_run()
        self._announce()

    def delete_slide(self) -> None:
        self.rearrange(Deck.delete)
        self._just_deleted = True
        self.tell("The scene was deleted.", offer="undo")

    def finish_editing(self) -> None:
        self.leaving.emit()
        self.interrupted.emit()
        self.release()

    def mark_saved(self, path: Path) -> None:
        self.deck.mark_saved(path)
        self._announce()

    # What is not undone.

    def look_at(self, **changes: Any) -> None:
        self._show(replace(self.slide, view=replace(self.view, **changes)))

    def drag_view(self, **changes: Any) -> None:
        self.drag_slide(replace(self.slide, view=replace(self.view, **changes)))

    def show_layer(self, key: str, shown: bool) -> None:
        self.look_at(layers={**self.view.layers, key: shown})

    def show_step(self, step: int | None, phase: float | None) -> None:
        self.phase = phase
        self.look_at(step=step, concealed=False)

    def stop_run(self) -> None:
        self.phase = None
        self.recast.emit()

    def animate(self, phase: float) -> None:
        """Only the picture moves within a step."""
        self.phase, self._figure = phase, None
        self.changed.emit()

    def choose(self, *, tool: Tool | None = None, label: int | None = None) -> None:
        if tool not in (None, self.tool):
            self._finish_gesture()
            self.tool, self.selected = tool or self.tool, NOTHING
        self.label = self.label if label is None else label
        self._announce()

    def select(self, rows: Ints) -> None:
        self.selected, self.notice = rows, None
        self._announce()
        if len(rows):
            self.tell(
                f"{counted(len(rows), 'point')} selected. Drag to move, press a class's number to "
                "relabel, or Delete to remove."
            )

    def restyle(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)
        self.restyled.emit()
        self._announce()

    def present(self, presenting: bool) -> None:
        self.finish_editing()
        self.restyle(presenting=presenting, tuning=False, blanked=False)

    def tell(self, text: str, warning: bool = False, offer: str = "") -> None:
        self.notice = Notice(text, warning, offer)
        self.noticed.emit()
        if offer:
            self._panels.now()

    def _announce(self) -> None:
        self._figure = None
        self.changed.emit()
        if self.dragging:
            self._panels.request()
        else:
            self._panels.now()
