"""Geometry in pixels that a painter cannot be trusted with: far-off lines, dashes, hatching."""

import numpy as np

from linviz.models.data import Array


def clipped(path: Array, low: Array, high: Array) -> list[Array]:
    """The stretches of a polyline that lie in the box."""
    if len(path) < 2:
        return []
    if ((path >= low) & (path <= high)).all():
        return [path]
    start, along = path[:-1], np.diff(path, axis=0)
    with np.errstate(all="ignore"):  # a segment parallel to a side meets it at infinity
        to_low, to_high = (low - start) / along, (high - start) / along
        enter = np.fmin(to_low, to_high).max(axis=1, initial=0)
        leave = np.fmax(to_low, to_high).min(axis=1, initial=1)
    kept = np.flatnonzero(enter < leave)
    starts, ends = (
        np.clip(start[kept] + share[kept, None] * along[kept], low, high)
        for share in (enter, leave)
    )
    breaks = np.flatnonzero((np.diff(kept) > 1) | (leave[kept[:-1]] < 1)) + 1
    runs = np.split(np.arange(len(kept)), breaks)
    return [np.vstack([starts[run[:1]], ends[run]]) for run in runs if len(run)]


def dashes(path: Array, on: float, off: float, zoom: Array | float = 1.0) -> Array:
    """(N, 2, 2) straight strokes along a polyline. `zoom` turns its units into pixels."""
    travelled = np.zeros(len(path))
    np.hypot(*((path[1:] - path[:-1]) * zoom).T).cumsum(out=travelled[1:])
    places = np.ascontiguousarray(path, dtype=float).view(complex)[:, 0]  # both axes at once
    marks = np.arange(0, travelled[-1], on + off)[:, None] + (0, on)
    return np.interp(marks, travelled, places).view(float).reshape(-1, 2, 2)


def hatch(rings: list[Array], gap: float) -> Array:
    """(N, 2, 2) diagonal strokes that fill the rings by the odd-even rule."""
    start = np.vstack(rings)
    end = np.vstack([np.roll(ring, -1, axis=0) for ring in rings])
    # Stroke k lies on x + y = k × gap. An edge owns its lower end only, so crossings pair up.
    here, there = start.sum(axis=1) / gap, end.sum(axis=1) / gap
    first = np.ceil(np.minimum(here, there))
    counts = (np.ceil(np.maximum(here, there)) - first).astype(int)
    edge = np.repeat(np.arange(len(start)), counts)
    stroke = first[edge] + np.arange(len(edge)) - np.repeat(counts.cumsum() - counts, counts)
    share = (stroke - here[edge]) / (there - here)[edge]
    crossings = start[edge] + share[:, None] * (end - start)[edge]
    return crossings[np.lexsort((crossings[:, 0], stroke))].reshape(-1, 2, 2)
