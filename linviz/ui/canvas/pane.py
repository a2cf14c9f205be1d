"""One plot on the screen: a view box that pans and zooms, its axes, and the items in it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Signal

from linviz.figures.shapes import Crowd, Knob, Lines, Markers, Plot, Raster, Shape
from linviz.scene.view import Limits
from linviz.ui.canvas.axis import Axis
from linviz.ui.canvas.items import CrowdItem, HeatmapItem, LinesItem, MarkersItem, ShapesItem
from linviz.ui.canvas.screen import Screen

STALE_OPACITY = 0.3
ITEMS = {
    Raster: HeatmapItem,
    Lines: LinesItem,
    Markers: MarkersItem,
    Knob: MarkersItem,
    Crowd: CrowdItem,
}


class PaneView(pg.ViewBox):  # type: ignore[misc]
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
        self._items: dict[type, list[Any]] = defaultdict(list)
        self._shown: list[tuple[Any, float]] = []  # from the bottom up, each with its opacity
        self.axes: list[Any] = [Axis("bottom", self), Axis("left", self)]
        for item in [*self.axes, self]:
            canvas.addItem(item)
        self.sigRangeChanged.connect(self._announce)

    @property
    def limits(self) -> Limits:
        (left, right), (bottom, top) = self.viewRange()
        return float(left), float(right), float(bottom), float(top)

    @property
    def crowds(self) -> list[CrowdItem]:
        return self._items[CrowdItem]

    def boundingRect(self) -> QRectF:
        """Only whole pixels, as a part of one is slow to clip and would miss its repaints."""
        return QRectF(inside(self.geometry())).translated(-self.pos())

    def place(self, screen: Screen) -> None:
        if not (self.screen and screen.has_pixels_of(self.screen)):
            self._is_placing = True
            self.setGeometry(QRectF(*(side * screen.scale for side in screen.area)))
            self.setRange(xRange=screen.limits[:2], yRange=screen.limits[2:], padding=0)
            self._is_placing = False
            self.updateMatrix()
        self.screen = screen

    def name_axes(self, names: tuple[str, str] | None, counted: tuple[bool, bool]) -> None:
        """None puts them away."""
        for axis, name, whole in zip(self.axes, names or (None, None), counted, strict=True):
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
        under, over = plot.shapes[: plot.points_at], plot.shapes[plot.points_at :]
        layers = [([*under, *points, *over], 1.0)]
        if is_stale:
            layers = [(under, STALE_OPACITY), (points, 1.0), (over, STALE_OPACITY)]
        spare = {kind: iter(list(items)) for kind, items in self._items.items()}
        shown = []
        for shapes, opacity in layers:
            for kind, content in _parts(shapes):
                item = next(spare.get(kind, iter(())), None) or self._new_item(kind)
                item.present(content, self.screen)
                shown.append((item, opacity))
        if shown != self._shown:
            self._stack(shown)

    def _stack(self, shown: list[tuple[Any, float]]) -> None:
        for item in dict(self._shown).keys() - dict(shown).keys():
            item.hide()
            if isinstance(item, CrowdItem):
                item.forget()
        for depth, (item, opacity) in enumerate(shown):
            item.setZValue(depth)
            item.setOpacity(opacity)
            item.show()
        self._shown = shown

    def remove(self) -> None:
        for crowd in self.crowds:
            crowd.forget()
            crowd.worker.deleteLater()
        for item in [*self.axes, self]:
            item.scene().removeItem(item)
            item.deleteLater()

    def _new_item(self, kind: type) -> Any:
        item = CrowdItem(self._canvas) if kind is CrowdItem else kind()
        if isinstance(item, CrowdItem):
            item.sigPlotChanged.connect(self.caught_up)
        self.addItem(item, ignoreBounds=True)
        self._items[kind].append(item)
        return item

    def _announce(self) -> None:
        if not self._is_placing:
            self.screen = None  # whatever comes of the move, the range must be set again
            self.moved.emit(self.limits)


def inside(area: QRectF) -> QRect:
    """The pixels that lie wholly inside it."""
    left, top = math.ceil(area.left()), math.ceil(area.top())
    return QRect(left, top, math.floor(area.right()) - left, math.floor(area.bottom()) - top)


def _parts(shapes: list[Shape]) -> Iterator[tuple[type, Any]]:
    """A kind of item for each shape. Neighbouring markers share one, and so do the rest."""
    for kind, run in groupby(shapes, lambda shape: ITEMS.get(type(shape), ShapesItem)):
        if kind in (MarkersItem, ShapesItem):
            yield kind, list(run)
        else:
            yield from ((kind, shape) for shape in run)
