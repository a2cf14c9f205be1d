"""A figure laid out in a rectangle: the legend, the panes, and a linked plot if one is enlarged."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from linviz.figures.figure import Figure
from linviz.figures.shapes import Key, Knob, Plot, Ramp
from linviz.figures.viewport import Viewport
from linviz.jobs import tracked
from linviz.ui.paint import legend
from linviz.ui.paint.axes import paint_plot, plot_area
from linviz.ui.paint.legend import ROW
from linviz.ui.paint.shapes import Frame, ShapePainter
from linviz.ui.paint.text import colour, draw_text, elided, saved, text_width

CHART_SHARE = 0.42  # of the width, for an enlarged linked plot
CHART_SCALE, CHART_TEXT = 1.3, 11
TALLEST_CHART = 1.3  # times its width
NOTES_WIDTH = 240  # kept free beside the classes, whatever the model, so the plot stays put
TITLE_SIZE = 15


class FigureLayout:
    """Where everything goes. It needs no fit, so it is quick."""

    def __init__(self, figure: Figure, size: QSizeF, n_charts: int = 0) -> None:
        self._classes, self._theme, self._pane = figure.class_keys, figure.theme, figure.pane
        width, height = size.width(), size.height()
        if n_charts and figure.links.is_sparse and width < 1.3 * height:  # beside a board
            height = round(height * (1 - figure.chart_share))
            self.chart_rect = QRectF(0, height, width, size.height() - height)
        else:
            width = round(width * (1 - CHART_SHARE)) if n_charts else width
            tall = min(height - 4, n_charts * TALLEST_CHART * (size.width() - width))
            self.chart_rect = QRectF(width, 4, size.width() - width, tall)
        self._chart_cells = _cells(self.chart_rect, n_charts)

        span = plot_area(QRectF(0, 0, width, 100))
        slots = legend.class_slots(self._classes, span.width())
        self.slots = [slot.translated(span.left(), 4) for slot in slots]
        last = self.slots[-1]
        self.notes = QRectF(last.right(), last.top(), span.right() - last.right(), ROW)
        if self.notes.width() < NOTES_WIDTH and figure.n_plots == 1:
            self.notes = QRectF(span.left(), last.bottom(), span.width(), ROW)
        self.areas = _pane_areas(QRectF(0, 0, width, height), self.notes.bottom(), figure)
        self.viewport = Viewport.of(figure.view, self.areas[0].width(), self.areas[0].height())
        self.frames = [Frame(area, self.viewport.limits) for area in self.areas]

    @property
    def headings(self) -> list[QRectF]:
        """Only compared panes have them."""
        rows = [QRectF(a.left(), a.top() - ROW - 2, a.width(), ROW) for a in self.areas]
        return rows if len(rows) > 1 else []

    def paint_legends(
        self, painter: QPainter, plots: Sequence[Plot], chosen: int | None = None
    ) -> None:
        """`chosen` is the class of new points. Only the screen has it, or an active pane."""
        legend.paint_classes(painter, self._classes, self.slots, self._theme, chosen)
        shared: list[Key | Ramp] = []  # the first legend that has no place over its own pane
        for pane, plot in enumerate(plots):
            active = chosen is not None and pane == self._pane
            if not (
                self.headings and self._paint_heading(painter, self.headings[pane], plot, active)
            ):
                shared = shared or plot.legend
        legend.paint_notes(painter, self.notes, shared, self._theme)

    @property
    def chart_size(self) -> tuple[float, float]:
        """Of the first linked plot, in its own pixels."""
        area = _chart_area(self._chart_cells[0])
        return area.width(), area.height()

    @property
    def closer(self) -> QRectF:
        """The cross that puts the linked plots away."""
        return QRectF(self.chart_rect.right() - ROW, self.chart_rect.top(), ROW, ROW)

    def paint_closer(self, painter: QPainter) -> None:
        middle = self.closer.center()
        draw_text(painter, middle.x(), middle.y(), "×", self._theme.muted, 20, False, 0.5)

    def chart_frames(self, plots: Sequence[Plot]) -> list[Frame]:
        frames = []
        for cell, plot in zip(self._chart_cells, plots, strict=False):
            area = QTransform.fromScale(CHART_SCALE, CHART_SCALE).mapRect(_chart_area(cell))
            frames.append(Frame(area.translated(cell.left(), cell.top() + ROW), plot.limits))
        return frames

    def paint_charts(self, painter: QPainter, plots: Sequence[Plot]) -> None:
        for cell, plot in zip(self._chart_cells, plots, strict=False):
            title = elided(plot.title, cell.width() - 2 * ROW, TITLE_SIZE, True)
            middle = cell.center().x(), cell.top() + ROW / 2
            draw_text(painter, *middle, title, self._theme.ink, TITLE_SIZE, True, 0.5)
            with _on_chart(painter, cell):
                paint_plot(painter, _chart_area(cell), plot, self._theme, CHART_TEXT)

    def paint_insides_of_charts(self, painter: QPainter, plots: Sequence[Plot]) -> None:
        for cell, plot in zip(self._chart_cells, plots, strict=False):
            with _on_chart(painter, cell):
                frame = Frame(_chart_area(cell), plot.limits)
                ShapePainter(painter, frame, self._theme).paint(plot.shapes)

    def _paint_heading(self, painter: QPainter, row: QRectF, plot: Plot, active: bool) -> bool:
        """Whether the pane's legend fits there too."""
        theme = self._theme
        title = elided(plot.title, row.width() + 40, TITLE_SIZE, True)
        width = text_width(title, TITLE_SIZE, True)
        left = min(row.left(), row.right() - width)
        if active:
            painter.fillRect(QRectF(left, row.bottom() - 2, width, 3), colour(theme.accent))
        draw_text(painter, left, row.center().y(), title, theme.ink, TITLE_SIZE, True)
        rest = row.adjusted(width + 12, 0, 0, 0)
        if fits := legend.fits(plot.legend, rest):
            legend.paint_notes(painter, rest, plot.legend, theme)
        return fits


def paint_figure(painter: QPainter, figure: Figure, size: QSizeF) -> None:
    """Directly, for a file. It has no knobs, as nobody can grab them there."""
    charts = figure.enlarged(*FigureLayout(figure, size, 1).chart_size)
    layout = FigureLayout(figure, size, len(charts))
    plots = figure.plots(layout.viewport.width, layout.viewport.height)
    layout.paint_legends(painter, plots)
    for area, plot in tracked(list(zip(layout.areas, plots, strict=True))):
        shapes = [shape for shape in plot.shapes if not isinstance(shape, Knob)]
        paint_plot(painter, area, replace(plot, shapes=shapes), figure.theme)
    layout.paint_charts(painter, charts)


@contextmanager
def _on_chart(painter: QPainter, cell: QRectF) -> Iterator[None]:
    with saved(painter):
        painter.translate(cell.left(), cell.top() + ROW)
        painter.scale(CHART_SCALE, CHART_SCALE)
        yield


def _cells(rect: QRectF, count: int) -> list[QRectF]:
    """One above the other, or in a wide space side by side."""
    left, top, width, height = rect.left(), rect.top(), rect.width(), rect.height()
    if width > 1.5 * height:
        return [QRectF(left + k * width / count, top, width / count, height) for k in range(count)]
    return [QRectF(left, top + k * height / count, width, height / count) for k in range(count)]


def _chart_area(cell: QRectF) -> QRectF:
    """In the chart's own larger pixels, from the corner under its title."""
    size = QSizeF(cell.width(), cell.height() - ROW) / CHART_SCALE
    return plot_area(QRectF(0, 0, size.width(), size.height()), CHART_TEXT)


def _pane_areas(rect: QRectF, top: float, figure: Figure) -> list[QRectF]:
    """Equal cells, in the arrangement that shows the view largest."""
    count, (left, right, bottom, high) = figure.n_plots, figure.view.limits
    across, up = (right - left, high - bottom) if figure.view.equal_aspect else (4, 3)
    heading = ROW if count > 1 else 0

    def areas(columns: int) -> list[QRectF]:
        width, height = rect.width() // columns, (rect.height() - top) // math.ceil(count / columns)
        corners = ((k % columns * width, top + k // columns * height) for k in range(count))
        return [plot_area(QRectF(x, y + heading, width, height - heading)) for x, y in corners]

    choices = map(areas, range(count, 0, -1))
    return max(choices, key=lambda cells: min(cells[0].width() / across, cells[0].height() / up))
