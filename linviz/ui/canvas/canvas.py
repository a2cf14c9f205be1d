"""The plot widget, which turns mouse events into gestures."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from linviz.figures.shapes import Handle, Plot
from linviz.figures.snapshot import ease
from linviz.figures.spotlight import linked_at
from linviz.figures.surface.charts import chart_turn
from linviz.figures.surface.panes import turn_of
from linviz.scene.editor import Tool
from linviz.text import message, tr
from linviz.ui.canvas.gestures import Gesture, MoveHandle, TurnSurface
from linviz.ui.canvas.hover import Hover
from linviz.ui.canvas.plots import Plots
from linviz.ui.canvas.pointer import KNOB_REACH, Pointer
from linviz.ui.canvas.tools import Tools
from linviz.ui.guard import guarded
from linviz.ui.paint.shapes import Frame
from linviz.ui.paint.text import prepare
from linviz.ui.state.session import Session

SHIFT = Qt.KeyboardModifier.ShiftModifier.value
TURN_HINT = message("Drag to turn the surface; Z lays it flat")
FADED_IN_MOTION = 0.35  # how far into a move the old picture lasts; for longer it would be a blur
WHEEL_ZOOM = 0.85  # of the view's width, for one notch
NOTCH, GENTLE = 120, 0.2  # a notch in Qt's units, and how much as many from a touchpad count


@guarded
class Canvas(Plots):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("canvas")
        self.setAccessibleName(tr("Plot"))
        self.setMinimumSize(200, 120)
        self.setAcceptDrops(False)  # the window takes dropped files
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)  # it would eat the keys
        self.viewport().grabGesture(Qt.GestureType.PinchGesture)
        self._tools = Tools(session)
        self._spread = 1.0  # of two fingers, since they came down
        self._hover = Hover(session, self)
        self._gesture: Gesture | None = None
        self._button, self._pane = Qt.MouseButton.NoButton, 0
        self._chart: Frame | None = None  # in which the gesture began, if it is no pane
        session.panels_outdated.connect(self._refresh_readout)
        session.interrupted.connect(self._drop_gesture)
        self._last_beat = QPixmap()  # its picture, which fades as the next one's comes
        session.transition.beginning.connect(self._keep_picture)
        session.transition.ticked.connect(self.viewport().update)

    def _keep_picture(self) -> None:
        self._last_beat = self.viewport().grab() if self.isVisible() else QPixmap()

    def zoom(self, factor: float, about: QPointF | None = None, pane: int = 0) -> None:
        self.view_box(pane).scaleBy((factor, factor), about)

    def _refresh_readout(self) -> None:
        if not self._gesture:
            self._hover.refresh(self.figure_layout)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        transition = self.session.transition
        gone = transition.progress / (FADED_IN_MOTION if transition.motion else 1)
        if gone < 1 and self._last_beat.deviceIndependentSize().toSize() == self.viewport().size():
            painter.setOpacity(1 - ease(gone))
            painter.drawPixmap(0, 0, self._last_beat)
            painter.setOpacity(1)
        if self._gesture and self._gesture.has_picture:
            prepare(painter, self.session.appearance.scale)
            self._gesture.paint(painter)

    def _handles(self, pane: int) -> list[Handle]:
        figure = self.session.figure
        is_own = self._is_own(figure.pane if figure.view.overlay else pane)
        return self.plots[pane].handles if is_own else []

    def _is_own(self, pane: int) -> bool:
        """Or else the plot is still another model's, whose handles would change other settings."""
        figure = self.session.figure
        return figure.outcomes[pane].model is figure.scene.model(pane)

    # The mouse

    def _pointer(self, event: QMouseEvent, pane: int) -> Pointer:
        pixel = np.array((event.position() / self.session.appearance.scale).toTuple())
        shift = bool(event.modifiers().value & SHIFT)
        editor = self.session.editor
        return Pointer(pixel, self.frame(pane), editor.view.snap and editor.tool != Tool.PEN, shift)

    def _gesture_pointer(self, event: QMouseEvent) -> Pointer:
        pointer = self._pointer(event, self._pane)
        return Pointer(pointer.pixel, self._chart) if self._chart else pointer

    def _chart_under(self, event: QMouseEvent) -> tuple[Plot, Pointer] | None:
        pixel = self._pointer(event, 0).pixel
        for plot, frame in zip(
            self.charts, self.figure_layout.chart_frames(self.charts), strict=False
        ):
            if len(frame.near(pixel[None, :], KNOB_REACH)):
                return plot, Pointer(pixel, frame)
        return None

    def _under(self, event: QMouseEvent, rects: list[QRectF]) -> int | None:
        at = event.position() / self.session.appearance.scale
        return next((index for index, rect in enumerate(rects) if rect.contains(at)), None)

    def _is_on_closer(self, event: QMouseEvent) -> bool:
        return self.can_close_charts and self._under(event, [self.figure_layout.closer]) == 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            return
        session, layout = self.session, self.figure_layout
        if (label := self._under(event, layout.slots)) is not None:
            session.editor.choose(label=label)
        elif self._is_on_closer(event):
            session.editor.look_at(enlarged=None, tilted_chart=False)
        elif (pane := self._under(event, layout.headings)) is not None:
            session.editor.look_at(pane=pane)
        elif (pane := self._under(event, layout.areas)) is not None:
            if len(layout.areas) > 1 and pane != session.editor.view.pane:
                session.editor.look_at(pane=pane)
            self.leaveEvent(event)
            self._button, self._pane, self._chart = event.button(), pane, None
            pointer, is_drawing = self._pointer(event, pane), session.editor.tool == Tool.PEN
            if self.plots[pane].is_tilted and not is_drawing:
                self._gesture = TurnSurface(session, pointer, turn_of(session.figure.focus))
            else:
                self._gesture = self._tools.begin(
                    pointer, event.button(), self._handles(pane), partial(self.view_box, pane)
                )
        elif found := self._chart_under(event):
            self._button, (plot, pointer) = event.button(), found
            self._chart = pointer.frame
            if plot.is_tilted:
                self._gesture = TurnSurface(session, pointer, chart_turn(session.editor.view, plot))
            elif handle := self._chart_handle(plot, pointer):
                self._gesture = MoveHandle(session, pointer, handle)

    def _chart_handle(self, plot: Plot, pointer: Pointer) -> Handle | None:
        handles = plot.handles if self._is_own(self.session.figure.pane) else []
        return pointer.knob_under(handles) or pointer.line_under(handles)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and not event.buttons().value & self._button.value:
            self.session.editor.finish()  # the release went elsewhere
        elif self._gesture:
            self._gesture.move(self._gesture_pointer(event))
            if self._gesture and self._gesture.has_picture:
                self.viewport().update()
        elif (pane := self._under(event, self.figure_layout.areas)) is None:
            self.leaveEvent(event)
            if (found := self._chart_under(event)) and (
                found[0].is_tilted or self._chart_handle(*found)
            ):
                self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
            elif self._is_on_closer(event):
                self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            layout, pointer = self.figure_layout, self._pointer(event, pane)
            self.session.point_at(linked_at(self.plots[pane], layout.viewport, pointer.at))
            hint = self._tools.grabbable(pointer, self._handles(pane))
            self._hover.follow(
                layout, pane, pointer, tr(TURN_HINT) if self.plots[pane].is_tilted else hint
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture = self._gesture
        if gesture and event.button() == self._button:
            pointer = self._gesture_pointer(event)
            if not np.array_equal(pointer.pixel, gesture.last.pixel):
                gesture.move(pointer)
            self._gesture = None
            gesture.release()
            if gesture.has_picture:
                self.viewport().update()
            editor = self.session.editor
            view = editor.view.holding(editor.scene.points, self.frame(self._pane).limits)
            if view is not editor.view:
                editor.look_at(limits=view.limits)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, phase = event.angleDelta().y(), event.phase()
        # A touchpad sends many small turns, and more after the fingers have lifted.
        is_touchpad = phase != Qt.ScrollPhase.NoScrollPhase or turn % NOTCH != 0
        is_pinch = event.modifiers() & Qt.KeyboardModifier.ControlModifier  # as Windows sends it
        notches = turn / NOTCH * (GENTLE if is_touchpad and not is_pinch else 1)
        if turn and phase != Qt.ScrollPhase.ScrollMomentum:
            self._zoom_at(event.position(), WHEEL_ZOOM ** min(max(notches, -10), 10))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            self.pinch(event, event.position())
            return True
        if isinstance(event, QGestureEvent):
            self._pinch_on_screen(event)
            return True
        return super().viewportEvent(event)

    def pinch(self, event: QNativeGestureEvent, position: QPointF) -> None:
        """On a touchpad."""
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom_at(position, 1 / max(1 + event.value(), 0.5))

    def _pinch_on_screen(self, event: QGestureEvent) -> None:
        if isinstance(pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture):
            self.session.editor.finish()  # whatever the first finger began
            is_new = pinch.state() == Qt.GestureState.GestureStarted
            last, self._spread = 1.0 if is_new else self._spread, pinch.totalScaleFactor() or 1.0
            self._zoom_at(self.viewport().mapFromGlobal(pinch.centerPoint()), last / self._spread)

    def _zoom_at(self, position: QPointF, factor: float) -> None:
        pixel = position / self.session.appearance.scale
        for pane, area in enumerate(self.figure_layout.areas):
            if area.contains(pixel):
                self.zoom(
                    factor, QPointF(*self.frame(pane).to_data(np.array(pixel.toTuple()))), pane
                )

    def leaveEvent(self, event: QEvent) -> None:
        self._hover.leave()
        self.session.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _drop_gesture(self) -> None:
        if self._gesture:
            self._gesture = None
            self.viewport().update()  # without its rubber band
