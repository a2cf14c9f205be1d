"""A whole slide for export: its heading, its plots, and perhaps the explanation or board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from linviz.figures.answers import needs_room
from linviz.figures.board.lines import board_lines
from linviz.figures.board.markdown import plain_text
from linviz.figures.figure import Figure
from linviz.scene.fitting import Fitting, fit_pane
from linviz.scene.slide import Slide
from linviz.ui.paint.board import (
    BOARD_SHARE,
    LINES_TO_A_SCREEN,
    TEXT_PAGE_SCALE,
    BoardLayout,
    paint_dots,
)
from linviz.ui.paint.box import Box, paragraph, stacked
from linviz.ui.paint.figure_layout import paint_figure
from linviz.ui.paint.heading import heading_box
from linviz.ui.paint.sections import section_box, worked_out
from linviz.ui.paint.set_lines import SetLine, set_line
from linviz.ui.paint.text import colour, draw_text, prepare, saved

USUAL = QSizeF(1000, 620)  # text and lines keep their proportions to a page of about this size
MARGIN, COLUMN, SENTENCE_HEIGHT = 14, 300, 46


@dataclass(frozen=True)
class Page:
    figure: Figure
    explained: bool = False  # by the board if the slide has beats
    slide: Slide | None = None  # whose title and caption go on top
    counts_steps: bool = False
    fit: Fitting = fit_pane  # for the board's earlier lines

    @staticmethod
    def of(
        slide: Slide, explained: bool = False, figure: Figure | None = None, fit: Fitting = fit_pane
    ) -> "Page":
        """A bare plot has no title over it."""
        headed = slide if explained or slide.is_text else None
        return Page(figure or Figure.of(slide, fit), explained, headed, fit=fit)

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        theme, slide = self.figure.theme, self.slide
        painter.fillRect(QRectF(0, 0, width, height), colour(theme.paper))
        scale = min(
            (width * height / (USUAL.width() * USUAL.height())) ** 0.5, width / 700, height / 400
        )
        prepare(painter, scale)
        width, height = width / scale, height / scale
        is_text = slide is not None and slide.is_text
        has_board = slide is not None and bool(slide.beats) and (self.explained or is_text)
        if has_board and not is_text:
            board = QRectF(round(width * (1 - BOARD_SHARE)), 0, round(width * BOARD_SHARE), height)
            self._paint_board(painter, board, height)
            width = board.left()

        heading = self._heading(width - 2 * MARGIN).within(width)
        heading.paint_at(painter, MARGIN, MARGIN)
        top = min(round(heading.height + MARGIN), height / 2) if heading.height else 0
        if is_text:
            self._paint_board(painter, QRectF(MARGIN, top, width - MARGIN, height - top), height)
            return
        if self.explained and not has_board:
            if not needs_room(self.figure.view, len(self.figure.outcomes)):
                width -= COLUMN + MARGIN
                self._explanation(height - top - MARGIN).paint_at(painter, width, top + 8)
            height -= SENTENCE_HEIGHT
            sentence = paragraph(self.figure.sentence(), width - 2 * MARGIN, theme.ink, 15)
            sentence.no_taller_than(SENTENCE_HEIGHT - 4).paint_at(painter, MARGIN, height)
        painter.translate(0, top)
        paint_figure(painter, self.figure, QSizeF(width, height - top))
        if self.counts_steps:
            text = self.figure.step_text()
            draw_text(painter, width - 12, height - top - 11, text, theme.ink, 15, True, 1)

    def _lines(self, slide: Slide) -> Iterator[SetLine]:
        """From the bottom up."""
        lines = board_lines(slide, self.figure.focus, lambda _, scene, pane: self.fit(scene, pane))
        return map(set_line, lines)

    def _heading(self, width: float) -> Box:
        slide = self.slide
        if slide is None:
            return stacked([])
        is_typeset = not slide.beats and plain_text(slide.caption) is None
        caption = next(self._lines(slide), None) if is_typeset else None
        return heading_box(slide, width, self.figure.theme, caption)

    def _paint_board(self, painter: QPainter, rect: QRectF, page_height: float) -> None:
        assert self.slide
        slide, theme = self.slide, self.figure.theme
        size = math.ceil(
            page_height / LINES_TO_A_SCREEN * (TEXT_PAGE_SCALE if slide.is_text else 1)
        )
        rect = rect.adjusted(4, MARGIN, -MARGIN, -1.6 * size)
        lines = list(islice(self._lines(slide), LINES_TO_A_SCREEN))[::-1]  # no more could fit
        foot = QRectF(rect.left(), rect.bottom(), rect.width(), 1.6 * size)
        paint_dots(painter, foot, slide.number, len(slide.beats), size, theme)
        with saved(painter):
            painter.translate(rect.topLeft())
            BoardLayout(lines, slide.number, rect.width(), rect.height(), size, slide.ink).paint(
                painter, theme
            )

    def _explanation(self, room: float) -> Box:
        """The open sections in order, for as long as they fit at a legible size."""
        theme = self.figure.theme
        boxes: list[Box] = []
        for section in worked_out(self.figure.focus):
            if section.content is not None:
                body = section_box(section, COLUMN, theme)
                box = stacked([paragraph(section.title, COLUMN, theme.muted, 13, True), body], 4)
                if stacked([*boxes, box], 12).height <= 1.25 * room:
                    boxes.append(box)
        return stacked(boxes, 12).no_taller_than(room)
