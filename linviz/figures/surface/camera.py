"""A parallel projection of the box that a surface stands in."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from linviz.caching import cached
from linviz.figures.viewport import Viewport
from linviz.models.data import Array
from linviz.scene.view import Turn

HEIGHT, LEAST = 0.66, 0.3  # the box's height, as shares of the floor's depth and of its width
MARGINS = np.array([[16, 28], [46, 46]])  # pixels for the names: left and below, right and above
CORNERS = np.array(list(product((-1.0, 1.0), (-1.0, 1.0), (0.0, 1.0))))
AZIMUTHS = (20.0, -20.0, 65.0, -65.0, 115.0, -115.0, 160.0, -160.0)  # the first are preferred


def aslant(uphill: float) -> float:
    """The azimuth from which a slope in this direction is seen from the side, rising away."""

    def awkwardness(azimuth: float) -> float:
        return abs(abs((uphill + azimuth + 90) % 360 - 180) - 50) + 0.15 * abs(azimuth)

    return min(AZIMUTHS, key=awkwardness)


@dataclass(frozen=True, eq=False)
class Camera:
    """A place in the box is (u, v, z): the view is the square from −1 to 1, and z is 0 to 1.

    Pixels count from the bottom left. With no tilt, the floor is exactly the flat plot.
    """

    viewport: Viewport
    turn: Turn
    tilt: float = 1.0

    @cached
    def axes(self) -> Array:
        """(3, 3): a place's way to the right, into the picture along the floor, and upwards."""
        view, azimuth = self.viewport, np.radians(self.tilt * self.turn[0])
        cos, sin = np.cos(azimuth), np.sin(azimuth)
        sides = view.width / 2, view.height / 2, max(HEIGHT * view.height, LEAST * view.width)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) * sides

    @cached
    def _projection(self) -> tuple[Array, Array]:
        elevation = np.radians(90 + self.tilt * (self.turn[1] - 90))
        matrix = np.array([[1, 0, 0], [0, np.sin(elevation), np.cos(elevation)]]) @ self.axes
        corners, (before, after) = CORNERS @ matrix.T, self.tilt * MARGINS
        size = np.array([self.viewport.width, self.viewport.height])
        room = np.maximum(size - before - after, size / 4)
        matrix *= (room / np.ptp(corners, axis=0)).min()
        return matrix, (size + before - after) / 2 - matrix[:, 2] / 2

    def pixels(self, places: Array) -> Array:
        """(…, 3) → (…, 2)."""
        matrix, offset = self._projection
        return places @ matrix.T + offset

    def on_plot(self, pixels: Array) -> Array:
        """As the data coordinates in which shapes are drawn."""
        return self.viewport.low + pixels * self.viewport.pixel

    def depth(self, places: Array) -> Array:
        return places[..., :2] @ self.axes[1, :2]

    def crossings(self, columns: Array) -> tuple[Array, Array]:
        """The (C, 2) nearest and farthest places on the floor that lie in these columns of pixels.

        They are the same for a column that misses the floor.
        """
        matrix, offset = self._projection
        right, away = np.linalg.inv([matrix[0, :2], self.axes[1, :2]]).T
        middles, away = np.outer(columns - offset[0], right), np.where(away, away, 1e-30)
        ends = (np.array([-1, 1])[:, None, None] - middles) / away
        near, far = ends.min(axis=0).max(axis=1), ends.max(axis=0).min(axis=1)
        depths = np.array([near, np.maximum(near, far)])[:, :, None]
        first, last = np.clip(middles + depths * away, -1, 1)
        return first, last
