"""One plot on the screen: a view box that pans and zooms, its axes, and the items in it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter

from linviz.figures.shapes import Crowd, Lines, Markers, Plot, Raster, Shape
from linviz.scene.view import Limits
from linviz.ui.canvas.items import CrowdItem, HeatmapItem, LinesItem, MarkersItem, ShapesItem
from linviz.ui.canvas.margins import Axis, Margin
from linviz.ui.canvas.screen import Screen
from linviz.ui.paint.axes import paint_border

STALE_OPACITY = 0.3
ITEMS = {Raster: HeatmapItem, Lines: LinesItem, Markers: MarkersItem, Crowd: CrowdItem}


class Pane(pg.ViewBox):  # type: ignore[misc]
    moved = Signal(object)  # the new limits, after a pan or a zoom
    caught_up = Signal()  # an item has something new to show

    def __init__(self, canvas: pg.GraphicsView) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.borderRect.hide()
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.is_covered = False  # by a heatmap, so that it needs no paper under it
        self._canvas = canvas
        self.screen: Screen | None = None
        self._is_placing = False
        # The points keep items of their own, which then need no new picture as layers come and go.
        self._items: dict[tuple[type, bool], list[Any]] = defaultdict(list)
        self._axes: list[Any] = [Axis("bottom", self), Axis("left", self)]
        self._borders: list[Any] = [Margin(), Margin()]
        for item in [*self._axes, *self._borders, self]:
            canvas.addItem(item)
        self.sigRangeChanged.connect(self._announce)

    @property
    def limits(self) -> Limits:
        (left, right), (bottom, top) = self.viewRange()
        return float(left), float(right), float(bottom), float(top)

    @property
    def crowds(self) -> list[CrowdItem]:
        return self._items[CrowdItem, True]

    def boundingRect(self) -> QRectF:
        """Without the half pixel that a view box adds, which makes its clipping slow."""
        return self.rect()

    def place(self, screen: Screen) -> None:
        if not (self.screen and screen.has_pixels_of(self.screen)):
            self._is_placing = True
            self.setGeometry(QRectF(*(side * screen.scale for side in screen.area)))
            self.setRange(xRange=screen.limits[:2], yRange=screen.limits[2:], padding=0)
            self._is_placing = False
            self.updateMatrix()
        if screen != self.screen:
            area, theme = screen.frame.area, screen.theme

            def border(painter: QPainter) -> None:
                paint_border(painter, area, theme)

            top, right = self._borders
            top.present(
                QRectF(area.left() - 1, area.top() - 6, area.width() + 2, 6), screen.scale, border
            )
            right.present(
                QRectF(area.right(), area.top(), 6, area.height() + 1), screen.scale, border
            )
        self.screen = screen

    def name_axes(self, names: tuple[str, str], counted: tuple[bool, bool]) -> None:
        for axis, name, whole in zip(self._axes, names, counted, strict=True):
            axis.present(name, whole, self.screen)

    def present(self, plot: Plot, points: list[Shape], is_stale: bool) -> None:
        """A plot without its points, which are given apart because they are never stale."""
        assert self.screen
        left, right, bottom, top = self.screen.limits
        first = plot.shapes[0] if plot.shapes and not is_stale else None
        self.is_covered = isinstance(first, Raster) and (
            first.extent[0] < left < right < first.extent[1]
            and first.extent[2] < bottom < top < first.extent[3]
        )
        unused = {key: list(items) for key, items in self._items.items()}
        parts = [
            *((part, False) for part in _parts(plot.shapes[: plot.points_at])),
            *((part, True) for part in _parts(points)),
            *((part, False) for part in _parts(plot.shapes[plot.points_at :])),
        ]
        for depth, ((kind, content), is_point) in enumerate(parts):
            spare = unused.get((kind, is_point))
            item = spare.pop(0) if spare else self._new_item(kind, is_point)
            item.present(content, self.screen)
            opacity = STALE_OPACITY if is_stale and not is_point else 1
            if (depth, opacity, True) != (item.zValue(), item.opacity(), item.isVisible()):
                item.setZValue(depth)
                item.setOpacity(opacity)
                item.show()
        for item in (item for items in unused.values() for item in items if item.isVisible()):
            item.hide()
            if isinstance(item, CrowdItem):
                item.forget()

    def remove(self) -> None:
        for crowd in self.crowds:
            crowd.forget()
            crowd.worker.deleteLater()
        for item in [*self._axes, *self._borders, self]:
            item.scene().removeItem(item)
            item.deleteLater()

    def _new_item(self, kind: type, is_point: bool) -> Any:
        item = CrowdItem(self._canvas) if kind is CrowdItem else kind()
        if isinstance(item, CrowdItem):
            item.sigPlotChanged.connect(self.caught_up)
        self.addItem(item, ignoreBounds=True)
        self._items[kind, is_point].append(item)
        return item

    def _announce(self) -> None:
        if not self._is_placing:
            self.screen = None  # whatever comes of the move, the range must be set again
            self.moved.emit(self.limits)


def _parts(shapes: list[Shape]) -> Iterator[tuple[type, Any]]:
    """A kind of item for each shape. Neighbouring markers share one, and so do the rest."""

    def item_for(shape: Shape) -> type:
        return next((ITEMS[kind] for kind in ITEMS if isinstance(shape, kind)), ShapesItem)

    for kind, run in groupby(shapes, item_for):
        if kind in (MarkersItem, ShapesItem):
            yield kind, list(run)
        else:
            yield from ((kind, shape) for shape in run)
