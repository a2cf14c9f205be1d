"""Paints typeset formulas."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from linviz.figures.theme import Colour
from linviz.ui.paint.markers import is_vector
from linviz.ui.paint.text import painted
from linviz.ui.paint.typesetting import EM, INK, LINK, Piece, Rect, linked_name, typeset

_RIM = 0.11  # ems
_NAMED_COLOUR = re.compile(rf'"({INK}|{LINK}[0-9a-f]*)"')


def placed(rect: Rect, x: float, baseline: float, size: float) -> QRectF:
    left, top, width, height = (side * size for side in rect)
    return QRectF(x + left, baseline + top, width, height)


def extent(pieces: Sequence[Piece], size: float) -> tuple[float, float, float]:
    """On one line: the width, and the height above and below the baseline."""
    above = max((piece.above for piece in pieces), default=0)
    below = max((piece.below for piece in pieces), default=0)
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
    for piece in pieces:
        svg = QByteArray(coloured(piece, ink, links or {}).encode())
        QSvgRenderer(svg).render(painter, placed(piece.rect, x, baseline, size))
        x += size * piece.width


def coloured(piece: Piece, ink: Colour, links: Mapping[str, Colour]) -> str:
    def colour(name: re.Match[str]) -> str:
        return f'"{ink if name[1] == INK else links.get(linked_name(name[1]), ink)}"'

    return _NAMED_COLOUR.sub(colour, piece.svg)


def draw_symbol(
    painter: QPainter, latex: str, at: QPointF, size: float, ink: Colour, paper: Colour
) -> None:
    """With a rim of paper, as it lies over a plot. `at` is the start of its baseline."""
    if is_vector(painter):
        _draw_rimmed(painter, typeset(latex), at.x(), at.y(), size, ink, paper)
        return
    ratio = painter.combinedTransform().m11()
    picture, left, top = _picture(latex, size * ratio, ink, paper)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHints(painter.renderHints(), False)
    painter.drawImage(round(at.x() * ratio) - left, round(at.y() * ratio) - top, picture)
    painter.restore()


def _draw_rimmed(
    painter: QPainter,
    pieces: Sequence[Piece],
    x: float,
    y: float,
    size: float,
    ink: Colour,
    paper: Colour,
) -> None:
    rim = f'<svg stroke="{paper}" stroke-width="{2 * _RIM * EM:g}" stroke-linejoin="round" '
    wider = [replace(piece, svg=piece.svg.replace("<svg ", rim, 1)) for piece in pieces]
    draw_formula(painter, wider, x, y, size, paper)
    draw_formula(painter, pieces, x, y, size, ink)


@lru_cache(maxsize=64)  # a drag paints it at every move
def _picture(latex: str, size: float, ink: Colour, paper: Colour) -> tuple[QImage, int, int]:
    """With where its baseline starts."""
    pieces, margin = typeset(latex), math.ceil(3 * _RIM * size)
    width, above, below = (math.ceil(side) + margin for side in extent(pieces, size))
    paint = partial(_draw_rimmed, pieces=pieces, x=margin, y=above, size=size, ink=ink, paper=paper)
    return painted(width + margin, above + below, paint), margin, above
