"""Gathers the rows under the header into a `Table`, within the size limits."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from linviz.errors import InputError, refusal
from linviz.files.reading import paced
from linviz.files.tables.cells import decimal_marks, is_number
from linviz.files.tables.layout import Layout, find_layout, is_caption, is_comment
from linviz.files.tables.table import CELL_END, PackedRow, Table
from linviz.files.wording import numbers
from linviz.scene.limits import MAX_POINTS
from linviz.text import plural

MAX_BYTES = 100_000_000
_MAX_COLUMNS = 16_384  # as in a spreadsheet
_HEAD_ROWS, _HEAD_CELLS = 200, 50_000  # the layout is judged from the first rows
_TOTAL = r"(?i:totals?|total:|grand total|합계|총계)"
_ORDINARY = re.compile(rf"(?!#|{_TOTAL})\0*+[^\0]++\0++[^\0]")  # no remark, total or caption


def check_size(size: int = 0, rows: int = 0) -> None:
    if size > MAX_BYTES:
        raise refusal(
            "The table is larger than the limit of {mb} MB unpacked.", mb=MAX_BYTES // 10**6
        )
    if rows > MAX_POINTS:
        raise refusal("The table has more rows than the limit of {most:,} points.", most=MAX_POINTS)


def build_table(
    rows: Iterable[PackedRow],
    separator: str = "",
    header: list[str] | None = None,
    notes: Sequence[str] = (),
) -> Table:
    """A `header` is one that the format declares. Its `notes` may grow as the rows are read."""
    rows = (row for row in rows if row[1].strip(CELL_END))
    if not (first := list(islice(rows, _HEAD_ROWS))):
        raise refusal("The table is empty.")
    if (widest := max(text.count(CELL_END) + 1 for _, text in first)) > _MAX_COLUMNS:
        raise refusal("The table has over the limit of {most:,} columns.", most=_MAX_COLUMNS)
    head = [(line, text.split(CELL_END)) for line, text in first[: 8 + _HEAD_CELLS // widest]]
    layout = Layout([False] * len(header), header) if header else find_layout(head, separator)
    lines, packed = _gather(chain(first[layout.start :], rows), layout, separator)

    # Empty columns at the edges are a sheet's margin, or separators at the ends of lines.
    width = len(layout.numeric)
    headings = [*layout.header, *[""] * width][:width]
    texts = [CELL_END.join(headings), *packed]
    left = min(len(text) - len(text.lstrip(CELL_END)) for text in paced(texts))
    right = min(len(text) - len(text.rstrip(CELL_END)) for text in paced(texts))
    return Table(
        headings=tuple(headings[left : width - right]),
        packed_rows=tuple(text[left : len(text) - right] for text in paced(packed)),
        lines=tuple(lines),
        separator=separator,
        marks=decimal_marks(cell for _, cells in head[layout.start :] for cell in cells),
        notes=(*notes, *layout.notes),
    )


def _gather(rows: Iterable[PackedRow], layout: Layout, mark: str) -> tuple[list[int], list[str]]:
    """Rows of exactly the table's width. Adds to the layout's notes what was skipped or filled."""
    width, header = len(layout.numeric), CELL_END.join(layout.header)
    lines, packed, captions, padded = [], [], [], []
    for line, text in rows:
        if text == header:
            continue  # it comes again where files were joined
        count = text.count(CELL_END) + 1
        if count != width or not _ORDINARY.match(text):  # splitting is the cost of a wide row
            cells = text.split(CELL_END)
            if is_comment(cells, layout.numeric[0]):
                continue
            if _is_footnote(cells, layout.numeric):
                captions.append(line)
                continue
            if count < width:
                padded.append(line)
            text = CELL_END.join(_fitted(line, cells, width, mark))
        lines.append(line)
        packed.append(text)
        check_size(rows=len(lines))
    if not lines:
        raise refusal("The table has no rows of numbers.")
    if captions:
        layout.notes.append(plural(
            "Skipped {count} row of text or totals (line {lines}).",
            "Skipped {count:,} rows of text or totals (lines {lines}).",
            len(captions), lines=numbers(captions),
        ))  # fmt: skip
    if padded:
        layout.notes.append(plural(
            "Took the last cells of {count} short row as empty (line {lines}).",
            "Took the last cells of {count:,} short rows as empty (lines {lines}).",
            len(padded), lines=numbers(padded),
        ))  # fmt: skip
    return lines, packed


def _fitted(line: int, cells: list[str], width: int, separator: str) -> list[str]:
    if len(cells) > width and separator == "\t" and len(cells) - cells.count("") == width:
        return [cell for cell in cells if cell]  # extra tabs, typed to line the columns up
    # Between runs of spaces, or in ARFF, there is no telling which cell is absent.
    if any(cells[width:]) or (len(cells) < width and separator in (" ", "")):
        raise InputError(plural(
            "Line {line} has {count} cell where the table has {width}.",
            "Line {line} has {count:,} cells where the table has {width}.",
            len(cells), line=line, width=width,
        ))  # fmt: skip
    return (cells + [""] * width)[:width]


def _is_footnote(cells: list[str], numeric: list[bool]) -> bool:
    if re.fullmatch(_TOTAL, cells[0]):
        return True
    if len(cells) != len(numeric):
        return not any(map(is_number, cells))
    # Text alone in a column of text is a label whose coordinates are missing.
    return is_caption(cells) and numeric[cells.index(max(cells))]
