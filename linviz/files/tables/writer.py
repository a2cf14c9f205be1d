"""CSV that a spreadsheet opens correctly and that linviz reads back exactly."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from linviz.files.reading import paced
from linviz.files.tables.cells import guard
from linviz.models.data import Array, Ints

Cell = str | float | int | None


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Floats are written at full precision and None as an empty cell; text stays text."""
    return _encode([guard(c) if c and isinstance(c, str) else c for c in row] for row in rows)


def points_csv(
    points: Array, labels: Ints, class_names: Sequence[str], axes: Sequence[str]
) -> bytes:
    header = [*(guard(name, heading=True) for name in axes), "class"]
    names = [guard(name) for name in class_names]
    rows = zip(*points.T.tolist(), (names[k] for k in paced(labels.tolist())), strict=True)
    return _encode(chain([header], rows))


def _encode(rows: Iterable[Sequence[Cell]]) -> bytes:
    stream = io.StringIO()
    # All text is quoted, so a semicolon or tab in a name is never taken for the separator.
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte-order mark, Excel assumes the local code page.
    return stream.getvalue().encode("utf-8-sig", errors="replace")
