"""A slide's title, caption and question. With beats, the last two are on the board instead."""

from linviz.figures.board.lines import try_this
from linviz.figures.board.markdown import plain_text
from linviz.figures.theme import Theme
from linviz.scene.slide import Slide
from linviz.ui.paint.box import Box, paragraph, stacked
from linviz.ui.paint.prose import prose_box
from linviz.ui.paint.set_lines import SetLine

TITLE, TITLE_OVER_BOARD, TEXT = 20, 25, 15


def heading_box(slide: Slide, width: float, theme: Theme, caption: SetLine | None = None) -> Box:
    """A caption that is more than plain text has to be given typeset."""
    size = TITLE_OVER_BOARD if slide.beats else TITLE
    boxes = [paragraph(slide.heading, width, theme.ink, size, True)] if slide.heading else []
    if slide.beats:
        return stacked(boxes)
    if text := plain_text(slide.caption):
        boxes.append(paragraph(text, width, theme.ink, TEXT))
    elif caption:
        boxes.append(prose_box(caption, width, TEXT, theme))
    if question := try_this(slide):
        boxes.append(paragraph(question, width, theme.accent, TEXT))
    return stacked(boxes, 3)


def spoken_heading(slide: Slide, caption: SetLine | None) -> str:
    words = plain_text(slide.caption) or (caption.spoken if caption else ""), slide.try_this
    return " ".join(filter(None, [slide.heading, *(() if slide.beats else words)]))
