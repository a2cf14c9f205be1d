"""Typeset formulas as SVG for a web page, where each letter's outline is written only once."""

import re
from html import escape
from xml.etree.ElementTree import Element, fromstring, tostring

from PySide6.QtCore import QRectF

from linviz.figures.board.lines import Line
from linviz.ui.paint.formula import coloured, placed
from linviz.ui.paint.outlines import path_data
from linviz.ui.paint.prose import Prose, Term
from linviz.ui.paint.values import value_outline

INK = "currentColor"
_PAIR = re.compile(r"(-?[\d.]+)[ ,]+(-?[\d.]+)")


class Letters:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # by outline

    @property
    def definitions(self) -> str:
        paths = "".join(f'<path id="g{n}" d="{d}"/>' for d, n in self._numbers.items())
        return f'<svg class="letters" aria-hidden="true"><defs>{paths}</defs></svg>'

    def svg(self, prose: Prose, line: Line, rect: QRectF, size: float, attributes: str) -> str:
        """That part of the prose, which has text of this size. On the page it goes by the em."""
        parts = []
        for x, y, item in prose.items:
            if isinstance(item, Term):
                piece = item.part.piece
                drawing = fromstring(coloured(piece, INK, line.colours))
                parts.append(self._nested(drawing, placed(piece.rect, x, y, item.size)))
            else:
                where = f'x="{x:.1f}" y="{y:.1f}" font-size="{item.size:.1f}"'
                parts.append(f"<text {where}>{escape(item.text)}</text>")
        for mention, place, value_size, name in prose.places:
            value = line.values[mention]
            outline = path_data(value_outline(value, place, value_size, mention.is_before_stop))
            parts.append(f'<path fill="{line.colours.get(name, INK)}" d="{outline}"/>')
        box = " ".join(f"{side:.1f}" for side in rect.getRect())  # type: ignore[attr-defined]
        width = rect.width() / size
        return f'<svg viewBox="{box}" width="{width:.3f}em" {attributes}>{"".join(parts)}</svg>'

    def _nested(self, drawing: Element, rect: QRectF) -> str:
        for element in drawing.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.tag == "path" and _PAIR.search(element.get("d", "")):
                self._refer(element)
        sides = zip(("x", "y", "width", "height"), rect.getRect(), strict=True)  # type: ignore[call-overload]
        drawing.attrib |= {name: f"{side:.1f}" for name, side in sides}
        return tostring(drawing, "unicode")

    def _refer(self, path: Element) -> None:
        """Measured from its first point, a letter is the same wherever it stands."""
        outline = path.attrib.pop("d")
        x, y = map(float, _PAIR.findall(outline)[0])
        outline = _PAIR.sub(lambda at: f"{float(at[1]) - x:.1f} {float(at[2]) - y:.1f}", outline)
        number = self._numbers.setdefault(outline, len(self._numbers))
        path.tag = "use"
        path.attrib |= {"href": f"#g{number}", "x": f"{x:.1f}", "y": f"{y:.1f}"}
