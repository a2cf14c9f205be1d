"""A scene's measurements and projection, to a `.linviz` file and back."""

from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np

from linviz.errors import refusal
from linviz.files.scenes import schema
from linviz.files.versioned import decode
from linviz.jobs import tracked
from linviz.models.data import Array, Ints
from linviz.models.reduction import METHODS, Reduction
from linviz.scene import projecting
from linviz.scene.limits import MAX_MEASURED_VALUES, MAX_MEASUREMENTS
from linviz.scene.measurements import Measurements, Projection, check_size
from linviz.scene.scene import Scene
from linviz.text import message

VALUES_AT_ONCE = 5000  # few enough that the window is not kept waiting for Python
NEWLINE = b"\n        "
_Row = Annotated[list[schema.Coordinate], msgspec.Meta(max_length=MAX_MEASUREMENTS + 1)]


def stored_measurements(scene: Scene) -> schema.StoredMeasurements | None:
    table = scene.measurements
    return schema.StoredMeasurements(list(table.names), table.columns) if table else None


def stored_projection(scene: Scene) -> schema.StoredProjection | None:
    if scene.projection is None:
        return None
    found = scene.projection.reduction
    arrays = (each.tolist() for each in (found.mean, found.matrix, found.eigenvalues))
    return schema.StoredProjection(
        scene.projection.method, next(arrays), next(arrays), next(arrays), list(found.notes)
    )


def stored_rows(scene: Scene) -> msgspec.Raw:
    if not (table := scene.measurements):
        return schema.NO_POINTS
    step = VALUES_AT_ONCE // len(table.names)
    starts = tracked(range(0, len(table.ids), step))
    blocks = [row_lines(table, slice(start, start + step)) for start in starts]
    return msgspec.Raw(b"[" + NEWLINE + (b"," + NEWLINE).join(blocks) + NEWLINE[:-2] + b"]")


def row_lines(table: Measurements, rows: slice | Ints) -> bytes:
    """`[id,x₁,…],` on a line each."""
    pairs = zip(table.ids[rows].tolist(), table.values[rows].tolist(), strict=True)
    text = msgspec.json.encode([[point, *values] for point, values in pairs])
    return text[1:-1].replace(b"],", b"]," + NEWLINE)


def with_stored(scene: Scene, stored: schema.StoredScene, pieces: list[bytes]) -> Scene:
    """`pieces` are the rows of `measured`, as several lists."""
    if stored.measurements is None:
        if stored.measured or stored.projection:
            raise refusal('"measured" and "projection" need "measurements".')
        return scene
    names, columns = tuple(stored.measurements.names), stored.measurements.columns
    if max(columns) >= len(names) or columns[0] == columns[1]:
        raise refusal('The "columns" must be two of the measurements, counted from 0.')
    if sum(piece.count(b",") + piece.count(b"[") for piece in pieces) > 3 * MAX_MEASURED_VALUES:
        text = message("There are more measured values than the limit of {most:,}.")
        raise refusal(text, most=MAX_MEASURED_VALUES)
    rows = np.concatenate([_rows(piece, len(names)) for piece in tracked(pieces)])
    check_size(len(rows), len(names))
    rows = rows[np.argsort(rows[:, 0])]
    ids = rows[:, 0]
    if not len(ids) or ids[0] < 0 or ids[-1] > 2**53 or (ids % 1).any() or not np.diff(ids).all():
        raise refusal('"measured" needs rows, each starting with the id of a different point.')
    table = Measurements(names, rows[:, 1:].copy(), ids.astype(np.int64), columns)
    scene = replace(scene, measurements=table)
    return _with_projection(scene, table, stored.projection) if stored.projection else scene


def _rows(text: bytes, width: int) -> Array:
    rows = decode(text, list[_Row])
    if any(len(row) != width + 1 for row in rows):
        raise refusal('Each row of "measured" needs an id and {count} values.', count=width)
    return np.array(rows, dtype=float).reshape(-1, width + 1)


def _with_projection(scene: Scene, table: Measurements, stored: schema.StoredProjection) -> Scene:
    if stored.method not in METHODS:
        raise refusal('A projection\'s "method" is "fisher" or "pca".')
    parts = stored.mean, stored.matrix, stored.eigenvalues
    if not any(parts):  # written by hand, so the measurements say where their points are
        rows, points = table.rows_of(scene.ids), scene.points.copy()
        points[rows >= 0] = table.values[rows[rows >= 0]][:, table.columns]
        return projecting.projected(replace(scene, points=points), stored.method)
    if any(len(part) != len(table.names) for part in parts):
        raise refusal("A projection needs a mean, a row and an eigenvalue for each measurement.")
    mean, matrix, eigenvalues = (np.array(part, dtype=float) for part in parts)
    reduction = Reduction(mean, matrix, eigenvalues, tuple(stored.notes))
    projection = Projection(stored.method, reduction, projecting.held_out_ids(scene))
    return replace(scene, projection=projection)
