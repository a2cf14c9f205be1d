"""The session's figure as pyqtgraph items. Painting only shows what is there already."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from linviz.figures.figure import Figure
from linviz.figures.shapes import Plot
from linviz.jobs import jobs_paused
from linviz.scene.scene import MAX_PANES
from linviz.scene.view import Limits, drawable
from linviz.ui.canvas.margins import Margin
from linviz.ui.canvas.pane import STALE_OPACITY, Pane
from linviz.ui.canvas.screen import Screen
from linviz.ui.guard import guarded
from linviz.ui.paint.figure_layout import FigureLayout
from linviz.ui.paint.legend import ROW
from linviz.ui.paint.shapes import Frame
from linviz.ui.paint.text import colour
from linviz.ui.state.fitter import STALE_AFTER
from linviz.ui.state.session import Session
from linviz.ui.state.worker import ALLOWANCE, Worker

UPDATES = QGraphicsView.ViewportUpdateMode


@dataclass(frozen=True)
class Drawing:
    """All that the fits put on the canvas."""

    figure: Figure
    plots: list[Plot]  # without the points
    chart: tuple[str, Plot] | None = None


def _drawing(figure: Figure, sizes: list[tuple[float, float]]) -> Drawing:
    """`sizes` are those of a pane, without a linked plot beside it and with one."""
    chart = figure.enlarged()
    return Drawing(figure, figure.plots_without_points(*sizes[chart is not None]), chart)


def _insides(panes: Iterable[Pane]) -> QRegion:
    """The pixels that lie wholly inside them."""
    region = QRegion()
    for pane in panes:
        left, top, right, bottom = pane.geometry().getCoords()
        left, top = math.ceil(left), math.ceil(top)
        region += QRect(left, top, math.floor(right) - left, math.floor(bottom) - top)
    return region


@guarded
class Plots(pg.GraphicsView):  # type: ignore[misc]
    painted = Signal()

    def __init__(self, session: Session) -> None:
        self.panes: list[Pane] = []  # the base class resizes as it is built
        super().__init__(background=None)
        self.session = session
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

        self._drawing: Drawing | None = None
        self._history = session.editor.deck.history  # whose drawing it is
        self._is_stale = False
        self._layout: FigureLayout | None = None
        self._layout_key: object = None
        self._margins_shown: object = None
        self._legends = [Margin() for _ in range(MAX_PANES)]  # over each row of panes
        self._chart = Margin()
        for item in (*self._legends, self._chart):
            self.addItem(item)
        self._worker = Worker(self, self._land, self._fail)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._redraw)
        self._overdue = QTimer(self, singleShot=True, interval=round(1000 * STALE_AFTER))
        self._overdue.timeout.connect(self._fade)
        session.plot_outdated.connect(self._soon.start)
        session.panels_outdated.connect(self._catch_up)
        self._present()

    @property
    def figure_layout(self) -> FigureLayout:
        figure = self.session.figure
        with_chart = bool(figure.view.enlarged and self._drawing and self._drawing.chart)
        layout, size = self._layout, self._room
        key = size, with_chart, figure.scene.classes, figure.n_plots, figure.view, figure.theme
        if layout is None or key != self._layout_key:
            layout = self._layout = FigureLayout(figure, size, with_chart)
            self._layout_key = key
        return layout

    @property
    def plots(self) -> list[Plot]:
        """One for each pane, without the points. They can be behind the scene."""
        figure, limits = self.session.figure, self.figure_layout.viewport.limits
        plots = self._drawing.plots if self._drawing else []
        blank = Plot(limits, [], figure.scene.axes)
        return [*plots, *[blank] * figure.n_plots][: figure.n_plots]

    @property
    def is_current(self) -> bool:
        """Whether the items hold the fit of the scene as it is now."""
        figure = self._drawing.figure if self._drawing else None
        return figure is self.session.figure and self.session.fitter.is_current

    def frame(self, pane: int = 0) -> Frame:
        layout = self.figure_layout
        return Frame(layout.areas[min(pane, len(layout.areas) - 1)], layout.viewport.limits)

    def view_box(self, pane: int = 0) -> Pane:
        self._place_panes()
        return self.panes[min(pane, len(self.panes) - 1)]

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.size()) / self.session.appearance.scale

    def _redraw(self) -> None:
        self._soon.stop()
        figure, history = self.session.figure, self.session.editor.deck.history
        if history is not self._history:
            self._history, self._drawing = history, None
            for crowd in (crowd for pane in self.panes for crowd in pane.crowds):
                crowd.forget()
        layouts = [self.figure_layout] * 2
        if figure.view.enlarged:
            layouts = [FigureLayout(figure, self._room, beside) for beside in (False, True)]
        sizes = [(layout.viewport.width, layout.viewport.height) for layout in layouts]
        is_moving = figure.in_motion or figure.phase not in (None, 1)
        self._worker.run(partial(_drawing, figure, sizes), in_motion=is_moving)
        if self._worker.job:  # the points do not wait for it
            self._present()
            if not self._overdue.isActive():
                self._overdue.start()

    def _land(self, drawing: Drawing) -> None:
        self._drawing, self._is_stale = drawing, False
        self._overdue.stop()
        self._present()

    def _fail(self) -> None:
        """The points can still be shown and edited."""
        self._land(Drawing(self.session.figure, []))

    def _fade(self) -> None:
        self._is_stale = True
        self._present()

    def _place_panes(self) -> None:
        layout, appearance = self.figure_layout, self.session.appearance
        while len(self.panes) > len(layout.areas):
            self.panes.pop().remove()
        while len(self.panes) < len(layout.areas):
            self.panes.append(pane := Pane(self))
            pane.moved.connect(self._follow_view_box)
            pane.caught_up.connect(self._repaint_panes)
        figure = self.session.figure
        for pane, area in zip(self.panes, layout.areas, strict=True):
            pane.place(
                Screen(
                    (area.x(), area.y(), area.width(), area.height()),
                    layout.viewport.limits,
                    appearance.scale,
                    self.devicePixelRatio(),
                    figure.theme,
                    figure.in_motion or figure.phase not in (None, 1),
                )
            )

    def _follow_view_box(self, limits: Limits) -> None:
        editor = self.session.editor
        (editor.drag_view if editor.dragging else editor.look_at)(limits=drawable(limits))

    def _present(self) -> None:
        # Left to itself, Qt would repaint the axes in a drag too, and ask every item for its size.
        in_drag = self.session.editor.dragging
        self.setViewportUpdateMode(
            UPDATES.NoViewportUpdate if in_drag else UPDATES.FullViewportUpdate
        )
        with jobs_paused():
            self._place_panes()
            layout, plots = self.figure_layout, self.plots
            is_stale = self._is_stale or self.session.fitter.is_stale
            figure = self.session.figure
            for index, (pane, plot) in enumerate(zip(self.panes, plots, strict=True)):
                pane.name_axes(figure.scene.axes, plot.counted)
                pane.present(plot, figure.points(index, layout.viewport), is_stale)
        shown = [pane.screen for pane in self.panes], is_stale
        if in_drag and shown == self._margins_shown and not layout.chart_rect.isValid():
            self._repaint_panes()
        else:
            self._present_margins(layout, plots, is_stale)
            self.viewport().update()
        self._margins_shown = shown

    def _present_margins(self, layout: FigureLayout, plots: list[Plot], is_stale: bool) -> None:
        scale, width = self.session.appearance.scale, layout.chart_rect.left()
        legends = partial(layout.paint_legends, plots=plots, chosen=self.session.editor.label)
        tops = sorted({area.top() for area in layout.areas})
        strips = [QRectF(0, 0, width, tops[0])]
        strips += [QRectF(0, top - ROW - 4, width, ROW + 4) for top in tops[1:]]
        for row, item in enumerate(self._legends):
            item.present(strips[row] if row < len(strips) else QRectF(), scale, legends)
        chart = self._drawing.chart if self._drawing and layout.chart_rect.isValid() else None
        self._chart.setVisible(chart is not None)
        self._chart.setOpacity(STALE_OPACITY if is_stale else 1)
        if chart:
            draw = partial(layout.paint_chart, title=chart[0], plot=chart[1])
            self._chart.present(layout.chart_rect, scale, draw)

    def _catch_up(self) -> None:
        """In a drag, the legends and headings follow as often as the panels do."""
        self._margins_shown = None
        if not (self._soon.isActive() or self._worker.job):
            self._present()

    def _repaint_panes(self) -> None:
        self.viewport().update(_insides(self.panes))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        bare = QRegion(self.rect()) - _insides(pane for pane in self.panes if pane.is_covered)
        painter.save()
        painter.setClipRegion(bare)
        painter.fillRect(rect, colour(self.session.appearance.theme.paper))
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ALLOWANCE.renew()
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.panes:
            self._redraw()

    def event(self, event: Any) -> bool:
        if event.type() == event.Type.DevicePixelRatioChange:  # moved to another screen
            self._soon.start()
        return super().event(event)
