"""The session's figure as pyqtgraph items. Painting only shows what is there already."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsView

from linviz.figures.figure import Figure
from linviz.figures.shapes import Plot, Symbol
from linviz.jobs import jobs_paused
from linviz.scene.view import Limits, drawable
from linviz.ui.canvas.pane import STALE_OPACITY, PaneView, inside
from linviz.ui.canvas.screen import Screen
from linviz.ui.guard import guarded
from linviz.ui.paint.axes import paint_border
from linviz.ui.paint.figure_layout import FigureLayout
from linviz.ui.paint.shapes import Frame
from linviz.ui.paint.text import colour, prepare, saved
from linviz.ui.paint.typesetting import typeset
from linviz.ui.state.fitter import STALE_AFTER
from linviz.ui.state.session import Session
from linviz.ui.state.worker import ALLOWANCE, Worker


@dataclass(frozen=True)
class Drawing:
    """All that the fits put on the canvas."""

    figure: Figure
    plots: list[Plot]  # without the points
    charts: Sequence[Plot] = ()


def _drawing(figure: Figure, sizes: list[tuple[float, float]], last: list[Plot]) -> Drawing:
    """`sizes` are those of a pane, without linked plots beside it and with them, and of those."""
    charts = figure.enlarged(*sizes[-1])
    plots = figure.plots_without_points(*sizes[bool(charts)], last)
    for shape in (shape for plot in (*plots, *charts) for shape in plot.shapes):
        if isinstance(shape, Symbol):
            typeset(shape.latex)  # kept, so that painting finds it
    return Drawing(figure, plots, charts)


def _insides(areas: Iterable[QRectF]) -> QRegion:
    return sum((QRegion(inside(area)) for area in areas), QRegion())


@guarded
class Plots(pg.GraphicsView):  # type: ignore[misc]
    painted = Signal()

    def __init__(self, session: Session) -> None:
        self.panes: list[PaneView] = []  # the base class resizes as it is built
        super().__init__(background=None)
        self.session = session
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        # Left to itself, Qt would repaint the axes at every change, and ask each item its size.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

        self._drawing: Drawing | None = None
        self._history = session.editor.deck.history  # whose drawing it is
        self._is_stale = False
        self._layout: FigureLayout | None = None
        self._layout_key: object = None
        self._placed: object = None  # what the panes were last placed for
        self._margins: object = None  # what was last painted round them
        self._insides = self._charts_region = QRegion()
        self._paints_panes_only = False
        self._worker = Worker(self, self._land, self._fail)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._redraw)
        self._overdue = QTimer(self, singleShot=True, interval=round(1000 * STALE_AFTER))
        self._overdue.timeout.connect(self._fade)
        session.plot_outdated.connect(self._follow)
        session.panels_outdated.connect(self._catch_up)
        self._present()

    @property
    def figure_layout(self) -> FigureLayout:
        figure = self.session.figure
        n_charts = len(self.charts)
        layout, room = self._layout, (self.width(), self.height(), self.session.appearance.scale)
        parts = n_charts, figure.links.is_sparse, figure.scene.classes, figure.n_plots
        key = room, parts, replace(figure.view, turn=None, probe=None, step=None), figure.theme
        if layout is None or key != self._layout_key:
            layout = self._layout = FigureLayout(figure, self._room, n_charts)
            self._layout_key = key
        return layout

    @property
    def plots(self) -> list[Plot]:
        """One for each pane, without the points. They can be behind the scene."""
        figure, plots = self.session.figure, self._drawing.plots if self._drawing else []
        if len(plots) == figure.n_plots:
            return plots
        blank = Plot(self.figure_layout.viewport.limits, [], figure.scene.axes)
        return [*plots, *[blank] * figure.n_plots][: figure.n_plots]

    @property
    def charts(self) -> Sequence[Plot]:
        """The linked plots that are enlarged."""
        return self._drawing.charts if self._drawing and self.session.figure.view.enlarged else ()

    @property
    def can_close_charts(self) -> bool:
        """Beside a board they are the beat's."""
        return bool(self.charts) and not self.session.has_board

    @property
    def is_current(self) -> bool:
        """Whether the items hold the fit of the scene as it is now."""
        figure = self._drawing.figure if self._drawing else None
        return figure is self.session.figure and self.session.fitter.is_current

    def frame(self, pane: int = 0) -> Frame:
        frames = self.figure_layout.frames
        return frames[min(pane, len(frames) - 1)]

    def view_box(self, pane: int = 0) -> PaneView:
        self._place_panes(self.figure_layout)
        return self.panes[min(pane, len(self.panes) - 1)]

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.size()) / self.session.appearance.scale

    def _follow(self) -> None:
        """One command can announce several changes, but a drag announces each move once."""
        (self._redraw if self.session.editor.dragging else self._soon.start)()

    def _redraw(self) -> None:
        self._soon.stop()
        figure, history = self.session.figure, self.session.editor.deck.history
        if history is not self._history:
            self._history, self._drawing = history, None
            for crowd in (crowd for pane in self.panes for crowd in pane.crowds):
                crowd.forget()
        layouts = [self.figure_layout] * 2
        if figure.view.enlarged:
            layouts = [FigureLayout(figure, self._room, count) for count in (0, 1)]
        sizes = [(layout.viewport.width, layout.viewport.height) for layout in layouts]
        sizes += [layouts[1].chart_size] if figure.view.enlarged else []
        last = self._drawing.plots if self._drawing else []
        self._worker.run(partial(_drawing, figure, sizes, last), in_motion=figure.is_moving)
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

    def _place_panes(self, layout: FigureLayout) -> bool:
        """Whether anything about them has changed."""
        figure, density = self.session.figure, self.devicePixelRatio()
        placed = layout, figure.is_moving, density
        if placed == self._placed and all(pane.screen for pane in self.panes):
            return False
        self._placed = placed
        while len(self.panes) > len(layout.areas):
            self.panes.pop().remove()
        while len(self.panes) < len(layout.areas):
            self.panes.append(pane := PaneView(self))
            pane.moved.connect(self._follow_view_box)
            pane.caught_up.connect(self._repaint_panes)
        scale, limits = self.session.appearance.scale, layout.viewport.limits
        for pane, area in zip(self.panes, layout.areas, strict=True):
            box = area.x(), area.y(), area.width(), area.height()
            pane.place(Screen(box, limits, scale, density, figure.theme, figure.is_moving))
        self._insides = _insides(pane.geometry() for pane in self.panes)
        scaled = QTransform.fromScale(scale, scale).mapRect
        self._charts_region = _insides(scaled(f.area) for f in layout.chart_frames(self.charts))
        return True

    def _follow_view_box(self, limits: Limits) -> None:
        editor = self.session.editor
        (editor.drag_view if editor.dragging else editor.look_at)(limits=drawable(limits))

    def _present(self) -> None:
        figure, layout = self.session.figure, self.figure_layout
        with jobs_paused():
            has_moved, is_faded = self._place_panes(layout), self._is_faded
            for index, (pane, plot) in enumerate(zip(self.panes, self.plots, strict=True)):
                pane.name_axes(None if plot.is_tilted else figure.scene.axes, plot.counted)
                points = figure.points(index, layout.viewport, bool(plot.linked))
                pane.present(plot, points, is_faded)
        if figure.in_motion and not has_moved:
            self._margins = None  # the legends and headings follow as often as the panels do
            self._repaint_panes()
            return
        words = [(plot.title, plot.legend, plot.counted, plot.is_tilted) for plot in self.plots]
        margins = words, figure.scene.axes, self.session.editor.label, self.charts, is_faded
        is_same, self._margins = margins == self._margins and not has_moved, margins
        (self._repaint_panes if is_same else self.viewport().update)()

    @property
    def _is_faded(self) -> bool:
        return self._is_stale or self.session.fitter.is_stale

    @property
    def _moving(self) -> QRegion:
        """What is repainted at every move of a drag."""
        return self._insides + self._charts_region if self.charts else self._insides

    def _catch_up(self) -> None:
        if not self._soon.isActive():
            self.viewport().update(QRegion(self.rect()) - self._moving)

    def _repaint_panes(self) -> None:
        self.viewport().update(self._moving)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """The paper, and what lies round the panes."""
        covered = [pane for pane in self.panes if pane.is_covered]
        if self._paints_panes_only and covered == self.panes and not self.charts:
            return
        appearance = self.session.appearance
        painter.save()
        painter.setClipRegion(QRegion(self.rect()) - _insides(pane.geometry() for pane in covered))
        painter.fillRect(rect, colour(appearance.theme.paper))
        painter.restore()
        with saved(painter):
            prepare(painter, appearance.scale)
            if not self._paints_panes_only:
                self._paint_margins(painter)
            painter.setOpacity(STALE_OPACITY if self._is_faded else 1)
            if self._paints_panes_only:
                self.figure_layout.paint_insides_of_charts(painter, self.charts)
                return
            self.figure_layout.paint_charts(painter, self.charts)
            if self.can_close_charts:
                self.figure_layout.paint_closer(painter)

    def _paint_margins(self, painter: QPainter) -> None:
        layout = self.figure_layout
        layout.paint_legends(painter, self.plots, self.session.editor.label)
        for area, plot in zip(layout.areas, self.plots, strict=True):
            if not plot.is_tilted:
                paint_border(painter, area, self.session.appearance.theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paints_panes_only = event.region() == self._moving
        for axis in (axis for pane in self.panes for axis in pane.axes):
            axis.is_spared = self._paints_panes_only
        super().paintEvent(event)
        ALLOWANCE.renew()
        screen = self.panes[0].screen
        if screen and screen.density != self.devicePixelRatio():  # moved to another screen
            self._soon.start()
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.panes:
            self._redraw()
