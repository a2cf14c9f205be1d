"""The data points, with their rings and counts."""

from collections.abc import Iterator

import numpy as np

from linviz.figures.labels import on_screen
from linviz.figures.shapes import Crowd, Label, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import mix
from linviz.models.data import Array, Ints

CROWD = 1000  # from this many points, markers shrink and rings and counts would hide the picture
MOST_RINGS = 300
SIZES = ((12, 18.0), (120, 14.0), (300, 12.0), (CROWD, 9.0), (20_000, 6.0))  # up to so many points
ROOMY = 420  # the side of a square plot, in pixels, that has room for markers of full size
CORNERS = np.array([[-1.0, -1], [1, -1], [-1, 1], [1, 1]])  # on the screen, best first


def marker_size(n_points: int) -> float:
    return next((size for most, size in SIZES if n_points <= most), 3.5)


def point_size(snapshot: Snapshot) -> float:
    """Smaller in one of several small panes, where full-size markers would bury the boundary."""
    side = (snapshot.viewport.width * snapshot.viewport.height) ** 0.5
    size = marker_size(len(snapshot.scene.points))
    roomy = side >= ROOMY or size <= 9 or len(snapshot.scene.panes) == 1
    return size if roomy else round(size * max(side / ROOMY, 0.75))


def class_markers(snapshot: Snapshot, points: Array, labels: Ints, size: float) -> list[Markers]:
    edge = snapshot.theme.paper if size > 6 else None
    return [
        Markers(
            points.compress(labels == k, axis=0), snapshot.colour(k), edge, size, snapshot.style(k)
        )
        for k in np.unique(labels).tolist()
    ]


def point_shapes(snapshot: Snapshot, mistakes: Ints | None) -> list[Shape]:
    scene, theme = snapshot.scene, snapshot.theme
    size = point_size(snapshot)
    selected = np.zeros(len(scene.points), dtype=bool)
    selected[snapshot.selected] = True
    shapes: list[Shape] = []
    if len(snapshot.selected):
        shapes.append(Markers(scene.points[selected], theme.highlight, theme.accent, size + 10, 2))
    # The selection is apart from the rest, so that the picture of a crowd survives dragging it.
    still = tuple(_markers(snapshot, np.flatnonzero(~selected), size))
    shapes += [Crowd(still)] if len(scene.points) > CROWD else still
    shapes += _markers(snapshot, snapshot.selected, size)
    if mistakes is not None and 0 < len(mistakes) <= MOST_RINGS:
        shapes.append(Markers(scene.points[mistakes], None, theme.ink, 1.5 * size + 5, 0, 1.5))
    if len(scene.points) <= CROWD:
        shapes += _stack_counts(snapshot, size)
    return shapes


def _stack_counts(snapshot: Snapshot, size: float) -> Iterator[Label]:
    """×2 beside points that lie on one another, where it would not cover a neighbour."""
    places, counts = np.unique(snapshot.scene.points @ [1, 1j], return_counts=True)
    if counts.max(initial=0) > 1:
        points = np.column_stack([places.real, places.imag])
        pixels = on_screen(snapshot.viewport, points)
        for stack in np.flatnonzero(counts > 1).tolist():
            gaps = np.abs(pixels - pixels[stack] - (1.3 * size, -0.8 * size))
            if (np.delete(gaps, stack, axis=0) > (1.4 * size, size)).any(axis=1).all():
                text, offset = f"×{counts[stack]}", (size * 0.4, -size * 0.25)
                yield Label(points[stack], text, snapshot.theme.ink, offset, size * 0.85, False)


def point_numbers(snapshot: Snapshot) -> Iterator[Label]:
    """Counted from 1, as captions and run tables count them."""
    points, size = snapshot.scene.points, point_size(snapshot)
    clear = 0.4 * size + 7  # of the rings round the point
    pixels = on_screen(snapshot.viewport, points)
    # Each takes the first corner that is no nearer to another point than to its own.
    spots = pixels[:, None] + (clear + 9) * CORNERS
    gaps = np.abs(spots[:, :, None] - pixels).max(axis=3).min(axis=2, initial=clear + 8)
    for row, (point, corner) in enumerate(zip(points, CORNERS[gaps.argmax(axis=1)], strict=True)):
        yield Label(point, str(row + 1), snapshot.theme.ink, tuple(clear * corner), 15, False)


def _markers(snapshot: Snapshot, rows: Ints, size: float) -> Iterator[Markers]:
    """Held-out points are hollow, and those that the model left out are grey."""
    scene, theme, fit = snapshot.scene, snapshot.theme, snapshot.fit
    kinds = (2 * scene.labels + scene.held_out).take(rows)
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        label, hollow = divmod(kind, 2)
        points = scene.points.take(rows[kinds == kind], axis=0)
        left_out = fit.classifier is not None and label not in fit.data.classes
        colour = mix(theme.faint, theme.muted, 0.4) if left_out else snapshot.colour(label)
        if hollow:
            yield Markers(points, theme.paper, colour, size * 0.85, snapshot.style(label), size / 6)
        else:
            yield Markers(
                points, colour, theme.paper if size > 6 else None, size, snapshot.style(label)
            )
