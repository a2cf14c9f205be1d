"""A pane's axis."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from linviz.ui.canvas.screen import Screen
from linviz.ui.guard import guarded
from linviz.ui.paint.axes import LARGE, paint_bottom_axis, paint_left_axis
from linviz.ui.paint.page import prepare

TELLS_WHAT_IS_EXPOSED = QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption


def _is_only_grazed(option: Any) -> bool:
    """Qt asks for a pixel or two beyond what it repaints, so a drag would repaint every axis."""
    return min(option.exposedRect.width(), option.exposedRect.height()) < 4


@guarded
class Axis(pg.AxisItem):  # type: ignore[misc]
    """Follows its view box. It has the ticks and the look of an exported picture's axis."""

    def __init__(self, side: str, view_box: pg.ViewBox) -> None:
        self._shown: tuple[str, bool, Screen] | None = None
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.linkToView(view_box)
        self.setFlag(TELLS_WHAT_IS_EXPOSED)

    def present(self, name: str, whole: bool, screen: Screen) -> None:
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

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: Any) -> None:
        if self._shown and not _is_only_grazed(option):
            name, whole, screen = self._shown
            painter.translate(-self.pos())
            prepare(painter, screen.scale)
            draw = paint_bottom_axis if self.orientation == "bottom" else paint_left_axis
            draw(painter, screen.frame.area, tuple(self.range), name, whole, screen.theme)
