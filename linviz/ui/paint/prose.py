"""Words and formulas laid out to a width. A formula is broken or shrunk, never clipped."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from linviz.figures.board.latex import Mention
from linviz.figures.board.lines import Line
from linviz.figures.board.markdown import Maths, Paragraph, Text, paragraphs
from linviz.figures.board.values import WrittenValue
from linviz.figures.theme import Colour, Theme
from linviz.ui.paint.box import Box
from linviz.ui.paint.formula import draw_formula, placed
from linviz.ui.paint.set_lines import Part, SetLine, SetRow
from linviz.ui.paint.text import colour, draw_text, text_width
from linviz.ui.paint.typesetting import CLAUSE
from linviz.ui.paint.values import value_outline

# As multiples of the text's size.
ABOVE, BELOW, LEADING = 0.98, 0.3, 0.12  # of a row of words, and round anything taller
PARAGRAPH_GAP, ROW_GAP, INDENT, LIST_INDENT = 0.4, 0.3, 0.9, 1.3
INLINE, DISPLAY = 1.1, 1.2  # the formulas' font is small for its size
TAG, TAG_GAP = 0.95, 0.9
SLANT = 0.2


@dataclass(frozen=True)
class Word:
    text: str
    size: float
    bold: bool = False
    italic: bool = False
    is_faulty: bool = False  # the source of a formula that cannot be shown
    is_aside: bool = False

    @property
    def extent(self) -> tuple[float, float, float]:
        return text_width(self.text, self.size, self.bold), ABOVE * self.size, BELOW * self.size


@dataclass(frozen=True)
class Term:
    part: Part
    size: float

    @property
    def extent(self) -> tuple[float, float, float]:
        piece, size = self.part.piece, self.size
        return size * piece.width, size * (piece.above + LEADING), size * (piece.below + LEADING)


Item = Word | Term
Chunk = list[Item]  # which stay on one row if they can


@dataclass
class Prose:
    """In pixels from its top left corner."""

    width: float
    height: float = 0.0
    items: list[tuple[float, float, Item]] = field(default_factory=list)  # with x and baseline
    breaks: list[float] = field(default_factory=lambda: [0.0])  # where it could be cut across

    def add_row(self, placed_items: Sequence[tuple[float, Item]], size: float) -> None:
        extents = [item.extent for _, item in placed_items]
        baseline = self.height + max([ABOVE * size, *(above for _, above, _ in extents)])
        self.items += [(x, baseline, item) for x, item in placed_items]
        self.height = baseline + max([BELOW * size, *(below for _, _, below in extents)])
        self.breaks.append(self.height)

    @property
    def terms(self) -> Iterator[tuple[float, float, Term]]:
        return ((x, y, item) for x, y, item in self.items if isinstance(item, Term))

    @property
    def places(self) -> Iterator[tuple[Mention, QRectF, float, str]]:
        """Each value's, with its size and the quantity whose colour it takes."""
        for x, y, term in self.terms:
            for place in term.part.piece.places:
                mention = term.part.mentions[place.number]
                rect = placed(place.rect, x, y, term.size)
                yield mention, rect, place.size * term.size, place.link or mention.name

    @property
    def spots(self) -> list[tuple[str, QRectF]]:
        """Where each quantity can be pointed at."""
        links = [
            (name, placed(rect, x, y, term.size))
            for x, y, term in self.terms
            for name, rect in term.part.piece.links
        ]
        return [*links, *((name, rect) for _, rect, _, name in self.places)]

    def paint(
        self, painter: QPainter, ink: Colour, colours: Mapping[str, Colour], theme: Theme
    ) -> None:
        """All but the values."""
        for x, baseline, item in _joined(self.items):
            if isinstance(item, Term):
                draw_formula(painter, [item.part.piece], x, baseline, item.size, ink, colours)
            else:
                _paint_word(painter, x, baseline, item, ink, theme)

    def paint_with_values(self, painter: QPainter, line: Line, ink: Colour, theme: Theme) -> None:
        self.paint(painter, ink, line.colours, theme)
        self.paint_values(painter, line.values, ink, line.colours)

    def paint_values(
        self,
        painter: QPainter,
        values: Mapping[Mention, WrittenValue],
        ink: Colour,
        colours: Mapping[str, Colour],
    ) -> None:
        seen = painter.clipBoundingRect() if painter.hasClipping() else None
        for mention, rect, size, name in self.places:
            if seen is None or seen.intersects(rect):
                outline = value_outline(values[mention], rect, size, mention.is_before_stop)
                painter.fillPath(outline, colour(colours.get(name, ink)))


def laid_out(
    line: SetLine, width: float, size: float, strong: bool = False, display: float = DISPLAY
) -> Prose:
    """`display` is how much larger than the text a displayed formula is, if it has room."""
    prose, found = Prose(width), paragraphs(line.line.text)
    for index, paragraph in enumerate(found):
        is_tight = paragraph.depth and found[index - 1].depth
        prose.height += bool(index) * PARAGRAPH_GAP * size * (0.4 if is_tight else 1)
        left, first = min(paragraph.depth * LIST_INDENT * size, width / 2), len(prose.items)
        rows = line.formulas[paragraph.displayed] if paragraph.displayed else ""
        if isinstance(rows, str):
            _flow(prose, _chunks(paragraph, line, size, strong), left, left, size)
        else:
            _display(prose, rows, left, size, display)
        if paragraph.bullet and len(prose.items) > first:
            bullet = Word(paragraph.bullet + " ", size)
            prose.items.append((max(left - bullet.extent[0], 0), prose.items[first][1], bullet))
    return prose


def displayed(rows: Sequence[SetRow], width: float, size: float) -> Prose:
    """One formula alone."""
    _display(prose := Prose(width), rows, 0, size, DISPLAY)
    return prose


def prose_box(line: SetLine, width: float, size: float, theme: Theme) -> Box:
    prose = laid_out(line, width, size)
    paint = partial(prose.paint_with_values, line=line.line, ink=theme.ink, theme=theme)
    return Box(width, prose.height, paint)


def _chunks(paragraph: Paragraph, line: SetLine, size: float, strong: bool) -> list[Chunk | None]:
    """None breaks the line."""
    chunks: list[Chunk | None] = []
    chunk: Chunk = []
    for run in paragraph.runs:
        rows = line.formulas[run] if isinstance(run, Maths) else ""
        if not isinstance(rows, str):
            chunk += [Term(p, INLINE * size) for row in rows for p in (*row.left, *row.right)]
            continue
        style: tuple[bool, ...] = False, False, True
        if isinstance(run, Text):  # a bold word among others that are bold leans, to stand out
            style = run.bold or strong, run.italic or (run.bold and strong)
        text = run.source if isinstance(run, Maths) else run.text
        for word in re.findall(r"\n|[^ \n]+ *| +", text):
            chunk += [Word(word, size, *style)] * (word != "\n")
            if word[-1] in " \n":
                chunks += [chunk, None] if word == "\n" else [chunk]
                chunk = []
    return [*chunks, chunk]


def _width(items: Sequence[Item]) -> float:
    """Without the space after the last word."""
    last = items[-1] if items else None
    is_spaced = isinstance(last, Word) and last.text.endswith(" ")
    return sum(item.extent[0] for item in items) - (
        text_width(" ", last.size) if last and is_spaced else 0
    )


def _flow(
    prose: Prose, chunks: Sequence[Chunk | None], first: float, left: float, size: float
) -> None:
    """The first row starts at `first`, and the others at `left`."""
    row: list[tuple[float, Item]] = []
    x, room = first, prose.width - max(first, left)
    for chunk in (part for whole in chunks for part in _within(whole, room)):
        if chunk is None or (row and x + _width(chunk) > prose.width + 0.01):
            prose.add_row(row, size)
            row, x = [], left
        for item in chunk or ():
            row.append((x, item))
            x += item.extent[0]
    if row:
        prose.add_row(row, size)


def _within(chunk: Chunk | None, room: float) -> Iterator[Chunk | None]:
    """One that is too wide for a row falls apart. So do its words, while its terms shrink."""
    if chunk is None or _width(chunk) <= room:
        yield chunk
        return
    for item in chunk:
        if isinstance(item, Term):
            yield [Term(item.part, item.size * min(room / max(item.extent[0], 1), 1))]
        elif _width([item]) <= room:
            yield [item]
        else:
            for letter in item.text:
                yield [replace(item, text=letter)]


def _display(prose: Prose, rows: Sequence[SetRow], left: float, size: float, most: float) -> None:
    def ems(parts: Sequence[Part]) -> float:
        return sum(part.piece.width for part in parts)

    tags = [Word(f"({row.tag})", TAG * size, is_aside=True) if row.tag else None for row in rows]
    before = max((ems(row.left) for row in rows if row.right), default=0)
    widths = [before + ems(row.right) if row.right else ems(row.left) for row in rows]
    whole, least = prose.width - left, INLINE * size
    # The formula gives up some of its size for its numbers, if that is enough to make room.
    rooms = [whole - (tag.extent[0] + TAG_GAP * size if tag else 0) for tag in tags]
    rooms = [r if r >= w * least else whole for r, w in zip(rooms, widths, strict=True)]
    fitting = min((r / max(w, 0.01) for r, w in zip(rooms, widths, strict=True)), default=0)
    em, hang = max(min(most * size, fitting), least), left + INDENT * size
    indent = min([INDENT * size, *(r - w * em for r, w in zip(rooms, widths, strict=True))])
    for n, row in enumerate(rows):
        terms = [Term(part, em) for part in (*row.left, *row.right)]
        prose.height += ROW_GAP * size * (row is not rows[0])
        first = len(prose.items)
        if fitting >= least:
            start = left + indent + em * (before - ems(row.left)) * bool(row.right)
            _flow(prose, [[term] for term in terms], start, start, size)
        else:
            chunks = _at_best_breaks(terms, prose.width - hang)
            _flow(prose, chunks, left if row.left else hang, hang, size)
        goes_on = n + 1 < len(rows) and not (rows[n + 1].left or tags[n + 1])
        if (tag := tags[n]) and not _add_tag(prose, tag, first, size):
            if goes_on:
                tags[n + 1] = tag
            else:
                _flow(prose, [[tag]], max(prose.width - tag.extent[0], 0), 0, size)


def _at_best_breaks(terms: Sequence[Term], room: float) -> list[Chunk | None]:
    """Between equations if it can, else at a relation, a sum or a product, outermost first."""
    if len(terms) <= 1 or _width(terms) <= room:
        return [list(terms)]
    best = min(term.part.piece.rank for term in terms[1:])
    starts = [n for n, term in enumerate(terms) if n == 0 or term.part.piece.rank == best]
    chunks: list[Chunk | None] = []
    for start, end in pairwise([*starts, len(terms)]):
        parts = _at_best_breaks(terms[start:end], room)
        # An equation that has to be broken itself starts on a row of its own.
        chunks += [None, *parts] if chunks and best == CLAUSE and len(parts) > 1 else parts
    return chunks


def _add_tag(prose: Prose, tag: Word, first: int, size: float) -> bool:
    """Flush right, on the first of the formula's rows that has room. Whether any has."""
    left = prose.width - tag.extent[0]
    ends = {baseline: x + item.extent[0] for x, baseline, item in prose.items[first:]}
    if free := [baseline for baseline, end in ends.items() if end + TAG_GAP * size <= left + 0.1]:
        prose.items.append((left, free[0], tag))
    return bool(free)


def _joined(items: Sequence[tuple[float, float, Item]]) -> list[tuple[float, float, Item]]:
    """Neighbouring words as one text, or in an SVG without their font they would collide."""
    joined: list[tuple[float, float, Item]] = []
    for x, y, item in items:
        start, baseline, last = joined[-1] if joined else (x, y, None)
        if isinstance(last, Word) and isinstance(item, Word) and baseline == y and start < x:
            longer = replace(item, text=last.text + item.text)
            if replace(last, text=longer.text) == longer:  # in the same style
                joined[-1] = start, y, longer
                continue
        joined.append((x, y, item))
    return joined


def _paint_word(
    painter: QPainter, x: float, baseline: float, word: Word, ink: Colour, theme: Theme
) -> None:
    ink = theme.muted if word.is_aside else ink
    if word.is_faulty:
        width, above, below = word.extent
        painter.fillRect(QRectF(x, baseline - above, width, above + below), colour(theme.warning))
        painter.fillRect(QRectF(x, baseline + below - 2, width, 2), colour(theme.accent))
    painter.save()
    painter.translate(x, baseline)
    painter.shear(-SLANT * word.italic, 0)  # the font has no italic of its own
    draw_text(painter, 0, -0.36 * word.size, word.text, ink, word.size, word.bold)
    painter.restore()
