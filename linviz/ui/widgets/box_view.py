"""A painted box as a widget."""

import math

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linviz.ui.guard import guarded
from linviz.ui.paint.box import Box, stacked
from linviz.ui.paint.text import prepare


@guarded
class BoxView(QWidget):
    pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._box, self._scale = stacked([]), 1.0
        self._opacity = 1.0
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def present(self, box: Box, scale: float, spoken: str) -> None:
        self._box, self._scale = box, scale
        self.setFixedHeight(math.ceil(box.height * scale))
        self.setAccessibleDescription(spoken)
        self.update()

    def set_opacity(self, opacity: float) -> None:
        if opacity != self._opacity:
            self._opacity = opacity
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()
        self.pressed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRect(event.rect())  # so that a long table can skip the rows out of sight
            painter.setOpacity(self._opacity)
            prepare(painter, self._scale)
            self._box.paint(painter)
