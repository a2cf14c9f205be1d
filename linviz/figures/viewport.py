"""The part of the plane on show, and geometry clipped to it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from linviz.caching import cached
from linviz.figures.clipping import clipped
from linviz.jobs import checkpoint
from linviz.models.data import Array, Mask
from linviz.scene.view import Limits, View, drawable


@dataclass(frozen=True)
class Viewport:
    limits: Limits
    width: float = 800  # in pixels
    height: float = 600

    @staticmethod
    def of(view: View, width: float, height: float) -> "Viewport":
        return Viewport._fitted(view.limits, view.equal_aspect, max(width, 1), max(height, 1))

    @staticmethod
    @lru_cache(maxsize=8)  # with all that each has worked out
    def _fitted(limits: Limits, equal_aspect: bool, width: float, height: float) -> "Viewport":
        left, right, bottom, top = drawable(limits)
        if equal_aspect:
            unit = max((right - left) / width, (top - bottom) / height)
            wider, taller = (
                (unit * width - (right - left)) / 2,
                (unit * height - (top - bottom)) / 2,
            )
            left, right, bottom, top = left - wider, right + wider, bottom - taller, top + taller
        return Viewport((left, right, bottom, top), width, height)

    @cached
    def low(self) -> Array:
        return np.array(self.limits[::2])

    @cached
    def span(self) -> Array:
        return np.array(self.limits[1::2]) - self.low

    @cached
    def centre(self) -> Array:
        return self.low + self.span / 2

    @cached
    def pixel(self) -> Array:
        """A pixel's width and height in data units."""
        return self.span / (self.width, self.height)

    def contains(self, points: Array, margin: float = 0.0) -> Mask:
        inside = np.abs(points - self.centre) <= (0.5 + margin) * self.span
        return inside[..., 0] & inside[..., 1]

    def from_square(self, points: Array) -> Array:
        """Geometry is done with the view as the square from −1 to 1, which keeps it accurate."""
        return self.centre + points * (self.span / 2)

    @cached
    def landmarks(self) -> Array:
        """Three points at which to measure a linear function, for `in_square`."""
        return self.from_square(np.array([[0, 0], [1, 0], [0, 1]]))

    @staticmethod
    def in_square(values: Array) -> Array:
        """(L, 3) values at the landmarks → each function's constant and slopes on the square."""
        return np.column_stack([values[:, 0], values[:, 1:] - values[:, :1]])

    def line(self, through: Array, direction: Array) -> Array:
        """The two ends of a line that crosses the whole view."""
        along = direction / self.span
        along = along / (np.linalg.norm(along) or 1)
        nearest = through + (((self.centre - through) / self.span) @ along) * along * self.span
        return nearest + np.outer([-0.75, 0.75], along * self.span)

    def ends_within(self, through: Array, direction: Array, margin: float) -> list[Array]:
        """Where a line enters and leaves the view, less a margin; nothing if it misses."""
        half = (0.5 - margin) * self.span
        inside = clipped(self.line(through, direction), self.centre - half, self.centre + half)
        return [end for stretch in inside for end in stretch]


@lru_cache(maxsize=4)  # a drag asks for the same ones at every move
def _samples(view: Viewport, cell: float) -> tuple[Array, Array, Array]:
    """The places along each axis, and all their (N, 2) combinations."""
    x, y = (
        view.centre[axis] + view.span[axis] * np.linspace(-0.502, 0.502, int(size / cell) + 2)
        for axis, size in enumerate((view.width, view.height))
    )
    points = np.array([np.tile(x, len(y)), np.repeat(y, len(x))]).T
    points.flags.writeable = False
    return x, y, points


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell centres that reach just past the view, so that contours reach its edges."""

    viewport: Viewport
    cell: float  # in pixels

    @cached
    def axes(self) -> tuple[Array, Array]:
        return _samples(self.viewport, self.cell)[:2]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.axes[1]), len(self.axes[0])

    @cached
    def points(self) -> Array:
        return _samples(self.viewport, self.cell)[2]

    @property
    def outline(self) -> Array:
        x, y = self.axes
        return np.column_stack([x[[0, -1, -1, 0]], y[[0, 0, -1, -1]]])

    @property
    def corners(self) -> Limits:
        """The outermost cell centres."""
        x, y = self.axes
        return x[0], x[-1], y[0], y[-1]

    @property
    def extent(self) -> Limits:
        x, y = self.axes
        half_x, half_y = ((axis[-1] - axis[0]) / (len(axis) - 1) / 2 for axis in self.axes)
        return x[0] - half_x, x[-1] + half_x, y[0] - half_y, y[-1] + half_y

    def contours(
        self, values: Array, level: float = 0.0, hidden: Mask | None = None
    ) -> list[Array]:
        return [np.asarray(line) for line in self._generator(values, hidden).lines(level)]

    def above(self, values: Array) -> list[Array]:
        """The rings round the part of the view where the values pass zero."""
        outlines, offsets = self._generator(values).filled(0.0, np.inf)[:2]
        return [
            ring
            for outline, starts in zip(outlines, offsets, strict=True)
            for ring in np.split(np.asarray(outline), np.asarray(starts)[1:-1])
        ]

    def _generator(self, values: Array, hidden: Mask | None = None) -> SerialContourGenerator:
        """Built directly: contour_generator's checks take longer than the contouring."""
        checkpoint()
        (x, y), masked = self.points.T.reshape(2, *self.shape), hidden
        if not -1e300 <= values.min() <= values.max() <= 1e300:  # or there is a NaN
            masked = np.isnan(values) if hidden is None else np.isnan(values) | hidden
            values = np.clip(values, -1e300, 1e300)
        mask = np.False_ if masked is None else masked.reshape(self.shape)
        return SerialContourGenerator(
            x, y, values.reshape(self.shape), mask,  # type: ignore[arg-type]
            corner_mask=True, line_type=LineType.Separate, fill_type=FillType.OuterOffset,
            quad_as_tri=False, z_interp=ZInterp.Linear,
        )  # fmt: skip
