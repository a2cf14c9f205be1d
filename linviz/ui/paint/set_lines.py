"""A line of the board with its formulas typeset, so that only quick work is left."""

from collections.abc import Mapping
from dataclasses import dataclass

from linviz.figures.board import latex
from linviz.figures.board.latex import FormulaError, Mention
from linviz.figures.board.lines import Line
from linviz.figures.board.markdown import Maths, Text, formulas, paragraphs
from linviz.ui.paint.typesetting import Piece, Room, typeset
from linviz.ui.paint.values import room_for


@dataclass(frozen=True, eq=False)
class Part:
    """A piece of a formula, with the values that its places are numbered by."""

    piece: Piece
    mentions: tuple[Mention, ...]


@dataclass(frozen=True)
class SetRow:
    left: tuple[Part, ...]
    right: tuple[Part, ...]
    tag: str


@dataclass(frozen=True, eq=False)
class SetLine:
    line: Line
    rooms: Mapping[Mention, Room]
    formulas: Mapping[Maths, tuple[SetRow, ...] | str]  # or why it is shown as its source

    @property
    def faults(self) -> list[str]:
        reasons = (why for why in self.formulas.values() if isinstance(why, str))
        return list(dict.fromkeys([*reasons, *self.line.unknown.values()]))

    def is_set_like(self, other: "SetLine") -> bool:
        """Whether only their values differ."""
        return self.formulas is other.formulas

    def said(self, maths: Maths) -> str:
        """For screen readers: the source, with its values filled in."""
        if isinstance(self.formulas[maths], str):
            return maths.source
        return latex.filled(maths.latex, lambda each: self.line.values[each].plain, lambda _: "")

    @property
    def spoken(self) -> str:
        runs = (run for each in paragraphs(self.line.text) for run in (*each.runs, Text("\n")))
        return "".join(self.said(run) if isinstance(run, Maths) else run.text for run in runs)[:-1]


def set_line(line: Line, last: SetLine | None = None, in_motion: bool = False) -> SetLine:
    """`last` is the same beat's line as it was a moment ago. This can be slow."""
    had = last.rooms if last else {}
    rooms = {each: room_for(value, had.get(each), in_motion) for each, value in line.values.items()}
    if last and (last.line.text, last.line.unknown, had) == (line.text, line.unknown, rooms):
        return SetLine(line, rooms, last.formulas)
    return SetLine(line, rooms, {each: _set(each, line, rooms) for each in formulas(line.text)})


def fault_in(maths: Maths, line: Line) -> str:
    """Why one of its formulas is shown as its source, if it is."""
    result = _set(maths, line, {each: room_for(value) for each, value in line.values.items()})
    return result if isinstance(result, str) else ""


def _set(maths: Maths, line: Line, rooms: Mapping[Mention, Room]) -> tuple[SetRow, ...] | str:
    def parts(source: str, opening: str = "") -> tuple[Part, ...]:
        if not source:
            return ()
        mentions = latex.mentions(source)
        pieces = typeset(
            opening + source, not maths.is_displayed, tuple(rooms[m] for m in mentions)
        )
        return tuple(Part(piece, mentions) for piece in pieces)

    try:
        latex.check(maths.latex)
        return line.fault(maths.latex) or tuple(
            # The space makes a sign after the & one that stands between two terms.
            SetRow(parts(row.left), parts(row.right, r"\hspace{0em}"), row.tag)
            for row in latex.rows(maths.latex)
        )
    except FormulaError as error:
        return str(error)
