"""pyqtgraph's items, each fed one of a plot's shapes. They last, and take a new shape each frame.

All of them fill their view box and say so, which saves pyqtgraph from measuring their points and
the size of a pixel whenever anything changes.
"""

from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QPen

from linviz.figures.clipping import clipped, dashes
from linviz.figures.shapes import Crowd, Lines, Markers, Raster, Shape
from linviz.figures.theme import MARKERS, Colour
from linviz.models.data import Array
from linviz.ui.canvas.screen import Screen
from linviz.ui.guard import guarded
from linviz.ui.paint.markers import Style, sprite_side, style_of
from linviz.ui.paint.shapes import (
    BLEED,
    Frame,
    ShapePainter,
    crowd_image,
    dash_pattern,
    polygon,
    raster_image,
)
from linviz.ui.paint.text import colour, prepare
from linviz.ui.state.worker import Worker

HINTS = QPainter.RenderHint
COARSE = (4, 30)  # a heatmap with cells of so many pixels is shown in blocks
LARGEST_BLOCK = 3  # pixels; a cell has at least two blocks across
MANY_PATHS = 20  # so many thin lines are a mesh or stems, which in motion need no smoothing
BAND = 90  # rows at a time; for more, Qt wakes other threads, which takes longer than the work
CROWD_PATIENCE = 0.015  # seconds


class Unmeasured:
    def viewTransformChanged(self) -> None:
        pass

    informViewBoundsChanged = viewTransformChanged


class FillsView(Unmeasured):
    screen: Screen
    _rect = QRectF()

    def place(self: Any, screen: Screen) -> None:
        if screen.data_rect is not self._rect:
            self.prepareGeometryChange()
            self.screen, self._rect = screen, screen.data_rect

    def boundingRect(self) -> QRectF:
        return self._rect

    def viewRect(self) -> QRectF:
        return self._rect


@guarded
class HeatmapItem(Unmeasured, pg.ImageItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self._placed: object = None
        self._is_coarse = False

    def present(self, raster: Raster, screen: Screen) -> None:
        """Paints it into the item's own picture, which is made only when its place changes."""
        if (placed := (raster.extent, raster.pixels.shape, screen)) != self._placed:
            self._placed = placed
            self._place(raster, screen)
        source, target = raster_image(raster), self._picture.rect()
        with QPainter(self._picture) as painter:
            painter.setRenderHint(HINTS.SmoothPixmapTransform, self._is_coarse)
            for top in range(0, target.height(), BAND):
                painter.setClipRect(0, top, target.width(), BAND)
                painter.drawImage(target, source)
        self.update()

    def _place(self, raster: Raster, screen: Screen) -> None:
        (left, right, bottom, top), (rows, columns) = raster.extent, raster.pixels.shape
        width, height = (screen.frame.zoom * (right - left, bottom - top)).tolist()
        # Smoothing is paid for by the pixel, so a coarse map is smoothed small, then stretched.
        # Far larger cells are those of an old picture, which stands in while the view zooms.
        cells = width / columns, height / rows
        self._is_coarse = all(COARSE[0] < cell < COARSE[1] for cell in cells)
        if self._is_coarse:
            block = min(min(cells) / 2, LARGEST_BLOCK)
            rows, columns = round(height / block), round(width / block)
        self._picture = QImage(columns, rows, QImage.Format.Format_RGB32)
        blue_green_red = np.frombuffer(self._picture.constBits(), np.uint8).reshape(
            rows, columns, 4
        )
        self.setImage(blue_green_red[:, :, 2::-1], autoLevels=False)
        self.setRect(left, top, right - left, bottom - top)

    def render(self) -> None:
        """The pixels are in the screen's own format already, which is the quickest to stretch."""
        self.qimage = self._picture

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        painter.setRenderHint(HINTS.SmoothPixmapTransform, not self._is_coarse)
        super().paint(painter, *arguments)


@guarded
class LinesItem(FillsView, pg.PlotCurveItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(antialias=True, skipFiniteCheck=True)

    def present(self, lines: Lines, screen: Screen) -> None:
        self.place(screen)
        frame, paths = screen.frame, [path for path in lines.paths if len(path) > 1]
        # Qt cannot be trusted with a line that runs far off the screen, and is slow to dash one.
        points = _joined(paths)
        if not screen.reaches(points):
            low, high = frame.corner - BLEED, frame.corner + frame.size + BLEED
            pixels = map(frame.to_pixels, paths)
            paths = [frame.to_data(part) for path in pixels for part in clipped(path, low, high)]
            points = _joined(paths)
        if lines.dashed:
            on, off = dash_pattern(lines.width)
            points = _joined([dashes(path, on, off, frame.zoom).reshape(-1, 2) for path in paths])
        is_straight = lines.dashed or len(points) == 2 * len(paths)
        connect: Any = "pairs"
        if len(paths) == 1 and not is_straight:
            connect = "all"
        elif not is_straight:
            connect = np.ones(len(points), dtype=bool)
            connect[np.cumsum([len(path) for path in paths]) - 1] = False
        # Separate strokes are several times quicker, and their joints show only at rest.
        self.opts["segmentedLineMode"] = "on" if is_straight or screen.in_motion else "off"
        is_texture = lines.width <= 1 and len(paths) > MANY_PATHS and not lines.dashed
        self.opts["antialias"] = not (is_texture and screen.in_motion)
        self._ink, self._width = lines.colour, lines.width * screen.scale
        self.setData(points[:, 0], points[:, 1], connect=connect)

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        density = painter.paintEngine().paintDevice().devicePixelRatio()  # less on the console
        self.opts["pen"] = _line_pen(self._ink, self._width * density)
        super().paint(painter, *arguments)


def _joined(paths: list[Array]) -> Array:
    return paths[0] if len(paths) == 1 else np.concatenate([np.zeros((0, 2)), *paths])


@lru_cache(maxsize=256)
def _line_pen(ink: Colour, width: float) -> QPen:
    """Its width is in the screen's real pixels, whatever the zoom."""
    pen = QPen(colour(ink), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    pen.setCosmetic(True)
    return pen


@guarded
class MarkersItem(FillsView, pg.ScatterPlotItem):  # type: ignore[misc]
    """Several groups at once, as each item costs more than its few hundred points do."""

    data: Any  # pyqtgraph's record for each point

    def __init__(self) -> None:
        super().__init__()
        self._looks: object = None
        self._counts: list[int] = []

    def present(self, groups: list[Markers], screen: Screen) -> None:
        """setData would look up a picture for every point, so it gets one point of each group."""
        self.place(screen)
        styles, counts = list(map(style_of, groups)), [len(group.points) for group in groups]
        if (looks := (styles, screen.scale, screen.density)) != self._looks:
            symbols = [_symbol(style, screen.scale, screen.density) for style in styles]
            columns = {key: [symbol[key] for symbol in symbols] for key in symbols[0]}
            if self.fragmentAtlas.devicePixelRatio() != screen.density:  # another screen
                self.fragmentAtlas.setDevicePixelRatio(screen.density)
                self.fragmentAtlas.clear()
            self.setData(np.zeros(len(groups)), np.zeros(len(groups)), **columns)
            self._looks, self._samples, self._counts = looks, self.data, []
        if counts != self._counts:
            self._counts, self.data = counts, np.repeat(self._samples, counts)
            self._everything = np.ones(len(self.data), dtype=bool)
        self.data["x"], self.data["y"] = np.concatenate([group.points for group in groups]).T
        self.update()

    def _maskAt(self, place: object) -> Any:
        """Qt clips these few points more quickly than pyqtgraph can leave some out."""
        return self._everything if place is self._rect else super()._maskAt(place)

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        painter.setRenderHints(painter.renderHints(), False)  # a stamp is then a plain copy
        super().paint(painter, *arguments)


@lru_cache(maxsize=256)
def _symbol(style: Style, scale: float, density: float) -> dict[str, object]:
    """pyqtgraph draws a symbol in a unit square, scales that by `size`, and adds a pixel."""
    shape, fill, edge, diameter, edge_width = style
    size = (sprite_side(style, scale * density) + 2 * np.ceil(density) - 0.01) / density - 1
    unit = scale / size
    path, outline = QPainterPath(), MARKERS[shape]
    if outline is None:
        path.addEllipse(QPointF(), diameter / 2 * unit, diameter / 2 * unit)
    else:
        path.addPolygon(polygon(outline * diameter / 2 * unit))
        path.closeSubpath()
    pen = QPen(colour(edge), edge_width * unit) if edge else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    brush = QBrush(colour(fill)) if fill else QBrush()
    return {"symbol": path, "size": size, "pen": pen, "brush": brush}


@guarded
class CrowdItem(FillsView, pg.ScatterPlotItem):  # type: ignore[misc]
    """Keeps a picture of its points, made on another thread. The last one stands in meanwhile."""

    def __init__(self, canvas: QObject) -> None:
        super().__init__()
        self.worker = Worker(canvas, self._land)
        self._crowd: Crowd | None = None
        self._drawn: tuple[list[Markers], Frame, QImage] | None = None

    def present(self, crowd: Crowd, screen: Screen) -> None:
        is_same = crowd == self._crowd and screen.has_pixels_of(self.screen)
        self._crowd = crowd
        self.place(screen)
        if not is_same:

            def draw() -> tuple[list[Markers], Frame, QImage]:
                groups = crowd.groups()
                return groups, screen.frame, crowd_image(groups, screen.frame, screen.ratio)

            # Its time is steady, so if it was slow last time the frame does not wait for it.
            patience = CROWD_PATIENCE if self.worker.last_seconds < CROWD_PATIENCE else 0
            self.worker.run(draw, patience, screen.in_motion)

    def forget(self) -> None:
        self.worker.cancel()
        self._crowd = self._drawn = None

    def getData(self) -> tuple[Array, Array]:
        groups = self._drawn[0] if self._drawn else []
        x, y = np.vstack([np.zeros((0, 2)), *(group.points for group in groups)]).T
        return x, y

    def _land(self, drawn: tuple[list[Markers], Frame, QImage]) -> None:
        self._drawn = drawn
        self.sigPlotChanged.emit(self)

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        if self._drawn is None:
            return
        (_, then, image), screen = self._drawn, self.screen
        corners = then.to_data(np.array([then.corner, then.corner + then.size]))
        first, second = screen.frame.to_pixels(corners) * screen.scale
        painter.resetTransform()
        if then.limits == screen.frame.limits and then.area == screen.frame.area:
            size = image.deviceIndependentSize() * screen.scale
            painter.drawImage(QRectF(QPointF(*first), size), image)
        elif np.abs([first, second]).max() < 1e5:  # the view has moved, but not out of sight
            painter.drawImage(QRectF(QPointF(*first), QPointF(*second)), image)


@guarded
class ShapesItem(FillsView, pg.GraphicsObject):  # type: ignore[misc]
    """Regions, hatching, arrows and labels, for which pyqtgraph has no quick item."""

    def present(self, shapes: list[Shape], screen: Screen) -> None:
        self.place(screen)
        self._shapes = shapes
        self.update()

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        painter.resetTransform()
        prepare(painter, self.screen.scale)
        ShapePainter(painter, self.screen.frame, self.screen.theme).paint(self._shapes)
