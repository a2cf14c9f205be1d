"""Where the mouse is, and what is under it."""

import math
from dataclasses import dataclass

import numpy as np

from linviz.figures.points import marker_size
from linviz.figures.shapes import Handle
from linviz.models.data import Array, Ints
from linviz.ui.paint.shapes import Frame

KNOB_REACH, LINE_REACH, BRUSH_RADIUS = 14, 7, 26  # pixels


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Array
    frame: Frame
    snap: bool = False
    shift: bool = False

    @property
    def at(self) -> Array:
        return self.frame.to_data(self.pixel)

    def tidy(self, points: Array) -> Array:
        """Whole numbers with snap; otherwise no more decimals than the hand could have meant."""
        if self.snap:
            return np.round(points) + 0.0
        decimals = [math.ceil(math.log10(abs(zoom)) - 0.15) for zoom in self.frame.zoom.tolist()]
        if decimals[0] == decimals[1]:
            return points.round(decimals[0]) + 0.0
        columns = [np.round(points[..., axis], d) for axis, d in enumerate(decimals)]
        return np.stack(columns, axis=-1) + 0.0

    def within(self, points: Array, radius: float) -> Ints:
        """Nearest first; of those equally near, the one placed last."""
        at, reach = self.at, radius / np.abs(self.frame.zoom)
        rows = np.flatnonzero(np.abs(points[:, 0] - at[0]) <= reach[0])[::-1]
        distances = np.hypot(*((points[rows] - at) / reach).T)
        return rows[distances <= 1][np.argsort(distances[distances <= 1], kind="stable")]

    def point_under(self, points: Array) -> int | None:
        rows = self.within(points, marker_size(len(points)) / 2 + 6)
        return int(rows[0]) if len(rows) else None

    def is_on(self, place: Array) -> bool:
        return bool(len(self.within(place.reshape(1, 2), KNOB_REACH)))

    def knob_under(self, handles: list[Handle]) -> Handle | None:
        knobs = [handle for handle in handles if len(handle.where) == 1]
        rows = self.within(np.array([knob.where for knob in knobs]).reshape(-1, 2), KNOB_REACH)
        return knobs[rows[0]] if len(rows) else None

    def line_under(self, handles: list[Handle]) -> Handle | None:
        for handle in handles:
            if len(handle.where) == 2:
                start, end = self.frame.to_pixels(handle.where)
                (dx, dy), (px, py) = end - start, self.pixel - start
                if abs(dx * py - dy * px) < LINE_REACH * math.hypot(dx, dy):
                    return handle
        return None
