"""A table of text cells, which are read as numbers or labels on request."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

from linviz.caching import cached
from linviz.files.reading import paced
from linviz.files.tables.cells import (
    ambiguous_mark,
    decimal_marks,
    mostly_numbers,
    to_label,
    unguard,
)
from linviz.text import tr

# A row is kept as one string: a string for every cell would take ten times the file's size.
CELL_END = "\0"
PackedRow = tuple[int, str]  # with its line's number, as each file format hands it on
_SAMPLE_CELLS = 150_000  # a very wide table is judged by fewer rows


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]  # as the file spells them; all empty if it has no header
    packed_rows: tuple[str, ...] = field(repr=False)
    lines: tuple[int, ...] = field(repr=False)  # where each row stands in the file
    separator: str  # " " is any run of white space; "" is a format with typed cells
    marks: frozenset[str]  # the decimal marks seen in the first rows
    notes: tuple[str, ...]
    path: Path | None = None
    code_page: str | None = None  # if the text is not Unicode and its encoding had to be guessed

    @cached
    def names(self) -> tuple[str, ...]:
        return tuple(
            unguard(heading) if heading else tr("column {number}", number=number)
            for number, heading in enumerate(self.headings, start=1)
        )

    @cached
    def samples(self) -> list[tuple[str, ...]]:
        """For each column, up to a thousand or so cells from all over it."""
        stride = max(len(self.lines) // 1000, len(self.lines) * len(self.names) // _SAMPLE_CELLS)
        rows = self.packed_rows[:: stride | 1]  # odd, or alternating labels would look constant
        return list(zip(*(row.split(CELL_END) for row in rows), strict=True))

    @cached
    def numeric(self) -> list[bool]:
        return [mostly_numbers(cells) for cells in paced(self.samples)]

    @cached
    def has_header(self) -> bool:
        return any(self.headings)

    def preview(self, n: int) -> list[list[str]]:
        """The first `n` rows under the header."""
        return [[unguard(cell) for cell in row.split(CELL_END)] for row in self.packed_rows[:n]]

    def cells(self, column: int) -> list[str]:
        if (from_end := len(self.names) - column) < column:  # splitting is the cost of a wide row
            return [row.rsplit(CELL_END, from_end)[1] for row in paced(self.packed_rows)]
        return [row.split(CELL_END, column + 1)[column] for row in paced(self.packed_rows)]

    def many_cells(self, columns: Sequence[int]) -> Iterable[Sequence[str]]:
        picked = (itemgetter(*columns)(row.split(CELL_END)) for row in paced(self.packed_rows))
        return zip(*picked, strict=True) if len(columns) > 2 else map(self.cells, columns)

    def labels(self, column: int) -> list[str | None]:
        """Each row's label, or None where it is missing."""
        cells = self.cells(column)
        thousands = self.thousands_mark(cells) or ""
        spelling = {cell: to_label(cell, thousands) for cell in paced(list(set(cells)))}
        return [spelling[cell] for cell in cells]

    def thousands_mark(self, cells: Sequence[str]) -> str | None:
        """The mark that groups thousands in those of a column's cells that are like `1,234`.

        It is "" when every such mark is decimal, and None when nothing in the table tells.
        """
        if "," not in self.marks and "," not in "".join(cells):
            return ""
        doubtful = {mark for cell in paced(cells) if (mark := ambiguous_mark(cell))}
        if not doubtful:
            return ""
        marks = decimal_marks(paced(cells)) or self.marks
        if not self.separator and "." in doubtful:  # a workbook's numbers always have a point
            marks |= {"."}
        if len(marks) == 1:
            return "".join(doubtful - marks)
        if doubtful == {"."} or (doubtful == {","} and self.separator == ";" and not marks):
            return ""
        return None
