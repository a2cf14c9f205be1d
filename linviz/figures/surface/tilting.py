"""A flat plot laid over a relief, with a mesh and a scale."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from linviz.figures.clipping import clipped
from linviz.figures.shapes import Arrow, Knob, Label, Lines, Markers, Plot, Relief, Shape, Symbol
from linviz.figures.surface.camera import Camera
from linviz.figures.surface.horizon import Horizon
from linviz.figures.theme import Theme, translucent
from linviz.models.data import Array, Mask

SHARP, QUICK = 0.7, 3.0  # pixels between the picture's own: at rest, and the fewest in motion
MOST_IN_MOTION = 40_000  # of the picture's own pixels, so that a large screen turns as quickly
MESH = 15  # squares along the mean side
RIM = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
MOST_PATHS = 300  # of one shape; more are a texture, which a surface has no use for
NAMED_FROM = 0.9  # of the tilt


@lru_cache(maxsize=8)  # a turn draws the same ones at every move
def _mesh_lines(aspect: float, pieces: int) -> list[Array]:
    along = np.linspace(-1, 1, pieces + 1)
    return [
        np.column_stack([np.full_like(along, at), along][::order])
        for order, count in ((1, MESH * aspect**0.5), (-1, MESH / aspect**0.5))
        for at in np.linspace(-1, 1, max(round(count), 2) + 1)
    ]


class Tilted:
    def __init__(self, relief: Relief, camera: Camera, theme: Theme, in_motion: bool) -> None:
        self._relief, self._camera, self._theme = relief, camera, theme
        quick = max(QUICK, (camera.viewport.width * camera.viewport.height / MOST_IN_MOTION) ** 0.5)
        self._horizon = Horizon(relief, camera, theme, quick if in_motion else SHARP)
        self._pieces = 24 if in_motion else 200  # of a line across the floor

    def plot(self, flat: Plot, standing: Sequence[Shape] = (), sees_through: bool = False) -> Plot:
        """`standing` are shapes that are in the picture's coordinates already."""

        def laid(shapes: list[Shape]) -> list[Shape]:
            return [each for shape in shapes for each in self._laid(shape, sees_through)]

        shapes = [
            self._horizon.raster,
            *self._mesh(),
            *laid(flat.shapes[: flat.points_at]),
            *standing,
            *laid(flat.shapes[flat.points_at :]),
            *(self._names(flat.axes) if self._camera.tilt > NAMED_FROM else ()),
        ]
        linked = {name: own for name, shapes in flat.linked.items() if (own := laid(shapes))}
        return Plot(
            self._camera.viewport.limits, shapes, title=flat.title, linked=linked, is_tilted=True
        )

    def to_floor(self, points: Array) -> Array:
        left, right, bottom, top = self._relief.limits
        return (points - (left, bottom)) / (right - left, top - bottom) * 2 - 1

    def drawn(self, places: Array) -> Array:
        """(…, 3) → where they go in the picture."""
        return self._camera.on_plot(self._camera.pixels(places))

    def is_seen(self, places: Array) -> Mask:
        return self._horizon.is_seen(places)

    def _laid(self, shape: Shape, sees_through: bool) -> Iterator[Shape]:
        """Shading is left out, as the surface has its own, and so is whatever could be grabbed."""
        match shape:
            case Lines() if 0 < len(shape.paths) <= MOST_PATHS:
                parts = (clipped(self.to_floor(path), RIM[0], RIM[2]) for path in shape.paths)
                paths = [self._finely(path) for part in parts for path in part]
                if paths := [path for path in paths if len(path) > 1]:
                    seen, hidden = self._stretches(paths)
                    yield replace(shape, paths=seen)
                    if sees_through and shape.width > 1:
                        yield replace(shape, paths=hidden, colour=translucent(shape.colour, 0.4))
            case Markers() if not isinstance(shape, Knob):
                yield replace(shape, points=self._lifted(shape.points))
            case Label() if len(at := self._lifted(shape.at[None, :])):
                yield replace(shape, at=at[0])
            case Arrow() if len(ends := self._lifted(np.array([shape.tail, shape.tip]))) == 2:
                yield replace(shape, tail=ends[0], tip=ends[1])

    def _lifted(self, points: Array) -> Array:
        floor = self.to_floor(points)
        return self.drawn(self._horizon.on_surface(floor[(np.abs(floor) <= 1).all(axis=1)]))

    def _finely(self, path: Array) -> Array:
        """In pieces short enough to follow the surface."""
        lengths = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
        stops = np.union1d(lengths, np.arange(0, lengths[-1], 1 / self._pieces))
        return np.column_stack([np.interp(stops, lengths, axis) for axis in path.T])

    def _stretches(
        self, paths: Sequence[Array], height: float | None = None
    ) -> tuple[list[Array], list[Array]]:
        """Of paths on the surface, or else at one height: the parts seen, and those hidden."""
        floor = np.concatenate(paths)
        places = self._horizon.on_surface(floor)
        if height is not None:
            places[:, 2] = height
        is_seen, drawn = self._horizon.is_seen(places), self.drawn(places)
        kinds = np.where(is_seen[1:] & is_seen[:-1], 0, 1)
        kinds[np.cumsum([len(path) for path in paths[:-1]], dtype=int) - 1] = 2  # between two paths
        starts = [0, *(np.flatnonzero(np.diff(kinds)) + 1).tolist(), len(kinds)]
        parts: tuple[list[Array], ...] = [], [], []
        for start, end in pairwise(starts):
            parts[kinds[start]].append(drawn[start : end + 1])
        return parts[0], parts[1]

    def _mesh(self) -> Iterator[Shape]:
        view, theme, floor = self._camera.viewport, self._theme, self._relief.floor
        lines = _mesh_lines(view.width / view.height, self._pieces)
        strength = self._camera.tilt
        yield Lines(self._stretches(lines)[0], translucent(theme.ink, 0.2 * strength))
        if floor is not None:
            yield Lines(self._stretches(lines, floor)[0], translucent(theme.muted, 0.5 * strength))

    def _names(self, axes: tuple[str, str]) -> Iterator[Shape]:
        """The axes' names by the two front edges, and the scale at the corner farthest right."""
        camera, relief, theme = self._camera, self._relief, self._theme
        ground = relief.floor or 0.0
        centre, edges, names = camera.pixels(np.array([0, 0, ground])), [], []
        for name, middle in zip(axes, np.array([[0.0, 1, 0], [1, 0, 0]]), strict=True):
            middle *= -np.sign(camera.depth(middle)) or 1
            along = np.abs(middle[[1, 0, 2]])
            ends = middle + np.outer(np.linspace(-1, 1, self._pieces), along)
            edges.append(ends[:, :2])
            middle[2] = ground
            at, (dx, dy) = camera.pixels(middle), np.diff(camera.pixels(ends[[0, -1]]), axis=0)[0]
            aside = np.array([dy, -dx]) / np.hypot(dx, dy)
            x, y = (8 * aside * np.sign(aside @ (at - centre))).tolist()
            names.append(Label(camera.on_plot(at), name, theme.muted, (x, -y), 17))
        corner = RIM[(RIM @ camera.axes[0, :2]).argmax()]
        pole = self.drawn(np.array([[*corner, 0], [*corner, 1]]))
        yield Lines([*self._stretches(edges, ground)[0], pole], theme.muted, 1.5)
        yield from names
        for height, text in relief.scale.items():
            yield Label(
                pole[0] + height * (pole[1] - pole[0]), text, theme.muted, (3, 0), 15, False
            )
        view = camera.viewport
        top = camera.on_plot(np.array([view.width / 2, view.height]))
        if relief.latex:
            yield Symbol(top, "", theme.ink, (0, 4), min(24, view.width / 18), False, relief.latex)
