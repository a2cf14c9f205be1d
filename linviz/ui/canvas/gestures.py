"""One class for each thing that a press, a drag and a release can do. They only emit edits."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from pyqtgraph import ViewBox
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from linviz.figures.points import ink_shapes
from linviz.figures.shapes import Handle, Knob
from linviz.figures.theme import translucent
from linviz.models.data import Array, Ints
from linviz.scene import edits
from linviz.scene.editor import NOTHING
from linviz.scene.ink import Stroke
from linviz.scene.limits import bounded
from linviz.scene.view import LOWEST, STEEPEST, Turn
from linviz.ui.canvas.pointer import BRUSH_RADIUS, Pointer
from linviz.ui.commands.editing import select_points
from linviz.ui.paint.shapes import ShapePainter, pen
from linviz.ui.paint.text import colour
from linviz.ui.state.session import Session

SLOP = 4  # pixels that a click may wander
TURN_RATE = 0.35  # degrees for each pixel
SPRAY_SPACING, FIRST_PUFF = 9, 6  # pixels travelled for each point; points at the press


@dataclass
class Gesture:
    """Until the mouse has really moved, it is a click."""

    session: Session
    start: Pointer
    click: Callable[[], None] | None = field(default=None, kw_only=True)
    has_picture = False  # whether `paint` draws anything

    def __post_init__(self) -> None:
        self.editor, self.last, self.moved = self.session.editor, self.start, False
        self.press()

    def press(self) -> None:
        pass

    def move(self, pointer: Pointer) -> None:
        self.moved = self.moved or bool(np.abs(pointer.pixel - self.start.pixel).max() >= SLOP)
        if self.moved:
            self.drag(pointer)
            self.last = pointer

    def release(self) -> None:
        self.editor.release()
        if self.click and not self.moved:
            self.click()

    def drag(self, pointer: Pointer) -> None:
        pass

    def paint(self, painter: QPainter) -> None:
        pass


@dataclass
class Pan(Gesture):
    view_box: Callable[[], ViewBox]

    def drag(self, pointer: Pointer) -> None:
        self.editor.drag_view()  # the whole pan is one gesture
        box = self.view_box()  # that ended any move to a beat, so the pointer's zoom may be stale
        dx, dy = ((self.last.pixel - pointer.pixel) / box.screen.frame.zoom).tolist()
        box.translateBy(x=dx, y=dy)


@dataclass
class MovePoints(Gesture):
    rows: Ints

    def press(self) -> None:
        self.origins = self.editor.scene.points[self.rows]

    def drag(self, pointer: Pointer) -> None:
        shift = pointer.at - self.start.at
        # A group keeps its shape, so only the shift is rounded.
        alone = len(self.rows) == 1
        to = pointer.tidy(self.origins + shift) if alone else self.origins + pointer.tidy(shift)
        self.editor.drag(lambda scene: edits.move_points(scene, self.rows, to), self.rows)


@dataclass
class MoveHandle(Gesture):
    handle: Handle

    def press(self) -> None:
        self.pane, where = self.editor.view.pane, self.handle.where
        self.offset = where[0] - self.start.at if len(where) == 1 else np.zeros(2)

    def drag(self, pointer: Pointer) -> None:
        changes = self.handle.drag(pointer.tidy(pointer.at + self.offset))
        self.editor.drag(lambda scene: edits.change_settings(scene, self.pane, changes))
        self.has_picture = self.session.fitter.is_stale

    def paint(self, painter: QPainter) -> None:
        """The model's own knob waits for its fit, so another follows the mouse meanwhile."""
        theme, at = self.session.appearance.theme, self.last.at + self.offset
        knob = Knob(at[None, :], theme.paper, theme.accent, 15, 0, 3.5)
        ShapePainter(painter, self.last.frame, theme).paint([knob])


@dataclass
class TurnSurface(Gesture):
    turn: Turn

    def drag(self, pointer: Pointer) -> None:
        azimuth, elevation = (self.turn + TURN_RATE * (pointer.pixel - self.start.pixel)).tolist()
        turn = (azimuth + 180) % 360 - 180, min(max(elevation, LOWEST), STEEPEST)
        self.editor.drag_view(turn=(round(turn[0], 1), round(turn[1], 1)))


class MoveProbe(Gesture):
    def drag(self, pointer: Pointer) -> None:
        self.editor.drag_view(probe=tuple(bounded(pointer.tidy(pointer.at)).tolist()))


class Spray(Gesture):
    def press(self) -> None:
        scene, start = self.editor.scene, self.start
        self.random = np.random.default_rng([scene.shared.get("seed", 0), len(scene.points)])
        self.owed = 0.0
        self._puff(start, np.tile(start.pixel, (FIRST_PUFF, 1)))

    def drag(self, pointer: Pointer) -> None:
        travelled = float(np.hypot(*(pointer.pixel - self.last.pixel)))
        count, self.owed = divmod(self.owed + travelled / SPRAY_SPACING, 1)
        self._puff(pointer, np.linspace(pointer.pixel, self.last.pixel, int(count), endpoint=False))

    def _puff(self, pointer: Pointer, centres: Array) -> None:
        pixels = centres + self.random.normal(0, BRUSH_RADIUS * 0.7, centres.shape)
        points = pointer.tidy(pointer.frame.to_data(pixels))
        self.editor.drag(lambda scene: edits.add_points(scene, points, self.editor.label))


class Erase(Gesture):
    def press(self) -> None:
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        """All along the stroke, however few events a quick hand made."""
        points = self.editor.scene.points
        stroke = np.array([pointer.pixel, self.last.pixel])
        pixels = pointer.frame.to_pixels(points)
        low, high = stroke.min(axis=0) - BRUSH_RADIUS, stroke.max(axis=0) + BRUSH_RADIUS
        near = np.flatnonzero(((pixels >= low) & (pixels <= high)).all(axis=1))
        # The distance to the nearest place on the stroke.
        away, along = pixels[near] - pointer.pixel, stroke[-1] - pointer.pixel
        share = np.clip(away @ along / (along @ along or 1), 0, 1)
        rows = near[np.hypot(*(away - share[:, None] * along).T) <= BRUSH_RADIUS]
        self.editor.drag(lambda scene: edits.remove_points(scene, rows))


class Draw(Gesture):
    """The stroke joins the scene when the pen lifts, so that drawing costs no more than a line."""

    has_picture = True

    def press(self) -> None:
        self.places = [self.start.tidy(self.start.at)]

    def move(self, pointer: Pointer) -> None:
        self.last = pointer
        self.places.append(pointer.tidy(pointer.at))

    def paint(self, painter: QPainter) -> None:
        theme = self.session.appearance.theme
        ink = ink_shapes([np.array(self.places)], theme)
        ShapePainter(painter, self.last.frame, theme).paint(ink)

    def release(self) -> None:
        self.editor.draw(Stroke(bounded(np.array(self.places))))


class Band(Gesture):
    has_picture = True

    def paint(self, painter: QPainter) -> None:
        if self.moved:
            accent = self.session.appearance.theme.accent
            painter.setPen(pen(accent, 1.5, True))
            painter.setBrush(colour(translucent(accent, 0.08)))
            painter.drawRect(QRectF(QPointF(*self.start.pixel), QPointF(*self.last.pixel)))

    def release(self) -> None:
        low, high = np.sort([self.start.at, self.last.at], axis=0)
        points = self.editor.scene.points
        inside = np.flatnonzero(((points >= low) & (points <= high)).all(axis=1))
        kept = self.editor.selected if self.start.shift else NOTHING
        select_points(self.session, np.union1d(inside, kept))
