"""LaTeX typeset once and kept, in pieces between which a line may break.

A value is left as an empty place and a colour as a name, so neither needs typesetting again.
"""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from linviz.figures.board import latex as source
from linviz.figures.board.latex import FormulaError
from linviz.jobs import checkpoint
from linviz.text import tr

EM = 100  # the size that it is typeset at; what is kept is in ems
MOST_WORK = 12_000  # parts that ziamath lays out: about a second's worth on a slow machine
RELATIONS, SUMS = set("=∝≈≡<>≤≥≠≃∼→⇒⟹⇔⟺←≔"), set("+−±")
LINK, VALUE, INK = "link-", "value-", "ink"
_ZIAMATH_EM = 1.333  # it takes an em for this many

Rect = tuple[float, float, float, float]  # left, top, width and height, from the baseline's start
Room = tuple[float, float, float]  # a value's width, and its height above and below the baseline

_one_at_a_time = threading.Lock()  # ziamath reads its font through one shared file


@dataclass(frozen=True)
class Place:
    """Where a value goes."""

    number: int  # which of the formula's values
    rect: Rect
    size: float  # smaller in a subscript
    link: str | None  # the link that it stands in


@dataclass(frozen=True)
class Piece:
    svg: str  # whose colours are INK, or LINK and a name
    rect: Rect  # that the SVG covers
    width: float
    above: float
    below: float
    places: tuple[Place, ...]
    links: tuple[tuple[str, Rect], ...]
    opens_with_relation: bool  # a better place to break than at a sum


def typeset(latex: str, inline: bool = False, rooms: tuple[Room, ...] = ()) -> tuple[Piece, ...]:
    """`rooms` has one for each value. Raises FormulaError."""
    result = _kept(latex, inline, rooms)
    if isinstance(result, str):
        raise FormulaError(result)
    return result


@lru_cache(maxsize=1024)
def _kept(latex: str, inline: bool, rooms: tuple[Room, ...]) -> tuple[Piece, ...] | str:
    checkpoint()
    while not _one_at_a_time.acquire(timeout=0.002):
        checkpoint()
    try:
        source.check(latex)
        return _pieces(_mathml(latex, inline, rooms))
    except FormulaError as error:
        return str(error)
    except Exception:  # neither library has an error of its own for bad input
        return "This is not LaTeX that can be typeset; look for a missing part."
    finally:
        _one_at_a_time.release()


def _mathml(latex: str, inline: bool, rooms: tuple[Room, ...]) -> Element:
    from ziamath.tex import tex2mml  # slow to import, so not before the first picture

    numbers = count()
    latex = source.filled(
        latex,
        lambda _: rf"{{\class{{{VALUE}{next(numbers)}}}{{\,}}}}",
        lambda name: rf"\class{{{LINK}{name.encode().hex()}}}",
    )
    # The converter copies \text into its XML as it is, so what XML would read is disguised.
    latex = latex.replace("<", "＜").replace(r"\&", "＆")
    math = fromstring(re.sub(r' xmlns="[^"]*"', "", tex2mml(latex, inline), count=1))
    math.set("mathcolor", INK)
    for element in list(math.iter()):
        text, name = element.text or "", element.get("class", "")
        if element.tag != "mtext" and re.match(r"\\[a-zA-Z]", text):
            raise FormulaError(tr("There is no command {command}.", command=text))
        if text:
            element.tag = "mo" if text == "＜" and element.tag == "mi" else element.tag
            element.text = text.replace("＜", "<").replace("＆", "&")
        if element.get("mathvariant") == "bold":  # or ziamath slants a single letter
            element.set("mathvariant", "bold normal")
        if name.startswith(LINK):
            element.set("mathcolor", name)
        elif name.startswith(VALUE):
            room = zip(("width", "height", "depth"), rooms[int(name[len(VALUE) :])], strict=True)
            element.clear()
            element.tag = "mspace"
            element.attrib = {"class": name} | {k: f"{v / _ZIAMATH_EM:.4f}em" for k, v in room}
    _unwrap(math)
    if _work(math) > MOST_WORK:
        raise FormulaError("This formula is too long for its nesting; split it in two.")
    return math


def _unwrap(element: Element) -> None:
    """Braces round a single symbol change nothing, but double its cost."""
    for index, child in enumerate(element):
        _unwrap(child)
        is_idle = child.tag == "mrow" and not child.attrib and len(child) == 1
        if is_idle and element.tag != "math" and child[0].tag != "mo":
            element[index] = child[0]


def _work(element: Element) -> int:
    """ziamath lays out everything in a row twice, and a root or an enclosure holds a row."""
    is_plain = element.tag in ("mfrac", "msub", "msup", "msubsup", "mtable", "mtr", "mstyle")
    return 1 + sum(map(_work, element)) * (1 if is_plain else 2)


def _pieces(math: Element) -> tuple[Piece, ...]:
    import ziamath

    ziamath.config.svg2 = False  # Qt reads SVG 1.1
    row = ziamath.Math(math, size=EM).node
    while len(row.nodes) == 1 and row.nodes[0].mtag == "mrow" and not _class_of(row.nodes[0]):
        row = row.nodes[0]
    groups: list[list[tuple[float, float, Any]]] = []
    depth = 0
    for (x, y), node in zip(row.nodexy, row.nodes, strict=True):
        sign = _sign(node)
        follows_term = bool(groups) and _sign(groups[-1][-1][2]) not in RELATIONS | SUMS
        if not groups or (depth == 0 and sign in RELATIONS | SUMS and follows_term):
            groups.append([])
        groups[-1].append((x, y, node))
        base = _sign(node.nodes[0]) if node.mtag in ("msup", "msub", "msubsup") else sign
        depth += (base in set("([{")) - (base in set(")]}"))
    ends = [*(group[0][0] for group in groups[1:]), max(row.xadvance(), row.bbox.xmax)]
    return tuple(_piece(group, end) for group, end in zip(groups, ends, strict=False))


def _piece(group: list[tuple[float, float, Any]], end: float) -> Piece:
    start, svg = group[0][0], Element("svg", xmlns="http://www.w3.org/2000/svg")
    for x, y, node in group:
        node.draw(x - start, y, svg)
    above = max(0, *(node.bbox.ymax - y for _, y, node in group)) / EM
    below = max(0, *(y - node.bbox.ymin for _, y, node in group)) / EM
    width = (end - start) / EM
    rect = (-0.5, -above - 0.5, abs(width) + 1, above + below + 1)  # letters can overhang
    svg.set("viewBox", " ".join(f"{EM * side:.2f}" for side in rect))
    marked = [mark for x, y, node in group for mark in _marked(node, x - start, y, None)]
    return Piece(
        tostring(svg, "unicode"),
        rect,
        width,
        above,
        below,
        tuple(mark for mark in marked if isinstance(mark, Place)),
        tuple(mark for mark in marked if not isinstance(mark, Place)),
        _sign(group[0][2]) in RELATIONS,
    )


def _marked(node: Any, x: float, y: float, link: str | None) -> Iterator[Place | tuple[str, Rect]]:
    """The places of the values and the links in a node."""
    name, (left, right, bottom, top) = _class_of(node), node.bbox
    rect = (x + left) / EM, (y - top) / EM, (right - left) / EM, (top - bottom) / EM
    if name.startswith(VALUE):
        yield Place(int(name[len(VALUE) :]), rect, node.glyphsize / EM, link)
    elif name.startswith(LINK):
        link = linked_name(name)
        yield link, rect
    for (right, down), child in zip(getattr(node, "nodexy", ()), node.nodes, strict=False):
        yield from _marked(child, x + right, y + down, link)


def linked_name(colour: str) -> str:
    return bytes.fromhex(colour[len(LINK) :]).decode()


def _class_of(node: Any) -> str:
    return node.element.get("class", "") if hasattr(node, "element") else ""


def _sign(node: Any) -> str:
    return (node.element.text or "").strip() if node.mtag in ("mo", "mi") else ""
