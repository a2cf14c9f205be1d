"""The explanation as plain data: titled sections, each worked out only if it is looked at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linviz.figures.shapes import Plot
from linviz.figures.theme import Colour


@dataclass(frozen=True)
class Typeset:
    latex: str


@dataclass(frozen=True)
class Cell:
    text: str
    colour: Colour | None = None
    style: int | None = None  # a class's marker, before the text
    strong: bool = False


@dataclass(frozen=True)
class Table:
    header: Sequence[str | Cell]
    rows: Sequence[Sequence[str | Cell]]


@dataclass(frozen=True)
class Term:
    caption: str
    entries: tuple[str, ...]
    colour: Colour | None = None


@dataclass(frozen=True)
class Sum:
    """Column vectors with signs between them."""

    parts: tuple[Term | str, ...]


Block = str | Typeset | Table | Sum


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    blocks: Callable[[], Sequence[Block]]
    open: bool = True  # until the user folds it


@dataclass(frozen=True)
class Chart:
    """A linked plot."""

    key: str
    title: str
    plot: Callable[[], Plot]
    open: bool = True
    tall: bool = False
    group: tuple[str, ...] = ()  # the keys of all the charts that are enlarged together with it
    can_tilt: bool = False  # its plot has a relief


def plain_text(block: Block) -> str:
    """For screen readers."""
    match block:
        case Typeset(latex):
            return latex
        case Table(header, rows):
            lines = (
                [cell if isinstance(cell, str) else cell.text for cell in row]
                for row in (header, *rows)
            )
            return "\n".join(", ".join(filter(None, line)) for line in lines)
        case Sum(parts):
            return " ".join(p if isinstance(p, str) else f"({', '.join(p.entries)})" for p in parts)
    return block
