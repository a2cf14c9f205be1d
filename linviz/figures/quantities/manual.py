"""The hand-drawn line's own quantity: a w that is drawn where its handle is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linviz.figures.quantities import geometry, marks
from linviz.figures.quantities.weights import SLOPES
from linviz.figures.shapes import Arrow, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array


@dataclass(frozen=True, eq=False)
class Normal:
    """The arrow w, standing on its line."""

    foot: Array
    w: Array
    scale: float

    @property
    def tip(self) -> Array:
        return self.foot + self.scale * self.w


def normals(snapshot: Snapshot) -> dict[int, Normal]:
    """For each row of weights that is a line."""
    rows = enumerate(snapshot.linear.weights)
    return {row: _normal(snapshot, row) for row, weights in rows if geometry.is_line(weights)}


def _normal(snapshot: Snapshot, row: int) -> Normal:
    anchors = snapshot.outcome.settings["anchors"] or ()
    anchor = np.array(anchors[row]) if row < len(anchors) else snapshot.viewport.centre
    return normal_near(snapshot, snapshot.linear.weights[row], anchor)


def normal_near(snapshot: Snapshot, weights: Array, anchor: Array) -> Normal:
    """At the anchor if that is in view, or else as near the middle as the line comes."""
    view, foot = snapshot.viewport, geometry.foot(weights, anchor)
    if not view.contains(foot):
        foot = geometry.foot(weights, view.centre)
    return Normal(foot, weights[1:], geometry.arrow_scale(view, foot, weights[1:]))


def _draw(snapshot: Snapshot, colour: Colour) -> Iterator[Shape]:
    for normal in normals(snapshot).values():
        yield Arrow(normal.foot, normal.tip, colour, width=marks.BOLD)


QUANTITIES = (replace(SLOPES, draw=_draw),)
