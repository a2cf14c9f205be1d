"""Paints typeset formulas."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from linviz.figures.theme import Colour
from linviz.ui.paint.typesetting import INK, LINK, Piece, Rect, linked_name, typeset

_RIM = 6  # pixels, for letters that overhang
_NAMED_COLOUR = re.compile(rf'"({INK}|{LINK}[0-9a-f]*)"')


def placed(rect: Rect, x: float, baseline: float, size: float) -> QRectF:
    left, top, width, height = (side * size for side in rect)
    return QRectF(x + left, baseline + top, width, height)


def extent(pieces: Sequence[Piece], size: float) -> tuple[float, float, float]:
    """On one line: the width, and the height above and below the baseline."""
    above, below = (
        max((getattr(p, side) for p in pieces), default=0) for side in ("above", "below")
    )
    return size * sum(piece.width for piece in pieces), size * above, size * below


def draw_formula(
    painter: QPainter,
    pieces: Sequence[Piece],
    x: float,
    baseline: float,
    size: float,
    ink: Colour,
    links: Mapping[str, Colour] | None = None,
) -> None:
    """On one line, without its values. A link that is given no colour has the ink's."""

    def colour(name: re.Match[str]) -> str:
        return f'"{links.get(linked_name(name[1]), ink) if links and name[1] != INK else ink}"'

    for piece in pieces:
        svg = QByteArray(_NAMED_COLOUR.sub(colour, piece.svg).encode())
        QSvgRenderer(svg).render(painter, placed(piece.rect, x, baseline, size))
        x += size * piece.width


def stamp_formula(
    painter: QPainter, latex: str, x: float, baseline: float, size: float, ink: Colour
) -> None:
    """On a screen or in a PNG, from a picture that is kept: a drag paints it at every move."""
    ratio = painter.combinedTransform().m11()
    picture, top = _picture(latex, size * ratio, ink)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHints(painter.renderHints(), False)
    painter.drawImage(round(x * ratio) - _RIM, round(baseline * ratio) - top, picture)
    painter.restore()


@lru_cache(maxsize=64)
def _picture(latex: str, size: float, ink: Colour) -> tuple[QImage, int]:
    """With how far down it the baseline is."""
    pieces = typeset(latex)
    width, above, below = (math.ceil(side) + _RIM for side in extent(pieces, size))
    picture = QImage(width + _RIM, above + below, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(0)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_formula(painter, pieces, _RIM, above, size, ink)
    return picture, above
