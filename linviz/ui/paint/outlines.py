"""Text as SVG outlines, for a reader that may not have its typeface."""

import re
from xml.etree.ElementTree import fromstring

from PySide6.QtGui import QPainterPath

from linviz.jobs import checkpoint
from linviz.ui.paint.text import font
from linviz.ui.paint.typefaces import has_hangul

_TEXT = re.compile(rb"<text [^>]*>([^<]*)</text>")


def path_data(path: QPainterPath, decimals: int = 1) -> str:
    kinds = QPainterPath.ElementType
    commands = {kinds.MoveToElement: "M", kinds.LineToElement: "L", kinds.CurveToElement: "C"}
    elements = map(path.elementAt, range(path.elementCount()))
    return "".join(
        f"{commands.get(e.type, ' ')}{e.x:.{decimals}f} {e.y:.{decimals}f}" for e in elements
    )


def with_korean_outlined(svg: bytes) -> bytes:
    """If Qt's SVG has any Hangul, all its text is drawn, and stays unseen to be searched."""
    is_korean = any(has_hangul(text.decode()) for text in _TEXT.findall(svg))
    return _TEXT.sub(_outlined, svg) if is_korean else svg


def _outlined(found: re.Match[bytes]) -> bytes:
    checkpoint()
    text, path = fromstring(found[0]), QPainterPath()
    x, y, size, weight = (float(text.attrib[key]) for key in ("x", "y", "font-size", "font-weight"))
    path.addText(x, y, font(size, weight > 400), text.text or "")
    ink = f'fill="{text.get("fill")}" fill-opacity="{text.get("fill-opacity")}"'
    drawn = f'<path {ink} fill-rule="nonzero" stroke="none" d="{path_data(path, 2)}"/>'
    return drawn.encode() + found[0].replace(b"<text ", b'<text opacity="0" ', 1)
