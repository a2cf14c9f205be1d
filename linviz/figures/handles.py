"""Handles that more than one picture has."""

from collections.abc import Callable

import numpy as np

from linviz.figures.by_model.any_model import knob
from linviz.figures.by_model.illustration import Drawn
from linviz.figures.shapes import Handle
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array
from linviz.models.settings import Values

RADIUS = 2  # of the ellipse that has the knobs, in standard deviations
THINNEST = 3  # pixels in a standard deviation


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
    yield Handle(mean[None, :], lambda to: changed(to, covariance), "Drag to move the mean")
    for axis, tip in enumerate(tips):
        yield Handle(tip[None, :], stretch(axis), "Drag to shape the covariance")
