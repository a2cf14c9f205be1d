"""Paints numbers and matrices into the places that a typeset formula leaves for them."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainterPath, QRawFont, QTransform

from linviz.figures.board.values import COMING, HIDDEN, MISSING, WrittenValue
from linviz.ui.paint.typesetting import EM, Room

# In ems.
DIGIT_HEIGHT, AXIS = 0.68, 0.258  # a matrix is centred on the axis, as a minus sign is
PITCH, COLUMN_GAP, MARGIN, SERIF, RULE = 1.12, 0.5, 0.3, 0.17, 0.055
ROOMY, SHORT = "−0.00", "0.00"  # what a number must have room to become, in a drag
NARROWEST = 0.82  # a number that outgrows its place is squeezed this far, and then shrunk
_LETTERS = "0123456789.()−–?∞×⁻⁰¹²³⁴⁵⁶⁷⁸⁹⋮⋯⋱"


@cache
def _glyphs() -> dict[str, tuple[QPainterPath, float]]:
    """Outlines from the formulas' own font, which an exported picture then does not need."""
    package = find_spec("ziamath")  # not imported, which is slow
    assert package and package.origin
    file = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    font = QRawFont(str(file), EM, QFont.HintingPreference.PreferNoHinting)
    numbers = font.glyphIndexesForString(_LETTERS)
    advances = (advance.x() / EM for advance in font.advancesForGlyphIndexes(numbers))
    return dict(
        zip(_LETTERS, zip(map(font.pathForGlyph, numbers), advances, strict=True), strict=True)
    )


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    return sum(_glyphs()[letter][1] for letter in text)


def _columns(value: WrittenValue, reserve: str = "") -> list[float]:
    return [max(map(_width, (reserve, *column))) for column in zip(*value.rows, strict=True)]


def _total(value: WrittenValue, columns: list[float]) -> float:
    return sum(columns) + value.is_matrix * (COLUMN_GAP * (len(columns) - 1) + 2 * MARGIN)


def room_for(value: WrittenValue, last: Room | None = None, in_motion: bool = False) -> Room:
    """The last room if it will do, so that the formula stays put while its numbers change."""
    needed = _total(value, _columns(value))
    if value.is_snug or value in (MISSING, HIDDEN, COMING):
        width = needed
    elif value.is_matrix or "." not in value.plain:
        width = _total(value, _columns(value, ROOMY if value.is_matrix else SHORT))
    else:  # a sign that comes later is squeezed in
        width = max(needed, 1.04 * NARROWEST * _width(ROOMY[: len(value.plain) + 1]))
    half = PITCH * len(value.rows) / 2
    above, below = (half + AXIS, half - AXIS) if value.is_matrix else (DIGIT_HEIGHT, 0.0)
    if last and last[1:] == (above, below):
        bears = needed <= (1.5 if value.is_snug else 2.5) * last[0]
        if bears if in_motion else NARROWEST * needed <= last[0] <= 1.5 * width:
            return last
    return round(width, 2), above, below


def value_outline(value: WrittenValue, rect: QRectF, size: float, is_flush: bool) -> QPainterPath:
    """In the middle of its place, or flush right."""
    columns = _columns(value)
    room, needed = rect.width() / size, _total(value, columns)
    across = min(room / needed, 1)
    down = min(across / NARROWEST, 1)
    half = max(room, needed) / 2
    spare = max(room - needed, 0) / len(columns)
    left = -half + MARGIN * value.is_matrix
    if is_flush and not value.is_matrix:
        spare *= 2
    elif not value.is_matrix and "." not in value.plain:  # close to the sign before it
        spare = 0
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if value.is_matrix:
        _add_brackets(path, half - 0.12, PITCH * len(value.rows) / 2 - RULE)
    for width, column in zip(columns, zip(*value.rows, strict=True), strict=True):
        for r, entry in enumerate(column):
            # Flush right, which lines up the decimal points; the dots of an elision are centred.
            slack = (width - _width(entry)) * (0.5 if entry in "⋮⋯⋱" else 1)
            x, y = left + spare / 2 + slack, (r - (len(column) - 1) / 2) * PITCH + DIGIT_HEIGHT / 2
            for outline, advance in map(_glyphs().__getitem__, entry):
                path.addPath(outline.translated(EM * x, EM * y))
                x += advance
        left += width + spare + COLUMN_GAP
    placing = QTransform.fromTranslate(rect.center().x(), rect.center().y())
    return placing.scale(size * across / EM, size * down / EM).map(path)


def _add_brackets(path: QPainterPath, x: float, y: float) -> None:
    outer, reach, serif = EM * (x + RULE / 2), EM * (y + RULE / 2), EM * (SERIF + RULE / 2)
    rule = EM * RULE
    for upright, arm in ((-outer, -outer), (outer - rule, outer - serif)):
        path.addRect(upright, -reach, rule, 2 * reach)
        path.addRect(arm, -reach, serif, rule)
        path.addRect(arm, reach - rule, serif, rule)
