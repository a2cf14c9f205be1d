"""How a scene is being looked at. None of it causes a refit."""

from dataclasses import dataclass, field, replace

import numpy as np

from linviz.models.data import Array
from linviz.scene.limits import MAX_PANES

Point = tuple[float, float]
Limits = tuple[float, float, float, float]  # left, right, bottom, top
Turn = tuple[float, float]  # degrees anticlockwise about the upright, and above the floor

SURFACES = ("posterior", "density", "scores")
LOWEST, STEEPEST = 5.0, 85.0  # of a turn
HOME: Limits = (-5.0, 5.0, -4.0, 4.0)
FARTHEST = 1e32
UNLIKE_UNITS = 5  # axes whose spans differ by more than this factor are scaled separately


@dataclass(frozen=True)
class View:
    limits: Limits = HOME  # with equal aspect, the plot shows at least this much
    equal_aspect: bool = True
    step: int | None = None  # the playhead; None stays at the end of the run
    shading: str = "auto"
    layers: dict[str, bool] = field(default_factory=dict)  # those turned from their default
    probe: Point | None = None
    enlarged: str | None = None  # the linked plot that stands beside the main one
    overlay: bool = False  # compared models share one plot
    concealed: bool = False  # the answer is hidden, so that the class can guess
    snap: bool = False
    pane: int = 0  # the one that the settings, the explanation and the sentence are about
    surfaces: tuple[str | None, ...] = ()  # what each pane is tilted into, or None if it is flat
    tilted_chart: bool = False  # the enlarged linked plot too, if it can be
    turn: Turn | None = None  # from where they are seen; None picks a side that suits the points

    def surface(self, pane: int) -> str | None:
        return self.surfaces[pane] if pane < len(self.surfaces) else None

    def with_surface(self, pane: int, kind: str | None) -> "View":
        kinds = [kind if each == pane else self.surface(each) for each in range(MAX_PANES)]
        while kinds and kinds[-1] is None:
            kinds.pop()
        return replace(self, surfaces=tuple(kinds))

    def framing(self, points: Array) -> "View":
        """Zoomed to show all the points."""
        if not len(points):
            return replace(self, limits=HOME, equal_aspect=True)
        axes = np.ascontiguousarray(points.T)  # many times quicker to reduce
        low, high = axes.min(axis=1), axes.max(axis=1)
        span = high - low
        alike = bool(span.min() == 0 or span.max() <= UNLIKE_UNITS * span.min())
        margin = 0.1 * np.where(span > 0, span, span.max() or 40.0)
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        return replace(self, limits=drawable((left, right, bottom, top)), equal_aspect=alike)

    def on_new_axes(self, points: Array) -> "View":
        """Framed afresh, and without the probe, whose place meant something else."""
        return replace(self.framing(points), probe=None)

    def holding(self, points: Array, shown: Limits) -> "View":
        """Grown within what is shown, so that a plot of another shape still shows these points."""
        limits, shown_box = np.reshape(self.limits, (2, 2)), np.reshape(shown, (2, 2))
        centre = limits.mean(axis=1)
        half, most = np.diff(limits)[:, 0] / 2, np.diff(shown_box)[:, 0] / 2
        away = [np.abs(points[:, axis] - centre[axis]) for axis in (0, 1)]
        seen = (away[0] <= most[0]) & (away[1] <= most[1])
        reach = np.array([(distances * seen).max(initial=0) for distances in away])
        if (reach <= half).all():
            return self
        half = np.clip(1.06 * reach, half, most)
        (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
        return replace(self, limits=(left, right, bottom, top))


def drawable(limits: Limits) -> Limits:
    """Keep the zoom where floating point can still tell pixels apart."""

    def axis(low: float, high: float) -> tuple[float, float]:
        centre = min(max(low / 2 + high / 2, -FARTHEST), FARTHEST)
        half = min(max(high / 2 - low / 2, abs(centre) * 1e-11, 1e-32), FARTHEST)
        unchanged = (centre, half) == (low / 2 + high / 2, high / 2 - low / 2)
        return (low, high) if unchanged else (centre - half, centre + half)

    return (*axis(*limits[:2]), *axis(*limits[2:]))


def is_drawable(limits: Limits) -> bool:
    """Allows for rounding, which can leave what `drawable` gives a hair outside its own bounds."""
    given = np.reshape(limits, (2, 2))
    span = given[:, 1:] - given[:, :1]
    return bool((np.abs(np.reshape(drawable(limits), (2, 2)) - given) < 1e-3 * span).all())
