"""Markers: outlines in vector files, and one cached picture stamped many times elsewhere."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPen, QPolygonF

from linviz.figures.shapes import Markers
from linviz.figures.theme import MARKERS, Colour
from linviz.jobs import checkpoint, tracked
from linviz.models.data import Array
from linviz.ui.paint.text import colour, painted

Style = tuple[int, Colour | None, Colour | None, float, float]  # shape, fill, edge, size, width

STAMPED_AT_ONCE = 16_000  # pixels, few enough to stay in the processor's cache


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def draw_marker(
    painter: QPainter, x: float, y: float, shape: int, fill: Colour, size: float
) -> None:
    """One beside a name."""
    _outlines(painter, np.array([[x, y]]), (shape, fill, None, size, 0))


def style_of(markers: Markers) -> Style:
    return markers.style, markers.fill, markers.edge, markers.size, markers.edge_width


def draw_markers(painter: QPainter, pixels: Array, markers: Markers) -> None:
    if is_vector(painter) or len(pixels) < 3:
        for start in tracked(range(0, len(pixels), 200)):
            _outlines(painter, pixels[start : start + 200], style_of(markers))
        return
    ratio = painter.combinedTransform().m11()
    sprite = _sprite(style_of(markers), ratio)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHints(painter.renderHints(), False)
    for x, y in (np.floor(pixels * ratio).astype(int) - sprite.width() // 2).tolist():
        painter.drawImage(x, y, sprite)  # on whole pixels, a stamp is a plain copy
    painter.restore()


def stamped(
    groups: list[Markers], places: Iterable[Array], width: int, height: int, *, ratio: float
) -> QImage:
    """A clear picture with each group's marker at its places, which are in the picture's pixels.

    Done in numpy, which is quicker than a call to Qt for each marker, and lets the window run.
    """
    sprites = [_sprite(style_of(group), ratio) for group in groups]
    rim = max((sprite.width() for sprite in sprites), default=0)  # so that no stamp is cut
    canvas = np.zeros((height + 2 * rim, width + 2 * rim), dtype=np.uint32)
    flat, stride = canvas.ravel(), canvas.shape[1]
    for sprite, (x, y) in zip(sprites, map(np.transpose, places), strict=True):
        half = sprite.width() // 2
        seen = (x >= -half) & (x < width + half) & (y >= -half) & (y < height + half)
        left, top = ((side[seen] + (rim - half)).astype(int) for side in (x, y))
        corners = top * stride + left
        corners.sort()  # neighbours in memory are quicker to write
        corners = corners[np.diff(corners, prepend=-1) > 0]
        colours = np.frombuffer(sprite.constBits(), np.uint32)
        # Where stamps overlap the last write wins, so the most opaque pixels go last.
        order = np.argsort(colours)[np.count_nonzero(colours == 0) :]
        offsets = order // sprite.width() * stride + order % sprite.width()
        colours, batch = colours[order, None], STAMPED_AT_ONCE // max(len(order), 1) + 1
        for start in range(0, len(corners), batch):
            checkpoint()
            where = offsets[:, None] + corners[start : start + batch]
            flat[where] = colours + _faded(flat.take(where), 256 - (colours >> 24))
    whole = QImage(canvas.data, stride, len(canvas), QImage.Format.Format_ARGB32_Premultiplied)
    return whole.copy(rim, rim, width, height)


def _faded(pixels: NDArray[np.uint32], share: NDArray[Any]) -> NDArray[Any]:
    """Each of the four channels times share / 256, two at a time."""
    red_blue, alpha_green = pixels & 0xFF00FF, (pixels >> 8) & 0xFF00FF
    return (red_blue * share >> 8) & 0xFF00FF | (alpha_green * share) & 0xFF00FF00


def sprite_side(style: Style, ratio: float) -> int:
    """Odd, so that the marker's centre is that of a pixel."""
    shape, _, _, size, edge_width = style
    return 2 * math.ceil((size / 2 * (1.5 if shape else 1) + edge_width) * ratio) + 1


@lru_cache(maxsize=256)
def _sprite(style: Style, ratio: float) -> QImage:
    side = sprite_side(style, ratio)

    def paint(painter: QPainter) -> None:
        painter.scale(ratio, ratio)
        _outlines(painter, np.full((1, 2), side / 2 / ratio), style)

    return painted(side, side, paint)


def _outlines(painter: QPainter, pixels: Array, style: Style) -> None:
    shape, fill, edge, size, edge_width = style
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    pen = QPen(colour(edge), edge_width) if edge else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    outline = _polygon(shape, size)
    for x, y in pixels.tolist():
        if outline is None:
            painter.drawEllipse(QPointF(x, y), size / 2, size / 2)
        else:
            painter.drawPolygon(outline.translated(x, y))


@lru_cache(maxsize=256)
def _polygon(shape: int, size: float) -> QPolygonF | None:
    outline = MARKERS[shape]
    return None if outline is None else QPolygonF([QPointF(*p) for p in outline * size / 2])
