"""A pane's axis."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from linviz.ui.canvas.screen import Screen
from linviz.ui.guard import guarded
from linviz.ui.paint.axes import LARGE, paint_bottom_axis, paint_left_axis
from linviz.ui.paint.text import prepare


@guarded
class Axis(pg.AxisItem):  # type: ignore[misc]
    """Follows its view box. It has the ticks and the look of an exported picture's axis."""

    def __init__(self, side: str, view_box: pg.ViewBox) -> None:
        self._shown: tuple[str | None, bool, Screen] | None = None
        self.is_spared = False  # when only the insides of the panes are repainted
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.linkToView(view_box)

    def present(self, name: str | None, whole: bool, screen: Screen) -> None:
        if (name, whole, screen) != self._shown:
            self._shown = name, whole, screen
            left, top, width, height = screen.area
            rect = (
                (left - 2 * LARGE, top + height, width + 3 * LARGE, 3 * LARGE)
                if self.orientation == "bottom"
                else (left - 4.3 * LARGE, top - LARGE, 4.3 * LARGE, height + 2 * LARGE)
            )
            self.setMinimumSize(0, 0)
            self.setMaximumSize(1e6, 1e6)
            self.setGeometry(QRectF(*(side * screen.scale for side in rect)))
            self.update()

    def boundingRect(self) -> QRectF:
        return self.rect()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self._shown is None or self.is_spared:
            return
        name, whole, screen = self._shown
        if name is not None:
            painter.translate(-self.pos())
            prepare(painter, screen.scale)
            draw = paint_bottom_axis if self.orientation == "bottom" else paint_left_axis
            draw(painter, screen.frame.area, tuple(self.range), name, whole, screen.theme)
