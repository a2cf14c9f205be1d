"""Handles that more than one picture has."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from linviz.figures.labels import arrow_labels
from linviz.figures.numerals import number
from linviz.figures.quantities.manual import Normal
from linviz.figures.shapes import Arrow, Fill, Handle, Knob, Label, Markers, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.text import message, tr

Drawn = Iterator[Shape | Handle]

RADIUS = 2  # of the ellipse that has the knobs, in standard deviations
THINNEST = 3  # pixels in a standard deviation
BAR_WIDTH, BAR_HEIGHT, BAR_STEP = 240, 10, 48  # pixels, of the priors' bar and between two of them
LEAST_SHARE = 0.01


def knob(snapshot: Snapshot, at: Array) -> Markers:
    """What every handle looks like."""
    return Knob(at.reshape(-1, 2), snapshot.theme.paper, snapshot.theme.accent, 15, 0, 3.5)


def normal_arrow(normal: Normal, colour: Colour) -> Arrow:
    name = "w" if normal.scale == 1 else f"{number(normal.scale)} w"
    return Arrow(normal.foot, normal.tip, colour, name)


def line_handles(
    snapshot: Snapshot, normal: Normal, colour: Colour, placed: Callable[[Array, Array], Values]
) -> Drawn:
    """One moves the line, and one turns w. `placed` is given a point on the line, and w."""
    view, foot, w = snapshot.viewport, normal.foot, normal.w

    def slide(to: Array) -> Values:
        return placed(to, w)

    def turn(to: Array) -> Values:
        return placed(foot, (to - foot) / normal.scale) if (to != foot).any() else {}

    # The tip's knob is a ring, so that the arrow's head shows through it.
    yield Knob(normal.tip[None, :], None, snapshot.theme.accent, 30, 0, 3)
    yield (arrow := normal_arrow(normal, colour))
    yield from arrow_labels(view, [arrow], snapshot.scene.points)
    yield knob(snapshot, foot)
    yield Handle(normal.tip[None, :], turn, tr("Drag to turn w"))
    yield Handle(foot[None, :], slide, tr("Drag to move the line"))
    yield Handle(view.line(foot, w[::-1] * [-1, 1]), slide, tr("Drag to move the line"))


def share_handles(
    snapshot: Snapshot,
    shares: Array,
    colours: Sequence[Colour],
    changed: Callable[[Array], Values],
    name: str = message("priors {shares}"),
    row: int = 0,
) -> Drawn:
    """A bar in the bottom right corner, cut into the shares, with a knob at each cut."""
    view = snapshot.viewport
    width = min(BAR_WIDTH, 0.6 * view.width)
    start = view.low + view.pixel * (view.width - width - 16, 16 + row * BAR_STEP)
    along, up = np.diag(view.pixel * (width, BAR_HEIGHT / 2))
    cuts = np.append(0, shares.cumsum())
    places = start + np.outer(cuts, along)
    for (left, right), colour in zip(pairwise(places), colours, strict=True):
        yield Fill([np.array([left - up, right - up, right + up, left + up])], colour)
    listed = " : ".join(f"{share:.2f}" for share in shares[:4]) + " …" * (len(shares) > 4)
    yield Label(places[-1] + 2 * up, tr(name, shares=listed), snapshot.theme.ink, (-1, -1), 15)
    yield knob(snapshot, places[1:-1])
    for k in range(1, len(shares)):

        def cut(to: Array, k: int = k) -> Values:
            least = min(LEAST_SHARE, (cuts[k + 1] - cuts[k - 1]) / 2)
            moved = cuts.copy()
            share = round((to[0] - start[0]) / along[0], 2)
            moved[k] = np.clip(share, cuts[k - 1] + least, cuts[k + 1] - least)
            return changed(np.diff(moved))

        yield Handle(places[k : k + 1], cut, tr("Drag to change the priors"))


def gaussian_handles(
    snapshot: Snapshot,
    mean: Array,
    covariance: Array,
    changed: Callable[[Array, Array], Values],
    can_turn: bool = True,
) -> Drawn:
    """One moves the centre. One on each axis of the ellipse stretches that, and turns them both."""
    pixel = snapshot.viewport.pixel
    variances, axes = np.linalg.eigh(covariance / np.outer(pixel, pixel))  # as the screen has it
    if not can_turn or np.ptp(variances) <= 1e-9 * variances.max():
        variances, axes = covariance.diagonal() / pixel**2, np.eye(2)
    spreads = np.sqrt(np.maximum(variances, 0))

    def stretch(axis: int) -> Callable[[Array], Values]:
        def to_place(to: Array) -> Values:
            way = (to - mean) / pixel / RADIUS * (1 if can_turn else np.eye(2)[axis])
            if (length := np.hypot(*way)) < THINNEST:
                return {}
            across = spreads[1 - axis] * way[::-1] * (-1, 1) / length
            root = np.array([way, across]) * pixel
            return changed(mean, root.T @ root)

        return to_place

    axes = axes.T * np.where(axes.T @ (0.4, 1) < 0, -1, 1)[:, None]  # the knobs face upwards
    tips = mean + RADIUS * spreads[:, None] * axes * pixel
    yield knob(snapshot, np.vstack([mean, tips]))
    yield Handle(mean[None, :], lambda to: changed(to, covariance), tr("Drag to move the mean"))
    for axis, tip in enumerate(tips):
        yield Handle(tip[None, :], stretch(axis), tr("Drag to shape the covariance"))
