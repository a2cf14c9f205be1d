"""Labelled points from three columns of a table."""

import unicodedata
from collections.abc import Sequence
from itertools import compress

import numpy as np

from linviz.errors import InputError, refusal
from linviz.files.reading import paced
from linviz.files.tables.cells import ambiguous_mark, is_word, to_number
from linviz.files.tables.columns import Columns, matches
from linviz.files.tables.table import Table
from linviz.files.wording import listed, numbers, quoted
from linviz.jobs import tracked
from linviz.models.data import Array, Mask
from linviz.scene.class_order import canonical_label, order_classes
from linviz.scene.limits import MAX_CLASSES, MAX_COORDINATE
from linviz.scene.projecting import scene_of_columns
from linviz.scene.scene import Scene
from linviz.text import plural, tr


def extract_points(
    table: Table, columns: Columns, classes: Sequence[str] | None = None
) -> tuple[Scene, list[str]]:
    """The rows that have all three values, and notes. `classes` picks and orders classes."""
    notes = [*table.notes, *_note_guess(table, columns)]
    texts, label = table.labels(columns.label), quoted(table.names[columns.label])
    if texts.count(None) == len(texts):
        raise refusal("Every row has a missing label in {name}.", name=label)
    read = columns.measured or (columns.x, columns.y)
    values, usable = read_coordinates(table, read, notes, texts)
    present = {text for text in (texts if classes else compress(texts, usable)) if text is not None}
    picked = _pick(list(present), classes or ())
    if (count := len(picked or present)) > MAX_CLASSES:
        facts = {"name": label, "n": count, "most": MAX_CLASSES}
        raise InputError(
            tr("{name} gives {n:,} classes and the limit is {most}; "
               "pick some with --classes, or another column with --label.", **facts),
            tr("{name} gives {n:,} classes and the limit is {most}; "
               "pick some, or another column.", **facts),
        )  # fmt: skip
    names = picked or order_classes(present)
    index: dict[str | None, int] = {name: position for position, name in enumerate(names)}
    labels = np.array([index.get(text, -1) for text in texts], dtype=np.int64)
    kept = usable & (labels >= 0)
    if not kept.any():
        raise refusal("Every row of the chosen classes has a missing or non-finite value.")
    if others := int(usable.sum() - kept.sum()):
        notes.append(plural(
            "Left out {count} row of other classes.", "Left out {count:,} rows of other classes.",
            others,
        ))  # fmt: skip
    # `A` and `a` may be a slip or two real classes, so they are neither merged nor passed over.
    folded = [unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in names]
    if alike := listed([n for n, f in zip(names, folded, strict=True) if folded.count(f) > 1]):
        notes.append(tr("Classes with almost the same name were kept apart: {names}.", names=alike))
    headings = [table.names[column] for column in read] if table.has_header else None
    axes = (read.index(columns.x), read.index(columns.y)) if columns.measured else None
    return scene_of_columns(values[kept], labels[kept], names, headings, axes), notes


def read_coordinates(
    table: Table, columns: Sequence[int], notes: list[str], labels: Sequence[str | None] = ()
) -> tuple[Array, Mask]:
    """Each row's point, and whether it has that and any label it needs. Adds to the `notes`."""
    pairs = zip(tracked(columns), table.many_cells(columns), strict=True)
    points = np.column_stack([_read_axis(table, *pair, notes) for pair in pairs])
    usable = np.asarray(np.isfinite(points).all(axis=1))
    usable[[row for row, label in enumerate(labels) if label is None]] = False
    if not usable.any():
        raise refusal("Every row has a missing or non-finite value in a chosen column.")
    if lines := list(compress(table.lines, ~usable)):
        notes.append(plural(
            "Left out {count} row with a missing or non-finite value (line {lines}).",
            "Left out {count:,} rows with a missing or non-finite value (lines {lines}).",
            len(lines), lines=numbers(lines),
        ))  # fmt: skip
    return points, usable


def _read_axis(table: Table, column: int, cells: Sequence[str], notes: list[str]) -> Array:
    name = quoted(table.names[column])

    def at(row: int) -> dict[str, object]:
        return {"line": table.lines[row], "cell": quoted(cells[row]), "name": name}

    thousands = table.thousands_mark(cells)
    if thousands != "":
        row = next(i for i, cell in enumerate(cells) if ambiguous_mark(cell) == (thousands or ","))
        if thousands is None:
            raise refusal(
                "Line {line}: {cell} in {name} could be a decimal or thousands; "
                "write it with a point or no mark.", **at(row))  # fmt: skip
        notes.append(tr(
            'In {name}, "{mark}" was taken to group thousands: {text} on line {line} is {value}.',
            mark=thousands, text=cells[row], value=cells[row].replace(thousands, ""), **at(row),
        ))  # fmt: skip
    values = np.array([to_number(cell, thousands) for cell in paced(cells)], dtype=np.float64)
    for row in np.flatnonzero(~(np.abs(values) <= MAX_COORDINATE)).tolist():
        if is_word(cells[row]):
            raise refusal("Line {line}: {cell} in {name} is not a number.", **at(row))
        if np.isfinite(values[row]):
            raise refusal(
                "Line {line}: {cell} in {name} is beyond the limit of ±{most:g}.",
                most=MAX_COORDINATE, **at(row))  # fmt: skip
    return values


def _pick(available: list[str], wanted: Sequence[str]) -> list[str]:
    picked: list[str] = []
    for text in wanted:
        found = matches(available, text) or matches(available, canonical_label(text))
        if len(found) != 1:
            name, names = quoted(text), listed(order_classes(available))
            raise refusal("There is no class {name} among {names}.", name=name, names=names)
        if available[found[0]] in picked:
            raise refusal("The class {name} is picked twice.", name=quoted(text))
        picked.append(available[found[0]])
    return picked


def _note_guess(table: Table, columns: Columns) -> list[str]:
    if not columns.guessed or (len(table.names) == 3 and columns == Columns(0, 1, 2)):
        return []
    names = [table.names[column] for column in (columns.x, columns.y, columns.label)]
    x, y, label = map(quoted, names) if table.has_header else names
    return [tr(
        "Of {count} columns, took {x} and {y} as the axes and {label} as the label.",
        count=len(table.names), x=x, y=y, label=label,
    )]  # fmt: skip
