"""Pieces that several models' linked plots are made of."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from linviz.figures.numerals import SUBSCRIPT, number, numbers, round_number
from linviz.figures.points import class_markers
from linviz.figures.quantities.marks import MOST_POINTS, sample
from linviz.figures.quantities.quantity import spare
from linviz.figures.shading import raster
from linviz.figures.shapes import Label, Lines, Markers, Plot, Relief, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.figures.viewport import Grid, Viewport
from linviz.models.blocks import blocks
from linviz.models.data import Array, Data, Ints
from linviz.models.generative import GenerativeFit
from linviz.models.model import Fit, LinearFit
from linviz.scene.view import Limits, drawable
from linviz.text import tr


def spaced(count: int, most: int = MOST_POINTS) -> Ints:
    """All of range(count), or an even sample that keeps both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def bounds(values: Array | Sequence[float], margin: float = 0.06) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    pad = margin * (high - low) if high - low > 1e-9 * abs(high) else max(abs(high), 1.0) * 0.5
    return low - pad, high + pad


def limits_of(
    x: Array | Sequence[float], y: Array | Sequence[float], margin: float = 0.06
) -> Limits:
    return drawable((*bounds(x, margin), *bounds(y, margin)))


def curve(x: Array | Ints, y: Array | Ints) -> Array:
    return np.column_stack([x, y]).astype(float)


def upright(x: float, limits: Limits) -> Array:
    return np.array([[x, limits[2]], [x, limits[3]]])


def level(y: float, limits: Limits) -> Array:
    return np.array([[limits[0], y], [limits[1], y]])


def dots(
    snapshot: Snapshot, data: Data, rows: Ints, places: Array, size: float = 8
) -> list[Markers]:
    """Some of the data's points, in their classes' markers, at other places."""
    return class_markers(snapshot, places, np.array(data.classes)[data.y[rows]], size)


def by_step(snapshot: Snapshot, steps: Ints, values: Array | Ints, current: int) -> Plot:
    theme = snapshot.theme
    limits = drawable((*bounds([0, max(steps[-1], 1)], 0.03), *bounds(np.append(values, 0.0))))
    points = curve(steps, values)
    shapes: list[Shape] = [
        Lines([points], theme.ink, 2 if len(steps) <= 100 else 1),
        Lines([upright(current, limits)], theme.accent, 2),
    ]
    if len(steps) <= 40:
        shapes.append(Markers(points, theme.ink, theme.paper, 7))
    counted = (True, np.issubdtype(values.dtype, np.integer))
    # Translate as a noun: one change to the perceptron's weights.
    axis = tr("update") if snapshot.outcome.model.animates_updates else tr("step")
    return Plot(limits, shapes, (axis, ""), counted=counted)


def round_top(values: Array) -> float:
    """The smallest 1, 2 or 5 times a power of ten that none of the values is above."""
    largest = float(values.max())
    if not 1e-300 < largest < 1e300:
        return 1.0
    return min(top for top in (round_number(m * largest) for m in (1, 2, 2.5)) if top >= largest)


def with_second_scale(plot: Plot, height: float, top: float, title: str, colour: Colour) -> Plot:
    """Adds a scale at the right, for curves that are drawn with the value `top` at this height."""
    left, right, low, high = plot.limits
    width = right - left
    marks = [(np.array([right, share * height]), number(share * top)) for share in (0, 0.5, 1)]
    strokes = [np.array([at, at + np.array([0.02 * width, 0])]) for at, _ in marks]
    corner = np.array([right + 0.34 * width, high])
    shapes = [
        *plot.shapes,
        Lines([np.array([[right, 0], [right, height]]), *strokes], colour),
        *(Label(at, text, colour, (5, 0), 12, False) for at, text in marks),
        Label(corner, title, colour, (-3, 1), 12),
    ]
    return replace(plot, limits=(left, float(corner[0]), low, high), shapes=shapes)


def line_through(fit: Fit) -> tuple[Array, Array, Array]:
    """Along the class means: the centre, a unit direction, and distances that span the points."""
    data = fit.data
    means, centre = data.means, data.x.mean(axis=0)
    if fit.is_guess and isinstance(fit, GenerativeFit):
        means, centre = fit.densities.means, fit.densities.means.mean(axis=0)
    direction = np.linalg.svd(means - means.mean(axis=0))[2][0]
    direction *= np.sign(direction[np.abs(direction).argmax()])
    return centre, direction, np.linspace(*bounds((data.x - centre) @ direction, 0.1), 120)


def free_weights(weights: Array) -> list[int]:
    """The two in a row that a picture of weight space varies."""
    return [1, 2] if weights.shape[1] > 2 else [0, 1]


def slice_title(snapshot: Snapshot, weights: Array, row: int = 0, subject: str = "") -> str:
    """Says which slice of weight space is shown."""
    subject = subject or tr("Weight space")
    if len(weights) > 1:
        subject = tr("Weights of {name}", name=snapshot.name(snapshot.fit.data.classes[row]))
    if 0 in free_weights(weights):
        return tr("{subject}, others fixed", subject=subject) if weights.size > 3 else subject
    bias = numbers(weights[row])[0]
    if weights.size > 3:
        return tr("{subject} at w₀ = {bias}, others fixed", subject=subject, bias=bias)
    return tr("{subject} at w₀ = {bias}", subject=subject, bias=bias)


def weight_space(
    snapshot: Snapshot,
    weights: Array,
    trail: Array,
    point_errors: Callable[[Array, Ints], Array],
    penalty: tuple[float, float] = (0, 0),
    row: int = 0,
    reach: Array | None = None,
    marks: Sequence[Shape] = (),
) -> Plot:
    """The error over one row's w₁ and w₂, the other weights as they are now, with the path so far.

    `weights` are the (R, M) plotted ones at this step, and `trail` the row's (T + 1, M) at all.
    `point_errors` maps (G, R, N) scores and the labels to (G, N).
    `penalty` is λ for the bias, and for the other weights. `marks` lie under the path.
    """
    fit, step = snapshot.member_as(LinearFit)
    data, theme, free = fit.data, snapshot.theme, free_weights(weights)
    trail = trail[:, free]
    wanted = trail if reach is None else reach
    half = np.ptp(wanted, axis=0) * 0.8
    half = np.maximum(half, half.max() * 0.5 or 1.0)
    centre = (wanted.min(axis=0) + wanted.max(axis=0)) / 2
    limits = drawable(
        (centre[0] - half[0], centre[0] + half[0], centre[1] - half[1], centre[1] + half[1])
    )
    grid = Grid(Viewport(limits, 1, 1), 1 / (14 if snapshot.in_motion else 40))

    rows = sample(data)
    phi = fit.classifier.basis.plotted()(data.x[rows])
    now, error = weights @ phi.T, np.empty(len(grid.points))
    for block in blocks(len(error), 50_000 // now.size):
        scores = np.tile(now, (block.stop - block.start, 1, 1))
        scores[:, row] += (grid.points[block] - trail[step]) @ phi[:, free].T
        error[block] = point_errors(scores, data.y[rows]).sum(axis=1) * len(data) / len(rows)
    error += grid.points**2 @ np.take(penalty, np.minimum(free, 1)) / 2
    height = np.sqrt((error - error.min()) / (np.ptp(error) or 1))

    so_far = trail[spaced(step + 1, 200)]
    contours = [line for cut in (0.15, 0.3, 0.45, 0.6, 0.75) for line in grid.contours(height, cut)]
    shapes: list[Shape] = [
        raster(grid, 0, height, [theme.muted], theme),
        Lines(contours, theme.tint(theme.muted, 0.6)),
        *marks,
        Lines([so_far], theme.accent, 2 if len(so_far) <= 60 else 1),
        Markers(so_far if len(so_far) <= 60 else so_far[:1], theme.accent, theme.paper, 6),
        Markers(trail[step : step + 1], theme.accent, theme.paper, 11),
    ]
    first, second = (f"w{m}".translate(SUBSCRIPT) for m in free)
    lowest, highest = float(error.min()), float(error.max())
    scale = {0.0: number(lowest, 2), 1.0: number(highest, 2)}
    heights, hues = (height**2).reshape(grid.shape), np.zeros(len(error), np.int32)
    uphill = np.degrees(np.arctan2(*((trail[0] - trail[-1]) / half)[::-1]))
    relief = Relief(
        grid.corners,
        heights,
        hues,
        (spare(1)(snapshot),),
        scale,
        latex=r"E(\mathbf{w})",
        uphill=uphill,
    )
    return Plot(limits, shapes, (first, second), relief=relief)
