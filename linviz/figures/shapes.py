"""A plot as plain data. Positions are in data coordinates; sizes and offsets in pixels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from operator import is_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linviz.figures.theme import Colour
from linviz.models.data import Array
from linviz.models.settings import Values
from linviz.scene.view import Limits, Point


@dataclass(frozen=True, eq=False)
class Fill:
    rings: list[Array]  # a ring inside another is a hole
    colour: Colour
    hatched: bool = False


@dataclass(frozen=True, eq=False)
class Lines:
    paths: list[Array]
    colour: Colour
    width: float = 1.0
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Arrow:
    tail: Array
    tip: Array
    colour: Colour
    label: str = ""  # not painted: labels.arrow_labels makes a Label of it
    width: float = 3.0
    side: int = 1  # the label prefers the left of the shaft, or the right for −1


@dataclass(frozen=True, eq=False)
class Markers:
    points: Array
    fill: Colour | None
    edge: Colour | None = None
    size: float = 13.0
    style: int = 0  # which of theme.MARKERS
    edge_width: float = 1.0


class Knob(Markers):
    """Marks a handle, so an exported picture leaves it out."""


@dataclass(frozen=True, eq=False)
class Crowd:
    """So many markers that they are sorted and drawn out of the way, and their picture is kept."""

    groups: Callable[[], list[Markers]]
    arrays: tuple[NDArray[Any], ...]  # read-only ones, which the groups are made from
    looks: tuple[object, ...]  # whatever else they depend on

    def __eq__(self, other: object) -> bool:
        """Whether it would look the same, told without reading the points."""
        if not isinstance(other, Crowd):
            return NotImplemented
        return self.looks == other.looks and all(map(is_, self.arrays, other.arrays))

    def __hash__(self) -> int:
        return hash(tuple(map(id, self.arrays)))


@dataclass(frozen=True, eq=False)
class Label:
    at: Array
    text: str
    colour: Colour
    offset: Point = (0, 0)  # the text grows away from `at` in this direction
    size: float = 14.0
    backed: bool = True  # on a patch of paper
    line: int = field(default=0, kw_only=True)  # in a list, how many lines further down it is


@dataclass(frozen=True, eq=False)
class Symbol(Label):
    """A label that is typeset."""

    latex: str = ""
    along: int = 0  # which of the places on its shape it stands at


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: NDArray[np.uint32]  # (rows, columns) of 0xffrrggbb, top row first
    extent: Limits  # the outer edges of the pixels


Shape = Fill | Lines | Arrow | Markers | Crowd | Label | Raster


@dataclass(frozen=True, eq=False)
class Handle:
    """Something to grab, and the settings that dragging it changes."""

    where: Array  # one point for a knob, two for a line
    drag: Callable[[Array], Values]  # from the place that it is dragged to
    hint: str


@dataclass(frozen=True)
class Key:
    """A legend entry: a marker, or else a line."""

    text: str
    colour: Colour
    style: int | None = None
    dashed: bool = False
    hatched: bool = False


@dataclass(frozen=True)
class Ramp:
    """The heatmap's legend: from the paper to each of the colours."""

    title: str
    low: str
    high: str
    colours: tuple[Colour, ...]


@dataclass(frozen=True, eq=False)
class Relief:
    """The heights that a plot has when it is tilted. They run from 0 to 1."""

    limits: Limits
    heights: Array  # (rows, columns), bottom row first, reaching from edge to edge
    hues: NDArray[np.int32]  # for each of those, one of the colours
    colours: tuple[Colour, ...]
    scale: Mapping[float, str]  # the heights to mark
    plain: float = 0.0  # the height that has no colour
    floor: float | None = None  # the height of a floor that the surface passes through
    latex: str = ""  # what the height is
    has_cliffs: bool = False  # along whose tops the lines are laid
    uphill: float = 90.0  # degrees anticlockwise from the first axis, to choose a side to look from


@dataclass(frozen=True, eq=False)
class Plot:
    limits: Limits
    shapes: list[Shape]
    axes: tuple[str, str] = ("", "")
    title: str = ""
    legend: list[Key | Ramp] = field(default_factory=list)
    handles: list[Handle] = field(default_factory=list)
    counted: tuple[bool, bool] = (False, False)  # axes whose ticks are whole numbers
    points_at: int = 0  # how many of the shapes lie under the scene's points
    linked: dict[str, list[Shape]] = field(default_factory=dict)  # those of each linked quantity
    ticks: Mapping[float, str] | None = None  # of the bottom axis, where it is not linear
    has_scale: bool = True  # on the left, or else only the shape of a curve counts
    relief: Relief | None = None  # of a linked plot that can be tilted
    is_tilted: bool = False  # then it has no axes, and the points are among its shapes

    @property
    def symbols(self) -> dict[str, Symbol]:
        return {name: s for name, own in self.linked.items() if isinstance(s := own[-1], Symbol)}

    def with_points(self, points: list[Shape]) -> "Plot":
        shapes = [*self.shapes[: self.points_at], *points, *self.shapes[self.points_at :]]
        return replace(self, shapes=shapes)
