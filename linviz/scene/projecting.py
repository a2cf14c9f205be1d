"""Keeps a scene's points, its measurements and its projection true of one another.

The axes hold still while points are edited. A point that is not where its measurements put it
stands for the nearest measurements that would, and these are written down when the axes change.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linviz.errors import InputError
from linviz.models.data import Array, Ints
from linviz.models.reduction import METHODS, Reduction, standardised
from linviz.scene.limits import MAX_NAME, bounded
from linviz.scene.measurements import COLUMNS, Measurements, Projection, check_size
from linviz.scene.scene import Scene

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def scene_of_columns(
    values: Array,
    labels: Ints,
    classes: Sequence[str],
    headings: Sequence[str] | None,
    plotted: tuple[int, int] | None,
) -> Scene:
    """Of two columns; or of any number, kept as measurements, of which two are `plotted`."""
    names = headings or [f"x{d + 1}".translate(_SUBSCRIPTS) for d in range(values.shape[1])]
    if plotted is None:
        return Scene.of(values, labels, classes, (names[0], names[1]))
    scene = Scene.of(values[:, list(plotted)], labels, classes)
    table = Measurements(tuple(name[:MAX_NAME] for name in names), values, scene.ids, plotted)
    return replace(scene, measurements=table, axes=table.axes)


def method_of(scene: Scene) -> str:
    return scene.projection.method if scene.projection else COLUMNS


def have_same_table(first: Scene, second: Scene) -> bool:
    """Whether both have measurements, and from one reading of one table."""
    one, other = first.measurements, second.measurements
    return one is not None and other is not None and one.names is other.names


def have_same_axes(first: Scene, second: Scene) -> bool:
    one, other = first.projection, second.projection
    if one is None or other is None:
        return one is other
    return (
        one.method == other.method
        and np.array_equal(one.held_out, other.held_out)
        and np.array_equal(one.reduction.mean, other.reduction.mean)
        and np.array_equal(one.reduction.matrix, other.reduction.matrix)
    )


def check_room_for(scene: Scene, added: int = 0) -> None:
    if table := scene.measurements:
        unmeasured = np.count_nonzero(table.rows_of(scene.ids) < 0)
        check_size(len(table.ids) + int(unmeasured) + added, len(table.names))


def measured(scene: Scene) -> Array:
    """(N, D): each point's measurements as they are now."""
    table = _written_down(scene)
    return table.values[table.rows_of(scene.ids)]


def projected(scene: Scene, method: str) -> Scene:
    """With axes found afresh, from the points that are not held out."""
    table, projection = _written_down(scene), None
    if method != COLUMNS:
        training = ~scene.held_out
        values = table.values[table.rows_of(scene.ids[training])]
        reduction = METHODS[method](values, scene.labels[training])
        projection = Projection(method, reduction, held_out_ids(scene))
    return _placed(scene, table, projection)


def on_axes_of(scene: Scene, other: Scene) -> Scene:
    """With the other's very axes if it has the same table, and otherwise with axes of that kind."""
    if scene.projection is not other.projection and scene.measurements and other.measurements:
        with suppress(InputError):  # too many points to measure
            if have_same_table(scene, other):
                return _placed(scene, _written_down(scene), other.projection)
            if method_of(scene) != method_of(other):
                return projected(scene, method_of(other))
    return scene


def with_table_of(scene: Scene, other: Scene) -> Scene:
    """A slide has one table, as it has one set of classes: that of its latest scene."""
    table = other.measurements
    if have_same_table(scene, other) or table is scene.measurements:
        return scene
    is_plain = table is None or table.axes == scene.axes
    projection, axes = (None, scene.axes) if is_plain else (other.projection, other.axes)
    return replace(scene, measurements=table, projection=projection, axes=axes)


def has_leak(scene: Scene) -> bool:
    """Whether other points are held out than when the projection was found."""
    found = scene.projection
    return found is not None and not np.array_equal(found.held_out, held_out_ids(scene))


def without_leak(scene: Scene) -> Scene:
    return projected(scene, method_of(scene)) if has_leak(scene) else scene


def with_axes_for(scene: Scene, before: Scene) -> Scene:
    """As `without_leak`, but no move since `before` is written into the measurements."""
    table = _written_down(before)
    rows = table.rows_of(scene.ids)
    unmoved = bounded(_reduction(table, before.projection)(table.values[rows]))
    points = np.where(rows[:, None] < 0, scene.points, unmoved)
    return without_leak(replace(scene, points=points, measurements=table))


def with_z_scores(scene: Scene) -> Scene:
    """Every measurement gets mean 0 and standard deviation 1."""
    table = _written_down(scene)
    mean, spread, _ = standardised(table.values[table.rows_of(scene.ids)])
    names = tuple(name if name.endswith(" (z)") else f"{name} (z)" for name in table.names)
    values = bounded((table.values - mean) / np.where(spread > 0, spread, 1))
    plain = _placed(scene, replace(table, names=names, values=values), None)
    return projected(plain, method_of(scene))


def held_out_ids(scene: Scene) -> Ints:
    return np.sort(scene.ids[scene.held_out])


def _placed(scene: Scene, table: Measurements, projection: Projection | None) -> Scene:
    points = bounded(_reduction(table, projection)(table.values[table.rows_of(scene.ids)]))
    axes = (projection or table).axes
    return replace(scene, points=points, axes=axes, measurements=table, projection=projection)


def _reduction(table: Measurements, projection: Projection | None) -> Reduction:
    if projection:
        return projection.reduction
    zeros = np.zeros(len(table.names))
    return Reduction(zeros, np.eye(len(zeros))[:, list(table.columns)], zeros)


def _written_down(scene: Scene) -> Measurements:
    """With the points that have been moved or added. A new one starts from its class's mean."""
    table = scene.measurements
    assert table
    check_room_for(scene)
    reduction, rows = _reduction(table, scene.projection), table.rows_of(scene.ids)
    values, is_new = table.values[rows], rows < 0
    for label in np.unique(scene.labels[is_new]):
        peers = values[~is_new & ~scene.held_out & (scene.labels == label)]
        values[is_new & (scene.labels == label)] = (
            peers.mean(axis=0) if len(peers) else reduction.mean
        )
    gaps = scene.points - bounded(reduction(values))
    is_edited = is_new | gaps.any(axis=1)
    if not is_edited.any():
        return table
    # Nearest in standard deviations, so that units do not matter.
    spread = standardised(values[~scene.held_out])[1]
    spread[spread == 0] = 1
    scaled = spread[:, None] * reduction.matrix
    lengths = np.where(scaled.any(axis=0), np.abs(scaled).max(axis=0), 1)
    values[is_edited] += gaps[is_edited] / lengths @ np.linalg.pinv(scaled / lengths) * spread
    if scene.projection is None:  # with no rounding
        values[:, list(table.columns)] = scene.points
    ids = np.union1d(table.ids, scene.ids[is_new])
    merged = np.empty((len(ids), len(table.names)))
    merged[ids.searchsorted(table.ids)] = table.values
    merged[ids.searchsorted(scene.ids)] = bounded(values)
    return replace(table, values=merged, ids=ids)
