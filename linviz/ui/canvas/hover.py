"""What follows the pointer while no button is down: the read-out and the cursor."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractScrollArea, QLabel

from linviz.figures.sentence import readout
from linviz.scene.editor import Tool
from linviz.text import tr
from linviz.ui.canvas.pointer import BRUSH_RADIUS, Pointer
from linviz.ui.paint.figure_layout import FigureLayout
from linviz.ui.paint.shapes import pen
from linviz.ui.paint.text import painted
from linviz.ui.state.session import Session
from linviz.ui.style import scale_text

INSET = 6
BRUSHES = (Tool.SPRAY, Tool.ERASE)


class Hover(QLabel):
    def __init__(self, session: Session, canvas: QAbstractScrollArea) -> None:
        super().__init__(canvas, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("readout")
        self.session, self._viewport = session, canvas.viewport()
        self._last: tuple[int, Pointer, str | None] | None = None
        self.setAccessibleName(tr("Read-out at the pointer"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(
        self, layout: FigureLayout, pane: int, pointer: Pointer, grabbable: str | None
    ) -> None:
        session, area, scale = self.session, layout.areas[pane], self.session.appearance.scale
        self._last = pane, pointer, grabbable
        cursor = Qt.CursorShape.CrossCursor if grabbable is None else Qt.CursorShape.OpenHandCursor
        ring = _ring(round(BRUSH_RADIUS * scale), session.appearance.theme.muted)
        self._viewport.setCursor(ring if session.editor.tool in BRUSHES else cursor)

        if session.editor.tool == Tool.PEN or session.showing.pointing:
            self.hide()
            return
        shown = pane if len(layout.areas) > 1 else session.editor.view.pane
        snapshot = session.figure.snapshot(shown, area.width(), area.height())
        at = pointer.tidy(pointer.at)
        # Scores from a fit that is out of date would be wrong.
        text = readout(snapshot, at) if session.fitter.is_current else snapshot.position(at)
        scale_text(self, scale)
        self.setText(grabbable or text)
        self.adjustSize()
        corner = (area.topLeft() * scale + QPointF(INSET, INSET)).toPoint()
        x, y = pointer.pixel * scale
        if x < corner.x() + self.width() + 40 and y < corner.y() + self.height() + 40:
            corner.setY(round(area.bottom() * scale) - self.height() - INSET)
        self.move(corner)
        self.show()

    def refresh(self, layout: FigureLayout) -> None:
        """The numbers go with the fit, even while the pointer rests."""
        if self._last:
            pane, pointer, grabbable = self._last
            same = pane < len(layout.areas) and layout.areas[pane] == pointer.frame.area
            if same and layout.viewport.limits == pointer.frame.limits:
                self.follow(layout, pane, pointer, grabbable)
            else:
                self.leave()

    def leave(self) -> None:
        self._last = None
        self._viewport.unsetCursor()
        self.hide()


@cache
def _ring(radius: int, ink: str) -> QCursor:
    def paint(painter: QPainter) -> None:
        painter.setPen(pen(ink, 2))
        painter.drawEllipse(2, 2, 2 * radius, 2 * radius)

    return QCursor(QPixmap(painted(2 * radius + 4, 2 * radius + 4, paint)))
