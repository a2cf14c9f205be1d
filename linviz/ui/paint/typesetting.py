"""LaTeX typeset once and kept, in pieces between which a line may break.

A value is left as an empty place and a colour as a name, so neither needs typesetting again.
"""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from itertools import count, pairwise
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from linviz.figures.board import latex as source
from linviz.figures.board.latex import FormulaError
from linviz.jobs import checkpoint
from linviz.text import language, tr

EM = 100  # the size that it is typeset at; what is kept is in ems
MOST_WORK = 12_000  # parts that ziamath lays out: about a second's worth on a slow machine
RELATIONS, SUMS = set("=∝≈≡<>≤≥≠≃∼→⇒⟹⇔⟺←≔"), set("+−±")
LINK, VALUE, INK = "link-", "value-", "ink"
OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
LARGE = set("∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂")
CLAUSE, RELATION, SUM, PRODUCT, BRACKETS = range(5)  # a break's rank, and what each bracket adds
LONG_FACTOR = 4  # ems, after which a product may break
_SPELLINGS = {r"\operatorname*": r"\operatorname", r"\not=": r"\neq ", r"\not\in": r"\notin"}
_SPELLINGS |= {r"\mathbbm": r"\mathbb"}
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
    rank: int  # of the break before it; the lowest is the best place for one


def typeset(latex: str, inline: bool = False, rooms: tuple[Room, ...] = ()) -> tuple[Piece, ...]:
    """`rooms` has one for each value. Raises FormulaError."""
    result = _kept(latex, inline, rooms, language())
    if isinstance(result, str):
        raise FormulaError(result)
    return result


@lru_cache(maxsize=1024)
def _kept(latex: str, inline: bool, rooms: tuple[Room, ...], _: str) -> tuple[Piece, ...] | str:
    """By language too, since a refusal is kept as its words."""
    checkpoint()
    while not _one_at_a_time.acquire(timeout=0.002):
        checkpoint()
    try:
        source.check(latex)
        return _pieces(_mathml(latex, inline, rooms))
    except FormulaError as error:
        return str(error)
    except Exception:  # neither library has an error of its own for bad input
        return tr("This is not LaTeX that can be typeset; look for a missing part.")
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
    for written, understood in _SPELLINGS.items():
        latex = latex.replace(written, understood)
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
        _set_as_latex_would(element)
        if name.startswith(LINK):
            element.set("mathcolor", name)
        elif name.startswith(VALUE):
            room = zip(("width", "height", "depth"), rooms[int(name[len(VALUE) :])], strict=True)
            element.clear()
            element.tag = "mspace"
            element.attrib = {"class": name} | {k: f"{v / _ZIAMATH_EM:.4f}em" for k, v in room}
    _unwrap(math)
    if _work(math) > MOST_WORK:
        raise FormulaError(tr("This formula is too long for its nesting; split it in two."))
    return math


def _set_as_latex_would(element: Element) -> None:
    """Where ziamath's own choice of a letter's slant, or a sign's size or spacing, differs."""
    text, variant = element.text or "", element.get("mathvariant")
    if variant == "bold" or (variant == "bold-italic" and "Α" <= text <= "Ω"):
        element.set("mathvariant", "bold normal")
    elif variant is None and text in ("ϕ", "ϵ", "ϑ"):
        element.set("mathvariant", "italic")
    if text in LARGE:  # ziamath cannot measure one that stretches, and its brackets grow huge
        element.set("stretchy", "false")
    for before, sign in pairwise(element if element.tag in ("mrow", "mtd") else ()):
        if sign.text in SUMS and before.text in RELATIONS | OPENING | SUMS | {","}:
            sign.attrib |= {"form": "prefix", "lspace": "0", "rspace": "0"}


def _unwrap(element: Element) -> None:
    """Braces round a single symbol change nothing, but double its cost."""
    for index, child in enumerate(element):
        _unwrap(child)
        is_idle = child.tag == "mrow" and not child.attrib and len(child) == 1
        if is_idle and element.tag != "math" and child[0].tag != "mo":
            element[index] = child[0]


def _work(element: Element) -> int:
    """ziamath may lay out all of a row twice, and a root or an enclosure holds a row."""
    is_plain = element.tag in ("mfrac", "msub", "msup", "msubsup", "mtable", "mtr", "mstyle")
    return 1 + sum(map(_work, element)) * (1 if is_plain else 2)


def _pieces(math: Element) -> tuple[Piece, ...]:
    import ziamath

    from linviz.ui.paint.borrowed_letters import lend_letters

    lend_letters()
    _spare_work()
    ziamath.config.svg2 = False  # Qt reads SVG 1.1
    row = ziamath.Math(math, size=EM).node
    groups: list[list[tuple[float, float, Any]]] = []
    ranks, depth = [], 0
    for x, y, node in _flattened(row, 0, 0):
        rank = _rank_between(groups[-1][-1][2], node, x - groups[-1][0][0]) if groups else CLAUSE
        if rank is not None:
            groups.append([])
            ranks.append(rank + BRACKETS * max(depth, 0))
        groups[-1].append((x, y, node))
        depth += (_base(node) in OPENING) - (_base(node) in CLOSING)
    ends = [*(group[0][0] for group in groups[1:]), max(row.xadvance(), row.bbox.xmax)]
    return tuple(map(_piece, groups, ends, ranks))


@cache
def _spare_work() -> None:
    """Two short cuts through ziamath, which change nothing that it draws."""
    from ziamath import nodes, operators, styles

    styles.asdict = vars  # each part only reads its parent's style, so needs no deep copy
    stretchy = {sign for (sign, _), usual in operators.operators.items() if "stretchy" in usual}

    def may_stretch(element: Element) -> bool:
        if element.tag in ("mo", "mi"):
            usual = "true" if (element.text or "").strip() in stretchy else "false"
            return element.get("stretchy", usual) != "false"
        return element.tag == "mfenced" or (
            element.tag != "mrow" and any(map(may_stretch, element))
        )

    if not (measure := getattr(nodes.Mrow, "_get_height_nostretch", None)):
        return  # it is private, so a later version may lack it

    @wraps(measure)
    def height(row: Any, line: list[Element], **options: Any) -> Any:
        # It lays the row out an extra time to find its height, which only what stretches needs.
        return measure(row, line, **options) if any(map(may_stretch, line)) else (0, 0)

    nodes.Mrow._get_height_nostretch = height


def _flattened(row: Any, left: float, top: float) -> Iterator[tuple[float, float, Any]]:
    """What stands side by side in a row, through any braces and brackets but not a link."""
    for (x, y), node in zip(row.nodexy, row.nodes, strict=True):
        if node.mtag == "mrow" and not _class_of(node) and not any(y for _, y in node.nodexy):
            yield from _flattened(node, left + x, top + y)
        else:
            yield left + x, top + y, node


def _rank_between(before: Any, node: Any, width: float) -> int | None:
    """None where a line must not break. `width` is that of the piece so far."""
    last, sign = _sign(before), _base(node)
    is_space, was_space = (n.mtag == "mspace" and not _class_of(n) for n in (node, before))
    if is_space or not (_class_of(node) or node.nodes) or sign in CLOSING | {",", "."}:
        return None
    if last in RELATIONS | SUMS | OPENING or width <= 0:
        return None
    if sign in RELATIONS | SUMS:
        return RELATION if sign in RELATIONS else SUM
    if last == "," or (was_space and before.width > 0.9 * EM):
        return CLAUSE
    is_factor = sign in OPENING | {"·", "⋅", "×"} or node.bbox.xmax > EM * LONG_FACTOR / 2
    return PRODUCT if is_factor and width > EM * LONG_FACTOR else None


def _base(node: Any) -> str:
    return _sign(node.nodes[0] if node.mtag in ("msup", "msub", "msubsup") else node)


def _piece(group: list[tuple[float, float, Any]], end: float, rank: int) -> Piece:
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
        rank,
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
