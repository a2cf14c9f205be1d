"""The blocks of an explanation: formulas, tables and sums of vectors."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from linviz.figures.sections import Block, Cell, Sum, Table, Term, Typeset
from linviz.figures.shapes import Plot
from linviz.figures.theme import Theme
from linviz.ui.paint.axes import SMALL, paint_plot, plot_area
from linviz.ui.paint.box import SIZE, Box, paragraph, stacked
from linviz.ui.paint.formula import draw_formula, extent
from linviz.ui.paint.markers import draw_marker
from linviz.ui.paint.shapes import pen, polygon
from linviz.ui.paint.text import draw_text, elided, text_width
from linviz.ui.paint.typesetting import typeset

LINE = 21
VECTOR_SIZE, VECTOR_LINE = 17, 22
MARK, FORMULA_SIZE = 17, 21


def formula_box(latex: str, size: float, ink: str) -> Box:
    pieces = typeset(latex)
    width, above, below = extent(pieces, size)
    return Box(
        width + 2, above + below + 2, lambda p: draw_formula(p, pieces, 1, above + 1, size, ink)
    )


def chart_box(plot: Plot, width: float, theme: Theme, tall: bool = False) -> Box:
    rect = QRectF(0, 0, width, 230 if tall else 160)
    area = plot_area(rect, SMALL)
    return Box(width, rect.height(), lambda painter: paint_plot(painter, area, plot, theme, SMALL))


def blocks_box(blocks: Sequence[Block], width: float, theme: Theme) -> Box:
    return stacked([_box(block, width, theme).within(width) for block in blocks])


def _box(block: Block, width: float, theme: Theme) -> Box:
    match block:
        case Typeset(latex):
            return formula_box(latex, FORMULA_SIZE, theme.ink)
        case Table():
            return _table(block, width, theme)
        case Sum():
            return _sum(block, theme)
    return paragraph(block, width, theme.ink)


def _table(table: Table, width: float, theme: Theme) -> Box:
    """The first column is flush left, and the others flush right."""
    rows = [[c if isinstance(c, Cell) else Cell(c) for c in row] for row in table.rows]
    if table.header:
        rows.insert(0, [c if isinstance(c, Cell) else Cell(c, theme.muted) for c in table.header])
    widths = [max(map(_cell_width, column)) for column in zip(*rows, strict=True)]
    spaces = len(widths) - 1
    widths[0] = min(widths[0], max(width - sum(widths[1:]) - 10 * spaces, 90))
    gap = min(max((width - sum(widths)) / max(spaces, 1), 10), 64)
    rights = (np.cumsum(widths) + gap * np.arange(len(widths))).tolist()

    def paint(painter: QPainter) -> None:
        seen = painter.clipBoundingRect() if painter.hasClipping() else None
        for r, row in enumerate(rows):
            y = (r + 0.5) * LINE
            if seen is not None and not seen.top() - LINE < y < seen.bottom() + LINE:
                continue
            for c, cell in enumerate(row):
                x, ink, room = rights[c] - _cell_width(cell) if c else 0.0, cell.colour, widths[c]
                if cell.style is not None and ink:
                    draw_marker(painter, x + (6 if cell.text else 11), y, cell.style, ink, 10)
                    x, ink, room = x + MARK, None, room - MARK
                text = elided(cell.text, room, SIZE, cell.strong)
                draw_text(painter, x, y, text, ink or theme.ink, SIZE, cell.strong)

    return Box(rights[-1], LINE * len(rows), paint)


def _cell_width(cell: Cell) -> float:
    return text_width(cell.text, SIZE, cell.strong) + (0 if cell.style is None else MARK)


def _sum(total: Sum, theme: Theme) -> Box:
    def entries_width(term: Term) -> float:
        return max(text_width(entry, VECTOR_SIZE) for entry in term.entries)

    widths = [
        max(entries_width(part) + 18, min(text_width(part.caption, 13), 90))
        if isinstance(part, Term)
        else 24
        for part in total.parts
    ]
    tall = VECTOR_LINE * max(len(part.entries) for part in total.parts if isinstance(part, Term))

    def paint(painter: QPainter) -> None:
        for part, width, right in zip(total.parts, widths, np.cumsum(widths).tolist(), strict=True):
            centre = right - width / 2 + 1
            if isinstance(part, str):
                draw_text(painter, centre, tall / 2, part, theme.ink, VECTOR_SIZE, align=0.5)
                continue
            ink, half = part.colour or theme.ink, entries_width(part) / 2
            for row, entry in enumerate(part.entries):
                y = (row + 0.5) * VECTOR_LINE
                draw_text(painter, centre + half, y, entry, ink, VECTOR_SIZE, align=1)
            caption = elided(part.caption, width + 12, 13)
            draw_text(painter, centre, tall + 11, caption, ink, 13, align=0.5)
            painter.setPen(pen(ink, 1.3))
            for side in (-1, 1):
                xs = centre + side * (half + np.array([3, 8, 8, 3]))
                painter.drawPolyline(polygon(np.c_[xs, [1, 1, tall, tall]]))

    return Box(sum(widths) + 2, tall + 20, paint)
