"""Chooses the two axes and the label among a table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from linviz.errors import InputError, refusal
from linviz.files.reading import paced
from linviz.files.tables import headings
from linviz.files.tables.cells import is_word, lacks_label, lacks_number, mostly_numbers, to_number
from linviz.files.tables.table import Table
from linviz.files.wording import listed, quoted
from linviz.jobs import checkpoint
from linviz.scene.limits import MAX_CLASSES
from linviz.text import plural, tr


@dataclass(frozen=True)
class Columns:
    x: int
    y: int
    label: int
    guessed: bool = field(default=False, compare=False)  # a guess is stated in the notes
    measured: tuple[int, ...] = ()  # all that a projection reads, the two axes among them


def choose_columns(
    table: Table, x: str | None = None, y: str | None = None, label: str | None = None
) -> Columns:
    """Find the columns given by name or 1-based number, and guess the others."""
    if len(table.names) < 3:
        raise InputError(plural(
            "The table has {count} column; it needs two of numbers and one of labels.",
            "The table has {count} columns; it needs two of numbers and one of labels.",
            len(table.names),
        ))  # fmt: skip
    wanted = [None if text is None else find_column(table, text) for text in (x, y, label)]
    given = [column for column in wanted if column is not None]
    if len(set(given)) < len(given):
        raise refusal("The two axes and the label must be three different columns.")

    free = [column for column in data_columns(table) if column not in given]
    numeric = [column for column in free if table.numeric[column]]
    others = [column for column in free if not table.numeric[column]]
    axes_needed = [x, y].count(None)
    if len(numeric) < axes_needed:
        raise InputError(_too_few_numbers(table, others))
    if (label_column := wanted[2]) is None:
        if not (spare := free if len(numeric) > axes_needed else others):
            raise InputError(
                tr("Row numbers aside, no column is left for the label; use --label."),
                in_window=tr("Row numbers aside, no column is left for the label."),
            )
        label_column = guess_label(table, spare, is_plain=len(free) + len(given) == 3)
    axes = iter(guess_axes(table, [c for c in numeric if c != label_column], axes_needed))
    across, up = (next(axes) if column is None else column for column in wanted[:2])
    return Columns(across, up, label_column, guessed=None in wanted)


def matches(names: Sequence[str], wanted: str) -> list[int]:
    """Where the name stands: exactly, or failing that in any letter case."""
    exact = [index for index, name in enumerate(names) if name == wanted]
    folded = wanted.strip().casefold()
    return exact or [index for index, name in enumerate(names) if name.casefold() == folded]


def data_columns(table: Table) -> list[int]:
    """The columns that do not merely number or name the rows."""
    return [column for column in range(len(table.names)) if not _numbers_rows(table, column)]


def guess_axes(table: Table, numeric: list[int], count: int = 2) -> list[int]:
    """The first columns, passing over record numbers where the table has columns to spare."""
    ranked = sorted(numeric, key=lambda c: len(table.names) > 3 and numbers_records(table, c))
    return sorted(ranked[:count])


def numbers_records(table: Table, column: int) -> bool:
    """Unlike row numbers, these may have gaps, repeat, or start again in each group."""
    cells, name = table.samples[column], table.names[column]
    if table.has_header:
        is_named = headings.names_records(name) or headings.names_row_numbers(name)
        return is_named and all(cell.isdigit() or lacks_number(cell) for cell in cells)
    return column == 0 and _are_serials(cells) and not _are_serials(table.samples[1])


def _are_serials(cells: Sequence[str]) -> bool:
    """Long, nearly all different, and not rounded as prices are."""
    serials = {cell for cell in cells if cell.isdigit() and len(cell) > 5 and cell[-2:] != "00"}
    return 2 * len(serials) > len(cells)


def guess_label(table: Table, candidates: list[int], *, is_plain: bool = False) -> int:
    """The column that looks most like a label: the last, in a tie."""
    first, last = candidates[0], candidates[-1]
    if is_plain and headings.label_weight(table.names[last]) == 2:
        return last
    outcome_leads = _leads_outcome(table, candidates)

    def rank(column: int) -> tuple[int, int, int]:
        checkpoint()
        cells = [cell for cell in table.samples[column] if not lacks_label(cell)]
        values = set(cells)
        is_few, mostly_repeats = 0 < len(values) <= MAX_CLASSES, 2 * len(values) <= len(cells)
        is_whole = bool(cells) and not any(to_number(value) % 1 > 0 for value in values)
        is_code = is_whole and all(abs(to_number(value)) < 1000 for value in values)  # as 0, 1, 2
        is_text = bool(cells) and not mostly_numbers(cells)
        repeats = is_few and 1 < len(values) < len(cells) and (is_text or is_code)
        is_last = column == last and not outcome_leads
        is_possible = is_text or is_few or (is_code and mostly_repeats)
        signs = [  # the strongest first
            # The third of three, since on a blackboard coordinates are few and whole too.
            is_plain and column == last and is_few and is_whole,
            repeats and (is_text or (is_last and mostly_repeats)),
            is_text and mostly_repeats and len(values) > 1,  # too many classes, to pick among
            (repeats or outcome_leads) if column == first else (repeats and is_last),
            repeats,
            is_text,
            is_code and is_possible,
        ]
        is_middle = is_plain and column not in (first, last)  # which only its name can make a label
        strength = len(signs) - signs.index(True) if any(signs) and not is_middle else 0
        return _name_weight(table, column) if is_possible else 0, strength, column

    return max(candidates, key=rank)


def _leads_outcome(table: Table, candidates: list[int]) -> bool:
    """Whether the only 0/1 column comes first, as `admit` in `admit,gre,gpa,rank`."""
    first, last = candidates[0], candidates[-1]
    return (
        table.has_header
        and table.numeric[last]
        and not (headings.names_sex(table.names[first]) or headings.names_kinds(table.names[last]))
        and [column for column in candidates if _is_binary(table.samples[column])] == [first]
    )


def _is_binary(cells: Sequence[str]) -> bool:
    return {to_number(cell) for cell in set(cells) if not lacks_number(cell)} in ({0, 1}, {-1, 1})


def _name_weight(table: Table, column: int) -> int:
    name = table.names[column]
    if name.casefold() in ("y", "t"):  # the response, if the inputs are x1, x2 and so on
        return int(any(other[:1] in "xX" and other[-1:].isdigit() for other in table.names))
    return headings.label_weight(name)


def find_column(table: Table, text: str) -> int:
    found, name, count = matches(table.names, text), quoted(text), len(table.names)
    if len(found) == 1:
        return found[0]
    if found:
        raise refusal("Several columns are called {name}; choose one by number.", name=name)
    if text.strip() in map(str, range(1, count + 1)):
        return int(text) - 1
    raise refusal(
        "There is no column {name}; give a number from 1 to {last} or one of {names}.",
        name=name, last=count, names=listed(table.names))  # fmt: skip


def _numbers_rows(table: Table, column: int) -> bool:
    heading = table.headings[column]
    if table.names[2:3] == ("class",) and len(table.names) == 3 and heading:
        return False  # linviz's own export, whatever its axes' names
    if headings.names_row_numbers(heading) if heading else table.has_header and column == 0:
        cells: Sequence[str] = table.samples[column]
        is_distinct = len(set(cells)) == len(cells)
        return is_distinct and all(is_word(c) or to_number(c).is_integer() for c in cells)
    # With no name to go by, 1, 2, 3 is a coordinate if the table has no column to spare.
    if column > 1 or len(table.names) - column < 4 or len(table.lines) < 2:
        return False
    if (first := to_number(table.samples[column][0])) not in (0, 1):
        return False
    return all(to_number(c) == first + row for row, c in enumerate(paced(table.cells(column))))


def _too_few_numbers(table: Table, text_columns: list[int]) -> str:
    for column in text_columns:
        if word := next(filter(is_word, table.samples[column]), None):
            return tr(
                "The table needs two columns of numbers for the axes; "
                "line {line} has {cell} in {name}.",
                line=table.lines[table.cells(column).index(word)],
                cell=quoted(word), name=quoted(table.names[column]),
            )  # fmt: skip
    return tr("The table needs two columns of numbers for the axes.")
