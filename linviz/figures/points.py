"""The data points, with their rings and counts."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from linviz.figures.labels import on_screen
from linviz.figures.shapes import Crowd, Label, Lines, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Theme, mix
from linviz.figures.viewport import Viewport
from linviz.jobs import checkpoint
from linviz.models.data import Array, Ints
from linviz.scene.limits import MAX_PANES
from linviz.scene.scene import Scene

CROWD = 1000  # from this many points, markers shrink and rings and counts would hide the picture
MOST_RINGS = 300
SIZES = ((12, 18.0), (120, 14.0), (300, 12.0), (CROWD, 9.0), (20_000, 6.0))  # up to so many points
HOLD_OUT = ("holdout", "seed")  # the settings that decide which points are hollow
ROOMY = 420  # the side of a square plot, in pixels, that has room for markers of full size
PEN_WIDTH = 4.0
CORNERS = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]])  # on the screen, best first


def marker_size(n_points: int) -> float:
    return next((size for most, size in SIZES if n_points <= most), 3.5)


def point_size(snapshot: Snapshot) -> float:
    return _size_in(snapshot.scene, snapshot.viewport)


def _size_in(scene: Scene, viewport: Viewport) -> float:
    """Smaller in one of several small panes, where full-size markers would bury the boundary."""
    side, size = (viewport.width * viewport.height) ** 0.5, marker_size(len(scene.points))
    roomy = side >= ROOMY or size <= 9 or len(scene.panes) == 1
    return size if roomy else round(size * max(side / ROOMY, 0.75))


def class_markers(snapshot: Snapshot, points: Array, labels: Ints, size: float) -> list[Markers]:
    edge = snapshot.theme.paper if size > 6 else None
    return [
        Markers(
            points.compress(labels == k, axis=0), snapshot.colour(k), edge, size, snapshot.style(k)
        )
        for k in np.unique(labels).tolist()
    ]


def point_shapes(
    scene: Scene,
    viewport: Viewport,
    theme: Theme,
    left_out: frozenset[int],
    selected: Ints,
    points_at_rest: Array | None = None,
) -> list[Shape]:
    """Held-out points are hollow, and the classes that the model left out are grey."""
    size = _size_in(scene, viewport)

    def markers(rows: Ints) -> list[Markers]:
        return list(_markers(scene, rows, theme, left_out, size))

    def still() -> list[Markers]:
        return markers(np.delete(np.arange(len(scene.points)), selected))

    def chosen() -> list[Markers]:
        halos = Markers(scene.points[selected], theme.highlight, theme.accent, size + 10, 2)
        return [halos, *markers(selected)] if len(selected) else []

    def crowd(groups: Callable[[], list[Markers]], points: Array) -> Crowd:
        looks = theme, left_out, size, scene.classes, *map(scene.shared.get, HOLD_OUT)
        rows = (selected,) if len(selected) else (scene.ids,)
        return Crowd(groups, (points, scene.labels, scene.ids, *rows), looks)

    # The selection is apart from the rest, so that the picture of the rest survives dragging it.
    rest = crowd(still, scene.points if points_at_rest is None else points_at_rest)
    if len(scene.points) > CROWD:
        return [rest, crowd(chosen, scene.points)] if len(selected) > CROWD else [rest, *chosen()]
    moving = chosen()  # whose halos go under every point, so that they hide no neighbour
    return [*moving[:1], *_sorted_out(rest), *moving[1:], *_stack_counts(scene, viewport, theme)]


@lru_cache(maxsize=MAX_PANES)  # a drag asks for the same points at every move
def _sorted_out(crowd: Crowd) -> list[Markers]:
    return crowd.groups()


def ink_shapes(strokes: list[Array], theme: Theme) -> list[Shape]:
    """The dots round off each stroke, and are all there is of a tap."""
    if not strokes:
        return []
    ends = np.concatenate([places[[0, -1]] for places in strokes])
    return [Lines(strokes, theme.pen, PEN_WIDTH), Markers(ends, theme.pen, None, PEN_WIDTH)]


def _stack_counts(scene: Scene, viewport: Viewport, theme: Theme) -> Iterator[Label]:
    """×2 beside points that lie on one another, where it would not cover a neighbour."""
    places = np.sort(np.ascontiguousarray(scene.points).view(complex)[:, 0])
    if (places[1:] == places[:-1]).any():
        places, counts = np.unique(places, return_counts=True)
        points, size = np.column_stack([places.real, places.imag]), _size_in(scene, viewport)
        pixels = on_screen(viewport, points)
        for stack in np.flatnonzero(counts > 1).tolist():
            gaps = np.abs(pixels - pixels[stack] - (1.3 * size, -0.8 * size))
            if (np.delete(gaps, stack, axis=0) > (1.4 * size, size)).any(axis=1).all():
                text, offset = f"×{counts[stack]}", (size * 0.4, -size * 0.25)
                yield Label(points[stack], text, theme.ink, offset, size * 0.85, False)


def point_numbers(snapshot: Snapshot) -> Iterator[Label]:
    """Counted from 1, as captions and run tables count them."""
    points, size = snapshot.scene.points, point_size(snapshot)
    clear = 0.4 * size + 7 if snapshot.has_answer else 0.15 * size  # of the point's rings, if any
    enough = 0.4 * size + 15
    taken = on_screen(snapshot.viewport, np.vstack([points, snapshot.probes]))
    # Each takes the first corner that is far enough from every other mark and number.
    for row, spots in enumerate(taken[: len(points), None] + (clear + 9) * CORNERS):
        gaps = np.abs(spots[:, None] - np.delete(taken, row, axis=0)).max(axis=2)
        best = gaps.min(axis=1, initial=enough).argmax()
        taken, offset = np.vstack([taken, spots[best]]), tuple(clear * CORNERS[best])
        yield Label(points[row], str(row + 1), snapshot.theme.ink, offset, 15, False)


def _markers(
    scene: Scene, rows: Ints, theme: Theme, left_out: frozenset[int], size: float
) -> Iterator[Markers]:
    kinds = 2 * scene.labels.take(rows) + scene.held_out.take(rows)
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        checkpoint()
        label, hollow = divmod(kind, 2)
        points, style = scene.points.take(rows[kinds == kind], axis=0), scene.classes[label].style
        colour = mix(theme.faint, theme.muted, 0.4) if label in left_out else theme.classes[style]
        if hollow:
            yield Markers(points, theme.paper, colour, size * 0.85, style, size / 6)
        else:
            yield Markers(points, colour, theme.paper if size > 6 else None, size, style)
