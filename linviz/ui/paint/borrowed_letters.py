"""Letters that the formulas' font lacks, such as Hangul, taken from the text's typefaces."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from PySide6.QtGui import QPainterPath
from ziafont.fonttypes import BBox
from ziafont.glyph import SimpleGlyph
from ziafont.svgpath import Cubic, Lineto, Moveto, Point
from ziamath.zmath import loadedfonts

from linviz.ui.paint.text import font, text_width

SCALE = 0.9  # formulas are set larger than the words beside them


@cache
def lend_letters() -> None:
    """ziamath has no fallback of its own."""
    host = loadedfonts["default"]
    find_own = host.findglyph

    def find(letter: str, variant: Any) -> Any:
        own = find_own(letter, variant)
        return own if own.index else _borrowed(letter, variant.bold, host)

    host.findglyph = find


@cache
def _borrowed(letter: str, bold: bool, host: Any) -> Any:
    """In the host's units. Qt gives the outline, as ziafont cannot read a CID-keyed font."""
    size, path = SCALE * host.info.layout.unitsperem, QPainterPath()
    path.addText(0, 0, font(size, bold), letter)
    box, width = path.boundingRect(), text_width(letter, size, bold)
    # Glyph 0 has no kerning, and no other form for a subscript.
    glyph = SimpleGlyph(
        0, list(_steps(path)), BBox(box.left(), box.right(), -box.bottom(), -box.top()), host
    )
    glyph.advance = lambda nextchr=None: width
    return glyph


def _steps(path: QPainterPath) -> Iterator[Any]:
    kinds = QPainterPath.ElementType
    elements = [path.elementAt(number) for number in range(path.elementCount())]
    points = [Point(element.x, -element.y) for element in elements]
    for number, element in enumerate(elements):
        if element.type == kinds.CurveToElement:
            yield Cubic(*points[number : number + 3])
        elif element.type != kinds.CurveToDataElement:
            yield (Moveto if element.type == kinds.MoveToElement else Lineto)(points[number])
