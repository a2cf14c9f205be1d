"""The frame round a plot: its ticks and the names of its axes."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QRectF
from PySide6.QtGui import QPainter

from linviz.figures.shapes import Plot
from linviz.figures.theme import Theme
from linviz.figures.ticks import LONGEST, named_ticks, ticks
from linviz.ui.paint.shapes import Frame, ShapePainter, pen
from linviz.ui.paint.text import draw_text, elided, text_width
from linviz.ui.paint.typefaces import has_hangul

LARGE, SMALL = 14, 12  # the size of the text round a main plot, and a linked one
TICK_ROOM = 2.65  # between the upright axis and its title, in font sizes


def plot_area(rect: QRectF, size: float = LARGE) -> QRectF:
    """The margins are fixed, so that the plot stays put whatever its ticks say."""
    area = rect.marginsRemoved(QMarginsF(round(4.3 * size), 4, 12, round(3 * size)))
    return QRectF(area.x(), area.y(), max(area.width(), 8), max(area.height(), 8))


def paint_plot(
    painter: QPainter, area: QRectF, plot: Plot, theme: Theme, size: float = LARGE
) -> None:
    ShapePainter(painter, Frame(area, plot.limits), theme).paint(plot.shapes)
    if plot.is_tilted:
        return
    (x, y), (whole_x, whole_y) = plot.axes, plot.counted
    left: dict[float, str] | None = None if plot.has_scale else {}
    paint_bottom_axis(painter, area, plot.limits[:2], x, whole_x, theme, size, plot.ticks)
    paint_left_axis(painter, area, plot.limits[2:], y, whole_y, theme, size, left)
    paint_border(painter, area, theme)


def paint_border(painter: QPainter, area: QRectF, theme: Theme) -> None:
    """The top and the right; the axes are the other two sides."""
    rim = area.adjusted(-0.5, -0.5, 0.5, 0.5)
    painter.setPen(pen(theme.faint))
    painter.drawLines(
        [QLineF(rim.topLeft(), rim.topRight()), QLineF(rim.topRight(), rim.bottomRight())]
    )


def paint_bottom_axis(
    painter: QPainter,
    area: QRectF,
    span: tuple[float, float],
    name: str,
    whole: bool,
    theme: Theme,
    size: float = LARGE,
    named: Mapping[float, str] | None = None,
) -> None:
    (low, high), y = span, area.bottom() + 0.5
    marks = ticks(low, high, area.width() / (4.2 * size), name, whole)
    if named is not None:
        marks = named_ticks(named, area.width() / (2.1 * size), name)
    left, width = area.left(), area.width()
    xs = [round(left + (value - low) / (high - low) * width) for value in marks.values]
    painter.setPen(pen(theme.muted))
    painter.drawLines(
        [QLineF(x + 0.5, y, x + 0.5, y + 4) for x in xs]
        + [QLineF(area.left() - 1, y, area.right(), y)]
    )
    for x, label in zip(xs, marks.labels, strict=True):
        align = 0.5 if x < area.right() - 8 else 0.75
        draw_text(painter, x, y + size, label, theme.muted, size, align=align)
    title = elided(marks.title, area.width(), size)
    draw_text(painter, area.center().x(), y + 2.2 * size, title, theme.ink, size, align=0.5)


def paint_left_axis(
    painter: QPainter,
    area: QRectF,
    span: tuple[float, float],
    name: str,
    whole: bool,
    theme: Theme,
    size: float = LARGE,
    named: Mapping[float, str] | None = None,
) -> None:
    (low, high), x = span, area.left() - 0.5
    room = TICK_ROOM * size if name else np.inf

    def fits(label: str) -> bool:
        return len(label) <= LONGEST and text_width(label, size) <= room

    marks = ticks(low, high, area.height() / (24 if size < LARGE else 44), name, whole, fits)
    if named is not None:
        marks = named_ticks(named, area.height() / size, name)
    top, height = area.top(), area.height()
    ys = [round(top + (high - value) / (high - low) * height) for value in marks.values]
    painter.setPen(pen(theme.muted))
    painter.drawLines(
        [QLineF(x - 4, y + 0.5, x, y + 0.5) for y in ys] + [QLineF(x, area.top(), x, area.bottom())]
    )
    for y, label in zip(ys, marks.labels, strict=True):
        draw_text(painter, x - 6, max(y, area.top() + 2), label, theme.muted, size, align=1)
    if marks.title:
        painter.save()
        painter.translate(x - 3.65 * size, area.center().y())
        painter.rotate(-90 if len(marks.title) + has_hangul(marks.title) > 2 else 0)
        title = elided(marks.title, area.height() + 2 * size, size)
        draw_text(painter, 0, 0, title, theme.ink, size, align=0.5)
        painter.restore()
