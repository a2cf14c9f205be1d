"""Paints a plot's shapes into a rectangle.

Geometry is mapped to pixels in float64 and clipped before Qt sees it, and pens are never cosmetic.
That keeps pictures right at any zoom, and the same in PNG, SVG and PDF.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPolygonF

from linviz.figures.clipping import clipped, dashes, hatch
from linviz.figures.labels import place_label
from linviz.figures.shapes import Arrow, Crowd, Fill, Label, Lines, Markers, Raster, Shape, Symbol
from linviz.figures.theme import Colour, Theme, translucent
from linviz.jobs import checkpoint, tracked
from linviz.models.data import Array
from linviz.scene.view import Limits
from linviz.ui.paint.formula import draw_symbol, extent
from linviz.ui.paint.markers import draw_markers, is_vector, stamped
from linviz.ui.paint.text import colour, draw_text, saved, text_width
from linviz.ui.paint.typesetting import typeset

BLEED = 40  # pixels past the edge within which geometry is still painted
HATCH_GAP = 13


class Frame:
    """A rectangle of the picture, and the part of the plane that it shows."""

    def __init__(self, area: QRectF, limits: Limits) -> None:
        left, right, bottom, top = limits
        self.area, self.limits = area, limits
        self.corner = np.array([area.left(), area.top()])
        self.size = np.array([area.width(), area.height()])
        self.origin = np.array([left, top])
        self.zoom = self.size / (right - left, bottom - top)

    def to_pixels(self, points: Array) -> Array:
        return (points - self.origin) * self.zoom + self.corner

    def to_data(self, pixels: Array) -> Array:
        return (pixels - self.corner) / self.zoom + self.origin

    def near(self, pixels: Array, bleed: float = BLEED) -> Array:
        """Those of the pixels that are in or about the rectangle."""
        inside = (pixels >= self.corner - bleed) & (pixels <= self.corner + self.size + bleed)
        return pixels if inside.all() else pixels[inside[:, 0] & inside[:, 1]]


@lru_cache(maxsize=512)
def pen(ink: Colour, width: float = 1.0, dashed: bool = False) -> QPen:
    result = QPen(colour(ink), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    if dashed:
        result.setDashPattern([length / width for length in dash_pattern(width)])
    return result


def dash_pattern(width: float) -> tuple[float, float]:
    return 7 + width, 4 + width / 2


def polygon(pixels: Array) -> QPolygonF:
    result = create_qpolygonf(len(pixels))
    ndarray_from_qpolygonf(result)[:] = pixels
    return result


def raster_image(raster: Raster) -> QImage:
    """It only borrows the raster's pixels."""
    rows, columns = raster.pixels.shape
    return QImage(raster.pixels.data, columns, rows, QImage.Format.Format_RGB32)


def crowd_image(groups: list[Markers], frame: Frame, ratio: float) -> QImage:
    """The markers on a clear picture of the frame, with `ratio` pixels for each of its own."""
    places = ((frame.to_pixels(group.points) - frame.corner) * ratio for group in groups)
    image = stamped(groups, places, *np.ceil(frame.size * ratio).astype(int).tolist(), ratio=ratio)
    image.setDevicePixelRatio(ratio)
    return image


class ShapePainter:
    def __init__(self, painter: QPainter, frame: Frame, theme: Theme) -> None:
        self.painter, self.frame, self.theme = painter, frame, theme
        self.low, self.high = frame.corner - BLEED, frame.corner + frame.size + BLEED

    def paint(self, shapes: Iterable[Shape]) -> None:
        with saved(self.painter):
            self.painter.setClipRect(self.frame.area, Qt.ClipOperation.IntersectClip)
            for shape in shapes:
                checkpoint()
                match shape:
                    case Lines():
                        self._lines(shape)
                    case Markers():
                        self._markers(shape)
                    case Fill():
                        self._fill(shape)
                    case Raster():
                        self._raster(shape)
                    case Crowd():
                        self._crowd(shape)
                    case Arrow():
                        self._arrow(shape)
                    case Label():
                        self._label(self.frame.to_pixels(shape.at), shape)

    def _lines(self, lines: Lines) -> None:
        # Qt draws separate short strokes several times faster than it dashes a curve.
        by_hand = lines.dashed and not is_vector(self.painter)
        self.painter.setPen(pen(lines.colour, lines.width, lines.dashed and not by_hand))
        for pixels in map(self.frame.to_pixels, lines.paths):
            if by_hand:
                for stretch in clipped(pixels, self.low, self.high):
                    self._strokes(dashes(stretch, *dash_pattern(lines.width)))
            else:
                self._stroke(pixels)

    def _strokes(self, ends: Array) -> None:
        if len(ends):
            self.painter.drawLines([QLineF(*line) for line in ends.reshape(-1, 4).tolist()])

    def _stroke(self, pixels: Array) -> None:
        for stretch in clipped(pixels, self.low, self.high):
            if len(stretch) == 2:
                self.painter.drawLine(QLineF(*stretch.ravel().tolist()))
            else:
                self.painter.drawPolyline(polygon(stretch))

    def _fill(self, fill: Fill) -> None:
        rings = [np.clip(self.frame.to_pixels(ring), -3e4, 3e4) for ring in fill.rings]
        if fill.hatched and rings:
            self.painter.setPen(pen(fill.colour))
            self._strokes(hatch(rings, HATCH_GAP))
            return
        path = QPainterPath()
        for ring in rings:
            path.addPolygon(polygon(ring))
            path.closeSubpath()
        # Opaque regions meet edge to edge, where smoothing would only show the seam.
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(fill.colour) > 7)
        self.painter.fillPath(path, colour(fill.colour))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _raster(self, raster: Raster) -> None:
        left, right, bottom, top = raster.extent
        corners = self.frame.to_pixels(np.array([[left, top], [right, bottom]])).tolist()
        with saved(self.painter):
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.drawImage(
                QRectF(*(QPointF(*corner) for corner in corners)), raster_image(raster)
            )

    def _markers(self, markers: Markers) -> None:
        pixels = self.frame.near(self.frame.to_pixels(markers.points))
        draw_markers(self.painter, pixels, markers)

    def _crowd(self, crowd: Crowd) -> None:
        if is_vector(self.painter):
            for group in tracked(crowd.groups()):
                self._markers(group)
        else:
            ratio = self.painter.combinedTransform().m11()
            image = crowd_image(crowd.groups(), self.frame, ratio)
            with saved(self.painter):
                self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
                self.painter.drawImage(self.frame.area.topLeft(), image)

    def _arrow(self, arrow: Arrow) -> None:
        ends = self.frame.to_pixels(np.array([arrow.tail, arrow.tip]))
        length = math.dist(*ends.tolist())
        if not 1 < length < math.inf:
            return
        tail, tip = (QPointF(*end) for end in ends.tolist())
        head = (tip - tail) * (min(6 + 3.5 * arrow.width, length) / length)
        neck, near = tip - head * 0.95, self.frame.area.adjusted(-BLEED, -BLEED, BLEED, BLEED)
        self.painter.setPen(pen(arrow.colour, arrow.width))
        if near.contains(tail) and near.contains(neck):
            self.painter.drawLine(tail, neck)
        else:
            self._stroke(np.array([ends[0], neck.toTuple()]))
        if near.contains(tip):
            barb = QPointF(head.y(), -head.x()) * 0.42
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(colour(arrow.colour))
            self.painter.drawPolygon(QPolygonF([tip, tip - head + barb, tip - head - barb]))

    def _label(self, at: Array, label: Label) -> None:
        (x, y), area = at.tolist(), self.frame.area.adjusted(-2, -2, 2, 2)
        if not (area.left() <= x <= area.right() and area.top() <= y <= area.bottom()):
            return
        pieces = typeset(label.latex) if isinstance(label, Symbol) else ()
        width, above, below = extent(pieces, label.size)
        corner, width = self.frame.corner, width or text_width(label.text, label.size, True)
        centre, half = place_label(label, at - corner, width, self.frame.size)
        box = QRectF(*(corner + centre - half).tolist(), *(2 * half).tolist())
        if label.backed:
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(colour(translucent(self.theme.paper, 0.8)))
            self.painter.drawRoundedRect(box, 4, 4)
        x, y = box.center().x(), box.center().y()
        if isinstance(label, Symbol):
            start = QPointF(x - width / 2, y + (above - below) / 2)
            draw_symbol(
                self.painter, label.latex, start, label.size, label.colour, self.theme.paper
            )
        else:
            draw_text(self.painter, x, y, label.text, label.colour, label.size, True, 0.5)
