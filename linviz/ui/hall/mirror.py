"""The room's picture on the lecturer's screen. The mouse works on it as on the picture itself.

It is a copy of the pixels, not a second plot, so that the two cannot differ in shape or content.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget
from shiboken6 import isValid

from linviz.text import tr
from linviz.ui.centre import Centre
from linviz.ui.guard import guarded
from linviz.ui.paint.text import colour
from linviz.ui.state.session import Session

FLAGS = QWidget.RenderFlag.DrawChildren  # every part has a background of its own


@guarded
class Mirror(QWidget):
    def __init__(self, session: Session, centre: Centre) -> None:
        super().__init__()
        self.setObjectName("mirror")
        self.setAccessibleName(tr("What the room sees"))
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._session, self._centre = session, centre
        self._picture = QImage()
        self._changed, self._is_copying = QRegion(), False  # the part of it that is out of date
        self._target: QWidget | None = None  # under the mouse, or holding it
        session.panels_outdated.connect(lambda: None if session.editor.dragging else self.update())

    def reflect(self, is_on: bool) -> None:
        self._picture = QImage()
        self._enter(None)
        for part in self._centre.backdrops:
            (part.installEventFilter if is_on else part.removeEventFilter)(self)

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        """Only what the room repaints is copied, which in a drag is little more than the plot."""
        if isinstance(event, QPaintEvent) and isinstance(part, QWidget) and not self._is_copying:
            changed = event.region().translated(part.mapTo(self._centre, QPoint()))
            self._changed += changed
            self.update(self.from_room.mapRect(changed.boundingRect()).adjusted(-2, -2, 2, 2))
        return False

    @property
    def shown_rect(self) -> QRectF:
        size = self._centre.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        spare = (self.size() - size) / 2
        return QRectF(spare.width(), spare.height(), size.width(), size.height())

    @property
    def from_room(self) -> QTransform:
        shown = self.shown_rect
        scale = max(shown.width(), 1) / max(self._centre.width(), 1)
        return QTransform(scale, 0, 0, scale, shown.left(), shown.top())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._copy()
        shown = self.shown_rect
        with QPainter(self) as painter:
            if not shown.contains(QRectF(event.rect())):
                painter.fillRect(self.rect(), colour(self._session.appearance.theme.panel))
            if self._session.showing.blanked:
                painter.fillRect(shown, Qt.GlobalColor.black)
            else:
                is_smooth = not self._session.editor.dragging  # which would slow the room's plot
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smooth)
                painter.drawImage(shown, self._picture)

    def _copy(self) -> None:
        centre, ratio = self._centre, self._centre.devicePixelRatio()
        size = centre.size() * ratio
        shown = self.shown_rect.size().toSize() * self.devicePixelRatio()
        if self._session.editor.dragging and 0 < shown.width() < size.width():
            size = shown  # painted at the size it is seen, which is quicker but less smooth
        if self._picture.size() != size:
            self._picture = QImage(size, QImage.Format.Format_RGB32)
            self._picture.setDevicePixelRatio(size.width() / max(centre.width(), 1))
            self._changed = QRegion(centre.rect())
            self.update()
        changed, self._changed = self._changed & QRegion(centre.rect()), QRegion()
        if not changed.isEmpty():
            self._is_copying = True
            try:
                centre.render(self._picture, changed.boundingRect().topLeft(), changed, FLAGS)
            finally:
                self._is_copying = False

    # The mouse

    def _in_room(self, position: QPointF) -> QPointF:
        return self.from_room.inverted()[0].map(position)

    def _aim(self, position: QPointF, is_held: bool = False) -> tuple[QWidget | None, QPointF]:
        """The widget that an event here is for, and the place in it."""
        place = self._in_room(position)
        self._centre.trail.follow(place)
        if not is_held:
            self._enter(self._centre.childAt(place.toPoint()))
        return self._target, self._target.mapFrom(self._centre, place) if self._target else place

    def _enter(self, target: QWidget | None) -> None:
        if self._target and self._target is not target and isValid(self._target):
            QApplication.sendEvent(self._target, QEvent(QEvent.Type.Leave))
        self._target = target

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._session.showing.blanked:
            self._session.showing.blank(False)
        else:
            self._pass_on(event, is_held=event.buttons() != event.button())

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pass_on(event, is_held=bool(event.buttons()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pass_on(event, is_held=True)

    def _pass_on(self, event: QMouseEvent, is_held: bool) -> None:
        if not self.isVisible():  # the showing ended while a button was down
            return
        if self._target and not isValid(self._target):  # a part of the explanation that has gone
            self._target = None
        target, place = self._aim(event.position(), is_held)
        if target and not self._session.showing.blanked:
            buttons = event.button(), event.buttons(), event.modifiers()
            copy = QMouseEvent(event.type(), place, target.mapToGlobal(place), *buttons)
            QApplication.sendEvent(target, copy)
            self.setCursor(target.cursor())

    def wheelEvent(self, event: QWheelEvent) -> None:
        target, place = self._aim(event.position())
        turn = event.pixelDelta(), event.angleDelta(), event.buttons(), event.modifiers()
        # Qt hands only a real wheel event on to the parents, where a panel scrolls.
        while target and target is not self._centre and not self._session.showing.blanked:
            copy = QWheelEvent(place, target.mapToGlobal(place), *turn, event.phase(), False)
            if QApplication.sendEvent(target, copy) and copy.isAccepted():
                break
            place = target.mapToParent(place)
            target = target.parentWidget()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and not self._session.showing.blanked:
            canvas = self._centre.canvas
            canvas.pinch(event, canvas.mapFrom(self._centre, self._in_room(event.position())))
        return super().event(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._enter(None)
