"""Boxes, from which headings, the explanation and hand-outs are laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from linviz.ui.paint.text import draw_paragraph, paragraph_height, saved

SIZE = 14  # of text
GAP = 7  # between boxes


@dataclass(frozen=True)
class Box:
    """Something measured, that paints itself with its top left corner at the origin."""

    width: float
    height: float
    paint: Callable[[QPainter], None]

    def within(self, width: float) -> "Box":
        """Shrunk if need be, never cut off."""
        if self.width <= width:
            return self

        def paint(painter: QPainter) -> None:
            painter.scale(width / self.width, width / self.width)
            self.paint(painter)

        return Box(width, self.height * width / self.width, paint)

    def no_taller_than(self, height: float) -> "Box":
        return self.within(self.width * height / self.height) if self.height > height > 0 else self

    def paint_at(self, painter: QPainter, x: float, y: float) -> None:
        with saved(painter):
            painter.translate(x, y)
            self.paint(painter)


def stacked(boxes: Sequence[Box], gap: float = GAP) -> Box:
    def paint(painter: QPainter) -> None:
        top = 0.0
        for box in boxes:
            box.paint_at(painter, 0, top)
            top += box.height + gap

    height = sum(box.height + gap for box in boxes) - gap * bool(boxes)
    return Box(max((box.width for box in boxes), default=0), height, paint)


def paragraph(text: str, width: float, ink: str, size: float = SIZE, strong: bool = False) -> Box:
    rect = QRectF(0, 0, width, paragraph_height(text, width, size, strong))
    return Box(width, rect.height(), lambda p: draw_paragraph(p, rect, text, ink, size, strong))
