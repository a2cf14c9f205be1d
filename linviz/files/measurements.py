"""Which of a table's columns are measurements, for a projection and for predicting with one."""

from collections.abc import Sequence
from dataclasses import replace

from linviz.errors import InputError, refusal
from linviz.files.tables import Columns, Table
from linviz.files.tables import columns as guesses
from linviz.files.tables.headings import label_weight
from linviz.files.wording import listed, quoted
from linviz.scene.limits import MAX_NAME
from linviz.scene.measurements import check_size
from linviz.text import message, plural, tr


def measurement_columns(table: Table, label: int | None) -> list[int]:
    """Every column of numbers but the label, row numbers and record numbers."""
    numeric = [c for c in guesses.data_columns(table) if table.numeric[c] and c != label]
    measured = [column for column in numeric if not guesses.numbers_records(table, column)]
    return measured if len(measured) > 1 else numeric


def find_measurements(table: Table, columns: Columns, wanted: Sequence[str] | None) -> Columns:
    """Those given by name or number, or else all that there are."""
    if wanted is None:
        return measuring(
            table, columns, [*measurement_columns(table, columns.label), columns.x, columns.y]
        )
    return measuring(table, columns, [guesses.find_column(table, text) for text in wanted])


def measuring(table: Table, columns: Columns, chosen: Sequence[int]) -> Columns:
    """The two plain axes must be among the measurements, or else they become the first two."""
    measured = tuple(sorted(set(chosen)))
    if columns.label in measured:
        name = quoted(table.names[columns.label])
        raise refusal("{name} is the label, so it cannot be a measurement too.", name=name)
    if len(measured) < 2:
        raise refusal("A projection needs at least two measurement columns.")
    try:
        check_size(len(table.lines), len(measured))
    except InputError as error:
        raise InputError(
            tr("{problem} Pick fewer columns with --measurements.", problem=error),
            tr("{problem} Pick fewer columns.", problem=error),
        ) from None
    x, y = (columns.x, columns.y) if {columns.x, columns.y} <= set(measured) else measured[:2]
    return replace(columns, x=x, y=y, measured=measured, guessed=False)


def note_measurements(table: Table, columns: Columns) -> list[str]:
    names = table.names
    note = tr(
        "Took {count} measurements, {names}, and {label} as the label.",
        count=len(columns.measured),
        names=listed([names[column] for column in columns.measured]),
        label=quoted(names[columns.label]),
    )
    used = {*columns.measured, columns.label}
    if not (unused := [name for column, name in enumerate(names) if column not in used]):
        return [note]
    left_out = plural(
        "Left out the column {names}.",
        "Left out {count:,} columns: {names}.",
        len(unused),
        names=listed(unused),
    )
    return [note, left_out]


def columns_like(table: Table, names: Sequence[str]) -> tuple[list[int], int | None]:
    """Where a table to predict has a scene's measurements, and its label if it has one."""
    if table.has_header:
        headings = [heading[:MAX_NAME] for heading in table.names]
        found = [guesses.matches(headings, name) for name in names]
        for name, places in zip(names, found, strict=True):
            if len(places) != 1:
                text = message(
                    "The table to predict needs one column called {name}, as in the scene."
                )
                raise refusal(text, name=quoted(name))
        measured = [places[0] for places in found]
    else:
        measured = measurement_columns(table, None)
        if len(measured) == len(names) + 1:
            measured.remove(guesses.guess_label(table, [measured[0], measured[-1]]))
        if len(measured) != len(names):
            text = message("The table to predict needs the scene's {count} measurements: {names}.")
            raise refusal(text, count=len(names), names=listed(names))
    others = [column for column in guesses.data_columns(table) if column not in measured]
    named = [column for column in others if label_weight(table.names[column])]
    return measured, guesses.guess_label(table, named or others) if others else None
