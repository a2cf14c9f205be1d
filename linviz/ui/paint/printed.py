"""A passage's picture and lines, measured for a hand-out."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from linviz.figures.board.lines import TRY_THIS, Line
from linviz.figures.figure import Figure
from linviz.figures.passages import Passage
from linviz.figures.theme import Colour, Theme
from linviz.ui.paint.board import BOARD_SHARE, GUTTER, LINES_TO_A_SCREEN, BoardLayout
from linviz.ui.paint.box import Box
from linviz.ui.paint.figure_layout import paint_figure
from linviz.ui.paint.set_lines import set_line
from linviz.ui.paint.text import colour, prepare

# A plot is laid out small, so that its words are still legible on a phone or in a column.
PLOT, WITH_A_CHART_BELOW, WITH_MORE_BESIDE = QSizeF(500, 430), QSizeF(500, 600), QSizeF(760, 430)
BOARD_WIDTH = BOARD_SHARE * LINES_TO_A_SCREEN * 16 / 9 - 1  # in text sizes, on a usual projector


def picture_box(figure: Figure) -> Box:
    has_chart = bool(figure.view.enlarged and figure.enlarged())
    size = WITH_MORE_BESIDE if has_chart or figure.n_plots > 1 else PLOT
    size = WITH_A_CHART_BELOW if has_chart and figure.links.is_sparse else size
    return plot_box(figure, size)


def plot_box(figure: Figure, size: QSizeF) -> Box:
    def paint(painter: QPainter) -> None:
        prepare(painter, 1)
        painter.fillRect(QRectF(0, 0, *size.toTuple()), colour(figure.theme.paper))
        paint_figure(painter, figure, size)

    return Box(size.width(), size.height(), paint)


def ink_of(line: Line, theme: Theme) -> Colour:
    return theme.accent if line.number == TRY_THIS else theme.ink


def inked_box(passage: Passage, line: Line, size: float) -> Box | None:
    """A line that was drawn on, as the board had it: set any other way, the ink would miss."""
    strokes = [each for each in passage.slide.ink if each.line == line.number]
    if not strokes:
        return None
    no_newest = line.number + 1  # its strokes say whether it was the newest then
    laid = BoardLayout([set_line(line)], no_newest, BOARD_WIDTH * size, np.inf, size, strokes)
    (entry,), theme = laid.entries, passage.figure.theme
    reach = np.vstack([each.places for each in strokes]) * size
    corners = np.vstack([reach, [(0, 0), entry.rect.size().toTuple()]])
    low, high = corners.min(axis=0) - 0.2 * size, corners.max(axis=0) + 0.2 * size

    def paint(painter: QPainter) -> None:
        prepare(painter, 1)
        painter.translate(*(-low).tolist())
        entry.prose.paint_with_values(painter, line, ink_of(line, theme), theme)
        painter.translate(-round(GUTTER * size), 0)
        laid.paint_ink(painter, theme)

    width, height = (high - low).tolist()
    return Box(width, height, paint)
