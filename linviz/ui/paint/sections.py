"""The explanation's sections, worked out so that only their painting is left."""

from collections.abc import Sequence
from dataclasses import dataclass

from linviz.figures.explanation import explanation, is_enlarged, is_open
from linviz.figures.sections import Block, Chart, Typeset
from linviz.figures.shapes import Plot
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Theme
from linviz.jobs import tracked
from linviz.ui.paint.blocks import blocks_box, chart_box
from linviz.ui.paint.box import Box
from linviz.ui.paint.typesetting import typeset


@dataclass(frozen=True)
class WorkedSection:
    key: str
    title: str
    content: Plot | Sequence[Block] | None  # None if it is folded, or enlarged beside the plot
    is_chart: bool = False
    is_enlarged: bool = False
    tall: bool = False


def worked_out(snapshot: Snapshot) -> list[WorkedSection]:
    """This can be slow, and needs nothing of the window."""
    sections = []
    for section in tracked(explanation(snapshot)):
        key, title = section.key, section.title
        enlarged = isinstance(section, Chart) and is_enlarged(snapshot, section)
        shown = is_open(snapshot, section) and not enlarged
        if isinstance(section, Chart):
            plot = section.plot() if shown else None
            sections.append(WorkedSection(key, title, plot, True, enlarged, section.tall))
        else:
            blocks = section.blocks() if shown else None
            for block in blocks or ():
                if isinstance(block, Typeset):
                    typeset(block.latex)  # kept, so that painting finds it
            sections.append(WorkedSection(key, title, blocks))
    return sections


def section_box(section: WorkedSection, width: float, theme: Theme) -> Box:
    if isinstance(section.content, Plot):
        return chart_box(section.content, width, theme, section.tall)
    return blocks_box(section.content or (), width, theme)
