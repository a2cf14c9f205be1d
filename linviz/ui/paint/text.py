"""Fonts, colours and plain text. Nothing here reads markup, so a user's text stays text."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from linviz.figures.theme import Colour
from linviz.ui.paint.typefaces import FAMILY

WRAPPED, BROKEN = Qt.TextFlag.TextWordWrap.value, Qt.TextFlag.TextWrapAnywhere.value
_UNPRINTABLE = dict.fromkeys([*range(9), *range(11, 32), 0xFFFE, 0xFFFF], "\ufffd")  # in XML
_ONE_LINE = _UNPRINTABLE | dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), " ")


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    """Its state comes back even if the painting is cancelled half way."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def prepare(painter: QPainter, scale: float) -> None:
    hints = QPainter.RenderHint
    painter.setRenderHints(
        hints.Antialiasing | hints.TextAntialiasing | hints.SmoothPixmapTransform
    )
    painter.scale(scale, scale)


def painted(
    width: float, height: float, paint: Callable[[QPainter], object], ratio: float = 1
) -> QImage:
    """On a clear picture, which has `ratio` pixels for each of the painter's."""
    sides = math.ceil(width * ratio), math.ceil(height * ratio)
    picture = QImage(*sides, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(0)
    with QPainter(picture) as painter:
        prepare(painter, 1)
        paint(painter)
    return picture


@lru_cache(maxsize=256)
def font(size: float, strong: bool = False) -> QFont:
    result = QFont(FAMILY)
    result.setPixelSize(max(round(size), 1))
    result.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so widths scale
    result.setFeature(QFont.Tag("calt"), 0)  # or "->" in a name would turn into an arrow
    return result


@lru_cache(maxsize=2048)
def colour(name: Colour) -> QColor:
    return QColor(name)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, strong: bool = False) -> float:
    return QFontMetricsF(font(size, strong)).horizontalAdvance(text.translate(_ONE_LINE))


def elided(text: str, width: float, size: float, strong: bool = False) -> str:
    if text_width(text, size, strong) <= width + 0.5:
        return text
    return QFontMetricsF(font(size, strong)).elidedText(
        text.translate(_ONE_LINE), Qt.TextElideMode.ElideRight, width
    )


def draw_text(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    ink: Colour,
    size: float,
    strong: bool = False,
    align: float = 0.0,
) -> None:
    """One line, centred on y. It starts at x for align 0 and ends there for 1."""
    painter.setFont(font(size, strong))
    painter.setPen(colour(ink))
    left = x - align * text_width(text, size, strong) if align else x
    painter.drawText(QPointF(left, y + 0.36 * size), text.translate(_ONE_LINE))


@lru_cache(maxsize=256)
def _wrapping(text: str, width: float, size: float, strong: bool) -> int:
    """Between words, unless one of them is too long for a line of its own."""
    longest = max(re.split(r"[ \n]", text), key=len)
    return BROKEN if text_width(longest, size, strong) > width else WRAPPED


@lru_cache(maxsize=256)
def paragraph_height(text: str, width: float, size: float, strong: bool = False) -> float:
    metrics = QFontMetricsF(font(size, strong))
    return metrics.boundingRect(
        QRectF(0, 0, width, 1e5), _wrapping(text, width, size, strong), text
    ).height()


def draw_paragraph(
    painter: QPainter, rect: QRectF, text: str, ink: Colour, size: float, strong: bool = False
) -> None:
    painter.setFont(font(size, strong))
    painter.setPen(colour(ink))
    flags = _wrapping(text, rect.width(), size, strong) | Qt.TextFlag.TextDontClip.value
    painter.drawText(rect, flags, text.translate(_UNPRINTABLE))
