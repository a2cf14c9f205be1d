"""A whole slide for export: its heading, its plots, and the explanation if that is wanted."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from linviz.figures.figure import Figure
from linviz.figures.theme import Theme
from linviz.scene.deck import Slide
from linviz.text import tr
from linviz.ui.paint.blocks import Box, paragraph, stacked
from linviz.ui.paint.figure_layout import paint_figure
from linviz.ui.paint.sections import section_box, worked_out
from linviz.ui.paint.text import colour, draw_text

USUAL = QSizeF(1000, 620)  # text and lines keep their proportions to a page of about this size
MARGIN, COLUMN, SENTENCE_HEIGHT = 14, 300, 46


def prepare(painter: QPainter, scale: float) -> None:
    hints = QPainter.RenderHint
    painter.setRenderHints(
        hints.Antialiasing | hints.TextAntialiasing | hints.SmoothPixmapTransform
    )
    painter.scale(scale, scale)


@dataclass(frozen=True)
class Page:
    figure: Figure
    explained: bool = False
    heading: Slide | None = None  # whose title and caption go on top
    counts_steps: bool = False

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        theme = self.figure.theme
        painter.fillRect(QRectF(0, 0, width, height), colour(theme.paper))
        scale = min(
            (width * height / (USUAL.width() * USUAL.height())) ** 0.5, width / 700, height / 400
        )
        prepare(painter, scale)
        width, height = width / scale, height / scale

        heading = self._heading(width - 2 * MARGIN).within(width)
        _place(painter, heading, MARGIN, MARGIN)
        top = min(round(heading.height + MARGIN), height / 2) if heading.height else 0
        if self.explained:
            width, height = width - COLUMN - MARGIN, height - SENTENCE_HEIGHT
            room = height + SENTENCE_HEIGHT - top - MARGIN
            _place(painter, self._explanation(room), width, top + 8)
            sentence = paragraph(self.figure.sentence(), width - 2 * MARGIN, theme.ink, 15)
            _place(painter, shrunk(sentence, SENTENCE_HEIGHT - 4), MARGIN, height)
        painter.translate(0, top)
        paint_figure(painter, self.figure, QSizeF(width, height - top))
        if self.counts_steps:
            text = self.figure.step_text()
            draw_text(painter, width - 12, height - top - 11, text, theme.ink, 15, True, 1)

    def _heading(self, width: float) -> Box:
        slide, theme = self.heading, self.figure.theme
        if slide is None:
            return stacked([])
        return heading_box(slide, width, theme)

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
        return shrunk(stacked(boxes, 12), room)


def heading_box(slide: Slide, width: float, theme: Theme) -> Box:
    texts = (
        (slide.heading, theme.ink, 20, True),
        (slide.caption, theme.ink, 15, False),
        (
            slide.try_this and tr("Try this: {question}", question=slide.try_this),
            theme.accent,
            15,
            False,
        ),
    )
    return stacked(
        [paragraph(text, width, ink, size, strong) for text, ink, size, strong in texts if text], 3
    )


def shrunk(box: Box, height: float) -> Box:
    return box.within(box.width * height / box.height) if box.height > height > 0 else box


def _place(painter: QPainter, box: Box, x: float, y: float) -> None:
    painter.save()
    painter.translate(x, y)
    box.paint(painter)
    painter.restore()
