"""Arrays from a script or notebook, checked and turned into a scene."""

from typing import Any

import numpy as np

from linviz.errors import refusal
from linviz.models.data import Array
from linviz.scene.class_order import canonical_label, order_classes
from linviz.scene.limits import MAX_CLASSES, MAX_COORDINATE, MAX_POINTS
from linviz.scene.scene import DEFAULT_AXES, Scene


def as_points(x: Any) -> Array:
    try:
        points = np.array(x, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        raise refusal("X must hold numbers, in rows of two.") from None
    if points.size == 0:
        return np.zeros((0, 2))
    if points.shape[1:] != (2,):
        raise refusal("X must have the shape (N, 2), not {shape}.", shape=points.shape)
    if len(bad := np.flatnonzero(~(np.abs(points) <= MAX_COORDINATE).all(axis=1))):
        raise refusal(
            "X[{row}] is missing, infinite or beyond ±{most:g}.", row=bad[0], most=MAX_COORDINATE
        )
    return points


def scene_from_arrays(x: Any, y: Any) -> tuple[Scene, dict[str, Any]]:
    """Also gives the caller's own label for each class name."""
    points, labels = as_points(x), np.asarray(y)
    if labels.shape not in ((len(points),), (len(points), 1)):
        raise refusal("y must hold one label for each of the {count} rows of X.", count=len(points))
    if len(points) > MAX_POINTS:
        raise refusal(
            "X has {count:,} rows; the limit is {most:,}.", count=len(points), most=MAX_POINTS
        )
    values = labels.ravel().tolist()
    name_of = {value: canonical_label(str(value)) for value in dict.fromkeys(values)}
    if any(value is None or (isinstance(value, float) and np.isnan(value)) for value in name_of):
        raise refusal("y has a missing label.")
    names = order_classes(set(name_of.values()))
    if len(names) > MAX_CLASSES:
        raise refusal(
            "y has {count} classes; the limit is {most}.", count=len(names), most=MAX_CLASSES
        )
    number_of = {value: names.index(name) for value, name in name_of.items()}
    first, second = map(str, getattr(x, "columns", DEFAULT_AXES))  # a data frame names its axes
    scene = Scene.of(points, [number_of[value] for value in values], names, (first, second))
    return scene, {name: value for value, name in name_of.items()}
