"""The large pointer, with a trail that fades, over the plot and the board."""

import time
from collections import deque
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QWindow
from PySide6.QtWidgets import QWidget

from linviz.figures.theme import translucent
from linviz.ui.guard import guarded
from linviz.ui.paint.text import colour
from linviz.ui.state.playback import FRAME_MS
from linviz.ui.state.session import Session

SECONDS = 0.6  # that the trail lasts
RADIUS = 1 / 60  # of the height of what it lies over


@guarded
class Trail(QWidget):
    """The mouse goes through it, so points can still be dragged."""

    def __init__(self, session: Session, under: QWidget) -> None:
        super().__init__(under)
        self.setObjectName("trail")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._session, self._under = session, under
        self._watched: QWindow | None = None
        self.places: deque[tuple[float, QPointF]] = deque(maxlen=200)  # each with its time
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._fade)
        self.hide()

    def present(self) -> None:
        is_on = self._session.showing.pointing
        window = self._under.window().windowHandle() if is_on else None
        if window is not self._watched:
            if self._watched:
                self._watched.removeEventFilter(self)
            self._watched = window
            self.places.clear()
            if window:
                window.installEventFilter(self)
        self.setGeometry(self._under.rect())
        self.setVisible(is_on)
        self.raise_()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self.follow(self.mapFrom(self.window(), event.position()))
        return False

    def follow(self, place: QPointF) -> None:
        if self.isVisible():
            self.places.append((time.monotonic(), place))
            self._repaint()
            if not self._timer.isActive():
                self._timer.start()

    def _fade(self) -> None:
        self._repaint()
        while len(self.places) > 1 and self.places[0][0] < time.monotonic() - SECONDS:
            self.places.popleft()
        if len(self.places) <= 1:
            self._timer.stop()

    def _repaint(self) -> None:
        rim = round(2 * RADIUS * self.height()) + 2
        around = QPolygonF([place for _, place in self.places]).boundingRect().toAlignedRect()
        self.update(around.adjusted(-rim, -rim, rim, rim))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.places:
            return
        ink, radius = self._session.appearance.theme.pen, RADIUS * self.height()
        now = time.monotonic()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (when, start), (_, end) in pairwise(self.places):
                left = max(1 - (now - when) / SECONDS, 0)
                faded = colour(translucent(ink, round(0.6 * left, 1)))
                painter.setPen(QPen(faded, radius * left, c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(start, end)
            painter.setPen(Qt.PenStyle.NoPen)
            for size, opacity in ((1.7, 0.25), (0.8, 0.85)):
                painter.setBrush(colour(translucent(ink, opacity)))
                painter.drawEllipse(self.places[-1][1], size * radius, size * radius)
