"""What can be seen of a surface.

Along each column of the picture the surface is followed from front to back. Whatever rises above
all that lay in front of it is the upper side, and whatever sinks below it all is the underside.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from linviz.figures.shapes import Raster, Relief
from linviz.figures.surface.camera import Camera
from linviz.figures.theme import Colour, Theme, channels, mix, packed
from linviz.jobs import checkpoint
from linviz.models.data import Array, Mask

TONES, LIGHTS = 96, 40  # the steps from the plain to a class's colour, and from shade to light
DEEPEST, DARKEST = 0.62, 0.22  # how much of that colour a surface takes, and how much shade
SUN = np.array([-0.5, -0.3, 0.81])  # to the left, in front, above
UNDERSIDE = 4  # its light
SAMPLES_AT_ONCE = 100_000


class Horizon:
    def __init__(self, relief: Relief, camera: Camera, theme: Theme, cell: float) -> None:
        """`cell` is the size in pixels of the picture's own."""
        view = camera.viewport
        self._relief, self._camera, self._cell = relief, camera, cell
        self._palette, self._paper = _palette(relief.colours, theme), packed(channels(theme.paper))
        self._n_rows, n_columns = (int(np.ceil(side / cell)) for side in (view.height, view.width))
        self._shares = np.linspace(0, 1, int(view.height / cell / 2) + 8, dtype=np.float32)
        self._near, self._far = camera.crossings((np.arange(n_columns) + 0.5) * cell)
        # One interpolation gives both the height and the light.
        self._field = (relief.heights + 1j * _light(relief, camera)).astype(np.complex64)
        self._tops = _highest_nearby(relief.heights) if relief.has_cliffs else relief.heights
        at_once = max(SAMPLES_AT_ONCE // len(self._shares), 1)
        parts = [self._trace(slice(n, n + at_once)) for n in range(0, n_columns, at_once)]
        self._columns, self._highest, self._lowest = map(np.concatenate, zip(*parts, strict=True))

    @property
    def raster(self) -> Raster:
        size = np.array(self._columns.shape) * self._cell
        corners = self._camera.on_plot(np.array([[-0.01, -0.01], size + 0.01]))
        (left, bottom), (right, top) = corners.tolist()
        return Raster(np.ascontiguousarray(self._columns.T[::-1]), (left, right, bottom, top))

    def on_surface(self, floor: Array) -> Array:
        """(…, 2) places on the floor → (…, 3)."""
        heights = _between(self._tops, floor[..., 0], floor[..., 1])[0]
        return np.concatenate([floor, heights[..., None]], axis=-1)

    def is_seen(self, places: Array) -> Mask:
        """Whether nothing in front hides these (…, 3) places."""
        camera, cells = self._camera, self._camera.pixels(places) / self._cell
        column = np.clip(cells[..., 0].astype(np.intp), 0, len(self._near) - 1)
        near, far = camera.depth(self._near)[column], camera.depth(self._far)[column]
        last = len(self._shares) - 1
        before = (camera.depth(places) - near) / np.maximum(far - near, 1e-9) * last - 2
        sample, row = np.clip(before, 0, last).astype(np.intp), cells[..., 1]
        slack = 1.0 + 1 / self._cell
        is_above = row >= self._highest[column, sample] - slack
        return is_above | (row <= self._lowest[column, sample] + slack) | (before < 0)

    def _trace(
        self, part: slice
    ) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32]]:
        """Some columns' pixels from the bottom up, and how high and low each has been so far."""
        checkpoint()
        relief, near, far = self._relief, self._near[part], self._far[part]
        first, last = (
            np.column_stack([ends, self._camera.pixels(np.c_[ends, ends[:, 0] * 0])[:, 1]])
            for ends in (near, far)
        )
        first, last = first.T.astype(np.float32), last.T.astype(np.float32)
        u, v, ground = first[:, :, None] + (last - first)[:, :, None] * self._shares
        field, nearest = _between(self._field, u, v)
        rise = np.diff(self._camera.pixels(np.array([[0, 0, 0], [0, 0, 1.0]]))[:, 1])[0]
        rows = ((ground + np.float32(rise) * field.real) / self._cell + 0.5).astype(np.int32)
        rows = np.minimum(np.maximum(rows, 0), self._n_rows)
        highest, lowest = np.maximum.accumulate(rows, axis=1), np.minimum.accumulate(rows, axis=1)

        gain = (TONES - 1) / max(relief.plain, 1 - relief.plain)
        tones = (np.abs(field.real - relief.plain) * gain + 0.5).astype(np.int32)
        shades = (relief.hues.take(nearest) * TONES + tones)[:, 1:] * LIGHTS
        paper = np.full((len(rows), 1), self._paper)
        colours = [paper, self._palette.take(shades + field.imag[:, 1:].astype(np.int32)), paper]
        counts = [lowest[:, -1:], np.diff(highest), self._n_rows - highest[:, -1:]]
        if (lowest[:, -1] < lowest[:, 0]).any():
            colours.insert(1, self._palette.take(shades[:, ::-1] + UNDERSIDE))
            counts.insert(1, np.diff(lowest[:, ::-1]))
        pixels = np.repeat(np.hstack(colours).ravel(), np.hstack(counts).ravel())
        return pixels.reshape(len(rows), self._n_rows), highest, lowest


def _between(field: NDArray[np.inexact], u: Array, v: Array) -> tuple[Array, NDArray[np.int32]]:
    """A grid's values at places on the square, and the number of the grid point nearest each."""
    rows, columns = field.shape
    x, y = (u + 1) * ((columns - 1.001) / 2), (v + 1) * ((rows - 1.001) / 2)
    left, below = x.astype(np.int32), y.astype(np.int32)
    x, y, corner = x - np.trunc(x), y - np.trunc(y), below * columns + left
    flat = field.ravel()
    low, high = flat.take(corner), flat[columns:].take(corner)
    low += x * (flat[1:].take(corner) - low)
    high += x * (flat[columns + 1 :].take(corner) - high)
    return low + y * (high - low), corner + (x > 0.5) + np.int32(columns) * (y > 0.5)


def _highest_nearby(heights: Array) -> Array:
    """A line along a cliff would otherwise zigzag between its top and its foot."""
    padded = np.pad(heights, 1, "edge")
    across = np.maximum.reduce([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]])
    return np.asarray(np.maximum.reduce([across[:-2], across[1:-1], across[2:]]))


def _light(relief: Relief, camera: Camera) -> Array:
    """For each grid point, from 0 to LIGHTS. Level ground has all but the last few."""
    rows, columns = relief.heights.shape
    by_v, by_u = np.gradient(relief.heights, 2 / (rows - 1), 2 / (columns - 1))
    to_screen = np.linalg.inv(camera.axes[:2, :2]).T * camera.axes[2, 2] * camera.tilt
    right, away = (a * by_u + b * by_v for a, b in to_screen)
    facing = (SUN[2] - SUN[0] * right - SUN[1] * away) / np.sqrt(1 + right**2 + away**2)
    return (0.5 + 0.5 * facing) * (LIGHTS - 1)


@lru_cache(maxsize=16)
def _palette(colours: tuple[Colour, ...], theme: Theme) -> NDArray[np.uint32]:
    """By hue, then tone, then light."""
    plain = channels(mix(theme.paper, theme.faint, 0.25))
    tones = np.linspace(0, 1, TONES)[:, None] ** 0.8 * DEEPEST
    ramps = np.array([plain + tones * (channels(colour) - plain) for colour in colours])
    level = 0.5 + 0.5 * SUN[2]
    lights = 1 + DARKEST * (np.linspace(0, 1, LIGHTS) - level) / 0.6
    return packed(np.minimum(ramps[:, :, None] * lights[:, None], 255)).ravel()
