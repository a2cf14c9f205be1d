"""The board laid out in a rectangle: earlier lines in grey, and the newest marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from linviz.figures.board.lines import TRY_THIS
from linviz.figures.theme import Colour, Theme
from linviz.models.data import Array
from linviz.scene.ink import Stroke
from linviz.text import tr
from linviz.ui.paint.prose import Prose, laid_out
from linviz.ui.paint.set_lines import SetLine
from linviz.ui.paint.shapes import polygon
from linviz.ui.paint.text import colour, draw_text, saved

BOARD_SHARE = 0.39  # of the width that it has with the plot
LINES_TO_A_SCREEN = 34  # the text's size is the screen's height over this
GUTTER, BAR, GAP = 0.8, 0.22, 0.9  # in text sizes: left of the lines, the mark, between lines
GREY_DISPLAY, NEWEST_DISPLAY = 1.15, 1.4
SHRINKING = (1, 0.95, 0.85, 0.75, 0.65, 0.55)  # for a line that is taller than the board
DOT, DOT_PITCH, PEN = 0.2, 0.8, 0.17
LONGEST_ROW = 36  # in ems, on a page of text
TEXT_PAGE_SCALE = 1.3  # how much larger its words are than a board's


@dataclass(frozen=True, eq=False)
class Entry:
    line: SetLine
    prose: Prose
    corner: QPointF  # before any scrolling
    is_newest: bool

    @property
    def rect(self) -> QRectF:
        return QRectF(self.corner.x(), self.corner.y(), self.prose.width, self.prose.height)

    def ink(self, theme: Theme) -> Colour:
        if self.line.line.number == TRY_THIS:
            return theme.accent
        return theme.ink if self.is_newest else theme.muted

    def colours(self, pointed: str | None) -> Mapping[str, Colour]:
        """A grey line gets a colour back while that quantity is pointed at."""
        own = self.line.line.colours
        return own if self.is_newest else {name: own[name] for name in own if name == pointed}

    def paint(self, painter: QPainter, theme: Theme, pointed: str | None = None) -> None:
        """From its own corner, and without its values."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(theme.highlight))
        for name, rect in self.prose.spots if pointed else ():
            if name == pointed:
                painter.drawRoundedRect(rect.adjusted(-3, -3, 3, 3), 5, 5)
        self.prose.paint(painter, self.ink(theme), self.colours(pointed), theme)


class BoardLayout:
    def __init__(
        self,
        lines: Sequence[SetLine],
        newest: int,
        width: float,
        height: float,
        size: float,
        ink: Sequence[Stroke] = (),
    ) -> None:
        """`newest` is the number of the beat on show, and `size` that of the text, in pixels."""
        self.height, self.size, self.ink = height, size, ink
        # A line that was drawn on stays as it was set then, or the ink would miss its mark.
        inked = {stroke.line for stroke in ink if stroke.is_on_newest}
        room = min(width - GUTTER * size, LONGEST_ROW * size)
        fresh = [line for line in lines if line.line.number in (newest, TRY_THIS)]
        for share in SHRINKING:
            display = NEWEST_DISPLAY if share == 1 else GREY_DISPLAY
            laid = {
                line: laid_out(line, room, round(share * size), line.line.number == newest, display)
                for line in fresh
            }
            if sum(prose.height + GAP * size for prose in laid.values()) - GAP * size <= height:
                break
        self.entries: list[Entry] = []
        top = 0.0
        for line in lines:
            style = (True, NEWEST_DISPLAY) if line.line.number in inked else (False, GREY_DISPLAY)
            prose = laid.get(line) or laid_out(line, room, size, *style)
            corner = QPointF(round(GUTTER * size), round(top))
            self.entries.append(Entry(line, prose, corner, line.line.number == newest))
            top += prose.height + GAP * size
        self.bottom = max(top - GAP * size, 0)
        tops = [entry.corner.y() for entry in self.entries]
        # Scrolled by whole lines, as little as shows the last, but never past the newest's start.
        first_fresh = tops[len(tops) - max(len(fresh), 1)] if tops else 0.0
        self.scroll = min([first_fresh, *(top for top in tops if self.bottom - top <= height)])

    @property
    def breaks(self) -> list[float]:
        """Where the board can be cut across without cutting a word or a formula."""
        return [entry.corner.y() + y for entry in self.entries for y in entry.prose.breaks]

    def seen(self, scroll: float) -> QRectF:
        """The whole rows that are on show, before scrolling."""
        last = max((y for y in self.breaks if scroll < y <= scroll + self.height + 1), default=None)
        return QRectF(-1e4, scroll - 2, 2e4, self.height if last is None else last - scroll + 4)

    def paint_mark(self, painter: QPainter, entry: Entry, theme: Theme) -> None:
        if entry.is_newest:
            bar = QRectF(0, entry.corner.y(), BAR * self.size, entry.prose.height)
            painter.fillRect(bar, colour(theme.accent))

    def stroke_through(self, pixels: Array) -> Stroke | None:
        """It belongs to the line that it is mostly beside, or else to the last above it."""
        above = [each for each in self.entries if each.corner.y() <= pixels[:, 1].mean()]
        if not (entry := above[-1] if above else next(iter(self.entries), None)):
            return None
        places = ((pixels - entry.corner.toTuple()) / self.size).round(2)
        return Stroke(places, entry.line.line.number, entry.is_newest)

    def paint_ink(self, painter: QPainter, theme: Theme, unfinished: Array | None = None) -> None:
        corners = {entry.line.line.number: entry.corner.toTuple() for entry in self.entries}
        paths = [s.places * self.size + corners[s.line] for s in self.ink if s.line in corners]
        stroke = QPen(colour(theme.pen), PEN * self.size, c=Qt.PenCapStyle.RoundCap)
        stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(stroke)
        for path in paths if unfinished is None else [*paths, unfinished]:
            painter.drawPolyline(polygon(np.vstack([path, path[-1] + 0.01])))  # so a tap shows

    def paint(self, painter: QPainter, theme: Theme) -> None:
        """Directly, for a file."""
        painter.translate(0, -self.scroll)
        seen = self.seen(self.scroll)
        with saved(painter):
            painter.setClipRect(seen, Qt.ClipOperation.IntersectClip)
            for entry in (entry for entry in self.entries if entry.rect.intersects(seen)):
                self.paint_mark(painter, entry, theme)
                with saved(painter):
                    painter.translate(entry.corner)
                    entry.paint(painter, theme)
                    values = entry.line.line.values
                    entry.prose.paint_values(painter, values, entry.ink(theme), entry.colours(None))
        painter.setClipRect(
            QRectF(-1e4, self.scroll, 2e4, self.height), Qt.ClipOperation.IntersectClip
        )
        self.paint_ink(painter, theme)


def dot_places(rect: QRectF, count: int, size: float) -> list[QPointF]:
    """One for each beat, flush right; none if they do not fit."""
    pitch = DOT_PITCH * size
    lefts = [rect.right() - (count - n - 0.5) * pitch for n in range(count)]
    return [QPointF(x, rect.center().y()) for x in lefts] * (count * pitch <= rect.width())


def paint_dots(
    painter: QPainter, rect: QRectF, number: int, count: int, size: float, theme: Theme
) -> None:
    places = dot_places(rect, count, size)
    if not places:
        text = tr("{number} of {count}", number=number, count=count)
        draw_text(painter, rect.right(), rect.center().y(), text, theme.muted, 0.7 * size, align=1)
    painter.setPen(Qt.PenStyle.NoPen)
    for n, place in enumerate(places, start=1):
        ink = theme.accent if n == number else theme.muted if n < number else theme.faint
        painter.setBrush(colour(ink))
        painter.drawEllipse(place, DOT * size, DOT * size)
