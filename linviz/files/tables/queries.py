"""Points to predict, from a table shaped like the training table."""

from itertools import compress

from linviz.errors import InputError, refusal
from linviz.files.tables import columns as guesses
from linviz.files.tables.cells import is_word
from linviz.files.tables.columns import Columns
from linviz.files.tables.headings import label_weight
from linviz.files.tables.points import read_coordinates
from linviz.files.tables.table import Table
from linviz.files.wording import listed, numbers, quoted
from linviz.models.data import Array
from linviz.text import plural, tr

Choice = tuple[list[int], int | None]  # the axes or the measurements, and the label if there is one


def extract_queries(
    table: Table, like: Table | None, columns: Columns | None, known: Choice | None = None
) -> tuple[Array, list[str] | None, list[str]]:
    """The points, their labels if all have one, and notes. `like` is the training table."""
    notes = list(table.notes)
    if like is None or columns is None:
        read, label = known or _first_numeric(table)
        is_evident = len(table.names) <= len(read) + 1
    else:
        is_named = table.has_header and like.has_header and table.names != like.names
        read, label = (_by_name if is_named else _by_position)(table, like, columns)
        is_evident = is_named or len(like.names) in (3, len(table.names))
    if not is_evident:
        *first, last = (table.names[column] for column in read)
        notes.append(tr("Predicted from {x} and {y}.", x=listed(first), y=quoted(last)))

    points, usable = read_coordinates(table, read, notes)
    texts = [] if label is None else list(compress(table.labels(label), usable))
    labels = [text for text in texts if text is not None]
    if 0 < len(labels) < len(texts):
        lines = list(compress(compress(table.lines, usable), (text is None for text in texts)))
        notes.append(plural(
            "No accuracy is given: the label is missing in {count} row (line {lines}).",
            "No accuracy is given: the label is missing in {count:,} rows (lines {lines}).",
            len(lines), lines=numbers(lines),
        ))  # fmt: skip
    return points[usable], labels if 0 < len(labels) == len(texts) else None, notes


def _first_numeric(table: Table) -> Choice:
    candidates = guesses.data_columns(table)
    numeric = [column for column in candidates if table.numeric[column]]
    if len(numeric) < 2:
        raise refusal("The table to predict needs two columns of numbers.")
    unnamed = [column for column in numeric if label_weight(table.names[column]) < 2]
    x, y = guesses.guess_axes(table, unnamed if len(unnamed) > 1 else numeric)
    others = [column for column in candidates if column not in (x, y)]
    return [x, y], guesses.guess_label(table, others) if others else None


def _by_name(table: Table, like: Table, columns: Columns) -> Choice:
    names = [like.names[c] for c in (*(columns.measured or (columns.x, columns.y)), columns.label)]
    *read, label = (guesses.matches(table.names, name) for name in names)
    if lacking := [name for name, found in zip(names, read, strict=False) if len(found) != 1]:
        raise refusal(
            "The table to predict needs one column called {name}, as in the training table.",
            name=quoted(lacking[0]))  # fmt: skip
    return [found[0] for found in read], label[0] if len(label) == 1 else None


def _by_position(table: Table, like: Table, columns: Columns) -> Choice:
    read, label = columns.measured or (columns.x, columns.y), columns.label
    everything = list(range(len(like.names)))
    measured = (c for c in guesses.data_columns(like) if not guesses.numbers_records(like, c))
    unnumbered = sorted({*measured, *read, label})
    first_cells = table.samples[0]
    could_be_numbered = all(map(str.isdigit if like.numeric[0] else is_word, first_cells)) and (
        len(set(first_cells)) == len(first_cells) or guesses.numbers_records(like, 0)
    )
    shapes = [everything, unnumbered] if could_be_numbered else [unnumbered, everything]
    for shape in [*shapes, [*read, label]]:
        for present in (shape, [column for column in shape if column != label]):
            if len(present) == len(table.names):
                found = present.index(label) if label in present else None
                return [present.index(column) for column in read], found
    raise InputError(plural(
        "The table to predict has {count} column; it needs the {width} of the training table, "
        "those without the label, or just the {needed} that were fitted.",
        "The table to predict has {count:,} columns; it needs the {width} of the training table, "
        "those without the label, or just the {needed} that were fitted.",
        len(table.names), width=len(like.names), needed=len(read),
    ))  # fmt: skip
