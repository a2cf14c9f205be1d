"""The plot widget. It paints the session's figure and turns mouse events into gestures.

Shapes are painted directly: as pyqtgraph items they cost several times as much for each edit.
The ViewBox follows the first plot, and zooms it.
"""

import sys
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsView

from linviz.figures.theme import translucent
from linviz.figures.viewport import Viewport
from linviz.scene.view import drawable
from linviz.ui.canvas.gestures import Gesture
from linviz.ui.canvas.hover import Hover
from linviz.ui.canvas.pointer import Pointer
from linviz.ui.canvas.tools import Tools
from linviz.ui.guard import guarded
from linviz.ui.paint.figure_layout import FigureLayout
from linviz.ui.paint.page import prepare
from linviz.ui.paint.shapes import CrowdPicture, Frame, ShapePainter, pen
from linviz.ui.paint.text import colour
from linviz.ui.state.playback import Playback
from linviz.ui.state.session import Session

WHEEL_ZOOM = 0.85  # of the view's width, for one notch


@guarded
class Canvas(pg.GraphicsView):  # type: ignore[misc]
    painted = Signal()

    def __init__(self, session: Session, playback: Playback) -> None:
        self._layout: FigureLayout | None = None  # the base class resizes as it is built
        self.session = session
        super().__init__(background=None)
        self.setObjectName("canvas")
        self.setAccessibleName("Plot")
        self.setMinimumSize(320, 240)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setAcceptDrops(False)  # the window takes dropped files
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

        self.view_box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.view_box.disableAutoRange()
        self.view_box.sigRangeChanged.connect(self._zoomed)
        self.scene().addItem(self.view_box)
        self._mirrored: object = None
        self._mirroring = False

        self._tools = Tools(session, playback)
        self._hover = Hover(session, self)
        self._crowd = CrowdPicture()
        self._gesture: Gesture | None = None
        self._button, self._pane = Qt.MouseButton.NoButton, 0
        session.changed.connect(self._redraw)
        session.settled.connect(self._settle)
        session.interrupted.connect(self._drop_gesture)

    @property
    def figure_layout(self) -> FigureLayout:
        figure, size = self.session.figure, QSizeF(self.size()) / self.session.look.scale
        if self._layout is None or self._layout.figure is not figure or self._layout.size != size:
            self._layout = FigureLayout(figure, size)
        return self._layout

    def frame(self, pane: int = 0) -> Frame:
        """In a drag the layout is the last one painted, so that a mouse move needs no fit."""
        areas = (self._layout if self._gesture and self._layout else self.figure_layout).areas
        area = areas[min(pane, len(areas) - 1)]
        return Frame(area, Viewport.of(self.session.view, area.width(), area.height()).limits)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._mirror()
        self.view_box.scaleBy((factor, factor), about)

    # Painting

    def _redraw(self) -> None:
        """In a drag, the axes, legends and headings can wait for the panels."""
        layout, view = self._layout, self.session.view
        if layout and self.session.dragging and layout.figure.view is view and not view.enlarged:
            self.viewport().update(self._inside(layout))
        else:
            self.viewport().update()

    def _inside(self, layout: FigureLayout) -> QRegion:
        region = QRegion()
        for area in layout.areas:
            region += self._on_screen(area).toRect().adjusted(1, 1, -1, -1)
        return region

    def _on_screen(self, area: QRectF) -> QRectF:
        scale = self.session.look.scale
        return QRectF(area.topLeft() * scale, area.size() * scale)

    def _settle(self) -> None:
        self.viewport().update()
        if not self._gesture:
            self._mirror()
            self._hover.refresh(self.figure_layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self.session.look
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(look.theme.paper))
            prepare(painter, look.scale)
            layout = self._drawable_layout()
            if event.region().subtracted(self._inside(layout)).isEmpty():
                for area, plot in zip(layout.areas, layout.plots, strict=True):
                    frame = Frame(area, plot.limits)
                    ShapePainter(painter, frame, look.theme, self._crowd).paint(plot.shapes)
            else:
                layout.paint(painter, self._crowd, self.session.label)
            if self._gesture and self._gesture.band:
                painter.setPen(pen(look.theme.accent, 1.5, True))
                painter.setBrush(colour(translucent(look.theme.accent, 0.08)))
                painter.drawRect(QRectF(*(QPointF(*corner) for corner in self._gesture.band)))
        self.painted.emit()

    def _drawable_layout(self) -> FigureLayout:
        layout = self.figure_layout
        try:
            layout.plots  # noqa: B018  built here, where a fault can be met
        except Exception as error:  # the points can still be shown and edited
            sys.excepthook(type(error), error, error.__traceback__)
            bare = replace(layout.figure, view=replace(layout.figure.view, concealed=True))
            layout.plots = FigureLayout(bare, layout.size).plots
        return layout

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "_hover"):
            self._mirror()

    def _mirror(self) -> None:
        frame = self.frame()
        rect = self._on_screen(frame.area)
        if (rect, frame.limits) != self._mirrored:
            self._mirrored, self._mirroring = (rect, frame.limits), True
            self.view_box.setGeometry(rect)
            self.view_box.setRange(xRange=frame.limits[:2], yRange=frame.limits[2:], padding=0)
            self._mirroring = False

    def _zoomed(self) -> None:
        if not self._mirroring:
            (left, right), (bottom, top) = np.array(self.view_box.viewRange()).tolist()
            self._mirrored = None
            self.session.look_at(limits=drawable((left, right, bottom, top)))

    # The mouse

    def _pointer(self, event: QMouseEvent | QWheelEvent, pane: int) -> Pointer:
        pixel = np.array(event.position().toTuple()) / self.session.look.scale
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(pixel, self.frame(pane), self.session.view.snap, shift)

    def _under(self, event: QMouseEvent | QWheelEvent, rects: list[QRectF]) -> int | None:
        at = event.position() / self.session.look.scale
        return next((index for index, rect in enumerate(rects) if rect.contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            return
        session, layout = self.session, self._drawable_layout()
        if (label := self._under(event, layout.slots)) is not None:
            session.choose(label=label)
        elif (pane := self._under(event, layout.headings)) is not None:
            session.look_at(pane=pane)
        elif (pane := self._under(event, layout.areas)) is not None:
            if len(layout.areas) > 1 and pane != session.pane:
                session.look_at(pane=pane)
            self._hover.leave()
            self._button, self._pane = event.button(), pane
            pointer = self._pointer(event, pane)
            self._gesture = self._tools.begin(pointer, event.button(), layout.plots[pane].handles)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and not event.buttons() & self._button:  # the release went elsewhere
            self.session.finish_editing()
        elif self._gesture:
            self._gesture.move(self._pointer(event, self._pane))
            if self._gesture and self._gesture.band:
                self._redraw()
        elif (pane := self._under(event, self.figure_layout.areas)) is None:
            self._hover.leave()
        else:
            layout, pointer = self._drawable_layout(), self._pointer(event, pane)
            self._hover.follow(
                layout, pane, pointer, self._tools.grabbable(pointer, layout.plots[pane].handles)
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture = self._gesture
        if gesture and event.button() == self._button:
            pointer = self._pointer(event, self._pane)
            if not np.array_equal(pointer.pixel, gesture.last.pixel):
                gesture.move(pointer)
            self._gesture = None
            gesture.release()
            view = self.session.view.holding(self.session.scene.points, pointer.frame.limits)
            if view is not self.session.view:
                self.session.look_at(limits=view.limits)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (
            pane := self._under(event, self.figure_layout.areas)
        ) is not None and event.angleDelta().y():
            notches = min(max(event.angleDelta().y() / 120, -10), 10)
            self.zoom(WHEEL_ZOOM**notches, QPointF(*self._pointer(event, pane).at))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _drop_gesture(self) -> None:
        if self._gesture:
            self._gesture = None
            self._redraw()  # without its rubber band
