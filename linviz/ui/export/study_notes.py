"""A deck as A4 pages: each scene's whole board, beside the pictures that it needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from linviz.figures.board.lines import Line, worked_line
from linviz.figures.figure import Figure
from linviz.figures.passages import Passage, by_beat, title_of
from linviz.figures.theme import Colour, load_theme
from linviz.jobs import tracked
from linviz.scene.fit_cache import FitCache
from linviz.scene.fitting import Fitting
from linviz.scene.slide import Slide
from linviz.ui.export.pdf import laid_out_pdf
from linviz.ui.paint.box import Box, paragraph
from linviz.ui.paint.printed import ink_of, inked_box, picture_box, plot_box
from linviz.ui.paint.prose import Prose, laid_out
from linviz.ui.paint.set_lines import set_line
from linviz.ui.paint.text import draw_text, prepare

A4 = (794, 1123)  # in pixels, of which there are 96 to an inch
MARGIN, PICTURE, GUTTER, GAP = 52, 280, 18, 9
SMALLEST_PLOT = 380  # that can be drawn on
TITLE, TEXT, NOTE, FOOT = 19, 14, 12, 11
WIDTH, BOTTOM = A4[0] - 2 * MARGIN, A4[1] - MARGIN - FOOT


@dataclass
class NotesPage:
    number: int
    boxes: list[tuple[float, float, Box]] = field(default_factory=list)

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        prepare(painter, 1)
        for x, y, box in tracked(self.boxes):
            box.paint_at(painter, x, y)
        muted = load_theme().muted
        draw_text(
            painter, width / 2, height - MARGIN / 1.5, str(self.number), muted, FOOT, align=0.5
        )


class Flow:
    """Pictures go down the left and words down the right. A picture starts level with its words."""

    def __init__(self) -> None:
        self.pages = [NotesPage(1)]
        self._words = self._pictures = float(MARGIN)  # how far down each has got
        self._picture: Box | None = None

    @property
    def _foot(self) -> float:
        return max(self._words, self._pictures)

    def turn(self) -> None:
        if self.pages[-1].boxes:
            self.pages.append(NotesPage(len(self.pages) + 1))
            self._words = self._pictures = MARGIN

    def add_title(self, text: str, room_under: float = 0) -> None:
        title = paragraph(text, WIDTH, load_theme().ink, TITLE, True).no_taller_than(BOTTOM / 4)
        top = self._foot + 2 * GAP * bool(self.pages[-1].boxes)
        if top + title.height + room_under > BOTTOM:
            self.turn()
            top = MARGIN
        self.pages[-1].boxes.append((MARGIN, top, title))
        self._words = self._pictures = top + title.height + GAP
        self._picture = None

    def add_picture(self, picture: Box, beside: float) -> None:
        if self._foot + max(picture.height, beside) > BOTTOM:
            self.turn()
        self._words, self._picture = self._foot, picture
        self.pages[-1].boxes.append((MARGIN, self._words, picture))
        self._pictures = self._words + picture.height + GAP

    def add_plot(self, figure: Figure) -> None:
        """Under everything, and as large as the page allows."""
        if BOTTOM - self._foot < SMALLEST_PLOT:
            self.turn()
        side = min(WIDTH, BOTTOM - self._foot)
        box = plot_box(figure, QSizeF(side, side))
        self.pages[-1].boxes.append(((A4[0] - side) / 2, self._foot, box))
        self._words = self._pictures = self._foot + side + GAP

    def add_words(self, rows: Sequence[Box], width: float) -> None:
        """They stay together if a page can hold them, and their picture goes with them."""
        height = sum(row.height for row in rows)
        for index, row in enumerate(rows):
            needed = height if index == 0 and height < BOTTOM / 2 else row.height
            if self._words + needed > BOTTOM:
                self.turn()
                if self._picture:
                    self.add_picture(self._picture, 0)
            self.pages[-1].boxes.append((MARGIN + WIDTH - width, self._words, row))
            self._words += row.height
        self._words += GAP


def study_notes(slides: Sequence[Slide], with_notes: bool, fit: Fitting) -> bytes:
    """Each slide goes up to its beat on show."""

    def pages() -> list[NotesPage]:
        flow = Flow()
        for number, slide in enumerate(tracked(slides), start=1):
            _add_scene(flow, title_of(slide, number), list(by_beat(slide, fit)), with_notes)
        return flow.pages

    return laid_out_pdf(pages, A4)


def worksheets(slides: Sequence[Slide]) -> bytes:
    """Each starts a page. One whose answer is hidden has its plot under its words, to draw on."""

    def pages() -> list[NotesPage]:
        flow = Flow()
        for number, slide in enumerate(tracked(slides), start=1):
            flow.turn()
            title, passages = title_of(slide, number), list(by_beat(slide, FitCache().fit))
            if slide.view.concealed:
                _add_questions(flow, title, passages)
            else:
                _add_scene(flow, title, passages, with_notes=False)
        return flow.pages

    return laid_out_pdf(pages, A4)


def _add_questions(flow: Flow, title: str, passages: list[Passage]) -> None:
    flow.add_title(title)
    for passage in passages:
        for line in passage.lines:
            flow.add_words(_line_rows(passage, line, WIDTH), WIDTH)
    flow.add_plot(passages[-1].figure)


def _add_scene(flow: Flow, title: str, passages: list[Passage], with_notes: bool) -> None:
    theme = passages[0].figure.theme
    width = WIDTH - (PICTURE + GUTTER) * any(each.has_picture for each in passages)
    is_revealed = not passages[-1].slide.view.concealed
    for passage, is_needed in zip(passages, _pictures_needed(passages), strict=True):
        lines = [_revealed(line, passage) if is_revealed else line for line in passage.lines]
        words = [_line_rows(passage, line, width) for line in lines]
        if with_notes and passage.notes:
            words.append(_rows(passage, passage.notes, width, NOTE, theme.muted))
        picture = picture_box(passage.figure).within(PICTURE) if is_needed else None
        first = min(sum(row.height for row in words[0]) if words else 0, BOTTOM / 2)
        if passage is passages[0]:
            flow.add_title(title, max(first, picture.height if picture else 0) + GAP)
        if picture:
            flow.add_picture(picture, first)
        for rows in words:
            flow.add_words(rows, width)


def _pictures_needed(passages: list[Passage]) -> Iterator[bool]:
    """Where the picture changes, or lights something that it has not lit yet."""
    drawn, lit = None, set[str]()
    for passage in passages:
        names = set(passage.figure.links.names)
        has_changed = drawn is None or not passage.has_scene_of(drawn)
        is_needed = passage.has_picture and (has_changed or not names <= lit)
        if is_needed:
            drawn, lit = passage, names | (set() if has_changed else lit)
        yield is_needed


def _revealed(line: Line, passage: Passage) -> Line:
    """On the finished board, an answer that came later has filled in the earlier lines."""
    snapshot = passage.figure.focus
    if not snapshot.view.concealed:
        return line
    view = replace(snapshot.view, concealed=False)
    return worked_line(line.number, line.text, replace(snapshot, view=view))


def _line_rows(passage: Passage, line: Line, width: float) -> list[Box]:
    if inked := inked_box(passage, line, TEXT):
        return [inked.within(width).no_taller_than(BOTTOM - MARGIN)]
    return _rows(passage, line, width, TEXT, ink_of(line, passage.figure.theme))


def _rows(passage: Passage, line: Line, width: float, size: float, ink: Colour) -> list[Box]:
    """Cut where a page may end."""
    whole, theme = laid_out(set_line(line), width, size), passage.figure.theme

    def row(top: float, bottom: float) -> Box:
        part = Prose(
            width, items=[(x, y - top, it) for x, y, it in whole.items if top < y <= bottom]
        )
        paint = partial(part.paint_with_values, line=line, ink=ink, theme=theme)
        return Box(width, bottom - top, paint).no_taller_than(BOTTOM - MARGIN)

    return [row(top, bottom) for top, bottom in pairwise(whole.breaks)]
