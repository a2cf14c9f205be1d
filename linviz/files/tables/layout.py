"""Finds, from the first rows, the header and where the data start."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress, islice

from linviz.errors import refusal
from linviz.files.tables.cells import is_number, is_word, mostly_numbers
from linviz.files.tables.headings import is_unit_or_type, label_weight
from linviz.files.wording import numbers, quoted
from linviz.text import plural, tr

_RULE = re.compile(r"[-=:+]{3,}")
Row = tuple[int, list[str]]  # a line's number and its cells


@dataclass(frozen=True)
class Layout:
    numeric: list[bool]  # for each column, whether it holds numbers
    header: list[str]  # empty if there is none
    start: int = 0  # the index of the first row of data
    notes: list[str] = field(default_factory=list)


def find_layout(head: list[Row], separator: str) -> Layout:
    sample = [cells for _, cells in head if any(map(is_number, cells))]
    if not sample:
        line, text = head[-1][0], quoted(" | ".join(head[-1][1]))
        raise refusal(
            "The table has no rows of numbers; line {line} reads {text}.", line=line, text=text
        )
    sample = [cells for cells in sample if not cells[0].startswith("#")] or sample
    # Titles come first, so the later rows are the better witnesses and win a tie.
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    sample = [cells for cells in sample if len(cells) == width]
    numeric = [mostly_numbers(column) for column in zip(*(sample[1:] or sample), strict=True)]

    start = next((i for i, (_, cells) in enumerate(head) if _is_data(cells, numeric)), None)
    if start is None:
        raise refusal("The table needs two columns of numbers.")
    above, notes = head[:start], []
    header_line, header = _header_among(above, sample, numeric, separator)
    if not header and _is_header_of_numbers(head[start][1], head[start + 1 :]):
        (header_line, header), start = head[start], start + 1
        notes.append(tr("Line {line} was taken as the header.", line=header_line))
    skipped = [
        line
        for line, cells in above
        if not (line == header_line or cells[0].startswith("#") or is_caption(cells))
        and (not header or len(cells) == width or any(map(is_number, cells)))
    ]
    if skipped:
        notes.append(plural(
            "Skipped line {lines}, above the table.", "Skipped lines {lines}, above the table.",
            len(skipped), lines=numbers(skipped),
        ))  # fmt: skip
    return Layout(numeric + [False] * (len(header) - width), header, start, notes)


def is_comment(cells: list[str], starts_with_number: bool) -> bool:
    """`#1` can name a class in the first column, and `#N/A` is a spreadsheet's missing value."""
    if not (first := cells[0]).startswith("#") or not is_word(first):
        return False
    return starts_with_number or not first[1:2].isalnum() or not any(map(is_number, cells))


def is_caption(cells: list[str]) -> bool:
    """A title or footnote: text alone in its row."""
    filled = list(islice(filter(None, cells), 2))
    return len(filled) == 1 and is_word(filled[0])


def _is_data(cells: list[str], numeric: list[bool]) -> bool:
    if is_comment(cells, numeric[0]) or is_caption(cells):
        return False
    found = list(compress(cells, numeric))
    words, values = sum(map(is_word, found)), sum(map(is_number, found))
    return words <= values if len(cells) == len(numeric) else words == 0 < values


def _header_among(
    above: list[Row], sample: list[list[str]], numeric: list[bool], separator: str
) -> Row:
    """Without a header, the row has no cells."""
    used = max(map(_used_width, sample))
    fitting, too_short = [], []
    for line, cells in above:
        is_rule = all(_RULE.match(cell) for cell in cells if cell)
        if is_caption(cells) or is_rule or cells[0].startswith("# "):
            continue
        if len(cells) == len(numeric) or (separator != " " and _used_width(cells) >= used):
            fitting.append((line, cells))
        elif len(cells) == used - 1 and _has_row_names(sample):  # as R's write.table saves it
            fitting.append((line, ["", *cells]))
        elif separator != " " and len(cells) > 2 and not cells[0].startswith("#"):
            too_short.append((line, len(cells)))
    if too_short and not fitting:
        raise refusal(
            "Line {line} names {named} columns but the rows below have {used}; "
            "a decimal comma needs quotes or another separator.",
            line=too_short[-1][0], named=too_short[-1][1], used=used)  # fmt: skip

    def likeness(row: Row) -> tuple[int, bool, bool, int]:
        """The fullest row, unless it only gives units or types; the last beats a title above it."""
        line, cells = row
        names = sum(map(is_word, cells[1:]))  # the first cell is empty above row numbers
        describes = 2 * sum(map(is_unit_or_type, compress(cells, numeric))) > sum(numeric)
        return names, not describes, any(map(label_weight, cells)), line

    return max(fitting, key=likeness, default=(0, []))


def _used_width(cells: list[str]) -> int:
    return max(index for index, cell in enumerate(cells, start=1) if cell)


def _has_row_names(sample: list[list[str]]) -> bool:
    names = {cells[0] for cells in sample}
    if len(sample[0]) < 4:  # two words above three columns are more often a title
        return names == {str(number + 1) for number in range(len(sample))}
    return len(names) == len(sample) and all(name.isdigit() or is_word(name) for name in names)


def _is_header_of_numbers(cells: list[str], below: list[Row]) -> bool:
    """Headers such as `2019,2020,class`, and the `0,1,2` that pandas gives an array."""
    rows = [row for _, row in below if len(row) == len(cells)]
    if not rows:
        return False
    columns = list(zip(cells, zip(*rows, strict=True), strict=True))
    if any(label_weight(name) > 1 and name not in column for name, column in columns):
        return True
    names = cells if cells[0] else cells[1:]
    if len(names) < 3 or names != [str(index) for index in range(len(names))]:
        return False
    return not cells[0] or any(
        len(rows) > 3 and not any(cell.lstrip("-").isdigit() for cell in column[:20])
        for _, column in columns
    )
