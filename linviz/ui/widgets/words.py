"""Text made safe and fit for where it is going."""

import html

from linviz.figures.board.markdown import Text, paragraphs, summary
from linviz.scene.limits import MAX_LETTERS
from linviz.scene.slide import Slide

LONGEST_GIST = 400


def gist(slide: Slide) -> str:
    """Its caption, or else the first beat that is more than a formula, in plain words."""
    for said in (slide.caption, *(beat.say for beat in slide.beats)):
        runs = (run for paragraph in paragraphs(said[:MAX_LETTERS]) for run in paragraph.runs)
        if any(isinstance(run, Text) and run.text.strip() for run in runs):
            return summary(said, LONGEST_GIST)
    return ""


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>"


def button_text(text: str) -> str:
    """For a button or a menu, where a lone & would mark a shortcut."""
    return " ".join(text.replace("&", "&&").splitlines())
